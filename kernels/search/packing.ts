// Open cells as words, which mean the same to any instance that has prepared the same subset.
//
// The words are a kind and a bound, a list of cuts (see cones.ts) after its length, and then an orthant's signs or a
// box's face, three counters, ranges and thresholds. Without the counters, a box that is handed on often would never
// stall. A cone is written as the box or orthant that it came from, with the cuts since.
import { Box, newBox, offerBox } from './boxes';
import { Cell, Kind, cutoff, remove, stack } from './cells';
import { Cone, MAX_CUTS, Orthant, firstCuts, offerOrthant, origin } from './cones';
import { Span, span } from './memory';
import { MAX_AXES, axes } from './points';
import { MAX_STRATA, strataCount } from './strata';

const packed = span<i32>(7 + MAX_CUTS + 2 * MAX_AXES + 2 * MAX_STRATA);

export function packedAddress(): Span<i32> {
  return packed;
}

/** Offers the cell in `packed`. */
export function unpack(): void {
  for (let at = 0; at <= packed[2]; at++) firstCuts[at] = packed[2 + at];
  const rest = packed.from(3 + packed[2]);
  if (packed[0] == Kind.Orthant) return offerOrthant(rest[0], packed[1]);
  const box = newBox(rest[0], rest.from(4), packed[1]);
  box.depth = rest[1];
  box.milestone = rest[2];
  box.stalled = rest[3];
  offerBox(box, rest.from(4 + 2 * axes));
}

function isTooDeep(cell: Cell | null): bool {
  return cell != null && cell.kind == Kind.Cone && changetype<Cone>(cell).depth > MAX_CUTS;
}

/** Writes a cell to `packed`, or its nearest ancestor that is not too deep, and returns the number of words. */
function pack(cell: Cell): i32 {
  const root = cell.kind == Kind.Cone ? origin : cell;
  let cone = cell.kind == Kind.Cone ? changetype<Cone>(cell) : null;
  while (cone && isTooDeep(cone)) cone = cone.parent;
  packed[0] = root.kind;
  packed[1] = cone ? min(cone.bound, root.bound) : root.bound;
  for (let at = 0; at <= firstCuts[0]; at++) packed[2 + at] = firstCuts[at];
  if (cone) packed[2] = cone.depth;
  while (cone) {
    packed[2 + cone.depth] = 2 * cone.patch.points[cone.cut] + i32(cone.fires);
    cone = cone.parent;
  }
  let length = 3 + packed[2];
  if (root.kind == Kind.Orthant) packed[length++] = changetype<Orthant>(root).signs;
  else {
    const box = changetype<Box>(root);
    packed[length++] = box.face;
    packed[length++] = box.depth;
    packed[length++] = box.milestone;
    packed[length++] = box.stalled;
    for (let at = 0; at < 2 * axes; at++) packed[length++] = box.ranges[at];
    for (let stratum = 0; stratum < strataCount; stratum++) {
      packed[length++] = box.bands[stratum].start;
      packed[length++] = box.bands[stratum].end;
    }
  }
  return length;
}

function isLive(cell: Cell): bool {
  return cell.kind != Kind.Scout && cell.bound > cutoff;
}

/** Takes out and packs the live cell that is deepest in the stack, so the largest, but never the top one. Else returns 0. */
export function packOldest(): i32 {
  let oldest: Cell | null = null;
  let cell = stack;
  while (cell) {
    if (cell != stack && isLive(cell) && !isTooDeep(cell)) oldest = cell;
    cell = cell.next;
  }
  if (!oldest) return 0;
  remove(oldest);
  return pack(oldest);
}

let cursor: Cell | null = null;

/** Starts a list of cells that cover all the live ones. */
export function rewind(): void {
  cursor = stack;
}

/** Packs the next cell of that list, or returns 0 at its end. */
export function packNext(): i32 {
  let cell = cursor;
  while (cell && !isLive(cell)) cell = cell.next;
  if (!cell) return 0;
  // The cones that are too deep lie together on the stack, and share the ancestor that is written.
  let next = cell.next;
  while (next && isTooDeep(next)) next = next.next;
  cursor = next;
  return pack(cell);
}
