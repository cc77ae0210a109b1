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

/** For each split up to `end`, the number of the table's own rows on which both it and this slot fire. */
function overlaps(network: Network, slot: number, end: number): Float64Array {
  const { space, scratch, rows, dataset } = network.problem;
  floatsAt(space, scratch.floats, rows).fill(0).fill(1, 0, dataset.rows);
  space.kernel.restrict(bitsOf(network, slot), scratch.floats, scratch.floats, rows);
  space.kernel.sumWhere(bitsOf(network, 1), end, scratch.floats, network.vector, rows);
  return space.doubles.slice(network.vector / 8, network.vector / 8 + end);
}

/**
 * Of two splits that push almost the same rows the same way, or complementary rows opposite ways, drops the
 * cheaper. Two that cancel each other stay: they single out the few rows between them.
 */
export function* dropNearDuplicates(network: Network): Generator<void, void> {
  const { splits, weights, problem } = network;
  const { rows } = problem.dataset;
  const counts = overlaps(network, 0, splits.length);
  const doomed = new Set<number>();
  for (let a = 0; a < splits.length; a++) {
    const shared = overlaps(network, a + 1, a);
    for (let b = 0; b < a && !doomed.has(a); b++) {
      const unlike = counts[a] + counts[b] - 2 * shared[b];
      const differing = Math.min(unlike, rows - unlike);
      const agreement = (rows - 2 * unlike) * weights.reduce((sum, row) => sum + row[a + 1] * row[b + 1], 0);
      const isNear = differing <= NEAR * Math.min(counts[a], rows - counts[a]);
      if (doomed.has(b) || !isNear || (differing > 0 && agreement < 0)) continue;
      doomed.add(costOfDropping(network, a) < costOfDropping(network, b) ? a : b);
    }
    yield;
  }
  // From the back, since the last split takes the place of one that is dropped.
  for (const index of [...doomed].sort((a, b) => b - a)) drop(network, index);
  rescore(network);
}
