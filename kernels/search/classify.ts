// On which side of a ray each undecided point lies, four rays to an instruction.
//
// Single precision settles nearly every sign. Each axis is divided by a power of two L_j above its coordinates in
// the patch, and each ray r by one near its S, so nothing overflows. With A = sum |r_j| L_j, a value is exact if A
// is below 2^24 and the ray's entries are exact. Otherwise it counts only beyond a margin, and `signOn` does the rest.
import { EXACT } from './basis';
import { spend } from './cells';
import { Patch } from './cuts';
import { Span, span, zeros } from './memory';
import { MAX_AXES, axes, coordinates } from './points';
import { DOUBT, Ray, signOn } from './rays';

const EXACT_SINGLE: f64 = 16777216; // 2^24
/** A term meets at most 11 roundings of 2^-24: its two factors', their product's and those of 8 sums. */
const SINGLE_DOUBT: f64 = 9.5367431640625e-7; // 2^-20

/** Row j holds entry j of four rays, or zeros past the last axis. Then come their constants and their margins. */
const batch = span<f32>(4 * (MAX_AXES + 2));
const CONSTANTS = 4 * MAX_AXES;
const MARGINS = CONSTANTS + 4;

/** The largest power of two that is at most a size. Infinity stays as it is. */
function leadingPower(size: f64): f64 {
  return reinterpret<f64>(reinterpret<u64>(size) & 0x7ff0000000000000);
}

/** Gives a patch its scales L_j and its points in single precision. */
export function scalePatch(patch: Patch, count: i32): void {
  const points = patch.points;
  const singles = zeros<f32>(MAX_AXES * count);
  patch.singles = singles;
  patch.scales = span<f64>(axes);
  for (let j = 0; j < axes; j++) {
    const x = coordinates[j];
    let size: f64 = 1;
    for (let at = 0; at < count; at++) if (abs(x[points[at]]) > size) size = abs(x[points[at]]);
    patch.scales[j] = 2 * leadingPower(size);
    const shrink = 1 / patch.scales[j];
    for (let at = 0; at < count; at++) singles[MAX_AXES * at + j] = <f32>(x[points[at]] * shrink);
  }
  for (let at = 4 * axes; at < CONSTANTS; at += 4) batch.setLanes(at, f32x4.splat(0));
}

/** Puts a ray in one lane of the batch. After an overflow its margin is NaN, which no value passes. */
function setLane(lane: i32, entries: Span<v128>, scales: Span<f64>): void {
  let sizes = f64x2.abs(entries[axes]);
  for (let j = 0; j < axes; j++)
    sizes = f64x2.add(sizes, f64x2.mul(f64x2.abs(entries[j]), f64x2.splat(scales[j])));
  const A = f64x2.extract_lane(sizes, 0);
  const S = f64x2.extract_lane(sizes, 1);
  const shrink = 1 / leadingPower(S);
  for (let j = 0; j < axes; j++)
    batch[4 * j + lane] = <f32>(f64x2.extract_lane(entries[j], 0) * scales[j] * shrink);
  batch[CONSTANTS + lane] = <f32>(f64x2.extract_lane(entries[axes], 0) * shrink);
  const isExact = A < EXACT_SINGLE && S < EXACT;
  batch[MARGINS + lane] = isExact ? 0 : <f32>((SINGLE_DOUBT * A + DOUBT * S) * shrink);
}

/** Four coordinates of a point times four rows of the batch, summed. */
function partialValues(x: usize, rows: usize): v128 {
  const a = f32x4.mul(v128.load(rows, 0), v128.load32_splat(x, 0));
  const b = f32x4.mul(v128.load(rows, 16), v128.load32_splat(x, 4));
  const c = f32x4.mul(v128.load(rows, 32), v128.load32_splat(x, 8));
  const d = f32x4.mul(v128.load(rows, 48), v128.load32_splat(x, 12));
  return f32x4.add(f32x4.add(a, b), f32x4.add(c, d));
}

/** For each lane, 32 points' worth of the sure positives, then the same of the sure negatives. */
const sure = span<u32>(8);

/** Fills `sure` for the points that `among` picks of the 32 at `singles`. */
function compare(singles: usize, among: u32): void {
  const constants = batch.lanes(CONSTANTS);
  const above = batch.lanes(MARGINS);
  const below = f32x4.neg(above);
  const rows = changetype<usize>(batch);
  const count = axes;
  let positive = i32x4.splat(0);
  let negative = i32x4.splat(0);
  for (let rest = among; rest; rest &= rest - 1) {
    const point = singles + 4 * MAX_AXES * ctz(rest);
    let values = constants;
    for (let j = 0; j < count; j += 4)
      values = f32x4.add(values, partialValues(point + 4 * j, rows + 16 * j));
    const bit = i32x4.splat(rest & -rest);
    positive = v128.or(positive, v128.and(f32x4.gt(values, above), bit));
    negative = v128.or(negative, v128.and(f32x4.lt(values, below), bit));
  }
  sure.setLanes(0, positive);
  sure.setLanes(4, negative);
}

/** Finds the signs that single precision left open. */
function resolve(ray: Ray, patch: Patch, undecided: Span<u64>): void {
  for (let word = 0; word < patch.words; word++) {
    for (let rest = undecided[word] & ~(ray.positive[word] | ray.negative[word]); rest; rest &= rest - 1) {
      const sign = signOn(ray, patch.planes[64 * word + <i32>ctz(rest)]);
      if (sign > 0) ray.positive[word] |= rest & -rest;
      if (sign < 0) ray.negative[word] |= rest & -rest;
    }
  }
}

/** Fills the bit sets of some solved rays, for the `undecided` points of a patch. */
export function classify(rays: Span<Ray>, rayCount: i32, patch: Patch, undecided: Span<u64>): void {
  const words = patch.words;
  const halves = changetype<Span<u32>>(undecided);
  for (let first = 0; first < rayCount; first += 4) {
    const lanes = min(rayCount - first, 4);
    const sets = changetype<usize>(span<u64>(8 * words));
    for (let lane = 0; lane < lanes; lane++) {
      const ray = rays[first + lane];
      setLane(lane, ray.entries, patch.scales);
      ray.positive = changetype<Span<u64>>(sets + 8 * words * lane);
      ray.negative = changetype<Span<u64>>(sets + 8 * words * (lane + 4));
    }
    let steps = 40;
    for (let half = 0; half < 2 * words; half++) {
      compare(changetype<usize>(patch.singles) + 32 * 4 * MAX_AXES * half, halves[half]);
      for (let set = 0; set < 8; set++) store<u32>(sets + 8 * words * set + 4 * half, sure[set]);
      steps += 2 * popcnt(halves[half]) + 2;
    }
    spend(steps);
    for (let lane = 0; lane < lanes; lane++)
      if (batch[MARGINS + lane] != 0) resolve(rays[first + lane], patch, undecided);
  }
}
