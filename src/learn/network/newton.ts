/**
 * The weights of a network, by Newton's method. For each output the inverse of the Hessian is kept, so adding a
 * unit, dropping one, and the exact worth of either all take O(size²). That Hessian belongs to the curvatures at
 * the last `refresh`: the gradient is always current, so a stale one only slows the method and does not move its
 * answer.
 */
import { bitsOf, INTERCEPT_RIDGE, objectiveOf, ofOutput, rescore, type Network } from './network.js';
import { markSplit, signOf, type Split } from './split.js';
import { doublesAt, type Address } from './workspace.js';

/** A Newton step is halved at most this often. */
const HALVINGS = 8;

/** A rise in the objective by this share is put down to the rounding of floats. */
const ROUNDING = 1e-6;

/** The inverses are rebuilt when a network has grown by a factor, or a step has raised the objective by a share. */
const STALE = 1.3;
const OVERSHOOT = 1e-3;

/** Weights are settled when a step lowers the objective by less than this share. */
const SETTLED = 2e-5;
const MOST_STEPS = 24;
const STEPS_PER_REFRESH = 5;

function inverseOf({ inverses, slots }: Network, output: number): Address {
  return inverses + 8 * output * slots * slots;
}

/** Updates the slopes of the slots from `first` up to but not including `end`. */
export function updateSlopes(network: Network, first = 0, end = network.splits.length + 1): void {
  const { space, rows } = network.problem;
  network.slopes.forEach((slopes, output) => {
    const residuals = ofOutput(network, network.residuals, output);
    space.kernel.sumWhere(bitsOf(network, first), end - first, residuals, network.vector, rows);
    for (let slot = first; slot < end; slot++) {
      const penalty = slot === 0 ? 0 : network.ridge * network.weights[output][slot];
      slopes[slot] = space.doubles[network.vector / 8 + slot - first] - penalty;
    }
  });
}

/** A split on trial. Its overlaps are its row of the Hessian, by output, up to the slots that were then filled. */
export interface Trial {
  readonly split: Split;
  /** Twice the fall in the objective from adding it and refitting every weight. */
  readonly gain: number;
  readonly overlaps: readonly Float64Array[];
}

/**
 * Regresses the unit in a slot on those before it, leaving its overlaps in `vector` and the coefficients in
 * `product`. Returns the curvature that they leave unexplained: the Schur complement, at least the ridge.
 */
function regress(network: Network, slot: number, output: number, known?: Float64Array): number {
  const { space, scratch, rows } = network.problem;
  const { kernel, doubles } = space;
  const { vector, product } = network;
  const first = known?.length ?? 0;
  if (known) doubles.set(known, vector / 8);
  kernel.restrict(bitsOf(network, slot), ofOutput(network, network.frozen, output), scratch.floats, rows);
  kernel.sumWhere(bitsOf(network, first), slot + 1 - first, scratch.floats, vector + 8 * first, rows);
  let left = doubles[vector / 8 + slot];
  kernel.multiply(inverseOf(network, output), network.slots, slot, vector, product);
  for (let i = 0; i < slot; i++) left -= doubles[vector / 8 + i] * doubles[product / 8 + i];
  return Math.max(left, 0) + (slot === 0 ? INTERCEPT_RIDGE : network.ridge);
}

/** Extends the inverses from the slots before this one to include it. */
function border(network: Network, slot: number, overlaps?: Trial['overlaps']): void {
  const { problem, slots, product } = network;
  const { kernel, doubles } = problem.space;
  for (let output = 0; output < problem.outputs; output++) {
    const schur = regress(network, slot, output, overlaps?.[output]);
    const at = inverseOf(network, output) / 8;
    for (let i = 0; i <= slot; i++) doubles[at + i * slots + slot] = doubles[at + slot * slots + i] = 0;
    doubles[product / 8 + slot] = -1;
    kernel.addOuter(8 * at, slots, slot + 1, product, 1 / schur);
  }
}

/** Rebuilds the inverses for the current curvatures and ridge. */
export function* refresh(network: Network): Generator<void, void> {
  const { space, outputs } = network.problem;
  space.bytes.copyWithin(network.frozen, network.curvatures, ofOutput(network, network.curvatures, outputs));
  for (let slot = 0; slot <= network.splits.length; slot++) {
    border(network, slot);
    yield;
  }
  network.staleAt = STALE * network.splits.length + 0.5;
}

function placeOnTrial(network: Network, split: Split): number {
  const slot = network.splits.length + 1;
  markSplit(network.problem, split, bitsOf(network, slot));
  for (const weights of network.weights) weights[slot] = 0;
  updateSlopes(network, slot, slot + 1);
  return slot;
}

/** What a split would gain. It needs current slopes. Its overlaps hold until the next drop or refresh. */
export function tryOut(network: Network, split: Split): Trial {
  const slot = placeOnTrial(network, split);
  const { doubles } = network.problem.space;
  let gain = 0;
  const overlaps = network.slopes.map((slopes, output) => {
    const schur = regress(network, slot, output);
    let slope = slopes[slot];
    for (let i = 0; i < slot; i++) slope -= doubles[network.product / 8 + i] * slopes[i];
    if (slope * signOf(split) >= 0) gain += slope ** 2 / schur;
    return doubles.slice(network.vector / 8, network.vector / 8 + slot);
  });
  return { split, gain, overlaps };
}

/** Twice the rise in the objective from dropping a split and refitting the other weights. */
export function costOfDropping(network: Network, index: number): number {
  const { doubles } = network.problem.space;
  const diagonal = (index + 1) * (network.slots + 1);
  return network.weights.reduce(
    (sum, weights, output) =>
      sum + weights[index + 1] ** 2 / doubles[inverseOf(network, output) / 8 + diagonal],
    0,
  );
}

/** Adds a split with weight 0. */
export function add(network: Network, split: Split, overlaps?: Trial['overlaps']): void {
  border(network, placeOnTrial(network, split), overlaps);
  network.splits.push(split);
}

/** Drops a split, whose place the last one takes, and lets the other weights make up for it. Rescore after it. */
export function drop(network: Network, index: number): void {
  const { problem, slots, splits, vector } = network;
  const { kernel, doubles, bytes } = problem.space;
  const [slot, last] = [index + 1, splits.length];
  network.weights.forEach((weights, output) => {
    const at = inverseOf(network, output) / 8;
    doubles.copyWithin(vector / 8, at + slot * slots, at + slot * slots + last + 1);
    const pivot = doubles[vector / 8 + slot];
    const shift = weights[slot] / pivot;
    for (let i = 0; i <= last; i++) weights[i] -= shift * doubles[vector / 8 + i];
    kernel.addOuter(8 * at, slots, last + 1, vector, -1 / pivot);
    doubles.copyWithin(at + slot * slots, at + last * slots, at + last * slots + last + 1);
    for (let i = 0; i < last; i++) doubles[at + i * slots + slot] = doubles[at + i * slots + last];
    weights[slot] = weights[last];
  });
  bytes.copyWithin(bitsOf(network, slot), bitsOf(network, last), bitsOf(network, last + 1));
  splits[index] = splits[last - 1];
  splits.pop();
}

/** One Newton step from the current slopes, halved until the objective falls. Returns by how much it fell. */
export function newtonStep(network: Network): number {
  const { problem, slots, weights, vector, product } = network;
  const { space, outputs } = problem;
  const size = network.splits.length + 1;
  const before = objectiveOf(network);
  const starts = weights.map((row) => row.slice(0, size));
  const steps = network.slopes.map((slopes, output) => {
    space.doubles.set(slopes.subarray(0, size), vector / 8);
    space.kernel.multiply(inverseOf(network, output), slots, size, vector, product);
    return doublesAt(space, product, size).slice();
  });
  // The classes of a softmax move together, which their separate Hessians overlook by this factor.
  let length = outputs > 1 ? (outputs - 1) / outputs : 1;
  for (let halvings = 0; halvings <= HALVINGS; halvings++, length /= 2) {
    if (halvings === HALVINGS) length = 0;
    weights.forEach((row, output) => {
      for (let slot = 0; slot < size; slot++) row[slot] = starts[output][slot] + length * steps[output][slot];
    });
    rescore(network);
    const rise = objectiveOf(network) / before - 1;
    if (!(rise > ROUNDING)) break;
    if (rise > OVERSHOOT) network.staleAt = 0;
  }
  dropWrongSigns(network);
  return before - objectiveOf(network);
}

/** Newton's method until the weights are the best for these splits. It refreshes only where progress is slow. */
export function* settle(network: Network): Generator<void, void> {
  for (let step = 1; step <= MOST_STEPS; step++) {
    if (network.splits.length >= network.staleAt || step % STEPS_PER_REFRESH === 0) yield* refresh(network);
    updateSlopes(network);
    if (newtonStep(network) < SETTLED * objectiveOf(network)) break;
    yield;
  }
}

/** Drops the splits whose weights break a monotone column, one at a time, as each drop moves the others. */
function dropWrongSigns(network: Network): void {
  const { splits, weights } = network;
  const size = splits.length;
  for (;;) {
    const wrong = splits.findIndex((split, index) => signOf(split) * weights[0][index + 1] < 0);
    if (wrong < 0) break;
    drop(network, wrong);
  }
  if (splits.length < size) rescore(network);
}
