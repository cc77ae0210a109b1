/** A network's training loss as a function of its scores: mean squared error, or mean log loss in nats. */
import type { Rule, Scoring } from '../model/schema.js';
import { divideRows } from '../core/numeric/rows.js';
import { compensatedSum, sumOf } from '../core/numeric/sums.js';
import type { Dataset } from '../data/dataset.js';
import { softplus } from '../core/numeric/softplus.js';

export interface Loss {
  readonly kind: 'squared' | 'logistic' | 'softmax';
  /** The row weights, scaled to sum to 1. */
  readonly shares: Float64Array;
  /** For each score, what its prediction should be: the number itself, or 1 on the rows of its label. */
  readonly targets: readonly Float64Array[];
}

const KINDS = { regression: 'squared', binary: 'logistic', multiclass: 'softmax' } as const;

export function prepareLoss({ target, weights }: Dataset, kind: Loss['kind'] = KINDS[target.task]): Loss {
  const total = sumOf(weights.values);
  const targets =
    kind === 'softmax'
      ? target.labels.map((_, label) => target.values.map((y) => +(y === label)))
      : [target.values];
  return { kind, shares: divideRows(weights.values, total), targets };
}

/** The weighted mean of a function of the row. */
export function meanOver({ shares }: Loss, valueAt: (row: number) => number): number {
  let sum = 0;
  for (let row = 0; row < shares.length; row++) sum += shares[row] * valueAt(row);
  return sum;
}

/** Stands for the log of a label's share of the rows where that is 0: finite, and its loss underflows. */
const LOG_OF_NOTHING = -750;

/** The scores of the best constant model. */
export function constantScores(loss: Loss): number[] {
  const log = (share: number): number => (share > 0 ? Math.log(share) : LOG_OF_NOTHING);
  return loss.targets.map((y) => {
    const mean = y[0] + meanOver(loss, (row) => y[row] - y[0]);
    return { squared: mean, logistic: log(mean) - log(1 - mean), softmax: log(mean) }[loss.kind];
  });
}

/** How far a rule that fires on a share of the rows moves the scores: the standard deviation of what it adds. */
export function ruleImportance(share: number, weights: readonly number[]): number {
  return Math.hypot(...weights) * Math.sqrt(share * Math.abs(1 - share));
}

function logSumExp(scores: readonly Float64Array[], row: number): number {
  const top = scores.reduce((most, score) => Math.max(most, score[row]), -Infinity);
  return top + Math.log(scores.reduce((sum, score) => sum + Math.exp(score[row] - top), 0));
}

function toRisks(logOdds: Float64Array): Float64Array {
  const risks = new Float64Array(logOdds.length);
  for (let row = 0; row < risks.length; row++) risks[row] = 1 / (1 + Math.exp(-logOdds[row]));
  return risks;
}

/** For each score, the predicted value or probability. */
export function predictions({ kind }: Loss, scores: readonly Float64Array[]): readonly Float64Array[] {
  if (kind === 'squared') return scores;
  if (kind === 'logistic') return [toRisks(scores[0])];
  const totals = scores[0].map((_, row) => logSumExp(scores, row));
  return scores.map((score) => score.map((value, row) => Math.exp(value - totals[row])));
}

/** Smaller squared errors may underflow. They count as this, since a loss of 0 would make a model optimal. */
export const LEAST_LOSS = 1e-300;

export function meanLoss(loss: Loss, scores: readonly Float64Array[]): number {
  const [[f], [y]] = [scores, loss.targets];
  if (loss.kind === 'squared') {
    const isExact = f.every((score, row) => score === y[row] || loss.shares[row] === 0);
    return isExact
      ? 0
      : Math.max(
          meanOver(loss, (row) => (f[row] - y[row]) ** 2),
          LEAST_LOSS,
        );
  }
  if (loss.kind === 'logistic') {
    return meanOver(loss, (row) => softplus(y[row] ? -f[row] : f[row]));
  }
  const ownScore = (row: number): number => scores[loss.targets.findIndex((target) => target[row])][row];
  return meanOver(loss, (row) => logSumExp(scores, row) - ownScore(row));
}

/**
 * A lower bound as it is reported beside a loss. The bound is about exact sums and the loss is that of scores in
 * doubles, which can be a little lower. Only a loss of 0 is ever met, as equality would claim an optimum.
 */
export function boundBelow(loss: number, lowerBound: number): number {
  return Math.min(lowerBound, (1 - 1e-12) * loss);
}

/** The sum of the sizes of a network's output weights. */
export function totalWeight(rules: readonly Rule[]): number {
  const all = Float64Array.from(rules.flatMap(({ weights }) => weights));
  return Number(compensatedSum(all, (at) => Math.sign(all[at])).toPrecision(15));
}

/** The network in log odds that a scorecard is. Any other model is returned as it is. */
export function inLogOdds({ intercept, rules, output }: Scoring): Scoring {
  if (output.type === 'softmax') {
    const { scale = 1, ...plain } = output;
    const scaled = (points: readonly number[]): number[] => points.map((own) => scale * own);
    const own = rules.map((rule) => ({ ...rule, weights: scaled(rule.weights) }));
    return { intercept: scaled(intercept), rules: own, output: { ...plain, shifts: scaled(plain.shifts) } };
  }
  if (output.type !== 'points') return { intercept, rules, output };
  const { labels, offset, scale } = output;
  return {
    intercept: [offset + scale * intercept[0]],
    rules: rules.map((rule) => ({ ...rule, weights: [scale * rule.weights[0]] })),
    output: { type: 'logistic', labels, cutoff: 0 },
  };
}
