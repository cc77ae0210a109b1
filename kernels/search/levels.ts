// Subsets that end in a level, bounded without gathering them.
//
// Many subsets share all features but one. Those are gathered once, and their points laid out line by line. A level
// splits each line in two, so the bound of points.ts needs only the rows that have the level, and one scan.
import { spend } from './cells';
import { Span, release, span, top, zeros } from './memory';
import {
  missingGain,
  endsBound,
  lineCount,
  lineOf,
  pointCount,
  pointOf,
  rowOf,
  rowWeight,
  rows,
  weight,
} from './points';

/** Each row's slot. The slots hold the prefix's points by line and then by rank, and a last one takes the missing values. */
let slotOf = changetype<Span<i32>>(0);
/** For each slot, the weight of all of its rows, and of those with the level. The second is zero between calls. */
let totals = changetype<Span<i32>>(0);
let shares = changetype<Span<i32>>(0);
/** The slot after each line's last. */
let ends = changetype<Span<i32>>(0);
let lines = 0;
let prefixGain = 0;

/** Takes the space that outlasts a subset. */
export function startLevels(count: i32): void {
  slotOf = span<i32>(count);
  totals = span<i32>(count);
  shares = zeros<i32>(count + 1);
  ends = span<i32>(count + 1);
}

/** Lists the rows by level. The first `levels` + 1 entries say where each level's rows begin. */
export function sortByLevel(codes: Span<i32>, count: i32, levels: i32): Span<i32> {
  const list = zeros<i32>(levels + 1 + count);
  list[0] = levels + 1;
  for (let row = 0; row < count; row++) list[codes[row]]++;
  for (let level = 1; level <= levels; level++) list[level] += list[level - 1];
  for (let row = 0; row < count; row++) list[--list[codes[row]]] = row;
  return list;
}

/** Makes the gathered subset the prefix. */
export function keepPrefix(): void {
  const mark = top;
  const next = zeros<i32>(lineCount);
  for (let point = 0; point < pointCount; point++) next[lineOf[rowOf[point]]]++;
  lines = 0;
  for (let line = 0, end = 0; line < lineCount; line++) {
    const size = next[line];
    next[line] = end;
    end += size;
    if (size) ends[lines++] = end;
  }
  // Entry -1 is for the rows with a missing value.
  const slots = span<i32>(pointCount + 1).from(1);
  slots[-1] = rows;
  for (let point = 0; point < pointCount; point++) {
    const line = lineOf[rowOf[point]];
    slots[point] = next[line];
    totals[next[line]] = weight[point];
    next[line]++;
  }
  for (let row = 0; row < rows; row++) slotOf[row] = slots[pointOf[row]];
  prefixGain = missingGain;
  release(mark);
  spend(rows + 3 * pointCount);
}

/** What `gather` would return for the prefix and one level. `sign` is that of the prefix's last axis. */
export function boundWithLevel(list: Span<i32>, level: i32, sign: i32): i32 {
  const slots = slotOf;
  const weights = rowWeight;
  const all = totals;
  const some = shares;
  for (let at = list[level], end = list[level + 1]; at < end; at++)
    some[slots[list[at]]] += weights[list[at]];
  // Lane 0 walks a line's rows with the level, and lane 1 those without.
  const zero = i32x4.splat(0);
  let upperEnds = zero;
  let lowerEnds = zero;
  let slot = 0;
  for (let line = 0; line < lines; line++) {
    let sum = zero;
    let least = zero;
    let most = zero;
    for (const end = ends[line]; slot < end; slot++) {
      sum = i32x4.add(sum, i32x4.replace_lane(i32x4.splat(some[slot]), 1, all[slot] - some[slot]));
      some[slot] = 0;
      least = i32x4.min_s(least, sum);
      most = i32x4.max_s(most, sum);
    }
    upperEnds = i32x4.add(upperEnds, i32x4.sub(sum, least));
    lowerEnds = i32x4.add(lowerEnds, most);
  }
  spend(list[level + 1] - list[level] + 2 * slot + 500);
  return prefixGain + endsBound(bothLanes(upperEnds), bothLanes(lowerEnds), sign);
}

function bothLanes(sums: v128): i32 {
  return i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 1);
}
