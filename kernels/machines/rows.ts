// A matrix whose rows are patterns times their labels, and its two operations on a single-precision vector.
//
//   Signs    a bit for each entry, set for -1. A byte picks eight sign bits from a table, and an exclusive or
//            with them is the multiplication.
//   Reals    f32, or f64 for precise.ts.
//   OneHot   the label as an i32, then the index of the active unit in each field.
//
// Rows and vectors are padded with zero bits to a multiple of 32 entries.
//
// A stored sweep is extended with trials like its own, so every loop here rounds alike: a scalar product
// has 16 partial sums, which take the entries in turn. Several loops test for their end in mid-turn, because V8
// does all the loads between two tests first, and would run out of registers.
import { Span, span, zeros } from '../search/memory';

export const enum Kind {
  Signs,
  Reals,
  OneHot,
}

export let kind = Kind.Signs;
export let rows = 0;
export let width = 0;
export let padded = 0;
let rowBytes: usize = 0;
/** The active units in a one-hot row. */
export let fields = 0;
/** The order in which the patterns are presented. */
export let order = changetype<Span<i32>>(0);
let base: usize = 0;

/** For each byte, eight lanes that hold its bits as sign bits. */
const SIGN_BITS = memory.data(256 * 32, 16);
for (let lane = 0; lane < 256 * 8; lane++) store<i32>(SIGN_BITS + 4 * lane, (lane >> (3 + (lane & 7))) << 31);

/** Of a vector's last 32 lanes, ones in those that are not padding. */
const TAIL = memory.data(128, 16);

export function openRows(layout: Kind, address: usize, count: i32, entries: i32, bytes: usize): void {
  kind = layout;
  base = address;
  rows = count;
  width = entries;
  padded = (entries + 31) & ~31;
  rowBytes = bytes;
  fields = <i32>(bytes >> 2) - 1;
  for (let lane = 0; lane < 32; lane++) store<i32>(TAIL + 4 * lane, padded - 32 + lane < width ? -1 : 0);
  order = span<i32>(count);
  for (let row = 0; row < count; row++) order[row] = row;
}

export function rowAt(row: i32): usize {
  return base + <usize>row * rowBytes;
}

export function vector(): Span<f32> {
  return zeros<f32>(padded);
}

export function total(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

function signsOf(byte: u32): usize {
  return (<usize>byte) << 5;
}

function totalOfFour(a: v128, b: v128, c: v128, d: v128): f32 {
  return total(f32x4.add(f32x4.add(a, b), f32x4.add(c, d)));
}

function dotSigns(row: usize, at: usize): f32 {
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  const last = row + <usize>((width - 1) >> 3);
  const lastPair = last - 1;
  do {
    let signs = signsOf(load<u8>(row));
    a = plusLow(a, v128.load(at), signs);
    b = plusHigh(b, v128.load(at, 16), signs);
    signs = signsOf(load<u8>(row, 1));
    c = plusLow(c, v128.load(at, 32), signs);
    d = plusHigh(d, v128.load(at, 48), signs);
    if (row >= lastPair) break;
    signs = signsOf(load<u8>(row, 2));
    a = plusLow(a, v128.load(at, 64), signs);
    b = plusHigh(b, v128.load(at, 80), signs);
    signs = signsOf(load<u8>(row, 3));
    c = plusLow(c, v128.load(at, 96), signs);
    d = plusHigh(d, v128.load(at, 112), signs);
    at += 128;
  } while ((row += 4) <= last);
  return totalOfFour(a, b, c, d);
}

function addSigns(row: usize, step: v128, at: usize): void {
  const end = row + rowBytes;
  do {
    let signs = signsOf(load<u8>(row));
    v128.store(at, plusLow(v128.load(at), step, signs));
    v128.store(at, plusHigh(v128.load(at, 16), step, signs), 16);
    signs = signsOf(load<u8>(row, 1));
    v128.store(at, plusLow(v128.load(at, 32), step, signs), 32);
    v128.store(at, plusHigh(v128.load(at, 48), step, signs), 48);
    signs = signsOf(load<u8>(row, 2));
    v128.store(at, plusLow(v128.load(at, 64), step, signs), 64);
    v128.store(at, plusHigh(v128.load(at, 80), step, signs), 80);
    signs = signsOf(load<u8>(row, 3));
    v128.store(at, plusLow(v128.load(at, 96), step, signs), 96);
    v128.store(at, plusHigh(v128.load(at, 112), step, signs), 112);
    at += 128;
  } while ((row += 4) < end);
  clearPadding(at);
}

/** For rows of signs: `add` and then `dot` with another row, in one pass over the weights. */
export function addThenDot(added: i32, size: f32, other: i32, weights: Span<f32>): f32 {
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  const step = f32x4.splat(size);
  let row = rowAt(added);
  let next = rowAt(other);
  let at = changetype<usize>(weights);
  const whole = width & ~15;
  for (const lastPair = row + (whole >> 3) - 2; row <= lastPair; row += 4, next += 4, at += 128) {
    let own = signsOf(load<u8>(row));
    let signs = signsOf(load<u8>(next));
    let low = plusLow(v128.load(at), step, own);
    let high = plusHigh(v128.load(at, 16), step, own);
    v128.store(at, low);
    v128.store(at, high, 16);
    a = plusLow(a, low, signs);
    b = plusHigh(b, high, signs);
    own = signsOf(load<u8>(row, 1));
    signs = signsOf(load<u8>(next, 1));
    low = plusLow(v128.load(at, 32), step, own);
    high = plusHigh(v128.load(at, 48), step, own);
    v128.store(at, low, 32);
    v128.store(at, high, 48);
    c = plusLow(c, low, signs);
    d = plusHigh(d, high, signs);
    if (row == lastPair) break;
    own = signsOf(load<u8>(row, 2));
    signs = signsOf(load<u8>(next, 2));
    low = plusLow(v128.load(at, 64), step, own);
    high = plusHigh(v128.load(at, 80), step, own);
    v128.store(at, low, 64);
    v128.store(at, high, 80);
    a = plusLow(a, low, signs);
    b = plusHigh(b, high, signs);
    own = signsOf(load<u8>(row, 3));
    signs = signsOf(load<u8>(next, 3));
    low = plusLow(v128.load(at, 96), step, own);
    high = plusHigh(v128.load(at, 112), step, own);
    v128.store(at, low, 96);
    v128.store(at, high, 112);
    c = plusLow(c, low, signs);
    d = plusHigh(d, high, signs);
  }
  if (whole == width) return totalOfFour(a, b, c, d);
  return totalOfFour(
    inline.always(addThenDotTail(a, added, step, other, weights, whole)),
    inline.always(addThenDotTail(b, added, step, other, weights, whole + 4)),
    inline.always(addThenDotTail(c, added, step, other, weights, whole + 8)),
    inline.always(addThenDotTail(d, added, step, other, weights, whole + 12)),
  );
}

/** The same for four entries from one on in the last word, where the padding must stay clear. */
function addThenDotTail(sums: v128, added: i32, step: v128, other: i32, weights: Span<f32>, i: i32): v128 {
  const half = 4 * (i & 4);
  const own = signsOf(load<u8>(rowAt(added) + (i >> 3))) + half;
  const values = v128.and(plusLow(weights.lanes(i), step, own), v128.load(4 * (i & 31), TAIL));
  weights.setLanes(i, values);
  return plusLow(sums, values, signsOf(load<u8>(rowAt(other) + (i >> 3))) + half);
}

/** Four values, each plus a step times the sign that the low half of a byte picks. */
function plusLow(values: v128, step: v128, signs: usize): v128 {
  return f32x4.add(values, v128.xor(step, v128.load(signs, SIGN_BITS)));
}

function plusHigh(values: v128, step: v128, signs: usize): v128 {
  return f32x4.add(values, v128.xor(step, v128.load(signs, SIGN_BITS + 16)));
}

/** A padding bit reads as +1, so the vector that ends here must get its zeros back. */
function clearPadding(end: usize): void {
  const at = end - 128;
  for (let offset = (<usize>(4 * (32 + width - padded))) & ~15; offset < 128; offset += 16) {
    v128.store(at + offset, v128.and(v128.load(at + offset), v128.load(offset, TAIL)));
  }
}

/** The scalar product of two padded vectors. */
export function inner(x: Span<f32>, y: Span<f32>): f32 {
  let a = f32x4.splat(0);
  let b = a;
  for (let i = 0; i < padded; i += 8) {
    a = f32x4.add(a, f32x4.mul(x.lanes(i), y.lanes(i)));
    b = f32x4.add(b, f32x4.mul(x.lanes(i + 4), y.lanes(i + 4)));
  }
  return total(f32x4.add(a, b));
}

/** y += step x. */
export function addVector(x: Span<f32>, step: f32, y: Span<f32>): void {
  const steps = f32x4.splat(step);
  for (let i = 0; i < padded; i += 4) y.setLanes(i, f32x4.add(y.lanes(i), f32x4.mul(steps, x.lanes(i))));
}

export function dotOneHot<T extends number>(row: i32, weights: Span<T>): T {
  const units = changetype<Span<i32>>(rowAt(row));
  let sum = <T>0;
  for (let field = 1; field <= fields; field++) sum = <T>(sum + weights[units[field]]);
  return <T>(sum * <T>units[0]);
}

export function addOneHot<T extends number>(row: i32, step: T, weights: Span<T>): void {
  const units = changetype<Span<i32>>(rowAt(row));
  const signed = step * <T>units[0];
  for (let field = 1; field <= fields; field++) weights[units[field]] = <T>(weights[units[field]] + signed);
}

export function dot(row: i32, weights: Span<f32>): f32 {
  if (kind == Kind.Signs) return dotSigns(rowAt(row), changetype<usize>(weights));
  return kind == Kind.Reals
    ? inner(changetype<Span<f32>>(rowAt(row)), weights)
    : dotOneHot<f32>(row, weights);
}

/** weights += step row. */
export function add(row: i32, step: f32, weights: Span<f32>): void {
  if (kind == Kind.Signs) addSigns(rowAt(row), f32x4.splat(step), changetype<usize>(weights));
  else if (kind == Kind.Reals) addVector(changetype<Span<f32>>(rowAt(row)), step, weights);
  else addOneHot<f32>(row, step, weights);
}

/** The scalar product of two rows of packed signs: the width less twice the bits in which they differ. */
export function overlap(x: usize, y: usize): i32 {
  let differing: u64 = 0;
  let offset: usize = 0;
  for (; offset + 8 <= rowBytes; offset += 8)
    differing += popcnt(load<u64>(x + offset) ^ load<u64>(y + offset));
  if (offset < rowBytes) differing += popcnt(load<u32>(x + offset) ^ load<u32>(y + offset));
  return width - 2 * <i32>differing;
}
