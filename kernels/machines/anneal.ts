// Single-flip Metropolis dynamics for weights of +-1. A pattern is stored if its sum w.x is above its threshold.
// If it falls short of a margin above that by d > 0, it costs c(d) = d^power. Real inputs are transposed, so that row i holds input i of every pattern, and the cost
// is summed anew for each flip.
//
// Inputs of +-1 lie in bundles of eight, with a byte for each pattern. A bit is kept set where the weight works
// against the pattern. A flip moves d by -2 there and by 2 elsewhere, so it costs the sum of c(d + 2) - c(d), less
// the input's pull: the sum of the slopes c(d + 2) - c(d - 2) where its bit is set. Most flips are refused, so one
// pass over the slopes serves a whole bundle, and its pulls hold until some flip is taken.
import { Span, span, zeros } from '../search/memory';
import { costOf } from './cost';
import { skipRefusals, uniform } from './random';
import { Kind, add, addVector, kind, padded, rowAt, rows, total, vector, width } from './rows';

/** Beyond this shortfall the cost goes on along its tangent, so that a slope fits in 16 bits. */
const STEEPEST: i16 = 4000;

let power = 2;
let margin: f32 = 0;
/** By pattern. For inputs of +-1 they are one whole number. */
let thresholds = changetype<Span<f32>>(0);
let weights = changetype<Span<f32>>(0);
/** The weights with the fewest errors so far. */
let best = changetype<Span<f32>>(0);
let fewest = 0;

/** Inputs of +-1: each pattern's sum w.x, and the terms above. */
let sums = changetype<Span<i16>>(0);
let slopes = changetype<Span<i16>>(0);
let costDown: i64 = 0;
/** What a flip of each weight would cost, and for each bundle whether that is up to date. */
let rises = changetype<Span<i32>>(0);
let isPulled = changetype<Span<bool>>(0);
/** Whether the slopes that meet in one lane of a product add up to less than 2^12. */
let isGentle = false;
/** Real inputs: each pattern's sum w.x less its threshold, and the total cost. */
let realSums = changetype<Span<f32>>(0);
let energy: f32 = 0;

/** Starts from random weights, and returns the place where the best ones are kept. */
export function startAnneal(costMargin: f32, costPower: i32, required: Span<f32>): Span<f32> {
  thresholds = required;
  margin = costMargin;
  power = costPower;
  weights = span<f32>(rows);
  best = span<f32>(rows);
  for (let i = 0; i < rows; i++) weights[i] = uniform() < 0.5 ? -1 : 1;
  fewest = i32.MAX_VALUE;
  keepIfBest(kind == Kind.Signs ? startSigns() : startReals());
  return best;
}

/** Returns the errors. */
function startSigns(): i32 {
  sums = zeros<i16>(padded);
  slopes = zeros<i16>(padded);
  rises = span<i32>(rows + 7);
  isPulled = span<bool>((rows + 7) >> 3);
  for (let first = 0; first < rows; first += 8) {
    const count = min(8, rows - first);
    let negative = 0;
    for (let i = 0; i < count; i++) negative |= (<i32>(weights[first + i] < 0)) << i;
    toggle(first, negative);
    const usedBits = (1 << count) - 1;
    const used = i8x16.splat(<i8>usedBits);
    for (let at = 0, row = rowAt(first); at < padded; at += 8) {
      const against = i8x16.popcnt(v128.and(v128.load64_zero(row + at), used));
      const sum = i16x8.sub(i16x8.splat(<i16>count), i16x8.shl(i16x8.extend_low_i8x16_u(against), 1));
      sums.setLanes(at, i16x8.add(sums.lanes(at), sum));
    }
  }
  return shift(0, 0);
}

/** Inverts some bits of every byte in the bundle of an input. */
function toggle(input: i32, bits: i32): void {
  const mask = i8x16.splat(<i8>bits);
  for (let at = rowAt(input & ~7), end = at + padded; at < end; at += 16) {
    v128.store(at, v128.xor(v128.load(at), mask));
  }
}

/** Returns the errors. */
function startReals(): i32 {
  realSums = vector();
  sumAfresh();
  return realErrors();
}

/** Also puts the padding out of reach of every margin. */
function sumAfresh(): void {
  for (let pattern = 0; pattern < width; pattern++) realSums[pattern] = 0 - thresholds[pattern];
  for (let i = 0; i < rows; i++) add(i, weights[i], realSums);
  for (let pattern = width; pattern < padded; pattern++) realSums[pattern] = f32.MAX_VALUE;
  energy = realCost(0, 0);
}

function keepIfBest(errors: i32): void {
  if (errors >= fewest) return;
  fewest = errors;
  memory.copy(changetype<usize>(best), changetype<usize>(weights), 4 * rows);
}

function wholeTotal(lanes: v128): i64 {
  const pairs = i64x2.add(i64x2.extend_low_i32x4_s(lanes), i64x2.extend_high_i32x4_s(lanes));
  return i64x2.extract_lane(pairs, 0) + i64x2.extract_lane(pairs, 1);
}

function addProducts(lanes: v128, x: v128, y: v128): v128 {
  return i32x4.add(lanes, i32x4.dot_i16x8_s(x, y));
}

function lessTwice(x: v128, y: v128): v128 {
  return i32x4.sub(x, i32x4.add(y, y));
}

/** No temperature can tell a rise beyond 32 bits from the nearest within them. */
function riseFrom(pull: v128): i32 {
  return <i32>max<i64>(i32.MIN_VALUE, min<i64>(costDown - wholeTotal(pull), i32.MAX_VALUE));
}

/**
 * Fills `rises` for the bundle that starts at an input. Bit k of a byte is (byte >> k) - 2 (byte >> k + 1), so the shifted
 * bytes are summed as they are, with no mask. Those sums may wrap around; their differences do not.
 */
function pullBundle(first: i32): void {
  let a = i32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  let e = a;
  let f = a;
  let g = a;
  let h = a;
  let row = rowAt(first);
  let at = changetype<usize>(slopes);
  const end = row + padded;
  do {
    const bytes = v128.load8x8_u(row);
    const slope = v128.load(at);
    a = addProducts(a, slope, bytes);
    b = addProducts(b, slope, i16x8.shr_u(bytes, 1));
    c = addProducts(c, slope, i16x8.shr_u(bytes, 2));
    d = addProducts(d, slope, i16x8.shr_u(bytes, 3));
    e = addProducts(e, slope, i16x8.shr_u(bytes, 4));
    f = addProducts(f, slope, i16x8.shr_u(bytes, 5));
    g = addProducts(g, slope, i16x8.shr_u(bytes, 6));
    h = addProducts(h, slope, i16x8.shr_u(bytes, 7));
    at += 16;
  } while ((row += 8) < end);
  const into = rises.from(first);
  into[0] = riseFrom(lessTwice(a, b));
  into[1] = riseFrom(lessTwice(b, c));
  into[2] = riseFrom(lessTwice(c, d));
  into[3] = riseFrom(lessTwice(d, e));
  into[4] = riseFrom(lessTwice(e, f));
  into[5] = riseFrom(lessTwice(f, g));
  into[6] = riseFrom(lessTwice(g, h));
  into[7] = riseFrom(h);
}

/**
 * `pullBundle` for gentle slopes, with two inputs in each product. In a byte that is repeated to fill 16 bits,
 * bits k and 12 + k are inputs k and 4 + k, whose sums then lie 12 bits apart without touching.
 */
function pullPairs(first: i32): void {
  let a = i32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  let row = rowAt(first);
  let at = changetype<usize>(slopes);
  const end = row + padded;
  do {
    const bytes = v128.load(row);
    const low = v128.shuffle<u8>(bytes, bytes, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7);
    const high = v128.shuffle<u8>(bytes, bytes, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 13, 13, 14, 14, 15, 15);
    const early = v128.load(at);
    const late = v128.load(at, 16);
    a = addPair(addPair(a, early, low, 0), late, high, 0);
    b = addPair(addPair(b, early, low, 1), late, high, 1);
    c = addPair(addPair(c, early, i16x8.shr_u(low, 2), 0), late, i16x8.shr_u(high, 2), 0);
    d = addPair(addPair(d, early, i16x8.shr_u(low, 2), 1), late, i16x8.shr_u(high, 2), 1);
    at += 32;
  } while ((row += 16) < end);
  b = i32x4.shr_u(b, 1);
  d = i32x4.shr_u(d, 1);
  const upper = totals(i32x4.shr_u(a, 12), i32x4.shr_u(b, 12), i32x4.shr_u(c, 12), i32x4.shr_u(d, 12));
  const lower = i32x4.sub(totals(a, b, c, d), i32x4.shl(upper, 12));
  const cost = i32x4.splat(<i32>costDown);
  rises.setLanes(first, i32x4.sub(cost, lower));
  rises.setLanes(first + 4, i32x4.sub(cost, upper));
}

function addPair(lanes: v128, slope: v128, repeated: v128, bit: i16): v128 {
  return addProducts(lanes, slope, v128.and(repeated, i16x8.splat(0x1001 << bit)));
}

/** The sum of each vector's lanes. */
function totals(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = i32x4.add(v128.shuffle<i32>(a, b, 0, 4, 1, 5), v128.shuffle<i32>(a, b, 2, 6, 3, 7));
  const cd = i32x4.add(v128.shuffle<i32>(c, d, 0, 4, 1, 5), v128.shuffle<i32>(c, d, 2, 6, 3, 7));
  return i32x4.add(v128.shuffle<i64>(ab, cd, 0, 2), v128.shuffle<i64>(ab, cd, 1, 3));
}

/** Adds `change` times an input and its weight to the sums, renews the slopes, and returns the errors. */
function shift(input: i32, change: i16): i32 {
  // Padding has a sum that no flip can bring near the margin.
  for (let pattern = width; pattern < padded; pattern++) sums[pattern] = i16.MAX_VALUE - 2;
  const zero = i16x8.splat(0);
  const one = i16x8.splat(1);
  const two = i16x8.splat(2);
  const steepest = i16x8.splat(STEEPEST);
  const least = i16x8.splat(<i16>(thresholds[0] + 1));
  const margins = i16x8.splat(<i16>(thresholds[0] + margin));
  const changes = i16x8.splat(change);
  const bit = i16x8.shl(one, input & 7);
  const exponent = power;
  const ownSums = sums;
  const ownSlopes = slopes;
  const row = rowAt(input & ~7);
  const end = padded;
  let down = zero;
  let steepness = zero;
  let errors = zero;
  let at = 0;
  do {
    const signs = v128.or(i16x8.eq(v128.and(v128.load8x8_u(row + at), bit), bit), one);
    const sum = i16x8.add(ownSums.lanes(at), i16x8.mul(changes, signs));
    ownSums.setLanes(at, sum);
    errors = i16x8.sub(errors, i16x8.gt_s(least, sum));
    const shortfall = i16x8.min_s(i16x8.sub_sat_s(margins, sum), steepest);
    let here = i16x8.max_s(shortfall, zero);
    let below = i16x8.sub_sat_u(here, two);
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
    const slope = i16x8.sub(above, below);
    ownSlopes.setLanes(at, slope);
    down = addProducts(down, i16x8.sub(above, here), one);
    steepness = addProducts(steepness, slope, one);
  } while ((at += 8) < end);
  costDown = wholeTotal(down);
  isGentle = i32x4.all_true(i32x4.lt_u(steepness, i32x4.splat(1 << 12)));
  for (let bundle = 0; 8 * bundle < rows; bundle += 16) isPulled.setLanes(bundle, zero);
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

/**
 * Metropolis's rule. -ln u lies between 1 - u and the lesser of (1 - u) / u and (1 - u) sqrt(2 / u), so the
 * logarithm is seldom needed.
 */
function accepts(rise: f64, temperature: f64): bool {
  if (rise <= 0) return true;
  const draw = uniform();
  const scaled = temperature * (1 - draw);
  if (rise * rise * draw >= 2 * scaled * scaled) return false;
  return rise * draw < scaled && (rise < scaled || rise < -temperature * Mathf.log(<f32>draw));
}

function sweepSigns(temperature: f64): void {
  // 11.1 is just above 16 ln 2.
  const bitCost = <i64>(temperature * 11.1) + 1;
  for (let i = 0; i < rows;) {
    const first = i & ~7;
    if (!isPulled[i >> 3]) {
      if (isGentle) pullPairs(first);
      else pullBundle(first);
      isPulled[i >> 3] = true;
    }
    const end = min(first + 8, rows);
    i = inline.always(skipRefusals(rises, i, end, bitCost));
    if (i == end) continue;
    if (accepts(rises[i], temperature)) {
      weights[i] = -weights[i];
      keepIfBest(shift(i, -2));
      if (fewest == 0) return;
      toggle(i, 1 << (i & 7));
    }
    i++;
  }
}

function sweepReals(temperature: f64): void {
  sumAfresh();
  for (let i = 0; i < rows && fewest > 0; i++) {
    const weight = weights[i];
    const cost = realCost(i, -2 * weight);
    if (!accepts(cost - energy, temperature)) continue;
    weights[i] = -weight;
    energy = cost;
    addVector(changetype<Span<f32>>(rowAt(i)), -2 * weight, realSums);
    keepIfBest(realErrors());
  }
}

/** Offers each weight a flip, in order, until no error is left. Returns the fewest errors so far. */
export function annealSweep(temperature: f64): i32 {
  if (fewest == 0) return 0;
  if (kind == Kind.Signs) sweepSigns(temperature);
  else sweepReals(temperature);
  return fewest;
}
