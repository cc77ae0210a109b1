/** Sums of doubles, taken from first to last so that their rounding is repeatable. */

const SURE_DIGITS = 12;

export function sumOf(values: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return sum;
}

/**
 * A bound on the error of a sum of `count` terms, as a share of the sum of their sizes. It allows for each term being
 * the result of a dozen rounded operations, one of which may be a division by another such sum.
 */
export function sumError(count: number): number {
  return 2 * (count + 16) * Number.EPSILON;
}

/** The difference of two sums, in only the digits that their rounding leaves sure. */
export function difference(first: number, second: number): number {
  const [exact, size] = [first - second, Math.max(Math.abs(first), Math.abs(second))];
  if (Number.isSafeInteger(exact)) return exact;
  const digits = SURE_DIGITS - Math.floor(Math.log10(size)) + Math.floor(Math.log10(Math.abs(exact)));
  return digits < 1 ? 0 : Number(exact.toPrecision(digits));
}

export function average(values: ArrayLike<number>): number {
  return sumOf(values) / values.length;
}

/** The sum of the first `count` products. */
export function weightedSum(
  values: ArrayLike<number>,
  weights: Float64Array,
  count = weights.length,
): number {
  let sum = 0;
  for (let at = 0; at < count; at++) sum += values[at] * weights[at];
  return sum;
}

/** The weighted sum of a function of the row. The rounding errors are carried along (Kahan), so 0.1s add up. */
export function compensatedSum(weights: Float64Array, valueAt: (row: number) => number): number {
  let sum = 0;
  let lost = 0;
  for (let row = 0; row < weights.length; row++) {
    const term = weights[row] * valueAt(row) - lost;
    const next = sum + term;
    lost = next - sum - term;
    sum = next;
  }
  return sum;
}

/** The values less their average. */
export function centred(values: ArrayLike<number>): Float64Array {
  const [mean, deviations] = [average(values), new Float64Array(values)];
  for (let at = 0; at < deviations.length; at++) deviations[at] -= mean;
  return deviations;
}

/** Adds `factor` times each value to its sum. */
export function addMultiple(sums: Float64Array, factor: number, values: Float64Array): void {
  for (let at = 0; at < sums.length; at++) sums[at] += factor * values[at];
}
