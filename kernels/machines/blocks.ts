// The products of the whole matrix with a vector, from either side. They round as `dot` and `add` do row by row.
//
// Rows of signs may be copied into blocks of four. For each of a row's bytes a block has 16 bits, which say where
// the table has its signs, and those of the four rows lie side by side. Rows then share the loads of the vector,
// and need neither a shift nor a pointer of their own.
import { Span, take } from '../search/memory';
import {
  add,
  clearPadding,
  dot,
  padded,
  plusHigh,
  plusLow,
  rowAt,
  rows,
  signsOf,
  totalOfFour,
  width,
} from './rows';

let blocks: usize = 0;
/** The rows that the blocks hold. The others are taken one by one. */
let copied = 0;

/** The place of the block that starts at a row. It takes `padded` bytes. */
function blockAt(row: i32): usize {
  return blocks + <usize>(row >> 2) * <usize>padded;
}

/** Copies up to `most` rows of signs. */
export function openBlocks(most: i32): void {
  copied = min(rows, most) & ~3;
  blocks = take(<usize>(copied >> 2) * <usize>padded);
  for (let row = 0; row < copied; row++) {
    let at = blockAt(row) + 2 * (row & 3);
    for (let byte = rowAt(row), end = rowAt(row + 1); byte < end; byte++, at += 8) {
      store<u16>(at, signsOf(load<u8>(byte)));
    }
  }
}

/** The scalar products of two neighbours in a block. */
function dotPair(pair: usize, at: usize, into: Span<f32>): void {
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  let e = a;
  let f = a;
  let g = a;
  let h = a;
  const last = pair + 8 * <usize>((width - 1) >> 3);
  const secondLast = last - 8;
  const thirdLast = last - 16;
  do {
    let low = v128.load(at);
    let high = v128.load(at, 16);
    let signs: usize = load<u16>(pair);
    a = plusLow(a, low, signs);
    b = plusHigh(b, high, signs);
    signs = load<u16>(pair, 2);
    e = plusLow(e, low, signs);
    f = plusHigh(f, high, signs);
    if (pair == last) break;
    low = v128.load(at, 32);
    high = v128.load(at, 48);
    signs = load<u16>(pair, 8);
    c = plusLow(c, low, signs);
    d = plusHigh(d, high, signs);
    signs = load<u16>(pair, 10);
    g = plusLow(g, low, signs);
    h = plusHigh(h, high, signs);
    if (pair == secondLast) break;
    low = v128.load(at, 64);
    high = v128.load(at, 80);
    signs = load<u16>(pair, 16);
    a = plusLow(a, low, signs);
    b = plusHigh(b, high, signs);
    signs = load<u16>(pair, 18);
    e = plusLow(e, low, signs);
    f = plusHigh(f, high, signs);
    if (pair == thirdLast) break;
    low = v128.load(at, 96);
    high = v128.load(at, 112);
    signs = load<u16>(pair, 24);
    c = plusLow(c, low, signs);
    d = plusHigh(d, high, signs);
    signs = load<u16>(pair, 26);
    g = plusLow(g, low, signs);
    h = plusHigh(h, high, signs);
    at += 128;
  } while ((pair += 32) <= last);
  into[0] = totalOfFour(a, b, c, d);
  into[1] = totalOfFour(e, f, g, h);
}

function addBlock(block: usize, steps: Span<f32>, at: usize): void {
  const a = f32x4.splat(steps[0]);
  const b = f32x4.splat(steps[1]);
  const c = f32x4.splat(steps[2]);
  const d = f32x4.splat(steps[3]);
  const end = block + padded;
  do {
    let first: usize = load<u16>(block);
    let second: usize = load<u16>(block, 2);
    let third: usize = load<u16>(block, 4);
    let fourth: usize = load<u16>(block, 6);
    let low = plusLow(plusLow(v128.load(at), a, first), b, second);
    v128.store(at, plusLow(plusLow(low, c, third), d, fourth));
    let high = plusHigh(plusHigh(v128.load(at, 16), a, first), b, second);
    v128.store(at, plusHigh(plusHigh(high, c, third), d, fourth), 16);
    first = load<u16>(block, 8);
    second = load<u16>(block, 10);
    third = load<u16>(block, 12);
    fourth = load<u16>(block, 14);
    low = plusLow(plusLow(v128.load(at, 32), a, first), b, second);
    v128.store(at, plusLow(plusLow(low, c, third), d, fourth), 32);
    high = plusHigh(plusHigh(v128.load(at, 48), a, first), b, second);
    v128.store(at, plusHigh(plusHigh(high, c, third), d, fourth), 48);
    at += 64;
  } while ((block += 16) < end);
  clearPadding(at);
}

/** The scalar product of every row. */
export function dotAll(weights: Span<f32>, into: Span<f32>): void {
  for (let row = 0; row < copied; row += 2) {
    dotPair(blockAt(row) + 2 * (row & 3), changetype<usize>(weights), into.from(row));
  }
  for (let row = copied; row < rows; row++) into[row] = dot(row, weights);
}

/** Adds each row times its step. None is negative, and many may be 0. */
export function addAll(steps: Span<f32>, weights: Span<f32>): void {
  for (let first = 0; first < rows; first += 4) {
    const moving = first < copied ? popcnt(i32x4.bitmask(f32x4.gt(steps.lanes(first), f32x4.splat(0)))) : 0;
    if (moving > 2) addBlock(blockAt(first), steps.from(first), changetype<usize>(weights));
    else {
      for (let row = first; row < min(first + 4, rows); row++)
        if (steps[row] > 0) add(row, steps[row], weights);
    }
  }
}
