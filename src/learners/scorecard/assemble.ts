/** From rules on one column each to the rules of a card that a person reads. */
import { sumByBin } from '../../core/numeric/rows.js';
import type { Dataset } from '../../data/dataset.js';
import { columnSpecs } from '../../model/column-specs.js';
import type { Model, Scoring } from '../../model/schema.js';
import { describeCard, type Block, type Card, type Points, type Rules } from '../../model/bands.js';
import { bandIndexes, canonicalRules, mapPoints } from './bands.js';
import { TUNING } from './tuning.js';

/** The specs that the model will have, as far as its bands depend on them. */
export function specsFor(
  dataset: Dataset,
  { rules }: Rules,
  exactText: boolean,
): Pick<Model, 'columns' | 'reading'> {
  const reading = { missing: [], exactText };
  return { columns: columnSpecs(dataset, rules, reading), reading };
}

/** How far a block moves the scores: the standard deviation of its points over the rows. */
function blockStrength(block: Block, { columns, weights }: Dataset): number {
  const column = columns.find(({ name }) => name === block.column)!;
  const masses = sumByBin(bandIndexes(block, column), weights.values, block.bands.length);
  const whole = masses.reduce((sum, mass) => sum + mass);
  const variances = block.bands[0].points.map((_, score) => {
    const average = (of: (points: number) => number): number =>
      block.bands.reduce((sum, { points }, band) => sum + (masses[band] / whole) * of(points[score]), 0);
    const mean = average((points) => points);
    return average((points) => (points - mean) ** 2);
  });
  return Math.sqrt(variances.reduce((sum, variance) => sum + variance));
}

/** A level that training never saw goes with the most levels, which takes the fewest rules. Of equals, it gets the least points. */
function withRest({ column, bands }: Block): Block {
  if (!bands.some(({ isRest }) => isRest)) return { column, bands };
  const listed = bands.filter(({ levels }) => levels.length > 0);
  const rest = listed.reduce((best, band) => (band.levels.length > best.levels.length ? band : best));
  return { column, bands: listed.map((band) => ({ ...band, isRest: band === rest })) };
}

/** The card of some rules, with the strongest column first. */
export function arrangeCard(rules: Rules, dataset: Dataset, specs: Pick<Model, 'columns' | 'reading'>): Card {
  const card = describeCard({ ...specs, ...rules });
  const ranked = card.blocks.map((block) => ({
    block: withRest(block),
    strength: Number(blockStrength(block, dataset).toPrecision(9)),
  }));
  return { ...card, blocks: ranked.sort((a, b) => b.strength - a.strength).map(({ block }) => block) };
}

/** A model in the form that its card reads back as. The scores of three or more labels become whole points. */
export function toBands({ output, ...raw }: Scoring, dataset: Dataset, exactText: boolean): Scoring {
  const specs = specsFor(dataset, raw, exactText);
  const card = arrangeCard(raw, dataset, specs);
  if (output.type !== 'softmax') return { ...canonicalRules(card, specs), output };

  const scale = TUNING.labelScale;
  // Only the differences between labels count, so the least of a band's points can be 0.
  const whole = (points: Points): number[] =>
    points.map((own) => Math.round((own - Math.min(...points)) / scale));
  const pairs = card.pairs
    .map((rule) => ({ ...rule, weights: whole(rule.weights) }))
    .filter(({ weights }) => weights.some(Boolean));
  const rules = canonicalRules({ ...mapPoints(card, whole), start: whole(card.start), pairs }, specs);
  const shifts = output.shifts.map((shift) => Math.round(shift / scale) + 0);
  return { ...rules, output: { ...output, shifts, scale } };
}
