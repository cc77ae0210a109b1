// The points as the boxes see them: each axis scaled by a power of two and rounded to a 32-bit integer.
//
// A few outliers, such as a 999999999 that stands for "unknown", would crush all others to zero. They are
// moved to the end of the list and left out. The bands count them as right, and the cones get them all.
import { EXACT, largest, largestOf, measure, reduce } from './basis';
import { spend } from './cells';
import { Span, span } from './memory';
import { axes, coordinates, hasBudgets, perAxis, pointCount, rowOf, stake, weight } from './points';
import { countDiscrete, discrete, stratify } from './strata';

/** The rounded coordinates of a point add up to at most 2^RANGE_BITS in size. */
const RANGE_BITS = 29;
/** A column with a long tail may coarsen the others until their typical size is 2^COARSEST_BITS. */
const COARSEST_BITS = 14;
const MOST_OUTLIERS = 16;

/** The number of points that are not outliers. */
export let inlierCount = 0;
/** `rounded[j][p]` is within 0.51 of 2^exponent[j] times the coordinate. Zeros follow the last inlier. */
export const rounded = perAxis<Span<i32>>();
export const exponent = perAxis<i32>();
/** The mean size of an axis's rounded coordinates. */
export const spread = perAxis<f32>();
/** No direction with entries in [-1, 1] projects an inlier this far from zero. A round number keeps the cones' sides short. */
export let limit = 0;

export function powerOfTwo(power: i32): f64 {
  return reinterpret<f64>((<u64>(1023 + power)) << 52);
}

function log2Floor(size: f64): i32 {
  return <i32>((reinterpret<u64>(size) >> 52) & 0x7ff) - 1023;
}

/** The median of the logarithms of the non-zero sizes in a sample. */
function typicalBits(x: Span<f64>): i32 {
  const sorted = span<i32>(16);
  let count = 0;
  for (let p = 0; p < pointCount; p += 1 + (pointCount >> 4)) {
    if (x[p] == 0) continue;
    let at = count++;
    for (; at > 0 && sorted[at - 1] > log2Floor(x[p]); at--) sorted[at] = sorted[at - 1];
    sorted[at] = log2Floor(x[p]);
  }
  return count ? sorted[count >> 1] : 0;
}

function swap<T>(array: Span<T>, a: i32, b: i32): void {
  const kept = array[a];
  array[a] = array[b];
  array[b] = kept;
}

/** The typical size of each axis, as `typicalBits` gives it. */
const typical = perAxis<i32>();

/** Moves the points that exceed a typical size by too many bits behind the others, if they are few. */
function setOutliersAside(mostBits: i32): void {
  const caps = span<f64>(axes);
  let exceeds = false;
  for (let j = 0; j < axes; j++) {
    typical[j] = typicalBits(coordinates[j]);
    caps[j] = powerOfTwo(typical[j] + mostBits);
    if (largest[j] > caps[j]) exceeds = true;
  }
  inlierCount = pointCount;
  if (!exceeds) return;
  let count = pointCount;
  for (let p = pointCount - 1; p >= 0; p--) {
    let isOutlier = false;
    for (let j = 0; j < axes; j++) if (abs(coordinates[j][p]) > caps[j]) isOutlier = true;
    if (!isOutlier) continue;
    if (pointCount - --count > MOST_OUTLIERS) return;
    for (let j = 0; j < axes; j++) swap<f64>(coordinates[j], p, count);
    swap<i32>(weight, p, count);
    swap<i32>(rowOf, p, count);
    if (hasBudgets) swap<u64>(stake, p, count);
  }
  inlierCount = count;
}

/** The summed weight of the outliers: of the positive ones, or of the negative ones as a positive number. */
export function outlierWeight(sign: i32): i32 {
  let sum = 0;
  for (let p = inlierCount; p < pointCount; p++) sum += max(sign * weight[p], 0);
  return sum;
}

/**
 * Makes strata of up to `wanted` axes, and shears and rounds the others. False if their integers are too long for the
 * corners of a box to be doubles.
 */
export function prepareBoxes(wanted: i32): bool {
  // A side's entries are at most 2^64 times the coordinates, and a corner multiplies d of them.
  for (let j = 0; j < axes; j++) if (!(largest[j] < powerOfTwo(960 / axes - 64))) return false;
  const axisBits = RANGE_BITS - (32 - clz(axes - 1));
  // Shears that suit the outliers would press all other points into a thin cloud.
  setOutliersAside(axisBits - COARSEST_BITS);
  if (inlierCount < pointCount) measure(inlierCount);
  const fixed = countDiscrete(wanted);
  reduce(fixed);
  setOutliersAside(axisBits - COARSEST_BITS);
  for (let j = 0; inlierCount < pointCount && j < axes; j++)
    largest[j] = largestOf(coordinates[j], inlierCount);
  stratify(inlierCount == pointCount ? fixed : 0, inlierCount);
  let commonBits = axisBits;
  for (let j = discrete; j < axes; j++) {
    exponent[j] = axisBits - 1 - log2Floor(max(largest[j], 1));
    commonBits = min(commonBits, exponent[j] + typical[j]);
  }
  let reach = 0;
  for (let j = discrete; j < axes; j++) {
    exponent[j] = min(exponent[j], max(commonBits, COARSEST_BITS) - typical[j]);
    roundAxis(j);
    reach += <i32>(largest[j] * powerOfTwo(exponent[j])) + 1;
  }
  limit = (((reach + 2 * axes) >> 16) + 2) << 16;
  return true;
}

function roundAxis(j: i32): void {
  const x = coordinates[j];
  const scale = powerOfTwo(exponent[j]);
  const whole = span<i32>(inlierCount + 8);
  const count = inlierCount;
  const scales = f64x2.splat(scale);
  // Beside 1.5 times 2^52 a double is whole, so the sum rounds to the nearest and holds that in its low bits.
  const rounder = f64x2.splat(1.5 * EXACT);
  for (let p = 0; p < count; p += 4) {
    const first = f64x2.add(f64x2.mul(x.lanes(p), scales), rounder);
    const second = f64x2.add(f64x2.mul(x.lanes(p + 2), scales), rounder);
    whole.setLanes(p, v128.shuffle<i32>(first, second, 0, 2, 4, 6));
  }
  whole.setLanes(count, i32x4.splat(0));
  let sums = i64x2.splat(0);
  for (let p = 0; p < count; p += 4) {
    const sizes = i32x4.abs(whole.lanes(p));
    sums = i64x2.add(sums, i64x2.add(i64x2.extend_low_i32x4_u(sizes), i64x2.extend_high_i32x4_u(sizes)));
  }
  const sum = i64x2.extract_lane(sums, 0) + i64x2.extract_lane(sums, 1);
  rounded[j] = whole;
  spread[j] = <f32>sum / <f32>max(inlierCount, 1);
  spend(2 * inlierCount);
}
