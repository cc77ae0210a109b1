import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { capacity, capacityFiles, store } from '../../../src/lab/index.js';
import hebb from './hebb.mjs';

const small = { n: [21, 41], alpha: [0.4, 0.7, 1], trials: 30, maxCycles: 100, threads: 1 };

test('the result is the same on any number of threads, and another with another seed', async () => {
  const options = { n: [101, 151], alpha: [0.6, 0.75, 0.9], trials: 25, maxCycles: [100, 400] };
  const alone = await capacity('binary', { ...options, threads: 1 });
  expect(await capacity('binary', { ...options, threads: 3 })).toEqual(alone);
  expect((await capacity('binary', { ...options, seed: 1 })).points).not.toEqual(alone.points);
  expect(alone).toMatchObject({
    status: 'complete',
    missing: 0,
    points: { length: 12 },
    extrapolation: { length: 2 },
  });
});

test('a point does not depend on the rest of the grid', async () => {
  const [whole, part] = await Promise.all([
    capacity('binary', small),
    capacity('binary', { ...small, n: 41, alpha: 0.7 }),
  ]);
  expect(part.points).toEqual([whole.points[4]]);
});

test('loads that round to one number of patterns count once towards the capacity', async () => {
  const twice = await capacity('binary', { ...small, alpha: [...small.alpha, 0.701] });
  expect(twice.capacity).toEqual((await capacity('binary', small)).capacity);
});

test('with vary: order every trial has the same patterns, and its own order', async () => {
  const options = { n: 30, alpha: 1.3, trials: 20, vary: 'order' } as const;
  const [exact] = (await capacity('perceptron', { ...options, learner: hebb })).points;
  expect(exact.errorRateError).toBeCloseTo(0, 12);
  const [ordered] = (await capacity('perceptron', { ...options, learner: 'rosenblatt' })).points;
  expect(ordered.unsolved.length).toBeGreaterThan(3);
});

test("a learner of one's own is swept as an object, or on every thread as a module", async () => {
  const options = { n: 200, alpha: 1, trials: 600 };
  const result = await capacity('perceptron', { ...options, learner: hebb });
  // Hebb's rule errs with the probability 1 - Phi(1 / sqrt(alpha)).
  expect(Math.abs(result.points[0].errorRate - 0.158655)).toBeLessThan(0.004);
  const learner = new URL('hebb.mjs', import.meta.url);
  expect(await capacity('perceptron', { ...options, learner, threads: 2 })).toEqual(result);
});

test.each([
  [() => ({ weights: [1] }), /must return \{ weights \} with 21 numbers/],
  [async () => ({ weights: [] }), /not a promise/],
  [({ size }) => ({ weights: Array(size).fill(0.5) }), /the weight 0.5, which this machine cannot have/],
  [({ size }) => ({ weights: Array(size).fill(1), cycles: 101 }), /101 cycles, but `maxCycles` is 100/],
  [() => JSON.parse('{'), /"mine" failed: SyntaxError/],
])("a fault of one's own learner is named", (learn, message) =>
  expect(capacity('binary', { ...small, learner: { name: 'mine', learn } })).rejects.toThrow(message),
);

test('a learner cannot make itself right by changing the patterns', async () => {
  const learn = ({ labels, inputs, size }) => {
    labels.forEach((_, at) => (labels[at] = inputs(at).reduce((sum, input) => sum + input) > 0 ? 1 : -1));
    return { weights: Array(size).fill(1) };
  };
  expect(
    (await capacity('binary', { ...small, n: 41, learner: { name: 'cheat', learn } })).points[0].solved,
  ).toBe(0);
});

test('a stop keeps the finished trials, and says how many are missing', async () => {
  const controller = new AbortController();
  const onProgress = ({ fraction }) => fraction > 0 && controller.abort();
  const result = await capacity('binary', {
    ...small,
    trials: 10_000,
    signal: controller.signal,
    onProgress,
  });
  const finished = result.points.reduce((sum, { trials }) => sum + trials, 0);
  expect(finished).toBeGreaterThan(0);
  expect(result).toMatchObject({ status: 'interrupt', missing: 60_000 - finished });
  expect(await capacity('binary', { ...small, timeLimit: 0 })).toMatchObject({
    status: 'time-limit',
    points: [],
  });
});

test.each([
  ['committee', { n: 60, units: 4 }, /`units` must be odd/],
  ['committee', { n: [60, 100] }, /N = 100 inputs cannot be divided by `units: 3`.*99/],
  ['committee', { n: 60, learner: 'anneal', power: 0 }, /`power` must be 1 or 2/],
  ['coding', { n: 10, fieldSize: 3 }, /divided by `fieldSize: 3`/],
  ['coding', { n: 10, units: 3 }, /one-hot code has 2\^2 units/],
  ['coding', { n: 40, fieldSize: 40 }, /1099511627776 hidden units.*too much memory/],
  ['binary', { n: 200, learner: 'enumerate' }, /at most 40 inputs, not 200/],
  ['binary', { n: 50_000, learner: 'rbp' }, /too much memory with rbp: [\d.]+ GB/],
  ['binary', { n: 40_000, learner: 'anneal' }, /at most 30000 inputs/],
  ['perceptron', { n: 1e6 }, /too much memory/],
  ['perceptron', { n: 5, alpha: 0.01 }, /leaves no pattern/],
  ['perceptron', { trials: 1e6 }, /6000000 trials. The limit/],
  ['perceptron', { n: undefined }, /needs `n`/],
  ['perceptron', { units: 3 }, /`units` does not apply/],
  ['perceptron', { learner: 'adatorn' }, /nearest is "adatron"/],
  ['perceptron', { learner: 'constructor' }, /must be adatron, rosenblatt or max-margin/],
  ['perceptron', { learner: { ...hebb, name: 'adatron' } }, /is taken/],
  ['perceptron', { learner: hebb, slurm: true, out: 'x' }, /URL of its module/],
  ['perceptron', { slurm: true }, /`slurm` needs `out`/],
  ['perceptron', { jobs: 3 }, /`jobs` needs `slurm`/],
  ['comittee', {}, /nearest is "committee"/],
])('%s with %j is refused', (machine, options, message) =>
  expect(capacity(machine, { ...small, ...options })).rejects.toThrow(message),
);

test.each([
  [{ inputs: [[1], [1, 2]], labels: [1, 1] }, /row 2: it must have 1 input/],
  [{ inputs: [[1]], labels: [1, 1] }, /1 row of inputs, but 2 labels/],
  [{ inputs: [[1], [NaN]], labels: [1, 1] }, /row 2, column "input 1": the value is missing/],
  [{ inputs: [[1e200]], labels: [1] }, /beyond the limits/],
  [{ inputs: [[1], [1], [1]], labels: [1, 0, -1] }, /row 2, column "label": "0" is neither 1 nor -1/],
  [{ inputs: [], labels: [] }, /no patterns/],
  [[{ y: 1 }], /at least one column of inputs/],
])('the patterns %j are refused', (data, message) =>
  expect(store('perceptron', data)).rejects.toThrow(message),
);

test('the tables are tidy, and hold what the result does', async () => {
  const result = await capacity('binary', { ...small, maxCycles: [20, 100] });
  const files = await capacityFiles(result);
  const rowsOf = (name) =>
    Papa.parse(files[name], { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
  const names = { machine: 'binary', learner: 'ramp' };
  expect(rowsOf('points.csv')).toEqual(
    result.points.map((point) => ({ ...names, ...point, unsolved: undefined })),
  );
  expect(rowsOf('capacity.csv').slice(0, 4)).toEqual(
    result.capacity.map((entry) => ({ ...names, ...entry })),
  );
  expect(rowsOf('unsolved.csv').at(1)).toMatchObject(result.points[0].unsolved[0]);
  expect(Object.keys(files).filter((name) => name.endsWith('.svg'))).toHaveLength(6);
});

test("a learner's name stays text in tables, plots and the terminal", async () => {
  const name = '=1+1 </text><script>&"\u001b';
  const result = await capacity('perceptron', { ...small, learner: { ...hebb, name } });
  const files = await capacityFiles(result);
  expect(Papa.parse(files['points.csv']).data[1][1]).toBe(`'${name}`);
  expect(files['success.svg']).toContain('&lt;/text&gt;&lt;script&gt;&amp;');
  for (const text of [files['success.svg'], result.text]) expect(text).not.toContain('\u001b');
  expect(files['success.svg']).not.toContain('<script');
});

test.each([
  [
    'perceptron',
    { n: 20, alpha: [1.5, 2.5] },
    { 'success.svg': "Cover's probability", 'time.svg': '5.5 / (2 − α)' },
  ],
  ['perceptron', { n: 20, alpha: [0.3, 0.7], kappa: 1 }, { 'success.svg': "Gardner's capacity, α = 0.5196" }],
  [
    'binary',
    { n: 21, alpha: [0.5, 1], learner: 'clipped' },
    { 'success.svg': '0.8331', 'errors.svg': 'Clipping, theory' },
  ],
  ['committee', { n: 30, alpha: [1.5, 2] }, { 'success.svg': 'Symmetry breaks, α = 1.73' }],
  ['committee', { n: 30, alpha: [2.5, 3] }, { 'success.svg': 'α = 3.146' }],
  [
    'coding',
    { n: 24, alpha: [4, 5], fieldSize: 3 },
    { 'success.svg': 'Capacity of the one-hot code, α = 4.667' },
  ],
])('the plots of %s %j draw the matching theory', async (machine: any, options: any, labels) => {
  const files = await capacityFiles(await capacity(machine, { ...options, trials: 10 }));
  for (const [name, label] of Object.entries(labels)) expect(files[name]).toContain(label);
  if (options.kappa) expect(files['success.svg']).not.toContain('Cover');
});
