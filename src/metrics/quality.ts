/** How good predictions are. Every figure is weighted, and only the intervals depend on the kind of the weights. */
import { shareInterval } from '../core/numeric/binomial.js';
import type { LabelQuality, Outcome, Quality, ValueQuality } from '../model/schema.js';
import { pooled, weighBy } from './weights.js';
import { areaUnderRoc } from './discrimination.js';
import { rankRows, type Ranking } from './ranking.js';
import { rankValues } from '../core/numeric/ranks.js';
import { divideRows } from '../core/numeric/rows.js';
import { compensatedSum, sumOf } from '../core/numeric/sums.js';
import type { Outcomes } from '../model/outcome.js';
import type { Truth } from '../data/dataset.js';

/** A probability below this counts as this in the log loss, so that one sure mistake costs 34.5 and not infinity. */
const LEAST_PROBABILITY = 1e-15;

/** Weights as shares of their sum, so that their products neither overflow nor vanish. */
function normalised(weights: Float64Array): Float64Array {
  const sum = compensatedSum(weights, () => 1);
  return divideRows(weights, sum);
}

/** Null where there is nothing to take a share of. */
export function ratio(top: number, bottom: number): number | null {
  return bottom > 0 ? top / bottom : null;
}

/** Measured from a value that occurs, so that the mean of a constant is that constant exactly. */
function weightedMean({ values, weights }: Truth): number {
  const origin = values[weights.findIndex((weight) => weight > 0)];
  return origin + compensatedSum(normalised(weights), (row) => values[row] - origin);
}

/** Recall, specificity and precision. Each interval rests on the rows of its own denominator. */
function measureRates(truth: Truth, predicted: Float64Array): Partial<LabelQuality> {
  const [{ values }, cells] = [truth, new Int32Array(predicted.length)];
  for (let row = 0; row < cells.length; row++) cells[row] = 2 * values[row] + predicted[row];
  const confusion = weighBy(truth, cells, 4);
  const rateOf = (right: number, wrong: number): { rate: number | null; interval: number[] | null } => {
    const { weight, rows } = pooled(confusion, [right, wrong]);
    const rate = ratio(confusion.sums[right], weight);
    return { rate, interval: rate === null ? null : shareInterval(rate * rows, rows) };
  };
  const [cleared, alarms, misses, caught] = [0, 1, 2, 3];
  const [recall, specificity, precision] = [
    rateOf(caught, misses),
    rateOf(cleared, alarms),
    rateOf(caught, alarms),
  ];
  return {
    recall: recall.rate,
    precision: precision.rate,
    specificity: specificity.rate,
    flagged:
      pooled(confusion, [caught, alarms]).weight /
      pooled(confusion, [caught, alarms, misses, cleared]).weight,
    intervals: { recall: recall.interval, specificity: specificity.interval, precision: precision.interval },
  };
}

function labelQuality(
  truth: Truth,
  { values: predicted, probabilities }: Outcomes,
  ranking?: Ranking,
): LabelQuality {
  const { values, weights } = truth;
  const isWrong = new Int32Array(values.length);
  for (let row = 0; row < values.length; row++) isWrong[row] = +(predicted[row] !== values[row]);
  const [right, errors] = weighBy(truth, isWrong, 2).sums;
  let logLoss = 0;
  for (let row = 0; row < values.length; row++) {
    const probability = Math.max(probabilities[values[row]][row], LEAST_PROBABILITY);
    logLoss -= (weights[row] / (right + errors)) * Math.log(probability);
  }
  const isBinary = probabilities.length === 2;
  const aucs = probabilities.flatMap((risks, label) =>
    isBinary && label === 0 ? [] : (areaUnderRoc(ranking ?? rankRows(truth, risks, label)) ?? []),
  );
  return {
    errors: Number(errors.toPrecision(15)),
    errorRate: errors / (right + errors),
    auc: ratio(sumOf(aucs), aucs.length),
    logLoss,
    ...(isBinary && measureRates(truth, predicted)),
  };
}

function valueQuality(truth: Truth, { values: predicted }: Outcomes): ValueQuality {
  const { values } = truth;
  const [shares, mean] = [normalised(truth.weights), weightedMean(truth)];
  const mse = compensatedSum(shares, (row) => (predicted[row] - values[row]) ** 2);
  const unexplained = ratio(
    mse,
    compensatedSum(shares, (row) => (mean - values[row]) ** 2),
  );
  return { r2: unexplained === null ? null : 1 - unexplained, rmse: Math.sqrt(mse), mse };
}

/** For two labels, a caller who has the `ranking` by the probabilities spares a sort. */
export function measureQuality(truth: Truth, outcomes: Outcomes, ranking?: Ranking): Quality {
  return (outcomes.probabilities.length > 0 ? labelQuality : valueQuality)(truth, outcomes, ranking);
}

/** The quality on `truth` of the one answer that suits `training` best. A numeric target has 0 labels. */
export function constantQuality(truth: Truth, labels: number, training = truth): Quality {
  const filled = (value: number): Float64Array => new Float64Array(truth.values.length).fill(value);
  const sums = labels > 0 ? [...weighBy(training, new Int32Array(training.values), labels).sums] : [];
  const whole = sumOf(sums);
  const answer = labels > 0 ? sums.indexOf(Math.max(...sums)) : weightedMean(training);
  return measureQuality(truth, {
    values: filled(answer),
    probabilities: sums.map((sum) => filled(sum / whole)),
  });
}

/** The rows of two labels by their score. Those of weight zero count for nothing. */
export function outcomesByScore(truth: Truth, scores: Float64Array): Outcome[] {
  const { values, weights, weightKind } = truth;
  const { distinct, ranks } = rankValues(scores);
  const rows = new Int32Array(distinct.length);
  for (let row = 0; row < ranks.length; row++) rows[ranks[row]] += +(weights[row] > 0);
  const all = weighBy(truth, ranks, distinct.length);
  const positives = weighBy(
    { weights: weights.map((weight, row) => weight * values[row]), weightKind },
    ranks,
    distinct.length,
  );
  return Array.from(distinct, (score, at) => ({
    score,
    rows: rows[at],
    weight: Number(all.sums[at].toPrecision(15)),
    positives: Number(positives.sums[at].toPrecision(15)),
    ...(weightKind === 'sampling' && { effectiveRows: Number(pooled(all, [at]).rows.toPrecision(12)) }),
  })).filter((outcome) => outcome.rows > 0);
}

/** The share of positives at each count from 0. A count that no row has takes the nearest one's. */
export function risksByCount(outcomes: readonly Outcome[], length: number): number[] {
  return Array.from({ length }, (_, count) => {
    const { positives, weight } = outcomes.reduce((a, b) =>
      Math.abs(b.score - count) < Math.abs(a.score - count) ? b : a,
    );
    return positives / weight;
  });
}
