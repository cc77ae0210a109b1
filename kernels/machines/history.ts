// A history is a run of single-precision vectors of one length, a multiple of 8: one for each time step.
// Both operations work through it in strips, so that the single vector stays in the first-level cache.
import { Span } from '../search/memory';
import { gaussian } from './random';
import { total } from './rows';

const STRIP = 2048;

function entry(history: usize, index: i32, length: i32): Span<f32> {
  return changetype<Span<f32>>(history + 4 * <usize>index * <usize>length);
}

/** The scalar product of a vector with each of the first `count` entries. Strips are summed in double precision. */
export function project(history: usize, count: i32, length: i32, vector: Span<f32>, sums: Span<f64>): void {
  for (let index = 0; index < count; index++) sums[index] = 0;
  for (let from = 0; from < length; from += STRIP) {
    const end = min(from + STRIP, length);
    for (let index = 0; index < count; index++) {
      const past = entry(history, index, length);
      let a = f32x4.splat(0);
      let b = a;
      for (let i = from; i < end; i += 8) {
        a = f32x4.add(a, f32x4.mul(past.lanes(i), vector.lanes(i)));
        b = f32x4.add(b, f32x4.mul(past.lanes(i + 4), vector.lanes(i + 4)));
      }
      sums[index] += <f64>total(f32x4.add(a, b));
    }
  }
}

/** Adds the first `count` entries to a vector, each times its factor. */
export function combine(
  history: usize,
  count: i32,
  length: i32,
  vector: Span<f32>,
  factors: Span<f64>,
): void {
  for (let from = 0; from < length; from += STRIP) {
    const end = min(from + STRIP, length);
    for (let index = 0; index < count; index++) {
      // Such a term is lost in rounding, and its denormal products would be slow.
      if (abs(factors[index]) < 1e-20) continue;
      const past = entry(history, index, length);
      const factor = f32x4.splat(<f32>factors[index]);
      for (let i = from; i < end; i += 8) {
        vector.setLanes(i, f32x4.add(vector.lanes(i), f32x4.mul(factor, past.lanes(i))));
        vector.setLanes(i + 4, f32x4.add(vector.lanes(i + 4), f32x4.mul(factor, past.lanes(i + 4))));
      }
    }
  }
}

export function fillGaussian(vector: Span<f32>, count: i32): void {
  for (let i = 0; i < count; i++) vector[i] = gaussian();
}
