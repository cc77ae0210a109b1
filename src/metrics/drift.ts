/** Drift: how far the spread of a column, or of the score, has moved from that of the training rows. */
import { binValues } from '../core/numeric/chunks.js';
import { tallyValues } from '../core/numeric/ranks.js';
import { sumOf } from '../core/numeric/sums.js';
import type { Column } from '../data/column.js';
import type { Truth } from '../data/dataset.js';
import { outcomesOf } from '../model/outcome.js';
import type { Histogram, Output } from '../model/schema.js';
import { pooled, weighBy } from './weights.js';

export type Weighting = Pick<Truth, 'weights' | 'weightKind'>;

/** A histogram before it is counted. `size` is its number of bins. */
export type Binning = Omit<Histogram, 'counts'> & { readonly size: number };

const DECILES = 10;

/**
 * The lower end of each tenth of the weight but the first. A value that fills several tenths has a bin to itself, and
 * so has each value where there are no more than ten.
 */
function decileCuts(values: Float64Array, weights: Float64Array): number[] {
  const { distinct, masses } = tallyValues(values, weights);
  if (distinct.length <= DECILES) return [...distinct.subarray(1)].filter(Number.isFinite);
  const [total, cuts] = [sumOf(masses), [] as number[]];
  let [passed, tenths] = [0, 0];
  masses.forEach((weight, at) => {
    passed += weight;
    const reached = Math.floor(DECILES * (passed / total) + 1e-9);
    if (reached - tenths > 1 && at > 0) cuts.push(distinct[at]);
    if (reached > tenths) cuts.push(distinct[at + 1]);
    tenths = reached;
  });
  return [...new Set(cuts)].filter(Number.isFinite);
}

/** Deciles and special codes, or levels and any other, and then missing values. */
export function plainBinning(column: Column, weights: Float64Array): Binning {
  if (column.type === 'category') {
    const { length } = column.levels;
    const bins = column.levels.map((level, at) => (level === null ? length + 1 : at));
    return { bins: [...bins, length], size: length + 2 };
  }
  const cuts = decileCuts(column.values, weights);
  const bins = column.spec?.special?.map((_, at) => cuts.length + 1 + at);
  return { cuts, ...(bins && { bins }), size: cuts.length + (bins?.length ?? 0) + 2 };
}

/** What the drift of the score is taken of: the score, or the predicted label where each label has a score. */
export function scoreColumn(output: Output, scores: readonly Float64Array[]): Column {
  if (output.type !== 'softmax') return { type: 'number', name: '', values: scores[0] };
  const codes = new Int32Array(outcomesOf(output, scores).values);
  return { type: 'category', name: '', levels: output.labels.map(String), codes };
}

/** Each row's bin. A level that an edit or a new table added is "any other". */
export function binRows(column: Column, { cuts = [], bins = [], size }: Binning): Int32Array {
  const missing = size - 1;
  if (column.type === 'category') {
    const other = bins.length - 1;
    const byCode = [...column.levels, ''].map((level, code) =>
      level === null ? missing : (bins[Math.min(code, other)] ?? 0),
    );
    const [{ codes }, rows] = [column, new Int32Array(column.codes.length)];
    for (let row = 0; row < rows.length; row++) rows[row] = byCode[codes[row]];
    return rows;
  }
  const [{ states }, rows] = [column, binValues(column.values, cuts, missing)];
  for (let row = 0; states && row < rows.length; row++)
    if (states[row]) rows[row] = bins[states[row] - 1] ?? missing;
  return rows;
}

/** The rows in each bin. Sampling weights are scaled to sum to the effective number of rows. */
export function countBins(rows: Int32Array, size: number, weighting: Weighting): number[] {
  const weighed = weighBy(weighting, rows, size);
  const { weight, rows: worth } = pooled(weighed, [...weighed.sums.keys()]);
  return Array.from(weighed.sums, (sum) => Number(((sum / weight) * worth).toPrecision(12)));
}

export function makeHistogram(column: Column, binning: Binning, weighting: Weighting): Histogram {
  const { size, ...edges } = binning;
  return { ...edges, counts: countBins(binRows(column, binning), size, weighting) };
}

export function binningOf({ counts, ...edges }: Histogram): Binning {
  return { ...edges, size: counts.length };
}

/**
 * The population stability index, Σ (a - b) ln(a / b) over the two tables' shares of each bin. Half a row is added to
 * each bin, which keeps it finite. A bin that is empty in both tables is left out.
 */
export function stabilityIndex(before: readonly number[], after: readonly number[]): number {
  const used = [...before.keys()].filter((bin) => before[bin] + after[bin] > 0);
  const [a, b] = [before, after].map((counts) => {
    const total = sumOf(counts) + used.length / 2;
    return used.map((bin) => (counts[bin] + 0.5) / total);
  });
  return sumOf(a.map((share, at) => (share - b[at]) * Math.log(share / b[at])));
}
