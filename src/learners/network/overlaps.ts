/** A unit's overlaps are its row of the Hessian: the frozen curvature on the rows that it shares with each slot. */
import { BATCH, bitsOf, ofOutput, type Network } from './network.js';
import { choosePlanes, planeBytes, SUMMARY } from './planes.js';
import { isLarge } from './problem.js';
import type { Address } from './workspace.js';

/** Fixes the curvatures that overlaps are sums of. */
export function freeze(network: Network): void {
  const { problem, residuals, curvatures, rowWeights, frozen, frozenBits, vector } = network;
  const { space, outputs, rows } = problem;
  const { kernel } = space;
  const isBinary = outputs === 1 && kernel.markOnes(curvatures, frozenBits, rows) === 1;
  network.planes = isBinary ? { scale: 1, count: 1 } : undefined;
  if (isBinary) return;
  if (!isLarge(problem))
    return void space.bytes.copyWithin(frozen, curvatures, ofOutput(network, curvatures, outputs));
  kernel.summarise(residuals, curvatures, rowWeights, vector, outputs, rows);
  const summary = space.doubles.subarray(vector / 8, vector / 8 + SUMMARY.length);
  const { scale, count } = (network.planes = choosePlanes(summary, network.ridge, false));
  for (let output = 0; output < outputs; output++)
    kernel.splitPlanes(
      ofOutput(network, curvatures, output),
      scale,
      0,
      frozenBits + output * planeBytes(rows),
      count,
      rows,
    );
}

/** Writes the overlaps of a slot with `count` slots from `first` on, by the planes. */
function countShared(
  network: Network,
  slot: number,
  first: number,
  count: number,
  output: number,
  sums: Address,
): void {
  const { space, rows } = network.problem;
  const { scale, count: planes } = network.planes!;
  const own = network.frozenBits + output * planeBytes(rows);
  space.doubles.fill(0, sums / 8, sums / 8 + count);
  space.kernel.countShared(
    bitsOf(network, first),
    count,
    bitsOf(network, slot),
    own,
    planes,
    1 / scale,
    network.spare,
    sums,
    rows,
  );
}

/** The overlaps at a place in the last batch, as doubles by slot. The place `BATCH` has those that are kept. */
export function overlapsAt({ overlaps, slots }: Network, place: number, output: number): Address {
  return overlaps + 8 * slots * (output * (BATCH + 1) + place);
}

/** Sums the overlaps of a batch of slots from `first` on, each with the slots up to its own. */
export function sumBatch(network: Network, first: number, count: number): void {
  const { bits, slots, spare, planes } = network;
  const { space, rows, outputs } = network.problem;
  for (let output = 0; output < outputs; output++) {
    const frozen = ofOutput(network, network.frozen, output);
    if (!planes)
      space.kernel.sumOverlaps(
        bits,
        first,
        count,
        frozen,
        spare,
        overlapsAt(network, 0, output),
        slots,
        rows,
      );
    for (let slot = first; planes && slot < first + count; slot++)
      countShared(network, slot, 0, slot + 1, output, overlapsAt(network, slot - first, output));
  }
}

/** Keeps the overlaps of a split on trial with the network's slots. They hold until the network next changes. */
export function keepTrial(network: Network, place: number): void {
  const { space, outputs } = network.problem;
  for (let output = 0; output < outputs; output++) {
    const from = overlapsAt(network, place, output) / 8;
    space.doubles.copyWithin(overlapsAt(network, BATCH, output) / 8, from, from + network.splits.length + 1);
  }
}

/** Completes the overlaps that are kept by that of the unit in a slot with itself. */
export function completeKept(network: Network, slot: number): void {
  const { space, rows, outputs } = network.problem;
  for (let output = 0; output < outputs; output++) {
    const own = overlapsAt(network, BATCH, output) + 8 * slot;
    if (network.planes) countShared(network, slot, slot, 1, output, own);
    else
      space.kernel.sumWhere(bitsOf(network, slot), 1, ofOutput(network, network.frozen, output), own, rows);
  }
}
