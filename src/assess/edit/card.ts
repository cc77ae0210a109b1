/** The points and the edges of a scorecard. Its lines stay as they are, even where two come to share their points. */
import { justAbove } from '../../core/numeric/decimal.js';
import type { Dataset } from '../../data/dataset.js';
import { cardRules } from '../../learners/scorecard/bands.js';
import { countBands, linesOf, meanColumn } from '../../learners/scorecard/layout.js';
import { describeCard, type Block, type Card, type Points, type Rules } from '../../model/bands.js';
import { isMeasured } from '../../model/checksum.js';
import type { Model } from '../../model/schema.js';
import { numberSpecs, strictCut } from '../../model/unit.js';
import type { Slot, SlotReader } from './slot.js';

/** Where a band starts: at the slot's number or, if it `isStrict`, just over it. */
interface EdgeSlot extends Slot {
  readonly isStrict: boolean;
}

export interface SheetLine {
  readonly label: string;
  /** One for each score. */
  readonly points: readonly Slot[];
  readonly edge?: EdgeSlot;
  /** One under each of the sheet's `heads`. */
  readonly figures: readonly string[];
}

/** A card as a person fills it in. A case is in one line of each block, and in any of the `pairs`. */
export interface Sheet {
  /** The heads of the figures on the training rows, where those are known. */
  readonly heads: readonly string[];
  readonly start?: SheetLine;
  readonly blocks: readonly { readonly column: string; readonly lines: readonly SheetLine[] }[];
  readonly pairs: readonly SheetLine[];
}

function pointSlots({ output }: Model, line: string, points: Points): Slot[] {
  const isWhole = output.type === 'points';
  return points.map((value, score) => ({ place: `points ${line} ${score}`, value, isWhole }));
}

function edgeSlot(model: Model, { column, bands }: Block, block: number, band: number): EdgeSlot | undefined {
  const { from = -Infinity } = bands[band];
  if (from === -Infinity) return undefined;
  const [strict, spec] = [strictCut(from), numberSpecs(model).get(column)!];
  return {
    place: `edge ${block} ${band}`,
    value: strict ?? from,
    isStrict: strict !== undefined,
    spec: { dates: spec.dates, ordered: spec.ordered },
  };
}

function editBlock(model: Model, block: Block, at: number, reader: SlotReader): Block {
  const edges = block.bands.map((_, band) => edgeSlot(model, block, at, band));
  const bands = block.bands.map((own, band) => {
    const points = pointSlots(model, `${at} ${band}`, own.points).map((slot) => reader.read(slot));
    const edge = edges[band];
    if (!edge) return { ...own, points };
    return { ...own, points, from: edge.isStrict ? justAbove(reader.read(edge)) : reader.read(edge) };
  });
  const isMoved = (band: number): boolean => bands[band].from !== block.bands[band].from;
  edges.forEach((edge, band) => {
    if (!edge || bands[band].from! > bands[band - 1].from!) return;
    if (isMoved(band)) reader.refuse(edge, 'A band must start after the one above it.');
    else reader.refuse(edges[band - 1]!, 'A band must start before the one below it.');
  });
  return { ...block, bands };
}

/** The model's card after some edits, and the rules that give its totals. */
export function editCard(model: Model, reader: SlotReader): Rules & { card: Card } {
  const fitted = describeCard(model);
  const read = (line: string, points: Points): number[] =>
    pointSlots(model, line, points).map((slot) => reader.read(slot));
  const card = {
    start: read('start', fitted.start),
    blocks: fitted.blocks.map((block, at) => editBlock(model, block, at, reader)),
    pairs: fitted.pairs.map((rule, at) => ({ ...rule, weights: read(`pair ${at}`, rule.weights) })),
  };
  const isSame = JSON.stringify(card) === JSON.stringify(fitted);
  const { intercept, rules } = isSame ? model : cardRules(card, numberSpecs(model));
  return { intercept, rules, card };
}

/** The lines of `card`, which is what `editCard` made of the model's. Their slots are those of the model. */
export function layOutSheet(model: Model, card: Card, dataset?: Dataset): Sheet {
  const fitted = describeCard(model);
  const counts = dataset && countBands(model, dataset, card);
  const isCounted = counts !== undefined || (isMeasured(model) && model.training.bands !== undefined);
  const [{ blocks, pairs }, means] = [linesOf(model, card, counts), meanColumn(model)];
  const line = ({ label, rows, mean }: (typeof pairs)[number], name: string, points: Points): SheetLine => ({
    label,
    points: pointSlots(model, name, points),
    figures: isCounted ? [String(rows), ...means.map(({ text }) => text(mean))] : [],
  });
  const start = { label: 'every case', points: card.start, rows: model.training.rows };
  return {
    heads: isCounted ? ['rows', ...means.map(({ head }) => head)] : [],
    start: fitted.start.some(Boolean) ? line(start, 'start', fitted.start) : undefined,
    blocks: fitted.blocks.map((block, at) => ({
      column: block.column,
      lines: blocks[at].map((own, band) => ({
        ...line(own, `${at} ${band}`, block.bands[band].points),
        edge: edgeSlot(model, block, at, band),
      })),
    })),
    pairs: pairs.map((own, at) => line(own, `pair ${at}`, fitted.pairs[at].weights)),
  };
}
