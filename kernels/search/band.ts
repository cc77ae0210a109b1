// The inner loops of the boxes, four points to an instruction.
//
// A band lists the points that a box of rules leaves in doubt. Over the box's directions a point's projection
// lies strictly between the whole numbers `low` and `high`. All arithmetic is exact in 32 bits or rounds outward.
import { spend } from './cells';
import { Span, record, span } from './memory';
import { pointCount } from './points';

/** Four arrays, each filled up to a multiple of four with weightless points far below every threshold. */
@unmanaged
export class Band {
  count: i32;
  low: Span<i32>;
  high: Span<i32>;
  weight: Span<i32>;
  point: Span<i32>;
}

export function newBand(capacity: i32): Band {
  const band = record<Band>();
  band.low = span<i32>(capacity + 8);
  band.high = span<i32>(capacity + 8);
  band.weight = span<i32>(capacity + 8);
  band.point = span<i32>(capacity + 8);
  return band;
}

export function close(band: Band, count: i32): void {
  band.count = count;
  band.low.setLanes(count, i32x4.splat(-(1 << 30)));
  band.high.setLanes(count, i32x4.splat(-(1 << 30)));
  band.weight.setLanes(count, i32x4.splat(0));
  band.point.setLanes(count, i32x4.splat(pointCount));
}

/**
 * Narrows the projections for both halves of a range of directions. Half the range is 2^-shift, so the
 * upper half adds that share of a positive coordinate to `low` and takes that of a negative one from `high`.
 */
export function halve(band: Band, coordinate: Span<i32>, shift: i32, lower: Band, upper: Band): void {
  const zero = i32x4.splat(0);
  const point = band.point;
  const lows = band.low;
  const highs = band.high;
  const lowerLow = lower.low;
  const lowerHigh = lower.high;
  const upperLow = upper.low;
  const upperHigh = upper.high;
  for (let at = 0, count = band.count; at < count; at += 4) {
    const x = i32x4(
      coordinate[point[at]],
      coordinate[point[at + 1]],
      coordinate[point[at + 2]],
      coordinate[point[at + 3]],
    );
    const above = i32x4.shr_s(i32x4.max_s(x, zero), shift);
    const below = i32x4.shr_s(i32x4.max_s(i32x4.neg(x), zero), shift);
    const low = lows.lanes(at);
    const high = highs.lanes(at);
    lowerLow.setLanes(at, i32x4.add(low, below));
    lowerHigh.setLanes(at, i32x4.sub(high, above));
    upperLow.setLanes(at, i32x4.add(low, above));
    upperHigh.setLanes(at, i32x4.sub(high, below));
  }
  spend(band.count);
}

export const MAX_BINS = 512;
/** After `tally`, `sums[b + 1]` is the weight of the points that count as firing in bin b. */
export const sums = span<i32>(MAX_BINS + 8);

/**
 * Bins the thresholds from `start` in steps of 2^shift, and returns the largest of `sums`. A positive point
 * counts in the bins that begin at or below its `high`, a negative one in those that end at or below its `low`.
 */
export function tally(band: Band, start: i32, shift: i32, bins: i32): i32 {
  const zero = i32x4.splat(0);
  const last = i32x4.splat(bins);
  const origin = i32x4.splat(start);
  const lows = band.low;
  const highs = band.high;
  const weights = band.weight;
  const slots = sums;
  for (let slot = 0; slot <= bins; slot += 4) slots.setLanes(slot, zero);
  for (let at = 0, count = band.count; at < count; at += 4) {
    const positive = i32x4.gt_s(weights.lanes(at), zero);
    const end = v128.bitselect(highs.lanes(at), lows.lanes(at), positive);
    const bin = i32x4.sub(i32x4.shr_s(i32x4.sub(end, origin), shift), positive);
    const slot = i32x4.min_s(i32x4.max_s(bin, zero), last);
    slots[i32x4.extract_lane(slot, 0)] += weights[at];
    slots[i32x4.extract_lane(slot, 1)] += weights[at + 1];
    slots[i32x4.extract_lane(slot, 2)] += weights[at + 2];
    slots[i32x4.extract_lane(slot, 3)] += weights[at + 3];
  }
  let sum = 0;
  let most = i32.MIN_VALUE;
  for (let slot = bins; slot > 0; slot--) {
    sum += slots[slot];
    slots[slot] = sum;
    most = max(most, sum);
  }
  spend(band.count + bins + 30);
  return most;
}

/** For each set of four lanes, the shuffle that moves those lanes to the front. */
const packings = span<v128>(16);
for (let lanes = 0; lanes < 16; lanes++) {
  const bytes = changetype<Span<i32>>(packings);
  for (let to = 0, rest = lanes; rest; to++, rest &= rest - 1) {
    bytes[4 * lanes + to] = 0x03020100 + 0x04040404 * ctz(rest);
  }
}

/** Copies the points that thresholds from `start` to `end` leave in doubt, and sums those that surely fire. */
export function sift(band: Band, start: i32, end: i32, kept: Band): i32 {
  const starts = i32x4.splat(start);
  const ends = i32x4.splat(end);
  const lows = band.low;
  const highs = band.high;
  const weights = band.weight;
  const points = band.point;
  const keptLow = kept.low;
  const keptHigh = kept.high;
  const keptWeight = kept.weight;
  const keptPoint = kept.point;
  let firing = i32x4.splat(0);
  let to = 0;
  for (let at = 0, count = band.count; at < count; at += 4) {
    const low = lows.lanes(at);
    const high = highs.lanes(at);
    const weight = weights.lanes(at);
    const mayMiss = i32x4.lt_s(low, ends);
    firing = i32x4.add(firing, v128.andnot(weight, mayMiss));
    const lanes = i32x4.bitmask(v128.and(mayMiss, i32x4.gt_s(high, starts)));
    const packing = packings[lanes];
    keptLow.setLanes(to, i8x16.swizzle(low, packing));
    keptHigh.setLanes(to, i8x16.swizzle(high, packing));
    keptWeight.setLanes(to, i8x16.swizzle(weight, packing));
    keptPoint.setLanes(to, i8x16.swizzle(points.lanes(at), packing));
    to += popcnt(lanes);
  }
  spend(band.count + 30);
  close(kept, to);
  return (
    i32x4.extract_lane(firing, 0) +
    i32x4.extract_lane(firing, 1) +
    i32x4.extract_lane(firing, 2) +
    i32x4.extract_lane(firing, 3)
  );
}

/**
 * Writes ends for `tally` that are as bad as can be for the box's central direction, whose projection is
 * within `slack` of the middle. Bin b then holds a score that the threshold at its beginning surely reaches.
 */
export function centre(band: Band, slack: i32, shift: i32, ends: Band): void {
  const down = i32x4.splat(slack);
  const up = i32x4.splat(slack + (1 << shift));
  for (let at = 0; at < band.count; at += 4) {
    const middle = i32x4.add(i32x4.shr_s(band.low.lanes(at), 1), i32x4.shr_s(band.high.lanes(at), 1));
    ends.high.setLanes(at, i32x4.sub(middle, down));
    ends.low.setLanes(at, i32x4.add(middle, up));
  }
}
