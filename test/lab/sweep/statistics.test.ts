import { expect, test } from 'vitest';
import { fitCrossing } from '../../../src/lab/sweep/crossing.js';
import { extrapolate } from '../../../src/lab/sweep/extrapolate.js';
import { medianInterval } from '../../../src/lab/sweep/intervals.js';
import { shareInterval } from '../../../src/core/numeric/binomial.js';
import { summarisePoint } from '../../../src/lab/sweep/point.js';
import { gaussians, randomStream } from '../../../src/core/numeric/random.js';
import { cover, range } from '../machines/naive.js';
import { SEED } from '../../property.js';

const near = (...values) => values.map((value) => expect.closeTo(value, 4));

test("Wilson's intervals are those of Newcombe (1998)", () => {
  expect(shareInterval(81, 263)).toEqual(near(0.2553, 0.3662));
  expect(shareInterval(0, 20)).toEqual(near(0, 0.1611));
  expect(shareInterval(1, 29)).toEqual(near(0.0061, 0.1718));
});

test("the median's interval has the ranks of the sign test", () => {
  const ranks = (count) => medianInterval(range(count).map((at) => at + 1));
  expect([5, 6, 20, 100, 5000].map(ranks)).toEqual([
    [-Infinity, Infinity],
    [1, 6],
    [6, 15],
    [40, 61],
    [2431, 2570],
  ]);
});

const pointWith = (times) =>
  summarisePoint(
    { n: 5, p: 10, maxCycles: 20 },
    2,
    times.map((time) => ({ cycles: time ?? 7, errors: time ? 0 : 3 })),
  );

test('a point has the median, R(t) and the mean of Eq. 10', () => {
  expect(pointWith([4, 2, null, 4, 10])).toMatchObject({
    solved: 4,
    errorRate: 0.06,
    errorRateError: expect.closeTo(0.06, 12),
    medianCycles: 4,
    unsolved: [
      { cycles: 2, fraction: 0.8 },
      { cycles: 4, fraction: 0.4 },
      { cycles: 10, fraction: 0.2 },
    ],
    meanCycles: 2 * 1 + 2 * 0.8 + 6 * 0.4 + 10 * 0.2,
    meanIsLowerBound: true,
  });
  expect(pointWith([1, 4])).toMatchObject({ medianCycles: 2.5, meanCycles: 2.5, meanIsLowerBound: false });
  expect(pointWith([1, null]).medianCycles).toBeNull();
});

test("the 50% load's interval covers the truth in about 95% of sweeps of Cover's curve", () => {
  const random = randomStream(SEED, 3);
  const covered = range(300).filter(() => {
    const { low, high } = fitCrossing(
      [64, 74, 84, 94, 104].map((p) => ({
        load: p / 40,
        trials: 30,
        solved: range(30).filter(() => random() < cover(40, p)).length,
      })),
    );
    return low < 2 && 2 < high;
  });
  expect(covered.length / 300).toBeGreaterThan(0.92);
  expect(covered.length / 300).toBeLessThan(0.99);
});

const tallies = (trials, ...solved) => solved.map((count, at) => ({ load: at + 1, trials, solved: count }));

test('a sudden fall gives the middle of the gap, and most of the gap as its interval', () => {
  const { alpha, low, high } = fitCrossing(tallies(100, 100, 100, 0, 0));
  expect(alpha).toBeCloseTo(2.5, 3);
  expect(high - low).toBeGreaterThan(0.95);
  expect([low > 2, high < 3]).toEqual([true, true]);
});

test('a sudden fall is found among many loads', () => {
  const { alpha } = fitCrossing(tallies(50, ...range(200).map((at) => (at < 37 ? 50 : 0))));
  expect(alpha).toBeCloseTo(37.5, 1);
});

test('no 50% load is claimed outside the loads, nor an interval that the trials cannot support', () => {
  for (const solved of [[10, 9, 6], [4, 1, 0], [5], [2, 8]])
    expect(fitCrossing(tallies(10, ...solved))).toBeUndefined();
  expect(fitCrossing(tallies(10, 6, 4))).toMatchObject({ low: null, high: null });
});

test('extrapolation recovers a line in 1/N, with an interval that covers its limit', () => {
  const random = randomStream(SEED, 4);
  const measure = (noise) =>
    [20, 40, 80, 160].map((n, at) => {
      const alpha = 0.8 + 2 / n + 0.01 * noise[at];
      return { n, alpha, low: alpha - 0.0196, high: alpha + 0.0196 };
    });
  expect(extrapolate(measure([0, 0, 0, 0]))).toMatchObject({
    alpha: expect.closeTo(0.8, 9),
    slope: expect.closeTo(2, 9),
  });
  const limits = range(1000).map(() => extrapolate(measure(gaussians(4, random))));
  const covered = limits.filter(({ low, high }) => low < 0.8 && 0.8 < high).length;
  expect([covered > 935, covered < 990]).toEqual([true, true]);
});

test('a line whose interval reaches below 0 gives no limit', () => {
  const sizes = [0.9, 0.5, 0.3].map((alpha, at) => ({
    n: 10 * 2 ** at,
    alpha,
    low: alpha - 0.2,
    high: alpha + 0.2,
  }));
  expect(extrapolate(sizes)).toBeUndefined();
});
