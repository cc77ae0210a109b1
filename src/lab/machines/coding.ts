/** The coding machine's first layer: each field of M inputs is mapped to K hidden units, without the labels. */
import { gaussians, permutation, type Random } from '../../core/numeric/random.js';
import type { Steps } from './learning.js';
import { unpackInputs, lengthOf, packSigns, type OneHot, type Patterns, type Shape } from './patterns.js';

type CodeName = 'one-hot' | 'random' | 'winner';

export interface Coding {
  readonly code: CodeName;
  /** M. */
  readonly fieldSize: number;
  /** K. */
  readonly units: number;
}

export interface Encoded {
  readonly patterns: Patterns;
  /** The M weights of each hidden unit, one unit after another. The one-hot code needs none. */
  readonly hiddenWeights?: Float64Array;
}

/** Competitive learning has mostly settled by then. */
const WINNER_ROUNDS = 20;

/** The shape of the hidden layer's patterns. */
export function codedShape({ count, size }: Shape, { code, fieldSize, units }: Coding): Shape {
  const fields = size / fieldSize;
  return { kind: code === 'random' ? 'signs' : 'one-hot', count, size: fields * units, fields };
}

/** The scalar product of the weights of one unit with one field's inputs. */
function response(
  weights: Float64Array,
  unit: number,
  inputs: Float64Array,
  from: number,
  size: number,
): number {
  let sum = 0;
  for (let i = 0; i < size; i++) sum += weights[unit * size + i] * inputs[from + i];
  return sum;
}

function normalise(vector: Float64Array): Float64Array {
  const length = lengthOf(vector) || 1;
  for (let i = 0; i < vector.length; i++) vector[i] /= length;
  return vector;
}

/** The number whose binary digits, lowest first, say which inputs of a field are above 0. */
function signsUnit(inputs: Float64Array, from: number, size: number): number {
  let unit = 0;
  for (let i = 0; i < size; i++) unit += +(inputs[from + i] > 0) << i;
  return unit;
}

/** `choose` gives the active unit of the field that starts at an input. */
function oneHot(
  patterns: Patterns,
  { fieldSize, units }: Coding,
  choose: (inputs: Float64Array, from: number) => number,
): OneHot {
  const { count, size, labels } = patterns;
  const [fields, inputs] = [size / fieldSize, new Float64Array(size)];
  const active = new Int32Array(count * fields);
  for (let pattern = 0; pattern < count; pattern++) {
    unpackInputs(patterns, pattern, inputs);
    for (let field = 0; field < fields; field++)
      active[pattern * fields + field] = field * units + choose(inputs, field * fieldSize);
  }
  return { kind: 'one-hot', count, size: fields * units, labels, fields, active };
}

/** Each hidden unit gives 1 if its response is above 0, else -1. */
function thresholdCode(patterns: Patterns, { fieldSize, units }: Coding, weights: Float64Array): Patterns {
  const inputs = new Float64Array(patterns.size);
  return packSigns(weights.length / fieldSize, patterns.labels, (pattern, unit) => {
    if (unit === 0) unpackInputs(patterns, pattern, inputs);
    return response(weights, unit, inputs, Math.floor(unit / units) * fieldSize, fieldSize) <= 0;
  });
}

/** The first of the units with the largest response. */
function findWinner(weights: Float64Array, inputs: Float64Array): number {
  let [winner, largest] = [0, -Infinity];
  for (let unit = 0; unit * inputs.length < weights.length; unit++) {
    const sum = response(weights, unit, inputs, 0, inputs.length);
    if (sum > largest) [winner, largest] = [unit, sum];
  }
  return winner;
}

/**
 * Learns the weights of one field. Units start on distinct samples, so that
 * none is idle while two samples share another. In each round every unit turns to the mean of what it wins.
 */
function* compete(weights: Float64Array, samples: readonly Float64Array[], random: Random): Steps<void> {
  const size = samples[0].length;
  const unitOf = (all: Float64Array, unit: number): Float64Array =>
    all.subarray(unit * size, (unit + 1) * size);
  const seen = new Set<string>();
  for (const at of permutation(samples.length, random)) {
    if (seen.size * size === weights.length) break;
    const key = samples[at].join();
    if (!seen.has(key)) weights.set(samples[at], size * (seen.add(key).size - 1));
  }
  for (let unit = 0; unit * size < weights.length; unit++) normalise(unitOf(weights, unit));
  let winners = samples.map((sample) => findWinner(weights, sample));
  for (let round = 0; round < WINNER_ROUNDS && !(yield 0); round++) {
    const sums = new Float64Array(weights.length);
    samples.forEach((sample, at) => sample.forEach((input, i) => (sums[winners[at] * size + i] += input)));
    for (const unit of new Set(winners)) weights.set(normalise(unitOf(sums, unit)), unit * size);
    const earlier = winners;
    winners = samples.map((sample) => findWinner(weights, sample));
    if (winners.every((unit, at) => unit === earlier[at])) break;
  }
}

function* learnWinners(
  patterns: Patterns,
  { fieldSize, units }: Coding,
  weights: Float64Array,
  random: Random,
): Steps<void> {
  const rows = Array.from({ length: patterns.count }, (_, pattern) => unpackInputs(patterns, pattern));
  for (let from = 0; from < patterns.size; from += fieldSize) {
    const samples = rows.map((row) => row.subarray(from, from + fieldSize));
    yield* compete(weights.subarray(from * units, (from + fieldSize) * units), samples, random);
  }
}

/** The hidden layer's patterns, given its weights. The one-hot code has none. */
export function applyCode(patterns: Patterns, coding: Coding, weights?: Float64Array): Patterns {
  const { code, fieldSize, units } = coding;
  if (!weights) return oneHot(patterns, coding, (inputs, from) => signsUnit(inputs, from, fieldSize));
  if (code === 'random') return thresholdCode(patterns, coding, weights);
  return oneHot(patterns, coding, (inputs, from) =>
    findWinner(
      weights.subarray(from * units, (from + fieldSize) * units),
      inputs.subarray(from, from + fieldSize),
    ),
  );
}

export function* encode(patterns: Patterns, coding: Coding, random: Random): Steps<Encoded> {
  if (coding.code === 'one-hot') return { patterns: applyCode(patterns, coding) };
  const hiddenWeights = gaussians(patterns.size * coding.units, random);
  if (coding.code === 'winner') yield* learnWinners(patterns, coding, hiddenWeights, random);
  return { patterns: applyCode(patterns, coding, hiddenWeights), hiddenWeights };
}

/** The memory that encoding takes beyond the patterns on either side. */
export function codingBytes({ count, size }: Shape, { code, units }: Coding): number {
  return { 'one-hot': 0, random: 16 * size * units, winner: 16 * size * units + 8 * count * (size + 32) }[
    code
  ];
}
