/** The items that a scorecard's proof covers. They follow from the training rows and from what the proof stores. */
import { randomStream, type Random } from '../../core/numeric/random.js';
import { binValues } from '../../core/numeric/chunks.js';
import { divideRows, sumByBin } from '../../core/numeric/rows.js';
import type { Column, NumberColumn } from '../../data/column.js';
import { statesOf, type Level } from '../../data/columns/spec.js';
import type { Dataset } from '../../data/dataset.js';
import { nameKey } from '../../data/table.js';
import { weightPerRow } from '../../metrics/weights.js';
import { signOf } from '../constraints.js';
import type { ScorecardProof } from './proof.js';

/** A column as its items see it. A numeric column with rows that lack a number gives two: its bins and its states. */
export interface BinnedColumn {
  readonly name: string;
  /** The index of the table's column. */
  readonly input: number;
  readonly bins: Int32Array;
  readonly isOrdered: boolean;
  /** The lower edge of each bin but the first, or else the level of each bin. */
  readonly cuts?: readonly number[];
  readonly levels?: readonly Level[];
  /** For the states of a numeric column: the bin of numbers that each joins. */
  readonly joins?: readonly number[];
}

/** It is ticked from a bin of an ordered column up, or in one bin of any other. Its points have `sign`, unless that is 0. */
export interface Item {
  readonly column: number;
  readonly bin: number;
  readonly sign: 1 | -1 | 0;
}

export interface ItemSet {
  readonly columns: readonly BinnedColumn[];
  readonly items: readonly Item[];
  readonly labels: Uint8Array;
  /** Sampling weights sum to the effective number of rows. */
  readonly weights: Float64Array;
}

/** Keeps the draws apart from those that the learners make. */
const STREAM = 7301;

type Scope = Pick<ScorecardProof, 'cuts' | 'joins' | 'increasing' | 'decreasing' | 'required'>;

/** Each row's index among a number, the special codes and the missing value. */
export function stateCodes({ values, states }: NumberColumn): Int32Array {
  return states ?? binValues(values, [], 1);
}

function binColumn(column: Column, input: number, scope: Scope): BinnedColumn[] {
  const { name } = column;
  if (column.type === 'category')
    return [{ name, input, bins: column.codes, isOrdered: false, levels: column.levels }];
  const cuts = scope.cuts?.find((own) => own.column === name)?.cuts ?? [];
  const joins = [0, ...(scope.joins?.find((own) => own.column === name)?.bins ?? [])];
  const numbers = { name, input, bins: binValues(column.values, cuts, 0), isOrdered: true, cuts };
  if (!column.states && !column.values.includes(NaN)) return [numbers];
  const states = stateCodes(column);
  for (let row = 0; row < states.length; row++)
    if (states[row] > 0) numbers.bins[row] = joins[states[row]] ?? 0;
  return states.some(Boolean)
    ? [numbers, { name, input, bins: states, isOrdered: false, levels: statesOf(column.spec!), joins }]
    : [numbers];
}

/**
 * For each bin, a key that is the same for two items just if they tick the same rows or the opposite ones: two sums of
 * a random whole number for each row. It is empty for an item that ticks all the rows, or none.
 */
function itemKeys({ bins, isOrdered, cuts, levels }: BinnedColumn, draws: readonly Float64Array[]): string[] {
  const [first, second] = draws.map((own) => {
    const sums = sumByBin(bins, own, levels?.length ?? cuts!.length + 1);
    const whole = sums.reduce((sum, value) => sum + value);
    for (let bin = sums.length - 2; bin >= 0 && isOrdered; bin--) sums[bin] += sums[bin + 1];
    return sums.map((sum) => Math.min(sum, whole - sum));
  });
  return Array.from(first, (sum, bin) => (sum > 0 ? `${sum} ${second[bin]}` : ''));
}

function drawRows(rows: number, random: Random): Float64Array {
  const draws = new Float64Array(rows);
  for (let row = 0; row < rows; row++) draws[row] = 1 + Math.floor(2 ** 28 * random());
  return draws;
}

/** The dataset must have no rows of weight zero. */
export function listItems(dataset: Dataset, scope: Scope): ItemSet {
  const { rows, target, weights, weightKind } = dataset;
  const columns = dataset.columns.flatMap((column, input) => binColumn(column, input, scope));
  const random = randomStream(0, STREAM);
  const draws = [drawRows(rows, random), drawRows(rows, random)];
  const candidates = columns.flatMap((own, column) => {
    const sign = own.isOrdered ? (signOf(scope, own.name) as Item['sign']) : 0;
    // Having a number is no item, nor is lying in the lowest bin or above it.
    const least = own.isOrdered || own.joins ? 1 : 0;
    return itemKeys(own, draws).flatMap((key, bin) =>
      key && bin >= least ? { key, item: { column, bin, sign } } : [],
    );
  });
  // Of items that say the same, the ridge would reward a card for having both. One is kept, whatever the columns' order.
  const ranks = columns.map(({ name }) => ({ isFree: !scope.required?.includes(name), name: nameKey(name) }));
  const ranked = candidates.toSorted(({ item: a }, { item: b }) => {
    const [first, second] = [ranks[a.column], ranks[b.column]];
    return (
      +first.isFree - +second.isFree ||
      Math.abs(a.sign) - Math.abs(b.sign) ||
      +(first.name > second.name) - +(first.name < second.name)
    );
  });
  const kept = new Map(ranked.toReversed().map(({ key, item }) => [key, item]));
  const unit = weightPerRow(weights.values, weightKind);
  return {
    columns,
    items: candidates.filter(({ key, item }) => kept.get(key) === item).map(({ item }) => item),
    labels: new Uint8Array(target.values),
    weights: divideRows(weights.values, unit),
  };
}

export function ticks({ bins, isOrdered }: BinnedColumn, { bin }: Item, row: number): boolean {
  return isOrdered ? bins[row] >= bin : bins[row] === bin;
}
