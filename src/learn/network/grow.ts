/** The moves that change which splits a network has. */
import { objectiveOf, rescore, restore, sketchOf } from './network.js';
import { add, drop, newtonStep, refresh, settle, updateSlopes } from './newton.js';
import { dropCheapest } from './prune.js';
import { nextSplit, type Search } from './search.js';
import type { Split } from './split.js';

/** The Newton steps that a replacement gets to show that it is better. */
const TRIAL_STEPS = 3;

/** Construct's step with every weight refitted: adds the best split found. False if none gains anything. */
export function* addBest(search: Search): Generator<void, boolean> {
  const { network } = search;
  if (network.splits.length >= network.staleAt) yield* refresh(network);
  updateSlopes(network);
  const best = yield* nextSplit(search);
  if (best) add(network, best.split, best.overlaps);
  newtonStep(network);
  return best !== undefined;
}

/** Replaces a split by the best one given the others, if that lowers the objective. */
function* replace(search: Search, old: Split): Generator<void, void> {
  const { network } = search;
  const [before, sketch] = [objectiveOf(network), sketchOf(network)];
  drop(network, network.splits.indexOf(old));
  rescore(network);
  updateSlopes(network);
  const { split, overlaps } = (yield* nextSplit(search, old)) ?? {};
  if (split && split !== old) {
    add(network, split, overlaps);
    for (let step = 0; step < TRIAL_STEPS; step++) {
      if (step > 0) updateSlopes(network);
      newtonStep(network);
      if (objectiveOf(network) < before) return;
    }
  }
  // Where probabilities are near 0 or 1, the quadratic model behind these moves can be far out.
  if (split && split !== old && network.splits.includes(split)) drop(network, network.splits.indexOf(split));
  for (const lost of sketch.splits) if (!network.splits.includes(lost)) add(network, lost);
  const slots = [0, ...network.splits.map((kept) => sketch.splits.indexOf(kept) + 1)];
  network.weights.forEach((weights, output) =>
    weights.set(slots.map((slot) => sketch.weights[output][slot])),
  );
  rescore(network);
}

/** Tries to replace each split in turn. */
export function* exchange(search: Search): Generator<void, void> {
  const { network } = search;
  yield* settle(network, 1);
  // A monotone column may cost a split its place before its turn.
  for (const old of [...network.splits]) if (network.splits.includes(old)) yield* replace(search, old);
}

/**
 * Adds some splits, drops as many, and exchanges the rest, which can leave a place that no single exchange
 * improves. It is undone unless the objective falls.
 */
export function* shake(search: Search, count: number): Generator<void, void> {
  const { network } = search;
  const [before, sketch] = [objectiveOf(network), sketchOf(network)];
  for (let step = 0; step < count; step++) yield* addBest(search);
  yield* exchange(search);
  while (network.splits.length > sketch.splits.length) yield* dropCheapest(network);
  yield* exchange(search);
  if (objectiveOf(network) > before) yield* restore(network, sketch);
}
