/** The host's side of kernels/columns. Its arrays are typed arrays over the memory of an instance of their own. */
import binary from '../../kernels/columns.js';
import { kernelLoader } from './wasm.js';

/** Each array is passed as its `byteOffset`. */
export interface ColumnKernel {
  readonly memory: WebAssembly.Memory;
  readonly below: { readonly value: number };
  readonly above: { readonly value: number };
  take(bytes: number): number;
  rank(values: number, count: number, order: number, distinct: number, codes: number, keys: number): number;
  sumIntervals(
    values: number,
    coefficients: number,
    terms: number,
    rows: number,
    margin: number,
    low: number,
    high: number,
  ): void;
  findOverlap(
    fires: number,
    low: number,
    high: number,
    rows: number,
    takesAll: boolean,
    zone: number,
  ): number;
  addNumbers(hashes: number, values: number, rows: number, name: number): void;
  sumHashes(hashes: number, rows: number): number;
  findBins(values: number, edges: number, size: number, missing: number, bins: number, rows: number): void;
  addTerm(sums: number, sizes: number, coefficient: number, values: number, tiny: number, rows: number): void;
  compare(
    sums: number,
    sizes: number,
    threshold: number,
    onMissing: boolean,
    share: number,
    marks: number,
    doubts: number,
    rows: number,
  ): void;
  settle(marks: number, codes: number, code: number, negated: boolean, settles: boolean, rows: number): void;
  addMarked(sums: number, weight: number, marks: number, rows: number): void;
  sumMarked(sum: number, values: number, marks: number, rows: number): number;
  surveyMarked(values: number, marks: number, result: number, rows: number): void;
}

type ArrayType = Float64ArrayConstructor | Int32ArrayConstructor | Uint8ArrayConstructor;
type Layout = Record<string, readonly [type: ArrayType, length: number]>;
type Arrays<L extends Layout> = { readonly [Name in keyof L]: L[Name][0]['prototype'] };

const instantiate = kernelLoader<ColumnKernel>(binary);

/** A fresh kernel, and zeroed arrays of the given types and lengths in its memory, which never grows again. */
export function openColumns<L extends Layout>(layout: L): Arrays<L> & { readonly kernel: ColumnKernel } {
  const kernel = instantiate();
  const entries = Object.entries(layout);
  const addresses = entries.map(([, [type, length]]) => kernel.take(length * type.BYTES_PER_ELEMENT) >>> 0);
  const { buffer } = kernel.memory;
  const arrays = entries.map(([name, [type, length]], at) => [name, new type(buffer, addresses[at], length)]);
  return { ...(Object.fromEntries(arrays) as Arrays<L>), kernel };
}
