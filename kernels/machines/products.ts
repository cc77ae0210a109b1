// The products of the whole matrix with a vector, from either side.
//
// A large matrix of signs uses the method of four Russians (Arlazarov, Dinic, Kronrod and Faradzev, 1970). The 256
// signed sums of eight entries of the vector are tabulated once, and each row then needs one look-up for eight signs.
// The matrix and its transpose are copied in strips of 64 columns, so that a strip's tables stay in the first cache.
import { Span, zeros } from '../search/memory';
import { Kind, add, dot, kind, rowAt, rows, width } from './rows';

/** With fewer rows or columns, the tables cost more than they save. */
const LEAST_SIDE = 256;

/** The most memory that the copies may take together. */
const COPY_BYTES = 1 << 27;

const SUMS = memory.data(8 * 256 * 4, 16);
const HALVES = memory.data(2 * 16 * 4, 16);
const STRIP = memory.data(64 * 4, 16);

/** The two copies, or 0. */
let strips: usize = 0;
let transposed: usize = 0;

/** Where a copy of `height` rows has a byte of signs. */
function offsetOf(row: i32, byte: i32, height: i32): usize {
  return 8 * (<usize>(byte >> 3) * <usize>height + <usize>row) + (byte & 7);
}

function emptyCopy(height: i32, length: i32): usize {
  return changetype<usize>(zeros<u64>(height * ((length + 63) >> 6)));
}

export function openProducts(isWanted: bool): void {
  const fits = min(rows, width) >= LEAST_SIDE && (<i64>rows * <i64>width) / 4 <= COPY_BYTES;
  strips = 0;
  if (!isWanted || kind != Kind.Signs || !fits) return;
  strips = emptyCopy(rows, width);
  transposed = emptyCopy(width, rows);
  for (let first = 0; first < rows; first += 8) {
    for (let byte = 0; 8 * byte < width; byte++) {
      let square: u64 = 0;
      for (let row = first; row < min(first + 8, rows); row++) {
        const signs = load<u8>(rowAt(row) + byte);
        store<u8>(strips + offsetOf(row, byte, rows), signs);
        square |= (<u64>signs) << (8 * (row - first));
      }
      for (let bit = 0; bit < min(8, width - 8 * byte); bit++) {
        const signs = i8x16.bitmask(i64x2.splat(square << (7 - bit)));
        store<u8>(transposed + offsetOf(8 * byte + bit, first >> 3, width), signs);
      }
    }
  }
}

/** The 16 signed sums of four values. */
function tabulateFour(values: usize, into: usize): void {
  const first = f32x4.mul(v128.load32_splat(values), f32x4(1, -1, 1, -1));
  const low = f32x4.add(first, f32x4.mul(v128.load32_splat(values, 4), f32x4(1, 1, -1, -1)));
  const third = v128.load32_splat(values, 8);
  const fourth = v128.load32_splat(values, 12);
  const sum = f32x4.add(third, fourth);
  const difference = f32x4.sub(third, fourth);
  v128.store(into, f32x4.add(low, sum));
  v128.store(into, f32x4.sub(low, difference), 16);
  v128.store(into, f32x4.add(low, difference), 32);
  v128.store(into, f32x4.sub(low, sum), 48);
}

/** The 256 signed sums of eight values. */
function tabulateEight(values: usize, into: usize): void {
  tabulateFour(values, HALVES);
  tabulateFour(values + 16, HALVES + 64);
  const a = v128.load(HALVES);
  const b = v128.load(HALVES, 16);
  const c = v128.load(HALVES, 32);
  const d = v128.load(HALVES, 48);
  for (let half = HALVES + 64; half < HALVES + 128; half += 4, into += 64) {
    const high = v128.load32_splat(half);
    v128.store(into, f32x4.add(a, high));
    v128.store(into, f32x4.add(b, high), 16);
    v128.store(into, f32x4.add(c, high), 32);
    v128.store(into, f32x4.add(d, high), 48);
  }
}

/** Adds the product of a copy with the values to the totals. */
function multiply(copy: usize, height: i32, values: Span<f32>, length: i32, totals: Span<f32>): void {
  for (let first = 0; first < length; first += 64) {
    for (let i = 0; i < 64; i++) store<f32>(STRIP + 4 * i, first + i < length ? values[first + i] : 0);
    for (let byte = 0; byte < 8; byte++) tabulateEight(STRIP + 32 * byte, SUMS + 1024 * byte);
    let at = changetype<usize>(totals);
    for (const end = at + 4 * height; at < end; at += 4, copy += 8) {
      // Loads are the bottleneck, so half of the bytes come from one.
      const four = load<u32>(copy);
      let even = load<f32>(4 * (four & 255), SUMS);
      let odd = load<f32>((four >> 6) & 1020, SUMS + 1024);
      even += load<f32>((four >> 14) & 1020, SUMS + 2048);
      odd += load<f32>((four >> 22) & 1020, SUMS + 3072);
      even += load<f32>(4 * <u32>load<u8>(copy, 4), SUMS + 4096);
      odd += load<f32>(4 * <u32>load<u8>(copy, 5), SUMS + 5120);
      even += load<f32>(4 * <u32>load<u8>(copy, 6), SUMS + 6144);
      odd += load<f32>(4 * <u32>load<u8>(copy, 7), SUMS + 7168);
      store<f32>(at, load<f32>(at) + (even + odd));
    }
  }
}

/** The scalar product of every row. */
export function dotAll(weights: Span<f32>, into: Span<f32>): void {
  for (let row = 0; row < rows; row++) into[row] = strips ? 0 : dot(row, weights);
  if (strips) multiply(strips, rows, weights, width, into);
}

/** Adds each row times its step. None is negative, and where most are 0 the other rows are taken one by one. */
export function addAll(steps: Span<f32>, weights: Span<f32>): void {
  let moving = 0;
  for (let row = 0; row < rows; row++) moving += <i32>(steps[row] > 0);
  if (strips != 0 && 6 * moving > rows) multiply(transposed, width, steps, rows, weights);
  else for (let row = 0; row < rows; row++) if (steps[row] > 0) add(row, steps[row], weights);
}
