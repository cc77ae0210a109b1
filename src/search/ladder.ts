/** A numeric column as ranks and exact whole numbers. */
import type { NumberColumn } from '../model/column.js';
import { scaleToIntegers, shortPlaces } from '../numeric/integers.js';

/** A column's distinct values, in units of 10^-`places` and less their median. */
export interface Ladder {
  readonly places: number;
  /** Rising. One of 2^53 or more is only the nearest double, and then `long` has them all exactly. */
  readonly integers: Float64Array;
  readonly long?: readonly bigint[];
  /** The rows by rising value, blanks first. */
  readonly order: Int32Array;
}

interface Ranked {
  /** Each row's index in the ladder, or -1 for a blank. */
  readonly codes: Int32Array;
  readonly ladder: Ladder;
}

export function rung({ integers, long }: Ladder, rank: number): bigint {
  return long?.[rank] ?? BigInt(integers[rank]);
}

/** The distinct values in rising order, and each row's index among them. */
function rankDoubles(values: Float64Array): { distinct: Float64Array; codes: Int32Array } {
  const sorted = values.toSorted();
  let count = 0;
  for (let at = 0; at < sorted.length && !Number.isNaN(sorted[at]); at++) {
    if (count === 0 || sorted[at] !== sorted[count - 1]) sorted[count++] = sorted[at];
  }
  const codes = new Int32Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    let low = 0;
    for (let size = count; size > 1; size -= size >> 1)
      if (sorted[low + (size >> 1)] <= value) low += size >> 1;
    codes[row] = Number.isNaN(value) ? -1 : low;
  }
  return { distinct: sorted.slice(0, count), codes };
}

/** A counting sort of the rows, and the median code of those that are not blank. */
function sortRows(codes: Int32Array, count: number): { order: Int32Array; median: number } {
  const starts = new Int32Array(count + 2);
  for (let row = 0; row < codes.length; row++) starts[codes[row] + 2]++;
  const blanks = starts[1];
  for (let at = 1; at < starts.length; at++) starts[at] += starts[at - 1];
  const order = new Int32Array(codes.length);
  for (let row = 0; row < codes.length; row++) order[starts[codes[row] + 1]++] = row;
  return { order, median: codes[order[(blanks + codes.length) >> 1]] };
}

function longLadder(codes: Int32Array, rising: readonly bigint[], places: number): Ranked {
  const { order, median } = sortRows(codes, rising.length);
  const long = rising.map((value) => value - rising[median]);
  return { codes, ladder: { places, order, long, integers: Float64Array.from(long, Number) } };
}

/** Ranks a column in which cells that share a double may differ as typed. */
function rankTyped({ values, typed }: NumberColumn): Ranked {
  const filled = values.map((value) => value || 0);
  const { integers, places } = scaleToIntegers(filled, typed);
  const rows = [...values.keys()].filter((row) => !Number.isNaN(values[row]));
  rows.sort((a, b) => values[a] - values[b] || Number(integers[a] - integers[b]));
  const rising: bigint[] = [];
  const codes = new Int32Array(values.length).fill(-1);
  for (const row of rows) {
    if (rising.at(-1) !== integers[row]) rising.push(integers[row]);
    codes[row] = rising.length - 1;
  }
  return longLadder(codes, rising, places);
}

export function rankColumn(column: NumberColumn): Ranked {
  if (column.typed?.size) return rankTyped(column);
  const { distinct, codes } = rankDoubles(column.values);
  const places = shortPlaces(distinct);
  if (places === undefined) {
    const scaled = scaleToIntegers(distinct);
    return longLadder(codes, scaled.integers, scaled.places);
  }
  const { order, median } = sortRows(codes, distinct.length);
  const scale = Number(`1e${places}`);
  const centre = Math.round(distinct[median] * scale);
  for (let rank = 0; rank < distinct.length; rank++)
    distinct[rank] = Math.round(distinct[rank] * scale) - centre;
  return { codes, ladder: { places, order, integers: distinct } };
}
