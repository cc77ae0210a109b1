/**
 * Histograms of whole numbers, for large tables. A row's residual and curvature are rounded to whole multiples of two
 * units, and packed into one 64-bit word with the curvature in the low half, so that a row costs one addition. The
 * units keep each half's sum within 31 bits. Such sums are exact, and so do not depend on how the rows are shared out.
 */

function rounded(values: v128, scale: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(values, scale)));
}

/** Packs floats of residuals and of curvatures, each times its scale. */
export function pack(
  residuals: usize,
  curvatures: usize,
  residualScale: f32,
  curvatureScale: f32,
  packed: usize,
  count: i32,
): void {
  let at = 0;
  do {
    const g = rounded(v128.load(residuals + at), f32x4.splat(residualScale));
    const h = rounded(v128.load(curvatures + at), f32x4.splat(curvatureScale));
    v128.store(packed + 2 * at, v128.shuffle<i32>(h, g, 0, 4, 1, 5));
    v128.store(packed + 2 * at, v128.shuffle<i32>(h, g, 2, 6, 3, 7), 16);
  } while ((at += 16) < 4 * count);
}

function accumulate(table: usize, cell: usize, word: i64): void {
  const at = table + (cell << 3);
  store<i64>(at, load<i64>(at) + word);
}

/** Adds each row to the cell of its code. */
export function tally(table: usize, packed: usize, codes: usize, rows: i32): void {
  const end = codes + rows;
  do {
    accumulate(table, load<u8>(codes), load<i64>(packed));
    accumulate(table, load<u8>(codes, 1), load<i64>(packed, 8));
    accumulate(table, load<u8>(codes, 2), load<i64>(packed, 16));
    accumulate(table, load<u8>(codes, 3), load<i64>(packed, 24));
    accumulate(table, load<u8>(codes, 4), load<i64>(packed, 32));
    accumulate(table, load<u8>(codes, 5), load<i64>(packed, 40));
    accumulate(table, load<u8>(codes, 6), load<i64>(packed, 48));
    accumulate(table, load<u8>(codes, 7), load<i64>(packed, 56));
    packed += 64;
  } while ((codes += 8) < end);
}

/** The same with a line of `cells` for each code of a gate. The cells of eight rows are worked out at once. */
export function tallyGated(
  table: usize,
  packed: usize,
  codes: usize,
  gate: usize,
  cells: i32,
  rows: i32,
): void {
  const width = i16x8.splat(<i16>cells);
  const end = codes + rows;
  do {
    const own = i16x8.add(i16x8.mul(v128.load8x8_u(gate), width), v128.load8x8_u(codes));
    accumulate(table, i16x8.extract_lane_u(own, 0), load<i64>(packed));
    accumulate(table, i16x8.extract_lane_u(own, 1), load<i64>(packed, 8));
    accumulate(table, i16x8.extract_lane_u(own, 2), load<i64>(packed, 16));
    accumulate(table, i16x8.extract_lane_u(own, 3), load<i64>(packed, 24));
    accumulate(table, i16x8.extract_lane_u(own, 4), load<i64>(packed, 32));
    accumulate(table, i16x8.extract_lane_u(own, 5), load<i64>(packed, 40));
    accumulate(table, i16x8.extract_lane_u(own, 6), load<i64>(packed, 48));
    accumulate(table, i16x8.extract_lane_u(own, 7), load<i64>(packed, 56));
    packed += 64;
    gate += 8;
  } while ((codes += 8) < end);
}
