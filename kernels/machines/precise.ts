// The operations of rows.ts in double precision, and the scalar product of two rows.
import { Span } from '../search/memory';
import { Kind, addOneHot, dotOneHot, fields, kind, overlap, padded, rowAt, width } from './rows';

/** For each pair of bits, two lanes that hold them as sign bits. */
const SIGN_BITS = memory.data(4 * 16, 16);
for (let lane = 0; lane < 8; lane++)
  store<i64>(SIGN_BITS + 8 * lane, (<i64>(lane >> (1 + (lane & 1)))) << 63);

function signsOf(bits: u32): v128 {
  return v128.load((<usize>(bits & 3)) << 4, SIGN_BITS);
}

function total(a: v128, b: v128): f64 {
  const lanes = f64x2.add(a, b);
  return f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
}

export function inner(x: Span<f64>, y: Span<f64>, length: i32): f64 {
  let a = f64x2.splat(0);
  let b = a;
  let i = 0;
  for (; i + 4 <= length; i += 4) {
    a = f64x2.add(a, f64x2.mul(x.lanes(i), y.lanes(i)));
    b = f64x2.add(b, f64x2.mul(x.lanes(i + 2), y.lanes(i + 2)));
  }
  let sum = total(a, b);
  for (; i < length; i++) sum += x[i] * y[i];
  return sum;
}

/** y += step x. */
export function addVector(x: Span<f64>, step: f64, y: Span<f64>, length: i32): void {
  const steps = f64x2.splat(step);
  let i = 0;
  for (; i + 2 <= length; i += 2) y.setLanes(i, f64x2.add(y.lanes(i), f64x2.mul(steps, x.lanes(i))));
  if (i < length) y[i] += step * x[i];
}

export function dot(row: i32, weights: Span<f64>): f64 {
  if (kind == Kind.OneHot) return dotOneHot<f64>(row, weights);
  if (kind == Kind.Reals) return inner(changetype<Span<f64>>(rowAt(row)), weights, width);
  let a = f64x2.splat(0);
  let b = a;
  for (let i = 0, at = rowAt(row); i < padded; i += 8, at++) {
    const bits = <u32>load<u8>(at);
    a = f64x2.add(a, v128.xor(weights.lanes(i), signsOf(bits)));
    b = f64x2.add(b, v128.xor(weights.lanes(i + 2), signsOf(bits >> 2)));
    a = f64x2.add(a, v128.xor(weights.lanes(i + 4), signsOf(bits >> 4)));
    b = f64x2.add(b, v128.xor(weights.lanes(i + 6), signsOf(bits >> 6)));
  }
  return total(a, b);
}

/** weights += step row. */
export function add(row: i32, step: f64, weights: Span<f64>): void {
  if (kind == Kind.OneHot) addOneHot<f64>(row, step, weights);
  else if (kind == Kind.Reals) addVector(changetype<Span<f64>>(rowAt(row)), step, weights, width);
  else {
    const steps = f64x2.splat(step);
    for (let i = 0, at = rowAt(row); i < padded; i += 4) {
      const bits = (<u32>load<u8>(at + (i >> 3))) >> (i & 4);
      weights.setLanes(i, f64x2.add(weights.lanes(i), v128.xor(steps, signsOf(bits))));
      weights.setLanes(i + 2, f64x2.add(weights.lanes(i + 2), v128.xor(steps, signsOf(bits >> 2))));
    }
    for (let i = width; i < padded; i++) weights[i] = 0;
  }
}

export function gram(first: i32, second: i32): f64 {
  if (kind == Kind.Signs) return overlap(rowAt(first), rowAt(second));
  if (kind == Kind.Reals) return dot(first, changetype<Span<f64>>(rowAt(second)));
  const x = changetype<Span<i32>>(rowAt(first));
  const y = changetype<Span<i32>>(rowAt(second));
  let shared = 0;
  for (let field = 1; field <= fields; field++) shared += <i32>(x[field] == y[field]);
  return shared * x[0] * y[0];
}
