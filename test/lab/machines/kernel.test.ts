/** Each loop of the kernel beside a twin in plain TypeScript, from the same start. */
import { describe, expect, test } from 'vitest';
import { encode } from '../../../src/lab/machines/coding.js';
import { allocate, view, withKernel } from '../../../src/lab/machines/kernel.js';
import { loadBundles, loadRows, padded } from '../../../src/lab/machines/layout.js';
import { finish } from '../../../src/lab/machines/learning.js';
import { randomStream } from '../../../src/core/numeric/random.js';
import { dot, draw, KINDS, norm, parts, plain, range, signed, total } from './naive.js';
import { SEED } from '../../property.js';

function inKernel(work) {
  finish(
    withKernel(randomStream(SEED, 1), function* (kernel) {
      yield 0;
      work(kernel);
    }),
  );
}

const floats = (kernel, address, length) => [...view(kernel, Float32Array, address, length)];
const filled = (kernel, count, value) => allocate(kernel, Float32Array, count).fill(value).byteOffset;
const orderOf = (kernel, count) => [...view(kernel, Int32Array, kernel.order.value, count)];
const scaled = (vector, length) => vector.map((value) => (value * length) / norm(vector));
const standard = (vector) => scaled(vector, Math.sqrt(vector.length));
const plus = (vector, step, other) => vector.map((value, i) => value + step * other[i]);

function expectNear(actual, expected, tolerance = 1e-4) {
  expect(norm(plus(actual, -1, expected)) / norm(expected)).toBeLessThan(tolerance);
}

const oneHot = finish(
  encode(draw('signs', 18, 40), { code: 'one-hot', fieldSize: 3, units: 8 }, randomStream(SEED, 0)),
);

describe.each([
  ['signs', draw('signs', 77, 90), 1],
  ['signs in whole words', draw('signs', 64, 70), 1],
  ['signs in a word and a half', draw('signs', 48, 60), 1],
  ['signs in less than half a word', draw('signs', 11, 30), 1],
  ['reals', draw('reals', 37, 50), 1],
  ['one-hot', oneHot.patterns, 1],
  ['three branches of signs', draw('signs', 135, 200), 3],
  ['five branches of reals', draw('reals', 55, 80), 5],
])('real weights: %s', (_, patterns, branches) => {
  const width = patterns.size / branches;
  const rows = signed(plain(patterns)).map((row) => parts(row, branches).map((part) => scaled(part, 1)));

  function start(kernel, required, isRandom = true) {
    loadRows(kernel, patterns, branches);
    const address = kernel.startBranches(
      branches,
      filled(kernel, patterns.count * branches, required),
      isRandom,
    );
    kernel.shuffle(kernel.order.value, patterns.count);
    return () => range(branches).map((at) => floats(kernel, address + 4 * at * padded(width), width));
  }

  /** The (K + 1) / 2 branches with the highest stimuli. */
  const leaders = (row, weights) =>
    row
      .map((part, branch) => ({ branch, h: dot(part, weights[branch]) }))
      .sort((a, b) => b.h - a.h)
      .slice(0, (branches + 1) / 2);

  test('least action is Eq. 4 on the leading branches, rescaled after every step', () =>
    inKernel((kernel) => {
      const read = start(kernel, 0.1);
      const weights = read();
      for (const at of orderOf(kernel, patterns.count)) {
        for (const { branch, h } of leaders(rows[at], weights)) {
          if (h < 0.4) weights[branch] = standard(plus(weights[branch], 1.5 * (0.4 - h), rows[at][branch]));
        }
      }
      kernel.leastAction(1.5, 0.3);
      expectNear(read().flat(), weights.flat());
      const errors = rows.filter((row) => leaders(row, weights).at(-1).h <= 0.1).length;
      expect([kernel.branchErrors(1e6), kernel.branchErrors(1)]).toEqual([errors, 1]);
    }));

  test.each([1, 2])('a cold Langevin step goes down the cost of Eq. 9 at power %i', (power) =>
    inKernel((kernel) => {
      const read = start(kernel, 0);
      const weights = read();
      const moved = [...weights];
      for (const row of rows) {
        for (const { branch, h } of leaders(row, weights)) {
          if (h < 0.2) moved[branch] = plus(moved[branch], 0.3 * (0.2 - h) ** (power - 1), row[branch]);
        }
      }
      kernel.langevin(0.2, power, 0, 0.3);
      expectNear(read().flat(), moved.flatMap(standard));
    }),
  );

  if (branches > 1) return;
  test("Rosenblatt's rule adds the patterns that are not stored", () =>
    inKernel((kernel) => {
      const read = start(kernel, 0, false);
      let weights = read()[0];
      for (const at of orderOf(kernel, patterns.count)) {
        if (dot(rows[at][0], weights) < 1e-9) weights = plus(weights, 1, rows[at][0]);
      }
      kernel.rosenblatt();
      expectNear(standard(read()[0]), standard(weights));
    }));
});

test('without forces, Langevin noise loses the overlap 1 / sqrt(1 + 2 T dt) in a step', () =>
  inKernel((kernel) => {
    loadRows(kernel, draw('signs', 20_000, 1));
    const address = kernel.startBranches(1, filled(kernel, 1, 0), true);
    const before = floats(kernel, address, 20_000);
    kernel.langevin(-100, 1, 1.5, 1);
    expect(dot(before, floats(kernel, address, 20_000)) / 20_000).toBeCloseTo(0.5, 1);
  }));

/** phi(z) / (1 - Phi(z)), by the midpoint rule. */
function hazard(z) {
  let integral = 0;
  for (let t = 0.0005; t < 20; t += 0.001) integral += 0.001 * Math.exp(-z * t - (t * t) / 2);
  return 1 / integral;
}

function forceOf(mean, variance) {
  const force = hazard(-mean / Math.sqrt(variance)) / Math.sqrt(variance);
  return [force, force * (force + mean / variance)];
}

const varianceOf = (means) => 0.01 + total(means.map((mean) => 1 - mean ** 2));

// The large shapes take the method of four Russians, with strips that are whole and strips that are not.
describe.each([
  ...KINDS.map((kind) => [kind, 45, 33, 8]),
  ['signs', 331, 259, 3],
  ['signs', 256, 320, 3],
] as const)('AMP on %s of %i by %i', (kind, size, count, most) => {
  const patterns = draw(kind, size, count);
  const rows = signed(plain(patterns)).map(standard);

  // From fields so strong that the weights are all but certain, patterns far above the threshold are passed over.
  test.each([
    [0, 0, most],
    [-2, 0, most],
    [2, 3.2, 1],
  ])('with a threshold of %i, from fields of %d', (threshold, strength, sweeps) =>
    inKernel((kernel) => {
      loadRows(kernel, patterns);
      const address = kernel.startMessages(false, filled(kernel, count, threshold));
      let [fields, forces] = [range(size).map((i) => (i % 3 ? strength : -strength)), range(count).fill(0)];
      view(kernel, Float32Array, address, size).set(fields);
      for (let sweep = 1; sweep <= sweeps; sweep++) {
        const means = fields.map(Math.tanh);
        const variance = varianceOf(means);
        const pulls = rows.map((row, at) =>
          forceOf(dot(row, means) - threshold - variance * forces[at], variance),
        );
        forces = pulls.map(([force]) => force);
        const reaction = total(pulls.map(([, slope]) => slope));
        fields = fields.map(
          (field, i) =>
            total(rows.map((row, at) => row[i] * forces[at])) + reaction * means[i] + 0.05 * sweep * field,
        );
        kernel.ampSweep(0.05 * sweep);
        expectNear(floats(kernel, address, size), fields, strength ? 3e-3 : 1e-3);
        const signs = floats(kernel, address, size).map((field) => (field < 0 ? -1 : 1));
        expect(kernel.signErrors(count)).toBe(rows.filter((row) => dot(row, signs) <= threshold).length);
      }
    }),
  );
});

describe.each(KINDS)('BP on %s', (kind) => {
  const patterns = draw(kind, 45, 33);
  const rows = signed(plain(patterns)).map(standard);

  test('agrees to the three digits of its messages', () =>
    inKernel((kernel) => {
      loadRows(kernel, patterns);
      const address = kernel.startMessages(true, filled(kernel, 33, -1));
      const messages = rows.map((row) => row.map(() => 0));
      let fields = range(45).fill(0);
      for (let sweep = 1; sweep <= 5; sweep++) {
        kernel.shuffle(kernel.order.value, 33);
        fields = fields.map((field, i) => total(messages.map((row) => row[i])) + 0.1 * sweep * field);
        for (const at of orderOf(kernel, 33)) {
          fields = plus(fields, -1, messages[at]);
          const means = fields.map(Math.tanh);
          const [force, slope] = forceOf(dot(rows[at], means) + 1, varianceOf(means));
          messages[at] = means.map((mean, i) => rows[at][i] * force + slope * mean);
          fields = plus(fields, 1, messages[at]);
        }
        kernel.bpSweep(0.1 * sweep);
        expectNear(floats(kernel, address, 45), fields, 0.01);
      }
    }));
});

/** SplitMix64, as the kernel turns it into numbers between 0 and 1. */
function splitMix(state) {
  return () => {
    state = BigInt.asUintN(64, state + 0x9e3779b97f4a7c15n);
    let bits = BigInt.asUintN(64, (state ^ (state >> 30n)) * 0xbf58476d1ce4e5b9n);
    bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
    return (Number((bits ^ (bits >> 31n)) >> 12n) + 0.5) / 2 ** 52;
  };
}

describe.each(KINDS)('annealing on %s', (kind) => {
  test.each([
    [0, 0.4, 41, 70, 4],
    [1, 1.5, 40, 64, 4],
    [2, 9, 41, 70, 4],
    [2, 30, 150, 300, 4],
    // Slopes too steep for two inputs in one product, and then whole sweeps without a flip.
    [2, 100, 43, 900, 4],
    [2, 12, 21, 40, 60],
  ])(
    'at power %i and T = %d makes the flips of a plain Metropolis loop',
    (power, temperature, size, count, sweeps) =>
      inKernel((kernel) => {
        const patterns = draw(kind, size, count);
        const rows = signed(plain(patterns)).map(standard);
        const sums = (weights) => rows.map((row) => dot(row, weights));
        const cost = (weights) => total(sums(weights).map((sum) => (sum < 3 ? (3 - sum) ** power : 0)));
        const errors = (weights) => sums(weights).filter((sum) => sum <= -2).length;
        const uniform = splitMix(7n);
        let weights = range(size).map(() => (uniform() < 0.5 ? -1 : 1));
        let [best, energy] = [weights, cost(weights)];
        loadBundles(kernel, patterns);
        kernel.seed(0, 7);
        const address = kernel.startAnneal(5, power, filled(kernel, count, -2));
        for (let sweep = 0; sweep < sweeps; sweep++) {
          for (let i = 0; i < size; i++) {
            const flipped = weights.with(i, -weights[i]);
            const rise = cost(flipped) - energy;
            if (rise > 0 && uniform() >= Math.exp(-rise / temperature)) continue;
            [weights, energy] = [flipped, cost(flipped)];
            if (errors(weights) < errors(best)) best = weights;
          }
          expect(kernel.annealSweep(temperature)).toBe(errors(best));
          expect(floats(kernel, address, size)).toEqual(best);
        }
      }),
  );
});
