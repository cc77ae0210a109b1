// The inner loops of the boxes, four points to an instruction.
//
// A band lists the points that a box of rules leaves in doubt. Over the box's directions a point's projection
// lies strictly between the whole numbers `low` and `high`. All arithmetic is exact in 32 bits or rounds outward.
// The loops test at their end: V8 then sets up their constant vectors once, and not in every turn.
import { spend } from './cells';
import { inlierCount } from './grid';
import { Bins, fillBoth, fillFirst, largestLane, places } from './histogram';
import { Span, take } from './memory';

/** Four arrays, each followed by four weightless points far below every threshold. */
@unmanaged
export class Band {
  count: i32;
  /** The range of thresholds. An end at the grid's `limit` stands for all past it too. */
  start: i32;
  end: i32;
  low: Span<i32>;
  high: Span<i32>;
  weight: Span<i32>;
  point: Span<i32>;
}

export function newBand(capacity: i32): Band {
  const length = (capacity + 7) & ~3;
  const band = changetype<Band>(take(32 + 16 * length));
  band.low = changetype<Span<i32>>(changetype<usize>(band) + 32);
  band.high = band.low.from(length);
  band.weight = band.high.from(length);
  band.point = band.weight.from(length);
  return band;
}

export function close(band: Band, count: i32): void {
  band.count = count;
  band.low.setLanes(count, i32x4.splat(-(1 << 30)));
  band.high.setLanes(count, i32x4.splat(-(1 << 30)));
  band.weight.setLanes(count, i32x4.splat(0));
  band.point.setLanes(count, i32x4.splat(inlierCount));
}

/** The least `low` and the greatest `high`, in the first two lanes. */
export function extent(band: Band): v128 {
  const far = i32x4.splat(-(1 << 30));
  let below = far;
  let above = far;
  for (let at = 0; at < band.count; at += 4) {
    const low = band.low.lanes(at);
    below = i32x4.max_s(below, v128.bitselect(far, i32x4.neg(low), i32x4.eq(low, far)));
    above = i32x4.max_s(above, band.high.lanes(at));
  }
  spend((band.count >> 2) + 20);
  return i32x4(-largestLane(below), largestLane(above), 0, 0);
}

/** Fills the first histogram. */
export function tally(band: Band, start: i32, shift: i32, bins: i32): void {
  const starts = i32x4.splat(start);
  const counts = i16x8.splat(<i16>bins);
  const found = places;
  const lows = band.low;
  const highs = band.high;
  const weights = band.weight;
  const count = band.count;
  let at = 0;
  do {
    const last = Bins.lastOf(
      lows.lanes(at),
      highs.lanes(at),
      i32x4.shr_s(weights.lanes(at), 31),
      starts,
      shift,
    );
    found.setLanes(2 * at, Bins.placesOf(last, last, counts));
  } while ((at += 4) < count);
  fillFirst(weights, count);
  spend(count);
}

/**
 * Narrows the projections for both halves of a range of directions, and fills the histogram of each. Half the range
 * is 2^-share, so the upper half adds that much of a positive coordinate to `low` and of a negative one to `high`.
 */
export function halve(
  band: Band,
  coordinate: Span<i32>,
  share: i32,
  lower: Band,
  upper: Band,
  start: i32,
  shift: i32,
  bins: i32,
): void {
  const starts = i32x4.splat(start);
  const counts = i16x8.splat(<i16>bins);
  const found = places;
  const points = band.point;
  const lows = band.low;
  const highs = band.high;
  const weights = band.weight;
  const lowerLows = lower.low;
  const lowerHighs = lower.high;
  const upperLows = upper.low;
  const upperHighs = upper.high;
  const count = band.count;
  let at = 0;
  do {
    const x = coordinate.gather(points.from(at));
    const size = i32x4.shr_u(i32x4.abs(x), share);
    const below = v128.and(size, i32x4.shr_s(x, 31));
    const above = i32x4.sub(size, below);
    const low = lows.lanes(at);
    const high = highs.lanes(at);
    const lowerLow = i32x4.add(low, below);
    const lowerHigh = i32x4.sub(high, above);
    const upperLow = i32x4.add(low, above);
    const upperHigh = i32x4.sub(high, below);
    lowerLows.setLanes(at, lowerLow);
    lowerHighs.setLanes(at, lowerHigh);
    upperLows.setLanes(at, upperLow);
    upperHighs.setLanes(at, upperHigh);
    const isNegative = i32x4.shr_s(weights.lanes(at), 31);
    const first = Bins.lastOf(lowerLow, lowerHigh, isNegative, starts, shift);
    const second = Bins.lastOf(upperLow, upperHigh, isNegative, starts, shift);
    found.setLanes(2 * at, Bins.placesOf(first, second, counts));
  } while ((at += 4) < count);
  fillBoth(weights, count);
  spend(2 * count);
}

/** For each set of four lanes, the shuffle that moves those lanes to the front. */
const PACKINGS = memory.data(16 * 16, 16);
for (let lanes = 0; lanes < 16; lanes++) {
  const bytes = changetype<Span<i32>>(PACKINGS);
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
  const count = band.count;
  let at = 0;
  do {
    const low = lows.lanes(at);
    const high = highs.lanes(at);
    const weight = weights.lanes(at);
    const mayMiss = i32x4.lt_s(low, ends);
    firing = i32x4.add(firing, v128.andnot(weight, mayMiss));
    const lanes = i32x4.bitmask(v128.and(mayMiss, i32x4.gt_s(high, starts)));
    const packing = v128.load(16 * lanes, PACKINGS);
    keptLow.setLanes(to, i8x16.swizzle(low, packing));
    keptHigh.setLanes(to, i8x16.swizzle(high, packing));
    keptWeight.setLanes(to, i8x16.swizzle(weight, packing));
    keptPoint.setLanes(to, i8x16.swizzle(points.lanes(at), packing));
    to += popcnt(lanes);
  } while ((at += 4) < count);
  spend(count + 30);
  close(kept, to);
  kept.start = start;
  kept.end = end;
  return (
    i32x4.extract_lane(firing, 0) +
    i32x4.extract_lane(firing, 1) +
    i32x4.extract_lane(firing, 2) +
    i32x4.extract_lane(firing, 3)
  );
}

/**
 * Writes ends for `tally` that count a point as firing from `down` below the middle of its projections, if it is
 * positive, and from `up` above it otherwise.
 */
export function centre(band: Band, down: i32, up: i32, ends: Band): void {
  const downs = i32x4.splat(down);
  const ups = i32x4.splat(up);
  for (let at = 0; at < band.count; at += 4) {
    const middle = i32x4.add(i32x4.shr_s(band.low.lanes(at), 1), i32x4.shr_s(band.high.lanes(at), 1));
    ends.high.setLanes(at, i32x4.sub(middle, downs));
    ends.low.setLanes(at, i32x4.add(middle, ups));
  }
}
