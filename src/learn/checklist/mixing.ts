/**
 * A bound on every checklist over some columns, from the rows that those columns cannot tell apart.
 *
 * Rows with the same bins get the same answer, so such a group costs its negatives or its positives. Along the bins
 * of a numeric column the answer changes only once, and in the same direction everywhere. Under a recall target
 * a miss is charged at a price, and the price of the spare misses is given back: any price gives a true bound.
 */
import type { Problem } from './problem.js';

/** A table of groups is made only if it has at most this many for each row. Beyond that it bounds little. */
const GROUPS_PER_ROW = 4;
/** On fewer rows the search of the columns is sooner done. */
const FEWEST_ROWS = 2000;
/** A bound at a price is lowered by this share of its terms, which exceeds the rounding of their sum. */
const ROUNDING = 1e-8;

/** The false alarms per positive at which giving up the dearest groups uses up the spare misses. */
function priceOf(misses: Float64Array, alarms: Float64Array, spare: number): number {
  const mixed: number[] = [];
  for (let group = 0; group < misses.length; group++) if (misses[group] > 0) mixed.push(group);
  mixed.sort((a, b) => alarms[b] * misses[a] - alarms[a] * misses[b]);
  const last = mixed.find((group) => (spare -= misses[group]) < 0);
  return last === undefined ? 0 : alarms[last] / misses[last];
}

/** Each run of `length` groups is a blank, which is free, and then the bins of one column. */
function leastCost(misses: Float64Array, alarms: Float64Array, price: number, length: number): number {
  let [free, rising, falling] = [0, 0, 0];
  for (let start = 0; start < misses.length; start += length) {
    free += Math.min(alarms[start], price * misses[start]);
    // The cost so far if all is quiet, if all fires, and if the answer has turned to firing or to quiet.
    let [quiet, firing, risen, fallen] = [0, 0, 0, 0];
    for (let group = start + 1; group < start + length; group++) {
      quiet += price * misses[group];
      firing += alarms[group];
      risen = Math.min(risen + alarms[group], quiet);
      fallen = Math.min(fallen + price * misses[group], firing);
    }
    rising += risen;
    falling += fallen;
  }
  return free + Math.min(rising, falling);
}

/** The bound in multiples of `unit`, as a function of the columns. It remembers its answers. */
export function mixingOf(
  { columns, packed, spare }: Problem,
  unit: bigint,
): (used: readonly number[]) => number {
  const costs = Float64Array.from(packed.costs, (cost) => Number(cost / unit));
  const known = new Map<string, number>();
  const groupOf = new Int32Array(costs.length);

  function bound(used: readonly number[]): number {
    const reach = (column: number): number => (columns[column].isNumeric ? columns[column].count : 0);
    const ordered = used.toSorted((a, b) => reach(a) - reach(b));
    const groups = ordered.reduce((product, column) => product * columns[column].count, 1);
    if (groups > GROUPS_PER_ROW * costs.length) return 0;
    groupOf.fill(0);
    for (const column of ordered) {
      const { bins, count } = columns[column];
      for (let row = 0; row < groupOf.length; row++) groupOf[row] = groupOf[row] * count + bins[row];
    }
    const [misses, alarms] = [new Float64Array(groups), new Float64Array(groups)];
    for (let row = 0; row < packed.positives; row++) misses[groupOf[row]] += costs[row];
    for (let row = packed.positives; row < costs.length; row++) alarms[groupOf[row]] += costs[row];
    const length = reach(ordered.at(-1)!) || 1;
    if (spare === undefined) return leastCost(misses, alarms, 1, length);
    const allowed = Number(spare / unit);
    const price = priceOf(misses, alarms, allowed);
    return Math.floor(
      (1 - ROUNDING) * leastCost(misses, alarms, price, length) - (1 + ROUNDING) * price * allowed,
    );
  }

  return (used) => {
    if (costs.length < FEWEST_ROWS) return 0;
    const key = used.join();
    if (known.size > 1e6) known.clear();
    if (!known.has(key)) known.set(key, bound(used));
    return known.get(key)!;
  };
}
