/**
 * The best checklist, with its proof. The proof is one search of all sizes, the smallest first. Until it ends it says
 * nothing of the checklists that it has not reached, so it takes turns with passes over those, each of which shows that
 * none has a loss below a target. That is far quicker for a low target, and the targets rise. Annealing takes turns too.
 */
import { counted } from '../../core/words.js';
import { stopOf, timeToFinish, yieldToEvents, type Run } from '../../runtime/run.js';
import { ResumableDriver } from '../resumable.js';
import { Annealer } from './anneal.js';
import { countChecklists, possibleSizes, type Cell } from './cells.js';
import { recount, totalCost, type Counted, type Problem } from './problem.js';
import { ChecklistSubtree, checklistSolver } from './subtree.js';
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

/** How far the passes have come, as plain data for a checkpoint. */
interface Passes {
  /** Nothing that beats the incumbent has a smaller loss. */
  readonly bound: bigint;
  /** How far the next target lies above the bound, as a share of the best loss. */
  readonly step: number;
  /** The work of the last pass that ended. */
  readonly lastWork: number;
  /** The pass under way. Whatever beats the incumbent with a loss below its target is in its open cells. */
  readonly current?: { readonly target: bigint; readonly open: readonly Cell[]; readonly work: number };
}

/** How fast a search has been closing checklists. Each turn counts twice as much as the one before. */
class Pace {
  /** The milliseconds of all its turns. */
  spent = 0;
  #time = 0;
  #closed = 0;
  #open = 0;

  record(time: number, before: readonly Cell[], after: readonly Cell[]): void {
    this.spent += time;
    this.#open = countChecklists(after);
    this.#time = this.#time / 2 + time;
    this.#closed = this.#closed / 2 + Math.max(countChecklists(before) - this.#open, 0);
  }

  needsMoreThan(time: number): boolean {
    return this.#open * this.#time > this.#closed * time;
  }
}

class Search {
  #passes: Passes = { bound: 0n, step: TUNING.firstStep, lastWork: 0 };
  readonly #paces = { proof: new Pace(), pass: new Pace() };
  readonly #subtree: ChecklistSubtree;
  readonly #driver: ResumableDriver<Problem, bigint, Cell, Counted>;
  readonly #annealing: Generator<void, never>;

  constructor(
    private readonly problem: Problem,
    seed: number,
    private readonly run: Run,
    private readonly onProgress: OnProgress,
  ) {
    const subtree = (this.#subtree = new ChecklistSubtree(problem));
    const bytes = problem.columns.reduce(
      (sum, { bins }) => sum + bins.byteLength,
      problem.forest.planes.byteLength,
    );
    const mostWorkers = Math.floor(TUNING.mostCopiedBytes / (2 * bytes));
    const driver = (this.#driver = new ResumableDriver(checklistSolver, problem, run, {
      subtree,
      mostWorkers,
    }));
    for (const needed of [0, 1]) driver.offer(recount(problem, { items: [], needed }));
    this.#annealing = new Annealer(problem, subtree, seed, (found) => driver.offer(found)).steps(
      possibleSizes(problem),
    );
  }

  async solve(): Promise<Outcome> {
    const { now } = this.run;
    try {
      const saved = this.#driver.resume(() => this.#passes);
      if (saved) this.#passes = saved;
      else if (!this.#driver.finished)
        await this.#anneal(TUNING.annealingWork * possibleSizes(this.problem).length, Infinity);
      for (const started = now(); this.#goesOn;) {
        const round = Math.min(
          Math.max(TUNING.roundShare * (now() - started), TUNING.shortestRound),
          TUNING.longestRound,
        );
        const shares = this.#paces.proof.needsMoreThan(TUNING.hopelessRatio * timeToFinish(this.run))
          ? TUNING.hopelessShares
          : TUNING.shares;
        await this.#prove(now() + shares.proof * round);
        if (this.#goesOn) await this.#anneal(Infinity, now() + shares.annealing * round);
        const until = now() + shares.passes * round;
        while (this.#goesOn && now() < until && this.#planPass()) await this.#pass(until, shares.passes);
      }
      return this.#outcome;
    } finally {
      this.#driver.close();
    }
  }

  get #goesOn(): boolean {
    return !this.#driver.finished && !stopOf(this.run);
  }

  /** The loss to beat: the best one, or failing that the largest there is. */
  get #top(): bigint {
    return this.#driver.incumbent?.loss ?? totalCost(this.problem);
  }

  get #outcome(): Outcome {
    const [{ open }, { bound }, top] = [this.#driver.whole, this.#passes, this.#top];
    return {
      best: this.#driver.incumbent,
      bound: open.length === 0 || top < bound ? top : bound,
      finished: open.length === 0,
      provenUpTo: open.reduce((least, { slots }) => Math.min(least, slots.length), Infinity) - 1,
    };
  }

  readonly #report = (): void => {
    const outcome = this.#outcome;
    const size = Math.min(outcome.provenUpTo + 1, this.problem.size);
    this.onProgress(`searching checklists of ${counted(size, 'item')}`, outcome);
  };

  /** One step is taken even if the run has stopped, so that there is a checklist to return. */
  async #anneal(work: number, until: number): Promise<void> {
    const { run } = this;
    const end = this.#subtree.work + work;
    let steps = work / TUNING.leastStepWork;
    const goesOn = (time: number): boolean => this.#subtree.work < end && steps > 0 && run.now() < time;
    do {
      const pause = Math.min(run.now() + TUNING.annealingSlice, until, run.now() + timeToFinish(this.run));
      do {
        this.#annealing.next();
        steps--;
      } while (goesOn(pause));
      this.#report();
    } while (!(await yieldToEvents(run)) && goesOn(until));
  }

  /** A turn of the driver on the cells that it has. */
  async #advance(until: number, pace: Pace): Promise<void> {
    const [driver, { now }] = [this.#driver, this.run];
    const [started, before] = [now(), driver.open];
    await driver.advance({ until, onProgress: this.#report });
    pace.record(now() - started, before, driver.open);
  }

  #prove(until: number): Promise<void> {
    return this.#advance(until, this.#paces.proof);
  }

  /** Begins a pass over what the proof has left, unless one is under way. False if no target is worth a pass. */
  #planPass(): boolean {
    const [{ bound, step, current }, top] = [this.#passes, this.#top];
    if (current && current.target < top) return true;
    const [rise, half] = [
      (top * BigInt(Math.round(Math.min(step, 1) * 1e6))) / 1_000_000n,
      (top - bound) / 2n,
    ];
    const target = bound + (rise < half ? rise + 1n : half);
    this.#passes = {
      ...this.#passes,
      current: half > 0n ? { target, open: this.#driver.open, work: 0 } : undefined,
    };
    this.#paces.pass = new Pace();
    return half > 0n;
  }

  /** A turn of the pass under way. Passes get this `share` of the time that is left. */
  async #pass(until: number, share: number): Promise<void> {
    const [driver, pace, { bound, step, lastWork, current }] = [this.#driver, this.#paces.pass, this.#passes];
    const { target } = current!;
    const earlierWork = driver.work - current!.work;
    driver.restore({ open: current!.open });
    driver.target = target;
    await this.#advance(until, pace);
    const [open, work, timeLeft] = [driver.open, driver.work - earlierWork, share * timeToFinish(this.run)];
    driver.endPass();
    if (open.length === 0) {
      // The line through the last two passes, in log work, is extended to a pass that takes `growth` times as long.
      const stretch = Math.log(TUNING.growth) / Math.max(Math.log(work / (lastWork || work)), 0);
      this.#passes = { bound: target, step: step * Math.min(stretch, TUNING.mostStretch), lastWork: work };
    } else if (pace.spent > TUNING.patience * timeLeft && pace.needsMoreThan(timeLeft)) {
      // What was closed for a target stays closed for a lower one.
      this.#passes = {
        bound,
        step: step / 2,
        lastWork,
        current: { target: (bound + target + 1n) / 2n, open, work },
      };
      this.#paces.pass = new Pace();
    } else this.#passes = { bound, step, lastWork, current: { target, open, work } };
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
