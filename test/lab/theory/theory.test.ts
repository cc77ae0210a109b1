import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError, theory } from '../../../src/lab/index.js';
import { gaussians, randomStream } from '../../../src/core/numeric/random.js';
import { patternAt } from '../../../src/lab/theory/cost.js';
import { FREEZING } from './freezing-table.js';
import { runs, SEED } from '../../property.js';

const valueOf = async (quantity, options = {}) => (await theory(quantity, options)).value!;

/** The references have six decimals. */
function expectDigits(actual, expected) {
  expect(Math.abs(actual - expected)).toBeLessThan(6e-7);
}

/** The midpoint rule. */
function integral(f, from, to, count = 20_000) {
  let sum = 0;
  for (let at = 0.5; at < count; at++) sum += f(from + (at * (to - from)) / count);
  return (sum * (to - from)) / count;
}

const normal = (x) => Math.exp((-x * x) / 2) / Math.sqrt(2 * Math.PI);

describe('reference values', () => {
  test.each([
    ['gardner', { kappa: [0, 0.5, 1, 2] }, { value: [2, 0.961205, 0.519572, 0.200231] }],
    ['cover', { n: 20, p: [30, 50] }, { value: [0.969286, 0.076204] }],
    ['cover', { n: 50, p: [90, 110] }, { value: [0.855452, 0.169093] }],
    ['cover', { n: 400, p: [400, 760, 800] }, { value: [1, 0.926761, 0.5] }],
    ['cover', { n: 3, p: 4 }, { count: [14] }],
    [
      'stimulus-density',
      { kappa: 1, h: [0.5, 2] },
      { value: [0, 0.053991], pointMass: [0.841345, 0.841345] },
    ],
    [
      'binary-entropy',
      { alpha: [0.1, 0.3, 0.5, 0.7, 0.8] },
      {
        value: [0.622779, 0.474829, 0.31439, 0.1354, 0.035306],
        overlap: [0.063435, 0.190838, 0.322385, 0.462571, 0.537942],
      },
    ],
    ['binary-capacity', { kappa: [0, 0.5, 1] }, { value: [0.8330786, 0.455665, 0.2707] }],
    [
      'zero-entropy-temperature',
      { alpha: [0.9, 1, 1.2, 1.5, 2] },
      {
        value: [0.147542, 0.187101, 0.239712, 0.29767, 0.372386],
        errorRate: [0.009777, 0.026268, 0.057314, 0.09593, 0.143632],
        overlap: [0.55027, 0.541439, 0.532786, 0.526624, 0.521809],
      },
    ],
    [
      'clipped-error',
      { alpha: [0.2, 0.3, 0.52, 0.833, 1, 1.5, 2] },
      { value: [0.003978, 0.020315, 0.083932, 0.175679, 0.215466, 0.300749, 0.352976] },
    ],
    ['clipped-error', { alpha: [0.2, 0.52, 1] }, { stability: [2.001436, 0.999269, 0.470655] }],
    [
      'committee-capacity',
      { units: [1, 3] },
      { value: [2, 1 / (5 / 8 - (3 + Math.sqrt(3)) / (4 * Math.PI))] },
    ],
    [
      'committee-overlap',
      { alpha: [0.5, 1, 1.5, 2] },
      {
        value: [0.212711, 0.388541, 0.538565, 0.667296],
        instability: [0.163136, 0.416512, 0.77965, 1.32305],
      },
    ],
    ['committee-rsb', {}, { value: [1.729907], overlap: [0.600237] }],
    ['committee-estimate', { units: [3, 5, 7] }, { value: [8 / 5, 32 / 23, 128 / 102] }],
    ['coding-capacity', { fieldSize: [2, 3, 5] }, { value: [3, 14 / 3, 12.4] }],
    ['coding-capacity', { fieldSize: 2, fields: 16 }, { value: [98 / 32] }],
  ])('%s %j', async (quantity: any, options, expected) => {
    const { points } = await theory(quantity, options);
    for (const [key, values] of Object.entries(expected)) {
      expect(points).toHaveLength(values.length);
      values.forEach((value, at) => expectDigits(points[at][key], value));
    }
  });

  test('replica symmetry of the binary perceptron fails at a load of 1.014654', async () => {
    expect((await theory('binary-entropy', { alpha: 1.014654 })).instability).toBeCloseTo(1, 5);
  });

  test.each(FREEZING)('freezing at power %d, kappa %d, load %d', async (power, kappa, alpha, ...row) => {
    const [temperature, overlap, gap, errorRate, entropy, instability] = row;
    const result = await theory('freezing-temperature', { power, kappa, alpha });
    expect(Math.abs(result.value! / temperature - 1)).toBeLessThan(instability < 0.9 ? 1e-5 : 1e-4);
    expect(result.overlap).toBeCloseTo(overlap, 4);
    expect((1 - result.plateau!) / gap).toBeCloseTo(1, 2);
    expect(result.errorRate! / errorRate).toBeCloseTo(1, 2);
    expect(result.entropy).toBeCloseTo(entropy, 3);
    expect(result.transition).toBe(instability === 1 ? 'continuous' : 'discontinuous');
  });
});

describe('other arguments', () => {
  test("a pattern's closed forms are the integrals that they stand for", () => {
    const within = (min, max) => fc.double({ min, max, noNaN: true });
    const cost = fc.record({ kappa: within(0, 2), power: fc.nat(2), temperature: within(0.05, 3) });
    fc.assert(
      fc.property(within(-3, 3), within(0.1, 1), cost, (v, variance, thermal) => {
        const { kappa, power, temperature } = thermal;
        const costOf = (h) => (h < kappa ? (kappa - h) ** power : 0);
        const weighted = (f) =>
          [-12, 0, kappa].reduce((sum, from, at) => {
            const term = (h) =>
              (f(h) * normal((h - v) / Math.sqrt(variance)) * Math.exp(-costOf(h) / temperature)) /
              Math.sqrt(variance);
            return sum + integral(term, from, [0, kappa, 12][at]);
          }, 0);
        const z = weighted(() => 1);
        const force = weighted((h) => (h - v) / variance) / z;
        const pattern = patternAt(v, variance, thermal);
        expect(pattern.logZ).toBeCloseTo(Math.log(z), 3);
        expect(pattern.force).toBeCloseTo(force, 2);
        expect(pattern.curvature).toBeCloseTo(
          weighted((h) => ((h - v) / variance - force) ** 2) / z - 1 / variance,
          1,
        );
        expect(pattern.energy).toBeCloseTo(weighted(costOf) / z, 3);
        expect(pattern.error).toBeCloseTo(weighted((h) => Number(h < 0)) / z, 3);
      }),
      runs(30),
    );
  });

  test.each([0, 1, 2])('at power %d the entropy and the energy obey dE = T dS', async (power) => {
    const { points } = await theory('binary-entropy', {
      alpha: 0.9,
      kappa: 0.3,
      power,
      temperature: [0.399, 0.401],
    });
    const [cold, warm] = points;
    expect((0.9 * (warm.energy! - cold.energy!)) / (warm.value! - cold.value!)).toBeCloseTo(0.4, 5);
  });

  test('with every pattern far below the margin, T_f grows as the root of the load', async () => {
    const { points } = await theory('freezing-temperature', { alpha: [2, 50], kappa: 3 });
    expect(points.map(({ transition }) => transition)).toEqual(['continuous', 'continuous']);
    expect(points[1].value! / points[0].value!).toBeGreaterThan(5);
    expect(points[1].value! / points[0].value!).toBeLessThan(6.2);
  });

  test('the clipped density is a distribution whose negative part is the error', async () => {
    const h = Array.from({ length: 1000 }, (_, at) => (at - 499.5) / 62.5);
    const masses = (await theory('clipped-density', { alpha: 0.7, h })).points.map(
      ({ value }) => value! / 62.5,
    );
    const sum = (values) => values.reduce((a, b) => a + b);
    expect(sum(masses)).toBeCloseTo(1, 8);
    expect(sum(masses.slice(0, 500))).toBeCloseTo(await valueOf('clipped-error', { alpha: 0.7 }), 4);
  });

  test.each([5, 9])('the capacity of %d branches is that of sampled stimuli', async (units) => {
    const [count, stimuli] = [100_000, gaussians(100_000 * units, randomStream(SEED, units))];
    let sum = 0;
    for (let at = 0; at < stimuli.length; at += units)
      for (const x of stimuli
        .subarray(at, at + units)
        .sort()
        .subarray(units >> 1))
        sum += Math.min(x, 0) ** 2;
    expect(((await valueOf('committee-capacity', { units })) * sum) / count).toBeCloseTo(1, 1.3);
  });

  test("Cover's probability stays accurate far in its tail and at great sizes", async () => {
    expect((await valueOf('cover', { n: 2, p: 501 })) / (501 * 2 ** -500)).toBeCloseTo(1, 10);
    expect(await valueOf('cover', { n: 5e8, p: 1e9 })).toBeCloseTo(0.5, 10);
  });
});

describe('outside a range', () => {
  test.each([
    ['freezing-temperature', { alpha: 0.5, power: 0 }, /no finite freezing temperature/],
    ['freezing-temperature', { alpha: 500 }, /`alpha` from 0.01 to 100/],
    ['zero-entropy-temperature', { alpha: 0.5 }, /capacity, 0.8331/],
    ['binary-entropy', { alpha: 1.5 }, /no solution/],
    ['clipped-error', { alpha: 2.5 }, /no real weights/],
    ['committee-capacity', { units: 4 }, /odd/],
    ['committee-rsb', { units: 11 }, /up to 9/],
    ['committee-rsb', { units: 4 }, /odd/],
    ['committee-rsb', { units: 1 }, /perceptron/],
    ['committee-capacity', { units: 11, ansatz: '1rsb' }, /up to 9/],
    ['committee-capacity', { kappa: -1 }, /only for the perceptron/],
    ['gardner', { kappa: -4, ansatz: '1rsb' }, /from -3 up/],
    ['committee-freezing', { alpha: 1.7 }, /1.7299.*does not freeze/],
    ['committee-freezing', { alpha: 2, units: 5 }, /3 branches/],
    ['committee-freezing', { alpha: 101 }, /from 0 to 100/],
    ['generalisation', { alpha: 1e7 }, /known only for/],
  ])('%s %j says why', async (quantity: any, options, why) => {
    const { value, reason, text } = await theory(quantity, options);
    expect(value).toBeNull();
    expect(reason).toMatch(why);
    expect(text.replace(/\s+/g, ' ')).toContain(reason);
  });

  test('a value that is no longer physical has a caveat', async () => {
    const { points } = await theory('binary-entropy', { alpha: [0.8, 0.9] });
    expect(points.map(({ caveat }) => caveat)).toEqual([
      undefined,
      expect.stringMatching(/negative entropy/),
    ]);
    expect((await theory('gardner', { kappa: -1 })).caveat).toMatch(/upper bound/);
  });

  test.each([
    ['gardener', {}, /nearest is "gardner"/],
    ['cover', { n: 5 }, /needs `p`/],
    ['gardner', { alpha: 1 }, /`alpha` does not apply to gardner, which takes `kappa`/],
    ['binary-teacher', { alpha: 1 }, /takes no arguments/],
    ['generalisation', { alpha: 1, rule: 'hebb' }, /gibbs/],
    ['binary-entropy', { alpha: -1 }, /alpha.? must be/],
  ])('%s %j is refused', async (quantity: any, options, message) => {
    await expect(theory(quantity, options)).rejects.toThrow(message);
    await expect(theory(quantity, options)).rejects.toBeInstanceOf(InputError);
  });

  test('a stop keeps the points so far', async () => {
    const result = await theory('gardner', { kappa: [0, 1, 2], timeLimit: 0 });
    expect(result).toMatchObject({ status: 'time-limit', points: [{ kappa: 0, value: 2 }] });
  });
});
