/** The forest, and when it joins the teacher. The oracle is a known truth. */
import { expect, test } from 'vitest';
import { randomStream } from '../../../src/core/numeric/random.js';
import { prepare } from '../../../src/data/prepare.js';
import { chooseBlend } from '../../../src/learners/network/blend.js';
import { predictByForest } from '../../../src/learners/network/forest.js';
import { prepareProblem } from '../../../src/learners/network/problem.js';
import { studentRows, withSynthetic } from '../../../src/learners/network/synthetic.js';
import { teach } from '../../../src/learners/network/teacher.js';
import { openWorkspace } from '../../../src/learners/network/workspace.js';
import { finishSteps } from '../../../src/runtime/steps.js';
import { stream } from '../../property.js';

const ROWS = 500;

/** Three numbers from -1 to 1 and a category, with an answer `y`. */
function tableOf(answer) {
  const random = stream(1);
  return Array.from({ length: ROWS }, () => {
    const [a, b, c] = [0, 0, 0].map(() => 2 * random() - 1);
    const row = { a, b, c, ward: 'ABC'[Math.floor(3 * random())] };
    return { ...row, y: answer(row, random) };
  });
}

function problemOf(rows, settings = {}) {
  const all = { fanIn: 2, increasing: [], decreasing: [], seed: 0, ...settings };
  return finishSteps(prepareProblem(prepare(rows).dataset, all, openWorkspace(studentRows(ROWS))));
}

const everyRow = Int32Array.from({ length: ROWS }, (_, row) => row);
const grow = (problem, weights) =>
  finishSteps(predictByForest(problem, weights, everyRow, 30, randomStream(0)));
const firstRows = (count) => Float64Array.from(everyRow, (row) => +(row < count));

test('a forest finds three labels on rows that it has not seen, with probabilities that sum to 1', () => {
  const rows = tableOf(({ a, b, ward }) => (ward === 'B' ? 'x' : a * b > 0 ? 'y' : 'z'));
  const problem = problemOf(rows);
  const byLabel = grow(problem, firstRows(400));
  const unseen = rows.slice(400).map(({ y }, at) => {
    const own = byLabel.map((values) => values[400 + at]);
    expect(own[0] + own[1] + own[2]).toBeCloseTo(1, 5);
    return problem.dataset.target.labels[own.indexOf(Math.max(...own))] === y;
  });
  expect(unseen.filter(Boolean).length).toBeGreaterThan(85);
});

test('the answers of rows without weight do not reach a forest', () => {
  const rows = tableOf(({ a }, random) => +(a + random() > 0.5));
  const reversed = rows.map((row, at) => (at < 400 ? row : { ...row, y: 1 - row.y }));
  expect(grow(problemOf(reversed), firstRows(400))).toEqual(grow(problemOf(rows), firstRows(400)));
});

test('where no feature parts the rows, a forest gives their weighted mean', () => {
  const problem = problemOf(Array.from(everyRow, (row) => ({ x: row % 2, y: +(row % 4 === 0) })));
  const [risks] = grow(
    problem,
    Float64Array.from(everyRow, (row) => (row % 4 === 0 ? 3 : 1)),
  );
  // A tree whose draws all fail to part the rows stays a root, which gives a half.
  expect(risks[0] + risks[1] / 2).toBeCloseTo(0.75, 5);
  expect(risks[0]).toBeGreaterThan(0.7);
});

const additive = ({ a, b }, random) => a + 2 * b + 2 * random();
const threeWay = ({ a, b, c }, random) => a + 8 * a * b * c + random() / 4;

test.each([
  ['joins for a product of three columns', threeWay, {}, true],
  ['stays out of a sum', additive, {}, false],
  ['stays out at fan-in 1', threeWay, { fanIn: 1 }, false],
  ['stays out beside a monotone column', threeWay, { increasing: ['a'] }, false],
])('a forest %s', (_, answer, settings, joins) => {
  const problem = problemOf(tableOf(answer), settings);
  const teacher = finishSteps(teach(problem, 100, () => {}));
  finishSteps(withSynthetic(problem));
  expect(teacher.size).toBeGreaterThan(0);
  expect(finishSteps(chooseBlend(problem, teacher)) !== undefined).toBe(joins);
});
