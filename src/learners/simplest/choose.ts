/** The rule by which the simplest adequate model is chosen. */
import type { Estimate } from '../../metrics/paired.js';
import { TUNING } from './tuning.js';

/** A model as it did on the held-out rows. */
export interface Trial extends Estimate {
  readonly rules: number;
}

/** Cards of one kind, by the index of their size. */
export interface Sizes {
  readonly largest: number;
  measure(size: number): Trial;
  /** The score to expect if the teacher is right. It rises with the size, and has little noise. */
  expect(size: number): number;
  /** Whether the largest gives probabilities that are clearly worse than the network's, which AUC need not show. */
  fallsShort(): boolean;
}

/** The card that stands for a kind, and whether it is about as good as the best model. */
export interface Entry {
  readonly size: number;
  readonly trial: Trial;
  readonly isAdequate: boolean;
}

/** The smallest size that is expected to lose at most so much against the largest, by bisection. */
function* smallestWithin(sizes: Sizes, cost: number): Generator<void, number> {
  const least = sizes.expect(sizes.largest) - cost;
  let [low, high] = [0, sizes.largest];
  for (; low < high; yield) {
    const middle = (low + high) >> 1;
    if (sizes.expect(middle) >= least) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * The kinds are judged at their full size, and what one leaves of the allowance against the network pays for making it
 * smaller. Held-out scores differ between sizes mostly by luck, so the price of a size is the one that the teacher expects.
 * `kinds` has the simplest first. `chosen` is an index into it, or undefined for the network.
 */
export function* chooseModel(
  kinds: readonly Sizes[],
  network: Trial,
  errorOf: (a: Estimate, b: Estimate) => number,
): Generator<void, { entries: Entry[]; chosen?: number }> {
  const { allowance, leastSpent, mostSpent, itemsPerRule } = TUNING.choice;
  const slack = (trial: Trial, rival: Trial): number =>
    Math.max(allowance, errorOf(rival, trial)) - (rival.score - trial.score);
  const [largest, areFit]: [Trial[], boolean[]] = [[], []];
  for (const sizes of kinds) {
    const trial = sizes.measure(sizes.largest);
    yield;
    largest.push(trial);
    areFit.push(slack(trial, network) >= 0 && !sizes.fallsShort());
    yield;
  }
  const best = largest.reduce(
    (leader, trial, at) => (areFit[at] && trial.score > leader.score ? trial : leader),
    network,
  );
  const entries: Entry[] = [];
  for (const [at, sizes] of kinds.entries()) {
    const isAdequate = areFit[at] && slack(largest[at], best) >= 0;
    const left = Math.max(leastSpent, Math.min(slack(largest[at], network), mostSpent));
    let size = yield* smallestWithin(sizes, isAdequate ? left : allowance);
    let trial = sizes.measure(size);
    for (yield; isAdequate && size < sizes.largest && slack(trial, network) < 0; yield)
      trial = sizes.measure(++size);
    // The largest card can lose by luck where a smaller one does not.
    const isSaved = !isAdequate && slack(trial, best) >= 0 && !sizes.fallsShort();
    entries.push({ size, trial, isAdequate: isAdequate || isSaved });
  }
  const chosen = entries.findIndex(({ isAdequate }) => isAdequate);
  if (chosen < 0) return { entries };
  // Bands can approach a weighted sum, but only by many more lines than it takes to state it.
  const isShorter = itemsPerRule * network.rules < entries[chosen].trial.rules;
  return isShorter && slack(network, best) >= 0 ? { entries } : { entries, chosen };
}
