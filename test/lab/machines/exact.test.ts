/** The learners that prove something, against brute force. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { store } from '../../../src/lab/index.js';
import { checkWitness } from '../../../src/lab/machines/witness.js';
import { packPatterns } from '../../../src/lab/machines/patterns.js';
import { corners, dot, draw, errorsOf, KINDS, norm, plain, range, signed, total } from './naive.js';
import { runs } from '../../property.js';

/** Small sets with repeats, zeros and ties. */
const smallSets = (mostInputs, mostPatterns, input) =>
  fc.integer({ min: 1, max: mostInputs }).chain((size) =>
    fc
      .array(fc.tuple(fc.array(input, { minLength: size, maxLength: size }), fc.constantFrom(1, -1)), {
        minLength: 1,
        maxLength: mostPatterns,
        size: 'max',
      })
      .map((rows) => ({ inputs: rows.map(([inputs]) => inputs), labels: rows.map(([, label]) => label) })),
  );

test.each([
  ['signs', fc.constantFrom(1, -1)],
  ['whole numbers', fc.integer({ min: -3, max: 3 })],
])('enumeration of %s agrees with a naive count', (_, input) =>
  fc.assert(
    fc.asyncProperty(smallSets(9, 20, input), async (data) => {
      const errors = corners(data.inputs[0].length).map((weights) => errorsOf(data, weights));
      const result = await store('binary', data, { learner: 'enumerate' });
      expect(result.solutions).toBe(errors.filter((count) => count === 0).length);
      expect(result.errors).toBe(Math.min(...errors));
      expect(result.storable).toBe(errors.includes(0));
    }),
    runs(150),
  ),
);

test('pruning by conflicts loses no solution and no better weights, at any load and margin', () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 10, max: 14 }),
      fc.integer({ min: 2, max: 70 }),
      fc.constantFrom(-1.2, -0.45, 0, 0.35, 0.9),
      async (size, count, margin) => {
        const data = plain(draw('signs', size, count));
        const [rows, least] = [signed(data), margin * Math.sqrt(size)];
        const errors = corners(size).map(
          (weights) => rows.filter((row) => dot(row, weights) <= least).length,
        );
        expect(await store('binary', data, { learner: 'enumerate', margin })).toMatchObject({
          solutions: errors.filter((wrong) => wrong === 0).length,
          errors: Math.min(...errors),
        });
      },
    ),
    runs(80),
  ));

test('enumeration in many subtrees finds as many solutions as a plain count by bits', async () => {
  const data = plain(draw('signs', 23, 12));
  const masks = signed(data).map((row) => total(row.map((input, i) => (input < 0 ? 2 ** i : 0))));
  const ones = Uint8Array.from(range(4096), (bits) => bits.toString(2).replaceAll('0', '').length);
  let solutions = 0;
  for (let bits = 0; bits < 2 ** 23; bits++) {
    solutions += +masks.every((mask) => ones[(bits ^ mask) & 4095] + ones[(bits ^ mask) >> 12] <= 11);
  }
  expect(solutions).toBeGreaterThan(0);
  expect((await store('binary', data, { learner: 'enumerate' })).solutions).toBe(solutions);
});

test('0.1 + 0.2 - 0.3 is a tie, and stores nothing', async () => {
  const data = {
    inputs: [
      [0.1, 0.2, -0.3],
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ],
    labels: [1, 1, 1, 1],
  };
  expect(await store('binary', data, { learner: 'enumerate' })).toMatchObject({ solutions: 0, errors: 1 });
  for (const learner of ['ramp', 'anneal'] as const)
    expect((await store('binary', data, { learner })).solved).toBe(false);
});

/** Fourier and Motzkin's elimination: whether some w has w·x > 0 for every row of whole numbers. */
function isSeparable(rows) {
  if (rows.length === 0 || rows[0].length === 0) return rows.length === 0;
  const [above, below] = [rows.filter(([x]) => x > 0), rows.filter(([x]) => x < 0)];
  const mixed = above.flatMap((a) => below.map((b) => a.map((value, i) => value * -b[0] + b[i] * a[0])));
  return isSeparable([...rows.filter(([x]) => x === 0), ...mixed].map((row) => row.slice(1)));
}

const mixtureOf = (data, multipliers) =>
  range(data.inputs[0].length).map((i) =>
    dot(
      multipliers,
      signed(data).map((row) => row[i]),
    ),
  );

test.each([
  ['signs', fc.constantFrom(1, -1)],
  ['whole numbers', fc.integer({ min: -2, max: 2 })],
])('max-margin decides degenerate sets of %s as elimination does', (_, input) =>
  fc.assert(
    fc.asyncProperty(smallSets(4, 9, input), async (data) => {
      const { storable, solved, witness, stability } = await store('perceptron', data, {
        learner: 'max-margin',
      });
      expect([storable, solved]).toEqual([isSeparable(signed(data)), storable]);
      expect(Math.min(...witness.multipliers)).toBeGreaterThanOrEqual(0);
      expect(total(witness.multipliers)).toBeCloseTo(1, 12);
      expect(norm(mixtureOf(data, witness.multipliers))).toBeCloseTo(storable ? stability : 0, 10);
    }),
    runs(500),
  ),
);

test.each(KINDS)('on 300 inputs of %s the weights and the witness leave no gap', async (kind) => {
  const data = plain(draw(kind, 300, 450));
  const { weights, witness } = await store('perceptron', data, { learner: 'max-margin' });
  const stability = Math.min(...signed(data).map((row) => dot(row, weights))) / norm(weights);
  expect(norm(mixtureOf(data, witness.multipliers))).toBeCloseTo(stability, 8);
  expect(witness.bound).toBeGreaterThanOrEqual(stability);
  for (const [factor, storable] of [
    [0.999, true],
    [1.001, false],
  ] as const) {
    const kappa = factor * stability;
    expect(await store('perceptron', data, { learner: 'max-margin', kappa })).toMatchObject({
      storable,
      solved: storable,
    });
  }
});

test('max-margin decides inputs whose sizes differ by thirty orders', async () => {
  for (const count of [12, 60]) {
    const data = plain(draw('reals', 10, count));
    const inputs = data.inputs.map((row) => row.map((input, i) => input * 10 ** (3 * i - 15)));
    expect((await store('perceptron', { ...data, inputs }, { learner: 'max-margin' })).storable).toBe(
      count === 12,
    );
  }
});

test('a search that is cut short claims nothing', async () => {
  const data = plain(draw('signs', 200, 600));
  expect((await store('perceptron', data, { learner: 'max-margin', maxCycles: 1 })).storable).toBeNull();
  const cut = await store('binary', plain(draw('signs', 39, 32)), { learner: 'enumerate', timeLimit: 0 });
  expect(cut).toMatchObject({ stopped: 'time-limit', storable: null });
  expect(cut.solutions).toBeUndefined();
});

test('the check of a witness refuses patterns that only nearly cancel', () => {
  const cancels = (second) =>
    checkWitness(packPatterns(Float64Array.of(1, 2, 1, second), Int8Array.of(1, -1)), Float64Array.of(1, 1))
      .isZero;
  expect([cancels(2), cancels(2 + 1e-9)]).toEqual([true, false]);
});
