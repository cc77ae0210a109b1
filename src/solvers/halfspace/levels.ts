/**
 * Bounds that close the subsets which add only levels to a prefix, without gathering them.
 *
 * Setting a level's weight to 0 changes a rule only on the rows that have the level, and moves them all one way. So the
 * score falls by at most the weight of the positive ones, or of the negative ones. Adding that weight to the constant
 * instead does the same to the rows that lack the level. The smaller of the two limits is the level's influence, and no
 * rule on a prefix and some levels beats the prefix's bound plus their influences.
 */
import type { Kernel } from './kernel.js';
import type { Range } from './plan.js';
import type { Problem } from './problem.js';
import { TUNING } from './tuning.js';

/** Each feature's influence in coarse weights. That of a number is infinite. */
function measureInfluences({ space, weights: { coarse } }: Problem): number[] {
  // For each category, the negative and the positive weight of every level, and last of all its rows.
  const sums = space.columns.map(({ codes, levels }) => {
    if (levels === undefined) return undefined;
    const pairs = new Int32Array(2 * levels + 2);
    for (let row = 0; row < space.rows; row++)
      pairs[2 * codes[row] + +(coarse[row] > 0)] += Math.abs(coarse[row]);
    for (let at = 0; at < 2 * levels; at++) pairs[2 * levels + (at & 1)] += pairs[at];
    return pairs;
  });
  return space.features.map(({ column, level }) => {
    const pairs = sums[column];
    if (!pairs) return Infinity;
    const [negative, positive] = [pairs[2 * level], pairs[2 * level + 1]];
    return Math.min(
      Math.max(negative, positive),
      Math.max(pairs.at(-2)! - negative, pairs.at(-1)! - positive),
    );
  });
}

export class LevelBounds {
  /** All features by falling influence, so that the subsets which can be closed together lie together. */
  readonly order: readonly number[];
  readonly #influences: readonly number[];
  readonly #prefixBounds = new WeakMap<readonly number[], number>();
  /** For each place of a range's order, the largest influence from there on. */
  readonly #largestFrom = new WeakMap<Int32Array, Float64Array>();

  constructor(
    problem: Problem,
    private readonly kernel: Kernel,
  ) {
    const influences = (this.#influences = measureInfluences(problem));
    this.order = [...influences.keys()].sort((a, b) => influences[b] - influences[a] || a - b);
  }

  /** A place in a range before which no subset has a coarse score above `cutoff`. It takes about one stride at most. */
  firstUnbounded({ round, prefix, order, from, to }: Range, cutoff: number): number {
    const [largest, left] = [this.#listLargest(order), round.size - prefix.length];
    const workLimit = this.kernel.work + TUNING.stride;
    for (let at = from; at < to; at++) {
      let gain = 0;
      for (let later = at; later < at + left; later++) gain += largest[later];
      if (gain <= cutoff && this.#boundOn(prefix) + gain <= cutoff) return to;
      if (left > 1 || this.#influences[order[at]] === Infinity) return at;
      if (at > from && this.kernel.work > workLimit) return at;
      if (this.kernel.boundWith(prefix, order[at]) > cutoff) return at;
    }
    return to;
  }

  #boundOn(prefix: readonly number[]): number {
    const bound = this.#prefixBounds.get(prefix) ?? this.kernel.gather(prefix);
    this.#prefixBounds.set(prefix, bound);
    return bound;
  }

  #listLargest(order: Int32Array): Float64Array {
    let largest = this.#largestFrom.get(order);
    if (largest) return largest;
    largest = new Float64Array(order.length + 1);
    for (let at = order.length - 1; at >= 0; at--)
      largest[at] = Math.max(largest[at + 1], this.#influences[order[at]]);
    this.#largestFrom.set(order, largest);
    return largest;
  }
}
