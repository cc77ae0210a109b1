/**
 * Passes over one value for each row. A plain loop is several times faster than a typed array's `map` or `from`.
 * A hot loop should end its function: where more work follows it, V8 can be left running slow code on every call.
 */

/** The values of some rows, in their order. */
export function pickRows(values: ArrayLike<number>, rows: Int32Array): Float64Array {
  const picked = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) picked[at] = values[rows[at]];
  return picked;
}

/** The rows whose weight is above 0. */
export function rowsWithWeight(weights: Float64Array): Int32Array {
  const rows = new Int32Array(weights.length);
  let count = 0;
  for (let row = 0; row < weights.length; row++) if (weights[row] > 0) rows[count++] = row;
  return rows.subarray(0, count);
}

export function divideRows(values: Float64Array, divisor: number): Float64Array {
  const quotients = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) quotients[row] = values[row] / divisor;
  return quotients;
}

/** Adds a weight to the sums of the rows that are marked by 1, and not by 0. */
export function addWhere(sums: Float64Array, weight: number, marks: Uint8Array): void {
  for (let row = 0; row < sums.length; row++) sums[row] += weight * marks[row];
}

/** For each of `count` bins, the sum of the values of its rows. A row whose bin is -1 is in none. */
export function sumByBin(bins: Int32Array, values: Float64Array, count: number): Float64Array {
  const sums = new Float64Array(count);
  for (let row = 0; row < bins.length; row++) if (bins[row] >= 0) sums[bins[row]] += values[row];
  return sums;
}

export function countByBin(bins: Int32Array, count: number): Int32Array {
  const counts = new Int32Array(count);
  for (let row = 0; row < bins.length; row++) counts[bins[row]]++;
  return counts;
}

/** The least value, or with a `sign` of -1 the greatest. NaN is passed over. */
export function findExtreme(values: Float64Array, sign: 1 | -1): number {
  let extreme = sign * Infinity;
  for (let row = 0; row < values.length; row++)
    if (sign * values[row] < sign * extreme) extreme = values[row];
  return extreme;
}
