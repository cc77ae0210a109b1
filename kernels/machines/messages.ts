// Reinforced message passing for weights of +-1 (Braunstein and Zecchina, 2006). Weight i has a field h and a
// mean m = tanh h. A pattern's stimulus is taken as Gaussian, with variance V = sum (1 - m^2) and a mean x.m that is
// w above its threshold. It pulls with the force g = G(-w / sqrt V) / sqrt V, whose derivative in w is -A = -g (g + w / V).
import { Span, span, zeros } from '../search/memory';
import { addAll, dotAll, openProducts } from './products';
import {
  Kind,
  add,
  addVector,
  dot,
  kind,
  order,
  overlap,
  padded,
  rowAt,
  rows,
  total,
  vector,
  width,
} from './rows';
import { REACH, hazard, tanh } from './special';

/** Keeps V above 0 when every weight is certain. */
const VARIANCE_FLOOR: f32 = 0.01;

/** For each pattern, the sum that it must exceed. */
let thresholds = changetype<Span<f32>>(0);
let field = changetype<Span<f32>>(0);
let means = changetype<Span<f32>>(0);
let scratch = changetype<Span<f32>>(0);
/** BP: the sum of the messages to each weight, as this sweep has renewed them. */
let received = changetype<Span<f32>>(0);
/** AMP: each pattern's last force, and its x.m. */
let forces = changetype<Span<f32>>(0);
let stimuli = changetype<Span<f32>>(0);
/** BP: a message from each pattern to each weight. Only the upper half of an f32 is kept, to halve the memory. */
let messages: usize = 0;
let packed = changetype<Span<u32>>(0);

/** Returns the fields, whose signs are the weights. */
export function startMessages(keepsMessages: bool, required: Span<f32>): Span<f32> {
  thresholds = required;
  field = vector();
  means = vector();
  scratch = vector();
  received = vector();
  forces = zeros<f32>(rows);
  stimuli = span<f32>(rows);
  packed = span<u32>(padded >> 5);
  if (keepsMessages) messages = changetype<usize>(zeros<u16>(rows * padded));
  openProducts(!keepsMessages);
  return field;
}

/** Sets the means from the fields, and returns V. */
function updateMeans(): f32 {
  let squares = f32x4.splat(0);
  for (let i = 0; i < padded; i += 4) {
    const mean = tanh(field.lanes(i));
    means.setLanes(i, mean);
    squares = f32x4.add(squares, f32x4.mul(mean, mean));
  }
  return VARIANCE_FLOOR + max<f32>(0, <f32>width - total(squares));
}

/** `inverse` is 1 / sqrt V. */
function forceOf(mean: f64, inverse: f64): f64 {
  return hazard(-mean * inverse) * inverse;
}

/** Fills `packed` with the signs of the fields. */
function packFields(): void {
  memory.fill(changetype<usize>(packed), 0, padded >> 3);
  for (let i = 0; i < padded; i += 4) {
    packed[i >> 5] |= i32x4.bitmask(f32x4.lt(field.lanes(i), f32x4.splat(0))) << (i & 31);
  }
}

/**
 * Once the weights are nearly certain, most patterns are too far above their thresholds to pull. As 1 - |m| is at
 * most 1 - m^2, x.m is within V of the sum with the means' signs. Where that shows the force to be 0, it stands in
 * for the stimulus. The rest of the allowance is for rounding.
 */
function findCloseStimuli(variance: f32): void {
  packFields();
  const allowance = variance + 1 + <f32>1e-7 * <f32>width * <f32>width;
  const reach = <f32>REACH * Mathf.sqrt(variance) + allowance;
  for (let row = 0; row < rows; row++) {
    const sum = <f32>overlap(rowAt(row), changetype<usize>(packed));
    stimuli[row] = sum - variance * forces[row] - thresholds[row] > reach ? sum : dot(row, means);
  }
}

/** Updates every pattern at once, with Onsager's correction in place of messages. */
export function ampSweep(reinforcement: f32): void {
  const variance = updateMeans();
  memory.fill(changetype<usize>(scratch), 0, 4 * padded);
  if (kind == Kind.Signs && variance < <f32>width / 100) findCloseStimuli(variance);
  else dotAll(means, stimuli);
  const inverse = 1 / Math.sqrt(variance);
  let reaction = 0.0;
  for (let row = 0; row < rows; row++) {
    const mean = <f64>(stimuli[row] - variance * forces[row]) - thresholds[row];
    const force = forceOf(mean, inverse);
    forces[row] = <f32>force;
    reaction += force * (force + mean / variance);
  }
  addAll(forces, scratch);
  addVector(means, <f32>reaction, scratch);
  const kept = f32x4.splat(reinforcement);
  for (let i = 0; i < padded; i += 4)
    field.setLanes(i, f32x4.add(scratch.lanes(i), f32x4.mul(kept, field.lanes(i))));
}

function widen(address: usize): v128 {
  return i32x4.shl(v128.load16x4_u(address), 16);
}

/** Renews the messages u = x g + A m of one pattern after another. */
export function bpSweep(reinforcement: f32): void {
  for (let i = 0; i < width; i++) {
    field[i] = received[i] + reinforcement * field[i];
    received[i] = 0;
  }
  for (let place = 0; place < rows; place++) {
    const row = order[place];
    const own = messages + 2 * <usize>row * <usize>padded;
    for (let i = 0; i < padded; i += 4) field.setLanes(i, f32x4.sub(field.lanes(i), widen(own + 2 * i)));
    const variance = updateMeans();
    const mean = <f64>dot(row, means) - thresholds[row];
    const force = forceOf(mean, 1 / Math.sqrt(variance));
    const reaction = f32x4.splat(<f32>(force * (force + mean / variance)));
    for (let i = 0; i < padded; i += 4) scratch.setLanes(i, f32x4.mul(reaction, means.lanes(i)));
    add(row, <f32>force, scratch);
    const half = i32x4.splat(0x8000);
    for (let i = 0; i < padded; i += 4) {
      const upper = i32x4.shr_u(i32x4.add(scratch.lanes(i), half), 16);
      v128.store64_lane(own + 2 * i, i16x8.narrow_i32x4_u(upper, upper), 0);
      const message = i32x4.shl(upper, 16);
      field.setLanes(i, f32x4.add(field.lanes(i), message));
      received.setLanes(i, f32x4.add(received.lanes(i), message));
    }
  }
}

/** The patterns that the signs of the fields do not store, counted up to `limit`. */
export function signErrors(limit: i32): i32 {
  const isPacked = kind == Kind.Signs;
  if (isPacked) packFields();
  else for (let i = 0; i < width; i++) scratch[i] = field[i] < 0 ? -1 : 1;
  let errors = 0;
  for (let row = 0; row < rows && errors < limit; row++) {
    const sum = isPacked ? <f32>overlap(rowAt(row), changetype<usize>(packed)) : dot(row, scratch);
    errors += <i32>(sum <= thresholds[row]);
  }
  return errors;
}
