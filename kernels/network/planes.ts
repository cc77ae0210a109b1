/**
 * Overlaps by counting bits. Each row's curvature is rounded to a whole multiple of a unit, up or down by a hash of
 * the row so that sums stay unbiased, and plane p holds bit p of every row's multiple. The curvature that two units
 * share is then the sum over the planes of 2^p popcounts. A plane is padded with zeros to whole 64-bit words.
 */

function wordBytes(rows: i32): i32 {
  return ((rows + 63) >> 6) << 3;
}

/** For each of four numbers, a float from 0 to 1. */
function dither(rows: v128): v128 {
  let hash = i32x4.mul(rows, i32x4.splat(0x9e3779b1));
  hash = i32x4.mul(v128.xor(hash, i32x4.shr_u(hash, 15)), i32x4.splat(0x85ebca6b));
  hash = i32x4.mul(v128.xor(hash, i32x4.shr_u(hash, 13)), i32x4.splat(0xc2b2ae35));
  return f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_u(hash, 22)), f32x4.splat(1.0 / 1024));
}

function multiples(values: usize, scale: f32, row: i32): v128 {
  const offsets = dither(i32x4.add(i32x4.splat(row), i32x4(0, 1, 2, 3)));
  return i32x4.trunc_sat_f32x4_s(f32x4.add(f32x4.mul(v128.load(values), f32x4.splat(scale)), offsets));
}

/** Writes `count` planes, at most 12, of some floats times a scale. `first` is the number of the first row. */
export function splitPlanes(
  values: usize,
  scale: f32,
  first: i32,
  planes: usize,
  count: i32,
  rows: i32,
): void {
  const bytes = wordBytes(rows);
  const most = i16x8.splat(<i16>(((<i32>1) << count) - 1));
  for (let row = 0; row < rows; row += 8, values += 32) {
    const low = multiples(values, scale, first + row);
    const both = i16x8.min_s(i16x8.narrow_i32x4_s(low, multiples(values + 16, scale, first + row + 4)), most);
    for (let plane = 0; plane < count; plane++)
      store<u8>(planes + plane * bytes + (row >> 3), <u8>i16x8.bitmask(i16x8.shl(both, 15 - plane)));
  }
}

/** Writes the one plane of floats that are all 0 or 1. False, with it unfinished, if one is neither. */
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

/** Adds to each of `count` sums, at most four, what a mask of `bytes` shares with one of four units, which are `step` bytes apart. */
function countFour(
  unit: usize,
  step: usize,
  mask: usize,
  bytes: i32,
  worth: f64,
  sums: usize,
  count: i32,
): void {
  let a: i64 = 0;
  let b = a;
  let c = a;
  let d = a;
  const end = mask + bytes;
  let third = unit + 2 * step;
  do {
    const word = load<i64>(mask);
    a += popcnt(word & load<i64>(unit));
    b += popcnt(word & load<i64>(unit + step));
    c += popcnt(word & load<i64>(third));
    d += popcnt(word & load<i64>(third + step));
    unit += 8;
    third += 8;
  } while ((mask += 8) < end);
  store<f64>(sums, load<f64>(sums) + worth * <f64>a);
  if (count > 1) store<f64>(sums, load<f64>(sums, 8) + worth * <f64>b, 8);
  if (count > 2) store<f64>(sums, load<f64>(sums, 16) + worth * <f64>c, 16);
  if (count > 3) store<f64>(sums, load<f64>(sums, 24) + worth * <f64>d, 24);
}

/**
 * For each of `count` units, adds to a double the multiples that it shares with the unit `own`, each worth `worth`.
 * It reads up to four units past the last. `spare` has room for a plane.
 */
export function countShared(
  units: usize,
  count: i32,
  own: usize,
  planes: usize,
  planeCount: i32,
  worth: f64,
  spare: usize,
  sums: usize,
  rows: i32,
): void {
  const bytes = wordBytes(rows);
  const step = <usize>(rows >> 3);
  for (let plane = 0; plane < planeCount; plane++, planes += bytes, worth *= 2) {
    for (let at = 0; at < bytes; at += 8)
      store<i64>(spare + at, load<i64>(own + at) & load<i64>(planes + at));
    for (let unit = 0; unit < count; unit += 4)
      countFour(units + <usize>unit * step, step, spare, bytes, worth, sums + 8 * unit, count - unit);
  }
}
