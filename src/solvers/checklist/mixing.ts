/**
 * A bound on every checklist over some columns, from the rows that those columns cannot tell apart.
 *
 * Rows with the same bins get the same answer, so such a group costs its negatives or its positives. Along the bins
 * of a numeric column the answer changes only once, and in the same direction everywhere. Under a recall constraint
 * a miss is charged at a price, and the price of the spare misses is given back: any price gives a true bound.
 */
import { sumOf } from '../../core/numeric/sums.js';
import type { Column, Problem } from './problem.js';
import { oddsOf } from './rows.js';
import { TUNING } from './tuning.js';

/** A bound at a price is lowered by this share of the sizes of its terms, which exceeds the rounding of their sum. */
const ROUNDING = 1e-8;

/** Each row's group, numbered from 0. */
interface Groups {
  readonly of: Int32Array;
  readonly count: number;
}

/** The rows by rising rank, and where each rank's rows end. */
interface Sorted {
  readonly rows: Int32Array;
  readonly ends: Int32Array;
}

function sortRows({ bins, count }: Pick<Column, 'bins' | 'count'>): Sorted {
  const [rows, ends] = [new Int32Array(bins.length), new Int32Array(count + 1)];
  for (const bin of bins) ends[bin + 1]++;
  for (let bin = 1; bin < count; bin++) ends[bin] += ends[bin - 1];
  bins.forEach((bin, row) => (rows[ends[bin]++] = row));
  return { rows, ends: ends.subarray(0, count) };
}

/** Splits the groups by one more column. */
function refine(groups: Groups, { bins, count: ranks }: Column): Groups {
  const [numbers, of] = [new Int32Array(groups.count * ranks), new Int32Array(bins.length)];
  let count = 0;
  for (let row = 0, before = groups.of; row < of.length; row++)
    of[row] = (numbers[before[row] * ranks + bins[row]] ||= ++count) - 1;
  return { of, count };
}

/**
 * The least sum of `signed` over the rows that fire, if each group fires on its ranks below some cut of its own, or each
 * on those above. Its rows of rank 0, the missing values, are free to do either.
 */
function leastSum(signed: Float64Array, { of, count }: Groups, { rows, ends }: Sorted): number {
  // For each group, its sum over the ranks so far, and the least and the largest that this has been.
  const sums = new Float64Array(3 * count);
  let free = 0;
  for (let rank = 0, start = 0; rank < ends.length; start = ends[rank++]) {
    const end = ends[rank];
    for (let at = start; at < end; at++) sums[3 * of[rows[at]]] += signed[rows[at]];
    for (let at = start; at < end; at++) {
      const group = 3 * of[rows[at]];
      const sum = sums[group];
      if (rank === 0) {
        if (sum < 0) free += sum;
        sums[group] = 0;
      } else if (sum < sums[group + 1]) sums[group + 1] = sum;
      else if (sum > sums[group + 2]) sums[group + 2] = sum;
    }
  }
  let [below, above] = [0, 0];
  for (let group = 0; group < sums.length; group += 3) {
    below += sums[group + 1];
    above += sums[group] - sums[group + 2];
  }
  return free + Math.min(below, above);
}

/**
 * The bound in multiples of `unit`, as a function of the columns and of the loss that it should exceed. It remembers its
 * answers, and adds to the search's `work`. It answers 0 while too much of that has gone on bounds that fell short.
 */
export function createMixingBound(
  { columns, packed, spare }: Problem,
  unit: bigint,
  work: { value: number },
): (used: readonly number[], limit: number) => number {
  const { length } = packed.costs;
  const signed = Float64Array.from(packed.costs, (cost, row) =>
    Number((row < packed.positives ? -cost : cost) / unit),
  );
  const [positives, negatives] = [
    -sumOf(signed.subarray(0, packed.positives)),
    sumOf(signed.subarray(packed.positives)),
  ];
  const odds = oddsOf(packed);
  const known = new Map<string, number>();
  const whole: Groups = { of: new Int32Array(length), count: 1 };
  /** By column. Without a numeric one, all rows have rank 0. */
  const sorted = new Map<Column | undefined, Sorted>();
  /** The groups after each column of the last call, whose first columns the next call mostly shares. */
  const path: { column: Column; groups: Groups }[] = [];

  function groupBy(grouping: readonly Column[]): Groups | undefined {
    let groups = whole;
    for (const [at, column] of grouping.entries()) {
      if (path[at]?.column !== column) {
        if (groups.count * column.count > TUNING.mostMixingGroups) return undefined;
        work.value += 4 * length;
        path.splice(at, Infinity, { column, groups: refine(groups, column) });
      }
      ({ groups } = path[at]);
    }
    return groups;
  }

  function bound(used: readonly Column[]): number {
    const [ordered]: (Column | undefined)[] = used
      .filter(({ isNumeric }) => isNumeric)
      .sort((a, b) => b.count - a.count);
    const groups = groupBy(used.filter((column) => column !== ordered));
    if (!groups) return 0;
    if (!sorted.has(ordered)) sorted.set(ordered, sortRows(ordered ?? { bins: whole.of, count: 1 }));
    const leastCost = (price: number): number => {
      work.value += 8 * length;
      const priced = price === 1 ? signed : signed.map((cost) => (cost < 0 ? price * cost : cost));
      return price * positives + leastSum(priced, groups, sorted.get(ordered)!);
    };
    if (spare === undefined) return leastCost(1);
    const allowed = Number(spare / unit);
    const boundAt = (price: number): number =>
      Math.floor(leastCost(price) - price * allowed - ROUNDING * (price * (positives + allowed) + negatives));
    // The bound is concave in the price, so it is doubled, or else halved, while that helps.
    let [price, best] = [odds, boundAt(odds)];
    for (const factor of [2, 1 / 2]) {
      for (let next = boundAt(price * factor); next > best; next = boundAt(price * factor))
        [price, best] = [price * factor, next];
      if (price !== odds) break;
    }
    return best;
  }

  let wasted = 0;
  return (used, limit) => {
    const [key, before] = [used.join(), work.value];
    if (known.has(key) || wasted > TUNING.mixingWaste * before) return known.get(key) ?? 0;
    const value = bound(used.map((column) => columns[column]));
    if (value <= limit) wasted += work.value - before;
    if (known.size > 1e6) known.clear();
    known.set(key, value);
    return value;
  };
}
