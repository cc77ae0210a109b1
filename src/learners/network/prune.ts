/** Drops the splits that a network can do without. These functions need current inverses. */
import { bitsOf, rescore, restore, takeSnapshot, type Network } from './network.js';
import { costOfDropping, drop, newtonStep, refresh, updateSlopes } from './newton.js';
import { isLarge, type Problem } from './problem.js';
import { floatsAt } from './workspace.js';
import { TUNING } from './tuning.js';

/** The index of the split that costs least to drop. */
function findCheapest(network: Network): number {
  let [cheapest, least] = [0, Infinity];
  for (let index = 0; index < network.splits.length; index++) {
    const cost = costOfDropping(network, index);
    if (cost < least) [cheapest, least] = [index, cost];
  }
  return cheapest;
}

function refit(network: Network): void {
  rescore(network);
  updateSlopes(network);
  newtonStep(network);
}

export function* dropCheapest(network: Network): Generator<void, void> {
  drop(network, findCheapest(network));
  refit(network);
  yield;
}

/**
 * Drops the cheapest split for as long as the loss stays within what is allowed at that size. On a large table several
 * go between two passes over the rows, on the word of the quadratic model, and fewer once that has been wrong.
 */
export function* dropWhile(network: Network, allowed: (size: number) => number): Generator<void, void> {
  for (let share = isLarge(network.problem) ? TUNING.student.droppedShare : 0; ;) {
    const snapshot = takeSnapshot(network);
    const most = Math.max(Math.floor(share * network.splits.length), 1);
    let dropped = 0;
    for (let foretold = network.loss; dropped < most && network.splits.length > 0; dropped++, yield) {
      const cheapest = findCheapest(network);
      foretold += costOfDropping(network, cheapest) / 2;
      if (!(foretold <= allowed(network.splits.length - 1))) break;
      drop(network, cheapest);
    }
    if (dropped === 0) return;
    refit(network);
    if (network.loss <= allowed(network.splits.length)) continue;
    yield* restore(network, snapshot);
    if (dropped === 1) return;
    yield* refresh(network);
    share = dropped / 2 / network.splits.length;
  }
}

/** Marks the table's own rows as a plane, as against the synthetic ones and the padding. */
function markOwnRows({ space, scratch, rows, dataset }: Problem): void {
  floatsAt(space, scratch.floats, rows).fill(0).fill(1, 0, dataset.rows);
  space.bytes.fill(0, scratch.bits, scratch.bits + rows / 8 + 8);
  space.kernel.markOnes(scratch.floats, scratch.bits, rows);
}

/** The number of marked rows on which two slots both fire. */
function sharedRows(network: Network, a: number, b: number): number {
  const [{ spare, vector }, { space, scratch, rows }] = [network, network.problem];
  space.doubles[vector / 8] = 0;
  space.kernel.countShared(
    bitsOf(network, a),
    1,
    bitsOf(network, b),
    scratch.bits,
    1,
    1,
    spare,
    vector,
    rows,
  );
  return space.doubles[vector / 8];
}

/** Whether two slots push almost the same rows the same way, or complementary rows opposite ways. */
function areAlike(network: Network, counts: readonly number[], a: number, b: number): boolean {
  const rows = counts[0];
  const smallerSide = Math.min(counts[a], rows - counts[a]);
  const slack = TUNING.student.nearDuplicate * smallerSide;
  if (Math.abs(smallerSide - Math.min(counts[b], rows - counts[b])) > slack) return false;
  const unlike = counts[a] + counts[b] - 2 * sharedRows(network, a, b);
  const differing = Math.min(unlike, rows - unlike);
  let product = 0;
  for (const weights of network.weights) product += weights[a] * weights[b];
  return differing === 0 || (differing <= slack && (rows - 2 * unlike) * product >= 0);
}

/**
 * Of two splits that are alike, drops the cheaper. Two that cancel each other stay: they single out the few rows
 * between them.
 */
export function* dropNearDuplicates(network: Network): Generator<void, void> {
  markOwnRows(network.problem);
  const counts = Array.from({ length: network.splits.length + 1 }, (_, slot) =>
    sharedRows(network, slot, slot),
  );
  const doomed = new Set<number>();
  for (let a = 1; a < counts.length; a++) {
    for (let b = 1; b < a; b++) {
      if (areAlike(network, counts, a, b) && !doomed.has(a) && !doomed.has(b))
        doomed.add(costOfDropping(network, a - 1) < costOfDropping(network, b - 1) ? a : b);
    }
    yield;
  }
  // From the back, since the last split takes the place of one that is dropped.
  for (const slot of [...doomed].sort((a, b) => b - a)) drop(network, slot - 1);
  rescore(network);
}
