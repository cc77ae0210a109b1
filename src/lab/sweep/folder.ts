/** A sweep's folder as the lab sees it. A browser has none; Node takes folder.node.ts. */
import { InputError } from '../../core/error.js';
import type { ClusterOptions } from '../../runtime/options.js';
import type { Run } from '../../runtime/run.js';
import type { CapacityResult, Unfinished } from './result.js';
import type { Grid, SweepSettings, Trial, Trials } from './sweep.js';
import type { Batch } from './trial.js';

export interface Sweep {
  readonly settings: SweepSettings;
  readonly grid: Grid;
}

export interface Folder extends Sweep {
  /** Every trial that it holds, in the grid or not. */
  readonly trials: Trials;
  readonly notes: readonly string[];
  /** Stores a trial before it returns. */
  append(trial: Trial): void;
  /** Submits the trials that no task has yet, and adds to `trials` what has finished when it returns. */
  runOnSlurm(batch: Batch, options: ClusterOptions, run: Run): Promise<Unfinished | undefined>;
  /** Replaces the tables and plots, or without a trial removes them. Returns the result with the folder's notes. */
  publish(result: CapacityResult, files: Readonly<Record<string, string>>): CapacityResult;
}

/** Opens a folder for a sweep, which must agree with the one that it holds. Without one, it opens that one. */
export const openFolder: (path: string, sweep?: Sweep) => Folder = () => {
  throw new InputError('A sweep can be kept in a folder only in Node.', { code: 'option', option: 'out' });
};
