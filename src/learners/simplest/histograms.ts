/**
 * The weight in each bin of some columns, among the rows that an item ticks. These do not depend on what a card is
 * fitted to, so one histogram serves every fold and both kinds of card: it has a part for the rows that each fold
 * holds out. A new one is made from the nearest that is known, by adding or subtracting the rows between them.
 */
import { countByBin } from '../../core/numeric/rows.js';
import { addMultiple } from '../../core/numeric/sums.js';
import type { BinnedColumn } from '../scorecard/items.js';

export interface PoolColumn extends Pick<BinnedColumn, 'input' | 'bins' | 'isOrdered'> {
  /** Its number of bins. */
  readonly size: number;
  /** Whether its items are rules of the form "A and B". */
  readonly isPair?: boolean;
}

/** The rows' weights, and which of `count` parts each is in. */
export interface Partition {
  readonly weights: Float64Array;
  readonly parts: Int32Array;
  readonly count: number;
}

/** Part i has the rows that fold i holds out, and the last has the others. */
export function partitionRows(weights: Float64Array, heldOut: readonly Int32Array[]): Partition {
  const parts = new Int32Array(weights.length).fill(heldOut.length);
  heldOut.forEach((rows, fold) => rows.forEach((row) => (parts[row] = fold)));
  return { weights, parts, count: heldOut.length + 1 };
}

/** Rows are added this many at a time, so that what is gathered of them stays in the processor's cache. */
const CHUNK = 4096;

/** The rows whose bins are from `low` up to but not including `high` or, if `isOutside` is 1, the others. */
interface Choice {
  readonly bins: Int32Array;
  readonly low: number;
  readonly high: number;
  readonly isOutside: number;
}

/** Some chosen rows, each with its value and the start of its part in a histogram. */
const [chosen, chosenValues, chosenStarts] = [
  new Int32Array(CHUNK),
  new Float64Array(CHUNK),
  new Int32Array(CHUNK),
];

/** Lists the chosen rows from `start` to below `end`, and counts them. */
function chooseRows({ bins, low, high, isOutside }: Choice, start: number, end: number): number {
  let count = 0;
  for (let row = start; row < end; row++) {
    chosen[count] = row;
    count += (((bins[row] - low) | (high - 1 - bins[row])) >>> 31) ^ isOutside ^ 1;
  }
  return count;
}

function gatherChosen(
  values: Float64Array,
  sign: number,
  parts: Int32Array,
  width: number,
  count: number,
): void {
  for (let at = 0; at < count; at++) {
    chosenValues[at] = sign * values[chosen[at]];
    chosenStarts[at] = width * parts[chosen[at]];
  }
}

function addChosen(sums: Float64Array, start: number, bins: Int32Array, count: number): void {
  for (let at = 0; at < count; at++) sums[start + chosenStarts[at] + bins[chosen[at]]] += chosenValues[at];
}

/** For each bin and the one after the last, the number of rows below it. */
function countBelow({ bins, size }: PoolColumn): Int32Array {
  const counts = new Int32Array(size + 1);
  counts.set(countByBin(bins, size), 1);
  for (let bin = 0; bin < size; bin++) counts[bin + 1] += counts[bin];
  return counts;
}

/** A histogram has the bins of one column after another, for one part after another. */
export class Histograms {
  /** The weight of all the rows. */
  readonly all: Float64Array;
  readonly #starts: number[] = [];
  readonly #width: number = 0;
  readonly #known = new Map<PoolColumn, { below: Int32Array; byBin: Map<number, Float64Array> }>();

  constructor(
    private readonly columns: readonly PoolColumn[],
    readonly partition: Partition,
  ) {
    for (const { size } of columns) {
      this.#starts.push(this.#width);
      this.#width += size;
    }
    this.all = this.sum(partition.weights);
  }

  /** The histogram of some values on all the rows. */
  sum(values: Float64Array): Float64Array {
    const every = { bins: this.partition.parts, low: 0, high: 0, isOutside: 1 };
    return this.#add(new Float64Array(this.partition.count * this.#width), 1, values, every);
  }

  /** The histogram of the rows in a bin of any column or, if that is ordered, from the bin up. */
  ticked(column: PoolColumn, bin: number): Float64Array {
    if (!this.#known.has(column)) this.#known.set(column, { below: countBelow(column), byBin: new Map() });
    const { below, byBin } = this.#known.get(column)!;
    if (!byBin.has(bin)) byBin.set(bin, this.#derive(column, bin, below, byBin));
    return byBin.get(bin)!;
  }

  /** For each column, what its items tick of a histogram's parts, but for the one that is `heldOut`. */
  byColumn(histogram: Float64Array, heldOut?: number): Float64Array[] {
    const sums = new Float64Array(this.#width);
    for (let part = 0; part < this.partition.count; part++)
      if (part !== heldOut) addMultiple(sums, 1, histogram.subarray(part * this.#width));
    return this.columns.map(({ size, isOrdered }, column) => {
      const own = sums.subarray(this.#starts[column], this.#starts[column] + size);
      for (let bin = size - 2; bin >= 0 && isOrdered; bin--) own[bin] += own[bin + 1];
      return own;
    });
  }

  #derive(
    { bins, size, isOrdered }: PoolColumn,
    bin: number,
    below: Int32Array,
    known: ReadonlyMap<number, Float64Array>,
  ): Float64Array {
    const from = (
      start: Float64Array | undefined,
      sign: number,
      low: number,
      high: number,
      isOutside = 0,
    ): Float64Array =>
      this.#add(start?.slice() ?? new Float64Array(this.all.length), sign, this.partition.weights, {
        bins,
        low,
        high,
        isOutside,
      });
    if (!isOrdered) {
      const isLarge = 2 * (below[bin + 1] - below[bin]) > bins.length;
      return isLarge ? from(this.all, -1, bin, bin + 1, 1) : from(undefined, 1, bin, bin + 1);
    }
    const distance = (other: number): number => Math.abs(below[other] - below[bin]);
    const nearest = [size, 0, ...known.keys()].reduce((a, b) => (distance(b) < distance(a) ? b : a));
    const start = nearest === 0 ? this.all : known.get(nearest);
    return nearest < bin ? from(start, -1, nearest, bin) : from(start, 1, bin, nearest);
  }

  #add(sums: Float64Array, sign: number, values: Float64Array, choice: Choice): Float64Array {
    for (let start = 0; start < values.length; start += CHUNK) {
      const count = chooseRows(choice, start, Math.min(start + CHUNK, values.length));
      gatherChosen(values, sign, this.partition.parts, this.#width, count);
      this.columns.forEach(({ bins }, column) => addChosen(sums, this.#starts[column], bins, count));
    }
    return sums;
  }
}
