/** Values that look like codes for "unknown" or "does not apply", such as -9 and 999, where the user declared none. */
import { justAbove } from '../../core/numeric/decimal.js';
import { findExtreme } from '../../core/numeric/rows.js';

/** 99, 998, 9999.9 and their like. */
const NINES = /^9+[789](\.9+)?$/;
/** -1 to -9, -77, -98, -999 and their like. */
const NEGATIVE = /^-(\d|77+|88+|9+[789](\.9+)?)$/;

/** A column has at most this many codes at each end. */
const MOST_CODES = 3;

/** Among fewer values than this, no gap stands out. */
const FEWEST_VALUES = 5;

type Counts = [value: number, rows: number][];

/** The rows of each of the `most` lowest distinct values from `from` to under `to`, rising. */
function countLowest(values: Float64Array, from: number, to: number, most: number): Counts {
  const counts: Counts = [];
  for (let row = 0, last = Infinity; row < values.length; row++) {
    const value = values[row];
    if (!(value >= from && value < to && value <= last)) continue;
    let at = 0;
    while (at < counts.length && counts[at][0] < value) at++;
    if (counts[at]?.[0] === value) counts[at][1]++;
    else counts.splice(at, 0, [value, 1]);
    if (counts.length > most) counts.pop();
    if (counts.length === most) last = counts[most - 1][0];
  }
  return counts;
}

/** The largest finite value that is not one of the nines. */
function largestPlain(values: Float64Array): number {
  const nines = new Set([Infinity]);
  let top = -Infinity;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (!(value > top) || nines.has(value)) continue;
    // Writing each value of a sorted column as text would be slow, and all the nines lie just under a power of ten.
    if (10 ** Math.ceil(Math.log10(value)) - value <= 3 && NINES.test(String(value))) nines.add(value);
    else top = value;
  }
  return top;
}

/** Such values at either end of a column, where they stand apart from all the others. Rising. */
export function likelyCodes(values: Float64Array): number[] {
  const [least, most] = [findExtreme(values, 1), findExtreme(values, -1)];
  if (!NEGATIVE.test(String(least)) && !NINES.test(String(most))) return [];
  const top = largestPlain(values);
  const low = least < 0 ? countLowest(values, -Number.MAX_VALUE, 0, MOST_CODES + 1) : [];
  const high = most > top ? countLowest(values, justAbove(top), Infinity, MOST_CODES + 1) : [];
  const from = low.length > MOST_CODES ? -Number.MAX_VALUE : 0;
  const rest = countLowest(values, from, justAbove(top), FEWEST_VALUES);
  if (rest.length < FEWEST_VALUES) return [];
  const [[bottom, bottomRows]] = rest;
  const repeat = (codes: Counts): boolean => codes.some(([, rows]) => rows > 1);
  // Right below 0 a value is a code only if it is alone there, and commoner than its neighbour.
  const isApart =
    (low.at(-1)?.[0] ?? 0) <= -5 || (low.length === 1 && low[0][1] > 2 * bottomRows && top > 20);
  const hasLow = low.length <= MOST_CODES && low.every(([value]) => NEGATIVE.test(String(value))) && isApart;
  const gap = (high[0]?.[0] ?? top) - top;
  const hasHigh = high.length <= MOST_CODES && gap > (top - bottom) * (repeat(high) ? 0.25 : 3);
  return [...(hasLow && (repeat(low) || least <= -77) ? low : []), ...(hasHigh ? high : [])].map(
    ([value]) => value,
  );
}
