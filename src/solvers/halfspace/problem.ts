/** What a search is asked, and how the score of a rule follows from that. */
import { MISSING, type Halfspace, type Space } from './features.js';
import { pricedLimit, quietBound, type RecallConstraint } from './recall.js';
import { perfectScore, sumWeights, type Weights } from './weights.js';

/** Whether boxes go before the cones, and whether they have strata. Scores are the same either way; tests force each. */
type Boxes = 'auto' | 'plain' | 'strata' | 'never';

/** Plain data, so that it can be sent to a worker. */
export interface Problem {
  readonly space: Space;
  /** A rule's score is their sum where it fires. Under a recall constraint they are its priced weights, and only prune. */
  readonly weights: Weights;
  /** With one, a rule's score is the weight of the negative rows that it leaves quiet, or -1 if it misses too much. */
  readonly recall?: RecallConstraint;
  /** By column, the sign that its weight may have: 1, -1, or 0 for either. Levels are always free. */
  readonly signs?: readonly number[];
  readonly boxes?: Boxes;
  /** Subsets to pass over, each joined by commas. */
  readonly setAside?: ReadonlySet<string>;
  /** Sets of inputs of which a rule may not use the whole. */
  readonly excludedSets?: readonly (readonly number[])[];
}

/** A score, and the subset of features that reached it. */
export interface Scored {
  readonly score: bigint;
  readonly subset: readonly number[];
}

/** A halfspace that, with its missing values on their better side, has at least this score. */
export interface Found extends Scored, Halfspace {}

/** The tie-break: fewer features first, then earlier ones. */
export function precedes(a: readonly number[], b: readonly number[]): boolean {
  if (a.length !== b.length) return a.length < b.length;
  const place = a.findIndex((feature, at) => feature !== b[at]);
  return place >= 0 && a[place] < b[place];
}

/** The score of a rule that gets every row right. */
export function maxScore({ weights, recall }: Problem): bigint {
  return recall ? recall.negatives : perfectScore(weights);
}

export function countScore({ weights, recall }: Problem, fires: (row: number) => boolean): bigint {
  if (!recall) return sumWeights(weights, fires);
  const missed = -sumWeights(recall.misses, (row) => !fires(row));
  return missed > recall.spare ? -1n : recall.negatives + sumWeights(recall.alarms, fires);
}

/** The scores of a halfspace's sides with its missing values quiet, and with them firing. */
export function scoreBothRoutings(problem: Problem, sides: Uint8Array): [quiet: bigint, firing: bigint] {
  return [
    countScore(problem, (row) => sides[row] === 1),
    countScore(problem, (row) => sides[row] === 1 || sides[row] === MISSING),
  ];
}

/** The better of the rules that never and always fire. */
export function bestConstant(problem: Problem): Found {
  const [never, always] = [false, true].map((fires) => countScore(problem, () => fires));
  return always > never
    ? { score: always, subset: [], vector: [1n] }
    : { score: never, subset: [], vector: [-1n] };
}

/** A cutoff that prunes every cell. */
export const UNBEATABLE = 2 ** 31 - 1;

/** The largest sum of coarse weights that shows that a rule does not beat a score. */
export function coarseCutoff({ weights: { unit }, recall }: Problem, score: bigint): number {
  if (recall && score >= recall.negatives) return UNBEATABLE;
  const limit = recall ? pricedLimit(recall, score) : score;
  // BigInt division rounds toward zero.
  return Number((limit < 0n ? limit - unit + 1n : limit) / unit);
}

/** A bound on the scores of the rules whose coarse weights sum to at most `coarse`. */
export function boundOf({ weights, recall }: Problem, coarse: number): bigint {
  const sum = BigInt(coarse) * weights.unit;
  return recall ? quietBound(recall, sum) : sum;
}
