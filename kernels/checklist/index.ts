// Checklists: the branch and bound over a tree of items, and the step of the annealing that starts it.
//
// A cell gives each of its N slots a node of the tree, and holds every checklist that takes an item from under
// each. A node's plane j has the rows on which some j of its items are right together, so counting the planes
// takes every row to be as lucky as it can be, which bounds the loss. A histogram gives a stronger bound, in which
// some slots take real items. Splitting a node deals its slots to its two children in every possible way. With a
// leaf in each slot the count is the loss.
import { Span } from '../search/memory';
import { mayReach } from './choices';
import { isBeaten, isExcluded, mostLoss, spare } from './cutoff';
import { axes, fillHistogram, lineLength } from './histogram';
import { found, mixing } from './host';
import {
  addWork,
  chosen,
  count,
  critical,
  keepCritical,
  planeAt,
  rowCount,
  weigh,
  weighingWork,
  work,
  wrong,
} from './rows';
import { CELL, IS_COUNTED, NEEDED, Node, SIZE, SLOTS, cell, nodeAt, nodeIn, repeats } from './tree';

export { take } from '../search/memory';
export { setChoices } from './choices';
export { incumbentAddress, setConstraints, setLimit } from './cutoff';
export { setHistogram } from './histogram';
export { setLayers, setPlanes, work } from './rows';
export { setNodes } from './tree';

/** The histogram's costs are the rows' without this many low bits. */
let droppedBits: i64 = 0;
/** The most entries in a class of the histogram. */
let mostEntries: f64 = 0;
/** The share of a cell's checklists that splitting alone is expected to weigh. */
let weighedShare: f64 = 0;
/** A cell of fewer checklists is not worth the bound from mixing. */
let mixingFrom: f64 = 0;

export function setBounds(bits: i32, entries: f64, share: f64, checklists: f64): void {
  droppedBits = bits;
  mostEntries = entries;
  weighedShare = share;
  mixingFrom = checklists;
}

export function cellAddress(): Span<i32> {
  return cell;
}

/** Lists the planes of the slots that have no bit in `skipped`. Plane -1 is right everywhere. */
function choosePlanes(skipped: i32): void {
  for (let slot = 0, repeat = 0, at = 0; slot < cell[SIZE]; slot++) {
    const node = nodeIn(slot);
    repeat = slot > 0 && cell[SLOTS + slot] == cell[SLOTS + slot - 1] ? repeat + 1 : 0;
    if (!((skipped >> slot) & 1)) chosen[at++] = planeAt(node.column < 0 ? -1 : node.firstPlane + repeat);
  }
}

/** The first slot of the widest node that is not a leaf, among those that have no bit in `skipped`, or -1. */
function widestSlot(skipped: i32): i32 {
  let widest = -1;
  let most = -1;
  for (let slot = 0; slot < cell[SIZE]; slot++) {
    const node = nodeIn(slot);
    if (node.left < 0 || node.width <= most || (skipped >> slot) & 1) continue;
    most = node.width;
    widest = slot;
  }
  return widest;
}

let stack = changetype<Span<i32>>(0);
let height = 0;

function push(isCounted: bool): void {
  const start = CELL * height++;
  for (let at = 0; at < SLOTS + cell[SIZE]; at++) stack[start + at] = cell[at];
  stack[start + IS_COUNTED] = <i32>isCounted;
}

/** Deals the slots of the node in slot `first` to its children, in each way that these can take. */
function deal(first: i32): void {
  if (!cell[NEEDED]) return;
  const node = nodeIn(first);
  const slots = repeats(first);
  const left = nodeAt(node.left);
  const right = nodeAt(node.right);
  const most = min(left.most, slots - right.fewest);
  for (let toLeft = max(left.fewest, slots - right.most); toLeft <= most; toLeft++) {
    for (let at = 0; at < slots; at++) cell[SLOTS + first + at] = at < toLeft ? node.left : node.right;
    push(node.column < 0);
  }
}

/** What the last count found. */
let misses: i64 = 0;
let alarms: i64 = 0;

function isCountBeaten(needed: i32): bool {
  count(cell[SIZE], needed, true);
  misses = weigh(wrong, critical, true);
  if (isBeaten(misses, 0)) return true;
  count(cell[SIZE], cell[SIZE] - needed + 1, false);
  alarms = weigh(wrong, critical, false);
  return isBeaten(misses, alarms);
}

/** Closes each M that counting the planes rules out. */
function closeByCounts(): void {
  choosePlanes(0);
  for (let rest = cell[NEEDED]; rest; rest &= rest - 1)
    if (isCountBeaten(ctz(rest))) cell[NEEDED] ^= rest & -rest;
}

/**
 * Puts each child of a node into a slot that it has alone. The other slots stay as they were counted, so a child
 * adds to the faults just the critical rows that it drops. It goes on down while the nodes are wider than `until`.
 */
function descend(slot: i32, parent: Node, until: i32): void {
  for (let side = 0; side < 2; side++) {
    const index = side ? parent.left : parent.right;
    const node = nodeAt(index);
    const plane = planeAt(node.firstPlane);
    cell[SLOTS + slot] = index;
    const missed = misses + weigh(critical, plane, true);
    if (isBeaten(missed, alarms) || isBeaten(missed, alarms + weigh(critical, plane, false))) continue;
    if (node.left >= 0 && node.width > until) descend(slot, node, until);
    else if (until < 0) found();
    else push(false);
  }
}

/** Bounds the cell by counts alone, and splits `slot`, which is its widest or a leaf. */
function expandByCounts(slot: i32): void {
  if (repeats(slot) > 1) {
    closeByCounts();
    return deal(slot);
  }
  const index = cell[SLOTS + slot];
  const node = nodeAt(index);
  const next = widestSlot(1 << slot);
  choosePlanes(0);
  for (let rest = cell[NEEDED]; rest; rest &= rest - 1) {
    cell[NEEDED] = rest & -rest;
    cell[SLOTS + slot] = index;
    if (isCountBeaten(ctz(rest))) continue;
    if (node.left < 0) found();
    else {
      keepCritical(chosen[slot]);
      descend(slot, node, next < 0 ? -1 : nodeIn(next).width >> 1);
    }
  }
}

/** The entries in a class of the histogram over the axes that were chosen, and about how many choices of items they offer. */
let entries: f64 = 0;
let choices: f64 = 0;

/** Makes axes of the longest nodes that fit, each with all of its slots. Returns a bit for each of those slots. */
function chooseAxes(): i32 {
  let taken = 0;
  entries = choices = 1;
  for (let seen = 0, longest = longestSlot(0); longest >= 0; longest = longestSlot(seen)) {
    const node = nodeIn(longest);
    const slots = repeats(longest);
    const bits = ((1 << slots) - 1) << longest;
    seen |= bits;
    let grown = taken ? entries * (node.length + 1) : <f64>lineLength(node);
    for (let at = 1; at < slots; at++) grown *= node.length + 1;
    if (grown > mostEntries) continue;
    for (let at = 0; at < slots; at++) {
      axes[popcnt(taken) + at] = node;
      choices *= <f64>node.items / (at + 1);
    }
    taken |= bits;
    entries = grown;
  }
  return taken;
}

/** The first slot of the longest axis, among those that have no bit in `skipped`, or -1. */
function longestSlot(skipped: i32): i32 {
  let longest = -1;
  for (let slot = 0, length = 0; slot < cell[SIZE]; slot++) {
    if (nodeIn(slot).length <= length || (skipped >> slot) & 1) continue;
    longest = slot;
    length = nodeIn(slot).length;
  }
  return longest;
}

/** Closes each M that the histogram over these slots rules out. Its costs are rounded down, so it can only miss some. */
function closeByHistogram(onAxes: i32): void {
  const open = cell[NEEDED];
  if (!open) return;
  choosePlanes(onAxes);
  fillHistogram(popcnt(onAxes), cell[SIZE] - popcnt(onAxes), ctz(open), 31 - clz(open));
  const loss = <i32>(mostLoss() >> droppedBits);
  for (let rest = open; rest; rest &= rest - 1)
    if (!mayReach(ctz(rest), loss, <i32>(spare >> droppedBits))) cell[NEEDED] ^= rest & -rest;
}

/**
 * Splits a cell in which `slot` spans columns. A column of two items is decided first, because it gains little from a
 * histogram. Once the other slots have items, one count bounds all choices of the columns that are left.
 */
function expandColumns(slot: i32): void {
  let isDecided = true;
  for (let other = 0; other < cell[SIZE]; other++) {
    const node = nodeIn(other);
    if (node.column < 0 || node.left < 0) continue;
    if (node.items == 2) return deal(other);
    isDecided = false;
  }
  if (isDecided && !cell[IS_COUNTED]) closeByCounts();
  deal(slot);
}

function isMixingBeaten(): bool {
  let checklists: f64 = 1;
  for (let slot = 0; slot < cell[SIZE]; slot++) checklists *= nodeIn(slot).items;
  return checklists >= mixingFrom && isBeaten(0, <i64>mixing(<f64>mostLoss()));
}

function expand(): void {
  addWork(10 * cell[SIZE]);
  if (isBeaten(0, 0) || isExcluded()) return;
  const slot = max(widestSlot(0), 0);
  if (nodeIn(slot).column < 0) return expandColumns(slot);
  if (isMixingBeaten()) return;
  const onAxes = chooseAxes();
  // The work of each bound, for one M.
  const histogramWork = choices / 6 + entries + <f64>rowCount() / popcnt(cell[NEEDED]);
  if (popcnt(onAxes) < 2 || weighedShare * choices * weighingWork() < histogramWork)
    return expandByCounts(slot);
  if (weighingWork() < histogramWork / 4) closeByCounts();
  closeByHistogram(onAxes);
  // Splitting an axis does not raise the bound, so it comes last, to find the checklist that is within the limit.
  const other = widestSlot(onAxes);
  deal(other < 0 ? slot : other);
}

/** Takes a stack of cells, with room above them for the children along one path through the tree. */
export function open(cells: Span<i32>, length: i32): void {
  stack = cells;
  height = length;
}

/** Expands cells, depth first, for about this much work. Returns the number that are still open. */
export function run(steps: f64): i32 {
  for (const until = work + steps; height > 0 && work < until;) {
    height--;
    for (let at = 0; at < CELL; at++) cell[at] = stack[CELL * height + at];
    expand();
  }
  return height;
}

/** Writes the misses and false alarms that each item would give in the first slot of a cell of leaves. */
export function weighItems(items: i32, faults: Span<f64>): void {
  const size = cell[SIZE];
  const needed = ctz(cell[NEEDED]);
  choosePlanes(0);
  // Plane -1 is right everywhere, so the critical rows are those that the slot decides.
  chosen[0] = planeAt(-1);
  for (let label = 0; label < 2; label++) {
    const isPositive = label == 0;
    count(size, isPositive ? needed : size - needed + 1, isPositive);
    const lost = weigh(wrong, critical, isPositive);
    for (let item = 0; item < items; item++)
      faults[2 * item + label] = <f64>(lost + weigh(critical, planeAt(item), isPositive));
  }
}
