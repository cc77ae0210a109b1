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

function masksAt(byte: usize): usize {
  return (<usize>load<u8>(byte)) << 5;
}

function masked(masks: usize, values: usize): v128 {
  const first = v128.and(v128.load(masks, MASKS), v128.load(values));
  return f32x4.add(first, v128.and(v128.load(masks, MASKS + 16), v128.load(values, 16)));
}

/** For each of `count` units, the sum of the floats `values` over the rows where it fires, as a double. */
export function sumWhere(units: usize, count: i32, values: usize, sums: usize, rows: i32): void {
  const bytes = rows >> 3;
  memory.fill(sums, 0, 8 * count);
  for (let start = 0; start < bytes; start += BLOCK) {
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

/** Copies floats, with 0 where the unit does not fire. */
export function restrict(unit: usize, values: usize, result: usize, rows: i32): void {
  for (let byte = 0; byte < rows >> 3; byte++) {
    const masks = masksAt(unit + byte);
    const at = 32 * byte;
    v128.store(result + at, v128.and(v128.load(masks, MASKS), v128.load(values + at)));
    v128.store(result + at, v128.and(v128.load(masks, MASKS + 16), v128.load(values + at, 16)), 16);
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
