/** From a distilled card to the model that is printed, and to what can be proven about it. */
import { constantScores, prepareLoss, type Loss } from '../../metrics/loss.js';
import { isBandRule } from '../../model/bands.js';
import type { Output, Rule, Scoring } from '../../model/schema.js';
import { markUnits, scoreFrame } from '../../model/marks.js';
import { stopOf, type Run } from '../../runtime/run.js';
import { watchSteps } from '../../runtime/steps.js';
import { convexBound } from '../../solvers/scorecard/search.js';
import { binOf } from '../cuts/candidates.js';
import { outputOf, type Learned } from '../learner.js';
import { balancedOutput } from '../network/finish.js';
import type { Settings } from '../options.js';
import { arrangeCard, specsFor, toBands } from '../scorecard/assemble.js';
import { canonicalRules } from '../scorecard/bands.js';
import { itemRule, learnScorecard } from '../scorecard/fit.js';
import { listItems, type ItemSet } from '../scorecard/items.js';
import { meanLoss, weighCard } from '../scorecard/objective.js';
import { TOLERANCE, type ScorecardProof } from '../scorecard/proof.js';
import type { PointsCard } from '../scorecard/scale.js';
import type { Family } from './compare.js';
import { calibrateCard } from './distil.js';
import type { Moments } from './moments.js';
import { pairUnit } from './pairs.js';
import { roundToPoints } from './points.js';
import type { Fit } from './subset.js';
import { thinCuts, type Table } from './table.js';
import { TUNING } from './tuning.js';

/** A card, with the number of its items and, for two labels, the largest size of their points. */
export interface Card extends Scoring {
  readonly limits: { readonly maxRules: number; readonly points: number };
}

/** The rules of a card's items that have any points. */
function listRules(
  table: Table,
  { moments, pairs }: Family,
  { items, weights }: Omit<Fit, 'intercept'>,
): Rule[] {
  const rules = items.map((index, at) => {
    const item = moments.pool.items[index];
    const pair = pairs[item.column - table.columns.length];
    return {
      ...(pair ? pairUnit(table, pair, item.bin) : itemRule(table, item, 0)),
      weights: weights.map((own) => own[at]),
    };
  });
  return rules.filter((rule) => rule.weights.some(Boolean));
}

/** For two labels: whole points, with the offset and scale that turn their total into log odds. */
function pointsCard(table: Table, family: Family, fit: Fit, loss: Loss, settings: Settings): Card {
  const { points, unit } = roundToPoints(fit, family.moments);
  const { intercept, scale: factor } = calibrateCard(
    { ...fit, weights: [points.map((own) => unit * own)] },
    family.moments,
    loss,
  );
  const rules = listRules(table, family, { ...fit, weights: [points] });
  const { dataset } = table;
  const specs = specsFor(dataset, { intercept: [0], rules }, settings.exactText);
  const card = arrangeCard({ intercept: [0], rules }, dataset, specs);
  const scale = Number((unit * factor).toPrecision(3));
  // The printed totals start from each column's lowest band.
  const offset = Number((intercept[0] + scale * card.start[0]).toFixed(2)) + 0;
  const [cutoff] = settings.classWeight ? constantScores(loss) : [0];
  const needed = Math.ceil((cutoff - offset) / scale) + 0;
  const output: Output = { type: 'points', labels: [...dataset.target.labels], needed, offset, scale };
  return {
    ...canonicalRules({ ...card, start: [0] }, specs),
    output,
    limits: { maxRules: rules.length, points: Math.max(0, ...points.map(Math.abs)) },
  };
}

/** `heldLoss` is the card's loss on held-out rows, by which the points of a numeric target are rounded. */
export function finishCard(table: Table, family: Family, settings: Settings, heldLoss: number): Card {
  const { dataset } = table;
  const [loss, last] = [prepareLoss(dataset), family.fits[family.fits.length - 1]];
  if (loss.kind === 'logistic') return pointsCard(table, family, last, loss, settings);
  const fit = calibrateCard(last, family.moments, loss);
  const largest = Math.max(...fit.weights[0].map(Math.abs));
  const step = Math.max(TUNING.points.stepPerError * Math.sqrt(heldLoss), TUNING.points.leastStep * largest);
  const place = Math.floor(Math.log10(step));
  const round = (value: number): number =>
    loss.kind === 'squared' ? Number(`${BigInt(Math.round(value / 10 ** place))}e${place}`) : value;
  const rules = listRules(table, family, { ...fit, weights: fit.weights.map((own) => own.map(round)) });
  const output = settings.classWeight ? balancedOutput(dataset, loss) : outputOf(dataset.target);
  const card = toBands({ intercept: fit.intercept.map(round), rules, output }, dataset, settings.exactText);
  return { ...card, limits: { maxRules: rules.length, points: 0 } };
}

/** Whether the scorecard's own proof covers a card, and not a network's. */
export function isPlainPoints(card: Card): card is Card & PointsCard {
  return card.output.type === 'points' && card.rules.every(isBandRule);
}

/** The best card of as many items, on a scorecard's usual cuts and this card's, if the exact search proves it within its budget. */
export async function searchExactly(
  { dataset }: Table,
  { rules, limits }: Card,
  settings: Settings,
  run: Run,
): Promise<Learned<ScorecardProof> | undefined> {
  const { mostItems, leastPoints, work } = TUNING.proof;
  if (limits.maxRules > mostItems || stopOf(run)) return undefined;
  const own = {
    maxRules: limits.maxRules,
    points: Math.max(limits.points, leastPoints),
    rivals: rules,
    work,
  };
  const best = await learnScorecard(dataset, { ...settings, ...own }, run, false);
  return best.proof.status === 'optimal' ? best : undefined;
}

/** A fit's log odds by the items of another set, which has the same columns and some of their cuts. */
function restateFit(
  { pool }: Moments,
  { columns }: Table,
  fit: Fit,
  set: ItemSet,
): { offset: number; weights: number[] } {
  const weights = set.items.map(() => 0);
  fit.items.forEach((index, at) => {
    const { column, bin } = pool.items[index];
    const cut = columns[column]?.cuts?.[bin - 1];
    const own = cut === undefined ? bin : binOf(set.columns[column].cuts!, cut);
    const item = set.items.findIndex((other) => other.column === column && other.bin === own);
    if (item >= 0) weights[item] += fit.weights[0][at];
  });
  return { offset: fit.intercept[0], weights };
}

/** The card with the convex bound, which holds for every card of bands on its cuts. The search for that starts from the card. */
export function boundCard(
  table: Table,
  { limits, ...card }: Card & PointsCard,
  { moments, fits }: Family,
  run: Run,
): Learned<ScorecardProof> {
  const { dataset } = table;
  const onStep = watchSteps('proving a bound', run.report);
  const binning = thinCuts(table, card.rules);
  const set = listItems(dataset, binning);
  const { groups, squares, violations } = weighCard(
    card,
    dataset,
    set,
    limits,
    (rules) =>
      scoreFrame(
        rules,
        dataset,
        markUnits(rules.rules, dataset, () => onStep(0)),
      )[0],
  );
  if (violations.length > 0) throw new Error('The card breaks its own proof. This is a bug.');
  const loss = meanLoss(groups, squares, card.output.offset, card.output.scale);
  const isAffordable = dataset.rows * set.items.length ** 2 <= TUNING.proof.affordableBound;
  const problem = { ...set, maxItems: limits.maxRules, maxPoints: limits.points, required: [], monotone: [] };
  let steps = 0;
  const approach = {
    start: restateFit(moments, table, fits[fits.length - 1], set),
    gap: TUNING.proof.boundGap * loss,
    goesOn: () => (onStep(1 - 2 ** -steps++), !stopOf(run)),
  };
  const lowerBound = isAffordable && !stopOf(run) ? Math.min(convexBound(problem, approach), loss) : 0;
  const stopped = stopOf(run);
  const status = loss - lowerBound <= TOLERANCE ? 'optimal' : 'bounded';
  return {
    ...card,
    proof: { method: 'scorecard', fanIn: 1, ...limits, ...binning, loss, lowerBound, status, stopped },
  };
}
