import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { parseHTML } from 'linkedom';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { meanInterval } from '../../../src/lab/sweep/intervals.js';
import { difference, shareOf } from '../../../src/lab/paper/estimate.js';
import { reproduceBy } from '../../../src/lab/paper/reproduce.js';
import { judge } from '../../../src/lab/paper/section.js';
import { html } from '../../../src/report/html.js';
import { workplace } from '../../cli/halfspace.js';
import { smallPlan } from './small-plan.js';

const { path, run } = workplace();
const read = (name) => readFileSync(path(name), 'utf8');
const verdictsOf = ({ claims }) => Object.fromEntries(claims.map(({ id, verdict }) => [id, verdict]));

const REAL = {
  gardner: { n: 40 },
  enumeration: { n: [9, 11], trials: 30 },
  'learning-time': { n: [9, 17], maxCycles: [10, 100], trials: 20 },
  'time-plain': { n: 50, trials: 21 },
  unsolved: { trials: 10, maxCycles: 50 },
  tails: { n: [120, 150], trials: 80, maxCycles: 200 },
  'committee-large': { n: 300 },
  'coding-2': { n: [4, 8, 32] },
};

test('a run that is interrupted goes on, and ends with a whole page whose verdicts follow the run', async () => {
  const [out, plan, controller] = [path('paper'), () => smallPlan(REAL), new AbortController()];
  const onProgress = ({ phase }) => phase.includes('enumeration') && controller.abort();
  const early = await reproduceBy(plan, { out, signal: controller.signal, onProgress, plotWidth: 86 });
  expect(early.status).toBe('interrupt');
  expect(verdictsOf(early)).toMatchObject({
    'perceptron-capacity': 'confirmed',
    'committee-polynomial': 'undecided',
  });
  expect(read('paper/index.html')).toMatch(/Measurements are missing/);
  expect(read('paper/eq5.svg')).toMatch(/width="86mm".*Unfinished run/s);

  const journal = read('paper/runs/quick/gardner/trials.jsonl');
  const result = await reproduceBy(plan, { out });
  expect(result.status).toBe('complete');
  expect(read('paper/runs/quick/gardner/trials.jsonl')).toBe(journal);
  expect(verdictsOf(result)).toMatchObject({
    'perceptron-capacity': 'confirmed',
    'clipping-noise': 'confirmed',
    discontinuous: 'contradicted',
    'committee-polynomial': 'contradicted',
    'coding-small': 'contradicted',
    'committee-continuous': 'confirmed',
    'dynamic-onset': 'confirmed',
    'one-step-capacity': 'confirmed',
    'onset-below-perceptron': 'contradicted',
    // Two trials decide nothing.
    'binary-polynomial': 'undecided',
  });

  const { document } = parseHTML(read('paper/index.html'));
  const all = (selector) => [...document.querySelectorAll(selector)];
  const wanted = [
    'fig1a',
    'fig1b',
    'fig2',
    'fig3',
    'fig4',
    'fig5',
    'fig6',
    'fig7',
    'fig8',
    'eq5',
    'eq11',
    'committee-freezing',
    'committee-loads',
    'beyond-tails',
    'beyond-teacher',
    'beyond-binary-teacher',
  ];
  expect(all('figure > svg').map(({ parentNode }) => parentNode.id)).toEqual(expect.arrayContaining(wanted));
  expect(all('#fig5 svg svg')).toHaveLength(1);
  const runs = read('paper/runs/quick/messages-large/trials.jsonl');
  expect(all('#beyond-binary figcaption')[0].textContent).toContain(
    `the sets solved are ${runs.split('"errors":0,').length - 1} of 2 at N`,
  );
  expect(all('script, link, img, [src], .warning')).toEqual([]);
  expect(read('paper/index.html')).not.toMatch(/NaN|undefined|Infinity|Unfinished/);
  const links = all('a')
    .map((link) => link.getAttribute('href'))
    .filter((href) => !href.startsWith('#'));
  expect(links.filter((href) => !existsSync(path(`paper/${href}`)))).toEqual([]);
  const verdicts = result.claims.map(({ verdict }) => verdict);
  expect(all('td:last-child').map(({ textContent }) => textContent)).toEqual(verdicts);
  const rows = Papa.parse<any>(read('paper/claims.csv').trim(), { header: true }).data;
  expect(rows.map(({ verdict }) => verdict)).toEqual(verdicts);
  expect(Object.fromEntries(rows.map(({ id, source }) => [id, source]))).toMatchObject({
    'binary-capacity': 'paper',
    'coding-small': 'reading',
    'beyond-binary': 'ours',
  });
  expect(all('td:first-child').map(({ textContent }) => textContent.includes('Our reading'))).toEqual(
    rows.map(({ source }) => source === 'reading'),
  );

  const { mtimeMs } = statSync(path('paper/runs/quick/clipping.json'));
  writeFileSync(path('paper/runs/quick/simulation.json'), '{"settings":');
  expect((await reproduceBy(plan, { out, threads: 1 })).claims).toEqual(result.claims);
  expect(statSync(path('paper/runs/quick/clipping.json')).mtimeMs).toBe(mtimeMs);
});

test('with no time at all, only the calculated claims are decided', () => {
  const { status, claims } = JSON.parse(run('lab reproduce --out none --full --time-limit 0 --json').stdout);
  expect(status).toBe('time-limit');
  const decided = claims.filter(({ verdict }) => verdict !== 'undecided').map(({ id }) => id);
  expect(decided).toEqual([
    'binary-capacity',
    'estimate-3',
    'estimate-5',
    'estimate-7',
    'symmetry-breaking',
    'beyond-negative-margin',
  ]);
});

test("a page of the user's own is not overwritten", () => {
  mkdirSync(path('site'));
  writeFileSync(path('site/index.html'), 'mine');
  expect(run('lab reproduce --out site')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/holds index.html/),
  });
  expect([readdirSync(path('site')), read('site/index.html')]).toEqual([['index.html'], 'mine']);
});

test.each([
  [[1.2, 1.8], 'confirmed'],
  [[0.9, 1.8], 'undecided'],
  [[0, 3], 'undecided'],
  [[2.1, 3], 'contradicted'],
  [[0, 0.9], 'contradicted'],
])('the interval %j against 1 to 2 is %s', ([low, high], verdict) => {
  expect(
    judge({ ours: { value: low, low, high }, accepts: { from: 1, to: 2 } } as any, {} as any).verdict,
  ).toBe(verdict);
});

test("intervals have the published values: Student's t, and Newcombe's example for 56/70 less 48/80", () => {
  const quantiles = [2, 3, 4, 8, 31].map((count) => meanInterval(0, 1, count)[1]);
  [12.706, 4.303, 3.182, 2.365, 2.042].forEach((value, at) => expect(quantiles[at]).toBeCloseTo(value, 2));
  expect(difference(shareOf(56, 70), shareOf(48, 80))).toMatchObject({
    low: expect.closeTo(0.0524, 4),
    high: expect.closeTo(0.3339, 4),
  });
});

test('text in a template stays text', () => {
  const text = `"><script>&amp;'`;
  const { document } = parseHTML(html`<p title="${text}">${[text, html`<b></b>`]}</p>`.markup);
  const paragraph = document.querySelector('p')!;
  expect([paragraph.getAttribute('title'), paragraph.textContent, paragraph.children.length]).toEqual([
    text,
    text,
    1,
  ]);
});
