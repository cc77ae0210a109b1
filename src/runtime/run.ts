import { coreCount, pause } from '#host';
import type { Checkpoint } from './checkpoint.js';
import { openPool, type Pool } from './pool.js';

/** How far a long call has come. */
export interface Progress {
  /** What is being done, in words for a person: "searching rules". */
  readonly phase: string;
  /** An estimate of the share of this phase that is done, from 0 to 1. */
  readonly fraction: number;
  /** The best loss so far, where the phase has one. */
  readonly loss?: number;
  /** The loss that nothing can beat, as proven so far. */
  readonly lowerBound?: number;
}

/** Why a call returned before its work was done. Only a call that submits tasks to Slurm can leave them `queued`. */
export type Stop = 'time-limit' | 'interrupt' | 'queued';

/** What every long call accepts. */
export interface RunOptions {
  /** Seconds after which the best result so far is returned. */
  readonly timeLimit?: number;
  /** The most threads to use, the caller's included. Default: every core. */
  readonly threads?: number;
  /** Aborting it returns the best result so far. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** The clock, in milliseconds. Default: `performance.now`. */
  readonly now?: () => number;
}

/** The clock, the threads and the listener of one long call. */
export interface Run {
  readonly now: () => number;
  /** When the time is up, as a reading of `now`. */
  readonly deadline: number;
  readonly signal?: AbortSignal;
  readonly pool: Pool;
  readonly report: (progress: Progress) => void;
  readonly checkpoint?: Checkpoint;
}

/** Calls `work` with a run, and ends any threads that it started. */
export async function withRun<T>(options: RunOptions, work: (run: Run) => Promise<T>): Promise<T> {
  const pool = openPool((options.threads ?? coreCount()) - 1);
  const { signal, now = () => performance.now(), onProgress: report = () => {} } = options;
  const deadline = now() + 1000 * (options.timeLimit ?? Infinity);
  try {
    return await work({ now, deadline, signal, pool, report });
  } finally {
    pool.close();
  }
}

/** The reading of the clock once this share of the time that is left has passed. */
export function afterShare({ now, deadline }: Run, share: number): number {
  const start = now();
  return start + share * Math.max(deadline - start, 0);
}

/** The milliseconds that a search can count on. With a checkpoint they have no end, as a later run goes on. */
export function timeToFinish({ now, deadline, checkpoint }: Run): number {
  return checkpoint ? Infinity : deadline - now();
}

/** The share of the time from `started` to the deadline that has passed. It is the progress of a search, whose work left cannot be known. */
export function timeSpent({ now, deadline }: Run, started: number): number {
  return started < deadline ? Math.min((now() - started) / (deadline - started), 1) : 1;
}

/** Why the run must stop now, if it must. */
export function stopOf(run: Run): Stop | undefined {
  if (run.signal?.aborted) return 'interrupt';
  if (run.checkpoint?.isQueued) return 'queued';
  return run.now() >= Math.max(run.deadline, run.checkpoint?.earliestStop ?? -Infinity)
    ? 'time-limit'
    : undefined;
}

/** Lets waiting events run, Ctrl-C and the workers' answers among them, then says whether to stop. */
export async function yieldToEvents(run: Run): Promise<Stop | undefined> {
  await pause();
  return stopOf(run);
}
