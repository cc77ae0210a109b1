// The tree of items, and the cell at hand, which gives each of its N slots a node of that tree.
import { span } from '../search/memory';
import { MOST_ITEMS } from './rows';

/** Kept equal to the fields that src/solvers/checklist/forest.ts writes. The leaves come first, in the items' order. */
@unmanaged
export class Node {
  /** The children, or -1. */
  left: i32;
  right: i32;
  /** The fewest and the most slots that it can fill. */
  fewest: i32;
  most: i32;
  /** Its column, or -1 if it spans several. */
  column: i32;
  /** The number of items under it, and the first of them. */
  items: i32;
  firstItem: i32;
  firstPlane: i32;
  /** On how many more rows its first plane is right than its average item. It is largest if it spans columns. */
  width: i32;
  /** Its items as an axis, which src/solvers/checklist/axis.ts defines. The length is 0 if they do not form one. */
  length: i32;
  shift: i32;
  start: i32;
  flags: i32;
}

/** The flags of an axis: which sides of its tests are items, and whether the tests are "at most" and not "equal to". */
export const PLAIN = 1;
export const COMPLEMENT = 2;
export const CUMULATIVE = 4;

let nodes: usize = 0;

export function setNodes(address: usize): void {
  nodes = address;
}

export function nodeAt(index: i32): Node {
  return changetype<Node>(nodes + offsetof<Node>() * index);
}

/** A cell starts with whether it has the planes of its parent, so that counting them again would tell nothing. */
export const IS_COUNTED = 0;
/** Then come N, a mask with bit M set for each M that is still open, and the slots' nodes, equal ones side by side. */
export const SIZE = 1;
export const NEEDED = 2;
export const SLOTS = 3;
export const CELL = SLOTS + MOST_ITEMS;
export const cell = span<i32>(CELL);

export function nodeIn(slot: i32): Node {
  return nodeAt(cell[SLOTS + slot]);
}

/** The number of slots, from `first` on, that have its node. */
export function repeats(first: i32): i32 {
  let slots = 1;
  while (first + slots < cell[SIZE] && cell[SLOTS + first + slots] == cell[SLOTS + first]) slots++;
  return slots;
}
