/** What all learners share: their problem, their answer, and the loop over cycles. */
import type { Random } from '../../core/numeric/random.js';
import type { Paced } from '../../runtime/pace.js';
import type { Patterns, Shape } from './patterns.js';
import { recount, type Goal, type Recount } from './recount.js';
import type { Witness } from './witness.js';

export interface Problem extends Goal {
  readonly patterns: Patterns;
  readonly maxCycles: number;
  readonly random: Random;
}

export interface Learned {
  readonly weights: Float64Array;
  readonly cycles: number;
  /** Whether any weights store the patterns, where the learner has settled it. */
  readonly storable?: boolean;
  readonly witness?: Witness;
  readonly solutions?: number;
  /** The recount of `weights`, where it has already been made. */
  readonly recounted?: Recount;
}

export type Steps<Result = Learned> = Paced<Result>;

/** A way to find weights. */
export interface Learner<Tuning = object> {
  /** The options that it takes, with their defaults. */
  readonly defaults: Tuning;
  learn(problem: Problem, tuning: Tuning): Steps;
  /** About the most memory that it needs, the patterns included. */
  bytes(shape: Shape, branches: number): number;
  /** Why it cannot take such patterns, if it cannot. */
  objection?(shape: Shape): string | undefined;
  /** Why it cannot aim at such a stability, if it cannot. */
  marginObjection?(margin: number): string | undefined;
}

/** A learner's state as the loop sees it. */
export interface Dynamics {
  /** Presents every pattern once. Cycles count from 1. */
  advance(cycle: number): void;
  /** The errors as the kernel counts them. It may stop counting at `limit`. */
  errors(limit: number): number;
  weights(): Float64Array;
  /** Where counting is dear: keeps the weights, and returns a function that brings them back. */
  save?(): () => void;
}

/** A full count of errors costs about half a cycle, so only one cycle in this many competes for the best. */
const COUNT_EVERY = 8;

/** Most runs that succeed do so early, so up to this cycle the counts wait until the run has failed. */
const DEFER_UNTIL = 32;

/** A chance to stop costs as much as a small cycle, so patterns with fewer entries than this get one in 16. */
const FEW_ENTRIES = 100_000;

/** The best weights so far, and the cycle that ended with them. */
interface Best extends Learned {
  readonly errors: number;
}

/** Runs cycles until the patterns are stored or none is left. It then returns the best weights that it counted. */
export function* cycleUntilStored(problem: Problem, dynamics: Dynamics): Steps {
  const { patterns, maxCycles } = problem;
  const cyclesPerYield = patterns.count * patterns.size < FEW_ENTRIES ? 16 : 1;
  const deferred: { cycle: number; restore: () => void }[] = [];
  let best: Best = { errors: patterns.count + 1, weights: new Float64Array(), cycles: 0 };

  /** Lets the present weights compete if they make fewer errors than `limit`. Of equals, the earliest win. */
  function compete(cycles: number, limit: number): void {
    const counted = dynamics.errors(limit);
    if (counted >= limit) return;
    const weights = dynamics.weights();
    // Single precision can take a tie for a success.
    const recounted = counted === 0 ? recount(patterns, weights, problem) : undefined;
    const errors = recounted?.errors ?? counted;
    if ((errors - best.errors || cycles - best.cycles) < 0) best = { errors, weights, cycles, recounted };
  }

  for (let cycle = 1, isStopped = false; ; cycle++) {
    dynamics.advance(cycle);
    const isLast = isStopped || cycle === maxCycles;
    const isDue = cycle % COUNT_EVERY === 0;
    const restore = isDue && cycle <= DEFER_UNTIL && dynamics.save?.();
    if (restore) deferred.push({ cycle, restore });
    compete(cycle, (isDue || isLast) && !restore ? best.errors : 1);
    if (best.errors === 0) return best;
    if (isLast) {
      for (const earlier of deferred) {
        earlier.restore();
        compete(earlier.cycle, best.errors + 1);
      }
      return { weights: best.weights, cycles: cycle };
    }
    if ((cycle - 1) % cyclesPerYield === 0) isStopped = yield cycle / maxCycles;
  }
}

/** The options of a learner that cools. */
export interface Cooling {
  readonly kappa: number;
  readonly power: number;
  readonly startTemperature: number;
  readonly endTemperature: number;
}

/** The temperature falls linearly from the first cycle to the last that is allowed. */
export function temperatureAt(cycle: number, { maxCycles }: Problem, cooling: Cooling): number {
  const share = maxCycles > 1 ? (cycle - 1) / (maxCycles - 1) : 1;
  return cooling.startTemperature + share * (cooling.endTemperature - cooling.startTemperature);
}

/** The signs of some numbers, with 1 for 0. */
export function clip(values: Float32Array | Float64Array): Float64Array {
  return new Float64Array(values).map((value) => (value < 0 ? -1 : 1));
}

/** Does all the work at once. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next(false);
    if (step.done) return step.value;
  }
}
