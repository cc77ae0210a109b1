/** Learning from a teacher: its formulas against counting, and its sweeps against theory. */
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { randomStream } from '../../../src/core/numeric/random.js';
import { capacity, collect } from '../../../src/lab/index.js';
import { majorityError } from '../../../src/lab/machines/agreement.js';
import { finish } from '../../../src/lab/machines/learning.js';
import { setUp } from '../../../src/lab/machines/machine.js';
import { learnFromTeacher } from '../../../src/lab/machines/teacher.js';
import { workplace } from '../../cli/halfspace.js';
import { SEED } from '../../property.js';
import { corners, dot, draw, hiddenLayer, parts, plain, range, total } from './naive.js';

const { path } = workplace();

test.each([1, 2, 5, 8, 9])('the error of a majority of %i signs is that on all patterns', (size) => {
  const labelled = corners(size).filter((row) => total(row) !== 0);
  for (const inverted of range(size + 1)) {
    const student = range(size).map((i) => (i < inverted ? -1 : 1));
    const errors = labelled.map((row) => (1 - Math.sign(total(row) * dot(row, student))) / 2);
    expect(majorityError(size, inverted)).toBeCloseTo(total(errors) / labelled.length, 12);
  }
});

test.each([
  ['perceptron', 'reals', 5, 1, {}],
  ['perceptron', 'signs', 5, 1, {}],
  ['perceptron', 'signs', 40, 2, {}],
  ['binary', 'signs', 12, 0.5, {}],
  ['binary', 'reals', 11, 0.5, {}],
  ['committee', 'reals', 20, 3, { units: 5 }],
  ['committee', 'signs', 15, 3, {}],
  ['committee', 'signs', 96, 3, {}],
  ['coding', 'signs', 12, 2, {}],
  ['coding', 'reals', 12, 2, { code: 'random' }],
  ['coding', 'reals', 12, 2, { code: 'winner' }],
] as const)(
  '%s on %s of %i inputs has the error that new patterns show',
  async (machine, kind, size, load, options) => {
    const setup = await setUp(machine, options);
    const [code, learner, teacher, fresh] = range(4).map((at) => randomStream(SEED, at));
    const patterns = draw(kind, size, Math.round(size * load));
    const outcome = finish(learnFromTeacher(setup, patterns, 300, { code, learner, teacher, test: fresh }));
    const { branches } = setup.goal;
    const [byTeacher, byStudent] = [outcome.teacher, outcome.weights].map((weights) => {
      const own = parts(weights, branches);
      return (row) => Math.sign(total(parts(row, branches).map((part, at) => Math.sign(dot(part, own[at])))));
    });
    const seen = (some) =>
      plain(some).inputs.map((row) => (setup.coding ? hiddenLayer(row, { ...setup, ...outcome }) : row));
    const errorsOn = (rows) =>
      rows
        .map((row) => [byTeacher(row), byStudent(row)])
        .flatMap(([label, answer]) => (label ? (1 - label * answer) / 2 : []));
    expect([outcome.errors, total(errorsOn(seen(patterns)))]).toEqual([0, 0]);
    const errors = errorsOn(seen(draw(kind, size, 6000, 1)));
    const counted = total(errors) / errors.length;
    const deviation = Math.sqrt(counted * (1 - counted) * (1 / errors.length + 1 / 4000));
    expect(Math.abs(outcome.generalisationError - counted)).toBeLessThanOrEqual(3.5 * deviation);
  },
);

const taught = (machine, options) => capacity(machine, { teacher: true, threads: 1, ...options });

test('at an even N the binary teacher still stores all its patterns', async () => {
  const { points } = await taught('binary', { learner: 'enumerate', n: [2, 10], alpha: 10, trials: 20 });
  expect(points).toMatchObject(
    range(2).map(() => ({ solved: 20, meanSolutions: 1, generalisationError: 0 })),
  );
});

test('max-margin generalises as theory says at N = 400', async () => {
  const { points } = await taught('perceptron', {
    learner: 'max-margin',
    n: 400,
    alpha: [1, 2, 5],
    trials: 12,
  });
  [0.2657, 0.1885, 0.0938].forEach((expected, at) => {
    const { generalisationError, generalisationErrorError, maxMarginError } = points[at];
    expect(maxMarginError).toBeCloseTo(expected, 4);
    expect(Math.abs(generalisationError - expected)).toBeLessThan(3 * generalisationErrorError);
  });
});

test('ramp finds the binary teacher above the load 1.49, and not well below it', async () => {
  const result = await taught('binary', { n: 701, alpha: [1.25, 1.8], trials: 5, maxCycles: 100 });
  expect(result.points).toMatchObject([{ solved: 0 }, { solved: 5, generalisationError: 0 }]);
  expect(result.points[0].generalisationError).toBeGreaterThan(0.15);
  expect(result.text).toMatch(/1\.245[^]*1\.493/);
  expect([result.capacity[0].alpha, result.text.includes('50%')]).toEqual([null, false]);
});

test("Hebb's rule, as a module on two threads, has the error arctan(√(π / 2α)) / π", async () => {
  const learner = new URL('../sweep/hebb.mjs', import.meta.url);
  const [point] = (await taught('perceptron', { learner, n: 200, alpha: 2, trials: 200, threads: 2 })).points;
  const expected = Math.atan(Math.sqrt(Math.PI / 4)) / Math.PI;
  expect(Math.abs(point.generalisationError - expected)).toBeLessThan(3.5 * point.generalisationErrorError);
});

test('a folder keeps the errors, plots them beside theory, and takes no trials without a teacher', async () => {
  const options = { n: 40, alpha: [1, 3], trials: 6, out: path('taught') };
  await taught('perceptron', { ...options, trials: 3 });
  const { points, text } = await taught('perceptron', options);
  expect(points).toEqual((await taught('perceptron', { ...options, out: undefined })).points);
  expect((await collect(options.out)).points).toEqual(points);
  expect(text).toMatch(/--teacher --seed[^]*40 +1 +0\.\d{4} +0\.\d{4} +0\.3384 +0\.2544 +0\.2657/);
  const read = (name) => readFileSync(path(`taught/${name}`), 'utf8');
  expect(read('points.csv')).toContain(
    `,${points[0].generalisationError},${points[0].generalisationErrorError},`,
  );
  expect(read('generalisation.svg')).toMatch(/Gibbs[^]*Bayes[^]*Maximal stability/);
  expect(read('success.svg') + read('time.svg')).not.toMatch(/Gardner|Cover|5\.5 \//);
  await expect(capacity('perceptron', options)).rejects.toThrow(/holds a sweep with `teacher`\./);
});

test("a sweep without a teacher leaves a file of the user's with the plot's name", async () => {
  const options = { n: 10, alpha: 1, trials: 2, threads: 1, out: path('plain') };
  await capacity('perceptron', options);
  writeFileSync(path('plain/generalisation.svg'), 'mine');
  await collect(options.out);
  expect(readFileSync(path('plain/generalisation.svg'), 'utf8')).toBe('mine');
  await expect(taught('perceptron', options)).rejects.toThrow(/holds a sweep without `teacher`\./);
});
