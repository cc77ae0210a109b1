// Ranks a column by a radix sort. A double's bits rise with it once the sign bit is flipped, or all bits if it is
// negative. Each pass is stable, so equal values keep the order of their rows.
import { Span } from '../search/memory';

const SIGN: u64 = (<u64>1) << 63;
/** Where the next key with each value of a byte goes. */
const NEXT = memory.data(4 * 257, 4);

/** A missing value comes first, and -0 is 0. */
function keyOf(value: f64): u64 {
  const bits = reinterpret<i64>(value + 0);
  return isNaN(value) ? 0 : (<u64>bits) ^ ((<u64>(bits >> 63)) | SIGN);
}

/** Copies the keys and their rows in the order of one byte. */
function sortByByte(
  shift: u64,
  count: i32,
  keys: Span<u64>,
  rows: Span<i32>,
  toKeys: Span<u64>,
  toRows: Span<i32>,
): void {
  const next = changetype<Span<i32>>(NEXT);
  memory.fill(NEXT, 0, 4 * 257);
  for (let at = 0; at < count; at++) next[((<i32>(keys[at] >> shift)) & 255) + 1]++;
  for (let byte = 1; byte < 256; byte++) next[byte] += next[byte - 1];
  for (let at = 0; at < count; at++) {
    const byte = (<i32>(keys[at] >> shift)) & 255;
    const to = next[byte];
    next[byte] = to + 1;
    toKeys[to] = keys[at];
    toRows[to] = rows[at];
  }
}

/**
 * Lists the rows by rising value in `order` and the different values in `distinct`, and returns their number.
 * `codes` gets each row's index among them, or -1 for a missing value. `keys` is scratch space.
 */
export function rank(
  values: Span<f64>,
  count: i32,
  order: Span<i32>,
  distinct: Span<f64>,
  codes: Span<i32>,
  keys: Span<u64>,
): i32 {
  let rows = order;
  // The results' space is free until the sort has ended.
  let otherKeys = changetype<Span<u64>>(distinct);
  let otherRows = codes;
  let varying: u64 = 0;
  for (let row = 0; row < count; row++) {
    keys[row] = keyOf(values[row]);
    rows[row] = row;
    varying |= keys[row] ^ keys[0];
  }
  for (let shift: u64 = 0; shift < 64; shift += 8) {
    if (!((varying >> shift) & 255)) continue;
    sortByByte(shift, count, keys, rows, otherKeys, otherRows);
    const freeKeys = keys;
    const freeRows = rows;
    keys = otherKeys;
    rows = otherRows;
    otherKeys = freeKeys;
    otherRows = freeRows;
  }
  for (let at = 0; at < count; at++) order[at] = rows[at];
  let found = 0;
  let last: u64 = 0;
  for (let at = 0; at < count; at++) {
    const key = keys[at];
    if (key != last) distinct[found++] = values[order[at]];
    codes[order[at]] = found - 1;
    last = key;
  }
  return found;
}

/**
 * Gives each value the number of rising cuts at or below it, or `missing` for NaN, with no branch to mispredict.
 * `edges` has the cuts from index 1 on, and then NaN up to `size`, which is a power of two.
 */
export function findBins(
  values: Span<f64>,
  edges: Span<f64>,
  size: i32,
  missing: i32,
  bins: Span<i32>,
  rows: i32,
): void {
  for (let row = 0; row < rows; row += 2) {
    const first = values[row];
    const second = values[row + 1];
    let a = 0;
    let b = 0;
    for (let step = size >> 1; step > 0; step >>= 1) {
      a += step & -(<i32>(first >= edges[a + step]));
      b += step & -(<i32>(second >= edges[b + step]));
    }
    bins[row] = isNaN(first) ? missing : a;
    bins[row + 1] = isNaN(second) ? missing : b;
  }
}
