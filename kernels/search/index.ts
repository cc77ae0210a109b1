// The exact search on one subset of features: which halfspace has the largest sum of signed weights on its
// positive side? The host gathers and prepares the subset's points, opens its cells and calls `run` until none is left.
import { Box, needsFarThresholds, offerFace, startBoxes } from './boxes';
import { expandBox, expandScout, offerScouts, planScouts } from './branching';
import { Kind, clear, cutoff, pop, settle, stack, work } from './cells';
import { Cone, Orthant, expandCone, expandOrthant, firstCuts, offerOrthant } from './cones';
import { prepareBoxes } from './grid';
import { release, top } from './memory';
import { unpack } from './packing';
import { axes, signs } from './points';
import { discrete } from './strata';

export { looksDependent, measure, shearMatrix } from './basis';
export { setHandover, strataExcess } from './branching';
export { setBudgets } from './budget';
export { abandoned, setCutoff, work } from './cells';
export { boundWithLevel, keepPrefix, sortByLevel, startLevels } from './levels';
export { take } from './memory';
export { packNext, packOldest, packedAddress, rewind } from './packing';
export { dropAxis, gather, place, pointRows, setAxis, setRows } from './points';

let hasBoxes = false;
/** Where the memory of the prepared subset ends, and that of its cells begins. */
let cellMemory: usize = 0;

/** Gets the measured points ready for cells. If boxes are wanted, up to `discreteAxes` of the first axes make strata. */
export function prepare(wantsBoxes: bool, discreteAxes: i32): void {
  hasBoxes = wantsBoxes && axes > 0 && prepareBoxes(discreteAxes);
  if (hasBoxes) startBoxes();
  planScouts(hasBoxes);
  cellMemory = top;
}

function dropCells(): void {
  clear();
  release(cellMemory);
  firstCuts[0] = 0;
}

/** Whether an axis's weight may be negative, if `negative` is odd, or else positive. */
function isAllowed(axis: i32, negative: i32): bool {
  return signs[axis] != (negative & 1 ? 1 : -1);
}

/** Opens cells that hold every rule between them: the faces of the cube where there are boxes, else the orthants. */
export function openAll(bound: i32): void {
  dropCells();
  if (hasBoxes && !needsFarThresholds()) {
    for (let face = 2 * discrete; face < 2 * axes; face++)
      if (isAllowed(face >> 1, face)) offerFace(face, bound);
  } else {
    for (let orthant = 0; orthant < 2 << axes; orthant++) {
      let axis = 0;
      while (axis < axes && isAllowed(axis, orthant >> axis)) axis++;
      if (axis == axes) offerOrthant(orthant, bound);
    }
  }
  settle();
}

/** Opens only the cell at `packedAddress`. */
export function openPacked(): void {
  dropCells();
  unpack();
  settle();
}

/** Expands cells, depth first, for about this much work. True if some are still open. */
export function run(steps: f64): bool {
  for (const until = work + steps; stack && work < until;) {
    const cell = pop();
    if (cell.bound <= cutoff) continue;
    release(cell.mark);
    if (cell.kind == Kind.Cone) expandCone(changetype<Cone>(cell));
    else if (cell.kind == Kind.Orthant) expandOrthant(changetype<Orthant>(cell));
    else if (cell.kind == Kind.Scout) expandScout(changetype<Box>(cell));
    else expandBox(changetype<Box>(cell));
    settle();
    offerScouts();
  }
  return changetype<usize>(stack) != 0;
}
