import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { withRun } from '../../../src/runtime/run.js';
import { ResumableDriver } from '../../../src/solvers/resumable.js';
import { packRows } from '../../../src/solvers/scorecard/fields.js';
import { TOLERANCE } from '../../../src/solvers/scorecard/order.js';
import { Proof } from '../../../src/solvers/scorecard/proof.js';
import { fitTotals } from '../../../src/solvers/scorecard/scale.js';
import {
  bestScorecard,
  convexBound,
  fitScale,
  scorecardPath,
} from '../../../src/solvers/scorecard/search.js';
import { scorecardSolver } from '../../../src/solvers/scorecard/subtree.js';
import { layOut } from '../../../src/solvers/scorecard/tree.js';
import { runs, SEED } from '../../property.js';
import { simulatedRun } from '../simulated.js';
import { allCards, isAdmitted, leastLoss, lossOf } from './exhaustive.js';
import { anyOf, constraints, largeProblem, smallProblems, tables, weightings } from './problems.js';

const quiet = (machine = {}) => simulatedRun(scorecardSolver, { tick: 0, ...machine }).run;

function inReverse(problem) {
  const strengths = new Map<number, number>(problem.columns.map(({ input }) => [input, input]));
  const layout = layOut(problem, strengths, new Float64Array(problem.items.length));
  return { problem, rows: packRows(problem), layout };
}

/** The tree alone, with no heuristic card, the inputs in reverse, and a pause after every step. Checks each bound. */
async function bareSearch(problem, optimum = Infinity, step = 1) {
  const driver = new ResumableDriver(scorecardSolver, inReverse(problem), quiet());
  while (!driver.finished) {
    driver.restore(structuredClone(driver.snapshot));
    await driver.advance({ work: driver.work + step });
    if ((driver.bound ?? Infinity) * TOLERANCE > optimum + 1e-11)
      throw new Error('The bound is above the optimum.');
  }
  return driver.incumbent;
}

function expectSound(problem, card) {
  expect([isAdmitted(problem, card), card.scale > 0]).toEqual([true, true]);
  expect(card.loss).toBeCloseTo(lossOf(problem, card), 10);
}

async function agreesWithExhaustiveSearch(problem) {
  const cards = allCards(problem);
  const optimum = Math.min(...cards.map(({ loss }) => loss));
  const { best, bound, finished } = await bestScorecard(problem, quiet());
  const path = await scorecardPath(problem, quiet());
  expect([finished, await bareSearch(problem, optimum)]).toEqual([true, best]);
  if (cards.length === 0) return void expect([best, bound, path]).toEqual([undefined, Infinity, []]);
  expect(best).toMatchObject({ ...cards[0], loss: expect.closeTo(cards[0].loss, 9) });
  expect(Math.max(bound, convexBound(problem))).toBeLessThanOrEqual(optimum + 1e-11);
  expect(bound).toBeGreaterThan(best!.loss - 1e-6);
  expect(path).not.toEqual([]);
  for (const card of [best, ...path]) expectSound(problem, card);
}

describe('the search agrees with exhaustive search', () => {
  const check = (count, table, weighting, constraint) =>
    fc.assert(
      fc.asyncProperty(smallProblems(table, weighting, constraint), agreesWithExhaustiveSearch),
      runs(count),
    );

  test.each(Object.keys(constraints))('constraint: %s', (name) =>
    check(10, tables.plain, weightings.equal, constraints[name]),
  );
  test.each(Object.keys(tables).slice(1))('table: %s', (name) =>
    check(8, tables[name], weightings.equal, constraints.none),
  );
  test.each(Object.keys(weightings).slice(1))('weights: %s', (name) =>
    check(8, anyOf(tables), weightings[name], constraints.none),
  );
  test('with all of these mixed', () => check(50, anyOf(tables), anyOf(weightings), constraints.mixed));

  test('on columns with many bins', async () => {
    const problem = largeProblem(SEED, 100, [20, 3, 18], { maxItems: 2, maxPoints: 1 });
    await agreesWithExhaustiveSearch(problem);
  });
});

test('with points up to 1000, the winner is the same in any order, and no small card beats it', async () => {
  const problems = smallProblems(
    anyOf(tables),
    fc.oneof(weightings.equal, weightings['some 0']),
    constraints.mixed,
  );
  const property = fc.asyncProperty(problems, async (small) => {
    const problem = { ...small, maxPoints: 1000 };
    const [{ best, finished }, rival] = [
      await bestScorecard(problem, quiet()),
      (await bestScorecard(small, quiet())).best,
    ];
    expect([finished, await bareSearch(problem, best?.loss, 1e5)]).toEqual([true, best]);
    if (!best) return void expect(rival).toBeUndefined();
    expectSound(problem, best);
    expect(best.loss).toBeLessThan(rival!.loss + TOLERANCE);
    if (isAdmitted(small, best)) expect(best).toEqual(rival);
  });
  await fc.assert(property, runs(30));
});

test('with room for every item and large points, the best card reaches the convex bound', async () => {
  const problem = largeProblem(SEED, 400, [3, 3, 2], { maxItems: 6, maxPoints: 1000 });
  const { best } = await bestScorecard(problem, quiet());
  expect(best!.loss - convexBound(problem)).toSatisfy((gap: number) => gap >= 0 && gap < 1e-6);
});

test('fitScale gives any points their least loss, in their one form', async () => {
  const points = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 2, maxLength: 2 });
  const property = fc.property(
    smallProblems(anyOf(tables), anyOf(weightings), constraints.none),
    points,
    (problem, [a, b]) => {
      const card = fitScale(problem, [1, 0], [3 * b, 3 * a]);
      expectSound({ ...problem, maxItems: 2, maxPoints: 9 }, card);
      expect(card.loss).toBeCloseTo(leastLoss(problem, { items: [0, 1], points: [a, b] }), 9);
    },
  );
  fc.assert(property, runs(200));
});

test('a start, however poor, does not change the least loss of some totals', () => {
  const weight = fc.constantFrom(0, 0, 1e-6, 0.3, 1, 1e3);
  const cases = fc.record({
    cells: fc.array(fc.tuple(fc.integer({ min: -5, max: 5 }), weight, weight), { maxLength: 5 }),
    unit: fc.constantFrom(1e-6, 1, 1e6, 1e200),
    scale: fc.constantFrom(0, 0.1, 7, 300),
    offset: fc.constantFrom(-900, -30, 0, 2, 30),
  });
  const property = fc.property(fc.noBias(cases), ({ cells, unit, ...start }) => {
    const [totals, positives, negatives] = [1, unit, unit].map((times, at) =>
      cells.map((cell) => times * cell[at]),
    );
    const rows = { totals, positives, negatives };
    expect(fitTotals(rows, 25, start).loss).toBeCloseTo(fitTotals(rows, 25).loss, 11);
  });
  fc.assert(property, runs(1000));
});

test('a pass that finds the winner claims no bound above a card that loses the tie', async () => {
  // Two items tick the same heavy rows, and the later one is better by far less than the tolerance.
  const columns = [0, 1].map((input) => ({
    input,
    bins: Int32Array.of(1, 1, 0, 0, input),
    isOrdered: true,
  }));
  const problem = {
    columns,
    items: [0, 1].map((column) => ({ column, bin: 1, sign: 0 as const })),
    labels: Uint8Array.of(1, 0, 1, 0, 1),
    weights: Float64Array.of(30, 10, 10, 30, 1e-6),
    maxItems: 1,
    maxPoints: 1,
    required: [],
    monotone: [],
  };
  const [winner, tied] = allCards(problem);
  expect(tied.loss).toBeLessThan(winner.loss - 1e-9);
  const [prepared, run] = [inReverse(problem), quiet({ tick: 1, deadline: 2000 })];
  const real = scorecardSolver.start(prepared);
  // Only the passes make progress.
  const expand: typeof real.expand = (open, incumbent, budget) =>
    budget.target === undefined ? { open, work: 0 } : real.expand(open, incumbent, budget);
  const driver = new ResumableDriver(scorecardSolver, prepared, run, { subtree: { expand } });
  driver.offer(fitScale(problem, [], []));
  const { best, bound } = await new Proof(driver, run).solve(() => 0);
  expect(best!.items).toEqual(winner.items);
  expect(tied.loss - bound).toSatisfy((gap: number) => gap >= 0 && gap < TOLERANCE);
});

test('room for more items than there are changes nothing', async () => {
  const problem = largeProblem(SEED, 200, [3, 3, 2], { maxItems: 6 });
  const roomy = { ...problem, maxItems: 2 ** 32 };
  expect(await bestScorecard(roomy, quiet())).toEqual(await bestScorecard(problem, quiet()));
});

describe('on a larger problem', () => {
  const problem = largeProblem(1, 600, Array(10).fill(8), { maxItems: 5 });
  const proven = bestScorecard(problem, quiet());

  test('simulated threads find the same card as one', async () => {
    const { run, calls } = simulatedRun(scorecardSolver, {
      workers: 3,
      tick: 0.5,
      delay: () => calls.length % 3,
    });
    expect(await bestScorecard(problem, run)).toEqual(await proven);
    expect(calls.filter(({ name }) => name === 'scorecard.expand').length).toBeGreaterThan(10);
  });

  test('a real worker takes part, and the card is the same', async () => {
    let [answers, time] = [0, 0];
    const outcome = await withRun({ threads: 2, now: () => (time += 0.5) }, async (run) => {
      const [worker] = run.pool.workers;
      await worker.call({ name: 'scorecard.assign', run: () => {} }, { search: -1 });
      const call = (task, input) =>
        worker.call(task, input).finally(() => (answers += +(task.name === 'scorecard.expand')));
      return bestScorecard(problem, { ...run, pool: { ...run.pool, workers: [{ call } as typeof worker] } });
    });
    expect([outcome, answers > 0]).toEqual([await proven, true]);
  });

  test('wherever the clock stops it, it has a card, and a bound that holds and rises', async () => {
    const optimum = (await proven).best!.loss;
    const bounds: number[] = [];
    for (const deadline of [0, 300, 1000, 3000]) {
      const reported: number[] = [];
      const { best, bound } = await bestScorecard(problem, quiet({ tick: 1, workers: 1, deadline }), {
        onProgress: ({ bound }) => reported.push(bound),
      });
      expectSound(problem, best);
      expect([...reported, bound, optimum]).toEqual([...reported, bound, optimum].sort((a, b) => a - b));
      bounds.push(bound);
    }
    expect(Math.min(...bounds)).toBeGreaterThanOrEqual(convexBound(problem));
    expect(bounds[3]).toBeGreaterThan(bounds[0]);
  });

  test('a limit on work stops it at the same place, whatever the clock and the threads', async () => {
    const { run, calls } = simulatedRun(scorecardSolver, { workers: 2, tick: 7, deadline: 0 });
    const outcome = await bestScorecard(problem, run, { work: 4e7 });
    expect([outcome.finished, calls]).toEqual([false, []]);
    expect(await bestScorecard(problem, quiet(), { work: 4e7 })).toEqual(outcome);
  });

  test('the path improves with each size, and comes near the best card', async () => {
    const path = await scorecardPath({ ...problem, maxItems: 15 }, quiet());
    expect(path.slice(0, 6).map(({ items }) => items.length)).toEqual([0, 1, 2, 3, 4, 5]);
    path.slice(1).forEach((card, at) => expect(card.loss).toBeLessThan(path[at].loss));
    expect(path[5].loss).toBeLessThan(1.01 * (await proven).best!.loss);
  });
});
