/** The driver of a search that can be kept in the run's checkpoint, and handed from there to Slurm. */
import type { Entry, Parts } from '../runtime/checkpoint.js';
import { createPacer } from '../runtime/pace.js';
import { stopOf, type Run } from '../runtime/run.js';
import { Driver, type Limits } from './driver.js';
import type { Loss, Node, Progressed } from './solver.js';
import { deal, merge, refine } from './split.js';

const TUNING = {
  /** The milliseconds of search that a run gets, whatever its time limit, unless it took longer to catch up. */
  leastTime: 100,
  /** The milliseconds between two saves at first. */
  firstInterval: 250,
  /** They grow to this share of the time so far, which is the most that a kill can cost. */
  intervalShare: 1 / 16,
  /** They grow no further than this. */
  longestInterval: 60_000,
  /** They are also at least this many times as long as a save takes. */
  saveRatio: 20,
  /** The work that is done before a search is split. It ends a small search, and improves the incumbent of a large one. */
  leadWork: 1e8,
} as const;

/** What every task of a search is given. */
export interface Question {
  readonly solver: string;
  readonly problem: unknown;
  readonly mostWorkers: number;
}

/** Returns a function to call often, which saves if that is due. */
export function savingInTime({ now }: Run, save: () => void): () => void {
  const born = now();
  let due = born + TUNING.firstInterval;
  return () => {
    const start = now();
    if (start < due) return;
    save();
    const grown = Math.min(TUNING.intervalShare * (start - born), TUNING.longestInterval);
    due = start + Math.max(grown, TUNING.firstInterval, TUNING.saveRatio * (now() - start));
  };
}

interface Kept<Part extends Progressed<Loss, Node<Loss>, unknown>> {
  readonly parts: Parts<Part>;
  readonly save: () => void;
  readonly saveIfDue: () => void;
}

/** It is a plain driver until `resume` is called, and always if the run has no checkpoint. */
export class ResumableDriver<Problem, L extends Loss, N extends Node<L>, Solution> extends Driver<
  Problem,
  L,
  N,
  Solution
> {
  #kept?: Kept<Progressed<L, N, Solution>>;

  /**
   * Goes on from what the checkpoint holds for this problem, and saves the whole search there from now on. `describe`
   * gives plain data of the caller's own to save with it, and what it last gave is returned.
   */
  resume<Memo>(describe?: () => Memo): Memo | undefined {
    const entry: Entry<Progressed<L, N, Solution> & { memo?: Memo }> | undefined = this.run.checkpoint?.open([
      this.solver.name,
      this.problem,
    ]);
    if (!entry) return undefined;
    const { saved } = entry;
    const save = (): void => {
      if (saved?.open.length !== 0) entry.save({ ...this.whole, memo: describe?.() });
    };
    this.#kept = { parts: entry.parts(), save, saveIfDue: savingInTime(this.run, save) };
    if (saved) this.adopt(saved);
    if (!this.finished) this.#collect(this.#kept.parts);
    return saved?.memo;
  }

  /** On Slurm it ignores `until`, and goes on until the whole search has finished or the run stops. */
  override async advance({ until = Infinity, work = Infinity, onProgress }: Limits = {}): Promise<void> {
    const [kept, { checkpoint, now }] = [this.#kept, this.run];
    if (!kept || !checkpoint || this.finished) return super.advance({ until, work, onProgress });
    const tick = (): void => {
      onProgress?.();
      kept.saveIfDue();
    };
    if (checkpoint.jobs === undefined) {
      if (checkpoint.earliestStop === Infinity)
        checkpoint.earliestStop = now() + Math.max(TUNING.leastTime, checkpoint.catchUpTime);
      return super.advance({ until: Math.max(until, checkpoint.earliestStop), work, onProgress: tick });
    }
    await super.advance({ work: Math.min(work, TUNING.leadWork), onProgress: tick });
    if (!this.finished && this.work < work) await this.#runOnSlurm(kept, checkpoint.jobs);
  }

  override close(): void {
    super.close();
    this.#kept?.save();
  }

  /** Takes over what the parts have done, if that is more than was done here. Returns the work before they began. */
  #collect(parts: Parts<Progressed<L, N, Solution>>): number | undefined {
    const split = parts.read();
    if (!split) return undefined;
    const merged = merge(this.solver, split.parts, split.work);
    this.offer(merged.incumbent);
    if (merged.work > this.work || merged.open.length === 0) this.adopt(merged);
    return split.work;
  }

  /** What is left when the queue is empty, because tasks were lost, is split anew among all the tasks. */
  async #runOnSlurm({ parts, save }: Kept<Progressed<L, N, Solution>>, jobs: number): Promise<void> {
    const { run, solver, problem, mostWorkers } = this;
    while (!stopOf(run) && this.whole.open.length > 0) {
      // The queue is asked first, so that all the work of a task that has left it is collected.
      const isQueued = await parts.areQueued();
      const before = this.#collect(parts);
      if (before === undefined || (!isQueued && this.work > before)) {
        const pace = createPacer(run, (fraction) => run.report({ phase: 'splitting the search', fraction }));
        const { result, stop } = await pace(refine(solver, problem, this.whole, jobs));
        this.adopt(result);
        save();
        if (stop || result.open.length === 0) break;
        const question: Question = { solver: solver.name, problem, mostWorkers };
        parts.write(question, { work: this.work, parts: deal(result, jobs) });
      }
      await parts.run();
      this.#collect(parts);
    }
    // A pass that began after the whole search had finished has nothing to find.
    if (this.whole.open.length === 0) this.adopt(this.whole);
  }
}
