/**
 * Losses and their derivatives, four rows at a time. Scores, targets and the results are [output][row] of floats.
 * Each function returns the weighted sum of the loss. It writes each row's weighted residual g = -dl/df and
 * curvature h = d²l/df², apart for the sums over units and in (g, h) pairs for the histograms.
 */
import { addWide, sumOfBoth } from './lanes';

function horner(sum: v128, x: v128, coefficient: f32): v128 {
  return f32x4.add(f32x4.mul(sum, x), f32x4.splat(coefficient));
}

/** e^x for x <= 0, as 2^n e^r with |r| <= ln(2) / 2 and Taylor's series to r^6. It stops falling at e^-30. */
function exponential(x: v128): v128 {
  x = f32x4.pmax(x, f32x4.splat(-30));
  // Adding 1.5 × 2^23 rounds to a whole number, and leaves it in the low bits.
  const rounder = f32x4.splat(12582912);
  const shifted = f32x4.add(f32x4.mul(x, f32x4.splat(<f32>Math.LOG2E)), rounder);
  const r = f32x4.sub(x, f32x4.mul(f32x4.sub(shifted, rounder), f32x4.splat(<f32>Math.LN2)));
  let sum = horner(horner(f32x4.splat(1.0 / 720), r, 1.0 / 120), r, 1.0 / 24);
  sum = horner(horner(horner(horner(sum, r, 1.0 / 6), r, 0.5), r, 1), r, 1);
  return i32x4.add(sum, i32x4.shl(shifted, 23));
}

/** ln x for x >= 1, as n ln 2 + 2 artanh((m - 1) / (m + 1)) with x = 2^n m and m within a factor √2 of 1. */
function logarithm(x: v128): v128 {
  const n = i32x4.shr_s(i32x4.sub(x, f32x4.splat(<f32>Math.SQRT1_2)), 23);
  const m = i32x4.sub(x, i32x4.shl(n, 23));
  const s = f32x4.div(f32x4.sub(m, f32x4.splat(1)), f32x4.add(m, f32x4.splat(1)));
  const square = f32x4.mul(s, s);
  const series = horner(horner(horner(f32x4.splat(2.0 / 7), square, 2.0 / 5), square, 2.0 / 3), square, 2);
  return f32x4.add(f32x4.mul(series, s), f32x4.mul(f32x4.convert_i32x4_s(n), f32x4.splat(<f32>Math.LN2)));
}

function write(g: v128, h: v128, at: usize, residuals: usize, curvatures: usize, pairs: usize): void {
  v128.store(residuals + at, g);
  v128.store(curvatures + at, h);
  v128.store(pairs + 2 * at, v128.shuffle<f32>(g, h, 0, 4, 1, 5));
  v128.store(pairs + 2 * at, v128.shuffle<f32>(g, h, 2, 6, 3, 7), 16);
}

/** Half the squared error. */
export function squaredLoss(
  scores: usize,
  targets: usize,
  weights: usize,
  residuals: usize,
  curvatures: usize,
  pairs: usize,
  outputs: i32,
  rows: i32,
): f64 {
  let loss = f64x2.splat(0);
  let at = 0;
  do {
    const weight = v128.load(weights + at);
    const error = f32x4.sub(v128.load(targets + at), v128.load(scores + at));
    const g = f32x4.mul(weight, error);
    inline.always(write(g, weight, at, residuals, curvatures, pairs));
    loss = inline.always(addWide(loss, f32x4.mul(g, error)));
  } while ((at += 16) < 4 * rows * outputs);
  return sumOfBoth(loss) / 2;
}

/**
 * The log loss of log odds against target probabilities. It takes three passes, each short enough for its
 * constants to stay in registers and for the processor to overlap its rows. `curvatures` holds e^-|score| meanwhile.
 */
export function logisticLoss(
  scores: usize,
  targets: usize,
  weights: usize,
  residuals: usize,
  curvatures: usize,
  pairs: usize,
  outputs: i32,
  rows: i32,
): f64 {
  const end = 4 * rows * outputs;
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  let at = 0;
  do {
    const negative = v128.or(v128.load(scores + at), i32x4.splat(i32.MIN_VALUE));
    v128.store(curvatures + at, inline.always(exponential(negative)));
  } while ((at += 16) < end);
  let loss = f64x2.splat(0);
  at = 0;
  do {
    const score = v128.load(scores + at);
    const missed = f32x4.sub(f32x4.pmax(zero, score), f32x4.mul(score, v128.load(targets + at)));
    const log = inline.always(logarithm(f32x4.add(one, v128.load(curvatures + at))));
    loss = inline.always(addWide(loss, f32x4.mul(v128.load(weights + at), f32x4.add(log, missed))));
  } while ((at += 16) < end);
  at = 0;
  do {
    const lesser = v128.load(curvatures + at);
    const odds = f32x4.pmax(lesser, v128.and(one, f32x4.lt(zero, v128.load(scores + at))));
    const p = f32x4.div(odds, f32x4.add(one, lesser));
    const weight = v128.load(weights + at);
    const g = f32x4.mul(weight, f32x4.sub(v128.load(targets + at), p));
    inline.always(
      write(g, f32x4.mul(f32x4.mul(weight, p), f32x4.sub(one, p)), at, residuals, curvatures, pairs),
    );
  } while ((at += 16) < end);
  return sumOfBoth(loss);
}

/** The log loss of a softmax against target probabilities. */
export function softmaxLoss(
  scores: usize,
  targets: usize,
  weights: usize,
  residuals: usize,
  curvatures: usize,
  pairs: usize,
  outputs: i32,
  rows: i32,
): f64 {
  const stride = 4 * rows;
  const end = stride * outputs;
  const zero = f32x4.splat(0);
  let loss = f64x2.splat(0);
  for (let row = 0; row < stride; row += 16) {
    let top = v128.load(scores + row);
    for (let at = row; at < end; at += stride) top = f32x4.pmax(top, v128.load(scores + at));
    let sum = zero;
    let expected = zero;
    for (let at = row; at < end; at += stride) {
      const score = v128.load(scores + at);
      const odds = exponential(f32x4.sub(score, top));
      v128.store(residuals + at, odds);
      sum = f32x4.add(sum, odds);
      expected = f32x4.add(expected, f32x4.mul(score, v128.load(targets + at)));
    }
    const weight = v128.load(weights + row);
    for (let at = row; at < end; at += stride) {
      const p = f32x4.div(v128.load(residuals + at), sum);
      const g = f32x4.mul(weight, f32x4.sub(v128.load(targets + at), p));
      write(
        g,
        f32x4.mul(f32x4.mul(weight, p), f32x4.sub(f32x4.splat(1), p)),
        at,
        residuals,
        curvatures,
        pairs,
      );
    }
    loss = addWide(loss, f32x4.mul(weight, f32x4.add(logarithm(sum), f32x4.sub(top, expected))));
  }
  return sumOfBoth(loss);
}

/** Writes four doubles: the sums of |g|, of h and of g² / weight, and the largest h. */
export function summarise(
  residuals: usize,
  curvatures: usize,
  weights: usize,
  result: usize,
  outputs: i32,
  rows: i32,
): void {
  let sizes = f64x2.splat(0);
  let total = sizes;
  let squares = sizes;
  let largest = f32x4.splat(0);
  for (let output = 0; output < outputs; output++, residuals += 4 * rows, curvatures += 4 * rows) {
    let at = 0;
    do {
      const g = v128.load(residuals + at);
      const h = v128.load(curvatures + at);
      const weight = v128.load(weights + at);
      const square = v128.and(f32x4.mul(f32x4.div(g, weight), g), f32x4.gt(weight, f32x4.splat(0)));
      sizes = inline.always(addWide(sizes, f32x4.abs(g)));
      total = inline.always(addWide(total, h));
      squares = inline.always(addWide(squares, square));
      largest = f32x4.pmax(largest, h);
    } while ((at += 16) < 4 * rows);
  }
  largest = f32x4.pmax(largest, v128.shuffle<f32>(largest, largest, 2, 3, 0, 1));
  store<f64>(result, sumOfBoth(sizes));
  store<f64>(result, sumOfBoth(total), 8);
  store<f64>(result, sumOfBoth(squares), 16);
  store<f64>(result, max(f32x4.extract_lane(largest, 0), f32x4.extract_lane(largest, 1)), 24);
}
