/** Random patterns, and the plainest ways to judge weights: the oracles of the machines' tests. */
import { unpackInputs, randomPatterns } from '../../../src/lab/machines/patterns.js';
import { randomStream } from '../../../src/core/numeric/random.js';
import { SEED } from '../../property.js';

export const KINDS = ['signs', 'reals'] as const;

export const total = (values) => values.reduce((sum, value) => sum + value, 0);
export const dot = (x, y) => total([...x].map((value, i) => value * y[i]));
export const norm = (x) => Math.sqrt(dot(x, x));
export const range = (count) => Array.from({ length: count }, (_, at) => at);

export function draw(kind, size, count, seed = 0) {
  return randomPatterns({ kind, size, count }, randomStream(SEED, seed, size, count));
}

/** Packed patterns as a caller would give them. */
export function plain(patterns) {
  return {
    inputs: range(patterns.count).map((at) => [...unpackInputs(patterns, at)]),
    labels: [...patterns.labels],
  };
}

/** Each pattern times its label. */
export function signed({ inputs, labels }) {
  return inputs.map((row, at) => row.map((input) => input * labels[at]));
}

/** A vector cut into equal parts. */
export function parts(vector, count) {
  const width = vector.length / count;
  return range(count).map((at) => [...vector].slice(at * width, (at + 1) * width));
}

/** The patterns for which no majority of the branches has a stability above kappa. */
export function errorsOf(data, weights, { branches = 1, kappa = 0 } = {}) {
  const own = parts(weights, branches);
  const votes = (row) =>
    parts(row, branches).filter((part, at) => dot(part, own[at]) > kappa * norm(own[at]));
  return signed(data).filter((row) => 2 * votes(row).length < branches).length;
}

/** The hidden layer's outputs, from the manual's description of each code. */
export function hiddenLayer(row, { settings: { code, fieldSize, units }, hiddenWeights }) {
  return parts(row, row.length / fieldSize).flatMap((field, at) => {
    if (code === 'one-hot')
      return range(units).map((unit) => +(unit === total(field.map((x, i) => +(x > 0) * 2 ** i))));
    const own = parts(hiddenWeights, hiddenWeights.length / fieldSize).slice(at * units, (at + 1) * units);
    const sums = own.map((weights) => dot(weights, field));
    return sums.map((sum, unit) =>
      code === 'random' ? (sum > 0 ? 1 : -1) : +(unit === sums.indexOf(Math.max(...sums))),
    );
  });
}

/** Every vector of ±1. */
export function corners(size) {
  return range(2 ** size).map((bits) => range(size).map((i) => 1 - 2 * ((bits >> i) & 1)));
}

/** Cover's probability that P points in general position in N dimensions can be given random labels. */
export function cover(n, p) {
  let [sum, term] = [0, 2 ** (1 - p)];
  for (let i = 0; i < n; i++) [sum, term] = [sum + term, (term * (p - 1 - i)) / (i + 1)];
  return sum;
}
