/** Strata, outliers, samples of the rows, cells that are saved and opened again, and the bound that rises beside a search. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bestUnit } from '../../../src/solvers/halfspace/best.js';
import { combinations } from '../../../src/solvers/halfspace/combinations.js';
import { encodeFrame } from '../../../src/solvers/halfspace/features.js';
import { bestConstant, coarseCutoff, maxScore } from '../../../src/solvers/halfspace/problem.js';
import { priceRecall } from '../../../src/solvers/halfspace/recall.js';
import { Screen } from '../../../src/solvers/halfspace/screen.js';
import { Search } from '../../../src/solvers/halfspace/search.js';
import { ruleSolver } from '../../../src/solvers/halfspace/subtree.js';
import { exactWeights } from '../../../src/solvers/halfspace/weights.js';
import { runs, stream } from '../../property.js';
import { simulatedRun } from '../simulated.js';
import { bestHalfspace } from './arrangement.js';
import { frameOf } from './tables.js';

const plainRun = () => simulatedRun(ruleSolver, { tick: 0 }).run;
const list = <T>(length: number, cell: fc.Arbitrary<T>) =>
  fc.noBias(fc.array(cell, { minLength: length, maxLength: length }));

/** Columns with few values, unevenly spaced or rare, and then columns with many, which may be tied or far apart. */
function mixedTable(rows: number, few: number, many: number) {
  const values = fc.constantFrom([0, 1], [0, 0, 0, 1], [1, 2, 3], [0, 1, 50], [-4, 0, 1, 2]);
  const discrete = values.chain((all) => list(rows, fc.constantFrom(...all)));
  const continuous = fc.constantFrom(6, 20, 1000).chain((max) => list(rows, fc.integer({ min: 0, max })));
  const parts = fc.tuple(
    list(few, discrete),
    list(many, continuous),
    list(rows, fc.integer({ min: -4, max: 4 })),
  );
  return fc.tuple(parts, fc.nat(3)).map(([[left, right, noise], signal]) => ({
    cells: [...left, ...right] as number[][],
    // A column that decides its rows outright needs a weight far beyond the others.
    weights: noise.map(
      (weight, row) => weight + signal * Math.sign(left[0][row] - 0.5) * +(signal > 1 || row % 2),
    ),
  }));
}

function problemOf(cells, weights: number[], rest = {}): any {
  const space = encodeFrame(frameOf(cells), plainRun());
  return { space, weights: exactWeights(weights.map(BigInt)), ...rest };
}

/** A node that goes straight to the kernel. */
function nodeOn(problem, subset: number[]) {
  return { bound: -maxScore(problem), priority: 0, round: { size: subset.length, count: 1 }, subset };
}

/** With a target just short of the optimum, every cell is dropped but those of the best rules. */
async function solve(problem, target?: bigint) {
  const search = new Search(problem, problem.space.features.length, plainRun());
  if (target !== undefined) search.skipUpTo(target);
  await search.advance();
  return { score: search.best.score, upperBound: search.upperBound, work: search.work };
}

test.each([
  { few: 1, many: 1, rows: 40, count: 20 },
  { few: 2, many: 1, rows: 26, count: 20 },
  { few: 1, many: 2, rows: 26, count: 20 },
  { few: 2, many: 2, rows: 18, count: 10 },
  { few: 3, many: 1, rows: 18, count: 10 },
])(
  'strata of $few columns beside $many agree with a walk over the arrangement',
  async ({ few, many, rows, count }) => {
    const property = fc.asyncProperty(mixedTable(rows, few, many), async ({ cells, weights }) => {
      const truth = bestHalfspace(cells, weights);
      for (const target of [undefined, truth - 1n])
        expect(await solve(problemOf(cells, weights, { boxes: 'strata' }), target)).toMatchObject({
          score: truth,
          upperBound: truth,
        });
    });
    await fc.assert(property, runs(count));
  },
);

test.each([
  { few: 2, many: 1, rows: 200 },
  { few: 1, many: 2, rows: 120 },
  { few: 3, many: 1, rows: 90 },
  { few: 2, many: 2, rows: 70 },
])(
  'strata of $few columns beside $many agree with the cones under signs, a recall and missing values',
  async ({ few, many, rows }) => {
    const goals = fc.record({
      signs: list(few + many, fc.constantFrom(0, 0, 1, -1)),
      percent: fc.option(fc.nat(50), { freq: 2, nil: undefined }),
      missing: fc.constantFrom(0, 0, 7),
      scale: fc.constantFrom(1n, 10n ** 12n),
    });
    const property = fc.asyncProperty(mixedTable(rows, few, many), fc.noBias(goals), async (table, goal) => {
      const cells = table.cells.with(
        -1,
        table.cells.at(-1).map((value, row) => (row < goal.missing ? NaN : value)),
      );
      const signed = table.weights.map((weight, row) => BigInt(weight) * (goal.scale + BigInt(row % 2)));
      const positives = signed.reduce((sum, weight) => (weight > 0n ? sum + weight : sum), 0n);
      const stakes =
        goal.percent === undefined
          ? { weights: exactWeights(signed) }
          : priceRecall(signed, (positives * BigInt(goal.percent)) / 100n, positives / 2n);
      const problem = problemOf(cells, [], { ...stakes, signs: goal.signs });
      const { score } = await solve({ ...problem, boxes: 'never' });
      for (const boxes of ['auto', 'strata'])
        for (const target of [undefined, score - 1n])
          expect(await solve({ ...problem, boxes }, target)).toMatchObject({ score, upperBound: score });
    });
    await fc.assert(property, runs(10));
  },
);

test('outliers on several columns neither hide a rule nor stall the boxes', async () => {
  const columns = list(3, list(60, fc.integer({ min: 0, max: 300 })));
  const outliers = list(4, fc.tuple(fc.nat(2), fc.constantFrom(-1e12, 999999999, 1e12)));
  const inputs = fc.tuple(columns, outliers, list(60, fc.integer({ min: -3, max: 3 })));
  const property = fc.asyncProperty(inputs, async ([plain, far, weights]) => {
    const cells = plain.map((values, at) =>
      values.map((value, row) => (far[row]?.[0] === at ? far[row][1] : value)),
    );
    const { score } = await solve(problemOf(cells, weights, { boxes: 'never' }));
    const boxes = await solve(problemOf(cells, weights, { boxes: 'plain' }), score - 1n);
    expect(boxes).toMatchObject({ score, upperBound: score });
    expect(boxes.work).toBeLessThan(3e7);
  });
  await fc.assert(property, runs(12));
});

test('a sample of the rows rules out a poor subset, and never one that beats the cutoff', async () => {
  let ruledOut = 0;
  const columns = list(3, list(400, fc.integer({ min: 0, max: 99 })));
  const goals = fc.record({
    signs: list(4, fc.constantFrom(0, 0, 1)),
    flips: fc.nat(5),
    missing: fc.nat(3),
    scale: fc.constantFrom(1n, 10n ** 12n),
  });
  const property = fc.asyncProperty(
    columns,
    fc.noBias(goals),
    async ([a, b, c], { signs, flips, missing, scale }) => {
      const cells = [
        a,
        b.map((value, row) => (row % 50 < 1 && row < 50 * missing ? NaN : value)),
        a.map((value, row) => value + (c[row] % 5)),
        c.map((value) => 'yn'[value % 2]),
      ];
      const signed = a.map(
        (value, row) => (value + b[row] > 99 !== row < flips ? 1n : -1n) * BigInt(1 + (row % 2)) * scale + 1n,
      );
      const problem = problemOf(cells, [], { weights: exactWeights(signed), signs });
      const screen = new Screen(problem);
      const incumbent = { subset: [0, 1], vector: [1n, 1n, 0n] };
      const cutoffs = [];
      for (const subset of [
        [0, 1],
        [1, 2],
        [0, 1, 3],
        [1, 2, 3],
        [0, 2],
      ]) {
        const search = new Search({ ...problem, boxes: 'never' }, subset.length, plainRun());
        search.restore({ open: [nodeOn(problem, subset)] });
        await search.advance();
        cutoffs.push(coarseCutoff(problem, search.best.score - 1n));
        expect(screen.rulesOut(subset, cutoffs.at(-1), incumbent)).toBe(false);
      }
      ruledOut += +screen.rulesOut([0, 2], cutoffs[0], incumbent);
    },
  );
  await fc.assert(property, runs(16));
  expect(ruledOut).toBeGreaterThan(0);
});

test('on a table wide enough for scouting, the best subset is that of a search of each subset alone', async () => {
  const columns = list(23, list(24, fc.integer({ min: 0, max: 3 })));
  const property = fc.asyncProperty(
    columns,
    list(24, fc.integer({ min: -3, max: 3 })),
    async (cells, weights) => {
      const problem = problemOf(cells, weights);
      const subsets = [1, 2, 3].flatMap((size) => [...combinations(problem.space.features.length, size)]);
      const [planned, listed] = [new Search(problem, 3, plainRun()), new Search(problem, 3, plainRun())];
      listed.restore({ open: subsets.map((subset) => nodeOn(problem, subset)) });
      await Promise.all([planned.advance(), listed.advance()]);
      expect([planned.upperBound, planned.best.subset]).toEqual([listed.best.score, listed.best.subset]);
    },
  );
  await fc.assert(property, runs(8));
});

/** Expands each node a little on a new subtree solver, and takes back what that holds. Gives every node that it met. */
function searchAfresh(problem, best: bigint) {
  const question = { ...problem, largest: problem.space.features.length };
  let [incumbent, open] = [bestConstant(problem), [...ruleSolver.root(question)]];
  const met = [];
  while (open.length > 0) {
    expect(met.push(open.pop())).toBeLessThan(5000);
    const budget = { target: 1n - best, wanted: met.length % 3, isSpent: (work) => work > 2e5 };
    const { found, ...left } = ruleSolver
      .start(question)
      .expand([structuredClone(met.at(-1))], incumbent, budget);
    if (found?.score > incumbent.score) incumbent = found;
    open = [...open, ...left.open, ...left.held];
    if (incumbent.score < best) expect(open.some(({ bound }) => bound <= -best)).toBe(true);
  }
  return { score: incumbent.score, met };
}

test.each([
  ['plain', 0, 3, 200],
  ['strata', 2, 2, 120],
  ['never', 1, 3, 60],
])(
  'cells that are held or spared mean the same to a new solver (boxes: %s)',
  async (boxes, few, many, rows) => {
    let cells = 0;
    const property = fc.asyncProperty(mixedTable(rows, few || 1, many), async (table) => {
      const problem = problemOf(table.cells.slice(few ? 0 : 1), table.weights, { boxes });
      const { score } = await solve(problem);
      const afresh = searchAfresh(problem, score);
      expect(afresh.score).toBe(score);
      cells += afresh.met.filter(({ cell }) => cell).length;
    });
    await fc.assert(property, runs(12));
    expect(cells).toBeGreaterThan(0);
  },
);

test.each([0, 2])(
  'the bound rises while most subsets are unvisited, and holds at any stop (%i workers)',
  async (workers) => {
    const random = stream(23);
    const cells = Array.from({ length: 5 }, () =>
      Array.from({ length: 700 }, () => Math.floor(1000 * random())),
    );
    const weights = cells[0].map((value) => (value + 9000 * random() > 5000 ? 1 : -1));
    const [frame, problem] = [frameOf(cells), problemOf(cells, weights)];
    const whole = await bestUnit(frame, problem, 4, plainRun());
    const errors = (score: bigint) => Number(maxScore(problem) - score);

    const bounds: [fraction: number, bound: bigint][] = [];
    const { run } = simulatedRun(ruleSolver, { workers, tick: 20 });
    const watch = (_size, fraction, _score, bound) => void bounds.push([fraction, bound]);
    expect(await bestUnit(frame, problem, 4, run, watch)).toEqual(whole);
    const reported = bounds.map(([, bound]) => errors(bound));
    expect(reported).toEqual(reported.toSorted((a, b) => a - b));
    expect(reported.at(-1)).toBeLessThanOrEqual(errors(whole.score));
    expect(bounds.some(([fraction, bound]) => fraction < 0.7 && errors(bound) > 0)).toBe(true);

    for (const share of [0.1, 0.5]) {
      const { run: limited } = simulatedRun(ruleSolver, { workers, tick: 20, deadline: share * run.now() });
      const { upperBound, stopped } = await bestUnit(frame, problem, 4, limited);
      expect([upperBound >= whole.score, stopped]).toEqual([true, 'time-limit']);
    }
  },
);
