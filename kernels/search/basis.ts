// Good axes for the boxes. Correlated columns make thin clouds, which boxes of directions fit badly, so
// whole multiples of one axis are taken from another (Gauss's lattice reduction). Such shears keep the
// coordinates exact integers and the set of halfspaces the same.
import { spend } from './cells';
import { Span, release, span, top } from './memory';
import { MAX_AXES, axes, coordinates, perAxis, pointCount, signs } from './points';

/** Integers below this are exact in doubles, with a bit to spare for the rounding of a bound on them. */
export const EXACT: f64 = 4503599627370496; // 2^52

/** Scatter matrix of the axes, in rows of MAX_AXES. */
const gram = span<f64>(MAX_AXES * MAX_AXES);
/** Row j gives axis j as a combination of the axes before any shear. */
const shears = span<f64>(MAX_AXES * MAX_AXES);
/** The largest size on each axis. */
export const largest = perAxis<f64>();

export function shearMatrix(): Span<f64> {
  return shears;
}

/** Starts from the axes as they are, and measures their scatter over the first `count` points. */
export function measure(count: i32): void {
  const mark = top;
  const means = span<f64>(axes);
  for (let j = 0; j < axes; j++) {
    const x = coordinates[j];
    let sum: f64 = 0;
    for (let p = 0; p < count; p++) sum += x[p];
    means[j] = sum / count;
    largest[j] = largestOf(x, pointCount);
    for (let i = 0; i < axes; i++) shears[j * MAX_AXES + i] = f64(i == j);
    for (let i = 0; i <= j; i++) {
      const product = scatter(x, means[j], coordinates[i], means[i], count);
      gram[j * MAX_AXES + i] = product;
      gram[i * MAX_AXES + j] = product;
    }
  }
  release(mark);
  spend(count * axes * 2);
}

export function largestOf(x: Span<f64>, count: i32): f64 {
  let sizes = f64x2.splat(count & 1 ? abs(x[count - 1]) : 0);
  for (let p = 0; p + 1 < count; p += 2) sizes = f64x2.pmax(sizes, f64x2.abs(x.lanes(p)));
  return max(f64x2.extract_lane(sizes, 0), f64x2.extract_lane(sizes, 1));
}

function scatter(x: Span<f64>, xMean: f64, y: Span<f64>, yMean: f64, count: i32): f64 {
  const xMeans = f64x2.splat(xMean);
  const yMeans = f64x2.splat(yMean);
  let sums = f64x2.splat(0);
  for (let p = 0; p + 1 < count; p += 2)
    sums = f64x2.add(sums, f64x2.mul(f64x2.sub(x.lanes(p), xMeans), f64x2.sub(y.lanes(p), yMeans)));
  const odd = count & 1 ? (x[count - 1] - xMean) * (y[count - 1] - yMean) : 0;
  return f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1) + odd;
}

/** Whether the axes may be affinely dependent. Only speed rests on the answer: the host decides exactly. */
export function looksDependent(): bool {
  const mark = top;
  const rest = span<f64>(MAX_AXES * MAX_AXES);
  memory.copy(changetype<usize>(rest), changetype<usize>(gram), 8 * MAX_AXES * MAX_AXES);
  release(mark);
  for (let j = 0; j < axes; j++) {
    const pivot = rest[j * MAX_AXES + j];
    if (!(pivot > 1e-11 * gram[j * MAX_AXES + j])) return true;
    for (let i = j + 1; i < axes; i++) {
      const factor = rest[i * MAX_AXES + j] / pivot;
      for (let k = j; k < axes; k++) rest[i * MAX_AXES + k] -= factor * rest[j * MAX_AXES + k];
    }
  }
  return false;
}

/**
 * Takes the best whole multiple of axis i from axis j, if that cuts j's scatter by 2% and stays exact. It changes
 * a rule's weight on axis i alone, so that one must be free in sign.
 */
function shear(j: i32, i: i32): bool {
  if (signs[i]) return false;
  const own = gram[i * MAX_AXES + i];
  const shared = gram[j * MAX_AXES + i];
  const multiple = nearest(shared / own);
  const gain = multiple * (2 * shared - multiple * own);
  const before = gram[j * MAX_AXES + j];
  if (!(own > 0 && gain > 0.02 * before && largest[j] + abs(multiple) * largest[i] < EXACT)) return false;
  for (let k = 0; k < axes; k++) {
    if (abs(shears[j * MAX_AXES + k]) + abs(multiple * shears[i * MAX_AXES + k]) >= EXACT) return false;
  }
  for (let k = 0; k < axes; k++) {
    shears[j * MAX_AXES + k] -= multiple * shears[i * MAX_AXES + k];
    gram[j * MAX_AXES + k] -= multiple * gram[i * MAX_AXES + k];
    gram[k * MAX_AXES + j] = gram[j * MAX_AXES + k];
  }
  gram[j * MAX_AXES + j] = before - gain;
  const x = coordinates[j];
  const y = coordinates[i];
  const multiples = f64x2.splat(multiple);
  // An odd count leaves one more place in the span.
  for (let p = 0, count = pointCount; p < count; p += 2)
    x.setLanes(p, f64x2.sub(x.lanes(p), f64x2.mul(multiples, y.lanes(p))));
  largest[j] = largestOf(x, pointCount);
  spend(pointCount);
  return true;
}

/** Shears the axes from `first` on, until no pair gains from it. */
export function reduce(first: i32): void {
  for (let round = 0, changed = true; changed && round < 16; round++) {
    changed = false;
    for (let j = first; j < axes; j++)
      for (let i = 0; i < axes; i++) if (i != j && shear(j, i)) changed = true;
  }
}
