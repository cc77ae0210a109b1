/** Columns in the form that the kernel scans: a byte a row, and for numbers also a standardised float. */
import type { CategoryColumn, Column, NumberColumn } from '../../data/column.js';
import { gather } from '../../data/columns/levels.js';
import type { Level } from '../../model/schema.js';
import { binValues } from '../../core/numeric/chunks.js';
import { countByBin, divideRows, findExtreme } from '../../core/numeric/rows.js';
import { sumOf, weightedSum } from '../../core/numeric/sums.js';
import { floatsAt, storeCodes, storeFloats, type Address, type Workspace } from './workspace.js';
import { TUNING } from './tuning.js';

/** A byte has two more codes, for missing values and for rows that a condition shuts out. */
export const MOST_BINS = 254;

/** Standardised values are clipped here, so that their sums stay finite as floats. */
const FARTHEST = 1e15;

/** Each row's bin. The code `bins` is a missing number, or a level too rare to have a bin. */
export interface Binning {
  readonly codes: Address;
  readonly bins: number;
}

export interface NumberFeature {
  readonly type: 'number';
  readonly name: string;
  readonly fine: Binning;
  readonly coarse: Binning;
  /** Floats: (value - median) / scale. */
  readonly standardised: Address;
  readonly scale: number;
  /** 1 if the score must not fall as the column grows, -1 if it must not rise, else 0. */
  readonly direction: number;
  /** Whether it may share a unit with conditions, and whether it may be part of a sum. */
  readonly takesConditions: boolean;
  readonly isSummable: boolean;
}

export interface CategoryFeature {
  readonly type: 'category';
  readonly name: string;
  readonly fine: Binning;
  /** The level of each bin. */
  readonly levels: readonly Level[];
  /** Whether every row's level has a bin. */
  readonly exhaustive: boolean;
}

export type Feature = NumberFeature | CategoryFeature;

/** The features of the columns that can tell any two rows apart. */
export function* prepareFeatures(
  space: Workspace,
  columns: readonly Column[],
  directionOf: (name: string) => number,
): Generator<void, Feature[]> {
  const features: Feature[] = [];
  for (const column of columns) {
    const feature =
      column.type === 'number'
        ? numberFeature(space, column, directionOf(column.name))
        : categoryFeature(space, column);
    if (feature) features.push(feature);
    yield;
  }
  return features;
}

function numberFeature(space: Workspace, column: NumberColumn, direction: number): Feature | undefined {
  const { name, values, solitary, unsummed } = column;
  const hasMissing = values.includes(NaN);
  const sorted = sortedSample(hasMissing ? values.filter((value) => !Number.isNaN(value)) : values);
  if (sorted.length === 0 || (sorted[0] === sorted.at(-1) && !hasMissing)) return;
  const median = sorted[sorted.length >> 1];
  const scale = robustScale(sorted, median);
  const [standardised, changes] = [storeFloats(space, []), findChanges(sorted)];
  standardise(floatsAt(space, standardised, values.length), values, median, scale);
  return {
    type: 'number',
    name,
    fine: binNumbers(space, values, binStarts(sorted, changes, MOST_BINS)),
    coarse: binNumbers(space, values, binStarts(sorted, changes, TUNING.features.coarseBins)),
    standardised,
    scale,
    direction,
    takesConditions: !solitary,
    isSummable: !solitary && !unsummed,
  };
}

function standardise(floats: Float32Array, values: Float64Array, median: number, scale: number): void {
  for (let row = 0; row < values.length; row++) {
    const own = (values[row] - median) / scale;
    floats[row] = Math.abs(own) > FARTHEST ? Math.sign(own) * FARTHEST : own;
  }
}

function spaceEvenly(values: Float64Array, count: number): Float64Array {
  const sample = new Float64Array(count);
  for (let at = 0; at < count; at++) sample[at] = values[Math.floor((at * values.length) / count)];
  return sample;
}

/** A sample with the least and the greatest value in it, so that a rare flag is not taken for a constant. */
function sortedSample(values: Float64Array): Float64Array {
  const { quantileRows } = TUNING.features;
  if (values.length <= quantileRows) return values.toSorted();
  const sample = spaceEvenly(values, quantileRows);
  sample.set([findExtreme(values, 1), findExtreme(values, -1)]);
  return sample.sort();
}

/** The sizes of some sorted values' deviations from one of them, rising. Those below it are merged with those above. */
function sortedDeviations(sorted: Float64Array, median: number): Float64Array {
  let below = sorted.indexOf(median) - 1;
  let above = sorted.lastIndexOf(median) + 1;
  const deviations = new Float64Array(below + 1 + sorted.length - above);
  for (let at = 0; at < deviations.length; at++) {
    const isBelow =
      above === sorted.length || (below >= 0 && median - sorted[below] < sorted[above] - median);
    deviations[at] = isBelow ? median - sorted[below--] : sorted[above++] - median;
  }
  return deviations;
}

/** The root mean square deviation, with the largest twentieth of the non-zero deviations cut down to the rest. */
function robustScale(sorted: Float64Array, median: number): number {
  const deviations = sortedDeviations(sorted, median);
  const place = Math.floor(0.95 * (deviations.length - 1));
  const cap = deviations[place];
  const shares = divideRows(deviations, cap).fill(1, place);
  const scale = cap * Math.sqrt(weightedSum(shares, shares) / sorted.length);
  return scale > 0 && scale < Infinity ? scale : 1;
}

/** The places at which some sorted values change. */
function findChanges(sorted: Float64Array): number[] {
  const changes: number[] = [];
  for (let i = 1; i < sorted.length; i++) if (sorted[i] !== sorted[i - 1]) changes.push(i);
  return changes;
}

/** The least value of each bin but the first. Bins hold equal counts, as far as repeated values allow. */
function binStarts(sorted: Float64Array, changes: readonly number[], bins: number): number[] {
  if (changes.length < bins) return changes.map((i) => sorted[i]);
  // A value counts for one bin at most: else a column that is mostly 0 would leave few bins for the rest.
  const counts = changes.map((i, run) =>
    Math.min(i - (run > 0 ? changes[run - 1] : 0), sorted.length / bins),
  );
  const share = sumOf(counts) / (bins - 1);
  const starts: number[] = [];
  for (let run = 0, seen = 0; run < changes.length; run++) {
    seen += counts[run];
    if (seen >= share * (starts.length + 1) && starts.length < bins - 1) starts.push(sorted[changes[run]]);
  }
  return starts;
}

function binNumbers(space: Workspace, values: Float64Array, starts: readonly number[]): Binning {
  const bins = starts.length + 1;
  return { codes: storeCodes(space, binValues(values, starts, bins)), bins };
}

/** The commonest levels get bins. A level with one row gets none: nothing learned from it could be checked. */
function categoryFeature(space: Workspace, { name, levels, codes }: CategoryColumn): Feature | undefined {
  const counts = countByBin(codes, levels.length);
  const kept = [...levels.keys()]
    .filter((code) => counts[code] > 1 && counts[code] < codes.length)
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, MOST_BINS);
  if (kept.length === 0) return;
  const binOf = new Int32Array(levels.length).fill(kept.length);
  kept.forEach((code, bin) => (binOf[code] = bin));
  const binned = gather(new Int32Array(codes.length), binOf, codes);
  const fine = { codes: storeCodes(space, binned), bins: kept.length };
  return {
    type: 'category',
    name,
    fine,
    levels: kept.map((code) => levels[code]),
    exhaustive: !binned.includes(kept.length),
  };
}
