/** The moves that change which splits a network has. */
import { objectiveOf, rescore } from './network.js';
import { add, drop, newtonStep, refresh, updateSlopes } from './newton.js';
import { nextSplit, type Search } from './search.js';
import type { Split } from './split.js';

/** Construct's step with every weight refitted: adds the best split found. False if none gains anything. */
export function* addBest(search: Search, seeds?: Split[]): Generator<void, boolean> {
  const { network } = search;
  if (network.splits.length >= network.staleAt) yield* refresh(network);
  updateSlopes(network);
  const split = yield* nextSplit(search, seeds);
  if (split) add(network, split);
  newtonStep(network);
  return split !== undefined;
}

/** Replaces each split in turn by the best one given the others. Returns the fall in the objective. */
export function* exchange(search: Search): Generator<void, number> {
  const { network } = search;
  const before = objectiveOf(network);
  yield* refresh(network);
  for (const old of [...network.splits]) {
    // A monotone column may have cost it its place already.
    if (!network.splits.includes(old)) continue;
    drop(network, network.splits.indexOf(old));
    rescore(network);
    yield* addBest(search, [old]);
  }
  return before - objectiveOf(network);
}
