// Sums of terms, and the rows that they mark. Marks are one bit a row, and every array has room for a multiple of 64
// rows. Each row's arithmetic is that of src/model/score.ts, in the same order, so it rounds alike.

/** Adds a term to each row's sum, and its size to the row's size. `tiny` is added to the size of each factor. */
export function addTerm(
  sums: usize,
  sizes: usize,
  coefficient: f64,
  values: usize,
  tiny: f64,
  rows: i32,
): void {
  const weight = f64x2.splat(coefficient);
  const size = f64x2.splat(abs(coefficient) + tiny);
  let at = 0;
  do {
    const value = v128.load(values + at);
    const own = f64x2.mul(size, f64x2.add(f64x2.abs(value), f64x2.splat(tiny)));
    v128.store(sums + at, f64x2.add(v128.load(sums + at), f64x2.mul(weight, value)));
    v128.store(sizes + at, f64x2.add(v128.load(sizes + at), own));
  } while ((at += 16) < 8 * rows);
}

/**
 * Marks the rows whose sums reach a threshold, and with `onMissing` those that are NaN. In `doubts` it marks those
 * that have a size, and are no further from the threshold than a share of it.
 */
export function compare(
  sums: usize,
  sizes: usize,
  threshold: f64,
  onMissing: bool,
  share: f64,
  marks: usize,
  doubts: usize,
  rows: i32,
): void {
  const edge = f64x2.splat(threshold);
  const missing = i64x2.splat(onMissing ? -1 : 0);
  for (let row = 0; row < rows; row += 64) {
    let fires: u64 = 0;
    let doubtful: u64 = 0;
    let bit: u64 = 0;
    do {
      const sum = v128.load(sums);
      const size = f64x2.add(v128.load(sizes), f64x2.abs(edge));
      const isFar = f64x2.gt(f64x2.abs(f64x2.sub(sum, edge)), f64x2.mul(size, f64x2.splat(share)));
      const holds = v128.or(f64x2.ge(sum, edge), v128.and(missing, f64x2.ne(sum, sum)));
      fires |= (<u64>i64x2.bitmask(holds)) << bit;
      doubtful |= (<u64>i64x2.bitmask(v128.andnot(f64x2.eq(size, size), isFar))) << bit;
      sums += 16;
      sizes += 16;
    } while ((bit += 2) < 64);
    store<u64>(marks + (row >> 3), fires);
    store<u64>(doubts + (row >> 3), doubtful);
  }
}

/** Gives the answer `settles` on the rows where "the 32-bit code is (not) this one" has that answer. */
export function settle(marks: usize, codes: usize, code: i32, negated: bool, settles: bool, rows: i32): void {
  const wanted = i32x4.splat(code);
  for (const end = marks + ((rows + 7) >> 3); marks < end; marks++, codes += 32) {
    const equal = i16x8.narrow_i32x4_s(
      i32x4.eq(v128.load(codes), wanted),
      i32x4.eq(v128.load(codes, 16), wanted),
    );
    const holds = i16x8.bitmask(equal) ^ (negated ? 255 : 0);
    store<u8>(marks, settles ? load<u8>(marks) | holds : load<u8>(marks) & holds);
  }
}

function rowAt(word: u64, start: i32): i32 {
  return start + <i32>ctz(word);
}

/** Adds a weight to the sums of the marked rows. */
export function addMarked(sums: usize, weight: f64, marks: usize, rows: i32): void {
  for (let start = 0; start < rows; start += 64) {
    for (let word = load<u64>(marks + (start >> 3)); word != 0; word &= word - 1) {
      const at = sums + 8 * rowAt(word, start);
      store<f64>(at, load<f64>(at) + weight);
    }
  }
}

/** Adds the values of the marked rows to a sum, from first to last. */
export function sumMarked(sum: f64, values: usize, marks: usize, rows: i32): f64 {
  for (let start = 0; start < rows; start += 64) {
    for (let word = load<u64>(marks + (start >> 3)); word != 0; word &= word - 1)
      sum += load<f64>(values + 8 * rowAt(word, start));
  }
  return sum;
}

/** Updates four doubles by the marked rows: the least value, the greatest, the number of rows, and of those with NaN. */
export function surveyMarked(values: usize, marks: usize, result: usize, rows: i32): void {
  let least = load<f64>(result);
  let greatest = load<f64>(result, 8);
  let count = 0;
  let missing = 0;
  for (let start = 0; start < rows; start += 64) {
    for (let word = load<u64>(marks + (start >> 3)); word != 0; word &= word - 1, count++) {
      const value = load<f64>(values + 8 * rowAt(word, start));
      if (value < least) least = value;
      if (value > greatest) greatest = value;
      missing += <i32>isNaN(value);
    }
  }
  store<f64>(result, least);
  store<f64>(result, greatest, 8);
  store<f64>(result, load<f64>(result, 16) + count, 16);
  store<f64>(result, load<f64>(result, 24) + missing, 24);
}
