/** The tail of R(t), on times that are drawn from known laws, rounded up to cycles and cut off at a budget. */
import { expect, test } from 'vitest';
import { gaussians, randomStream } from '../../../src/core/numeric/random.js';
import { summarisePoint } from '../../../src/lab/sweep/point.js';

function pointOf(times: number[], maxCycles) {
  const trials: any[] = times.map((time) => ({
    errors: Number(time > maxCycles),
    cycles: Math.min(Math.ceil(time), maxCycles),
  }));
  return summarisePoint({ n: 10, p: 20, maxCycles }, 2, trials);
}

const drawn = (count, law, random, maxCycles = 1000) =>
  pointOf(
    Array.from({ length: count }, () => law(1 - random(), random)),
    maxCycles,
  );

const pareto = (scale, exponent) => (u) => scale * u ** (-1 / exponent);
const bulk = (random) => 20 * Math.exp(0.3 * gaussians(1, random)[0]);

test.each([
  ['a power law that the budget cuts short', 0.3, pareto(10, 0.3)],
  ['1/t', 1, pareto(10, 1)],
  ['a steep law of a few cycles, where rounding matters', 2, pareto(1, 2)],
  ['a law that only nears 1/t', 1, (u) => 20 * (1 / u - 1) + 1],
  [
    'a bulk with a heavy tail in a fifth of the runs',
    0.3,
    (u, random) => (random() < 0.8 ? bulk(random) : pareto(20, 0.3)(u)),
  ],
])('the interval covers the exponent of %s', (_, exponent, law) => {
  const points = Array.from({ length: 600 }, (_, at) => drawn(300, law, randomStream(exponent, at)));
  const covering = points.filter(({ tailLow, tailHigh }) => tailLow! <= exponent && exponent <= tailHigh!);
  // Three standard errors around 95%.
  expect(Math.abs(covering.length / points.length - 0.95)).toBeLessThan(0.027);
});

test('the exponent and its interval are those of the likelihood, written out', () => {
  const point = drawn(300, pareto(3, 0.7), randomStream(1), 200);
  const R = (t, exponent) => (t / point.tailStart!) ** -exponent;
  const logLikelihood = (exponent) =>
    point.unsolved.reduce(
      (sum, { cycles, fraction }, at, all) =>
        cycles <= point.tailStart!
          ? sum
          : sum +
            300 * (all[at - 1].fraction - fraction) * Math.log(R(cycles - 1, exponent) - R(cycles, exponent)),
      (300 - point.solved) * Math.log(R(200, exponent)),
    );
  const peak = logLikelihood(point.tailExponent);
  for (const by of [0.999, 1.001]) expect(logLikelihood(by * point.tailExponent!)).toBeLessThan(peak);
  for (const end of [point.tailLow, point.tailHigh])
    expect(2 * (peak - logLikelihood(end))).toBeCloseTo(3.8415, 3);
});

test('runs that are stuck for good have the exponent 0, and the bulk before them is left out', () => {
  const point = drawn(1000, (u, random) => (u < 0.05 ? Infinity : bulk(random)), randomStream(2));
  expect(point).toMatchObject({ tailExponent: 0, tailLow: 0, tailRuns: 1000 - point.solved });
  expect(point.tailHigh).toBeLessThan(0.05);
});

test('an exponential decay is not taken for a heavy tail', () => {
  expect(drawn(1000, (u) => -20 * Math.log(u), randomStream(3)).tailLow).toBeGreaterThan(2);
});

test.each([
  ['most runs are unsolved', [...Array(20).fill(5), ...Array(30).fill(Infinity)]],
  ['few runs are slow', [...Array(90).fill(5), ...Array(9).fill(500)]],
  ['the median is near the budget', [...Array(30).fill(300), ...Array(20).fill(Infinity)]],
  ['most runs take no cycle', [...Array(30).fill(0), ...Array(20).fill(50)]],
  ['the slow runs all end at once', [...Array(30).fill(1), ...Array(20).fill(3)]],
])('there is no tail if %s', (_, times) => {
  expect(pointOf(times, 1000)).toMatchObject({ tailStart: null, tailExponent: null, tailHigh: null });
});
