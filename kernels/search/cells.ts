// The open cells of the branch and bound, as a stack. A cell is a set of rules with a bound on their score.
import { improved } from './host';
import { top } from './memory';

export const enum Kind {
  Box,
  Orthant,
  Cone,
  /** A copy of a box that only looks for good rules. No proof rests on it. */
  Scout,
}

@unmanaged
export class Cell {
  next: Cell | null;
  kind: Kind;
  /** No rule in the cell scores more. */
  bound: i32;
  /** The end of the memory that this cell and those under it need. */
  mark: usize;
}

/** Only rules that score more than this are of interest. */
export let cutoff: i32 = 0;
/** Steps of about a nanosecond each, counted the same on every machine. */
export let work: f64 = 0;
/** The largest bound of a cell that had to be given up. */
export let abandoned: i32 = i32.MIN_VALUE;

export let stack: Cell | null = null;
/** The children of the cell at hand, by rising bound. */
let offered: Cell | null = null;

export function setCutoff(score: i32): void {
  cutoff = score;
}

export function spend(steps: i32): void {
  work += steps;
}

export function improve(score: i32): void {
  cutoff = improved(score);
}

export function abandon(bound: i32): void {
  abandoned = max(abandoned, bound);
}

export function clear(): void {
  stack = null;
  offered = null;
}

/** Adds a child of the cell at hand. */
export function offer(cell: Cell, kind: Kind, bound: i32): void {
  cell.kind = kind;
  cell.bound = bound;
  let before: Cell | null = null;
  let after = offered;
  while (after && after.bound < bound) {
    before = after;
    after = after.next;
  }
  cell.next = after;
  if (before) before.next = cell;
  else offered = cell;
}

/** Puts the offered cells on the stack, the most promising on top. */
export function settle(): void {
  for (let cell = offered; cell; cell = offered) {
    offered = cell.next;
    cell.mark = top;
    cell.next = stack;
    stack = cell;
  }
}

export function pop(): Cell {
  const cell = changetype<Cell>(stack);
  stack = cell.next;
  return cell;
}

/** Takes a cell other than the top one out of the stack. */
export function remove(cell: Cell): void {
  let before = changetype<Cell>(stack);
  while (before.next != cell) before = changetype<Cell>(before.next);
  before.next = cell.next;
}
