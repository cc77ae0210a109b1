/** The splits of `validate`: at random, by group, or by time. */
import { InputError } from '../core/error.js';
import { named } from '../core/naming.js';
import { counted } from '../core/words.js';
import { permutation, randomStream } from '../core/numeric/random.js';
import { rowsWithWeight } from '../core/numeric/rows.js';
import { sumOf } from '../core/numeric/sums.js';
import type { Dataset } from './dataset.js';

/** The rows to learn from and the rows to test on. Rows of weight zero are in neither. */
export interface Fold {
  readonly train: Int32Array;
  readonly test: Int32Array;
}

/** Keeps this stream apart from those that the learners draw from the same seed. */
const STREAM = 7001;

function tooFew(folds: number, needed: number, found: number, noun: string): InputError {
  return new InputError(
    `${named('folds', folds)} needs at least ${counted(needed, noun)}, but the table has ${found}.`,
    { code: 'option', option: 'folds' },
  );
}

/** The rows in the order in which they are dealt, and whether each is the last of its group. */
function lineUp(
  { groups }: Dataset,
  rows: Int32Array,
  seed: number,
  repeat: number,
): { order: Int32Array; isLast: Uint8Array } {
  const random = repeat === 0 ? randomStream(seed, STREAM) : randomStream(seed, STREAM, repeat);
  const order = permutation(rows.length, random);
  for (let at = 0; at < order.length; at++) order[at] = rows[order[at]];
  const isLast = new Uint8Array(rows.length);
  if (!groups && repeat === 0) return { order, isLast: isLast.fill(1) };
  const members = new Map<number, number[]>();
  for (const row of order) {
    const group = groups?.[row] ?? row;
    if (!members.get(group)?.push(row)) members.set(group, [row]);
  }
  const sized = Array.from(members.values(), (group) => ({
    group,
    size: group.length * (repeat === 0 ? 1 : 1 + random()),
  }));
  let end = 0;
  for (const { group } of sized.sort((a, b) => b.size - a.size)) {
    order.set(group, end);
    isLast[(end += group.length) - 1] = 1;
  }
  return { order, isLast };
}

/**
 * Each row's fold. Groups are dealt out largest first, each to the fold that has the fewest rows of its labels and
 * then the fewest rows. Without groups each row is one, and every fold gets its share of every label. Each
 * `repeat` after the first blurs the sizes by up to a factor of 2, or else groups of distinct sizes would never move.
 */
function deal(dataset: Dataset, rows: Int32Array, folds: number, seed: number, repeat: number): Int32Array {
  const { target, groups } = dataset;
  const { order, isLast } = lineUp(dataset, rows, seed, repeat);
  const count = sumOf(isLast);
  if (count < folds) throw tooFew(folds, folds, count, groups ? 'group' : 'row');
  const labels = target.task === 'regression' ? new Int32Array(dataset.rows) : new Int32Array(target.values);
  // By label and fold, the rows that it has.
  const held = new Int32Array((target.labels.length + 1) * folds);
  const [alike, sizes] = [new Float64Array(folds), new Int32Array(folds)];
  const foldOf = new Int32Array(dataset.rows);
  for (let at = 0, start = 0; at < order.length; at++) {
    for (let fold = 0; fold < folds; fold++) alike[fold] += held[labels[order[at]] * folds + fold];
    if (!isLast[at]) continue;
    let best = 0;
    for (let fold = 1; fold < folds; fold++)
      if ((alike[fold] - alike[best] || sizes[fold] - sizes[best]) < 0) best = fold;
    for (let fold = 0; fold < folds; fold++) alike[fold] = 0;
    for (; start <= at; start++, sizes[best]++) {
      foldOf[order[start]] = best;
      held[labels[order[start]] * folds + best]++;
    }
  }
  return foldOf;
}

function separate(rows: Int32Array, foldOf: Int32Array, fold: number): Fold {
  // The training rows fill it from the front, and the others from the back.
  const both = new Int32Array(rows.length);
  let tested = 0;
  for (let at = 0; at < rows.length; at++) {
    if (foldOf[rows[at]] === fold) both[rows.length - ++tested] = rows[at];
    else both[at - tested] = rows[at];
  }
  return { train: both.subarray(0, rows.length - tested), test: both.slice(rows.length - tested).reverse() };
}

/** Each row's period, of about equal numbers of rows. Rows of one time share a period. */
function periods(times: Float64Array, rows: Int32Array, count: number): Int32Array {
  const order = rows.toSorted((a, b) => times[a] - times[b]);
  let later = new Set(Array.from(rows, (row) => times[row])).size;
  if (later < count) throw tooFew(count - 1, count, later, 'distinct time');
  const periodOf = new Int32Array(times.length);
  let period = 0;
  order.forEach((row, at) => {
    if (at > 0 && times[row] > times[order[at - 1]]) {
      later--;
      const isFull = at * count >= (period + 1) * order.length;
      if (isFull || later < count - period) period++;
    }
    periodOf[row] = period;
  });
  return periodOf;
}

/** Each fold tests on one period and trains on all before it, less the groups that it tests on. */
function forward({ groups }: Dataset, times: Float64Array, rows: Int32Array, folds: number): Fold[] {
  const periodOf = periods(times, rows, folds + 1);
  return Array.from({ length: folds }, (_, fold) => {
    const test = rows.filter((row) => periodOf[row] === fold + 1);
    const tested = new Set(groups ? test.map((row) => groups[row]) : []);
    const train = rows.filter((row) => periodOf[row] <= fold && !tested.has(groups?.[row] ?? -1));
    if (train.length > 0) return { train, test };
    throw new InputError(
      `Fold ${fold + 1} has no rows to train on, as every earlier group recurs in it. Give ${named('group')} or ${named('time')} alone.`,
      { code: 'option', option: 'group' },
    );
  });
}

export function splitIntoFolds(
  dataset: Dataset,
  times: Float64Array | undefined,
  folds: number,
  seed: number,
  repeat = 0,
): Fold[] {
  const rows = rowsWithWeight(dataset.weights.values);
  if (times) return forward(dataset, times, rows, folds);
  const foldOf = deal(dataset, rows, folds, seed, repeat);
  return Array.from({ length: folds }, (_, fold) => separate(rows, foldOf, fold));
}
