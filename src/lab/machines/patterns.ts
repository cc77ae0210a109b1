/** Labelled patterns in the three forms that the machines read. */
import { gaussians, type Random } from '../../core/numeric/random.js';

interface Labelled {
  /** P, the number of patterns. */
  readonly count: number;
  /** N, the number of inputs. */
  readonly size: number;
  /** 1 or -1 for each pattern. */
  readonly labels: Int8Array;
}

/** Inputs of ±1 as bits, set for -1. Each pattern starts a new word, and spare bits are 0. */
export interface Signs extends Labelled {
  readonly kind: 'signs';
  readonly bits: Uint32Array;
}

export interface Reals extends Labelled {
  readonly kind: 'reals';
  readonly values: Float64Array;
}

/** Inputs of 0 and 1 with a single 1 in each field. Only its index is kept. */
export interface OneHot extends Labelled {
  readonly kind: 'one-hot';
  readonly fields: number;
  readonly active: Int32Array;
}

export type Patterns = Signs | Reals | OneHot;

/** What decides the memory that patterns take. */
export interface Shape {
  readonly kind: Patterns['kind'];
  readonly count: number;
  readonly size: number;
  readonly fields?: number;
}

/** The 32-bit words that hold this many bits. */
export function wordsFor(bits: number): number {
  return Math.ceil(bits / 32);
}

/** Packs patterns whose inputs are ±1. */
export function packSigns(
  size: number,
  labels: Int8Array,
  isNegative: (pattern: number, input: number) => boolean,
): Signs {
  const [count, words] = [labels.length, wordsFor(size)];
  const bits = new Uint32Array(count * words);
  for (let pattern = 0; pattern < count; pattern++) {
    for (let i = 0; i < size; i++) bits[pattern * words + (i >> 5)] |= +isNegative(pattern, i) << i;
  }
  return { kind: 'signs', count, size, labels, bits };
}

/** Patterns from their inputs, one pattern after another. They are packed if every input is ±1. */
export function packPatterns(values: Float64Array, labels: Int8Array): Signs | Reals {
  const size = values.length / labels.length;
  return values.every((value) => Math.abs(value) === 1)
    ? packSigns(size, labels, (pattern, input) => values[pattern * size + input] < 0)
    : { kind: 'reals', count: labels.length, size, labels, values };
}

/** Independent inputs, ±1 or standard normal, with independent labels. */
export function randomPatterns({ kind, count, size }: Shape, random: Random): Signs | Reals {
  const labels = new Int8Array(count).map(() => (random() < 0.5 ? -1 : 1));
  if (kind === 'reals') return { kind, count, size, labels, values: gaussians(count * size, random) };
  const words = wordsFor(size);
  const bits = new Uint32Array(count * words);
  for (let at = 0; at < bits.length; at++) bits[at] = random() * 2 ** 32;
  for (let at = words - 1; at < bits.length; at += words) bits[at] >>>= 32 * words - size;
  return { kind: 'signs', count, size, labels, bits };
}

/** The inputs of one pattern. */
export function unpackInputs(
  patterns: Patterns,
  pattern: number,
  into: Float64Array = new Float64Array(patterns.size),
): Float64Array {
  const { size } = patterns;
  if (patterns.kind === 'reals') into.set(patterns.values.subarray(pattern * size, (pattern + 1) * size));
  else if (patterns.kind === 'signs') {
    const start = pattern * wordsFor(size);
    for (let i = 0; i < size; i++) into[i] = 1 - 2 * ((patterns.bits[start + (i >> 5)] >>> i) & 1);
  } else {
    const { fields, active } = patterns;
    into.fill(0);
    for (let field = 0; field < fields; field++) into[active[pattern * fields + field]] = 1;
  }
  return into;
}

/** The Euclidean length of a vector. */
export function lengthOf(vector: Float64Array): number {
  let square = 0;
  for (let i = 0; i < vector.length; i++) square += vector[i] * vector[i];
  return Math.sqrt(square);
}

/** The Euclidean length of one pattern's inputs. With K branches, row K mu + l is branch l of pattern mu. */
export function patternLength(patterns: Patterns, row: number, branches = 1): number {
  const width = patterns.size / branches;
  if (patterns.kind === 'reals') return lengthOf(patterns.values.subarray(row * width, (row + 1) * width));
  return Math.sqrt(patterns.kind === 'signs' ? width : patterns.fields);
}
