/**
 * The best checklist, with its proof. A pass shows that no checklist of some sizes has a loss up to a limit, or finds
 * the best that has. Size by size, the limit is the best loss so far. A search that simply stopped would prove
 * nothing, so one that cannot finish turns to lower limits, which are far quicker, and ends with a bound.
 */
import { counted } from '../../core/words.js';
import { afterShare, stopOf, yieldToEvents, type Run } from '../../runtime/run.js';
import { ResumableDriver } from '../resumable.js';
import { Annealer } from './anneal.js';
import { recount, totalCost, type Counted, type Problem } from './problem.js';
import { ChecklistSubtree, checklistSolver, possibleSizes, rootCells, type Cell } from './subtree.js';
import { TUNING } from './tuning.js';

interface Outcome {
  /** Undefined if no checklist that is admitted and meets the recall target was found. */
  readonly best?: Counted;
  /** No such checklist has a smaller loss on the packed rows. */
  readonly bound: bigint;
  readonly finished: boolean;
  /** None with at most this many items beats the best. */
  readonly provenUpTo: number;
}

/** Told what is being done, and how the search stands. */
type OnProgress = (phase: string, outcome: Outcome) => void;

class Search {
  #bound = 0n;
  readonly #subtree: ChecklistSubtree;
  readonly #driver: ResumableDriver<Problem, bigint, Cell, Counted>;
  readonly #annealing: Generator<void, never>;
  /** The numbers of items for which the proof is still open, rising. */
  readonly #sizes: number[];

  constructor(
    private readonly problem: Problem,
    seed: number,
    private readonly run: Run,
    private readonly onProgress: OnProgress,
  ) {
    const subtree = (this.#subtree = new ChecklistSubtree(problem));
    const mostWorkers = Math.floor(TUNING.mostCopiedBytes / (2 * problem.forest.planes.byteLength));
    const driver = (this.#driver = new ResumableDriver(checklistSolver, problem, run, {
      subtree,
      mostWorkers,
    }));
    for (const needed of [0, 1]) driver.offer(recount(problem, { items: [], needed }));
    this.#sizes = possibleSizes(problem);
    this.#annealing = new Annealer(problem, subtree, seed, (found) => driver.offer(found)).steps([
      ...this.#sizes,
    ]);
  }

  async solve(): Promise<Outcome> {
    try {
      if (this.run.checkpoint) return await this.#proveWhole();
      await this.#prove(afterShare(this.run, TUNING.proofShare));
      if (this.#sizes.length > 0) {
        await this.#anneal(Infinity, afterShare(this.run, TUNING.lateAnnealingShare));
        await this.#raiseBound();
      }
      return this.#outcome;
    } finally {
      this.#driver.close();
    }
  }

  /** The loss to beat: the best one, or failing that the largest there is. */
  get #top(): bigint {
    return this.#driver.incumbent?.loss ?? totalCost(this.problem);
  }

  get #outcome(): Outcome {
    const finished = this.#sizes.length === 0;
    return {
      best: this.#driver.incumbent,
      bound: finished || this.#top < this.#bound ? this.#top : this.#bound,
      finished,
      provenUpTo: (this.#sizes[0] ?? Infinity) - 1,
    };
  }

  /** One step is taken even if the run has stopped, so that there is a checklist to return. */
  async #anneal(work: number, until: number): Promise<void> {
    const { run } = this;
    const end = this.#subtree.work + work;
    let steps = work / TUNING.leastStepWork;
    const goesOn = (time: number): boolean => this.#subtree.work < end && steps > 0 && run.now() < time;
    do {
      const pause = Math.min(run.now() + TUNING.annealingSlice, until);
      do {
        this.#annealing.next();
        steps--;
      } while (goesOn(pause));
      this.onProgress('looking for a good checklist', this.#outcome);
    } while (!(await yieldToEvents(run)) && goesOn(until));
  }

  /** Finds the best checklist of these sizes with a loss up to `limit`. False if it had to stop first. */
  async #pass(sizes: readonly number[], limit: bigint, until: number, phase: string): Promise<boolean> {
    if (stopOf(this.run) || this.run.now() >= until) return false;
    this.#driver.restore({ open: rootCells(this.problem, sizes, this.#bound) });
    this.#driver.target = limit + 1n;
    await this.#driver.advance({ until, onProgress: () => this.onProgress(phase, this.#outcome) });
    return this.#driver.finished;
  }

  /** All sizes on one frontier, which a checkpoint can keep. */
  async #proveWhole(): Promise<Outcome> {
    const driver = this.#driver;
    if (!driver.resume(() => true)) await this.#anneal(TUNING.annealingWork * this.#sizes.length, Infinity);
    await driver.advance({ onProgress: () => this.onProgress('searching checklists', this.#outcome) });
    if (driver.finished) this.#sizes.splice(0);
    return this.#outcome;
  }

  async #prove(until: number): Promise<void> {
    const { now } = this.run;
    for (let [before, last, work] = [0, 0, 0]; this.#sizes.length > 0; this.#sizes.shift()) {
      const [size] = this.#sizes;
      const best = this.#driver.incumbent;
      // Nothing beats no loss and no misses, except with fewer items.
      if (best && best.loss + best.misses === 0n && best.items.length < size) continue;
      const expected = before > TUNING.tellingTime ? last * (last / before) : 0;
      if (expected > Math.max(TUNING.hopelessRatio * (until - now()), 0)) return;
      await this.#anneal(TUNING.annealingWork + TUNING.annealingLead * work, until);
      const [started, earlierWork] = [now(), this.#driver.work];
      if (!(await this.#pass([size], this.#top, until, `searching checklists of ${counted(size, 'item')}`)))
        return;
      [before, last, work] = [last, now() - started, this.#driver.work - earlierWork];
    }
  }

  /**
   * The first limit is 0, and each later one lies a step above the bound so far. The steps extend the line through
   * the last two passes in log time, which errs toward too short a step.
   */
  async #raiseBound(): Promise<void> {
    const { now, deadline } = this.run;
    for (let [step, last] = [0, 0]; ;) {
      const started = now();
      const limit = this.#bound + (this.#top * BigInt(Math.round(Math.min(step, 1) * 1e6))) / 1_000_000n;
      if (!(await this.#pass(this.#sizes, limit, deadline, 'proving a bound'))) return;
      if (limit >= this.#top) return void this.#sizes.splice(0);
      this.#bound = this.#driver.bound ?? this.#top;
      const time = now() - started;
      const affordable = Math.max((TUNING.passShare * (deadline - now())) / time, 1.1);
      const growth = Math.log(affordable < TUNING.growth ** 2 ? affordable : TUNING.growth);
      const stretch = Math.min(growth / Math.max(Math.log(time / last) || 0, 0), TUNING.mostStretch);
      [step, last] = [step === 0 ? TUNING.firstStep : step * stretch, time];
    }
  }
}

export function bestChecklist(
  problem: Problem,
  seed: number,
  run: Run,
  onProgress: OnProgress,
): Promise<Outcome> {
  return new Search(problem, seed, run, onProgress).solve();
}
