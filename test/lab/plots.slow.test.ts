/** What the lab's tables and plots may claim, and the options of its plots. */
import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { resolve } from '../../src/core/option.js';
import { capacity, capacityFiles, dynamics, dynamicsFiles } from '../../src/lab/index.js';
import { compareSweeps } from '../../src/lab/sweep/compare.js';
import { capacityOptions } from '../../src/lab/sweep/options.js';
import { withRun } from '../../src/runtime/run.js';
import { workplace } from '../cli/halfspace.js';

const { path, run } = workplace();
const read = (name) => readFileSync(path(name), 'utf8');
const rowsOf = (csv) =>
  Papa.parse<any>(csv, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
const plotsIn = (files) => Object.keys(files).flatMap((name) => (name.endsWith('.svg') ? files[name] : []));

/** The hooks of a call that stops once it has made any progress. */
function stopEarly() {
  const controller = new AbortController();
  return { signal: controller.signal, onProgress: ({ fraction }) => fraction > 0 && controller.abort() };
}

const small = { n: 10, alpha: [1, 1.5, 2, 2.5, 3], trials: 30, maxCycles: 50, threads: 1 };

test('loads that round to one number of patterns give one point, under the nearest of them', async () => {
  const result = await capacity('perceptron', { ...small, n: [10, 50], alpha: [0.96, 1, 1.04, 1.5] });
  const rows = rowsOf((await capacityFiles(result))['points.csv']);
  expect(rows.map(({ p }) => p)).toEqual([10, 15, 48, 50, 52, 75]);
  expect([rows[0].alpha, result.points.length]).toEqual([1, 6]);
});

test.each([
  [[10, 20, 40], true],
  [[10, 40], false],
  [[40, 41, 42], false],
])('that the sizes %j give a limit at infinite N is %s', async (n, isResult) => {
  const result = await capacity('perceptron', { ...small, n });
  const files = await capacityFiles(result);
  expect(result.capacity.filter(({ low }) => low === null)).toEqual([]);
  expect([
    /in 1\/N +[-\d]/.test(result.text),
    !result.text.includes('not estimated'),
    files['capacity.csv'].includes('Inf'),
    files['capacity.svg'].includes('Extrapolation'),
    result.extrapolation.some(({ caveat }) => !caveat),
  ]).toEqual(Array(5).fill(isResult));
});

test('every plot of a stopped sweep says so, and none of a finished one', async () => {
  const stopped = await capacity('perceptron', {
    ...small,
    trials: 9000,
    ...stopEarly(),
  });
  const plots = plotsIn(await capacityFiles(stopped, { plotTitle: 'none' }));
  expect(plots.length).toBeGreaterThan(1);
  for (const svg of plots)
    expect(svg).toContain(`Unfinished run: ${45_000 - stopped.missing} of 45000 trials`);
  expect(String(plotsIn(await capacityFiles(await capacity('perceptron', small))))).not.toContain(
    'Unfinished',
  );
});

test('so does every plot of stopped dynamics', async () => {
  const options = { alpha: 1, temperature: 0.1, n: 21, steps: 8, threads: 1 };
  const stopped = await dynamics('perceptron', {
    ...options,
    trials: 10_000,
    ...stopEarly(),
  });
  const plots = plotsIn(await dynamicsFiles(stopped));
  expect(plots.length).toBeGreaterThan(1);
  for (const svg of plots) expect(svg).toContain('Unfinished run: ');
  await dynamics('perceptron', { ...options, out: path('moved'), plotWidth: { energy: 90 } });
  expect(read('moved/energy.svg')).toContain('width="90mm"');
  expect(read('moved/correlation.svg')).not.toMatch(/Unfinished|90mm/);
});

test('the commands take the options of plots, and refuse wrong ones before any trial', () => {
  const sweep = 'lab capacity perceptron --n 10 --alpha 1,3 --trials 4';
  expect(run(`${sweep} --plot-width 86`).stderr).toContain('--plot-width needs --out');
  expect(run(`${sweep} --out sweep --x-range sucess=1:2`).stderr).toContain('nearest is "success"');
  expect(() => read('sweep/sweep.json')).toThrow('ENOENT');
  run(`${sweep} --out sweep --plot-width 86`);
  expect(read('sweep/errors.svg')).toContain('width="86mm"');
  run('lab collect sweep --plot-title none --plot-title success=Mine');
  expect(read('sweep/success.svg')).toContain('>Mine</text>');
  expect(read('sweep/errors.svg')).not.toContain('errors</text>');
});

test('learners that are compared advance together, and end as each would alone', async () => {
  const learners = ['adatron', 'rosenblatt', 'max-margin'] as const;
  const compare = (trials, looks) => {
    const controller = new AbortController();
    const all = learners.map((learner) => resolve(capacityOptions, { ...small, trials, learner }));
    const watch = () => --looks === 0 && controller.abort();
    // A clock that races, so that the run looks up after every step.
    let time = 0;
    const options = { threads: 1, signal: controller.signal, now: () => (time += 100) };
    return withRun(options, (run) => compareSweeps('perceptron', all, run, watch));
  };
  const counts = (await compare(100, 4000)).flatMap(({ points }) => points.map(({ trials }) => trials));
  expect(counts).toHaveLength(15);
  expect(Math.max(...counts)).toBeLessThanOrEqual(1.25 * Math.min(...counts) + 1);
  const alone = learners.map((learner) => capacity('perceptron', { ...small, trials: 3, learner }));
  expect(await compare(3, Infinity)).toEqual(await Promise.all(alone));
});

test.each([
  ['binary', { n: 200, learner: 'enumerate' }, 'n'],
  ['perceptron', { n: 1e6 }, 'n'],
  ['perceptron', { n: 100, alpha: 1e8 }, 'alpha'],
  ['coding', { n: 40, fieldSize: 40 }, 'fieldSize'],
  ['coding', { n: 40, code: 'random', units: 1e9 }, 'units'],
  ['perceptron', { trials: 1e6 }, 'trials'],
  ['perceptron', { n: Array.from({ length: 1000 }, (_, at) => at + 1), trials: 500 }, 'n'],
])('a sweep that is too large blames the option to lower, case %#', (machine: any, options: any, option) =>
  expect(capacity(machine, { ...small, ...options })).rejects.toMatchObject({ code: 'limit', option }),
);
