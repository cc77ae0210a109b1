/** The best threshold for given coefficients, among those on which doubles and a pencil agree. */
import { lastPlace, shortestBetween } from '../numeric/decimal.js';

/** Rows that a sum of terms has to split. */
export interface Sample {
  /** For each term, its value on each row, and the decimal places of its column. */
  readonly values: readonly Float64Array[];
  readonly places: readonly number[];
  /** 1 for the rows on which the exact rule fires. */
  readonly fires: Uint8Array;
  readonly weightAt: (index: number) => bigint;
  /** Weights whose sum over the firing rows may not fall. */
  readonly keptAt?: (index: number) => bigint;
  /** Some of its rows. Too much overlap among these is too much in all, and is seen sooner. */
  readonly screen?: Sample;
}

export interface Cut {
  readonly coefficients: readonly number[];
  readonly threshold: number;
  /** Its score less the exact rule's. */
  readonly gain: bigint;
}

/** For each row, an interval that holds its sum both on paper and in doubles. */
function sumIntervals(
  { values, fires }: Sample,
  coefficients: readonly number[],
  isPlain: boolean,
): Float64Array[] {
  const low = new Float64Array(fires.length);
  const high = new Float64Array(fires.length);
  // Reading a decimal as a double keeps its order, so a column compared as it stands needs no margin.
  const margin = isPlain ? 0 : 2 ** -48;
  for (let row = 0; row < fires.length; row++) {
    let sum = 0;
    let size = 0;
    for (let term = 0; term < values.length; term++) {
      sum += coefficients[term] * values[term][row];
      size += Math.abs(coefficients[term] * values[term][row]);
    }
    low[row] = size < Infinity ? sum - margin * size : -Infinity;
    high[row] = size < Infinity ? sum + margin * size : Infinity;
  }
  return [low, high];
}

/** The rows where the exact rule's two sides overlap, with the nearest sums below and above them. */
interface Overlap {
  readonly zone: number[];
  readonly below: number;
  readonly above: number;
}

function overlapOf(fires: Uint8Array, [low, high]: Float64Array[], most: number): Overlap | undefined {
  let [lowestFiring, highestQuiet] = most < Infinity ? [Infinity, -Infinity] : [-Infinity, Infinity];
  for (let row = 0; row < fires.length; row++) {
    if (fires[row]) lowestFiring = Math.min(lowestFiring, low[row]);
    else highestQuiet = Math.max(highestQuiet, high[row]);
  }
  const zone: number[] = [];
  let [below, above] = [-Infinity, Infinity];
  for (let row = 0; row < fires.length; row++) {
    if (high[row] < lowestFiring) below = Math.max(below, high[row]);
    else if (low[row] > highestQuiet) above = Math.min(above, low[row]);
    else if (zone.push(row) > most) return undefined;
  }
  return { zone, below, above };
}

/** The sample with a screen: the `count` rows on each side that lie nearest the boundary of an exact direction. */
export function screened(sample: Sample, direction: readonly number[], count: number): Sample {
  const [sums] = sumIntervals(sample, direction, true);
  const firstFiring = sample.fires.reduce((quiet, fires) => quiet + 1 - fires, 0);
  const sorted = sums.toSorted();
  const least = sorted[Math.max(firstFiring - count, 0)];
  const most = sorted[Math.min(firstFiring + count, sums.length - 1)];
  const isNear = (_: number, row: number): boolean => sums[row] > least && sums[row] < most;
  const values = sample.values.map((column) => column.filter(isNear));
  return { ...sample, screen: { ...sample, values, fires: sample.fires.filter(isNear) } };
}

/**
 * Only the rows where the exact rule's two sides overlap may change side, and there may be at most `most` of
 * them. With `most` Infinity any row may.
 */
export function bestCut(sample: Sample, coefficients: readonly number[], most: number): Cut | undefined {
  const { fires, places, weightAt, keptAt, screen } = sample;
  const used = coefficients.filter((coefficient) => coefficient !== 0);
  const isPlain = used.length === 1 && Math.abs(used[0]) === 1;
  if (screen && !overlapOf(screen.fires, sumIntervals(screen, coefficients, isPlain), most)) return undefined;
  const [low, high] = sumIntervals(sample, coefficients, isPlain);
  const overlap = overlapOf(fires, [low, high], most);
  if (!overlap) return undefined;
  const { zone, above } = overlap;
  let { below } = overlap;
  const grid = isPlain ? Infinity : Math.min(...coefficients.map((c, term) => lastPlace(c) - places[term]));
  zone.sort((a, b) => low[a] - low[b]);

  let best: Cut | undefined;
  const quiet = zone.filter((row) => !fires[row]);
  let gain = quiet.reduce((sum, row) => sum + weightAt(row), 0n);
  let kept = keptAt ? quiet.reduce((sum, row) => sum + keptAt(row), 0n) : 0n;
  for (let at = 0; at <= zone.length && kept >= 0n; at++) {
    const next = at < zone.length ? Math.min(low[zone[at]], above) : above;
    const isBetter =
      (!best || gain > best.gain) && Number.isFinite(below) && Number.isFinite(next) && below < next;
    const threshold = isBetter ? shortestBetween(below, next, grid) : undefined;
    if (threshold !== undefined) best = { coefficients, threshold, gain };
    if (at === zone.length) break;
    [below, gain] = [Math.max(below, high[zone[at]]), gain - weightAt(zone[at])];
    if (keptAt) kept -= keptAt(zone[at]);
  }
  return best;
}
