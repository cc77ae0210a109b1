/**
 * A network being fitted. It minimises the weighted sum of the loss plus ridge / 2 × the squared weights.
 * Slot 0 is the intercept, a unit that always fires, and split i is slot i + 1.
 */
import { sumOf, weightedSum } from '../../core/numeric/sums.js';
import { planeBytes, type Planes } from './planes.js';
import { isDue, type Problem } from './problem.js';
import { markSplit } from './split.js';
import type { Split } from './units.js';
import { allocate, floatsAt, lossRoutine, type Address } from './workspace.js';
import { TUNING } from './tuning.js';

/** The kernel sums the overlaps of this many units at once. */
export const BATCH = 4;

export interface Network {
  readonly problem: Problem;
  /** The number of slots, a multiple of four: the most splits, a perturbation's, the intercept, a batch on trial, and padding. */
  readonly slots: number;
  ridge: number;
  splits: Split[];
  /** By output and slot. */
  readonly weights: Float64Array[];
  /** Minus the gradient of the objective, by output and slot, as of the last `updateSlopes`. */
  readonly slopes: Float64Array[];
  /** The weighted sum of the loss. */
  loss: number;
  /** Floats by row. A row that is held out has weight 0, and still gets its score. */
  readonly rowWeights: Address;
  /** One bit a row, by slot. */
  readonly bits: Address;
  /** Floats by output and row. `frozen` holds the curvatures behind the inverses. */
  readonly scores: Address;
  readonly residuals: Address;
  readonly curvatures: Address;
  readonly frozen: Address;
  /** By output, their planes. A small table has one only where they are all 0 or 1, as for squared errors without weights. */
  readonly frozenBits: Address;
  planes: Planes | undefined;
  /** Residuals and curvatures in pairs. */
  readonly pairs: Address;
  /** Inverse Hessians (see newton.ts): doubles by output, slot and slot. */
  readonly inverses: Address;
  /** The size from which the inverses count as stale. */
  staleAt: number;
  /** Doubles by output, place and slot (see overlaps.ts), and the kernel's scratch for summing them. */
  readonly overlaps: Address;
  readonly spare: Address;
  /** Scratch: the weights before a Newton step and the step, by output and slot. */
  readonly starts: Float64Array[];
  readonly steps: Float64Array[];
  /** Scratch: two vectors of doubles by slot. */
  readonly vector: Address;
  readonly product: Address;
}

/** A network's splits and weights, copied out of the kernel's memory. */
export type Snapshot = Readonly<Pick<Network, 'splits' | 'weights'>>;

export function createNetwork(problem: Problem, capacity: number): Network {
  const { space, outputs, rows } = problem;
  const slots = 4 * Math.ceil((capacity + TUNING.student.perturbedSplits + 2 + BATCH) / 4);
  const bySlot = (): Float64Array[] => Array.from({ length: outputs }, () => new Float64Array(slots));
  const byRow = (floats: number): Address => allocate(space, 4 * floats * rows);
  const bits = allocate(space, (slots * rows) / 8);
  space.bytes.fill(255, bits, bits + rows / 8);
  return {
    problem,
    slots,
    ridge: 1,
    splits: [],
    weights: bySlot(),
    slopes: bySlot(),
    loss: 0,
    bits,
    staleAt: 0,
    rowWeights: byRow(1),
    scores: byRow(outputs),
    residuals: byRow(outputs),
    curvatures: byRow(outputs),
    frozen: byRow(outputs),
    frozenBits: allocate(space, outputs * planeBytes(rows)),
    planes: undefined,
    pairs: byRow(2 * outputs),
    inverses: allocate(space, 8 * outputs * slots * slots),
    overlaps: allocate(space, 8 * outputs * (BATCH + 1) * slots),
    spare: allocate(space, 4 * rows + 64 * slots),
    starts: bySlot(),
    steps: bySlot(),
    vector: allocate(space, 8 * slots),
    product: allocate(space, 8 * slots),
  };
}

export function bitsOf({ bits, problem }: Network, slot: number): Address {
  return bits + (slot * problem.rows) / 8;
}

/** One output's part of an array of floats by output and row. */
export function ofOutput({ problem }: Network, floats: Address, output: number): Address {
  return floats + 4 * output * problem.rows;
}

/** A view of `ofOutput`, good until the next allocation. */
export function viewOf(network: Network, floats: Address, output: number): Float32Array {
  return floatsAt(network.problem.space, ofOutput(network, floats, output), network.problem.rows);
}

/** For each output, the intercept of the best constant model under some row weights. */
export function constantWeights(
  { space, dataset, targets, outputs, rows }: Problem,
  rowWeights: Float64Array,
): number[] {
  const { task } = dataset.target;
  const total = sumOf(rowWeights);
  return Array.from({ length: outputs }, (_, output) => {
    const sum = weightedSum(floatsAt(space, targets + 4 * output * rows, rows), rowWeights);
    const rest = task === 'binary' ? total - sum : total;
    return task === 'regression'
      ? sum / total
      : Math.log((sum + TUNING.newton.interceptRidge) / (rest + TUNING.newton.interceptRidge));
  });
}

/** Empties a network, and sets it to the best constant for these row weights. */
export function reset(network: Network, rowWeights: Float64Array): void {
  network.problem.space.floats.set(rowWeights, network.rowWeights / 4);
  network.splits = [];
  network.staleAt = 0;
  constantWeights(network.problem, rowWeights).forEach((own, output) => (network.weights[output][0] = own));
  rescore(network);
}

export function takeSnapshot({ splits, weights }: Network): Snapshot {
  return { splits: [...splits], weights: weights.map((row) => row.slice(0, splits.length + 1)) };
}

/** Loads a snapshot, which may come from a network over other rows of the same problem. */
export function* restore(network: Network, { splits, weights }: Snapshot): Generator<void, void> {
  for (let index = 0; index < splits.length; index++) {
    if (splits[index] === network.splits[index]) continue;
    markSplit(network.problem, splits[index], bitsOf(network, index + 1));
    if (isDue(network.problem)) yield;
  }
  network.splits = [...splits];
  network.staleAt = 0;
  weights.forEach((row, output) => network.weights[output].set(row));
  rescore(network);
}

/** The weighted sum of the loss of the current scores. It overwrites the residuals and curvatures. */
export function lossOn(network: Network, rowWeights: Address, targets = network.problem.targets): number {
  const { problem, scores, residuals, curvatures, pairs } = network;
  const loss = lossRoutine(problem.space.kernel, problem.dataset.target.task);
  return loss(scores, targets, rowWeights, residuals, curvatures, pairs, problem.outputs, problem.rows);
}

/** Brings the scores, the loss and its derivatives up to date with the weights. */
export function rescore(network: Network): void {
  const { space, rows, outputs } = network.problem;
  const size = network.splits.length + 1;
  for (let output = 0; output < outputs; output++) {
    const weights = network.weights[output];
    for (let slot = 0; slot < size; slot++) space.floats[network.vector / 4 + slot] = weights[slot];
    space.kernel.combine(network.bits, size, network.vector, ofOutput(network, network.scores, output), rows);
  }
  network.loss = lossOn(network, network.rowWeights);
}

export function penalisedLoss({ loss, ridge, weights, splits }: Network): number {
  let squares = 0;
  for (const row of weights) for (let slot = 1; slot <= splits.length; slot++) squares += row[slot] ** 2;
  return loss + (ridge * squares) / 2;
}
