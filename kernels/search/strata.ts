// Strata: the points that agree on the first few axes, which are levels or numbers with few values.
//
// On a stratum z, a rule is a direction on the other axes and a threshold t(z) = -(w.z + b). So the boxes need only
// split the directions of those other axes. Each stratum gets its own best threshold, which bounds the rule's score,
// and the ranges of the thresholds then narrow one another, because t is affine in z.
import { largest } from './basis';
import { spend } from './cells';
import { Span, release, span, top, zeros } from './memory';
import { MAX_AXES, axes, coordinates, digitOf, distinct, hasBudgets, pointCount } from './points';
import { rowOf, signs, stake, weight } from './points';

/** The most strata: the discrete axes' numbers of values multiply to at most this. */
export const MAX_STRATA = 256;
/** The product of the discrete axes' largest sizes is at most 2^this, which keeps every use of them exact. */
const SIZE_BITS = 20;

/** The number of axes that make the strata, L. With none, all points are one stratum. */
export let discrete = 0;
export let strataCount = 0;
/** The points are sorted by stratum. Entry s is the first point of stratum s, and one more ends the last. */
export const firstPoint = span<i32>(MAX_STRATA + 1);

/** Two strata that differ on one axis alone, where `to` is `step` above `from`. */
@unmanaged
class Pair {
  from: i32;
  to: i32;
  axis: i32;
  step: i32;
}

let pairs: usize = 0;
let pairCount = 0;

function sizeProduct(count: i32): f64 {
  let product: f64 = 1;
  for (let j = 0; j < count; j++) product *= max(largest[j], 1);
  return product;
}

/** How many of the first `wanted` axes can make strata. */
export function countDiscrete(wanted: i32): i32 {
  let count = 0;
  for (let keys = 1; count < wanted; count++) {
    keys *= distinct[count];
    if (keys > MAX_STRATA || sizeProduct(count + 1) > <f64>(1 << SIZE_BITS)) break;
  }
  return count;
}

/**
 * With every projection below 1 in size, each dichotomy has a rule whose w and b are below 2^this. Hold each threshold
 * that is below 1 in size, and keep each other one beyond 1. A smallest face of that polyhedron solves at most L + 1
 * equations in whole numbers, so by Cramer's rule it has a point within (L + 1)! times the product of the axes' sizes.
 */
export function weightBits(): i32 {
  let most = <u64>sizeProduct(discrete);
  for (let order = 2; order <= discrete + 1; order++) most *= order;
  return 64 - <i32>clz(most);
}

function permute<T>(array: Span<T>, places: Span<i32>): void {
  const mark = top;
  const copy = span<T>(pointCount);
  memory.copy(changetype<usize>(copy), changetype<usize>(array), (<usize>pointCount) << alignof<T>());
  for (let point = 0, count = pointCount; point < count; point++) array[places[point]] = copy[point];
  release(mark);
}

/** Sorts the first `inliers` points into the strata of the first `count` axes. With any such axis, there is no outlier. */
export function stratify(count: i32, inliers: i32): void {
  discrete = count;
  strataCount = 1;
  pairCount = 0;
  firstPoint[0] = 0;
  firstPoint[1] = inliers;
  if (count == 0) return;
  const mark = top;
  const places = zeros<i32>(inliers);
  const next = zeros<i32>(MAX_STRATA);
  let keys = 1;
  for (let j = 0; j < count; keys *= distinct[j++])
    for (let point = 0; point < inliers; point++) places[point] += keys * digitOf(j, rowOf[point]);
  for (let point = 0; point < inliers; point++) next[places[point]]++;
  strataCount = 0;
  for (let key = 0, end = 0; key < keys; key++) {
    const size = next[key];
    next[key] = end;
    end += size;
    if (size) firstPoint[++strataCount] = end;
  }
  for (let point = 0; point < inliers; point++) {
    const key = places[point];
    places[point] = next[key];
    next[key]++;
  }
  for (let j = 0; j < axes; j++) permute<f64>(coordinates[j], places);
  permute<i32>(weight, places);
  permute<i32>(rowOf, places);
  if (hasBudgets) permute<u64>(stake, places);
  release(mark);
  spend(inliers * (2 * count + axes + 4));
  listPairs();
}

/** A stratum's coordinate on a discrete axis. */
export function positionOf(stratum: i32, axis: i32): f64 {
  return coordinates[axis][firstPoint[stratum]];
}

function listPairs(): void {
  pairs = changetype<usize>(span<v128>((strataCount * strataCount) >> 1));
  for (let to = 1; to < strataCount; to++) {
    for (let from = 0; from < to; from++) {
      let differing = 0;
      for (let j = 0; j < discrete; j++) differing |= i32(positionOf(from, j) != positionOf(to, j)) << j;
      if (popcnt(differing) != 1) continue;
      const pair = changetype<Pair>(pairs + 16 * pairCount++);
      pair.from = from;
      pair.to = to;
      pair.axis = ctz(differing);
      pair.step = <i32>(positionOf(to, pair.axis) - positionOf(from, pair.axis));
    }
  }
  spend(strataCount * strataCount * discrete);
}

/** For `propagate`: each stratum's least threshold and minus its greatest, either of which may be minus infinity. */
export const floors = span<v128>(MAX_STRATA);
/** The same for each discrete axis's slope -w_j. */
const slopes = span<v128>(MAX_AXES);

/** The interval of the negated values. */
function negated(interval: v128): v128 {
  return v128.shuffle<f64>(interval, interval, 1, 0);
}

/** Lowers both floors by more than the error of two roundings. */
function widened(interval: v128): v128 {
  return f64x2.sub(interval, f64x2.mul(f64x2.abs(interval), f64x2.splat(1e-15)));
}

/** Narrows `floors`, which start as whole numbers, by interval arithmetic on t(to) - t(from) = slope times step. */
export function propagate(): void {
  for (let j = 0; j < discrete; j++)
    slopes[j] = f64x2(signs[j] < 0 ? 0 : -Infinity, signs[j] > 0 ? 0 : -Infinity);
  const end = pairs + 16 * pairCount;
  for (let at = pairs; at < end; at += 16) {
    const pair = changetype<Pair>(at);
    const rise = f64x2.add(floors[pair.to], negated(floors[pair.from]));
    slopes[pair.axis] = f64x2.pmax(slopes[pair.axis], f64x2.div(rise, f64x2.splat(pair.step)));
  }
  for (let at = pairs; at < end; at += 16) {
    const pair = changetype<Pair>(at);
    const rise = widened(f64x2.mul(slopes[pair.axis], f64x2.splat(pair.step)));
    floors[pair.to] = f64x2.pmax(floors[pair.to], widened(f64x2.add(floors[pair.from], rise)));
    floors[pair.from] = f64x2.pmax(floors[pair.from], widened(f64x2.add(floors[pair.to], negated(rise))));
  }
  spend(6 * pairCount);
}
