/** Sums over units of values that are all 0 or 1. Such values are one bit a row, and their sums are popcounts. */

/** Sets one bit a row: whether its float is 1. False, with the bits unfinished, if one is neither 0 nor 1. */
export function markOnes(values: usize, bits: usize, rows: i32): bool {
  const one = f32x4.splat(1);
  const zero = f32x4.splat(0);
  for (const end = bits + (rows >> 3); bits < end; bits++, values += 32) {
    const first = v128.load(values);
    const second = v128.load(values, 16);
    const ones = i16x8.narrow_i32x4_s(f32x4.eq(first, one), f32x4.eq(second, one));
    const zeros = i16x8.narrow_i32x4_s(f32x4.eq(first, zero), f32x4.eq(second, zero));
    if (!i16x8.all_true(v128.or(ones, zeros))) return false;
    store<u8>(bits, <u8>i16x8.bitmask(ones));
  }
  return true;
}

/** For each of `count` units, the number of rows that it shares with both `first` and `second`, as a double. */
export function countShared(
  units: usize,
  count: i32,
  first: usize,
  second: usize,
  sums: usize,
  rows: i32,
): void {
  const bytes = rows >> 3;
  for (const end = sums + 8 * count; sums < end; sums += 8, units += bytes) {
    let shared: i64 = 0;
    let at = 0;
    for (; at + 8 <= bytes; at += 8)
      shared += popcnt(load<i64>(units + at) & load<i64>(first + at) & load<i64>(second + at));
    for (; at < bytes; at += 2)
      shared += popcnt<i32>(load<u16>(units + at) & load<u16>(first + at) & load<u16>(second + at));
    store<f64>(sums, <f64>shared);
  }
}
