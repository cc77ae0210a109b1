/**
 * The best cut of an ordered axis, from a histogram of each row's residual g and curvature h.
 *
 * A cell holds (G, H), the sums of both, as two doubles, so that a row is one vector addition. A line is the
 * B + 2 cells of an axis (see codes.ts). With a gate, a category whose level may become a condition, there is a
 * line for each level. The table is [output][line][cell], and has two more lines: the sum of all, and a spare.
 *
 * A set of rows gains the sum over the outputs of (G - H G' / H')^2 / (H (1 - H / H') + ridge), where the primes
 * mark totals: twice the fall in loss from fitting it and an intercept. The two lanes score both sides of a cut.
 */

/** For each cut, the gains of its upper and lower side. */
const GAINS = memory.data(256 * 16, 16);

/** The answer, as integers: the cut, and whether the side is the upper, missing numbers fire, the level, it is negated. */
let answer: usize = 0;
let best: f64 = 0;

// The scan under way.
let outputs = 0;
let bins = 0;
let lineBytes = 0;
let outputBytes = 0;
let ordered = false;
let sign: f64 = 0;
let ridge: f64 = 0;

function accumulate(line: usize, code: usize, pair: v128): void {
  const cell = line + (code << 4);
  v128.store(cell, f64x2.add(v128.load(cell), f64x2.promote_low_f32x4(pair)));
}

/** Alternate rows go to a twin table, so that a run of equal codes does not wait on its own last store. */
function fill(table: usize, twin: usize, pairs: usize, codes: usize, rows: i32): void {
  const end = codes + rows;
  do {
    accumulate(table, load<u8>(codes), v128.load64_zero(pairs));
    accumulate(twin, load<u8>(codes, 1), v128.load64_zero(pairs, 8));
    accumulate(table, load<u8>(codes, 2), v128.load64_zero(pairs, 16));
    accumulate(twin, load<u8>(codes, 3), v128.load64_zero(pairs, 24));
    pairs += 32;
  } while ((codes += 4) < end);
}

function fillGated(table: usize, pairs: usize, codes: usize, gate: usize, rows: i32): void {
  const stride = <usize>lineBytes;
  const end = codes + rows;
  do {
    accumulate(table + stride * load<u8>(gate), load<u8>(codes), v128.load64_zero(pairs));
    accumulate(table + stride * load<u8>(gate, 1), load<u8>(codes, 1), v128.load64_zero(pairs, 8));
    accumulate(table + stride * load<u8>(gate, 2), load<u8>(codes, 2), v128.load64_zero(pairs, 16));
    accumulate(table + stride * load<u8>(gate, 3), load<u8>(codes, 3), v128.load64_zero(pairs, 24));
    pairs += 32;
    gate += 4;
  } while ((codes += 4) < end);
}

function addLine(result: usize, left: usize, right: usize, factor: f64): void {
  for (let at = 0; at < lineBytes; at += 16) {
    const scaled = f64x2.mul(v128.load(right + at), f64x2.splat(factor));
    v128.store(result + at, f64x2.add(v128.load(left + at), scaled));
  }
}

function sumCells(line: usize, count: i32): v128 {
  let sum = f64x2.splat(0);
  for (let cell = 0; cell < count; cell++) sum = f64x2.add(sum, v128.load(line + 16 * cell));
  return sum;
}

/** Adds one output's gains. `missing` joins both sides. Of levels, the sides are one level and all the others. */
function addGains(line: usize, total: v128, missing: v128): void {
  const inverse = 1 / max(f64x2.extract_lane(total, 1), 1e-300);
  const mean = f64x2.splat(f64x2.extract_lane(total, 0) * inverse);
  const wrongWay = f64x2(-sign, sign);
  const isOrdered = ordered;
  const whole = f64x2.add(sumCells(line, isOrdered ? bins : bins + 1), f64x2.add(missing, missing));
  let upper = missing;
  for (let cut = bins - 1; cut >= 0; cut--) {
    upper = f64x2.add(isOrdered ? upper : missing, v128.load(line + 16 * cut));
    const lower = f64x2.sub(whole, upper);
    const h = v128.shuffle<f64>(upper, lower, 1, 3);
    const g = f64x2.sub(v128.shuffle<f64>(upper, lower, 0, 2), f64x2.mul(h, mean));
    const spread = f64x2.sub(
      f64x2.add(h, f64x2.splat(ridge)),
      f64x2.mul(f64x2.mul(h, h), f64x2.splat(inverse)),
    );
    const gain = v128.andnot(
      f64x2.div(f64x2.mul(g, g), spread),
      f64x2.gt(f64x2.mul(g, wrongWay), f64x2.splat(0)),
    );
    v128.store(GAINS + 16 * cut, f64x2.add(v128.load(GAINS + 16 * cut), gain));
  }
}

function keepBest(firstCut: i32, missingFire: bool, level: i32, negated: bool): void {
  let most = best;
  let found = -1;
  for (let side = 2 * firstCut; side < 2 * bins; side++) {
    const gain = load<f64>(GAINS + 8 * side);
    if (gain > most) {
      most = gain;
      found = side;
    }
  }
  if (found < 0) return;
  best = most;
  store<i32>(answer, found >> 1);
  store<i32>(answer, 1 - (found & 1), 4);
  store<i32>(answer, missingFire, 8);
  store<i32>(answer, level, 12);
  store<i32>(answer, negated, 16);
}

/** Tries every cut of a line. A row that fails the gate is on another line, whether its number is missing or not. */
function scanLine(line: usize, totals: usize, level: i32, negated: bool): void {
  const hasMissing = ordered && load<f64>(line + 16 * bins, 8) > 0;
  for (let missingFire = 0; missingFire <= <i32>hasMissing; missingFire++) {
    memory.fill(GAINS, 0, 16 * bins);
    for (let at = 0; at < outputs * outputBytes; at += outputBytes) {
      const missing = missingFire ? v128.load(line + at + 16 * bins) : f64x2.splat(0);
      addGains(line + at, v128.load(totals + at), missing);
    }
    // Cut 0 of numbers only tells the missing ones from the rest.
    keepBest(ordered && !hasMissing ? 1 : 0, <bool>missingFire, level, negated);
  }
}

/** Starts a scan with an empty table. */
function begin(
  outputCount: i32,
  binCount: i32,
  isOrdered: bool,
  levels: i32,
  direction: f64,
  penalty: f64,
  table: usize,
  result: usize,
): void {
  outputs = outputCount;
  bins = binCount;
  ordered = isOrdered;
  sign = direction;
  ridge = penalty;
  answer = result;
  best = 0;
  lineBytes = 16 * (bins + 2);
  outputBytes = (levels + 3) * lineBytes + 16;
  memory.fill(table, 0, outputs * outputBytes);
}

/** Tries every cut and level of a table that has been filled. */
function scanTable(table: usize, levels: i32): f64 {
  const all = table + (levels + 1) * lineBytes;
  const spare = all + lineBytes;
  const totals = spare + lineBytes;
  for (let at = 0; at < outputs * outputBytes; at += outputBytes) {
    for (let line = 0; line <= levels; line++) addLine(all + at, all + at, table + at + line * lineBytes, 1);
    v128.store(totals + at, sumCells(all + at, bins + 2));
  }
  if (levels == 0) scanLine(all, totals, -1, false);
  for (let level = 0; level < levels; level++) {
    const line = table + level * lineBytes;
    scanLine(line, totals, level, false);
    for (let at = 0; at < outputs * outputBytes; at += outputBytes)
      addLine(spare + at, all + at, line + at, -1);
    scanLine(spare, totals, level, true);
  }
  return best;
}

/**
 * Returns the largest gain, and writes its cut to `result`. `pairs` is [output][row] of (g, h) as floats. The
 * gate, if not 0, has codes up to `levels`, which stands for the rare ones. A `direction` of 1 or -1 is the sign
 * that the weight of the upper side must have. `table` has room for (levels + 4) lines for each output.
 */
export function bestCut(
  pairs: usize,
  outputCount: i32,
  rows: i32,
  codes: usize,
  binCount: i32,
  isOrdered: bool,
  gate: usize,
  levels: i32,
  direction: f64,
  penalty: f64,
  table: usize,
  result: usize,
): f64 {
  begin(outputCount, binCount, isOrdered, levels, direction, penalty, table, result);
  for (let output = 0; output < outputs; output++) {
    const own = table + output * outputBytes;
    if (gate) fillGated(own, pairs + 8 * rows * output, codes, gate, rows);
    else fill(own, own + lineBytes, pairs + 8 * rows * output, codes, rows);
  }
  return scanTable(table, levels);
}

/** The same from the packed histograms of each output (see histograms.ts), given their units. */
export function bestCutOfTally(
  counts: usize,
  residualUnit: f64,
  curvatureUnit: f64,
  outputCount: i32,
  binCount: i32,
  isOrdered: bool,
  levels: i32,
  direction: f64,
  penalty: f64,
  table: usize,
  result: usize,
): f64 {
  begin(outputCount, binCount, isOrdered, levels, direction, penalty, table, result);
  const units = f64x2(residualUnit, curvatureUnit);
  for (let output = 0; output < outputs; output++) {
    const start = table + output * outputBytes;
    for (let cell = start, end = start + (levels + 1) * lineBytes; cell < end; cell += 16, counts += 8) {
      const both = v128.load64_zero(counts);
      v128.store(
        cell,
        f64x2.mul(f64x2.convert_low_i32x4_s(v128.shuffle<i32>(both, both, 1, 0, 2, 3)), units),
      );
    }
  }
  return scanTable(table, levels);
}
