// Boxes: the fast front of the search.
//
// On the rounded axes a rule is a direction u and a threshold t, and fires where u.x > t. The directions lie on
// the 2d faces of the cube. A box is a range for each entry of u and for t. One histogram bounds all of its
// thresholds at once; those that cannot beat the cutoff are dropped, the points that the rest decide are settled,
// and the widest range is halved. Boxes never close on collinear points, so small ones go to the cones.
// With strata (see strata.ts), u has no entries for the discrete axes, and each stratum has its own t and histogram.
import { Band, close, newBand, sift } from './band';
import { siftedFaults } from './budget';
import { Cell, Kind, cutoff, offer, spend } from './cells';
import { exponent, inlierCount, limit, outlierWeight, powerOfTwo, rounded } from './grid';
import { startHistograms } from './histogram';
import { Span, record, span } from './memory';
import { axes, coordinates, hasBudgets, missingGain, pointCount, signs, weight } from './points';
import { discrete, firstPoint, strataCount } from './strata';
import { Sweep, aim, fill, fillHalves, lower, narrow, startSweeps, upper } from './sweeps';

/** The entries of a direction are whole multiples of 1/UNIT. */
export const FINEST = 28;
export const UNIT = 1 << FINEST;

@unmanaged
export class Box extends Cell {
  /** Entry `face >> 1` of u is fixed: at -1 if `face` is odd, else at 1. */
  face: i32;
  /** Entry j of u runs from `ranges[2j]` to `ranges[2j + 1]`, in units of 1/UNIT. */
  ranges: Span<i32>;
  /** A band for each stratum, and their number of points. */
  bands: Span<Band>;
  count: i32;
  /** The score of the points outside the bands, with the outliers counted as right. */
  base: i32;
  /** Their faults, under a recall constraint. */
  faults: u64;
  /** The halvings that led to it. Each can leave the bands' ends one too wide. */
  depth: i32;
  /** Their number of points when it last shrank by a quarter, and the halvings since. */
  milestone: i32;
  stalled: i32;
}

/** Each stratum's band of all its points. */
let wholes = changetype<Span<Band>>(0);

export function startBoxes(): void {
  startHistograms(inlierCount);
  wholes = span<Band>(strataCount);
  for (let stratum = 0; stratum < strataCount; stratum++) {
    const first = firstPoint[stratum];
    const count = firstPoint[stratum + 1] - first;
    const whole = newBand(count);
    for (let at = 0; at < count; at += 4) {
      whole.weight.setLanes(at, weight.lanes(first + at));
      whole.point.setLanes(at, i32x4.add(i32x4.splat(first + at), i32x4(0, 1, 2, 3)));
    }
    wholes[stratum] = whole;
  }
  startSweeps();
}

/** Whether a rule may beat the cutoff with a threshold past every inlier, where the faces do not reach. */
export function needsFarThresholds(): bool {
  let total = 0;
  for (let point = 0; point < inlierCount; point++) total += weight[point];
  return inlierCount < pointCount && missingGain + max(total, 0) + outlierWeight(1) > cutoff;
}

export function offerFace(face: i32, bound: i32): void {
  const ranges = span<i32>(2 * axes);
  for (let j = 0; j < axes; j++) {
    ranges[2 * j] = signs[j] > 0 ? 0 : -UNIT;
    ranges[2 * j + 1] = signs[j] < 0 ? 0 : UNIT;
  }
  for (let end = 0; end < 2; end++) ranges[face ^ end] = face & 1 ? -UNIT : UNIT;
  const thresholds = span<i32>(2 * strataCount);
  for (let at = 0; at < 2 * strataCount; at++) thresholds[at] = at & 1 ? limit : -limit;
  offerBox(newBox(face, ranges, bound), thresholds);
}

/** A box that has settled no point, and has no bands yet. */
export function newBox(face: i32, ranges: Span<i32>, bound: i32): Box {
  const box = record<Box>();
  box.face = face;
  box.ranges = ranges;
  box.bound = bound;
  box.base = missingGain + outlierWeight(1);
  box.faults = 0;
  box.depth = 0;
  box.milestone = inlierCount;
  box.stalled = 0;
  return box;
}

/** Opens a new box. `thresholds` holds each stratum's start and end. */
export function offerBox(box: Box, thresholds: Span<i32>): void {
  box.kind = Kind.Box;
  for (let stratum = 0; stratum < strataCount; stratum++) {
    project(box.ranges, stratum);
    aim(lower[stratum], wholes[stratum], thresholds[2 * stratum], thresholds[2 * stratum + 1]);
    fill(lower[stratum]);
  }
  offerPart(box, lower, -1, 0);
}

/** Computes the band of all of a stratum's points. Each axis can err by 0.51 in the coordinate and by 1 in the product. */
function project(ranges: Span<i32>, stratum: i32): void {
  const band = wholes[stratum];
  const count = firstPoint[stratum + 1] - firstPoint[stratum];
  const lows = band.low;
  const highs = band.high;
  const error = i32x4.splat(2 * axes);
  for (let at = 0; at < count; at += 4) {
    lows.setLanes(at, i32x4.neg(error));
    highs.setLanes(at, error);
  }
  for (let j = discrete; j < axes; j++) {
    const coordinate = rounded[j].from(firstPoint[stratum]);
    // The ranges of a whole face end at -1, 0 or 1, where a product needs no rounding.
    const isWhole = ((ranges[2 * j] | ranges[2 * j + 1]) & (UNIT - 1)) == 0;
    const from = i32x4.splat(ranges[2 * j] >> (isWhole ? FINEST : 0));
    const to = i32x4.splat(ranges[2 * j + 1] >> (isWhole ? FINEST : 0));
    for (let at = 0; at < count; at += 4) {
      const x = coordinate.lanes(at);
      let a: v128;
      let b: v128;
      if (isWhole) {
        a = i32x4.mul(x, from);
        b = i32x4.mul(x, to);
      } else {
        a = scaledProduct(x, from);
        b = scaledProduct(x, to);
      }
      lows.setLanes(at, i32x4.add(lows.lanes(at), i32x4.min_s(a, b)));
      highs.setLanes(at, i32x4.add(highs.lanes(at), i32x4.max_s(a, b)));
    }
  }
  close(band, count);
  spend(count * (axes - discrete));
}

/** x u / UNIT in each lane, rounded down. */
function scaledProduct(x: v128, u: v128): v128 {
  const first = i64x2.shr_u(i64x2.extmul_low_i32x4_s(x, u), FINEST);
  const second = i64x2.shr_u(i64x2.extmul_high_i32x4_s(x, u), FINEST);
  return v128.shuffle<i32>(first, second, 0, 2, 4, 6);
}

/** Offers the two parts of a box on either side of one stratum's threshold. */
export function offerThresholds(box: Box, split: i32, middle: i32): void {
  for (let side = 0; side < 2; side++) {
    for (let stratum = 0; stratum < strataCount; stratum++) {
      const band = box.bands[stratum];
      const start = stratum == split && side == 1 ? middle : band.start;
      aim(lower[stratum], band, start, stratum == split && side == 0 ? middle : band.end);
      fill(lower[stratum]);
    }
    offerPart(box, lower, -1, 0);
  }
}

/** Offers both halves of a box's range on one axis. */
export function offerHalves(box: Box, axis: i32): void {
  const half = (box.ranges[2 * axis + 1] - box.ranges[2 * axis]) >> 1;
  const middle = box.ranges[2 * axis] + half;
  for (let stratum = 0; stratum < strataCount; stratum++)
    fillHalves(stratum, box.bands[stratum], rounded[axis], FINEST - ctz(half));
  offerPart(box, lower, 2 * axis + 1, middle);
  offerPart(box, upper, 2 * axis, middle);
}

/** The weight of the outliers that every rule of a box gets wrong. The margin far exceeds the rounding of doubles. */
function lostOnOutliers(ranges: Span<i32>, start: i32, end: i32): i32 {
  let lost = 0;
  for (let point = inlierCount; point < pointCount; point++) {
    const side: f64 = weight[point] > 0 ? 1 : -1;
    // The most that the point can lie on its right side of the threshold.
    let lead: f64 = side > 0 ? -start : end;
    for (let j = 0; j < axes; j++) {
      const x = side * coordinates[j][point] * powerOfTwo(exponent[j] - FINEST);
      const term = x * <f64>ranges[2 * j + i32(x > 0)];
      lead += term + 1e-12 * abs(term);
    }
    if (lead < -1) lost += abs(weight[point]);
    spend(4 * axes);
  }
  return lost;
}

/** Offers what filled sweeps leave of `parent`, with end `moved` of its ranges set to `value`. */
function offerPart(parent: Box, sweeps: Span<Sweep>, moved: i32, value: i32): void {
  if (parent.bound <= cutoff) return;
  const settled = parent.base - lostOnOutliers(parent.ranges, sweeps[0].start, sweeps[0].end);
  const bound = min(settled + narrow(sweeps, cutoff - settled, parent.faults), parent.bound);
  if (bound <= cutoff) return;
  const box = record<Box>();
  box.face = parent.face;
  box.ranges = span<i32>(2 * axes);
  for (let at = 0; at < 2 * axes; at += 4) box.ranges.setLanes(at, parent.ranges.lanes(at));
  if (moved >= 0) box.ranges[moved] = value;
  box.bands = span<Band>(strataCount);
  box.count = 0;
  box.base = parent.base;
  box.faults = parent.faults;
  for (let stratum = 0; stratum < strataCount; stratum++) {
    const sweep = sweeps[stratum];
    const band = newBand(sweep.band.count);
    box.base += sift(sweep.band, sweep.start, sweep.end, band);
    if (hasBudgets) box.faults += siftedFaults(sweep.band, sweep.start, sweep.end);
    box.bands[stratum] = band;
    box.count += band.count;
  }
  // Halving one of many strata cannot be expected to shrink the box much, so it does not count.
  box.depth = parent.depth + i32(moved >= 0 || !discrete);
  const shrank = 4 * box.count <= 3 * parent.milestone;
  box.milestone = shrank ? box.count : parent.milestone;
  box.stalled = shrank ? 0 : parent.stalled + box.depth - parent.depth;
  offer(box, parent.kind, bound);
}
