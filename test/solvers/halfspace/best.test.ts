import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withRun } from '../../../src/runtime/run.js';
import { bestUnit, scoreBound } from '../../../src/solvers/halfspace/best.js';
import { encodeFrame } from '../../../src/solvers/halfspace/features.js';
import { Search } from '../../../src/solvers/halfspace/search.js';
import { ruleSolver } from '../../../src/solvers/halfspace/subtree.js';
import { exactWeights } from '../../../src/solvers/halfspace/weights.js';
import { runs, SEED } from '../../property.js';
import { simulatedRun } from '../simulated.js';
import { bestHalfspace } from './arrangement.js';
import { bruteForce, degenerateTable, frameOf, signedWeights } from './tables.js';

function withProblem(cells, weights, boxes, work, threads = 1) {
  const frame = frameOf(cells);
  return withRun({ threads }, (run) =>
    work({ space: encodeFrame(frame, run), weights: exactWeights(weights), boxes }, run, frame),
  );
}

const best = (cells, weights, fanIn, boxes = 'auto', threads = 1): Promise<any> =>
  withProblem(cells, weights, boxes, (problem, run, frame) => bestUnit(frame, problem, fanIn, run), threads);

const table = (rows: number, columns: number) =>
  fc.tuple(degenerateTable(rows, columns), signedWeights(rows));

/** The column of each feature. A numeric one counts once, though its missing values have a condition of their own. */
function columnsUsed({ conditions, terms }: any, cells): number[] {
  const columns = [...conditions, ...terms].map(({ column }) => Number(column.slice(1)));
  return columns.filter(
    (column, at) => typeof cells[column][0] === 'string' || columns.indexOf(column) === at,
  );
}

describe.each([
  { fanIn: 1, rows: 12, columns: 3, count: 80 },
  { fanIn: 2, rows: 10, columns: 3, count: 80 },
  { fanIn: 3, rows: 8, columns: 3, count: 60 },
  { fanIn: 4, rows: 8, columns: 4, count: 25 },
])('fan-in $fanIn', ({ fanIn, rows, columns, count }) => {
  test('agrees with Splitting on the score and the fewest features, with boxes on and off', async () => {
    const property = fc.asyncProperty(table(rows, columns), async ([cells, weights]) => {
      const truth = bruteForce(cells, weights, fanIn);
      for (const boxes of ['plain', 'strata', 'never']) {
        const { unit, score, upperBound, stopped } = await best(cells, weights, fanIn, boxes);
        expect(upperBound).toBe(truth.score);
        if (score < upperBound) {
          // Only a column of ten digits or more can need more than doubles hold.
          expect(stopped).toBe('precision');
          expect(cells.flat().some((value) => Math.abs(value as number) > 1e8)).toBe(true);
        } else expect([stopped, columnsUsed(unit, cells).length]).toEqual([undefined, truth.size]);
      }
    });
    await fc.assert(property, runs(count));
  });
});

test('a solitary column is used alone or not at all, in the rule and in the bound', async () => {
  const property = fc.asyncProperty(
    table(8, 4),
    fc.subarray([0, 1, 2, 3]),
    async ([cells, weights], marked) => {
      const solitary = marked.filter((at) => typeof cells[at][0] === 'number');
      const others = cells.filter((_, at) => !solitary.includes(at));
      const truth = [
        bruteForce(cells, weights, 1),
        ...(others.length ? [bruteForce(others, weights, 3)] : []),
      ]
        .map(({ score }) => score)
        .reduce((a, b) => (a > b ? a : b));
      const columns = frameOf(cells).columns.map((column, at) => ({
        ...column,
        solitary: solitary.includes(at),
      }));
      const frame = { rows: 8, columns };
      await withRun({ threads: 1 }, async (run) => {
        const problem = { space: encodeFrame(frame, run), weights: exactWeights(weights) };
        const { unit, upperBound } = await bestUnit(frame, problem, 3, run);
        const used = columnsUsed(unit, cells);
        expect(upperBound).toBe(truth);
        expect(await scoreBound(problem, 3, 1e12, run)).toBe(truth);
        expect(used.length > 1 && used.some((at) => solitary.includes(at))).toBe(false);
      });
    },
  );
  await fc.assert(property, runs(40));
});

/** Tries every line through two points, with the points on it split every way that a slight turn can. */
function bestLine(x: number[], y: number[], weights: number[]) {
  let most = Math.max(
    0,
    weights.reduce((a, b) => a + b),
  );
  for (let i = 0; i < x.length; i++) {
    for (let j = 0; j < x.length; j++) {
      const [dx, dy] = [x[j] - x[i], y[j] - y[i]];
      if (!dx && !dy) continue;
      let left = 0;
      const along = new Map<number, number>();
      weights.forEach((weight, p) => {
        const side = dx * (y[p] - y[i]) - dy * (x[p] - x[i]);
        const place = dx * x[p] + dy * y[p];
        if (side > 0) left += weight;
        if (side === 0) along.set(place, (along.get(place) ?? 0) + weight);
      });
      const sums = [0];
      for (const [, weight] of [...along].sort((a, b) => a[0] - b[0])) sums.push(sums.at(-1)! + weight);
      most = Math.max(most, left + Math.max(...sums), left + sums.at(-1)! - Math.min(...sums));
    }
  }
  return BigInt(most);
}

const integers = (rows: number, min: number, max: number) =>
  fc.noBias(fc.array(fc.integer({ min, max }), { minLength: rows, maxLength: rows }));

test('agrees with a sweep over lines on correlated tables of 120 rows with outliers', async () => {
  const columns = fc
    .constantFrom(3, 12, 1000)
    .chain((most) => fc.tuple(integers(120, 0, most), integers(120, 0, most)));
  const property = fc.asyncProperty(
    columns,
    integers(120, -4, 4),
    fc.nat(3),
    fc.nat(3),
    async ([a, b], weights, slope, outlier) => {
      const x = a.map((value, row) => (row < outlier ? (value - 1) * 3e6 : value));
      const y = b.map((value, row) => value + slope * a[row]);
      for (const boxes of ['auto', 'plain', 'strata', 'never']) {
        const { score, stopped } = await best([x, y], weights.map(BigInt), 2, boxes);
        expect([score, stopped]).toEqual([bestLine(x, y, weights), undefined]);
      }
    },
  );
  await fc.assert(property, runs(40));
});

test.each([
  { fanIn: 3, rows: 30, count: 8 },
  { fanIn: 4, rows: 22, count: 6 },
  { fanIn: 5, rows: 18, count: 4 },
  { fanIn: 6, rows: 16, count: 3 },
  { fanIn: 7, rows: 15, count: 2 },
  { fanIn: 8, rows: 13, count: 2 },
])(
  'agrees with a walk over the arrangement at fan-in $fanIn on $rows rows',
  async ({ fanIn, rows, count }) => {
    const column = fc.constantFrom(1, 2, 5, 1000).chain((most) => integers(rows, 0, most));
    const columns = fc.array(column, { minLength: fanIn, maxLength: fanIn });
    const property = fc.asyncProperty(fc.noBias(columns), integers(rows, -9, 9), async (cells, weights) => {
      // The last row is the midpoint of the first two, with the other label, so that no rule is perfect.
      const doubled = cells.map((values) => values.map((value) => 2 * value).with(-1, values[0] + values[1]));
      const signed = weights.with(0, 9).with(1, 8).with(-1, -9);
      const truth = bestHalfspace(doubled, signed);
      // In more dimensions, boxes on so few points take minutes.
      for (const boxes of fanIn < 5 ? ['plain', 'strata', 'never'] : ['auto']) {
        const { score, upperBound } = await best(doubled, signed.map(BigInt), fanIn, boxes);
        expect([score, upperBound]).toEqual([truth, truth]);
      }
    });
    await fc.assert(property, runs(count));
  },
);

test.each([
  [3, 70],
  [4, 40],
  [5, 22],
])('boxes and cones prove the same bound at fan-in %i on %i rows', async (fanIn, rows) => {
  const property = fc.asyncProperty(fc.noBias(table(rows, fanIn)), async ([cells, signed]) => {
    const weights = signed.map((weight) => weight % 10n);
    const [plain, strata, cones] = await Promise.all(
      ['plain', 'strata', 'never'].map((mode) => best(cells, weights, fanIn, mode)),
    );
    expect([plain.upperBound, strata.upperBound]).toEqual([cones.upperBound, cones.upperBound]);
  });
  await fc.assert(property, runs(20));
});

/** Small enough to solve at once, large enough to take many strides of the kernel. */
const noise = (rows: number, columns: number, seed: number, most = 30) => {
  const [[signs, ...cells]] = fc.sample(
    fc.array(integers(rows, 0, most), { minLength: columns + 1, maxLength: columns + 1 }),
    { seed: 1000 * SEED + seed, numRuns: 1 },
  );
  return { cells, weights: signs.map((value) => (value % 2 ? 1n : -1n)) };
};

test.each(['plain', 'never'])('wherever a search is stopped, its bound holds (boxes: %s)', async (boxes) => {
  let informative = 0;
  for (let seed = 0; seed < 6; seed++) {
    const { cells, weights } = noise(70, 3 + (seed % 2), seed);
    const { score } = await best(cells, weights, 3);
    await withProblem(cells, weights, boxes, async (problem, run) => {
      const search = new Search(problem, 3, run);
      const trivial = search.upperBound;
      for (let work = 1; !search.finished; work += 100_000) {
        await search.advance({ work });
        expect(search.best.score).toBeLessThanOrEqual(score);
        expect(search.upperBound).toBeGreaterThanOrEqual(score);
        if (!search.finished && search.upperBound < trivial) informative++;
      }
      expect(search.upperBound).toBe(score);
      for (const work of [1e4, 2e5, 1e6])
        expect(await scoreBound(problem, 3, work, run)).toBeGreaterThanOrEqual(score);
    });
  }
  expect(informative).toBeGreaterThan(0);
});

test('a budget too small for the proof still buys a bound', async () => {
  const { cells, weights } = noise(400, 4, 1, 999);
  const { score } = await best(cells, weights, 4);
  const fractions = [];
  const bound = await withProblem(cells, weights, 'auto', (problem, run) =>
    scoreBound(problem, 4, 8e6, run, (fraction) => fractions.push(fraction)),
  );
  expect(fractions).toEqual([...fractions].sort((a, b) => a - b));
  expect(fractions.at(-1)).toBeGreaterThan(0.5);
  expect(bound).toBeGreaterThan(score);
  expect(bound).toBeLessThan(BigInt(weights.filter((weight) => weight > 0n).length));
});

test.each(['plain', 'never'])(
  'cells handed from one thread to another lose no rule (boxes: %s)',
  async (boxes) => {
    for (let seed = 0; seed < 4; seed++) {
      const { cells, weights } = noise(250, 3, seed, 99);
      cells[1] = cells[1].map((value, row) => value + 2 * cells[0][row]);
      const { run, calls } = simulatedRun(ruleSolver, { workers: 3, tick: 5 });
      const frame = frameOf(cells);
      const problem: any = { space: encodeFrame(frame, run), weights: exactWeights(weights), boxes };
      expect(await bestUnit(frame, problem, 3, run)).toEqual(await best(cells, weights, 3, boxes));
      expect(calls.flatMap(({ input }) => input.request?.nodes ?? []).filter(({ cell }) => cell)).not.toEqual(
        [],
      );
    }
  },
);

test('a search that is saved at any moment goes on to the same rule, with the subsets counted right', async () => {
  const { cells, weights } = noise(60, 6, 2);
  const { run } = simulatedRun(ruleSolver, { workers: 2, tick: 5 });
  const problem = { space: encodeFrame(frameOf(cells), run), weights: exactWeights(weights) };
  const search = new Search(problem, 3, run);
  const saved = [];
  expect(search.remaining).toBe(6 + 15 + 20);
  await search.advance({ onProgress: () => saved.push(structuredClone(search.snapshot)) });
  expect([saved.length > 3, search.remaining]).toEqual([true, 0]);
  for (const snapshot of saved) {
    const second = new Search(problem, 3, simulatedRun(ruleSolver, { tick: 0 }).run);
    second.restore(snapshot);
    await second.advance();
    expect([second.upperBound, second.best.subset]).toEqual([search.best.score, search.best.subset]);
  }
});

test('any number of threads gives the same unit, and a tie goes to the earlier columns', async () => {
  const { cells, weights } = noise(500, 5, 3, 199);
  const twice = [...cells, ...cells.toReversed().slice(0, 2)];
  const [one, two, three] = [
    await best(twice, weights, 4, 'auto', 1),
    await best(twice, weights, 4, 'auto', 2),
    await best(twice, weights, 4, 'auto', 3),
  ];
  expect(one.stopped).toBeUndefined();
  expect(two).toEqual(one);
  expect(three).toEqual(one);
  expect(one.unit.terms.every(({ column }) => column < 'c5')).toBe(true);
});

test('an optimum that lives on rounding noise is not called optimal', async () => {
  const { cells, weights } = noise(200, 1, 5, 400);
  const celsius = cells[0].map((value) => value / 10);
  const fahrenheit = celsius.map((value) => (value * 9) / 5 + 32);
  const alone = await best([celsius], weights, 1);
  const both = await best([celsius, fahrenheit], weights, 2);
  expect(both).toMatchObject({ stopped: 'precision', score: alone.score, unit: alone.unit });
  expect(both.upperBound).toBeGreaterThan(alone.score);
});

test('cells that differ only beyond a double are told apart by the proof', async () => {
  const values = Float64Array.of(2 ** 53, 2 ** 53, 1);
  const frame = {
    rows: 3,
    columns: [{ type: 'number' as const, name: 'x', values, typed: new Map([[1, '9007199254740993']]) }],
  };
  const result = await withRun({}, (run) =>
    bestUnit(frame, { space: encodeFrame(frame, run), weights: exactWeights([-1n, 1n, -1n]) }, 1, run),
  );
  expect(result).toMatchObject({ score: 0n, upperBound: 1n, stopped: 'precision' });
});

test('integers past the range of doubles are still searched exactly', async () => {
  const cells = [
    [1e-200, 2e-200, 3e200, 4e200, 1, 2],
    [3e150, 1e-150, 2, 5, 1e-100, 7e150],
  ];
  for (let signs = 0; signs < 64; signs += 3) {
    const weights = cells[0].map((_, row) => ((signs >> row) & 1 ? 1n : -1n));
    expect((await best(cells, weights, 2, 'plain')).upperBound).toBe(bruteForce(cells, weights, 2).score);
  }
});

test('coefficients whose ratio exceeds the range of doubles still give a rule', async () => {
  const cells = [
    [0, 3e-12, 0],
    [0, -1e300, 1e300],
  ];
  expect(await best(cells, [-1n, 1n, 1n], 2)).toMatchObject({ score: 2n, upperBound: 2n });
});

test('values of any magnitude give a rule within a true bound', async () => {
  const magnitude = fc.constantFrom(0, 1, 3e-12, 7e-200, 2e-307, 5e-324, 4e150, 1e300, Number.MAX_VALUE);
  const value = fc.tuple(magnitude, fc.constantFrom(-1, 1)).map(([size, sign]) => sign * size + 0);
  const column = fc.array(value, { minLength: 5, maxLength: 5 });
  const tables = fc.array(column, { minLength: 2, maxLength: 3 });
  const property = fc.asyncProperty(tables, signedWeights(5), async (cells, weights) => {
    const { score, upperBound, stopped } = await best(cells, weights, 3);
    expect(upperBound).toBe(bruteForce(cells, weights, 3).score);
    expect(stopped).toBe(score < upperBound ? 'precision' : undefined);
  });
  await fc.assert(property, runs(60));
});

test('a fan-in past the limit is refused', async () => {
  const { cells, weights } = noise(10, 9, 0);
  await expect(best(cells, weights, 9)).rejects.toThrow(/at most 8/);
});
