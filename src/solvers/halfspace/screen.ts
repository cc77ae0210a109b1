/**
 * A bound from a sample of the rows. A rule errs on the table at least as much as on any of its rows, so where few errors
 * are allowed, a small sample can rule a subset out. The rows nearest to the incumbent's boundary do that best.
 */
import { sumRows, type Halfspace, type Space } from './features.js';
import { Kernel } from './kernel.js';
import { UNBEATABLE, type Problem } from './problem.js';
import { TUNING } from './tuning.js';

/** The space of some rows, which are listed in rising order. Ranks and features stay those of the whole. */
function restrict(space: Space, rows: Int32Array): Space {
  const places = new Int32Array(space.rows).fill(-1);
  rows.forEach((row, place) => (places[row] = place));
  const columns = space.columns.map(({ codes, ranking, levels }) => ({
    codes: rows.map((row) => codes[row]),
    levels,
    ranking: ranking && {
      ...ranking,
      order: ranking.order.map((row) => places[row]).filter((at) => at >= 0),
    },
  }));
  return { ...space, rows: rows.length, columns };
}

/** About `size` rows: those on which a halfspace is the most wrong or the least right, and some from all over. */
function chooseRows({ space, weights: { coarse } }: Problem, halfspace: Halfspace, size: number): Int32Array {
  const margins = sumRows(space, halfspace).sums.map((sum, row) => (coarse[row] > 0 ? sum : -sum) || 0);
  const hard = Math.floor(TUNING.hardShare * size);
  const [limit, stride] = [margins.toSorted()[hard], Math.ceil(space.rows / (size - hard))];
  return Int32Array.from(margins.keys()).filter((row) => margins[row] < limit || row % stride === 0);
}

function sumPositive(weights: Int32Array): number {
  return weights.reduce((sum, weight) => sum + Math.max(weight, 0), 0);
}

export class Screen {
  /** The work of all its kernels so far. */
  work = 0;
  /** The coarse score of a perfect rule, and the mean size of a row's coarse weight. */
  readonly #perfect: number;
  readonly #meanWeight: number;
  /** The kernel of the sample, the size that was aimed at, and the most that the other rows can add to a score. */
  #sample?: { kernel: Kernel; size: number; outside: number };
  #isBeaten = false;

  constructor(private readonly problem: Problem) {
    const { coarse } = problem.weights;
    this.#perfect = sumPositive(coarse);
    this.#meanWeight = coarse.reduce((sum, weight) => sum + Math.abs(weight), 0) / coarse.length;
  }

  /** True only if no rule on the subset has a coarse score above `cutoff`. The incumbent bears only on how often. */
  rulesOut(subset: readonly number[], cutoff: number, incumbent: Halfspace): boolean {
    const errors = Math.max(this.#perfect - cutoff, 0) / this.#meanWeight;
    const size = TUNING.rowsPerError * (errors + subset.length);
    if (!(size <= TUNING.largestSample * this.problem.space.rows)) return false;
    const drift = size / (this.#sample?.size ?? Infinity);
    if (Math.min(drift, 1 / drift) < TUNING.sampleDrift) this.#draw(incumbent, size);
    const { kernel, outside } = this.#sample!;
    const [before, needed] = [kernel.work, cutoff - outside];
    this.#isBeaten = false;
    const isUnfinished = kernel.openAll(subset, needed) && kernel.run(needed, TUNING.screenWork);
    this.work += kernel.work - before;
    return !isUnfinished && !this.#isBeaten && kernel.abandoned <= needed;
  }

  #draw(incumbent: Halfspace, size: number): void {
    const { space, weights, signs, boxes } = this.problem;
    const rows = chooseRows(this.problem, incumbent, size);
    const coarse = rows.map((row) => weights.coarse[row]);
    const kernel = new Kernel(
      { space: restrict(space, rows), weights: { coarse, unit: 1n }, signs, boxes },
      () => {
        this.#isBeaten = true;
        return UNBEATABLE;
      },
    );
    this.#sample = { kernel, size, outside: this.#perfect - sumPositive(coarse) };
  }
}
