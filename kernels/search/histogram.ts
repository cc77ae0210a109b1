// Bounds for all thresholds of a box at once.
//
// The thresholds from `start` are binned in steps of 2^shift. A positive point counts in the bins that begin at or
// below its `high`, a negative one in those that end at or below its `low`. Each point's weight is added to the last
// bin in which it counts, and sums from the top give every bin's bound. There is a histogram for each half of a box.
import { spend } from './cells';
import { Span, span } from './memory';

export const MAX_BINS = 512;

/** Many points fall off an end. Each lane has an entry of its own there, so that they do not wait on one another. */
const SPARE = 4;
const HISTOGRAM_BYTES = 4 * (MAX_BINS + 2 * SPARE);
/** Addresses that are known when compiling cost nothing in a load or a store. */
const FIRST = memory.data(HISTOGRAM_BYTES, 16);
const SECOND = memory.data(HISTOGRAM_BYTES, 16);

/** For every four points, eight entries: where they go in the first histogram and in the second, in bytes. */
export let places = changetype<Span<u16>>(0);

export function startHistograms(points: i32): void {
  places = span<u16>(2 * points + 8);
}

/** Finds the places of a band's points. Its steps are methods so that they can be inlined. */
export class Bins {
  /** The last bin in which each of four points counts. It may lie outside the histogram. */
  @inline
  static lastOf(low: v128, high: v128, isNegative: v128, starts: v128, shift: i32): v128 {
    const end = v128.bitselect(low, high, isNegative);
    return i32x4.add(i32x4.shr_s(i32x4.sub(end, starts), shift), isNegative);
  }

  /** The places for four bins of the first histogram and four of the second. Each lane of `counts` is their number. */
  @inline
  static placesOf(first: v128, second: v128, counts: v128): v128 {
    const floors = i16x8(-1, -2, -3, -4, -1, -2, -3, -4);
    const ceilings = i16x8.add(counts, i16x8(-1, 0, 1, 2, -1, 0, 1, 2));
    const bins = i16x8.min_s(i16x8.max_s(i16x8.narrow_i32x4_s(first, second), floors), ceilings);
    return i16x8.shl(i16x8.add(bins, i16x8.splat(<i16>SPARE)), 2);
  }
}

function addToFirst(place: usize, weight: i32): void {
  store<i32>(place, load<i32>(place, FIRST) + weight, FIRST);
}

function addToSecond(place: usize, weight: i32): void {
  store<i32>(place, load<i32>(place, SECOND) + weight, SECOND);
}

/** Adds weights to the first histogram at their `places`. */
export function fillFirst(weights: Span<i32>, count: i32): void {
  let place = changetype<usize>(places);
  let weight = changetype<usize>(weights);
  const end = weight + 4 * count;
  do {
    addToFirst(load<u16>(place, 0), load<i32>(weight, 0));
    addToFirst(load<u16>(place, 2), load<i32>(weight, 4));
    addToFirst(load<u16>(place, 4), load<i32>(weight, 8));
    addToFirst(load<u16>(place, 6), load<i32>(weight, 12));
    place += 16;
  } while ((weight += 16) < end);
}

export function fillBoth(weights: Span<i32>, count: i32): void {
  let place = changetype<usize>(places);
  let weight = changetype<usize>(weights);
  const end = weight + 4 * count;
  do {
    const a = load<i32>(weight, 0);
    const b = load<i32>(weight, 4);
    const c = load<i32>(weight, 8);
    const d = load<i32>(weight, 12);
    addToFirst(load<u16>(place, 0), a);
    addToFirst(load<u16>(place, 2), b);
    addToFirst(load<u16>(place, 4), c);
    addToFirst(load<u16>(place, 6), d);
    addToSecond(load<u16>(place, 8), a);
    addToSecond(load<u16>(place, 10), b);
    addToSecond(load<u16>(place, 12), c);
    addToSecond(load<u16>(place, 14), d);
    place += 16;
  } while ((weight += 16) < end);
}

export function largestLane(lanes: v128): i32 {
  const two = i32x4.max_s(lanes, v128.shuffle<i32>(lanes, lanes, 2, 3, 0, 1));
  return max(i32x4.extract_lane(two, 0), i32x4.extract_lane(two, 1));
}

/** More than all weights together. The sums past the last bin are lowered by it, so that none is the largest. */
const DROP = 1 << 30;

/** Adds up histogram 0 or 1 and clears it. `sums[b]` becomes the weight that fires in bin b, and the largest is returned. */
export function accumulate(histogram: i32, bins: i32, sums: Span<i32>): i32 {
  const zero = i32x4.splat(0);
  const counts = changetype<Span<i32>>((histogram ? SECOND : FIRST) + 4 * SPARE);
  counts[bins - 1] += counts[bins] + counts[bins + 1] + counts[bins + 2] + DROP;
  counts.setLanes(bins, zero);
  let carry = i32x4.splat(-DROP);
  let most = carry;
  let bin = (bins - 1) & ~3;
  do {
    let sum = counts.lanes(bin);
    counts.setLanes(bin, zero);
    sum = i32x4.add(sum, v128.shuffle<i32>(sum, zero, 1, 2, 3, 4));
    sum = i32x4.add(i32x4.add(sum, v128.shuffle<i32>(sum, zero, 2, 3, 4, 5)), carry);
    sums.setLanes(bin, sum);
    carry = v128.shuffle<i32>(sum, sum, 0, 0, 0, 0);
    most = i32x4.max_s(most, sum);
  } while ((bin -= 4) >= 0);
  spend((bins >> 2) + 30);
  return largestLane(most);
}

/** The first bin from `first` on whose sum exceeds `cutoff`. There must be one. */
export function firstAbove(sums: Span<i32>, first: i32, cutoff: i32): i32 {
  const cutoffs = i32x4.splat(cutoff);
  let bin = first;
  while (!v128.any_true(i32x4.gt_s(sums.lanes(bin), cutoffs))) bin += 4;
  return bin + ctz(i32x4.bitmask(i32x4.gt_s(sums.lanes(bin), cutoffs)));
}

/** The last such bin up to `last`. */
export function lastAbove(sums: Span<i32>, last: i32, cutoff: i32): i32 {
  const cutoffs = i32x4.splat(cutoff);
  let bin = last - 3;
  while (!v128.any_true(i32x4.gt_s(sums.lanes(bin), cutoffs))) bin -= 4;
  return bin + 31 - clz(i32x4.bitmask(i32x4.gt_s(sums.lanes(bin), cutoffs)));
}

/** The largest sum of the bins from `first` to `last`. */
export function mostBetween(sums: Span<i32>, first: i32, last: i32): i32 {
  let most = i32x4.splat(sums[last]);
  let bin = first;
  for (; bin + 3 <= last; bin += 4) most = i32x4.max_s(most, sums.lanes(bin));
  for (; bin < last; bin++) most = i32x4.max_s(most, i32x4.splat(sums[bin]));
  spend((last - first) >> 2);
  return largestLane(most);
}
