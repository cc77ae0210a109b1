/** Moves the cutoff of any model of two labels that has one, to meet a recall, a cost or a share of rows. */
import { decimalOf, lastPlace, shortestBetween } from '../../core/numeric/decimal.js';
import type { Dataset } from '../../data/dataset.js';
import type { Output, Scoring } from '../../model/schema.js';
import { scoresOf } from '../../model/score.js';
import type { GivenConstraints } from '../constraints.js';
import { rowCosts } from '../counting/costs.js';

export type Request = Pick<GivenConstraints, 'minRecall' | 'missCost' | 'flagRate'>;

/** A rule or a checklist has no cutoff apart from its search. */
export type Movable = Extract<Output, { type: 'points' | 'logistic' | 'clipped' }>;

type PointsOutput = Extract<Output, { type: 'points' }>;

/** Scores that agree to this many decimal places are equal on paper. */
const PLACES = 9;

/** A cutoff for a cost lies within a unit of this decimal place of the exact one. */
const COARSEST_PLACE = -3;

/** Whether there is a cutoff to move, and a request to move it. */
export function needsCutoff(output: Output, { minRecall, missCost, flagRate }: Request): output is Movable {
  return (
    (minRecall ?? missCost ?? flagRate) !== undefined &&
    ['points', 'logistic', 'clipped'].includes(output.type)
  );
}

/** Construct's usual cutoff is left unsaid, as its printed text reads back. */
export function moved(output: Exclude<Movable, PointsOutput>, cutoff: number): Movable {
  const { type, labels } = output;
  return type === 'clipped' && cutoff === 0.5 ? { type, labels } : { type, labels, cutoff };
}

/** The card that flags each total whose probability is at least 1 / (1 + cost). */
export function pointsAtCost(output: PointsOutput, cost: number): PointsOutput {
  const total = (-Math.log(cost) - output.offset) / output.scale;
  return { ...output, needed: (output.falling ? Math.floor(total) : Math.ceil(total)) + 0 };
}

/** Where the probability is 1 / (1 + cost). A short number stands in for that where no sum lies between the two. */
function atCost(output: Movable, cost: number, place: number): Movable {
  if (output.type === 'points') return pointsAtCost(output, cost);
  const exact = output.type === 'clipped' ? 1 / (1 + cost) : 0 - Math.log(cost);
  const fine = Math.min(place, COARSEST_PLACE);
  if (fine < -PLACES || lastPlace(exact) >= fine) return moved(output, exact);
  return moved(output, Number(`${10 * Math.floor(exact / 10 ** fine) + 5}e${fine - 1}`));
}

/** Each score that occurs, from the highest, with the weight of its positive rows and of all its rows. */
function tally(scores: Float64Array, signed: readonly bigint[]): [number, [bigint, bigint]][] {
  const sums = new Map<number, [bigint, bigint]>();
  signed.forEach((weight, row) => {
    if (weight === 0n) return;
    const score = Math.round(scores[row] * 10 ** PLACES) / 10 ** PLACES + 0;
    const [positives, all] = sums.get(score) ?? [0n, 0n];
    sums.set(score, weight > 0n ? [positives + weight, all + weight] : [positives, all - weight]);
  });
  return [...sums].sort(([a], [b]) => b - a);
}

/** How many of the highest scores to flag: the fewest that reach the recall, or the most that keep within the rate. */
function countFlagged(sums: readonly (readonly bigint[])[], { minRecall, flagRate }: Request): number {
  const { digits, exponent } = decimalOf(minRecall ?? flagRate!);
  const weights = sums.map(([positives, all]) => (minRecall === undefined ? all : positives));
  const one = 10n ** BigInt(-exponent);
  let left = digits * weights.reduce((sum, weight) => sum + weight, 0n);
  let count = 0;
  while (count < weights.length && (minRecall === undefined ? left >= weights[count] * one : left > 0n))
    left -= weights[count++] * one;
  return count;
}

/**
 * The output with the cutoff that the request asks for. `signed` has each row's weight as a whole number, negated for
 * a negative row. Every score is a multiple of 10^`place`, if that is known.
 */
export function placeCutoff(
  output: Movable,
  request: Request,
  scores: Float64Array,
  signed: readonly bigint[],
  place = -Infinity,
): Movable {
  if (request.missCost !== undefined) return atCost(output, request.missCost, place);
  const side = output.type === 'points' && output.falling ? -1 : 1;
  const ranked = tally(
    scores.map((score) => side * score),
    signed,
  );
  const count = countFlagged(
    ranked.map(([, sums]) => sums),
    request,
  );
  const last = count > 0 ? ranked[count - 1][0] : ranked[0][0] + 1;
  const next = count < ranked.length ? ranked[count][0] : last - 1;
  if (output.type === 'points') return { ...output, needed: side * last + 0 };
  // A score lies within half of the last place of the one that stands for it.
  const noise = 10 ** -PLACES / 2;
  const cutoff = shortestBetween(next + noise, last - noise, place < -PLACES ? Infinity : place);
  return moved(output, cutoff ?? next / 2 + last / 2);
}

/** The model with the cutoff that the request asks for on its training rows. */
export function withCutoff<Own extends Scoring>(model: Own, dataset: Dataset, request: Request): Own {
  const { intercept, rules, output } = model;
  if (!needsCutoff(output, request)) return model;
  const place = rules.reduce(
    (least, { weights }) => Math.min(least, lastPlace(weights[0])),
    lastPlace(intercept[0]),
  );
  const [scores] = scoresOf(model, dataset);
  return { ...model, output: placeCutoff(output, request, scores, rowCosts(dataset, {}).signed, place) };
}
