// Single-flip Metropolis dynamics for weights of +-1. The matrix is transposed: row i holds input i of every
// pattern. A pattern whose sum w.x falls short of the margin by d > 0 costs c(d) = d^power.
//
// With inputs of +-1 a flip moves each d by 2 or -2, so twice its cost is `offset` + w_i (x_i . slopes), where
// slope = c(d + 2) - c(d - 2) and offset = sum of c(d + 2) + c(d - 2) - 2 c(d). Most flips are refused, and
// then cost one scalar product in 16-bit lanes. With real inputs the cost is summed anew for each flip.
import { Span, span, zeros } from '../search/memory';
import { costOf } from './cost';
import { uniform } from './random';
import { Kind, add, addVector, kind, padded, rowAt, rowBytes, rows, total, vector, width } from './rows';

/** For each byte, eight 16-bit lanes that hold its bits as 1 and -1. */
const SIGNS = memory.data(256 * 16, 16);
for (let lane = 0; lane < 256 * 8; lane++)
  store<i16>(SIGNS + 2 * lane, 1 - 2 * ((lane >> (3 + (lane & 7))) & 1));

/** Beyond this shortfall the cost goes on along its tangent, so that a slope fits in 16 bits. */
const STEEPEST: i16 = 4000;

let power = 2;
let margin: f32 = 0;
let weights = changetype<Span<f32>>(0);
/** The weights with the fewest errors so far. */
let best = changetype<Span<f32>>(0);
let fewest = 0;

/** Inputs of +-1: each pattern's sum w.x, and the terms above. */
let sums = changetype<Span<i16>>(0);
let slopes = changetype<Span<i16>>(0);
let offset = 0.0;
/** Real inputs: each pattern's sum w.x, and the total cost. */
let realSums = changetype<Span<f32>>(0);
let energy: f32 = 0;

/** Starts from random weights, and returns the place where the best ones are kept. */
export function startAnneal(costMargin: f32, costPower: i32): Span<f32> {
  margin = costMargin;
  power = costPower;
  weights = span<f32>(rows);
  best = span<f32>(rows);
  for (let i = 0; i < rows; i++) weights[i] = uniform() < 0.5 ? -1 : 1;
  realSums = vector();
  sums = zeros<i16>(padded);
  slopes = zeros<i16>(padded);
  fewest = i32.MAX_VALUE;
  sumAfresh();
  if (kind == Kind.Signs)
    for (let pattern = 0; pattern < width; pattern++) sums[pattern] = <i16>realSums[pattern];
  keepIfBest(kind == Kind.Signs ? shift(0, 0) : realErrors());
  return best;
}

/** Also puts the padding out of reach of every margin. */
function sumAfresh(): void {
  memory.fill(changetype<usize>(realSums), 0, 4 * padded);
  for (let i = 0; i < rows; i++) add(i, weights[i], realSums);
  for (let pattern = width; pattern < padded; pattern++) realSums[pattern] = f32.MAX_VALUE;
  if (kind == Kind.Reals) energy = realCost(0, 0);
}

function keepIfBest(errors: i32): void {
  if (errors >= fewest) return;
  fewest = errors;
  memory.copy(changetype<usize>(best), changetype<usize>(weights), 4 * rows);
}

function signsAt(address: usize): v128 {
  return v128.load((<usize>load<u8>(address)) << 4, SIGNS);
}

function wholeTotal(lanes: v128): f64 {
  const pairs = i64x2.add(i64x2.extend_low_i32x4_s(lanes), i64x2.extend_high_i32x4_s(lanes));
  return <f64>(i64x2.extract_lane(pairs, 0) + i64x2.extract_lane(pairs, 1));
}

/** x_i . slopes. */
function pull(input: i32): f64 {
  let a = i32x4.splat(0);
  let b = a;
  let at = changetype<usize>(slopes);
  for (let row = rowAt(input), end = row + rowBytes; row < end; row += 4, at += 64) {
    a = i32x4.add(a, i32x4.dot_i16x8_s(signsAt(row), v128.load(at)));
    b = i32x4.add(b, i32x4.dot_i16x8_s(signsAt(row + 1), v128.load(at, 16)));
    a = i32x4.add(a, i32x4.dot_i16x8_s(signsAt(row + 2), v128.load(at, 32)));
    b = i32x4.add(b, i32x4.dot_i16x8_s(signsAt(row + 3), v128.load(at, 48)));
  }
  return wholeTotal(i32x4.add(a, b));
}

/** Adds `change` times an input to the sums, renews the slopes and the offset, and returns the errors. */
function shift(input: i32, change: i16): i32 {
  // Padding has a sum that no flip can bring near the margin.
  for (let pattern = width; pattern < padded; pattern++) sums[pattern] = i16.MAX_VALUE - 2;
  const zero = i16x8.splat(0);
  const one = i16x8.splat(1);
  const two = i16x8.splat(2);
  const steepest = i16x8.splat(STEEPEST);
  const margins = i16x8.splat(<i16>margin);
  const changes = i16x8.splat(change);
  const exponent = power;
  const ownSums = sums;
  const ownSlopes = slopes;
  let bends = zero;
  let errors = zero;
  for (let at = 0, row = rowAt(input), end = padded; at < end; at += 8, row++) {
    const sum = i16x8.add(ownSums.lanes(at), i16x8.mul(changes, signsAt(row)));
    ownSums.setLanes(at, sum);
    errors = i16x8.sub(errors, i16x8.gt_s(one, sum));
    const shortfall = i16x8.min_s(i16x8.sub_sat_s(margins, sum), steepest);
    let below = i16x8.max_s(i16x8.sub_sat_s(shortfall, two), zero);
    let here = i16x8.max_s(shortfall, zero);
    let above = i16x8.max_s(i16x8.add(shortfall, two), zero);
    if (exponent == 2) {
      // The squares may wrap around; their differences do not.
      below = i16x8.mul(below, below);
      here = i16x8.mul(here, here);
      above = i16x8.mul(above, above);
    } else if (exponent == 0) {
      below = i16x8.min_s(below, one);
      here = i16x8.min_s(here, one);
      above = i16x8.min_s(above, one);
    }
    ownSlopes.setLanes(at, i16x8.sub(above, below));
    bends = i32x4.add(
      bends,
      i32x4.dot_i16x8_s(i16x8.sub(i16x8.add(above, below), i16x8.add(here, here)), one),
    );
  }
  offset = wholeTotal(bends);
  return <i32>wholeTotal(i32x4.extadd_pairwise_i16x8_u(errors));
}

/** The cost if `change` times an input were added to the sums. */
function realCost(input: i32, change: f32): f32 {
  const inputs = changetype<Span<f32>>(rowAt(input));
  let cost = f32x4.splat(0);
  for (let at = 0; at < padded; at += 4) {
    const sum = f32x4.add(realSums.lanes(at), f32x4.mul(f32x4.splat(change), inputs.lanes(at)));
    cost = f32x4.add(cost, costOf(f32x4.sub(f32x4.splat(margin), sum), power));
  }
  return total(cost);
}

/** A sum that single precision cannot tell from 0 counts as an error. */
function realErrors(): i32 {
  const least = f32x4.splat(<f32>1e-5 * Mathf.sqrt(<f32>rows));
  let errors = 0;
  for (let at = 0; at < padded; at += 4) errors += popcnt(i32x4.bitmask(f32x4.le(realSums.lanes(at), least)));
  return errors;
}

/** Metropolis's rule. Since -ln u >= 1 - u and -ln u <= (1 - u) / u, the logarithm is seldom needed. */
function accepts(rise: f64, temperature: f64): bool {
  if (rise <= 0) return true;
  const chance = uniform();
  const scaled = temperature * (1 - chance);
  return rise * chance < scaled && (rise < scaled || rise < -temperature * Mathf.log(<f32>chance));
}

/** Offers each weight a flip, in order, until no error is left. Returns the fewest errors so far. */
export function annealSweep(temperature: f64): i32 {
  if (kind == Kind.Reals) sumAfresh();
  for (let i = 0; i < rows && fewest > 0; i++) {
    const weight = weights[i];
    if (kind == Kind.Signs) {
      if (!accepts(0.5 * (offset + weight * pull(i)), temperature)) continue;
      weights[i] = -weight;
      keepIfBest(shift(i, <i16>(-2 * weight)));
    } else {
      const cost = realCost(i, -2 * weight);
      if (!accepts(cost - energy, temperature)) continue;
      weights[i] = -weight;
      energy = cost;
      addVector(changetype<Span<f32>>(rowAt(i)), -2 * weight, realSums);
      keepIfBest(realErrors());
    }
  }
  return fewest;
}
