// Exact signs from doubles.
//
// A rule is a vector (w, b) with D = d + 1 entries, and a plane is an integer linear form on rules: a data
// point (x, 1) or a side of a cell. A ray is the rule on which d independent planes, its basis, vanish, and its
// entries are their cofactors. Every number travels in one lane of a pair. The other lane holds the same sum with
// all terms made positive, S, which bounds both its rounding error and its size.
import { EXACT } from './basis';
import { spend } from './cells';
import { exactSign } from './host';
import { Span, record, span, take, zeros } from './memory';
import { MAX_AXES, axes, coordinates, rowOf } from './points';

/**
 * A sign is sure if the value exceeds this share of S. Each term of a determinant of order D <= 9 meets at most
 * 2D + D(D-1)/2 = 54 roundings of 2^-53, the inputs' own included, which is less than 2^-47.
 */
export const DOUBT: f64 = 1.4210854715202004e-14; // 2^-46

/** A plane is 16 bytes that start with the point's row (-1 for a side), then D pairs. */
export function newPlane(row: i32): usize {
  const plane = changetype<usize>(zeros<v128>(axes + 2));
  store<i32>(plane, row);
  return plane;
}

export function setEntry(plane: usize, index: i32, value: f64): void {
  v128.store(plane + 16 * index, f64x2(value, abs(value)), 16);
}

export function entryOf(plane: usize, index: i32): f64 {
  return load<f64>(plane + 16 * index, 16);
}

export function pointPlane(point: i32): usize {
  const plane = take(16 * (axes + 2));
  store<i32>(plane, rowOf[point]);
  for (let axis = 0; axis < axes; axis++) setEntry(plane, axis, coordinates[axis][point]);
  setEntry(plane, axes, 1);
  return plane;
}

@unmanaged
export class Ray {
  /** A bit for each plane of the basis. Planes that bound one cell have different bits. */
  mask: u64;
  /** The addresses of the d planes, each plus 1 if the cell lies on its negative side, and their bits' indices. */
  basis: Span<usize>;
  slots: Span<u8>;
  /** The ray is its cofactors times this: 1 or -1. */
  orientation: i32;
  /** The D entries, as pairs. */
  entries: Span<v128>;
  /** Bit sets of the cell's points that are strictly positive and strictly negative on the ray. */
  positive: Span<u64>;
  negative: Span<u64>;
}

export function newRay(): Ray {
  const ray = record<Ray>();
  ray.basis = span<usize>(axes);
  ray.slots = span<u8>(16);
  return ray;
}

/** The ray whose signs the host was last asked for, and a number that tells it from all before it. */
let asked: Ray | null = null;
let serial = 0;

/** The minors of the first planes of a basis, indexed by the set of their columns. */
const minors = span<v128>(2 << MAX_AXES);

/** Computes a ray's entries from its basis by Laplace's expansion, which divides nothing. */
export function solve(ray: Ray): void {
  const negate = f64x2(-0.0, 0);
  const all = (2 << axes) - 1;
  // A new ray may lie at the address of an old one.
  asked = null;
  minors[0] = f64x2.splat(1);
  for (let columns = 1; columns < all; columns++) {
    const plane = ray.basis[popcnt(columns) - 1] & ~1;
    let sum = f64x2.splat(0);
    for (let rest = columns; rest; rest &= rest - 1) {
      const entry = v128.load(plane + 16 * ctz(rest), 16);
      sum = f64x2.add(v128.xor(sum, negate), f64x2.mul(entry, minors[columns ^ (rest & -rest)]));
    }
    minors[columns] = sum;
  }
  let flips = i32(ray.orientation < 0);
  for (let index = 0; index < axes; index++) flips ^= (<i32>ray.basis[index]) & 1;
  ray.entries = span<v128>(axes + 1);
  for (let column = 0; column <= axes; column++) {
    const minor = minors[all ^ (1 << column)];
    ray.entries[column] = (flips ^ (axes - column)) & 1 ? v128.xor(minor, negate) : minor;
  }
  spend((axes + 1) << axes);
}

/** The plane's value on the ray, and its S. */
export function valueOn(ray: Ray, plane: usize): v128 {
  let sum = f64x2.mul(ray.entries[0], v128.load(plane, 16));
  for (let index = 1; index <= axes; index++) {
    sum = f64x2.add(sum, f64x2.mul(ray.entries[index], v128.load(plane + 16 * index, 16)));
  }
  return sum;
}

/** The exact sign of a plane on a solved ray. */
export function signOn(ray: Ray, plane: usize): i32 {
  const pair = valueOn(ray, plane);
  const value = f64x2.extract_lane(pair, 0);
  const size = f64x2.extract_lane(pair, 1);
  spend(3);
  // An overflow fails both tests.
  if (abs(value) > DOUBT * size || size < EXACT) return i32(value > 0) - i32(value < 0);
  if (ray != asked) serial++;
  asked = ray;
  spend(2000);
  return ray.orientation * exactSign(serial, changetype<usize>(ray.basis), plane);
}
