// From the bands of a box to its bound, and to the thresholds that can still beat the cutoff.
//
// A sweep holds a bound for every threshold of one stratum. No rule beats the sum of the sweeps' best, so a threshold
// is dropped if it falls short of its own sweep's best by all that this sum has to spare.
import { Band, extent, halve, newBand, tally } from './band';
import { dropCostly } from './budget';
import { spend } from './cells';
import { limit } from './grid';
import { MAX_BINS, accumulate, firstAbove, lastAbove, mostBetween } from './histogram';
import { Span, record, span } from './memory';
import { hasBudgets } from './points';
import { discrete, firstPoint, floors, propagate, strataCount } from './strata';

@unmanaged
export class Sweep {
  /** The points that it counts, and scratch space for their ends. */
  band: Band;
  scratch: Band;
  /** Bin b begins at `origin + (b << shift)`. The first and last also stand for the thresholds past them. */
  origin: i32;
  shift: i32;
  bins: i32;
  sums: Span<i32>;
  /** The thresholds that are left, and the largest of their sums. */
  start: i32;
  end: i32;
  most: i32;
}

/** The most rounds in which the strata's thresholds narrow one another. */
const ROUNDS = 2;
/** A threshold that follows from others is rounded outward to a bin, and to at least this many bits. */
const LEAST_SHIFT = 8;

/** One sweep for each stratum, for each half of a box. */
export let lower = changetype<Span<Sweep>>(0);
export let upper = changetype<Span<Sweep>>(0);

function newSweeps(): Span<Sweep> {
  const sweeps = span<Sweep>(strataCount);
  for (let stratum = 0; stratum < strataCount; stratum++) {
    const sweep = record<Sweep>();
    sweep.scratch = newBand(firstPoint[stratum + 1] - firstPoint[stratum]);
    sweep.sums = span<i32>(MAX_BINS + 4);
    sweeps[stratum] = sweep;
  }
  return sweeps;
}

export function startSweeps(): void {
  lower = newSweeps();
  upper = newSweeps();
}

/**
 * Lays bins over a band's thresholds from `start` to `end`, about as many as it can fill. A stratum's range may stay
 * wide, so its bins are more, and cover only its points: past them, all thresholds are alike.
 */
export function aim(sweep: Sweep, band: Band, start: i32, end: i32): void {
  let from = start;
  let to = end;
  let binBits = max(31 - clz(band.count), 4);
  if (discrete) {
    const ends = extent(band);
    from = min(max(start, i32x4.extract_lane(ends, 0)), end - 1);
    to = max(min(end, i32x4.extract_lane(ends, 1)), from + 1);
    binBits = max(33 - clz(band.count), 2);
  }
  let shift = max(32 - clz(to - from - 1) - min(binBits, 31 - clz(MAX_BINS)), 0);
  if (discrete) {
    // Round numbers keep the sides of the cones short.
    if (((to - 1) >> shift) - (from >> shift) >= MAX_BINS) shift++;
    from = (from >> shift) << shift;
  }
  sweep.band = band;
  sweep.origin = from;
  sweep.shift = shift;
  sweep.bins = ((to - from - 1) >> shift) + 1;
  sweep.start = start;
  sweep.end = end;
}

/** Makes an aimed sweep count its band's points with other ends, which are to be written to the band returned. */
export function redirect(sweep: Sweep): Band {
  const scratch = sweep.scratch;
  scratch.count = sweep.band.count;
  scratch.weight = sweep.band.weight;
  scratch.point = sweep.band.point;
  sweep.band = scratch;
  return scratch;
}

/** Counts an aimed sweep's points. */
export function fill(sweep: Sweep): void {
  tally(sweep.band, sweep.origin, sweep.shift, sweep.bins);
  sweep.most = accumulate(0, sweep.bins, sweep.sums);
}

/** Fills a stratum's two sweeps for both halves of a range of directions: see `halve`. */
export function fillHalves(stratum: i32, band: Band, coordinate: Span<i32>, share: i32): void {
  const first = lower[stratum];
  const second = upper[stratum];
  aim(first, band, band.start, band.end);
  second.band = band;
  second.origin = first.origin;
  second.shift = first.shift;
  second.bins = first.bins;
  second.start = band.start;
  second.end = band.end;
  halve(band, coordinate, share, redirect(first), redirect(second), first.origin, first.shift, first.bins);
  first.most = accumulate(0, first.bins, first.sums);
  second.most = accumulate(1, second.bins, second.sums);
}

export function sumOfBest(sweeps: Span<Sweep>): i32 {
  let sum = 0;
  for (let stratum = 0; stratum < strataCount; stratum++) sum += sweeps[stratum].most;
  return sum;
}

function binOf(sweep: Sweep, threshold: i32): i32 {
  return min(max((threshold - sweep.origin) >> sweep.shift, 0), sweep.bins - 1);
}

/** Drops the thresholds at both ends whose sums are at most `floor`. Some sum must be larger. */
function trim(sweep: Sweep, floor: i32): void {
  const first = firstAbove(sweep.sums, binOf(sweep, sweep.start), floor);
  const last = lastAbove(sweep.sums, binOf(sweep, sweep.end - 1), floor) + 1;
  if (first > 0) sweep.start = max(sweep.start, sweep.origin + (first << sweep.shift));
  if (last < sweep.bins) sweep.end = min(sweep.end, sweep.origin + (last << sweep.shift));
}

/** Rounds a floor down to a multiple of 2^shift. Past either end of the thresholds, it becomes that end. */
function roundFloor(value: f64, shift: i32): i32 {
  const whole = <i32>floor(min(max(value, <f64>-limit), <f64>(limit - 1)));
  return max((whole >> shift) << shift, -limit);
}

/** Narrows each stratum's thresholds to what the others allow. Returns 1 if any changed, or -1 if one has none left. */
function tighten(sweeps: Span<Sweep>): i32 {
  for (let stratum = 0; stratum < strataCount; stratum++) {
    const sweep = sweeps[stratum];
    floors[stratum] = f64x2(
      sweep.start > -limit ? <f64>sweep.start : -Infinity,
      sweep.end < limit ? <f64>-sweep.end : -Infinity,
    );
  }
  propagate();
  let changed = 0;
  for (let stratum = 0; stratum < strataCount; stratum++) {
    const sweep = sweeps[stratum];
    const shift = max(sweep.shift, LEAST_SHIFT);
    const start = max(sweep.start, roundFloor(f64x2.extract_lane(floors[stratum], 0), shift));
    const end = min(sweep.end, -roundFloor(f64x2.extract_lane(floors[stratum], 1), shift));
    // A single threshold is as good as none: the rules of any dichotomy fill an open set.
    if (start >= end) return -1;
    if (start == sweep.start && end == sweep.end) continue;
    sweep.start = start;
    sweep.end = end;
    sweep.most = mostBetween(sweep.sums, binOf(sweep, start), binOf(sweep, end - 1));
    changed = 1;
  }
  spend(20 * strataCount);
  return changed;
}

/**
 * Narrows filled sweeps to the thresholds with which their sum may exceed `floor`, and returns a bound on that sum.
 * It is at most `floor` if there are none. `faults` are those of the points outside the bands.
 */
export function narrow(sweeps: Span<Sweep>, floor: i32, faults: u64): i32 {
  let sum = sumOfBest(sweeps);
  for (let stratum = 0; hasBudgets && stratum < strataCount && sum > floor; stratum++) {
    const sweep = sweeps[stratum];
    const others = sum - sweep.most;
    sweep.most = dropCostly(
      sweep.band,
      sweep.origin,
      sweep.shift,
      sweep.bins,
      sweep.sums,
      faults,
      floor - others,
    );
    sum = others + sweep.most;
  }
  for (let round = 0; sum > floor; round++) {
    for (let stratum = 0; stratum < strataCount; stratum++)
      trim(sweeps[stratum], sweeps[stratum].most - (sum - floor));
    const changed = discrete && round < ROUNDS ? tighten(sweeps) : 0;
    if (changed < 0) return floor;
    if (changed == 0) break;
    sum = sumOfBest(sweeps);
  }
  return sum;
}
