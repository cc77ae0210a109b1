/** A square matrix of doubles, `stride` to a row. Vectors are read two at a time, so they end in a spare 0. */
import { sumOfBoth } from './lanes';

/**
 * result = matrix × vector, over the first `size` rows and columns. Four rows go together, so that no sum waits
 * on itself, and the matrix and the result need room for a multiple of four.
 */
export function multiply(matrix: usize, stride: i32, size: i32, vector: usize, result: usize): void {
  store<f64>(vector + 8 * size, 0);
  const step = <usize>(8 * stride);
  const end = vector + 8 * size;
  for (let i = 0; i < size; i += 4, matrix += 4 * step, result += 32) {
    let a = f64x2.splat(0);
    let b = a;
    let c = a;
    let d = a;
    let at = vector;
    let cell = matrix;
    do {
      const factors = v128.load(at);
      a = f64x2.add(a, f64x2.mul(v128.load(cell), factors));
      b = f64x2.add(b, f64x2.mul(v128.load(cell + step), factors));
      c = f64x2.add(c, f64x2.mul(v128.load(cell + 2 * step), factors));
      d = f64x2.add(d, f64x2.mul(v128.load(cell + 3 * step), factors));
      cell += 16;
    } while ((at += 16) < end);
    store<f64>(result, sumOfBoth(a));
    store<f64>(result, sumOfBoth(b), 8);
    store<f64>(result, sumOfBoth(c), 16);
    store<f64>(result, sumOfBoth(d), 24);
  }
}

/** matrix += factor × vector × vector', over the first `size` rows and columns. */
export function addOuter(matrix: usize, stride: i32, size: i32, vector: usize, factor: f64): void {
  store<f64>(vector + 8 * size, 0);
  const end = vector + 8 * size;
  for (let own = vector; own < end; own += 8, matrix += 8 * stride) {
    const scale = f64x2.splat(factor * load<f64>(own));
    let at = vector;
    let cell = matrix;
    do {
      v128.store(cell, f64x2.add(v128.load(cell), f64x2.mul(scale, v128.load(at))));
      cell += 16;
    } while ((at += 16) < end);
  }
}
