/** What every learner of every machine must do. */
import { describe, expect, test } from 'vitest';
import { store } from '../../../src/lab/index.js';
import { LEARNER_NAMES } from '../../../src/lab/machines/options.js';
import { randomStream } from '../../../src/core/numeric/random.js';
import { dot, draw, errorsOf, hiddenLayer, KINDS, parts, plain, range } from './naive.js';

const everyLearner = [
  ...Object.entries(LEARNER_NAMES).flatMap(([machine, names]) =>
    names.map((learner) => [machine, { learner }]),
  ),
  ['committee', { units: 9 }],
  ['committee', { learner: 'anneal', power: 2, dt: 0.5, startTemperature: 0.02 }],
  ['coding', { code: 'random', fieldSize: 3, units: 5 }],
  ['coding', { code: 'winner', fieldSize: 3, units: 5 }],
];

function recounted(data, result) {
  const { machine, units } = result.settings;
  const inputs = machine === 'coding' ? data.inputs.map((row) => hiddenLayer(row, result)) : data.inputs;
  return errorsOf({ ...data, inputs }, result.weights, { branches: machine === 'committee' ? units : 1 });
}

describe.each(everyLearner)('%s %j', (machine, options) => {
  test.each(KINDS)('stores a few patterns of %s, the same way each time', async (kind) => {
    const data = plain(draw(kind, 18, 3));
    const result = await store(machine, data, options);
    expect(result).toMatchObject({ solved: true, errors: 0, storable: true, n: 18, p: 3 });
    expect(recounted(data, result)).toBe(0);
    expect(await store(machine, data, options)).toEqual(result);
    if (machine === 'binary') expect(result.weights.map(Math.abs)).toEqual(range(18).fill(1));
  });

  test.each(KINDS)('reports the true errors of too many patterns of %s', async (kind) => {
    const data = plain(draw(kind, 18, 400));
    const result = await store(machine, data, { ...options, maxCycles: 20 });
    expect(result.solved).toBe(false);
    expect(result.errors).toBe(recounted(data, result));
    expect(result.cycles).toBeLessThanOrEqual(20);
    expect(result.weights.every(Number.isFinite)).toBe(true);
  });

  test.each([30, 400])(
    'stops early on %i patterns only if it has stored them, or has settled that',
    async (count) => {
      const result = await store(machine, plain(draw('signs', 18, count)), { ...options, maxCycles: 300 });
      // Clipping has done all it can once it has the most stable real weights.
      const hasEnded = result.storable !== null || result.settings.learner === 'clipped';
      expect(hasEnded || result.cycles === 300).toBe(true);
    },
  );

  test('is not broken by a pattern of zeros, or by one with both labels', async () => {
    const [row] = plain(draw('signs', 18, 1)).inputs;
    const data = { inputs: [row, row, row.map(() => 0)], labels: [1, -1, 1] };
    const result = await store(machine, data, options);
    expect(result.solved).toBe(false);
    expect(result.weights.every(Number.isFinite)).toBe(true);
  });

  test.each([1e-60, 1e60])('is indifferent to inputs scaled by %d', async (scale) => {
    const data = plain(draw('reals', 18, 3));
    const inputs = data.inputs.map((row) => row.map((input) => input * scale));
    expect((await store(machine, { ...data, inputs }, options)).solved).toBe(true);
  });

  test('returns weights when it is stopped at once', async () => {
    const data = plain(draw('signs', 18, 400));
    const result = await store(machine, data, { ...options, signal: AbortSignal.abort() });
    expect(result).toMatchObject({ stopped: 'interrupt', errors: recounted(data, result) });
    expect(result.cycles).toBeLessThanOrEqual(2);
  });
});

test.each(LEARNER_NAMES.perceptron)('%s reaches the stability that is asked for', async (learner) => {
  for (const kind of KINDS) {
    const data = plain(draw(kind, 100, 60));
    const { solved, weights } = await store('perceptron', data, { learner, kappa: 0.5 });
    expect([solved, errorsOf(data, weights, { kappa: 0.5 })]).toEqual([true, 0]);
  }
});

test.each([
  ['ramp', 101, 24],
  ['rbp', 101, 62],
] as const)(
  '%s finds a teacher after it has become certain of wrong weights',
  async (learner, size, seed) => {
    const random = randomStream(seed);
    const signs = () => range(size).map(() => (random() < 0.5 ? -1 : 1));
    const [teacher, inputs] = [signs(), range(2 * size).map(signs)];
    const labels = inputs.map((row) => Math.sign(dot(row, teacher)));
    expect((await store('binary', { inputs, labels }, { learner })).solved).toBe(true);
  },
);

test('a single input, and a committee with one input for each branch', async () => {
  const data = { inputs: [[2], [-3]], labels: [-1, 1] };
  for (const machine of ['perceptron', 'binary'] as const) {
    for (const learner of LEARNER_NAMES[machine])
      expect((await store(machine, data, { learner })).solved).toBe(true);
  }
  expect((await store('committee', { inputs: [[1, -1, 1]], labels: [-1] })).solved).toBe(true);
});

test('the coding machine stores parity, which no perceptron can', async () => {
  const data = {
    inputs: [
      [1, 1],
      [1, -1],
      [-1, 1],
      [-1, -1],
    ],
    labels: [1, -1, -1, 1],
  };
  expect((await store('perceptron', data, { learner: 'max-margin' })).storable).toBe(false);
  for (const code of ['one-hot', 'winner'] as const)
    expect((await store('coding', data, { code })).solved).toBe(true);
});

test('winner-takes-all finds clusters', async () => {
  const centres = [
    [5, 0],
    [0, 5],
    [-4, -4],
  ];
  const noise = plain(draw('reals', 2, 90)).inputs;
  const inputs = noise.map((row, at) => row.map((value, i) => centres[at % 3][i] + 0.3 * value));
  const data = { inputs, labels: range(90).map((at) => (at % 3 ? 1 : -1)) };
  const { solved, hiddenWeights } = await store('coding', data, { code: 'winner', units: 3 });
  expect(solved).toBe(true);
  for (const centre of centres) {
    const cosines = parts(hiddenWeights, 3).map((unit) => dot(unit, centre) / Math.hypot(...centre));
    expect(Math.max(...cosines)).toBeGreaterThan(0.99);
  }
});

test('a one-hot code too large to hold densely is stored all the same', async () => {
  // 4,000 patterns by 2^19 hidden units would take 2 GB as bytes.
  const result = await store('coding', plain(draw('signs', 36, 4000)), { fieldSize: 18 });
  expect([result.solved, result.weights.length]).toEqual([true, 2 ** 19]);
});
