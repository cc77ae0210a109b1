/** Margins of either sign, against a naive recount. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { capacity, capacityFiles, store } from '../../../src/lab/index.js';
import { workplace } from '../../cli/halfspace.js';
import { runs } from '../../property.js';
import { corners, draw, errorsOf, KINDS, plain, range } from './naive.js';

const { path } = workplace();

// Each load is about half of the capacity at its margin. At the negative one no weights store so many with a margin of 0.
describe.each([
  ['perceptron', 'adatron', [0.6, 0.4], [-0.8, 3]],
  ['perceptron', 'rosenblatt', [0.6, 0.3], [-2, 3]],
  ['binary', 'ramp', [0.6, 0.2], [-1, 1.6]],
  ['binary', 'rbp', [0.6, 0.2], [-1, 1.6]],
  ['binary', 'anneal', [0.6, 0.2], [-1, 1.6]],
  ['committee', 'least-action', [0.6, 0.5], [-0.8, 5]],
  ['committee', 'anneal', [0.6, 0.25], [-0.8, 5]],
] as const)('%s, %s', (machine, learner, ...cases) => {
  const branches = machine === 'committee' ? 3 : 1;

  test.each(KINDS)('reaches a margin above 0 and one below on %s', async (kind) => {
    for (const [margin, load] of cases) {
      const data = plain(draw(kind, 48, Math.round(48 * load)));
      const { solved, weights, stability } = await store(machine, data, { learner, margin });
      expect([solved, errorsOf(data, weights, { branches, kappa: margin })], `${margin}`).toEqual([true, 0]);
      expect(stability).toBeGreaterThan(margin);
      if (margin < 0) expect(stability).toBeLessThan(0);
    }
  });

  test.each([-1e300, -0.3, 0.5, 1e300])('reports the true errors at a margin of %d', async (margin) => {
    for (const kind of KINDS) {
      const data = plain(draw(kind, 12, 100));
      const { errors, weights } = await store(machine, data, { learner, margin, maxCycles: 10 });
      expect(weights.every(Number.isFinite)).toBe(true);
      expect(errors).toBe(errorsOf(data, weights, { branches, kappa: margin }));
    }
  });
});

test.each([
  ['binary', 'ramp'],
  ['binary', 'anneal'],
  ['committee', 'least-action'],
] as const)("%s, %s measures the margin in the inputs' own units", async (machine, learner) => {
  const { inputs, labels } = plain(draw('reals', 48, 12));
  const scales = range(12).map((at) => (at % 2 ? 50 : 1000));
  const data = { labels, inputs: inputs.map((row, at) => row.map((input) => input * scales[at])) };
  expect((await store(machine, data, { learner, margin: 30 })).solved).toBe(true);
});

test.each([
  ['signs', fc.constantFrom(1, -1)],
  ['whole numbers', fc.integer({ min: -2, max: 2 })],
])('enumeration of %s agrees with a naive count, also where a stability equals the margin', (_, input) => {
  const sets = fc
    .constantFrom(1, 4, 7, 9)
    .chain((size) => fc.array(fc.array(input, { minLength: size, maxLength: size }), { minLength: 1 }));
  return fc.assert(
    fc.asyncProperty(sets, fc.constantFrom(-9, -1, -0.5, -0.1, 0.1, 0.5, 1, 9), async (inputs, margin) => {
      const data = { inputs, labels: inputs.map(() => 1) };
      const errors = corners(inputs[0].length).map((weights) => errorsOf(data, weights, { kappa: margin }));
      expect(await store('binary', data, { learner: 'enumerate', margin })).toMatchObject({
        solutions: errors.filter((count) => count === 0).length,
        errors: Math.min(...errors),
      });
    }),
    runs(60),
  );
});

const small = { n: 12, alpha: [0.5, 2], trials: 4, maxCycles: 30, threads: 1 };

test("a learner of one's own is told the margin, and weights of 0 store nothing", async () => {
  const told = new Set();
  const learn = ({ kappa, size }) => (told.add(kappa), { weights: Array(size).fill(0) });
  const { points } = await capacity('committee', {
    ...small,
    margin: -0.5,
    learner: { name: 'zero', learn },
  });
  expect([[...told], points[0].errorRate]).toEqual([[-0.5], 1]);
});

test.each([
  ['perceptron', { margin: 0.5, kappa: 0.5 }, /`margin` and `kappa` mean the same/],
  ['coding', { margin: 0, kappa: 0 }, /`margin` and `kappa` mean the same/],
  ['perceptron', { margin: -0.1, learner: 'max-margin' }, /cannot take a negative `margin`/],
  ['coding', { margin: -0.1, learner: 'max-margin' }, /cannot take a negative `margin`/],
] as const)('%s with %j is refused', (machine, options, message) =>
  expect(capacity(machine, { ...small, ...options })).rejects.toThrow(message),
);

test.each([
  ['perceptron', { learner: 'max-margin', kappa: 0.3 }, { learner: 'max-margin', margin: 0.3 }],
  ['coding', { margin: 0.3 }, { kappa: 0.3 }],
  ['binary', { learner: 'anneal', kappa: 0.4 }, { learner: 'anneal', kappa: 0.4, margin: 0 }],
] as const)(
  'a folder of %s with %j goes on with %j, and with no other margin',
  async (machine, first, second) => {
    const out = path(machine);
    await capacity(machine, { ...small, ...first, trials: 2, out, timeLimit: 3 });
    const { points } = await capacity(machine, { ...small, ...first });
    expect((await capacity(machine, { ...small, ...second, out, timeLimit: 3 })).points).toEqual(points);
    const other = { ...small, learner: 'learner' in first ? first.learner : undefined, margin: 0.2, out };
    await expect(capacity(machine, { ...other, ...(machine === 'binary' && first) })).rejects.toThrow(
      /holds a sweep with `margin: 0(\.3)?`, not 0\.2/,
    );
  },
);

test.each([
  ['perceptron', { margin: 0.5 }, ['0.9612'], ['Cover', '5.5 /']],
  ['perceptron', { margin: -0.5, alpha: [4, 5] }, ['breaking, α = 4.7<', 'bound, α = 4.77'], ['Cover']],
  ['binary', { margin: 0.5, learner: 'clipped' }, ['0.4557', 'Ground state'], ['0.8331', 'Clipping']],
  ['committee', { margin: 0.5 }, [], ['estimate', 'ymmetr']],
] as const)(
  'the plots of %s with %j draw only the theory of that margin',
  async (machine, options, drawn, left) => {
    const files = Object.values(
      await capacityFiles(await capacity(machine, { ...small, ...options })),
    ).join();
    for (const label of drawn) expect(files).toContain(label);
    for (const label of left) expect(files).not.toContain(label);
  },
);
