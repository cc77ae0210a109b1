// From rows to the points of one subset of features.
//
// A column is a code per row: the rank of its value (-1 for a missing value) or the index of its level. Rows that
// agree on all axes but the last lie on one line. Walking the rows in the order of the last axis merges
// duplicates and, in the same pass, gives a bound: a halfspace takes an end of every line, the same end of each.
import { clear, spend } from './cells';
import { Span, release, span, take, top, zeros } from './memory';

/** The most features in a subset. Kept equal to MAX_FAN_IN in src/solvers/halfspace/features.ts. */
export const MAX_AXES = 8;

export function perAxis<T>(): Span<T> {
  return changetype<Span<T>>(take(8 * (MAX_AXES + 1)));
}

// For each axis: its codes, its integers by rank (none for a level), its number of values, and its level.
const codes = perAxis<Span<i32>>();
const values = perAxis<Span<f64>>();
export const distinct = perAxis<i32>();
const levels = perAxis<i32>();
/** For each axis, the sign that its weight may have: 1, -1, or 0 for either. */
export const signs = perAxis<i32>();

export let rows = 0;
export let rowWeight = changetype<Span<i32>>(0);
let rowStake = changetype<Span<u64>>(0);
let keepsZeros = false;
let subsetMemory: usize = 0;

/** The number of axes, d. */
export let axes = 0;
export let pointCount = 0;
/** For each point, its summed weight and one of its rows. */
export let weight = changetype<Span<i32>>(0);
export let rowOf = changetype<Span<i32>>(0);
/** For each row, its line, and its point before `place` or -1 if it has a missing value. */
export let lineOf = changetype<Span<i32>>(0);
export let pointOf = changetype<Span<i32>>(0);
export let lineCount = 0;
/** For each axis, the points' integers. One of 2^53 or more is only the nearest double. */
export const coordinates = perAxis<Span<f64>>();
/** What every rule on this subset gains by sending the rows with a missing value to their better side. */
export let missingGain = 0;
/** Under a recall constraint, the stake (see budget.ts) of each point, and of the rows with a missing value. */
export let hasBudgets = false;
export let stake = changetype<Span<u64>>(0);
export let missingStake: u64 = 0;

/** Ends the loading of columns. Points of weight zero will be dropped, unless they are rounded or have a stake. */
export function setRows(count: i32, weights: Span<i32>, rounded: bool, stakes: Span<u64>): void {
  rows = count;
  subsetMemory = top;
  rowWeight = weights;
  rowStake = stakes;
  hasBudgets = changetype<usize>(stakes) != 0;
  keepsZeros = rounded || hasBudgets;
}

export function setAxis(
  axis: i32,
  code: Span<i32>,
  integers: Span<f64>,
  count: i32,
  level: i32,
  sign: i32,
): void {
  codes[axis] = code;
  values[axis] = integers;
  distinct[axis] = count;
  levels[axis] = level;
  signs[axis] = sign;
}

/** Which of an axis's `distinct` values a row has, or -1 for a missing one. */
export function digitOf(axis: i32, row: i32): i32 {
  return levels[axis] < 0 ? codes[axis][row] : i32(codes[axis][row] == levels[axis]);
}

/** Appends an axis's codes to the rows' line numbers as one more digit. A missing value makes the number -1. */
function appendDigit(line: Span<i32>, axis: i32): void {
  const code = codes[axis];
  const radix = i32x4.splat(distinct[axis]);
  const level = i32x4.splat(levels[axis]);
  const isLevel = levels[axis] >= 0;
  for (let row = 0; row < rows; row += 4) {
    const before = line.lanes(row);
    const digit = isLevel ? i32x4.neg(i32x4.eq(code.lanes(row), level)) : code.lanes(row);
    const missing = i32x4.shr_s(v128.or(before, digit), 31);
    line.setLanes(row, v128.or(i32x4.add(i32x4.mul(before, radix), digit), missing));
  }
}

/** All that is left of `appendDigit` once every row has a line of its own. */
function markMissing(line: Span<i32>, axis: i32): void {
  const code = codes[axis];
  for (let row = 0; row < rows; row += 4)
    line.setLanes(row, v128.or(line.lanes(row), i32x4.shr_s(code.lanes(row), 31)));
}

/** Does what `appendDigit` does where the numbers would grow too large: hashes the pairs and counts them off. */
function renumber(line: Span<i32>, axis: i32): i32 {
  const mark = top;
  const bits = 33 - clz(rows);
  const slots = zeros<i32>(1 << bits);
  const pairs = span<u64>(rows + 1);
  const code = codes[axis];
  const level = levels[axis];
  let count = 0;
  for (let row = 0; row < rows; row++) {
    const digit = level < 0 ? code[row] : i32(code[row] == level);
    if ((line[row] | digit) < 0) {
      line[row] = -1;
      continue;
    }
    const pair = ((<u64>line[row]) << 32) | (<u64>digit);
    // Fibonacci hashing: the multiplier is 2^32 over the golden ratio.
    let slot = <i32>((<u32>(line[row] * distinct[axis] + digit) * <u32>0x9e3779b9) >> (32 - bits));
    while (slots[slot] && pairs[slots[slot]] != pair) slot = (slot + 1) & ((1 << bits) - 1);
    if (!slots[slot]) {
      slots[slot] = ++count;
      pairs[count] = pair;
    }
    line[row] = slots[slot] - 1;
  }
  release(mark);
  spend(4 * rows);
  return count;
}

/** The walk along one line: its last point plus one, and the sum of its weights so far with that sum's extremes. */
@unmanaged
class Line {
  last: i32;
  sum: i32;
  least: i32;
  most: i32;
}

/**
 * Merges the rows into points on the first `count` axes, and returns a bound on every rule's score.
 * `order` lists the rows by their rank on the last axis, or is absent if that axis is a level.
 */
export function gather(count: i32, order: Span<i32>): i32 {
  clear();
  release(subsetMemory);
  axes = count;
  weight = span<i32>(rows);
  rowOf = span<i32>(rows);
  if (hasBudgets) stake = zeros<u64>(rows);
  missingStake = 0;
  const ranked = changetype<usize>(order) != 0;
  pointOf = span<i32>(rows);
  lineOf = zeros<i32>(rows);
  lineCount = 1;
  const mark = top;
  let isEachAlone = false;
  for (let axis = 0; axis < count - i32(ranked); axis++) {
    if (isEachAlone) markMissing(lineOf, axis);
    else if (<i64>lineCount * distinct[axis] > <i64>rows) {
      lineCount = renumber(lineOf, axis);
      isEachAlone = lineCount == rows;
    } else {
      appendDigit(lineOf, axis);
      lineCount *= distinct[axis];
    }
  }
  const lines = changetype<usize>(zeros<v128>(lineCount));
  const ranks = ranked ? distinct[count - 1] : 1;
  const isDense = <i64>lineCount * ranks <= <i64>rows;
  const missingSum =
    ranked && !isDense ? walk(lines, order, codes[count - 1]) : tabulate(lines, ranked ? count - 1 : -1);
  missingGain = max(missingSum, 0);
  let upperEnds = 0;
  let lowerEnds = 0;
  for (let index = 0; index < lineCount; index++) {
    const line = changetype<Line>(lines + 16 * index);
    upperEnds += line.sum - min(line.least, line.sum);
    lowerEnds += max(line.most, line.sum);
  }
  release(mark);
  spend((isDense ? 2 : 4) * rows + 1000);
  return missingGain + endsBound(upperEnds, lowerEnds, ranked ? signs[count - 1] : 0);
}

/** The better of taking every line's best upper end and its best lower end, as far as the axis's sign allows. */
export function endsBound(upperEnds: i32, lowerEnds: i32, sign: i32): i32 {
  return sign > 0 ? upperEnds : sign < 0 ? lowerEnds : max(upperEnds, lowerEnds);
}

/** Makes the points, and returns the summed weight of the rows with a missing value. */
function walk(lines: usize, order: Span<i32>, rank: Span<i32>): i32 {
  const rankOf = span<i32>(rows);
  const rowLines = lineOf;
  const rowPoints = pointOf;
  const sums = weight;
  const firstRows = rowOf;
  const hasStakes = hasBudgets;
  let missingSum = 0;
  let count = 0;
  for (let index = 0; index < rows; index++) {
    const row = order[index];
    const added = rowWeight[row];
    if ((rowLines[row] | rank[row]) < 0) {
      rowPoints[row] = -1;
      missingSum += added;
      if (hasStakes) missingStake += rowStake[row];
      continue;
    }
    const line = changetype<Line>(lines + 16 * rowLines[row]);
    const point = line.last - 1;
    if (point >= 0 && rankOf[point] == rank[row]) sums[point] += added;
    else {
      line.least = min(line.least, line.sum);
      line.most = max(line.most, line.sum);
      sums[count] = added;
      firstRows[count] = row;
      rankOf[count] = rank[row];
      line.last = ++count;
    }
    line.sum += added;
    rowPoints[row] = line.last - 1;
    if (hasStakes) stake[line.last - 1] += rowStake[row];
  }
  pointCount = count;
  return missingSum;
}

/** Does what `walk` does where a table of every line and rank is small. `last` is the ranked axis, or -1. */
function tabulate(lines: usize, last: i32): i32 {
  const ranks = last < 0 ? 1 : distinct[last];
  const size = lineCount * ranks;
  const keys = pointOf;
  memory.copy(changetype<usize>(keys), changetype<usize>(lineOf), 4 * rows);
  if (last >= 0) appendDigit(keys, last);
  // Entry -1 is for the rows with a missing value. `members` holds a row plus one, and later a point.
  const sums = zeros<i32>(size + 1).from(1);
  const members = zeros<i32>(size + 1).from(1);
  const weights = rowWeight;
  const count = rows;
  for (let row = 0; row < count; row++) {
    sums[keys[row]] += weights[row];
    members[keys[row]] = row + 1;
  }
  pointCount = 0;
  for (let index = 0, key = 0; index < lineCount; index++) {
    const line = changetype<Line>(lines + 16 * index);
    for (const end = key + ranks; key < end; key++) {
      if (!members[key]) continue;
      line.least = min(line.least, line.sum);
      line.most = max(line.most, line.sum);
      line.sum += sums[key];
      weight[pointCount] = sums[key];
      rowOf[pointCount] = members[key] - 1;
      members[key] = pointCount++;
    }
  }
  members[-1] = -1;
  for (let row = 0; row < count; row++) keys[row] = members[keys[row]];
  for (let row = 0; hasBudgets && row < count; row++) {
    if (keys[row] < 0) missingStake += rowStake[row];
    else stake[keys[row]] += rowStake[row];
  }
  return sums[-1];
}

/** Gives the gathered points their coordinates, and returns their number. */
export function place(): i32 {
  const sums = weight;
  const firstRows = rowOf;
  const keepsAll = keepsZeros;
  let count = 0;
  for (let point = 0, end = pointCount; point < end; point++) {
    const sum = sums[point];
    sums[count] = sum;
    firstRows[count] = firstRows[point];
    count += i32(keepsAll) | i32(sum != 0);
  }
  pointCount = count;
  for (let axis = 0; axis < axes; axis++) {
    const x = span<f64>(count);
    const code = codes[axis];
    const level = levels[axis];
    const integers = values[axis];
    if (level < 0) for (let point = 0; point < count; point++) x[point] = integers[code[firstRows[point]]];
    else for (let point = 0; point < count; point++) x[point] = f64(code[firstRows[point]] == level);
    coordinates[axis] = x;
  }
  spend(count * axes);
  return count;
}

/** Removes an axis that the others determine. The later axes move down. */
export function dropAxis(dropped: i32): void {
  axes--;
  for (let axis = dropped; axis < axes; axis++) {
    coordinates[axis] = coordinates[axis + 1];
    setAxis(axis, codes[axis + 1], values[axis + 1], distinct[axis + 1], levels[axis + 1], signs[axis + 1]);
  }
}

export function pointRows(): Span<i32> {
  return rowOf;
}
