/** Drops the splits that a network can do without. These functions need current inverses. */
import { bitsOf, rescore, restore, sketchOf, type Network } from './network.js';
import { costOfDropping, drop, newtonStep, updateSlopes } from './newton.js';
import { floatsAt } from './workspace.js';

/** Two splits are near-duplicates if they differ on at most this share of the rows on the smaller side. */
const NEAR = 0.02;

function costsOf(network: Network): number[] {
  return network.splits.map((_, index) => costOfDropping(network, index));
}

export function* dropCheapest(network: Network): Generator<void, void> {
  const costs = costsOf(network);
  drop(network, costs.indexOf(Math.min(...costs)));
  rescore(network);
  updateSlopes(network);
  newtonStep(network);
  yield;
}

/** Drops the cheapest split for as long as the loss stays within what is allowed at that size. */
export function* dropWhile(network: Network, allowed: (size: number) => number): Generator<void, void> {
  while (network.loss + Math.min(...costsOf(network)) / 2 <= allowed(network.splits.length - 1)) {
    const sketch = sketchOf(network);
    yield* dropCheapest(network);
    if (network.loss > allowed(network.splits.length)) return yield* restore(network, sketch);
  }
}

/** For each of some slots, the number of the table's own rows on which both it and another slot fire. */
function overlaps(network: Network, other: number, slots: readonly number[]): number[] {
  const { space, scratch, rows, dataset } = network.problem;
  if (slots.length === 0) return [];
  floatsAt(space, scratch.floats, rows).fill(0).fill(1, 0, dataset.rows);
  space.kernel.restrict(bitsOf(network, other), scratch.floats, scratch.floats, rows);
  return slots.map((slot) => {
    space.kernel.sumWhere(bitsOf(network, slot), 1, scratch.floats, network.vector, rows);
    return space.doubles[network.vector / 8];
  });
}

/**
 * Of two splits that push almost the same rows the same way, or complementary rows opposite ways, drops the
 * cheaper. Two that cancel each other stay: they single out the few rows between them.
 */
export function* dropNearDuplicates(network: Network): Generator<void, void> {
  const { splits, weights, problem } = network;
  const { rows } = problem.dataset;
  const slots = splits.map((_, index) => index + 1);
  const counts = [rows, ...overlaps(network, 0, slots)];
  const smallerSide = (slot: number): number => Math.min(counts[slot], rows - counts[slot]);
  const doomed = new Set<number>();
  for (const a of slots) {
    const slack = NEAR * smallerSide(a);
    const alike = slots.filter((b) => b < a && Math.abs(smallerSide(a) - smallerSide(b)) <= slack);
    overlaps(network, a, alike).forEach((shared, at) => {
      const b = alike[at];
      const unlike = counts[a] + counts[b] - 2 * shared;
      const differing = Math.min(unlike, rows - unlike);
      const agreement = (rows - 2 * unlike) * weights.reduce((sum, row) => sum + row[a] * row[b], 0);
      if (doomed.has(a) || doomed.has(b) || differing > slack || (differing > 0 && agreement < 0)) return;
      doomed.add(costOfDropping(network, a - 1) < costOfDropping(network, b - 1) ? a : b);
    });
    yield;
  }
  // From the back, since the last split takes the place of one that is dropped.
  for (const slot of [...doomed].sort((a, b) => b - a)) drop(network, slot - 1);
  rescore(network);
}
