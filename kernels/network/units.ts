/**
 * Sums over units. A unit is one bit a row, and a network's units lie one after another. A byte of bits looks up
 * two masks of four lanes, so eight rows cost two ANDs and two additions.
 */
import { across } from './lanes';

/** For each byte, eight 32-bit lanes: all ones where its bit is set. */
const MASKS = memory.data(256 * 32, 16);
for (let lane = 0; lane < 256 * 8; lane++) store<i32>(MASKS + 4 * lane, -(((lane >> 3) >> (lane & 7)) & 1));

/** Floats are summed over this many bytes of bits at most, and then carried on in doubles. */
const BLOCK = 128;

/** From this many units it pays to tabulate the subset sums of each eight rows, 16 tables at a time. */
export const TABLES_PAY = 48;
const TABLES = memory.data(16 * 1024, 16);
const HIGH_SUMS = memory.data(64, 16);

function masksAt(byte: usize): usize {
  return (<usize>load<u8>(byte)) << 5;
}

function masked(masks: usize, values: usize): v128 {
  const first = v128.and(v128.load(masks, MASKS), v128.load(values));
  return f32x4.add(first, v128.and(v128.load(masks, MASKS + 16), v128.load(values, 16)));
}

/** Adds to `sums` what `sumWhere` would find from the byte `first` on. */
export function sumByMasks(
  units: usize,
  count: i32,
  values: usize,
  sums: usize,
  bytes: i32,
  first: i32,
): void {
  for (let start = first; start < bytes; start += BLOCK) {
    const length = min(BLOCK, bytes - start);
    for (let unit = 0; unit < count; unit++) {
      let even = f32x4.splat(0);
      let odd = even;
      let byte = units + unit * bytes + start;
      for (let at = values + 32 * start, end = byte + length; byte < end; byte += 2, at += 64) {
        even = f32x4.add(even, masked(masksAt(byte), at));
        odd = f32x4.add(odd, masked(masksAt(byte + 1), at + 32));
      }
      store<f64>(sums + 8 * unit, load<f64>(sums + 8 * unit) + across(f32x4.add(even, odd)));
    }
  }
}

/** The sums of the 16 subsets of four floats are the lanes of this, plus 0, the third, the fourth, or both. */
function firstTwo(values: usize): v128 {
  const first = v128.and(v128.load32_splat(values), i32x4(0, -1, 0, -1));
  return f32x4.add(first, v128.and(v128.load32_splat(values, 4), i32x4(0, 0, -1, -1)));
}

/** Writes the sums of all 256 subsets of eight floats. */
function tabulate(values: usize, table: usize): void {
  const a = firstTwo(values);
  const b = f32x4.add(a, v128.load32_splat(values, 8));
  const c = f32x4.add(a, v128.load32_splat(values, 12));
  const d = f32x4.add(b, v128.load32_splat(values, 12));
  const e = firstTwo(values + 16);
  const f = f32x4.add(e, v128.load32_splat(values, 24));
  v128.store(HIGH_SUMS, e);
  v128.store(HIGH_SUMS, f, 16);
  v128.store(HIGH_SUMS, f32x4.add(e, v128.load32_splat(values, 28)), 32);
  v128.store(HIGH_SUMS, f32x4.add(f, v128.load32_splat(values, 28)), 48);
  for (let high = 0; high < 64; high += 4, table += 64) {
    const rest = v128.load32_splat(HIGH_SUMS + high);
    v128.store(table, f32x4.add(a, rest));
    v128.store(table, f32x4.add(b, rest), 16);
    v128.store(table, f32x4.add(c, rest), 32);
    v128.store(table, f32x4.add(d, rest), 48);
  }
}

/** The sum that four bytes of bits look up in four tables. */
function lookUp(word: u32, tables: usize): f32 {
  const first = load<f32>(tables + ((word << 2) & 1020)) + load<f32>(tables + ((word >> 6) & 1020), 1024);
  return (
    first +
    (load<f32>(tables + ((word >> 14) & 1020), 2048) + load<f32>(tables + ((word >> 22) & 1020), 3072))
  );
}

/** For each of `count` units, the sum of the floats `values` over the rows where it fires, as a double. */
export function sumWhere(units: usize, count: i32, values: usize, sums: usize, rows: i32): void {
  const bytes = rows >> 3;
  const tabled = count < TABLES_PAY ? 0 : bytes & -16;
  memory.fill(sums, 0, 8 * count);
  for (let start = 0; start < tabled; start += 16) {
    for (let byte = 0; byte < 16; byte++) tabulate(values + 32 * (start + byte), TABLES + 1024 * byte);
    for (let at = units + start, sum = sums, end = sums + 8 * count; sum < end; at += bytes, sum += 8) {
      const first = lookUp(load<u32>(at), TABLES) + lookUp(load<u32>(at, 4), TABLES + 4096);
      const second = lookUp(load<u32>(at, 8), TABLES + 8192) + lookUp(load<u32>(at, 12), TABLES + 12288);
      store<f64>(sum, load<f64>(sum) + <f64>(first + second));
    }
  }
  sumByMasks(units, count, values, sums, bytes, tabled);
}

/** Copies floats, with 0 where the unit does not fire. */
export function restrict(unit: usize, values: usize, result: usize, rows: i32): void {
  for (let byte = 0; byte < rows >> 3; byte++) {
    const masks = masksAt(unit + byte);
    const at = 32 * byte;
    v128.store(result + at, v128.and(v128.load(masks, MASKS), v128.load(values + at)));
    v128.store(result + at, v128.and(v128.load(masks, MASKS + 16), v128.load(values + at, 16)), 16);
  }
}

/** Adds `weight` × h to g in the pair (g, h) of each row where the unit fires. */
export function release(unit: usize, weight: f64, pairs: usize, rows: i32): void {
  for (let row = 0; row < rows; row++, pairs += 8) {
    const pair = f64x2.promote_low_f32x4(v128.load64_zero(pairs));
    const fires = v128.load32_splat(masksAt(unit + (row >> 3)) + 4 * (row & 7), MASKS);
    const change = f64x2.mul(v128.shuffle<f64>(pair, pair, 1, 1), v128.and(fires, f64x2.splat(weight)));
    v128.store32_lane(pairs, f32x4.demote_f64x2_zero(f64x2.add(pair, change)), 0);
  }
}

/** Each row's score: the sum of the weights, floats, of the units that fire on it. */
export function combine(units: usize, count: i32, weights: usize, scores: usize, rows: i32): void {
  const bytes = rows >> 3;
  for (let byte = 0; byte < bytes; byte += 2) {
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (
      let at = units + byte, next = weights, end = weights + 4 * count;
      next < end;
      at += bytes, next += 4
    ) {
      const weight = v128.load32_splat(next);
      const first = masksAt(at);
      const second = masksAt(at + 1);
      a = f32x4.add(a, v128.and(weight, v128.load(first, MASKS)));
      b = f32x4.add(b, v128.and(weight, v128.load(first, MASKS + 16)));
      c = f32x4.add(c, v128.and(weight, v128.load(second, MASKS)));
      d = f32x4.add(d, v128.and(weight, v128.load(second, MASKS + 16)));
    }
    v128.store(scores + 32 * byte, a);
    v128.store(scores + 32 * byte, b, 16);
    v128.store(scores + 32 * byte, c, 32);
    v128.store(scores + 32 * byte, d, 48);
  }
}
