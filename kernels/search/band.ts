// The inner loops of the boxes, four points to an instruction.
//
// A band lists the points that a box of rules leaves in doubt. Over the box's directions a point's projection
// lies strictly between the whole numbers `low` and `high`. All arithmetic is exact in 32 bits or rounds outward.
import { spend } from './cells';
import { tameCount } from './grid';
import { Span, record, span, zeros } from './memory';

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
  band.point.setLanes(count, i32x4.splat(tameCount));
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
/** After `tally`, `sums[b]` is the weight of the points that count as firing in bin b. */
export const sums = span<i32>(MAX_BINS);

/** Each lane has its own histogram, so that neighbours do not wait on one bin. Entry -1 of each is a sink. */
const STRIDE = MAX_BINS + 20;
const histograms = changetype<Span<i32>>(changetype<usize>(zeros<i32>(4 * STRIDE)) + 16);

/**
 * Bins the thresholds from `start` in steps of 2^shift, and returns the largest of `sums`. A positive point
 * counts in the bins that begin at or below its `high`, a negative one in those that end at or below its `low`.
 */
export function tally(band: Band, start: i32, shift: i32, bins: i32): i32 {
  const zero = i32x4.splat(0);
  const none = i32x4.splat(-1);
  const last = i32x4.splat(bins - 1);
  const origin = i32x4.splat(start);
  const first = <i32>changetype<usize>(histograms);
  const bases = i32x4(first, first + 4 * STRIDE, first + 8 * STRIDE, first + 12 * STRIDE);
  const lows = band.low;
  const highs = band.high;
  const weights = band.weight;
  for (let at = 0, count = band.count; at < count; at += 4) {
    const weight = weights.lanes(at);
    const positive = i32x4.gt_s(weight, zero);
    const end = v128.bitselect(highs.lanes(at), lows.lanes(at), positive);
    const bin = i32x4.add(i32x4.shr_s(i32x4.sub(end, origin), shift), v128.not(positive));
    const address = i32x4.add(i32x4.shl(i32x4.min_s(i32x4.max_s(bin, none), last), 2), bases);
    addTo(i32x4.extract_lane(address, 0), i32x4.extract_lane(weight, 0));
    addTo(i32x4.extract_lane(address, 1), i32x4.extract_lane(weight, 1));
    addTo(i32x4.extract_lane(address, 2), i32x4.extract_lane(weight, 2));
    addTo(i32x4.extract_lane(address, 3), i32x4.extract_lane(weight, 3));
  }
  spend(band.count + (bins >> 1) + 30);
  return sumFromTop(bins);
}

function addTo(address: i32, weight: i32): void {
  store<i32>(address, load<i32>(address) + weight);
}

/** Adds the histograms into `sums`, from the top bin down, and clears them. */
function sumFromTop(bins: i32): i32 {
  const zero = i32x4.splat(0);
  const counts = histograms;
  const totals = sums;
  let carry = zero;
  let most = i32x4.splat(i32.MIN_VALUE);
  let inRange = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(((bins - 1) & 3) + 1));
  for (let slot = (bins - 1) & ~3; slot >= 0; slot -= 4) {
    let sum = i32x4.add(counts.lanes(slot), counts.lanes(slot + STRIDE));
    sum = i32x4.add(sum, i32x4.add(counts.lanes(slot + 2 * STRIDE), counts.lanes(slot + 3 * STRIDE)));
    counts.setLanes(slot, zero);
    counts.setLanes(slot + STRIDE, zero);
    counts.setLanes(slot + 2 * STRIDE, zero);
    counts.setLanes(slot + 3 * STRIDE, zero);
    sum = i32x4.add(sum, v128.shuffle<i32>(sum, zero, 1, 2, 3, 4));
    sum = i32x4.add(i32x4.add(sum, v128.shuffle<i32>(sum, zero, 2, 3, 4, 5)), carry);
    totals.setLanes(slot, sum);
    carry = v128.shuffle<i32>(sum, sum, 0, 0, 0, 0);
    most = i32x4.max_s(most, v128.bitselect(sum, most, inRange));
    inRange = i32x4.splat(-1);
  }
  most = i32x4.max_s(most, v128.shuffle<i32>(most, most, 2, 3, 0, 1));
  return max(i32x4.extract_lane(most, 0), i32x4.extract_lane(most, 1));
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
