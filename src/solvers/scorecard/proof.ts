/**
 * Runs the search. Being depth first, it would leave the bound where it was until the end. So a share of the time goes
 * to passes over its open nodes that look only below a target, each higher than the last, which are far quicker.
 */
import { afterShare, stopOf, type Run } from '../../runtime/run.js';
import type { ResumableDriver } from '../resumable.js';
import type { Snapshot } from '../solver.js';
import { TOLERANCE, grade } from './order.js';
import type { Scorecard, ScorecardOutcome } from './problem.js';
import type { CardNode, Prepared } from './subtree.js';
import { TUNING } from './tuning.js';

interface Pass {
  /** A grade. */
  readonly target: number;
  state: Snapshot<number, CardNode, Scorecard>;
  work: number;
}

/** How far the bound has come, as plain data for a checkpoint. */
interface Raised {
  /** A loss that no card is below, unless the incumbent's grade is. */
  bound: number;
  hasRootBound: boolean;
  /** The pass that is under way, as its last turn left it. */
  pass?: Pass;
  /** The next rise of the target as a share of the gap, and the work of the last pass. */
  rise: number;
  lastWork: number;
}

export class Proof {
  readonly #raised: Raised = { bound: 0, hasRootBound: false, rise: TUNING.firstRise, lastWork: 0 };

  constructor(
    private readonly driver: ResumableDriver<Prepared, number, CardNode, Scorecard>,
    private readonly run: Run,
    private readonly onProgress?: (outcome: ScorecardOutcome) => void,
  ) {
    this.#raised = driver.resume(() => this.#raised) ?? this.#raised;
  }

  /** `rootBound` is asked only if the first turn does not finish. */
  async solve(rootBound: () => number): Promise<ScorecardOutcome> {
    const [{ driver, run }, raised] = [this, this.#raised];
    const turn = Math.min(TUNING.turn, afterShare(run, TUNING.turnShare) - run.now());
    await this.#advance(turn);
    if (!driver.finished && !raised.hasRootBound) {
      const bound = rootBound();
      [raised.bound, raised.hasRootBound] = [Math.max(raised.bound, bound), bound > 0];
    }
    while (!driver.finished && !stopOf(run)) {
      await this.#raiseBound(run.now() + turn * TUNING.boundShare);
      if (!stopOf(run)) await this.#advance(turn);
    }
    return this.#report();
  }

  /** During a pass, the driver's own bound and end speak only of the target. */
  #report(): ScorecardOutcome {
    const [{ incumbent: best, bound = Infinity, finished, target }, raised] = [this.driver, this.#raised];
    if (target === undefined) raised.bound = Math.max(raised.bound, bound * TOLERANCE);
    // Cards that lose the tie are not looked for, and may lie anywhere in the best card's grade.
    const most = best ? grade(best.loss) * TOLERANCE : Infinity;
    return { best, bound: Math.min(raised.bound, most), finished: finished && target === undefined };
  }

  #advance(milliseconds: number): Promise<void> {
    const until = this.run.now() + milliseconds;
    return this.driver.advance({ until, onProgress: () => this.onProgress?.(this.#report()) });
  }

  async #raiseBound(until: number): Promise<void> {
    const [{ driver, run }, raised] = [this, this.#raised];
    const main = driver.snapshot;
    this.#report();
    while (driver.incumbent && run.now() < until && !stopOf(run)) {
      const reached = grade(raised.bound);
      const gap = grade(driver.incumbent.loss) - reached;
      if (gap <= 1) break;
      const pass = (raised.pass ??= { target: reached + Math.ceil(raised.rise * gap), state: main, work: 0 });
      const before = driver.work;
      driver.restore(pass.state);
      driver.target = pass.target;
      await this.#advance(until - run.now());
      [pass.state, pass.work] = [driver.snapshot, pass.work + driver.work - before];
      if (driver.finished) this.#finishPass(pass);
    }
    driver.endPass();
  }

  /** The next rise extends the line through the last two passes in log work. */
  #finishPass({ target, work }: Pass): void {
    const raised = this.#raised;
    raised.bound = Math.max(raised.bound, target * TOLERANCE);
    const growth = raised.lastWork > 0 ? Math.max(Math.log(work / raised.lastWork), 0) : 0;
    const stretch = Math.min(Math.log(TUNING.passGrowth) / growth, TUNING.mostStretch);
    raised.rise = Math.min(raised.rise * stretch, TUNING.mostRise);
    [raised.pass, raised.lastWork] = [undefined, work];
  }
}
