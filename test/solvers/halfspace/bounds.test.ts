/** The bounds that let the search pass over a subset with levels. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withRun } from '../../../src/runtime/run.js';
import { combinations } from '../../../src/solvers/halfspace/combinations.js';
import { encodeFrame } from '../../../src/solvers/halfspace/features.js';
import { Kernel } from '../../../src/solvers/halfspace/kernel.js';
import { LevelBounds } from '../../../src/solvers/halfspace/levels.js';
import { exactWeights } from '../../../src/solvers/halfspace/weights.js';
import { runs } from '../../property.js';
import { frameOf, patternsOn } from './tables.js';

const ROWS = 11;
const column = (cell) => fc.noBias(fc.array(cell, { minLength: ROWS, maxLength: ROWS }));
const numbers = column(fc.integer({ min: -1, max: 7 })).map((all: any[]) =>
  [0, 1, ...all.slice(2)].map((value) => (value < 0 ? NaN : value)),
);
const levels = column(fc.constantFrom('a', 'b', 'c')).map((all) => ['a', 'b', 'c', ...all.slice(3)]);
/** Its features are two numbers (0 and 1), the levels of one category (2 to 4), and those of another (5 to 7). */
const table = fc.tuple(numbers, numbers, levels, levels);
const rowWeights = column(fc.integer({ min: -5, max: 5 }));

async function kernelOf(cells, weights, signs?) {
  const space = await withRun({}, async (run) => encodeFrame(frameOf(cells), run));
  const problem = { space, weights: exactWeights(weights.map(BigInt)), signs };
  return { kernel: new Kernel(problem, (score) => score), problem };
}

const valuesOf = (cells, feature: number): number[] =>
  feature < 2
    ? cells[feature]
    : cells[feature < 5 ? 2 : 3].map((level) => +(level === 'abc'[(feature - 2) % 3]));

/** The best score on some features, by Splitting. */
function bestScore(cells, subset: number[], weights: number[]) {
  const patterns = patternsOn(
    subset.map((feature) => valuesOf(cells, feature)),
    ROWS,
  );
  return Math.max(...patterns.map((fires) => weights.reduce((sum, w, row) => sum + w * +fires[row], 0)));
}

test('the bound for a prefix and a level is that of the gathered subset', async () => {
  const signs = fc.tuple(fc.integer({ min: -1, max: 1 }), fc.integer({ min: -1, max: 1 }));
  const property = fc.asyncProperty(table, rowWeights, signs, async (cells, weights, signed) => {
    const [quick, plain] = [await kernelOf(cells, weights, signed), await kernelOf(cells, weights, signed)];
    for (const prefix of [[0], [1], [0, 1], [0, 2], [0, 1, 3]])
      for (const level of [4, 5, 6, 7])
        expect(quick.kernel.boundWith(prefix, level)).toBe(plain.kernel.gather([...prefix, level]));
  });
  await fc.assert(property, runs(60));
});

test('no rule on a prefix and a level beats their bound', async () => {
  const property = fc.asyncProperty(table, rowWeights, async (cells, weights: any) => {
    const { kernel } = await kernelOf(cells, weights);
    for (const prefix of [[], [2], [2, 3], [0], [0, 3]])
      for (const level of [4, 6])
        expect(kernel.boundWith(prefix, level)).toBeGreaterThanOrEqual(
          bestScore(cells, [...prefix, level], weights),
        );
  });
  await fc.assert(property, runs(8));
});

test('a range is closed only if none of its subsets beats the cutoff, and rare levels are closed together', async () => {
  let closed = 0;
  const order = fc.shuffledSubarray([3, 4, 5, 6, 7], { minLength: 3, maxLength: 3 });
  const property = fc.asyncProperty(table, rowWeights, order, async (cells, weights: any, order) => {
    const { kernel, problem } = await kernelOf(cells, weights);
    const levels = new LevelBounds(problem, kernel);
    for (const [prefix, left] of [
      [[], 1],
      [[], 2],
      [[0], 1],
      [[2], 2],
    ] as [number[], number][]) {
      const [round, to] = [{ size: prefix.length + left, count: 0 }, order.length - left + 1];
      const range = { bound: 0n, priority: 0, round, prefix, order: Int32Array.from(order), from: 0, to };
      for (const places of combinations(order.length, left)) {
        const score = bestScore(cells, [...prefix, ...places.map((at) => order[at])], weights);
        expect(levels.firstUnbounded(range, score - 1)).toBeLessThanOrEqual(places[0]);
      }
      const perfect = weights.reduce((sum, weight) => sum + Math.max(weight, 0), 0);
      closed += +(left > 1 && levels.firstUnbounded(range, 2 * perfect) === to);
    }
  });
  await fc.assert(property, runs(12));
  expect(closed).toBeGreaterThan(0);
});

test('the bound on two added levels is attained', async () => {
  const cells = [[...'aaaaaabbccc']];
  const { kernel, problem } = await kernelOf(cells, [-3, -3, -3, -3, -3, -3, 2, 1, 1, 1, 2]);
  const range = { round: { size: 2 }, prefix: [], order: Int32Array.of(2, 1), from: 0, to: 1 } as any;
  const levels = new LevelBounds(problem, kernel);
  expect([levels.firstUnbounded(range, 6), levels.firstUnbounded(range, 7)]).toEqual([0, 1]);
});
