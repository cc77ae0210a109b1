/** The theory of learning from a teacher, against simulations and other derivations. */
import { expect, test } from 'vitest';
import { store, theory } from '../../../src/lab/index.js';
import { density, tail } from '../../../src/core/numeric/normal.js';
import { gaussians, randomStream } from '../../../src/core/numeric/random.js';
import { average, weightedSum } from '../../../src/core/numeric/sums.js';
import { standardError } from '../../../src/lab/sweep/intervals.js';

const errorOf = async (rule, alpha) => (await theory('generalisation', { rule, alpha })).value!;

const disagreement = (a, b) =>
  Math.acos(weightedSum(a, b) / Math.sqrt(weightedSum(a, a) * weightedSum(b, b))) / Math.PI;

/** Normal patterns, each turned so that the teacher gives it the label 1. */
function lesson(n, alpha, random) {
  const teacher = gaussians(n, random);
  const patterns = Array.from({ length: alpha * n }, () => {
    const inputs = gaussians(n, random);
    return weightedSum(inputs, teacher) > 0 ? inputs : inputs.map((x) => -x);
  });
  return { teacher, patterns };
}

/** Within three standard errors, and 1/N of the value for the finite size. */
function expectMean(values, expected, n) {
  expect(Math.abs(average(values) - expected)).toBeLessThan(3 * standardError(values)! + expected / n);
}

test.each([
  ['gibbs', [0.3384, 0.2403, 0.118], 0.6247],
  ['bayes', [0.2544, 0.1745, 0.0839], 0.4417],
  ['max-margin', [0.2657, 0.1885, 0.0938], 0.5005],
])(
  '%s has its reference values, from guessing to an error that falls as 1/load',
  async (rule: any, errors, constant) => {
    const { points } = await theory('generalisation', { rule, alpha: [1, 2, 5] });
    errors.forEach((error, at) => expect(points[at].value).toBeCloseTo(error, 4));
    expect(await errorOf(rule, 1e-6)).toBeCloseTo(0.5, 3);
    expect(1e6 * (await errorOf(rule, 1e6))).toBeCloseTo(constant, 4);
  },
);

/** Students without errors, by slice sampling of one normal weight at a time. The teacher is a fair start. */
function sampleStudents({ teacher, patterns }, count, random) {
  const weights = Float64Array.from(teacher);
  const stimuli = Float64Array.from(patterns, (pattern: any) => weightedSum(pattern, weights));
  const columns = Array.from(weights, (_, i) => Float64Array.from(patterns, (pattern: any) => pattern[i]));
  return Array.from({ length: count }, () => {
    columns.forEach((column, i) => {
      const reach = Math.sqrt(weights[i] ** 2 - 2 * Math.log(1 - random()));
      let [low, high] = [-reach - weights[i], reach - weights[i]];
      for (let p = 0; p < column.length; p++) {
        if (stimuli[p] + low * column[p] < 0) low = -stimuli[p] / column[p];
        if (stimuli[p] + high * column[p] < 0) high = -stimuli[p] / column[p];
      }
      const move = low + (high - low) * random();
      weights[i] += move;
      for (let p = 0; p < column.length; p++) stimuli[p] += move * column[p];
    });
    return weights.slice();
  });
}

test.each([1, 2])(
  'at the load %d, sampled students and their mean err as Gibbs and Bayes do',
  async (alpha) => {
    const [n, gibbs, bayes] = [24, [] as number[], [] as number[]];
    for (let set = 0; set < 80; set++) {
      const random = randomStream(alpha, set);
      const { teacher, patterns } = lesson(n, alpha, random);
      const students = sampleStudents({ teacher, patterns }, 1500, random).slice(500);
      const centre = teacher.map((_, i) => average(students.map((student) => student[i])));
      gibbs.push(average(students.map((student) => disagreement(student, teacher))));
      bayes.push(disagreement(centre, teacher));
    }
    expectMean(gibbs, await errorOf('gibbs', alpha), n);
    expectMean(bayes, await errorOf('bayes', alpha), n);
  },
);

test.each([1, 2, 5])('at the load %d, the most stable weights err as calculated', async (alpha) => {
  const [n, errors] = [50, [] as number[]];
  for (let set = 0; set < 100; set++) {
    const { teacher, patterns } = lesson(n, alpha, randomStream(alpha, set));
    const data = { inputs: patterns.map((pattern) => [...pattern]), labels: patterns.map(() => 1) };
    errors.push(disagreement((await store('perceptron', data, { learner: 'max-margin' })).weights, teacher));
  }
  expectMean(errors, await errorOf('max-margin', alpha), n);
});

const GRID = Array.from({ length: 121 }, (_, at) => (at - 60) / 10);
const mean = (f) => GRID.reduce((sum, t) => sum + (density(t) * f(t)) / 10, 0);

/** The overlap that message passing reaches from no knowledge, step by step. */
function evolve(alpha) {
  let q = 0;
  for (let change = 1; change > 1e-9 && q < 0.95;) {
    const field =
      (alpha / Math.PI / Math.sqrt(1 - q)) * mean((t) => Math.exp((-q * t * t) / 2) / tail(Math.sqrt(q) * t));
    const next = mean((t) => Math.tanh(field + Math.sqrt(field) * t) ** 2);
    [q, change] = [next, next - q];
  }
  return q;
}

test('message passing reaches a binary teacher only above the algorithmic load', async () => {
  const { algorithmic } = await theory('binary-teacher');
  expect([evolve(algorithmic! - 1e-5) < 0.9, evolve(algorithmic! + 1e-5) > 0.95]).toEqual([true, true]);
});

test('by the first transition, the labels have carried the one bit of each weight', async () => {
  const { value } = await theory('binary-teacher');
  const surprise = (alpha) => {
    const q = evolve(alpha);
    return mean((t) => {
      const probability = tail(Math.sqrt(q / (1 - q)) * t);
      return -2 * probability * Math.log2(probability);
    });
  };
  const simpson = Array.from(
    { length: 41 },
    (_, at) => (at % 40 ? 2 + 2 * (at % 2) : 1) * surprise((at * value!) / 40),
  );
  expect((simpson.reduce((a, b) => a + b) * value!) / 120).toBeCloseTo(1, 6);
});
