// Cones: the exact part of the search.
//
// A cone of rules is held as its extreme rays. A point is undecided while it is strictly positive on one ray
// and strictly negative on another; any other point has one side throughout the cone's interior, so collinear
// points need no special case. The bound takes every undecided point to be right. Cutting by an undecided
// point decides it, and with none left the bound is attained.
//
// Each cut is thought of as moved outward by an infinitesimal, far more than any earlier cut. Rays on the cut
// then count as inside, every ray lies on exactly d planes, and two rays are adjacent if they share d - 1.
import { faultsOf, isAffordable } from './budget';
import { Cell, Kind, abandon, cutoff, improve, offer, spend } from './cells';
import { classify, scalePatch } from './classify';
import { Patch, chooseCut, has } from './cuts';
import { witnessRay } from './host';
import { Span, record, span, zeros } from './memory';
import { axes, missingGain, hasBudgets, pointCount, stake, weight } from './points';
import { Ray, newPlane, newRay, pointPlane, setEntry, signOn, solve } from './rays';

/** One side of a cut through a cone. The rays and the undecided points are still the parent's. */
@unmanaged
export class Cone extends Cell {
  patch: Patch;
  rays: Span<Ray>;
  rayCount: i32;
  undecided: Span<u64>;
  cut: i32;
  fires: bool;
  /** Under a recall constraint, the faults of the decided points and of the cut's. */
  faults: u64;
  /** The cone that it was cut from, if any, and the number of its cuts, counting the first ones. */
  parent: Cone | null;
  depth: i32;
}

/** The most cuts of a cone that is packed. */
export const MAX_CUTS = 32;
/** The number of cuts that the opened cell came with, then each as twice a point, plus 1 if that fires. */
export const firstCuts = zeros<i32>(1 + MAX_CUTS);
/** The box or orthant that all open cones lie in. The search is depth first, so there is only one. */
export let origin = changetype<Cell>(0);

/** A cone that is being built from its sides. */
@unmanaged
export class Outline {
  rays: Span<Ray>;
  count: i32;
  isTooLarge: bool;
}

export function newOutline(rayCount: i32): Outline {
  const cone = record<Outline>();
  cone.rays = span<Ray>(rayCount);
  cone.count = rayCount;
  cone.isTooLarge = false;
  return cone;
}

/** The rules whose entries have given signs: bit j of `signs` is set if entry j is negative. */
@unmanaged
export class Orthant extends Cell {
  signs: i32;
}

export function offerOrthant(signs: i32, bound: i32): void {
  const orthant = record<Orthant>();
  orthant.signs = signs;
  offer(orthant, Kind.Orthant, bound);
}

export function expandOrthant(orthant: Orthant): void {
  const sides = span<usize>(axes + 1);
  for (let j = 0; j <= axes; j++) {
    sides[j] = newPlane(-1);
    setEntry(sides[j], j, (orthant.signs >> j) & 1 ? -1 : 1);
  }
  const cone = newOutline(axes + 1);
  for (let j = 0; j <= axes; j++)
    cone.rays[j] = cornerRay(sides, ((2 << axes) - 1) ^ (1 << j), j, orthant.signs >> j);
  const points = span<i32>(pointCount);
  for (let point = 0; point < pointCount; point++) points[point] = point;
  enterCone(orthant, cone, points, pointCount, missingGain, 0);
}

/** The ray on the `sides` that `mask` picks, still without an orientation or entries. */
export function rayOn(sides: Span<usize>, mask: i32): Ray {
  const ray = newRay();
  ray.mask = mask;
  for (let index = 0, rest = mask; rest; index++, rest &= rest - 1) {
    ray.basis[index] = sides[ctz(rest)];
    ray.slots[index] = <u8>ctz(rest);
  }
  return ray;
}

/** That ray solved, and turned so that its entry `axis` is negative if `negative` is odd. */
export function cornerRay(sides: Span<usize>, mask: i32, axis: i32, negative: i32): Ray {
  const ray = rayOn(sides, mask);
  ray.orientation = 1;
  solve(ray);
  // This entry is a product of powers of two, so its sign is exact, whatever the others' errors.
  if (i32(f64x2.extract_lane(ray.entries[axis], 0) < 0) != (negative & 1)) {
    ray.orientation = -1;
    for (let j = 0; j <= axes; j++) ray.entries[j] = v128.xor(ray.entries[j], f64x2(-0.0, 0));
  }
  return ray;
}

/** Starts on a cell's cone, where only `points` are in doubt. The others give `base` and `faults`. */
export function enterCone(
  cell: Cell,
  cone: Outline,
  points: Span<i32>,
  count: i32,
  base: i32,
  faults: u64,
): void {
  for (let at = 1; at <= firstCuts[0]; at++)
    clip(cone, pointPlane(firstCuts[at] >> 1), firstCuts[at] & 1 ? 1 : -1);
  if (cone.count == 0) return;
  if (cone.isTooLarge) return abandon(cell.bound);
  origin = cell;
  const patch = record<Patch>();
  patch.words = (count + 63) >> 6;
  patch.planes = span<usize>(count);
  patch.weights = span<i32>(count);
  patch.points = points;
  const undecided = span<u64>(patch.words);
  let bound = base;
  for (let index = 0; index < count; index++) {
    patch.planes[index] = pointPlane(points[index]);
    patch.weights[index] = weight[points[index]];
    bound += max(patch.weights[index], 0);
    undecided[index >> 6] = ((<u64>2) << (index & 63)) - 1;
  }
  spend(count * axes);
  scalePatch(patch, count);
  classify(cone.rays, cone.count, patch, undecided);
  branch(patch, cone.rays, cone.count, undecided, bound, faults, null);
}

/** The faults of the points that the last `decide` settled. */
let decidedFaults: u64 = 0;

/** Removes the points that the rays decide from `undecided`, and returns the weight of those that are wrong. */
function decide(patch: Patch, rays: Span<Ray>, rayCount: i32, undecided: Span<u64>): i32 {
  let lost = 0;
  decidedFaults = 0;
  for (let word = 0; word < patch.words; word++) {
    if (!undecided[word]) continue;
    let positive: u64 = 0;
    let negative: u64 = 0;
    for (let index = 0; index < rayCount; index++) {
      positive |= rays[index].positive[word];
      negative |= rays[index].negative[word];
    }
    for (let rest = undecided[word] & ~(positive & negative); rest; rest &= rest - 1) {
      const index = 64 * word + <i32>ctz(rest);
      const fires = ((positive >> ctz(rest)) & 1) != 0;
      lost += max(fires ? -patch.weights[index] : patch.weights[index], 0);
      if (hasBudgets) decidedFaults += faultsOf(stake[patch.points[index]], fires);
    }
    undecided[word] &= positive & negative;
  }
  spend(rayCount * patch.words + 50);
  return lost;
}

function branch(
  patch: Patch,
  rays: Span<Ray>,
  rayCount: i32,
  undecided: Span<u64>,
  hoped: i32,
  known: u64,
  parent: Cone | null,
): void {
  const bound = hoped - decide(patch, rays, rayCount, undecided);
  const faults = known + decidedFaults;
  if (min(bound, origin.bound) <= cutoff || (hasBudgets && !isAffordable(faults))) return;
  const cut = chooseCut(patch, rays, rayCount, undecided);
  if (cut < 0) {
    for (let index = 0; index < rayCount; index++) {
      witnessRay(changetype<usize>(rays[index].basis), rays[index].orientation);
    }
    improve(bound);
    return;
  }
  for (let fires = 0; fires < 2; fires++) {
    const cone = record<Cone>();
    cone.patch = patch;
    cone.rays = rays;
    cone.rayCount = rayCount;
    cone.undecided = undecided;
    cone.parent = parent;
    cone.depth = 1 + (parent ? parent.depth : firstCuts[0]);
    cone.cut = cut;
    cone.fires = fires == 1;
    cone.faults = hasBudgets ? faults + faultsOf(stake[patch.points[cut]], cone.fires) : 0;
    const kept = bound - max(fires ? -patch.weights[cut] : patch.weights[cut], 0);
    if (kept > cutoff) offer(cone, Kind.Cone, kept);
  }
}

/** Where the cut meets the edge from `outer` to `inner`: `outer`'s basis, with the cut for the plane it leaves. */
function crossing(outer: Ray, inner: Ray, plane: usize, slot: u64): Ray {
  const ray = newRay();
  const left = <u8>ctz(outer.mask & ~inner.mask);
  for (let index = 0; index < axes; index++) {
    const replaced = outer.slots[index] == left;
    ray.basis[index] = replaced ? plane : outer.basis[index];
    ray.slots[index] = replaced ? <u8>slot : outer.slots[index];
  }
  ray.mask = (outer.mask & inner.mask) | ((<u64>1) << slot);
  // Swapping two rows of a determinant turns its sign, and so does the cut's being negative on `outer`.
  ray.orientation = outer.orientation;
  return ray;
}

/**
 * Keeps the part of a cone where a plane has this sign, which may be none. If no slot is free for the plane, the cone
 * is left as it is, and marked as too large.
 */
export function clip(cone: Outline, plane: usize, sign: i32): void {
  const sides = span<i32>(cone.count);
  let used: u64 = 0;
  let innerCount = 0;
  let highest = -1;
  for (let index = 0; index < cone.count; index++) {
    sides[index] = sign * signOn(cone.rays[index], plane);
    used |= cone.rays[index].mask;
    innerCount += i32(sides[index] >= 0);
    highest = max(highest, sides[index]);
  }
  if (highest <= 0) cone.count = 0;
  if (highest <= 0 || innerCount == cone.count) return;
  if (!~used) {
    cone.isTooLarge = true;
    return;
  }
  const rays = span<Ray>(cone.count * axes);
  let count = 0;
  for (let i = 0; i < cone.count; i++) {
    if (sides[i] < 0) continue;
    const inner = cone.rays[i];
    rays[count++] = inner;
    for (let o = 0; o < cone.count; o++) {
      if (sides[o] >= 0 || popcnt(cone.rays[o].mask ^ inner.mask) != 2) continue;
      const ray = crossing(cone.rays[o], inner, plane + usize(sign < 0), ctz(~used));
      if (sides[i] > 0) solve(ray);
      else ray.entries = inner.entries;
      rays[count++] = ray;
    }
  }
  spend(innerCount * cone.count + 20 * count);
  cone.rays = rays;
  cone.count = count;
}

/** Makes the cut that a cone stands for, and branches on what is left. */
export function expandCone(cone: Cone): void {
  const patch = cone.patch;
  if (origin.bound <= cutoff || (hasBudgets && !isAffordable(cone.faults))) return;
  const outer = span<Ray>(cone.rayCount);
  // Each ray has d edges, so each one that is cut off gives at most d new ones.
  const rays = span<Ray>(cone.rayCount * max(axes, 1));
  const solved = span<Ray>(cone.rayCount * max(axes, 1));
  let solvedCount = 0;
  let outerCount = 0;
  let innerCount = 0;
  let used: u64 = 0;
  for (let index = 0; index < cone.rayCount; index++) {
    const ray = cone.rays[index];
    used |= ray.mask;
    if (has(cone.fires ? ray.negative : ray.positive, cone.cut)) outer[outerCount++] = ray;
    else rays[innerCount++] = ray;
  }
  if (!~used) return abandon(min(cone.bound, origin.bound));
  const undecided = span<u64>(patch.words);
  for (let word = 0; word < patch.words; word++) undecided[word] = cone.undecided[word];
  undecided[cone.cut >> 6] &= ~((<u64>1) << (cone.cut & 63));
  const plane = patch.planes[cone.cut] + usize(!cone.fires);
  let rayCount = innerCount;
  for (let o = 0; o < outerCount; o++) {
    for (let i = 0; i < innerCount; i++) {
      const inner = rays[i];
      if (popcnt(outer[o].mask ^ inner.mask) != 2) continue;
      const ray = crossing(outer[o], inner, plane, ctz(~used));
      if (has(inner.positive, cone.cut) || has(inner.negative, cone.cut)) {
        solve(ray);
        solved[solvedCount++] = ray;
      } else {
        ray.entries = inner.entries;
        ray.positive = inner.positive;
        ray.negative = inner.negative;
      }
      rays[rayCount++] = ray;
    }
  }
  classify(solved, solvedCount, patch, undecided);
  spend(outerCount * innerCount + 20 * rayCount);
  branch(patch, rays, rayCount, undecided, cone.bound, cone.faults, cone);
}
