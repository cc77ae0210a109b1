import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { evaluate, fit, verify } from '../../../src/index.js';
import { bestChecklist } from '../../../src/solvers/checklist/search.js';
import { ChecklistSubtree, checklistSolver } from '../../../src/solvers/checklist/subtree.js';
import { createMixingBound } from '../../../src/solvers/checklist/mixing.js';
import { beats, recount } from '../../../src/solvers/checklist/problem.js';
import { columnsOf } from '../../../src/model/unit.js';
import { randomStream } from '../../../src/core/numeric/random.js';
import { runs, SEED, stream } from '../../property.js';
import { noise } from '../../tables.js';
import { simulatedRun } from '../simulated.js';
import { allChecklists } from './exhaustive.js';
import { problemFor, randomProblem, tune } from './problems.js';

const checklist = (data, options) =>
  fit(data, { model: 'checklist', target: 'y', weight: 'w', threads: 1, ...options });

/** `a` and `b` are numbers, `b` with missing values, and `c` and `d` are categories. The first two rows have both labels. */
function tables(rows) {
  const list = (cell) => fc.array(cell, { minLength: rows, maxLength: rows });
  const columns = {
    a: list(fc.integer({ min: 0, max: 3 })).map((cells) => cells.with(0, 0).with(1, 3)),
    b: list(fc.constantFrom(0.1, 0.2, 0.3, null)).map((cells) => cells.with(0, 0.1)),
    c: list(fc.constantFrom('p', 'q', 'r')).map((cells) => cells.with(0, 'p').with(1, 'q')),
    d: list(fc.constantFrom('s', 't')),
    y: list(fc.constantFrom(0, 1)).map((cells) => cells.with(0, 0).with(1, 1)),
    w: fc.oneof(list(fc.constant(1)), list(fc.integer({ min: 1, max: 9 }))),
  };
  return fc.noBias(fc.record(columns));
}

const recall = fc.integer({ min: 1, max: 20 }).map((steps) => (5 * steps) / 100);
const constraints = {
  none: fc.constant({}),
  'class weight': fc.constant({ classWeight: 'balanced' }),
  signs: fc.constantFrom(
    { increasing: ['a'] },
    { decreasing: ['a', 'b'] },
    { increasing: ['b'], decreasing: ['a'] },
  ),
  'required columns': fc.constantFrom(['a'], ['c'], ['a', 'c']).map((require) => ({ require })),
};

test('with a cost for a miss, it agrees with exhaustive search', async () => {
  const costs = fc.constantFrom(0.001, 0.25, 0.7, 1, 1.5, 2, 3, 10, 1e6, Math.PI);
  const others = fc.oneof(constraints.none, constraints.signs, constraints['required columns']);
  const inputs = fc.tuple(tables(16), others, costs, fc.integer({ min: 2, max: 4 }));
  const property = fc.asyncProperty(inputs, async ([data, own, missCost, maxRules]) => {
    const options = { ...own, missCost, maxRules };
    const [truth] = allChecklists(data, options);
    const { loss, lowerBound, status, model } = await checklist(data, options);
    expect([loss, lowerBound, status]).toEqual([expect.closeTo(truth.loss, 6), loss, 'optimal']);
    expect((await verify(model, data)).verified).toBe(true);
  });
  await fc.assert(property, runs(30));
});

describe.each([
  ['the fewest errors', fc.constant(undefined)],
  ['a recall target', recall],
])('%s', (_, recalls) => {
  test.each(Object.keys(constraints))('agrees with exhaustive search (constraint: %s)', async (name) => {
    const inputs = fc.tuple(tables(16), constraints[name], recalls, fc.integer({ min: 2, max: 4 }));
    const property = fc.asyncProperty(inputs, async ([data, own, minRecall, maxRules]) => {
      const options = { ...own, minRecall, maxRules };
      const [truth] = allChecklists(data, options);
      if (!truth) return expect(checklist(data, options)).rejects.toThrow('The request cannot be met');
      const { loss, lowerBound, status, rules, model } = await checklist(data, options);
      expect([loss, lowerBound, status, rules]).toEqual([
        expect.closeTo(truth.loss, 6),
        loss,
        'optimal',
        truth.size,
      ]);
      const positives = data.w.reduce((sum, weight, row) => sum + weight * data.y[row], 0);
      expect(evaluate(model, data, { weight: 'w' }).recall).toBeCloseTo(1 - truth.misses / positives, 9);
      expect((await verify(model, data)).verified).toBe(true);
    });
    await fc.assert(property, runs(15));
  });

  test('each alternative is the best that lacks a column of every model before it', async () => {
    const property = fc.asyncProperty(tables(16), recalls, async (data, minRecall) => {
      const { model, alternatives } = await checklist(data, { minRecall, maxRules: 3, alternatives: 3 });
      let left = allChecklists(data, { minRecall, maxRules: 3 });
      for (const { rules, proof } of [model, ...alternatives.map((other) => other.model)]) {
        expect([proof.loss, rules.length, proof.lowerBound]).toEqual([
          left[0].loss,
          left[0].size,
          model.proof.loss,
        ]);
        left = left.filter(({ columns }) => !columnsOf(rules).every((name) => columns.includes(name)));
      }
      if (alternatives.length < 3) expect(left[0]?.size ?? 0).toBe(0);
    });
    await fc.assert(property, runs(10));
  });
});

test('weights too long for doubles still give the exact optimum', async () => {
  const property = fc.asyncProperty(tables(16), async (data) => {
    // The first row must be right, and the others differ only in digits that the kernel drops.
    const typed = data.w.map((weight, row) => (row ? String(weight) : '1e30'));
    const [truth] = allChecklists({ ...data, w: data.w.with(0, 1e6) }, { maxRules: 3 });
    expect(await checklist({ ...data, w: typed }, { maxRules: 3 })).toMatchObject({
      loss: truth.loss,
      status: 'optimal',
    });
  });
  await fc.assert(property, runs(5));
});

/** Enough distinct rows for the bound from mixing, with labels that depend on three of the columns. */
function largeTable(seed) {
  const random = randomStream(SEED, seed);
  const draw = (count) => Array.from({ length: 2600 }, () => Math.floor(count * random()));
  const [a, b, c, d, e, f] = [7, 7, 4, 7, 7, 7].map(draw);
  const y = a.map((_, row) => +(a[row] - b[row] + 2 * (c[row] === 1) + 8 * random() > 6));
  return {
    a,
    b: b.map((value, row) => (row % 9 ? value : null)),
    c: c.map((code) => 'pqrs'[code]),
    d,
    e,
    f,
    y,
    w: y.map(() => 1),
  };
}

test.each([undefined, 0.8])('the bound from mixing holds, and is of use (recall %s)', async (minRecall) => {
  const data = largeTable(1);
  const problem = problemFor(data, 2, { minRecall });
  const mixing = createMixingBound(problem, 1n, { value: 0 });
  const all = allChecklists(data, { maxRules: 2, minRecall });
  const bounds = [[0], [2], [0, 1], [1, 2], [3, 4]].map((columns) => {
    const bound = mixing(columns, -Infinity) + Number(problem.packed.unavoidable);
    const { loss } = all.find((one) => one.columns.every((name) => columns.includes('abcdef'.indexOf(name))));
    expect(bound).toBeLessThanOrEqual(loss);
    return bound;
  });
  expect(bounds.at(-1)).toBeGreaterThan(all[0].loss);
  expect((await checklist(data, { maxRules: 2, minRecall })).loss).toBe(all[0].loss);
});

test.each([3, 9, 16])('the kernel counts %i items as the plain recount does', (size) => {
  const random = randomStream(SEED, size);
  const data = noise(300, 17);
  const problem = problemFor({ ...data, w: data.y.map(() => 1 + Math.floor(200 * random())) }, size);
  const subtree = new ChecklistSubtree(problem);
  const items = Array.from(
    { length: size },
    (_, column) => problem.items.findIndex((item) => item.column === column) + Math.floor(30 * random()),
  );
  for (let needed = 1; needed <= size; needed++) {
    const [misses, alarms] = subtree.weighItems({ items, needed }).subarray(2 * items[0]);
    expect(recount(problem, { items, needed })).toMatchObject({
      misses: BigInt(misses),
      loss: BigInt(misses + alarms),
    });
  }
});

test('threads prove the same as one, and wherever the clock stops the search, what it claims holds', async () => {
  // With next to no annealing and short turns, the passes meet poor incumbents, and are often interrupted.
  const shares = { proof: 0.1, annealing: 0, passes: 0.9 };
  tune({ annealingWork: 1, shortestRound: 50, stride: 500, shares, hopelessShares: shares });
  let [informative, shared] = [0, 0];
  for (let trial = 0; trial < runs(24).numRuns; trial++) {
    const problem = randomProblem(stream(trial, 7), 4, 6);
    const { found } = new ChecklistSubtree(problem).expand(checklistSolver.root(problem), undefined, {
      wanted: 0,
      isSpent: () => false,
    });
    const constants = [0, 1].flatMap((needed) => recount(problem, { items: [], needed }) ?? []);
    const truth = constants.reduce((best, one) => (beats(one, best) ? one : best), found);
    const check = ({ best, bound, finished, provenUpTo }) => {
      if (finished || provenUpTo >= truth?.items.length) expect(best).toEqual(truth);
      if (truth) expect(bound).toBeLessThanOrEqual(truth.loss);
      informative += +(!finished && bound > 0n);
    };
    for (const machine of [{ workers: 3, tick: 2 }, { deadline: 30 }, { workers: 1, deadline: 400 }]) {
      const { run, calls } = simulatedRun(checklistSolver, machine);
      const outcome = await bestChecklist(problem, trial, run, (_, own) => check(own));
      check(outcome);
      if (!machine.deadline) expect(outcome.finished).toBe(true);
      shared += +calls.some(({ name }) => name === 'checklist.expand');
    }
  }
  expect([informative > 0, shared > 0]).toEqual([true, true]);
});

test('the bound rises in many steps while the proof goes on, and more time gives a higher one', async () => {
  tune({ shortestRound: 20, stride: 20_000, annealingWork: 1e5 });
  const problem = problemFor({ ...noise(300, 6), w: Array(300).fill(1) }, 6);
  const boundsWithin = async (deadline: number) => {
    const bounds = [];
    const { run } = simulatedRun(checklistSolver, { deadline });
    const { bound, finished } = await bestChecklist(problem, 0, run, (_, own) => bounds.push(own.bound));
    expect(finished).toBe(false);
    return [...new Set([...bounds, bound])].map(Number);
  };
  const [short, long] = [await boundsWithin(1000), await boundsWithin(8000)];
  expect(long).toEqual(long.toSorted((a, b) => a - b));
  expect([long.length > 3, long.at(-1) > short.at(-1)]).toEqual([true, true]);
});
