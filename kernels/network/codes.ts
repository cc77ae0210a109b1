/**
 * Codes: one byte a row, its bin along an axis. Of an axis with B bins, code B is a blank and code B + 1 a row
 * that a condition has shut out.
 *
 * An oblique axis is never stored or sorted. Its standardised sum z is squashed by z / (KNEE + |z|), which keeps
 * the order and fills equal-width bins about evenly, whatever the tails. So any direction costs one pass.
 */

/** Half of the bins lie within this many standard deviations of the centre. */
const KNEE: f32 = 1.25;

/** Adding 2^23 to a small float leaves it, rounded, in the low bits. */
const ROUNDER: f32 = 8388608;

function binsOf(sums: v128, bins: i32): v128 {
  const half = f32x4.splat(<f32>(bins - 1) / 2);
  const squashed = f32x4.div(sums, f32x4.add(f32x4.abs(sums), f32x4.splat(KNEE)));
  const rounded = f32x4.add(f32x4.add(f32x4.mul(squashed, half), half), f32x4.splat(ROUNDER));
  return v128.bitselect(v128.and(rounded, i32x4.splat(255)), i32x4.splat(bins), f32x4.eq(sums, sums));
}

/** Bins a weighted sum of columns of floats, NaN for a blank. A term is a column's address and a float. */
export function project(terms: usize, count: i32, bins: i32, codes: usize, rows: i32): void {
  for (let row = 0; row < rows; row += 8) {
    let first = f32x4.splat(0);
    let second = first;
    for (let term = terms; term < terms + 8 * count; term += 8) {
      const values = load<u32>(term) + 4 * row;
      const weight = v128.load32_splat(term, 4);
      first = f32x4.add(first, f32x4.mul(weight, v128.load(values)));
      second = f32x4.add(second, f32x4.mul(weight, v128.load(values, 16)));
    }
    const shorts = i16x8.narrow_i32x4_s(binsOf(first, bins), binsOf(second, bins));
    v128.store64_lane(codes + row, i8x16.narrow_i16x8_u(shorts, shorts), 0);
  }
}

/** Copies codes, shutting out the rows that fail "`levels` is (not) `level`" unless their code is `spared`. */
export function exclude(
  codes: usize,
  bins: i32,
  spared: i32,
  levels: usize,
  level: i32,
  negated: bool,
  result: usize,
  rows: i32,
): void {
  const flip = i8x16.splat(negated ? -1 : 0);
  for (let row = 0; row < rows; row += 16) {
    const code = v128.load(codes + row);
    const holds = v128.xor(i8x16.eq(v128.load(levels + row), i8x16.splat(<i8>level)), flip);
    const kept = v128.or(holds, i8x16.eq(code, i8x16.splat(<i8>spared)));
    v128.store(result + row, v128.bitselect(code, i8x16.splat(<i8>(bins + 1)), kept));
  }
}

/** Sets one bit a row: whether its code is from `low` up to but not including `high`, or is `also`. */
export function mark(codes: usize, low: i32, high: i32, also: i32, bits: usize, rows: i32): void {
  for (let row = 0; row < rows; row += 16) {
    const code = v128.load(codes + row);
    const within = i8x16.lt_u(i8x16.sub(code, i8x16.splat(<i8>low)), i8x16.splat(<i8>(high - low)));
    const extra = also < 0 ? i8x16.splat(0) : i8x16.eq(code, i8x16.splat(<i8>also));
    store<u16>(bits + (row >> 3), <u16>i8x16.bitmask(v128.or(within, extra)));
  }
}
