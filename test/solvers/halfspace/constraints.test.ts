/** The search under signs and a recall constraint, against every dichotomy. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withRun } from '../../../src/runtime/run.js';
import { bestUnit } from '../../../src/solvers/halfspace/best.js';
import { combinations } from '../../../src/solvers/halfspace/combinations.js';
import { encodeFrame } from '../../../src/solvers/halfspace/features.js';
import { priceRecall } from '../../../src/solvers/halfspace/recall.js';
import { Search } from '../../../src/solvers/halfspace/search.js';
import { splitting } from '../../../src/solvers/halfspace/splitting.js';
import { exactWeights } from '../../../src/solvers/halfspace/weights.js';
import { runs, SEED } from '../../property.js';
import { degenerateTable, featuresOf, frameOf, signedWeights } from './tables.js';

const sum = (values) => values.reduce((a, b) => a + b, 0n);
const missesOf = (weights, fires) => sum(weights.filter((weight, row) => weight > 0n && !fires[row]));
const quietOf = (weights, fires) => -sum(weights.filter((weight, row) => weight < 0n && !fires[row]));

/** Whether some vector has a positive product with every row, by Fourier and Motzkin's elimination. */
function isFeasible(rows: bigint[][]) {
  for (let column = rows[0].length - 1; column >= 0; column--) {
    const [above, below] = [rows.filter((row) => row[column] > 0n), rows.filter((row) => row[column] < 0n)];
    const blends = above.flatMap((a) =>
      below.map((b) => a.map((entry, at) => b[at] * a[column] - entry * b[column])),
    );
    if (column === 0) return blends.length === 0 && rows.every((row) => row[0] !== 0n);
    rows = [...rows.filter((row) => row[column] === 0n), ...blends];
  }
}

/** Every way to fire that some unit within the signs has. */
function patterns(cells, signs, fanIn) {
  const rows = cells[0].length;
  const features = cells.flatMap((column, at) =>
    featuresOf([column]).map((values) => ({ values, sign: signs[at] })),
  );
  const subsets = [...Array(fanIn + 1).keys()].flatMap((size) => [...combinations(features.length, size)]);
  return subsets.flatMap((subset) => {
    const used = subset.map((at) => features[at]);
    const present = [...Array(rows).keys()].filter((row) =>
      used.every(({ values }) => !Number.isNaN(values[row])),
    );
    const points = present.map((row) => used.map(({ values }) => values[row]));
    const whole = points.map((point) => [...point.map((value) => BigInt(Math.round(value * 1e6))), 1n]);
    const orthant = used.flatMap(({ sign }, at) =>
      sign ? [[...used, 0].map((_, j) => BigInt(j === at ? sign : 0))] : [],
    );
    const splits = present.length ? splitting(points, used.length).map(({ fires }) => fires) : [[]];
    return splits
      .filter(
        (fires) =>
          orthant.length === 0 ||
          isFeasible([
            ...orthant,
            ...whole.map((point, at) => point.map((entry) => (fires[at] ? entry : -entry))),
          ]),
      )
      .flatMap((fires) =>
        [false, true].map((missingFires) =>
          Array.from({ length: rows }, (_, row) => fires[present.indexOf(row)] ?? missingFires),
        ),
      );
  });
}

function problemOf(frame, weights, { spare, signs, boxes, guess = 0n }, run) {
  const goal = spare === undefined ? { weights: exactWeights(weights) } : priceRecall(weights, spare, guess);
  return { space: encodeFrame(frame, run), ...goal, signs, boxes };
}

function best(cells, weights, fanIn, goal, threads = 1) {
  const frame = frameOf(cells);
  return withRun({ threads }, (run) => bestUnit(frame, problemOf(frame, weights, goal, run), fanIn, run));
}

const inlier = (cells) => cells.flat().every((value) => !(Math.abs(value) > 1e6));
const signsFor = (columns) => fc.array(fc.constantFrom(1, -1, 0), { minLength: columns, maxLength: columns });
const numericOnly = (cells, signs) => signs.map((sign, at) => (typeof cells[at][0] === 'string' ? 0 : sign));
const spareOf = (weights, percent) => (missesOf(weights, []) * BigInt(percent)) / 100n;

describe.each([
  { fanIn: 1, rows: 12, count: 40 },
  { fanIn: 2, rows: 9, count: 40 },
  { fanIn: 3, rows: 6, count: 15 },
])('fan-in $fanIn', ({ fanIn, rows, count }) => {
  test.each([
    ['a recall', true, false],
    ['signs', false, true],
    ['both', true, true],
  ])('agrees with every dichotomy under %s', async (_, hasRecall, hasSigns) => {
    const tables = fc.noBias(degenerateTable(rows, 3).filter(inlier));
    const inputs = fc.tuple(tables, signedWeights(rows), signsFor(3), fc.nat(70), fc.nat(rows));
    const property = fc.asyncProperty(inputs, async ([cells, weights, drawn, percent, guess]) => {
      const signs = numericOnly(cells, hasSigns ? drawn : [0, 0, 0]);
      const spare = hasRecall ? spareOf(weights, percent) : undefined;
      const countScore = (fires) =>
        hasRecall
          ? missesOf(weights, fires) > spare
            ? -1n
            : quietOf(weights, fires)
          : sum(weights.filter((_, row) => fires[row]));
      const truth = patterns(cells, signs, fanIn)
        .map(countScore)
        .reduce((a, b) => (a > b ? a : b));
      for (const boxes of ['plain', 'strata', 'never']) {
        const { unit, fires, upperBound, stopped } = await best(cells, weights, fanIn, {
          spare,
          signs,
          boxes,
          guess: BigInt(guess),
        });
        expect([countScore(fires), upperBound, stopped]).toEqual([truth, truth, undefined]);
        for (const { column, coefficient } of unit.terms)
          expect(signs[column.slice(1)] * coefficient).not.toBeLessThan(0);
      }
    });
    await fc.assert(property, runs(count));
  });
});

const integers = (rows, min, max) =>
  fc.noBias(fc.array(fc.integer({ min, max }), { minLength: rows, maxLength: rows }));

test.each([
  [2, 150],
  [3, 60],
])(
  'boxes and cones prove the same at fan-in %i on %i rows with outliers and missing values',
  async (fanIn, rows) => {
    const columns = fc.array(integers(rows, 0, 300), { minLength: fanIn, maxLength: fanIn });
    const inputs = fc.tuple(
      columns,
      integers(rows, -3, 3),
      signsFor(fanIn),
      fc.nat(60),
      fc.nat(3),
      fc.nat(9),
    );
    const property = fc.asyncProperty(
      inputs,
      async ([[a, b, ...rest], drawn, signs, percent, outlier, missing]) => {
        const cells = [
          a.map((value, row) => (row < outlier ? (value - 150) * 3e6 : value)),
          b.map((value, row) => (rows - row <= missing ? NaN : value + 2 * a[row])),
          ...rest,
        ];
        const weights = drawn.map(BigInt);
        const goal = { spare: spareOf(weights, percent), signs };
        const [boxes, cones] = [
          await best(cells, weights, fanIn, { ...goal, boxes: 'plain' }),
          await best(cells, weights, fanIn, { ...goal, boxes: 'never' }),
        ];
        expect([boxes.score, boxes.upperBound]).toEqual([cones.score, cones.score]);
        expect(missesOf(weights, boxes.fires)).toBe(missesOf(weights, cones.fires));
      },
    );
    await fc.assert(property, runs(25));
  },
);

test('of the rules with the fewest false alarms on a subset, the one that misses least is taken', async () => {
  const { fires } = await best([[1, 2, 3, 4, 5, 6]], [-1n, -1n, 1n, 1n, 1n, 1n], 1, { spare: 3n });
  expect([...fires]).toEqual([0, 0, 1, 1, 1, 1]);
});

test('wherever a search under a recall constraint is stopped, its bound holds, and two threads agree with one', async () => {
  const [[signs, ...cells]] = fc.sample(fc.array(integers(300, 0, 99), { minLength: 5, maxLength: 5 }), {
    seed: SEED,
    numRuns: 1,
  });
  const weights = signs.map((value) => (value % 3 ? -1n : 1n));
  const goal = { spare: spareOf(weights, 20), guess: 140n };
  const one = await best(cells, weights, 4, goal);
  expect(await best(cells, weights, 4, goal, 2)).toEqual(one);
  await withRun({ threads: 1 }, async (run) => {
    const problem = problemOf(frameOf(cells), weights, goal, run);
    const search = new Search(problem, 4, run);
    for (let work = 1; !search.finished; work += 1e6) {
      await search.advance({ work });
      expect(search.upperBound).toBeGreaterThanOrEqual(one.score);
    }
    expect(search.upperBound).toBe(one.score);
  });
});
