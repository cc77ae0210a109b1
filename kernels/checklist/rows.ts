// The rows as bit sets, 128 to an instruction: the positive rows, then the negative ones.
//
// A plane has a bit set where an item is right: it holds on a positive row, or fails on a negative one. "At least
// M of N" is then right on a positive row where M of its planes are, and on a negative row where N - M + 1 are.
import { Span, span } from '../search/memory';

/** The most items. Kept equal to MOST_ITEMS in src/solvers/checklist/forest.ts. */
export const MOST_ITEMS = 16;

/** Steps of about a nanosecond each, counted the same on every machine. */
export let work: f64 = 0;

export function addWork(steps: i32): void {
  work += steps;
}

/** The 64-bit words of a plane, of which the first `positiveWords` hold the positive rows. Both are even. */
let words = 0;
let positiveWords = 0;
let planes: usize = 0;

/** Rows are sorted by weight, so a weighted count is a short sum of layers: weight × popcount(word & mask). */
@unmanaged
class Layer {
  mask: u64;
  weight: i64;
  word: i64;
}

let layers: usize = 0;
let positiveLayers = 0;
let layerCount = 0;

/** What `count` leaves: the rows that are wrong, and those that are right with no plane to spare. */
export let wrong = changetype<Span<u64>>(0);
export let critical = changetype<Span<u64>>(0);

export function setPlanes(address: usize, positive: i32, all: i32): void {
  planes = address;
  positiveWords = positive;
  words = all;
  wrong = span<u64>(all);
  critical = span<u64>(all);
}

export function setLayers(address: usize, positive: i32, all: i32): void {
  layers = address;
  positiveLayers = positive;
  layerCount = all;
}

export function rowCount(): i32 {
  return words << 6;
}

export function positiveRows(): i32 {
  return positiveWords << 6;
}

/** The work of weighing a set of rows. */
export function weighingWork(): i32 {
  return layerCount + 10;
}

export function planeAt(index: i32): Span<u64> {
  return changetype<Span<u64>>(planes + <usize>index * ((<usize>words) << 3));
}

/** The planes that `count` adds up. */
export const chosen = span<Span<u64>>(MOST_ITEMS);

/** Adds the chosen planes on one label's rows, in a counter of five bit slices that starts at 16 - `needed`. */
export function count(size: i32, needed: i32, isPositive: bool): void {
  const start = MOST_ITEMS - needed;
  const startOnes = i32x4.splat(-(start & 1));
  const startTwos = i32x4.splat(-((start >> 1) & 1));
  const startFours = i32x4.splat(-((start >> 2) & 1));
  const startEights = i32x4.splat(-((start >> 3) & 1));
  const from = isPositive ? 0 : positiveWords;
  const to = isPositive ? positiveWords : words;
  const wrongs = wrong;
  const criticals = critical;
  const list = chosen;
  for (let word = from; word < to; word += 2) {
    let ones = startOnes;
    let twos = startTwos;
    let fours = startFours;
    let eights = startEights;
    let enough = i32x4.splat(0);
    for (let slot = 0; slot < size; slot++) {
      const bits = list[slot].lanes(word);
      const toTwos = v128.and(ones, bits);
      const toFours = v128.and(twos, toTwos);
      const toEights = v128.and(fours, toFours);
      enough = v128.or(enough, v128.and(eights, toEights));
      ones = v128.xor(ones, bits);
      twos = v128.xor(twos, toTwos);
      fours = v128.xor(fours, toFours);
      eights = v128.xor(eights, toEights);
    }
    wrongs.setLanes(word, v128.not(enough));
    criticals.setLanes(word, v128.andnot(enough, v128.or(v128.or(ones, twos), v128.or(fours, eights))));
  }
  work += (((to - from) * size) >> 1) + 10;
}

/** Keeps the critical rows that rest on this plane. */
export function keepCritical(plane: Span<u64>): void {
  const rows = critical;
  for (let word = 0; word < words; word += 2)
    rows.setLanes(word, v128.and(rows.lanes(word), plane.lanes(word)));
}

/** The weight of one label's rows that are in `rows` and not in `without`. */
export function weigh(rows: Span<u64>, without: Span<u64>, isPositive: bool): i64 {
  const from = isPositive ? 0 : positiveLayers;
  const to = isPositive ? positiveLayers : layerCount;
  let sum: i64 = 0;
  for (let at = layers + 24 * from, end = layers + 24 * to; at < end; at += 24) {
    const layer = changetype<Layer>(at);
    const word = <i32>layer.word;
    sum += layer.weight * <i64>popcnt(rows[word] & ~without[word] & layer.mask);
  }
  work += to - from + 5;
  return sum;
}
