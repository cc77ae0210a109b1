/** Judges weights in double precision, with no code of the kernel's. Every "solved" comes from here. */
import { lengthOf, wordsFor, type OneHot, type Patterns, type Reals, type Signs } from './patterns.js';

/** When a pattern counts as stored. */
export interface Goal {
  /** The branches that vote, each on its own run of inputs. 1 for all but the committee. */
  readonly branches: number;
  /** The stability that a majority of the branches must exceed. */
  readonly kappa: number;
}

export interface Recount {
  /** The patterns that are not stored. */
  readonly errors: number;
  /** The least stability of any pattern. */
  readonly stability: number;
}

/** A pattern's scalar product with the weights from one input on. */
type Summer = (pattern: number) => number;

/** A sum within its own rounding error of 0 is a tie, as 0.1 + 0.2 - 0.3 is, and a tie stores nothing. */
function beyondRounding(sum: number, sizeOfTerms: number, terms: number): number {
  return Math.abs(sum) > terms * Number.EPSILON * sizeOfTerms ? sum : 0;
}

/** Takes four inputs at a time, from a table of the 16 sums that their weights can give. */
function signSummer({ bits, size }: Signs, weights: Float64Array, from: number): Summer {
  const [stride, first] = [wordsFor(size), from >> 5];
  const words = wordsFor(from + weights.length) - first;
  const aligned = new Float64Array(32 * words);
  aligned.set(weights, from & 31);
  const table = new Float64Array(128 * words);
  for (let entry = 0; entry < table.length; entry++) {
    for (let bit = 0; bit < 4; bit++)
      table[entry] += (1 - 2 * ((entry >> bit) & 1)) * aligned[4 * (entry >> 4) + bit];
  }
  const sizeOfTerms = weights.reduce((sum, weight) => sum + Math.abs(weight), 0);
  return (pattern) => {
    let sum = 0;
    for (let at = 0, word = pattern * stride + first; at < table.length; at += 128, word++) {
      const x = bits[word];
      const low = table[at + (x & 15)] + table[at + 16 + ((x >> 4) & 15)];
      const second = table[at + 32 + ((x >> 8) & 15)] + table[at + 48 + ((x >> 12) & 15)];
      const third = table[at + 64 + ((x >> 16) & 15)] + table[at + 80 + ((x >> 20) & 15)];
      const high = table[at + 96 + ((x >> 24) & 15)] + table[at + 112 + (x >>> 28)];
      sum += low + second + (third + high);
    }
    return beyondRounding(sum, sizeOfTerms, weights.length);
  };
}

function realSummer({ values, size }: Reals, weights: Float64Array, from: number): Summer {
  return (pattern) => {
    let [sum, sizeOfTerms] = [0, 0];
    for (let i = 0, at = pattern * size + from; i < weights.length; i++) {
      const term = weights[i] * values[at + i];
      sum += term;
      sizeOfTerms += Math.abs(term);
    }
    return beyondRounding(sum, sizeOfTerms, weights.length);
  };
}

function oneHotSummer({ active, fields }: OneHot, weights: Float64Array): Summer {
  return (pattern) => {
    let [sum, sizeOfTerms] = [0, 0];
    for (let at = pattern * fields; at < (pattern + 1) * fields; at++) {
      sum += weights[active[at]];
      sizeOfTerms += Math.abs(weights[active[at]]);
    }
    return beyondRounding(sum, sizeOfTerms, fields);
  };
}

function createSummer(patterns: Patterns, weights: Float64Array, from: number): Summer {
  if (patterns.kind === 'one-hot') return oneHotSummer(patterns, weights);
  return patterns.kind === 'signs'
    ? signSummer(patterns, weights, from)
    : realSummer(patterns, weights, from);
}

/**
 * Each pattern's stability, label × w·x / |w|. In a committee it is that of the median branch. Weights that are
 * all 0 have no direction, and get `ofZero`.
 */
export function stabilities(
  patterns: Patterns,
  weights: Float64Array,
  branches: number,
  ofZero = 0,
): Float64Array {
  const width = patterns.size / branches;
  const parts = Array.from({ length: branches }, (_, branch) => {
    const own = weights.subarray(branch * width, (branch + 1) * width);
    return { sumOf: createSummer(patterns, own, branch * width), length: lengthOf(own) };
  });
  const [votes, all] = [new Float64Array(branches), new Float64Array(patterns.count)];
  for (let pattern = 0; pattern < patterns.count; pattern++) {
    for (let branch = 0; branch < branches; branch++) {
      const { sumOf, length } = parts[branch];
      votes[branch] = length > 0 ? (patterns.labels[pattern] * sumOf(pattern)) / length : ofZero;
    }
    all[pattern] = branches > 1 ? votes.sort()[branches >> 1] : votes[0];
  }
  return all;
}

export function recount(patterns: Patterns, weights: Float64Array, { branches, kappa }: Goal): Recount {
  let [errors, least] = [0, Infinity];
  // Weights of 0 store nothing, even at a negative margin.
  for (const stability of stabilities(patterns, weights, branches, Math.min(0, kappa))) {
    if (!(stability > kappa)) errors++;
    least = Math.min(least, stability);
  }
  return { errors, stability: least + 0 };
}
