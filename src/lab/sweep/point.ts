/** The statistics of the trials at one size, load and learning time. */
import { average } from '../../core/numeric/sums.js';
import { median, medianInterval, standardError } from './intervals.js';
import { shareInterval } from '../../core/numeric/binomial.js';
import type { Site, Trial } from './sweep.js';
import { fitTail, type Tail } from './tail.js';

/** One size, load and learning time of a sweep. Intervals are for 95%. */
export interface Point extends Tail {
  readonly n: number;
  /** The load that was asked for. Of several that round to `p`, it is the nearest. */
  readonly alpha: number;
  /** The number of patterns: the nearest whole number to `alpha` × `n`. */
  readonly p: number;
  readonly maxCycles: number;
  /** The trials that have finished. */
  readonly trials: number;
  /** How many of them stored every pattern. */
  readonly solved: number;
  readonly successRate: number;
  readonly successLow: number;
  readonly successHigh: number;
  /** The mean share of patterns that were not stored, and its standard error (null for one trial). */
  readonly errorRate: number;
  readonly errorRateError: number | null;
  /** The median learning time. Null where half of the trials or more are unsolved. */
  readonly medianCycles: number | null;
  /** The ends of its interval. Null where the trials set none. */
  readonly medianLow: number | null;
  readonly medianHigh: number | null;
  /** Eq. 10 of Horner and Bethge: the integral of R(t), here up to `maxCycles`. */
  readonly meanCycles: number;
  /** True if some trials are unsolved, so that the integral goes on. */
  readonly meanIsLowerBound: boolean;
  /** R(t), the share of trials that are unsolved after t cycles, at each t where it falls. Before, it is 1. */
  readonly unsolved: readonly { readonly cycles: number; readonly fraction: number }[];
  /** From `enumerate`: the mean number of solutions. */
  readonly meanSolutions?: number;
  /** From `max-margin`: the unsolved trials that it could not prove to be unsolvable. */
  readonly undecided?: number;
  /** With a teacher: the mean share of new patterns that is wrong, and its standard error (null for one trial). */
  readonly generalisationError?: number;
  readonly generalisationErrorError?: number | null;
  /** With a perceptron as teacher: that error at infinite N for Gibbs learning, Bayes learning and maximal stability. */
  readonly gibbsError?: number;
  readonly bayesError?: number;
  readonly maxMarginError?: number;
}

function finite(value: number): number | null {
  return Number.isFinite(value) ? value : null;
}

/** Takes at least one trial. */
export function summarisePoint({ n, p, maxCycles }: Site, alpha: number, trials: readonly Trial[]): Point {
  const count = trials.length;
  const times = trials
    .map(({ errors, cycles }) => (errors === 0 ? cycles : Infinity))
    .sort((a, b) => a - b || 0);
  const solved = times.filter(Number.isFinite).length;
  const rates = trials.map(({ errors }) => errors / p);
  const [successLow, successHigh] = shareInterval(solved, count);
  const [medianLow, medianHigh] = medianInterval(times).map(finite);
  const { solutions, storable } = trials[0];
  const tests = trials.flatMap((trial) => trial.generalisationError ?? []);
  return {
    n,
    alpha,
    p,
    maxCycles,
    trials: count,
    solved,
    successRate: solved / count,
    successLow,
    successHigh,
    errorRate: average(rates),
    errorRateError: standardError(rates),
    medianCycles: finite(median(times)),
    medianLow,
    medianHigh,
    meanCycles: average(times.map((time) => Math.min(time, maxCycles))),
    meanIsLowerBound: solved < count,
    ...fitTail(times, median(times), maxCycles),
    unsolved: times
      .slice(0, solved)
      .flatMap((cycles, at) =>
        cycles === times[at + 1] ? [] : { cycles, fraction: (count - at - 1) / count },
      ),
    ...(solutions !== undefined
      ? { meanSolutions: average(trials.map((trial) => trial.solutions ?? 0)) }
      : storable !== undefined && {
          undecided: trials.filter((trial) => trial.errors > 0 && trial.storable !== false).length,
        }),
    ...(tests.length > 0 && {
      generalisationError: average(tests),
      generalisationErrorError: standardError(tests),
    }),
  };
}
