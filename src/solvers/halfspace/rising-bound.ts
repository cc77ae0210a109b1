/**
 * A bound that rises while a search goes on. The search alone proves nothing while one subset is unvisited, but showing
 * that no rule reaches a target well above the best score is far quicker. So a second search takes turns with the first,
 * and makes passes over a copy of its open nodes, each with a target nearer to the best score.
 */
import { stopOf, timeToFinish, type Run } from '../../runtime/run.js';
import type { Limits } from '../driver.js';
import type { Problem } from './problem.js';
import { Search } from './search.js';
import { TUNING } from './tuning.js';

class Passes {
  readonly #prover: Search;
  /** The share of the gap to the bound that the next pass leaves, as a number of halvings. */
  #halvings = -Math.log2(TUNING.firstGap);
  /** The prover's work when the present pass began, if one has, and the work of the pass before. */
  #began?: number;
  #lastWork = 0;

  constructor(
    private readonly search: Search,
    problem: Problem,
    fanIn: number,
    private readonly run: Run,
  ) {
    this.#prover = new Search(problem, fanIn, run);
  }

  /** Goes on with the passes until a reading of the clock, or until no target is left to try. */
  async advance(limits: Limits & { until: number }): Promise<void> {
    const [search, prover] = [this.search, this.#prover];
    while (
      this.run.now() < limits.until &&
      !stopOf(this.run) &&
      (this.#began !== undefined || this.#begin())
    ) {
      prover.offer(search.best);
      await prover.advance(limits);
      search.offer(prover.best);
      // The pass's nodes held every rule that could beat the incumbent, so its bound is one on all rules.
      search.tighten(prover.upperBound);
      if (prover.finished) this.#end();
    }
  }

  close(): void {
    this.#prover.close();
  }

  #begin(): boolean {
    const { best, upperBound, snapshot } = this.search;
    const gap = ((upperBound - best.score) * BigInt(Math.round(2 ** (20 - this.#halvings)))) >> 20n;
    if (gap <= 0n) return false;
    this.#prover.restore(snapshot);
    this.#prover.target = -(best.score + gap);
    this.#began = this.#prover.work;
    return true;
  }

  #end(): void {
    const work = this.#prover.work - this.#began!;
    const growth = this.#lastWork > 0 ? Math.max(work / this.#lastWork, 1.1) : TUNING.passGrowth;
    const halvings = (this.#halvings * Math.log(TUNING.passGrowth)) / Math.log(growth);
    this.#halvings = Math.min(Math.max(halvings, TUNING.fewestHalvings), TUNING.mostHalvings);
    [this.#began, this.#lastWork] = [undefined, work];
  }
}

/** Searches until it has finished or the run stops. A search that ends within its first turn spends nothing on passes. */
export async function searchWithBound(
  search: Search,
  problem: Problem,
  fanIn: number,
  run: Run,
  onProgress: () => void,
): Promise<void> {
  const { now, deadline } = run;
  const started = now();
  let passes: Passes | undefined;
  let share: number = TUNING.boundShare;
  try {
    do {
      const [start, before] = [now(), search.remaining];
      const turn = Math.min(
        Math.max((start - started) / 2, TUNING.firstTurn),
        (deadline - started) / TUNING.fewestTurns,
      );
      await search.advance({ until: start + (1 - share) * turn, onProgress });
      if (search.finished || stopOf(run)) break;
      const paused = now();
      const needed = ((paused - start) * search.remaining) / Math.max(before - search.remaining, 0.1);
      const isLate = paused - started > TUNING.hopefulShare * (deadline - started);
      share =
        isLate && needed > TUNING.hopelessLag * timeToFinish(run) ? TUNING.hopelessShare : TUNING.boundShare;
      passes ??= new Passes(search, problem, fanIn, run);
      await passes.advance({ until: paused + share * turn, onProgress });
    } while (!stopOf(run));
  } finally {
    passes?.close();
  }
}
