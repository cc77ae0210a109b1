/** A model's AUC, R2 or likelihood with each row's influence on it, which gives the standard error of a difference between two models. */
import { rankValues } from '../core/numeric/ranks.js';
import { sumOf, weightedSum } from '../core/numeric/sums.js';
import type { Truth } from '../data/dataset.js';

/** To first order, the score's sampling error is the sum of the rows' influences. */
export interface Estimate {
  readonly score: number;
  readonly influences: Float64Array;
}

/**
 * AUC by the placements of DeLong and others (1988). `answers` has 1 for a positive row and 0 for a negative one, or each
 * row's probability, which gives the AUC to expect. Undefined if a side has no rows, or a risk is NaN.
 */
export function estimateAuc(
  risks: Float64Array,
  answers: Float64Array,
  weights: Float64Array,
): Estimate | undefined {
  const { length } = risks;
  const { distinct, ranks } = rankValues(risks);
  if (ranks.includes(-1)) return undefined;
  // The weight of each side below each rank, with half of that at the rank itself.
  const below = new Float64Array(2 * distinct.length);
  for (let row = 0; row < length; row++) {
    below[2 * ranks[row]] += weights[row] * (1 - answers[row]);
    below[2 * ranks[row] + 1] += weights[row] * answers[row];
  }
  const totals = new Float64Array(2);
  for (let at = 0; at < below.length; at++) {
    totals[at % 2] += below[at];
    below[at] = totals[at % 2] - below[at] / 2;
  }
  const [negatives, positives] = totals;
  if (!(negatives > 0 && positives > 0)) return undefined;
  let score = 0;
  for (let row = 0; row < length; row++)
    score += ((weights[row] * answers[row]) / positives) * (below[2 * ranks[row]] / negatives);
  const influences = new Float64Array(length);
  for (let row = 0; row < length; row++) {
    const asPositive = (below[2 * ranks[row]] / negatives - score) / positives;
    const asNegative = (1 - below[2 * ranks[row] + 1] / positives - score) / negatives;
    influences[row] = weights[row] * (answers[row] * asPositive + (1 - answers[row]) * asNegative);
  }
  return { score: Math.min(score, 1), influences };
}

/** The share of a baseline's weighted squared errors that some predictions remove. Undefined if it has none. */
export function estimateR2(
  { values, weights }: Truth,
  predicted: Float64Array,
  baseline: Float64Array,
): Estimate | undefined {
  let [left, whole] = [0, 0];
  for (let row = 0; row < values.length; row++) {
    left += weights[row] * (predicted[row] - values[row]) ** 2;
    whole += weights[row] * (baseline[row] - values[row]) ** 2;
  }
  const share = left / whole;
  if (!Number.isFinite(share)) return undefined;
  const influences = values.map(
    (value, row) =>
      (weights[row] * (share * (baseline[row] - value) ** 2 - (predicted[row] - value) ** 2)) / whole,
  );
  return { score: 1 - share, influences };
}

/** Minus the mean log loss, given the probability that each row's own label got. */
export function estimateLikelihood(probabilities: Float64Array, weights: Float64Array): Estimate {
  const total = sumOf(weights);
  const logs = probabilities.map((own) => Math.log(Math.max(own, Number.EPSILON)));
  const score = weightedSum(logs, weights) / total;
  return { score, influences: logs.map((log, row) => (weights[row] * (log - score)) / total) };
}

/** The standard error of the difference of two estimates on the same rows. Rows of one group are not independent. */
export function pairedError(
  a: Estimate,
  b: Estimate,
  { weights, weightKind }: Truth,
  groups?: Int32Array,
): number {
  const sums = new Map<number, number>();
  let variance = 0;
  for (let row = 0; row < weights.length; row++) {
    const difference = a.influences[row] - b.influences[row];
    if (groups) sums.set(groups[row], (sums.get(groups[row]) ?? 0) + difference);
    else variance += difference ** 2 / (weightKind === 'count' ? weights[row] : 1);
  }
  for (const sum of sums.values()) variance += sum ** 2;
  return Math.sqrt(variance);
}
