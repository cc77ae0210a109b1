/** How many rows' worth of evidence some row weights hold. */
import type { Truth, WeightKind } from '../data/dataset.js';

/**
 * The weight that is worth one row. For counts it is 1. For sampling weights it is Σw² / Σw, so that the total weight
 * is worth Kish's effective number of rows, (Σw)² / Σw². Weights of 10, 10 and 40 give 30, and so are worth 2 rows.
 */
export function weightPerRow(weights: ArrayLike<number>, kind: WeightKind): number {
  if (kind === 'count') return 1;
  let [largest, sum, squares] = [0, 0, 0];
  for (let row = 0; row < weights.length; row++) largest = Math.max(largest, weights[row]);
  for (let row = 0; row < weights.length; row++) {
    sum += weights[row] / largest;
    squares += (weights[row] / largest) ** 2;
  }
  return largest * (squares / sum);
}

/** Compensated (Kahan), so 0.1s add up. */
function sumByCode(weights: Float64Array, codes: Int32Array, count: number): Float64Array {
  const sums = new Float64Array(count);
  const lost = new Float64Array(count);
  for (let row = 0; row < codes.length; row++) {
    const code = codes[row];
    const term = weights[row] - lost[code];
    const next = sums[code] + term;
    lost[code] = next - sums[code] - term;
    sums[code] = next;
  }
  return sums;
}

function weightPerRowByCode(weights: Float64Array, codes: Int32Array, sums: Float64Array): Float64Array {
  const perRow = new Float64Array(sums.length);
  for (let row = 0; row < codes.length; row++)
    if (weights[row] > 0) perRow[codes[row]] += weights[row] * (weights[row] / sums[codes[row]]);
  return perRow;
}

/** For each of `count` codes, the weight of its rows and their `weightPerRow`. */
export function weighBy(
  { weights, weightKind }: Pick<Truth, 'weights' | 'weightKind'>,
  codes: Int32Array,
  count: number,
): { sums: Float64Array; perRow: Float64Array } {
  const sums = sumByCode(weights, codes, count);
  const perRow =
    weightKind === 'count' ? new Float64Array(count).fill(1) : weightPerRowByCode(weights, codes, sums);
  return { sums, perRow };
}

/** The weight of the rows of some codes together, and the number of rows that it is worth. */
export function pooled(
  { sums, perRow }: ReturnType<typeof weighBy>,
  codes: readonly number[],
): { weight: number; rows: number } {
  const weight = codes.reduce((sum, code) => sum + sums[code], 0);
  const [first] = codes.map((code) => perRow[code]);
  // Measured from one of them, so that counts stay exact.
  const unit = codes.reduce((sum, code) => sum + (perRow[code] - first) * (sums[code] / weight), first);
  return { weight, rows: weight > 0 ? weight / unit : 0 };
}
