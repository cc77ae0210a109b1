/** The most stable perceptron, or a witness that there is none. kernels/machines/hull.ts has the method. */
import { named } from '../../core/naming.js';
import { adatron } from './branches.js';
import { view, withKernel } from './kernel.js';
import { loadPreciseRows, patternBytes } from './layout.js';
import { clip, type Learned, type Learner, type Problem, type Steps } from './learning.js';
import { lengthOf, type Patterns, type Reals, type Shape } from './patterns.js';
import { recount } from './recount.js';
import { checkWitness } from './witness.js';

/** Where no weights store the patterns none is most stable, and the adatron has this long to find fair ones. */
const FALLBACK_CYCLES = 48;

interface Hull {
  readonly point: Float64Array;
  readonly multipliers: Float64Array;
  readonly cycles: number;
  readonly isStopped: boolean;
}

/** A cycle is one scan of the patterns. */
function nearestPoint(patterns: Patterns, { random, maxCycles }: Problem): Steps<Hull> {
  return withKernel(random, function* (kernel) {
    loadPreciseRows(kernel, patterns);
    kernel.startHull();
    let [cycles, isStopped] = [1, false];
    // The number of scans is not known beforehand. It is near an eighth of the number of inputs.
    for (; kernel.growCorral() && cycles < maxCycles && !isStopped; cycles++) {
      isStopped = yield 1 - Math.exp((-16 * cycles) / patterns.size);
    }
    const point = view(kernel, Float64Array, kernel.hullPoint.value, patterns.size).slice();
    const multipliers = view(kernel, Float64Array, kernel.hullMultipliers.value, patterns.count).slice();
    return { point, multipliers, cycles, isStopped };
  });
}

/** The search again, with every input scaled to one range. That keeps storability, but not the stabilities. */
function* balancedPoint(patterns: Reals, problem: Problem): Steps<Hull> {
  const { values, size } = patterns;
  const ranges = new Float64Array(size);
  values.forEach((value, at) => (ranges[at % size] = Math.max(ranges[at % size], Math.abs(value))));
  const balance = (value: number, at: number): number => value / (ranges[at % size] || 1);
  const hull = yield* nearestPoint({ ...patterns, values: values.map(balance) }, problem);
  return { ...hull, point: hull.point.map(balance) };
}

/** What a hull proves, by checks that do not rely on how it was found. */
function judge(problem: Problem, { point, multipliers, cycles }: Hull): Learned & { isPositive: boolean } {
  const { patterns, kappa } = problem;
  const factor = Math.sqrt(patterns.size) / (lengthOf(point) || 1);
  const weights = point.map((weight) => weight * factor);
  const { stability } = recount(patterns, weights, problem);
  const { witness, isZero } = checkWitness(patterns, multipliers);
  const storable = stability > kappa ? true : isZero || witness.bound <= kappa ? false : undefined;
  return { weights, cycles, witness, storable, isPositive: stability > 0 };
}

function* mostStable(problem: Problem): Steps {
  const { patterns, maxCycles } = problem;
  let hull = yield* nearestPoint(patterns, problem);
  let verdict = judge(problem, hull);
  const hasEnded = !hull.isStopped && hull.cycles < maxCycles;
  // Inputs of very different sizes can hide the answer below the rounding of the largest.
  if (hasEnded && verdict.storable === undefined && !verdict.isPositive && patterns.kind === 'reals') {
    hull = yield* balancedPoint(patterns, problem);
    verdict = judge(problem, hull);
  }
  const { isPositive, ...learned } = verdict;
  if (isPositive || hull.isStopped) return learned;
  const brief = { ...problem, maxCycles: Math.min(maxCycles, FALLBACK_CYCLES) };
  return { ...learned, weights: (yield* adatron.learn(brief, { schedule: 'plain' })).weights };
}

function bytes(shape: Shape): number {
  const corral = Math.min(shape.count, shape.size + 1);
  return patternBytes(shape, 1, 16) + 4 * corral ** 2 + 96 * shape.size;
}

export const maxMargin: Learner = {
  defaults: {},
  learn: mostStable,
  bytes,
  marginObjection: (margin) =>
    margin < 0
      ? `max-margin cannot take a negative ${named('margin')}: the problem is then not convex, and its search would decide nothing. Use ${named('learner', 'adatron')}.`
      : undefined,
};

/** For the binary perceptron: the signs of the most stable real weights, which are the same for any margin. */
export const clipped: Learner = {
  defaults: {},
  *learn(problem) {
    const { weights, cycles } = yield* mostStable({ ...problem, kappa: 0 });
    return { weights: clip(weights), cycles };
  },
  bytes,
};
