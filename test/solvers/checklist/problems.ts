/** Random problems for the checklist solver, and other tunings of it. */
import { onTestFinished } from 'vitest';
import { prepare } from '../../../src/data/prepare.js';
import { binColumns } from '../../../src/learners/checklist/items.js';
import { rowCosts } from '../../../src/learners/counting/costs.js';
import { buildProblem } from '../../../src/solvers/checklist/problem.js';
import { TUNING } from '../../../src/solvers/checklist/tuning.js';

/** `required` are the places of columns. */
export function problemFor(data, size: number, { required = [], ...settings }: any = {}) {
  const { dataset } = prepare(data, { target: 'y', weight: 'w' });
  return buildProblem(binColumns(dataset, settings, []), rowCosts(dataset, settings), size, required);
}

/** Changes the tuning until the test ends. */
export function tune(changes): void {
  const before = { ...TUNING };
  Object.assign(TUNING, changes);
  onTestFinished(() => void Object.assign(TUNING, before));
}

/**
 * Columns of every kind, of which the first two bear on the label. The weights may be too long for a histogram's lanes,
 * or for doubles.
 */
export function randomProblem(random: () => number, size: number, columns = size + 1) {
  const below = (count: number) => Math.floor(count * random());
  const pick = (...choices) => choices[below(choices.length)];
  const rows = pick(12, 40, 300);
  const draw = (count: number) => Array.from({ length: rows }, (_, row) => (row < 2 ? row : below(count)));
  const codes = Array.from({ length: columns }, () => draw(pick(2, 3, 4, 6, 10)));
  const noise = pick(0, 2, 9);
  const y = codes[0].map((code, row) =>
    row < 2 ? row : +(code + codes[1][row] + noise * (random() - 0.5) > 3),
  );
  const digits = pick(0, 0, 1, 9, 17);
  const data = { y, w: y.map(() => String(1 + below(10 ** digits))) };
  const settings = { minRecall: pick(undefined, undefined, 0.7, 1), increasing: [], decreasing: [] };
  codes.forEach((own, column) => {
    const [name, kind] = [`x${column}`, pick('levels', 'numbers', 'missing')];
    const isMissing = (row: number) => kind === 'missing' && row > 1 && random() < 0.2;
    data[name] = own.map((code, row) => (kind === 'levels' ? `level ${code}` : isMissing(row) ? null : code));
    if (kind !== 'levels') pick([], [], settings.increasing, settings.decreasing).push(name);
  });
  const problem = problemFor(data, size, { ...settings, required: pick([], [], [0], [columns - 1]) });
  return { ...problem, excludedSets: pick([], [], [], [[0, 1]]) };
}
