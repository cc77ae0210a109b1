/**
 * Passes over whole columns in the kernel, several times faster than JavaScript's. The rows go through it in chunks
 * that fit the processor's cache, so one small instance serves every table.
 */
import { openColumns } from './columns.js';

/** One bit a row, padded with zeros to whole 64-bit words. */
export type Marks = Uint8Array;

/** A sum of terms: for each, a coefficient and the values that it multiplies. */
export interface Terms {
  readonly coefficients: readonly number[];
  readonly factors: readonly Float64Array[];
}

const CHUNK = 2048;

const LAYOUT = {
  values: [Float64Array, CHUNK],
  sums: [Float64Array, CHUNK],
  sizes: [Float64Array, CHUNK],
  codes: [Int32Array, CHUNK],
  marks: [Uint8Array, CHUNK / 8],
  doubts: [Uint8Array, CHUNK / 8],
} as const;

type Chunk = ReturnType<typeof openColumns<typeof LAYOUT>>;

let opened: Chunk | undefined;

function open(): Chunk {
  return (opened ??= openColumns(LAYOUT));
}

/** Calls `visit` with the bounds of each chunk of some rows. */
function inChunks(rows: number, visit: (chunk: Chunk, start: number, end: number) => void): void {
  for (let start = 0; start < rows; start += CHUNK) visit(open(), start, Math.min(start + CHUNK, rows));
}

function createMarks(rows: number): Marks {
  return new Uint8Array(8 * Math.ceil(rows / 64));
}

/** Copies the marks of a chunk into the kernel, without any beyond its rows. */
function loadMarks(into: Marks, marks: Marks, start: number, end: number): void {
  into.fill(0).set(marks.subarray(start / 8, Math.ceil(end / 8)));
  if (end % 8 > 0) into[(end - start) >> 3] &= (1 << (end % 8)) - 1;
}

/** The other way. */
function storeMarks(from: Marks, marks: Marks, start: number, end: number): void {
  marks.set(from.subarray(0, Math.ceil((end - start) / 8)), start / 8);
  if (end % 8 > 0) marks[end >> 3] &= (1 << (end % 8)) - 1;
}

function sumChunk({ coefficients, factors }: Terms, tiny: number, start: number, end: number): void {
  const { kernel, values, sums, sizes } = open();
  sums.fill(0, 0, end - start);
  sizes.fill(0, 0, end - start);
  factors.forEach((own, at) => {
    values.set(own.subarray(start, end));
    kernel.addTerm(sums.byteOffset, sizes.byteOffset, coefficients[at], values.byteOffset, tiny, end - start);
  });
}

/** Fills `sums` with each row's sum of the terms, in order. */
export function sumColumns(sums: Float64Array, terms: Terms): Float64Array {
  inChunks(sums.length, (chunk, start, end) => {
    sumChunk(terms, 0, start, end);
    sums.set(chunk.sums.subarray(0, end - start), start);
  });
  return sums;
}

/**
 * Marks the rows whose sum reaches a threshold, and with `onMissing` those where it is NaN. `doubts` has the rows that
 * are no further from it than a `share` of their sizes, to each factor of which `tiny` is added.
 */
export function compareSums(
  terms: Terms,
  rows: number,
  {
    threshold,
    onMissing,
    share,
    tiny,
  }: { threshold: number; onMissing: boolean; share: number; tiny: number },
): { marks: Marks; doubts: Marks } {
  const [marks, doubts] = [createMarks(rows), createMarks(rows)];
  inChunks(rows, (chunk, start, end) => {
    const { kernel, sums, sizes } = chunk;
    sumChunk(terms, tiny, start, end);
    kernel.compare(
      sums.byteOffset,
      sizes.byteOffset,
      threshold,
      onMissing,
      share,
      chunk.marks.byteOffset,
      chunk.doubts.byteOffset,
      end - start,
    );
    storeMarks(chunk.marks, marks, start, end);
    storeMarks(chunk.doubts, doubts, start, end);
  });
  return { marks, doubts };
}

/** Gives the answer `settles` on the rows where "the code is (not) this one" has that answer. */
export function settleMarks(
  marks: Marks,
  codes: Int32Array,
  code: number,
  negated: boolean,
  settles: boolean,
): void {
  inChunks(codes.length, (chunk, start, end) => {
    loadMarks(chunk.marks, marks, start, end);
    chunk.codes.set(codes.subarray(start, end));
    chunk.kernel.settle(chunk.marks.byteOffset, chunk.codes.byteOffset, code, negated, settles, end - start);
    storeMarks(chunk.marks, marks, start, end);
  });
}

/** The marked rows, rising. */
export function listMarked(marks: Marks): number[] {
  const [words, rows] = [new Int32Array(marks.buffer, marks.byteOffset, marks.length / 4), [] as number[]];
  for (let at = 0; at < words.length; at++)
    for (let left = words[at]; left !== 0; left &= left - 1)
      rows.push(32 * at + 31 - Math.clz32(left & -left));
  return rows;
}

/** Adds each weight, in order, to the sums of the rows that its marks have. */
export function addMarked(
  sums: Float64Array,
  weights: readonly number[],
  marks: readonly Marks[],
): Float64Array {
  inChunks(sums.length, (chunk, start, end) => {
    chunk.sums.set(sums.subarray(start, end));
    marks.forEach((own, at) => {
      loadMarks(chunk.marks, own, start, end);
      chunk.kernel.addMarked(chunk.sums.byteOffset, weights[at], chunk.marks.byteOffset, end - start);
    });
    sums.set(chunk.sums.subarray(0, end - start), start);
  });
  return sums;
}

/** For each set of marks, the sum of its rows' values, from first to last. */
export function sumMarked(values: Float64Array, marks: readonly Marks[]): Float64Array {
  const sums = new Float64Array(marks.length);
  inChunks(values.length, (chunk, start, end) => {
    chunk.values.set(values.subarray(start, end));
    marks.forEach((own, at) => {
      loadMarks(chunk.marks, own, start, end);
      sums[at] = chunk.kernel.sumMarked(
        sums[at],
        chunk.values.byteOffset,
        chunk.marks.byteOffset,
        end - start,
      );
    });
  });
  return sums;
}

/** Of the marked rows: their least and greatest values, their number, and the number that are NaN. */
export function surveyMarked(
  values: Float64Array,
  marks: Marks,
): Record<'least' | 'greatest' | 'rows' | 'missing', number> {
  const { sums } = open();
  sums.set([Infinity, -Infinity, 0, 0]);
  inChunks(values.length, (chunk, start, end) => {
    chunk.values.set(values.subarray(start, end));
    loadMarks(chunk.marks, marks, start, end);
    chunk.kernel.surveyMarked(chunk.values.byteOffset, chunk.marks.byteOffset, sums.byteOffset, end - start);
  });
  return { least: sums[0], greatest: sums[1], rows: sums[2], missing: sums[3] };
}

/** For each value, the number of rising cuts at or below it, or `missing` for NaN. */
export function binValues(values: Float64Array, cuts: readonly number[], missing: number): Int32Array {
  if (cuts.length >= CHUNK) {
    const [low, high] = [cuts.slice(0, CHUNK - 1), cuts.slice(CHUNK - 1)].map((own) =>
      binValues(values, own, -1),
    );
    return low.map((bin, row) => (bin < 0 ? missing : bin + high[row]));
  }
  const [bins, size] = [new Int32Array(values.length), 2 ** Math.ceil(Math.log2(cuts.length + 1))];
  const { sums: edges } = open();
  edges.fill(NaN, 0, size).set(cuts, 1);
  inChunks(values.length, ({ kernel, values: own, codes }, start, end) => {
    own.set(values.subarray(start, end));
    kernel.findBins(own.byteOffset, edges.byteOffset, size, missing, codes.byteOffset, end - start);
    bins.set(codes.subarray(0, end - start), start);
  });
  return bins;
}
