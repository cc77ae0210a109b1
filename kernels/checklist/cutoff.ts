// What the cell at hand must reach to stay open.
import { Span, span } from '../search/memory';
import { MOST_ITEMS } from './rows';
import { SIZE, cell, nodeIn } from './tree';

/** Under a recall target misses are free up to this weight, and forbidden beyond. Without one it is -1. */
export let spare: i64 = -1;

/** By column, the input that it belongs to. */
let inputs = changetype<Span<i32>>(0);
/** Sets of inputs of which a checklist may not use the whole, each ended by -1. */
let excludedSets = changetype<Span<i32>>(0);
let excludedLength = 0;

export function setConstraints(mostMisses: f64, byColumn: Span<i32>, sets: Span<i32>, length: i32): void {
  spare = <i64>mostMisses;
  inputs = byColumn;
  excludedSets = sets;
  excludedLength = length;
}

/** Cells with a larger loss are dropped. At this loss, so are those that cannot precede the incumbent. */
let limit: i64 = 0;
let incumbentMisses: i64 = 0;
let incumbentSize = 0;
const incumbent = span<i32>(MOST_ITEMS);

export function incumbentAddress(): Span<i32> {
  return incumbent;
}

export function setLimit(loss: f64, size: i32, misses: f64): void {
  limit = <i64>loss;
  incumbentSize = size;
  incumbentMisses = <i64>misses;
}

/** The most loss at which a checklist of the cell's size can win. */
export function mostLoss(): i64 {
  return limit - <i64>(cell[SIZE] > incumbentSize);
}

const firstItems = span<i32>(MOST_ITEMS);

/** Ties go to fewer items, then to fewer misses, then to earlier items. */
function losesTie(misses: i64): bool {
  const size = cell[SIZE];
  if (size != incumbentSize) return size > incumbentSize;
  if (misses != incumbentMisses) return misses > incumbentMisses;
  for (let slot = 0; slot < size; slot++) {
    const item = nodeIn(slot).firstItem;
    let at = slot;
    for (; at > 0 && firstItems[at - 1] > item; at--) firstItems[at] = firstItems[at - 1];
    firstItems[at] = item;
  }
  for (let at = 0; at < size; at++)
    if (firstItems[at] != incumbent[at]) return firstItems[at] > incumbent[at];
  return false;
}

/** Whether no checklist of the cell can win if it has at least these misses and false alarms. */
export function isBeaten(misses: i64, alarms: i64): bool {
  if (spare >= 0 && misses > spare) return true;
  const loss = spare >= 0 ? alarms : misses + alarms;
  return loss > limit || (loss == limit && losesTie(misses));
}

export function isExcluded(): bool {
  let usesAll = true;
  for (let at = 0; at < excludedLength; at++) {
    if (excludedSets[at] < 0 && usesAll) return true;
    let uses = false;
    for (let slot = 0; slot < cell[SIZE]; slot++) {
      const column = nodeIn(slot).column;
      if (column >= 0 && inputs[column] == excludedSets[at]) uses = true;
    }
    usesAll = excludedSets[at] < 0 || (usesAll && uses);
  }
  return false;
}
