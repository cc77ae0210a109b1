// A histogram of the rows, from which choices.ts reads the loss of every choice of items for some slots.
//
// Those slots are its axes. A row's position along an axis tells which of the axis's tests hold on it. Its class is
// the number of the other slots that hold, taken as luckily as their planes allow. A positive row adds minus its cost,
// and a negative row plus its cost. In the finished array of a class, entry (j1, ..., jd) sums the rows on which test j
// of each axis holds, and an axis's last entry stands for all rows. A line along the first axis fills whole vectors:
// its tests, and then a vector with the sum of all rows in each lane.
import { Span, span, zeros } from '../search/memory';
import { MOST_ITEMS, addWork, chosen, positiveRows, rowCount } from './rows';
import { CUMULATIVE, Node } from './tree';

/** By column, each row's rank. */
let ranks = changetype<Span<Span<i32>>>(0);
/** Each row's signed cost, rounded toward 0 in a unit in which their sizes sum to under 2^30. */
let costs = changetype<Span<i32>>(0);
/** Under a recall target a line has two parts, so that the positive and the negative rows are summed apart. */
export let parts = 1;

/** For each row, its entry's offset in bytes: within a class, and within the histogram. */
let offsets = changetype<Span<i32>>(0);
let entries = changetype<Span<i32>>(0);
let histogram: usize = 0;
/** The array of a class without rows. */
export let empty: usize = 0;

/** `most` is the most entries in a class, and `size` the most slots. */
export function setHistogram(
  byColumn: Span<Span<i32>>,
  signed: Span<i32>,
  isSplit: bool,
  most: i32,
  size: i32,
): void {
  ranks = byColumn;
  costs = signed;
  parts = isSplit ? 2 : 1;
  offsets = span<i32>(rowCount());
  entries = span<i32>(rowCount());
  histogram = changetype<usize>(span<i32>(size * most));
  empty = changetype<usize>(zeros<i32>(most));
}

/** There are at least two. Equal ones are side by side. */
export const axes = span<Node>(MOST_ITEMS);
export let axisCount = 0;
/** The bytes of an array with this many axes. With none, those of one part of a line. */
export const strides = span<usize>(MOST_ITEMS + 1);
/** The axes that `offsets` and `strides` are for, ended by 0. */
const located = zeros<usize>(MOST_ITEMS + 1);
/** The classes that are kept. The last one also has the rows of those above it. */
let firstClass = 0;
export let lastClass = 0;

export function lineLength(axis: Node): i32 {
  return parts * (((axis.length + 3) & ~3) + 4);
}

export function classAt(holding: i32): usize {
  if (holding < firstClass || holding > lastClass) return empty;
  return histogram + <usize>(holding - firstClass + 1) * strides[axisCount];
}

/** Adds an axis's share to each row's offset. Along a line, the last position comes after the lanes that fill it up. */
function locateAlong(at: i32): void {
  const axis = axes[at];
  const own = ranks[axis.column];
  const out = offsets;
  const shift = i32x4.splat(axis.shift);
  const start = i32x4.splat(axis.start);
  const length = i32x4.splat(axis.length);
  const stride = i32x4.splat(<i32>strides[at]);
  const filling = i32x4.splat(-axis.length & 3);
  const secondPart = i32x4.splat(<i32>(strides[1] - strides[0]));
  for (let row = 0, rows = rowCount(), positives = positiveRows(); row < rows; row += 4) {
    const rank = i32x4.max_u(i32x4.sub(own.lanes(row), shift), start);
    const position = i32x4.min_u(i32x4.sub(rank, start), length);
    if (at > 0) out.setLanes(row, i32x4.add(out.lanes(row), i32x4.mul(position, stride)));
    else {
      const offset = i32x4.shl(i32x4.add(position, v128.and(i32x4.eq(position, length), filling)), 2);
      out.setLanes(row, row < positives ? offset : i32x4.add(offset, secondPart));
    }
  }
  addWork(rowCount() >> 2);
}

/** Neighbouring cells mostly have the same axes, and then the offsets stay. */
function locate(): void {
  let isKnown = located[axisCount] == 0;
  for (let at = 0; at < axisCount; at++) {
    isKnown = isKnown && located[at] == changetype<usize>(axes[at]);
    located[at] = changetype<usize>(axes[at]);
  }
  located[axisCount] = 0;
  if (isKnown) return;
  strides[1] = 4 * lineLength(axes[0]);
  strides[0] = strides[1] / parts;
  for (let at = 1; at < axisCount; at++) strides[at + 1] = strides[at] * (axes[at].length + 1);
  for (let at = 0; at < axisCount; at++) locateAlong(at);
}

/** Finds each row's class, 16 rows at a time. Those below the first class share a place before it, which is never read. */
function classify(others: i32): void {
  const stride = i32x4.splat(<i32>strides[axisCount]);
  const all = i8x16.splat(<i8>others);
  const lowest = i8x16.splat(<i8>(firstClass - 1));
  const highest = i8x16.splat(<i8>lastClass);
  const bit = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128);
  const planes = chosen;
  for (let row = 0, rows = rowCount(), positives = positiveRows(); row < rows; row += 16) {
    let right = i8x16.splat(0);
    for (let slot = 0; slot < others; slot++) {
      const pair = v128.load16_splat(changetype<usize>(planes[slot]) + (row >> 3));
      const spread = i8x16.shuffle(pair, pair, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
      right = i8x16.sub(right, i8x16.eq(v128.and(spread, bit), bit));
    }
    const holding = row < positives ? right : i8x16.sub(all, right);
    const place = i8x16.sub(i8x16.min_s(i8x16.max_s(holding, lowest), highest), lowest);
    const low = i16x8.extend_low_i8x16_u(place);
    const high = i16x8.extend_high_i8x16_u(place);
    const from = offsets.from(row);
    const to = entries.from(row);
    to.setLanes(0, i32x4.add(from.lanes(0), i32x4.mul(i32x4.extend_low_i16x8_u(low), stride)));
    to.setLanes(4, i32x4.add(from.lanes(4), i32x4.mul(i32x4.extend_high_i16x8_u(low), stride)));
    to.setLanes(8, i32x4.add(from.lanes(8), i32x4.mul(i32x4.extend_low_i16x8_u(high), stride)));
    to.setLanes(12, i32x4.add(from.lanes(12), i32x4.mul(i32x4.extend_high_i16x8_u(high), stride)));
  }
}

function addRows(): void {
  const base = histogram;
  const where = entries;
  const own = costs;
  for (let row = 0, rows = rowCount(); row < rows; row += 2) {
    const even = base + where[row];
    store<i32>(even, load<i32>(even) + own[row]);
    const odd = base + where[row + 1];
    store<i32>(odd, load<i32>(odd) + own[row + 1]);
  }
}

/** Turns sums by position into sums by test, along the lines. A lane that fills one up repeats a test, or never holds. */
function accumulateLines(from: usize, to: usize): void {
  const length = strides[0] - 16;
  const isCumulative = axes[0].flags & CUMULATIVE;
  for (let at = from; at < to; at += 16) {
    let sum = i32x4.splat(0);
    const end = at + length;
    if (isCumulative) {
      for (; at < end; at += 16) {
        let own = v128.load(at);
        own = i32x4.add(own, i64x2.shl(own, 32));
        own = i32x4.add(own, v128.and(i32x4.shuffle(own, own, 1, 1, 1, 1), i32x4(0, 0, -1, -1)));
        v128.store(at, i32x4.add(own, sum));
        sum = i32x4.add(sum, i32x4.shuffle(own, own, 3, 3, 3, 3));
      }
    } else {
      for (; at < end; at += 16) sum = i32x4.add(sum, v128.load(at));
      sum = i32x4.add(sum, i32x4.shuffle(sum, sum, 2, 3, 0, 1));
      sum = i32x4.add(sum, i32x4.shuffle(sum, sum, 1, 0, 3, 2));
    }
    v128.store(at, i32x4.add(sum, v128.load32_splat(at)));
  }
}

/** The same along a later axis: each position is added to the next one, or else to the last. */
function accumulate(axis: i32, from: usize, to: usize): void {
  const stride = strides[axis];
  const isCumulative = axes[axis].flags & CUMULATIVE;
  for (let start = from; start < to; start += strides[axis + 1]) {
    const last = start + strides[axis + 1] - stride;
    for (let own = start; own < last; own += stride) {
      const sum = isCumulative ? own + stride : last;
      for (let at: usize = 0; at < stride; at += 16)
        v128.store(sum + at, i32x4.add(v128.load(sum + at), v128.load(own + at)));
    }
  }
}

/** Makes the histogram over the first `count` axes, for M from `fewest` to `most`. The other slots' planes are `chosen`. */
export function fillHistogram(count: i32, others: i32, fewest: i32, most: i32): void {
  axisCount = count;
  firstClass = max(fewest - count, 0);
  lastClass = min(most, others);
  locate();
  const from = classAt(firstClass);
  const to = classAt(lastClass) + strides[count];
  memory.fill(from, 0, to - from);
  classify(others);
  addRows();
  accumulateLines(from, to);
  for (let axis = 1; axis < count; axis++) accumulate(axis, from, to);
  addWork(rowCount() + <i32>(((to - from) >> 5) * (count + 2)));
}
