/** What a sweep returns. */
import type { Stop } from '../../runtime/run.js';
import type { Limit } from './extrapolate.js';
import type { Point } from './point.js';
import type { SweepSettings } from './sweep.js';

/** The load at which half of the trials succeed, with its 95% interval. */
export interface Capacity {
  readonly n: number;
  readonly maxCycles: number;
  /** Null, like its interval, unless the success rate falls through 50% within the sweep's loads, and a capacity exists. */
  readonly alpha: number | null;
  /** An end is also null where the trials set none. */
  readonly low: number | null;
  readonly high: number | null;
}

/** The line `alpha` + `slope` / N through the capacities of one learning time, with the 95% interval of `alpha`. */
export interface Extrapolation extends Limit {
  readonly maxCycles: number;
}

/** What `capacity` and `collect` return. */
export interface CapacityResult {
  readonly settings: SweepSettings;
  /** `queued`: Slurm has the missing trials. `incomplete`: they are missing for another reason than a stop. */
  readonly status: 'complete' | 'queued' | 'incomplete' | Stop;
  /** The trials that were asked for and have not finished. */
  readonly missing: number;
  /** By learning time, then size, then load. There is one for each number of patterns that has a finished trial. */
  readonly points: readonly Point[];
  /** One for each learning time and size. */
  readonly capacity: readonly Capacity[];
  /** One for each learning time that has a capacity with an interval at two sizes or more, unless its own says nothing. */
  readonly extrapolation: readonly Extrapolation[];
  /** For the coding machine: 2K/M, its capacity if the hidden units were independent. */
  readonly estimate?: number;
  /** With a binary teacher: the loads above which only its weights store the patterns, and message passing finds them. */
  readonly transitions?: { readonly perfect: number; readonly algorithmic: number };
  /** The result as tables for a terminal. */
  readonly text: string;
  readonly notes: readonly string[];
}

export type Unfinished = Exclude<CapacityResult['status'], 'complete'>;
