/** The bounds on single cells, against a list of their checklists. No annealing finds what a wrong bound would drop. */
import { expect, test } from 'vitest';
import { cellMaker, countChecklists } from '../../../src/solvers/checklist/cells.js';
import { nodeAt } from '../../../src/solvers/checklist/forest.js';
import { recount } from '../../../src/solvers/checklist/problem.js';
import { ChecklistSubtree } from '../../../src/solvers/checklist/subtree.js';
import { combinations } from '../../../src/solvers/halfspace/combinations.js';
import { runs, stream } from '../../property.js';
import { problemFor, randomProblem, tune } from './problems.js';

/** The slots of each cell into which the node in a slot can be split. */
function split({ forest }, slots: number[], node: number): number[][] {
  const { left, right } = nodeAt(forest, node);
  const [first, count] = [slots.indexOf(node), slots.filter((own) => own === node).length];
  const takes = (child, taken) =>
    nodeAt(forest, child).fewest <= taken && taken <= nodeAt(forest, child).most;
  return [...Array(count + 1).keys()]
    .filter((taken) => takes(left, taken) && takes(right, count - taken))
    .map((taken) =>
      slots.toSpliced(first, count, ...Array(taken).fill(left), ...Array(count - taken).fill(right)),
    );
}

/** The items of every checklist of a cell. */
function listItems(problem, slots: number[]): number[][] {
  const node = slots.find((own) => own >= problem.items.length);
  return node === undefined ? [slots] : split(problem, slots, node).flatMap((own) => listItems(problem, own));
}

/** Splits the root at random, between columns first, until at most so many sets of items are left. */
function randomCell(problem, random, most: number) {
  const pick = (all) => all[Math.floor(all.length * random())];
  const makeCell = cellMaker(problem.forest);
  const { index, most: size } = problem.forest.root;
  let slots = Array(size).fill(index);
  while (countChecklists([makeCell(2, slots)]) > most) {
    const spanning = slots.find((node) => nodeAt(problem.forest, node).column < 0);
    slots = pick(
      split(problem, slots, spanning ?? pick(slots.filter((node) => node >= problem.items.length))),
    );
  }
  const some = [0, 1].map(() => 2 << Math.floor(size * random()));
  return makeCell(size < 5 && random() < 0.5 ? (2 << size) - 2 : some[0] | some[1], slots);
}

/** Least loss, then fewest misses, earliest items and lowest count. */
function inOrder(a, b): number {
  const [x, y] = [a, b].map(({ loss, misses, items, needed }) => [loss, misses, ...items, needed]);
  return x.map((value, at) => Number(value - y[at])).find(Boolean) ?? 0;
}

const always = { weighedShare: Infinity, entriesPerRow: 0 };
const unlimited = { wanted: 0, isSpent: () => false };

test.each([
  ['the usual bounds', {}],
  ['counts alone', { weighedShare: 0 }],
  ['small histograms', { ...always, fewestEntries: 120 }],
  ['large histograms', { ...always, fewestEntries: 50_000 }],
  ['mixing', { fewestMixingRows: 0, mixingRatio: 0, mixingWaste: 1 }],
])('with %s, a cell gives its best checklist under any limit that allows it', (name, tuning) => {
  tune(tuning);
  let solved = 0;
  for (let trial = 0; trial < runs(60).numRuns; trial++) {
    const random = stream(trial, name.length, name.charCodeAt(0));
    const problem = randomProblem(random, [2, 3, 3, 4, 4, 5, 7, 16][trial % 8]);
    const cell = randomCell(problem, random, 600);
    const counts = [...Array(17).keys()].filter((needed) => (cell.needed >> needed) & 1);
    const all = listItems(problem, cell.slots).flatMap((items) =>
      counts.map((needed) => ({ items, needed })),
    );
    expect(countChecklists([cell])).toBeCloseTo(all.length, 6);
    const [best, second] = all.flatMap((one) => recount(problem, one) ?? []).sort(inOrder);
    const subtree = new ChecklistSubtree(problem);
    const search = (incumbent, target = undefined) =>
      subtree.expand([cell], incumbent, { ...unlimited, target }).found;
    expect(search(undefined)).toEqual(best);
    if (!best) continue;
    expect([search(undefined, best.loss + 1n), search(second)]).toEqual([best, best]);
    solved++;
  }
  expect(solved).toBeGreaterThan(0);
});

test.each([undefined, 0.8])('histograms close cells that counts must split (recall %s)', (minRecall) => {
  const random = stream(1);
  const draw = (count: number) => Array.from({ length: 400 }, () => Math.floor(count * random()));
  const levels = () => draw(8).map((code) => `level ${code}`);
  const data = { a: levels(), b: levels(), c: levels(), d: draw(12), y: draw(2), w: Array(400).fill(1) };
  const problem = problemFor(data, 3, { minRecall });
  const root = cellMaker(problem.forest)(0b1110, Array(3).fill(problem.forest.root.index));
  const search = (incumbent) => new ChecklistSubtree(problem).expand([root], incumbent, unlimited);
  const { found } = search(undefined);
  const { work } = search(found);
  tune({ weighedShare: 0 });
  expect(search(undefined).found).toEqual(found);
  expect(search(found).work).toBeGreaterThan(2 * work);
});

test('the roots hold every set of items that the columns allow', () => {
  for (let trial = 0; trial < runs(8).numRuns; trial++) {
    const problem = { ...randomProblem(stream(trial), 2), excludedSets: [], spare: undefined };
    const admitted = (all: number[][]) =>
      all.flatMap((items) => recount(problem, { items, needed: 1 })?.items.join() ?? []).sort();
    const pairs = Array.from(combinations(problem.items.length, 2), (items) => [...items]);
    expect(admitted(listItems(problem, Array(2).fill(problem.forest.root.index)))).toEqual(admitted(pairs));
  }
});
