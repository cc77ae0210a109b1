// From a box's rounded axes back to the exact ones: w_j = u_j 2^exponent[j] and b = -t, up to a positive factor.
import { Band } from './band';
import { Box, FINEST } from './boxes';
import { spend } from './cells';
import { Outline, clip, cornerRay, enterCone, newOutline, rayOn } from './cones';
import { exponent, powerOfTwo, inlierCount, limit, outlierWeight } from './grid';
import { witnessVector } from './host';
import { Span, span } from './memory';
import { axes, pointCount, signs } from './points';
import { entryOf, newPlane, setEntry } from './rays';
import { discrete, positionOf, strataCount, weightBits } from './strata';

/** The plane `entry j >= value 2^power times the face's entry`, or `<=`, in the smallest whole numbers. */
function side(face: i32, j: i32, value: i32, power: i32, isUpper: bool): usize {
  const plane = newPlane(-1);
  const zeros = value ? ctz(value) : 0;
  const ratio = value ? power + zeros - exponent[face >> 1] : 0;
  const sign: f64 = isUpper ? -1 : 1;
  setEntry(plane, j, sign * powerOfTwo(max(-ratio, 0)));
  setEntry(plane, face >> 1, (face & 1 ? sign : -sign) * (value >> zeros) * powerOfTwo(max(ratio, 0)));
  return plane;
}

/** The plane `a stratum's threshold >= value`, or `<=`. */
function thresholdSide(face: i32, stratum: i32, value: i32, isUpper: bool): usize {
  const plane = side(face, axes, -value, 0, !isUpper);
  for (let j = 0; j < discrete; j++) setEntry(plane, j, entryOf(plane, axes) * positionOf(stratum, j));
  return plane;
}

/** Two sides for each axis. The face's axis has no range, so the constant's sides take its place. */
function listSides(face: i32, ranges: Span<i32>, first: Band): Span<usize> {
  const sides = span<usize>(2 * axes);
  const farBits = 32 - clz(limit) + weightBits();
  for (let at = 0; at < 2 * axes; at++) {
    const j = at >> 1;
    const isUpper = (at & 1) == 1;
    const sign = isUpper ? 1 : -1;
    if (j < discrete) sides[at] = side(face, j, signs[j] == -sign ? 0 : sign, farBits, isUpper);
    else if (j != face >> 1) sides[at] = side(face, j, ranges[at], exponent[j] - FINEST, isUpper);
    else if (discrete) sides[at] = side(face, axes, sign, farBits, isUpper);
    else sides[at] = thresholdSide(face, 0, isUpper ? first.start : first.end, !isUpper);
  }
  return sides;
}

/**
 * The 2^d corners. A side ties one entry to the face's, by a power of two on that entry, so a corner's entries are exact
 * quotients. Taking an axis's other side turns one sign of a diagonal determinant, and with it the orientation.
 */
function listCorners(face: i32, sides: Span<usize>): Outline {
  const own = face >> 1;
  let scale: f64 = 1;
  for (let at = 0; at < 2 * axes; at++)
    scale = max(scale, abs(entryOf(sides[at], at >> 1 == own ? axes : at >> 1)));
  const fixed = face & 1 ? -scale : scale;
  const pairs = span<v128>(2 * axes);
  for (let at = 0; at < 2 * axes; at++) {
    const entry = (-fixed / entryOf(sides[at], at >> 1 == own ? axes : at >> 1)) * entryOf(sides[at], own);
    pairs[at] = f64x2(entry, abs(entry));
  }
  const orientation = cornerRay(sides, 0x5555 & ((1 << (2 * axes)) - 1), own, face).orientation;
  const cone = newOutline(1 << axes);
  for (let corner = 0; corner < 1 << axes; corner++) {
    const entries = span<v128>(axes + 1);
    let mask = 0;
    for (let j = 0; j < axes; j++) {
      const at = 2 * j + ((corner >> j) & 1);
      mask |= 1 << at;
      entries[j] = pairs[at];
    }
    entries[axes] = entries[own];
    entries[own] = f64x2(fixed, scale);
    const ray = rayOn(sides, mask);
    ray.orientation = popcnt(corner) & 1 ? -orientation : orientation;
    ray.entries = entries;
    cone.rays[corner] = ray;
  }
  spend((4 * axes) << axes);
  return cone;
}

/** The narrowest ranges go first, since they leave most of the others nothing to cut. */
function clipToThresholds(cone: Outline, face: i32, bands: Span<Band>): void {
  const order = span<i32>(strataCount);
  const widths = span<i32>(strataCount);
  for (let stratum = 0; stratum < strataCount; stratum++) {
    const band = bands[stratum];
    widths[stratum] = band.start > -limit && band.end < limit ? band.end - band.start : i32.MAX_VALUE;
    let at = stratum;
    for (; at > 0 && widths[order[at - 1]] > widths[stratum]; at--) order[at] = order[at - 1];
    order[at] = stratum;
  }
  for (let at = 0; at < strataCount && cone.count > 0; at++) {
    const band = bands[order[at]];
    if (band.start > -limit) clip(cone, thresholdSide(face, order[at], band.start, false), 1);
    if (band.end < limit) clip(cone, thresholdSide(face, order[at], band.end, true), 1);
  }
}

/** Hands a box to the cones. Its strata's thresholds cut down a box of all weights that a dichotomy can need. */
export function enterBoxCone(box: Box): void {
  const face = box.face;
  const bands = box.bands;
  const cone = listCorners(face, listSides(face, box.ranges, bands[0]));
  if (discrete) clipToThresholds(cone, face, bands);
  const inDoubt = span<i32>(box.count + pointCount - inlierCount);
  let size = 0;
  for (let stratum = 0; stratum < strataCount; stratum++)
    for (let at = 0; at < bands[stratum].count; at++) inDoubt[size++] = bands[stratum].point[at];
  for (let outlier = inlierCount; outlier < pointCount; outlier++) inDoubt[size++] = outlier;
  enterCone(box, cone, inDoubt, size, box.base - outlierWeight(1), box.faults);
}

/** Tells the host the rule with a box's central direction and this threshold. */
export function witnessCentre(ranges: Span<i32>, threshold: i32): void {
  let least = 0;
  for (let j = 0; j < axes; j++) least = min(least, exponent[j] - FINEST - 1);
  const vector = newPlane(-1);
  for (let j = 0; j < axes; j++) {
    setEntry(vector, j, (ranges[2 * j] + ranges[2 * j + 1]) * powerOfTwo(exponent[j] - FINEST - 1 - least));
  }
  setEntry(vector, axes, -threshold * powerOfTwo(-least));
  witnessVector(vector);
}
