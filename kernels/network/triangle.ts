/** A lower triangular matrix L of doubles, `stride` to a row, such as the Cholesky factor of a Hessian. */
import { sumOfBoth } from './lanes';

/** The sum of the first `count` products of two vectors of doubles. */
export function dot(left: usize, right: usize, count: i32): f64 {
  let a = f64x2.splat(0);
  let b = a;
  let at = 0;
  for (const end = 8 * (count & -4); at < end; at += 32) {
    a = f64x2.add(a, f64x2.mul(v128.load(left + at), v128.load(right + at)));
    b = f64x2.add(b, f64x2.mul(v128.load(left + at, 16), v128.load(right + at, 16)));
  }
  let sum = sumOfBoth(f64x2.add(a, b));
  for (; at < 8 * count; at += 8) sum += load<f64>(left + at) * load<f64>(right + at);
  return sum;
}

/** Replaces a vector b by the x for which L x = b, over the first `size` rows. */
export function solveLower(matrix: usize, stride: i32, size: i32, vector: usize): void {
  for (let i = 0; i < size; i++, matrix += 8 * stride) {
    const rest = load<f64>(vector + 8 * i) - inline.always(dot(matrix, vector, i));
    store<f64>(vector + 8 * i, rest / load<f64>(matrix + 8 * i));
  }
}

/** The same for the transpose of L. */
export function solveUpper(matrix: usize, stride: i32, size: i32, vector: usize): void {
  for (let i = size - 1; i >= 0; i--) {
    const row = matrix + 8 * stride * i;
    const x = load<f64>(vector + 8 * i) / load<f64>(row + 8 * i);
    store<f64>(vector + 8 * i, x);
    for (let at = 0; at < 8 * i; at += 8)
      store<f64>(vector + at, load<f64>(vector + at) - x * load<f64>(row + at));
  }
}
