/**
 * The sums of some floats over the rows that two units share, which are the entries of a Hessian.
 *
 * Four units go together, one to a lane. The subset sums of each eight rows are tabulated for all four, so a
 * byte of another unit's bits looks up four overlaps. Each lane rounds as `sumWhere` does.
 */
import { TABLES_PAY, restrict, sumByMasks, sumWhere } from './units';

/** For each of four bytes, the sums of the 256 subsets of its rows. */
const TABLES = memory.data(4 * 4096, 16);
const HALF_SUMS = memory.data(2 * 256, 16);

/** The sums of the 16 subsets of four floats, each counted in the lanes whose low four `bits` have it. */
function tabulateHalf(bits: v128, values: usize, table: usize): void {
  for (let row = 0; row < 4; row++) {
    const value = v128.and(v128.load32_splat(values + 4 * row), i32x4.shr_s(i32x4.shl(bits, 31 - row), 31));
    for (let at = table, step = 16 << row, end = table + step; at < end; at += 16)
      v128.store(at + step, f32x4.add(v128.load(at), value));
  }
}

/** Tabulates eight rows. `byte` holds the bits of the first unit on them, and the others follow `bytes` apart. */
function tabulate(byte: usize, bytes: i32, values: usize, table: usize): void {
  const bits = i32x4(
    load<u8>(byte),
    load<u8>(byte + bytes),
    load<u8>(byte + 2 * bytes),
    load<u8>(byte + 3 * bytes),
  );
  tabulateHalf(bits, values, HALF_SUMS);
  tabulateHalf(i32x4.shr_u(bits, 4), values + 16, HALF_SUMS + 256);
  for (let low = 0; low < 256; low += 64) {
    const a = v128.load(low, HALF_SUMS);
    const b = v128.load(low, HALF_SUMS + 16);
    const c = v128.load(low, HALF_SUMS + 32);
    const d = v128.load(low, HALF_SUMS + 48);
    let at = table + low;
    let high = 0;
    do {
      const rest = v128.load(high, HALF_SUMS + 256);
      v128.store(at, f32x4.add(a, rest));
      v128.store(at, f32x4.add(b, rest), 16);
      v128.store(at, f32x4.add(c, rest), 32);
      v128.store(at, f32x4.add(d, rest), 48);
      at += 256;
    } while ((high += 16) < 256);
  }
}

/** Adds to the lanes of each unit what four bytes of its bits look up. */
function lookUp(word: usize, bytes: i32, lanes: usize, end: usize): void {
  do {
    const first = f32x4.add(
      v128.load((<usize>load<u8>(word)) << 4, TABLES),
      v128.load((<usize>load<u8>(word, 1)) << 4, TABLES + 4096),
    );
    const second = f32x4.add(
      v128.load((<usize>load<u8>(word, 2)) << 4, TABLES + 8192),
      v128.load((<usize>load<u8>(word, 3)) << 4, TABLES + 12288),
    );
    v128.store(lanes, f32x4.add(v128.load(lanes), f32x4.add(first, second)));
    word += bytes;
  } while ((lanes += 16) < end);
}

/** Moves the sum of two arrays of floats, the second just after the first, into as many doubles. */
function carry(floats: usize, length: usize, doubles: usize): void {
  const end = floats + length;
  do {
    const lanes = f32x4.add(v128.load(floats), v128.load(floats + length));
    const high = f64x2.promote_low_f32x4(v128.shuffle<f64>(lanes, lanes, 1, 1));
    v128.store(doubles, f64x2.add(v128.load(doubles), f64x2.promote_low_f32x4(lanes)));
    v128.store(doubles, f64x2.add(v128.load(doubles, 16), high), 16);
    v128.store(floats, f32x4.splat(0));
    v128.store(floats + length, f32x4.splat(0));
    doubles += 32;
  } while ((floats += 16) < end);
}

/** Writes to `spare` the overlaps of four units with each of `count`, up to the byte `end`, as doubles by unit and lane. */
function sumByTables(
  units: usize,
  count: i32,
  four: usize,
  values: usize,
  spare: usize,
  bytes: i32,
  end: i32,
): void {
  const length = 16 * count;
  const floats = spare + 2 * length;
  memory.fill(spare, 0, 4 * length);
  for (let start = 0; start < end; start += 4) {
    for (let byte = 0; byte < 4; byte++)
      tabulate(four + start + byte, bytes, values + 32 * (start + byte), TABLES + 4096 * byte);
    const lanes = start & 8 ? floats + length : floats;
    lookUp(units + start, bytes, lanes, lanes + length);
    if ((start & 15) == 12) carry(floats, length, spare);
  }
}

/**
 * For up to four units from number `first`, writes the overlaps with every unit up to itself, as doubles `stride`
 * to a unit. The units have room for all four. `spare` has room for a float a row, and for 64 bytes a unit.
 */
export function sumOverlaps(
  units: usize,
  first: i32,
  count: i32,
  values: usize,
  spare: usize,
  sums: usize,
  stride: i32,
  rows: i32,
): void {
  const bytes = rows >> 3;
  if (count == 1) {
    restrict(units + first * bytes, values, spare, rows);
    sumWhere(units, first + 1, spare, sums, rows);
    return;
  }
  const tabled = first + 1 < TABLES_PAY ? 0 : bytes & -16;
  const wide = spare + 4 * rows;
  sumByTables(units, first + count, units + first * bytes, values, wide, bytes, tabled);
  for (let own = first; own < first + count; own++, sums += 8 * stride) {
    for (let unit = 0; unit <= own; unit++)
      store<f64>(sums + 8 * unit, load<f64>(wide + 32 * unit + 8 * (own - first)));
    restrict(units + own * bytes + tabled, values + 32 * tabled, spare + 32 * tabled, rows - 8 * tabled);
    sumByMasks(units, own + 1, spare, sums, bytes, tabled);
  }
}
