/** Rows of two labels, summed by their score. One sort serves every figure of discrimination and calibration. */
import { rankValues } from '../core/numeric/ranks.js';
import { sumOf } from '../core/numeric/sums.js';
import type { Truth } from '../data/dataset.js';
import { weighBy } from './weights.js';

/** A cell is the rows of one score and one label. The negatives of `scores[at]` are cell 2 at, and its positives the next. */
export interface Ranking {
  /** Distinct, and rising. */
  readonly scores: Float64Array;
  /** Each cell's share of the weight. */
  readonly shares: Float64Array;
  /** The sum of the squared shares of each cell's rows, where a count of 3 is three rows. */
  readonly squares: Float64Array;
}

/** `label` is the positive one. */
export function rankRows(truth: Truth, scores: Float64Array, label = 1): Ranking {
  const [{ values }, { distinct, ranks: cells }] = [truth, rankValues(scores)];
  for (let row = 0; row < cells.length; row++) cells[row] = 2 * cells[row] + +(values[row] === label);
  const { sums: shares, perRow: squares } = weighBy(truth, cells, 2 * distinct.length);
  const total = sumOf(shares);
  for (let cell = 0; cell < shares.length; cell++) {
    shares[cell] /= total;
    squares[cell] *= shares[cell] / total;
  }
  return { scores: distinct, shares, squares };
}

/** The sums over the cells of the negatives, and over those of the positives. */
export function sumByLabel(cells: Float64Array): [negatives: number, positives: number] {
  const sums: [number, number] = [0, 0];
  for (let cell = 0; cell < cells.length; cell++) sums[cell & 1] += cells[cell];
  return sums;
}

/**
 * The variance of a weighted mean, from each cell's deviation from it: Σ share² deviation² over the rows, times
 * n / (n - 1) for n effective rows. With equal weights that is s² / n. It covers the rows of one label, or all.
 * It is NaN if they are worth fewer than two rows.
 */
export function varianceOfMean(
  { shares, squares }: Ranking,
  deviations: Float64Array,
  label?: number,
): number {
  let [whole, square, spread] = [0, 0, 0];
  for (let cell = label ?? 0; cell < shares.length; cell += label === undefined ? 1 : 2) {
    whole += shares[cell];
    square += squares[cell];
    spread += squares[cell] * deviations[cell] ** 2;
  }
  return whole ** 2 > (2 - 1e-9) * square ? spread / (whole ** 2 - square) : NaN;
}
