/** The sets of checklists that the search goes through, and their sizes. */
import type { Node } from '../solver.js';
import { nodeAt, type Forest } from './forest.js';
import type { Problem } from './problem.js';

/** A set of checklists. Its priority is minus the logarithm of their number, so the smallest cell is searched first. */
export interface Cell extends Node<bigint> {
  /** Bit M is set for each M that is still open. */
  readonly needed: number;
  /** A node of the tree of items for each of the N slots, equal ones side by side. */
  readonly slots: readonly number[];
}

/** The numbers of items that a checklist can have, rising. */
export function possibleSizes({ forest: { root } }: Problem): number[] {
  return [...Array(root.most + 1).keys()].slice(Math.max(root.fewest, 1));
}

/** Returns a function that makes cells. Splitting a cell keeps the sum of the numbers of checklists. */
export function cellMaker(forest: Forest): (needed: number, slots: readonly number[]) => Cell {
  const known = new Map<number, number[]>();
  /** For each number of slots, the ways in which a node can fill them. */
  const waysUnder = (index: number): number[] => {
    if (known.has(index)) return known.get(index)!;
    const { left, right, fewest, most, column, items } = nodeAt(forest, index);
    const ways = Array<number>(most + 1).fill(0);
    if (column >= 0) {
      for (let slots = 0, sets = 1; slots <= most; sets *= (items - slots) / ++slots)
        if (slots >= fewest) ways[slots] = sets;
    } else {
      const [first, second] = [waysUnder(left), waysUnder(right)];
      for (let slots = fewest; slots <= most; slots++)
        ways[slots] = first.reduce((sum, own, taken) => sum + own * (second[slots - taken] ?? 0), 0);
    }
    known.set(index, ways);
    return ways;
  };
  return (needed, slots) => {
    let checklists = 0;
    for (let rest = needed; rest > 0; rest &= rest - 1) checklists++;
    for (let [first, end] = [0, 0]; first < slots.length; first = end) {
      while (slots[end] === slots[first]) end++;
      checklists *= waysUnder(slots[first])[end - first];
    }
    return { bound: 0n, priority: -Math.log(checklists), needed, slots };
  };
}

/** A cell for each size, with the smallest last. */
export function rootCells(problem: Problem): Cell[] {
  const makeCell = cellMaker(problem.forest);
  return possibleSizes(problem)
    .map((size) => makeCell((2 << size) - 2, Array<number>(size).fill(problem.forest.root.index)))
    .reverse();
}

export function countChecklists(cells: readonly Cell[]): number {
  return cells.reduce((sum, { priority }) => sum + Math.exp(-priority), 0);
}
