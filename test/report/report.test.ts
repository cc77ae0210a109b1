import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { evaluate, fit, loadModel, predict, report } from '../../src/index.js';
import { examine } from '../../src/assess/evaluate.js';
import { readTrainingRows } from '../../src/assess/edit-cost.js';
import { tableOf } from '../../src/data/table.js';
import { claimsFor } from '../../src/learners/index.js';
import { withRun } from '../../src/runtime/run.js';
import { scoresOf } from '../../src/model/score.js';
import { traceRoc } from '../../src/report/curves.js';
import { boundaryFigures } from '../../src/report/density.js';
import { effectFigures } from '../../src/report/effects.js';
import { smallerFigure, subsetFigure } from '../../src/report/sizes.js';
import { subsetsOf } from '../../src/report/subsets.js';
import { aimAt, patients, visits } from '../tables.js';

const rows = patients(240);
const pageOf = async (...given) => parseHTML((await report(...given)).html).document;
const textsOf = (page, selector) =>
  [...page.querySelectorAll(selector)].map(({ textContent }) => textContent.trim());
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
function rowsOf(model, data) {
  const { frame, truth } = examine(model, data, {});
  return { ...frame, truth };
}

test.each([
  [
    'Rule',
    rows,
    { ...aimAt('sick'), model: 'rule' },
    ['ROC curve', 'Calibration', 'Quality against size', 'dose'],
  ],
  [
    'Checklist',
    rows,
    { ...aimAt('sick'), model: 'checklist', minRecall: 0.9, require: ['age', 'ward'] },
    ['ROC curve', 'Quality against size', 'ward'],
  ],
  ['Scorecard', rows, { ...aimAt('sick'), points: 5, maxRules: 5 }, ['Calibration', 'Quality against size']],
  ['Network', rows, { ...aimAt('stay'), maxRules: 8 }, ['Residuals', 'Size of the errors', 'age and ward']],
  ['Network', rows, { ...aimAt('grade'), maxRules: 8, fanIn: 3 }, ['ROC curve', 'Calibration', 'dose']],
  ['Checklist', visits(100), { target: 'late', ignore: ['cost'], model: 'checklist' }, ['seen']],
  ['Constant', { x: [1, 2, 3], y: ['no', 'no', 'no'] }, {}, []],
  ['Constant', { x: [1], y: [7] }, {}, []],
])(
  '%s (%#): the page has its pictures and its proof, and loads nothing',
  async (kind, data, options, titles) => {
    const { model, text } = await fit(data, options);
    const page = await pageOf(model, data);
    expect(textsOf(page, 'h1')[0]).toMatch(kind);
    expect(textsOf(page, 'svg > title')).toEqual(expect.arrayContaining(titles));
    const [, proven] = /What was proven\n(.*?)\n( {2}The proof covers|\n)/s.exec(text);
    expect(textsOf(page, 'p')).toContain(proven.trim().replace(/\s+/g, ' '));
    expect(page.toString()).not.toMatch(/NaN|Infinity|<script|\b(src|href)=|url\((?!#)/);
  },
);

test("on a lender's scale, quality rises with size to the card's own AUC", async () => {
  const { model } = await fit(rows, { ...aimAt('sick'), maxRules: 4, scale: [600, 50, 20] });
  const aucs = subsetFigure(model, rowsOf(model, rows)).series[0].points.map(({ y }) => y);
  expect(aucs[0]).toBe(0.5);
  expect(aucs.at(-1)).toBeCloseTo(evaluate(model, rows).auc, 9);
});

test('a size whose search was stopped is not drawn as a result', async () => {
  const { model } = await fit(rows, { ...aimAt('sick'), model: 'checklist', maxRules: 3 });
  const dataset: any = readTrainingRows(model, tableOf(rows), {});
  const sizes = claimsFor(model.proof).sizes(model, dataset);
  const stopper = new AbortController();
  const optionsAt = (size) => (size === 2 && stopper.abort(), sizes.optionsAt(size));
  const { series, caption } = await withRun({ signal: stopper.signal, threads: 1 }, (run) =>
    smallerFigure(model, { ...sizes, optionsAt }, dataset, 0, run),
  );
  expect(series.map(({ style, points }) => [style, points.map(({ x }) => x)])).toEqual([
    ['measured', [0, 1]],
    ['dots', [3]],
  ]);
  expect(caption).toContain('The search of size 2 did not finish');
});

test("users' text stays text, and no row is on the page", async () => {
  const name = '</script><img src=x onerror=alert(1)>';
  const data = rows.map(({ age, dose, ward, sick }, row) => ({
    [name]: dose + 0.0001234 * row,
    id: `patient-${row}`,
    age,
    '</style>': row === 7 ? 'a rare ward' : `<b>${ward}</b>`,
    '</title><i>': `<u>${sick}`,
  }));
  const { model } = await fit(data, { maxRules: 6 });
  const page = await pageOf(model, data);
  expect(textsOf(page, 'script, img, b, i, u')).toEqual([]);
  expect(textsOf(page, 'h3')).toContain(JSON.stringify(name));
  const secrets = ['patient-', 'a rare ward', ...data.slice(1).map((row) => String(row[name]))];
  expect(secrets.filter((secret) => page.toString().includes(secret))).toEqual([]);
});

test('on other rows, and after an edit, it claims no more than is known', async () => {
  const { text } = await fit(rows, { ...aimAt('sick'), model: 'rule', fanIn: 1 });
  const other = textsOf(await pageOf(loadModel(text), patients(50, 1)), 'p').join();
  expect(other).toContain('On 50 rows. This is not the table that it was fitted to.');
  const edited = textsOf(await pageOf(loadModel(text.replace(/>= [\d.]+/, '>= 4.9')), rows), 'p').join();
  expect(edited).toMatch(/Nothing yet.*more\s+errors\s+than/s);
  expect(edited).not.toContain('This is the best possible');
});

test("the area under the ROC curve is the model's AUC", async () => {
  const { model } = await fit(rows, { ...aimAt('sick'), maxRules: 5 });
  const probabilities = Float64Array.from(predict(model, rows).predictions, ({ probability }) => probability);
  const curve = traceRoc(probabilities, rowsOf(model, rows).truth);
  const area = curve
    .slice(1)
    .reduce((sum, { x, y }, at) => sum + ((x - curve[at].x) * (y + curve[at].y)) / 2, 0);
  expect(area).toBeCloseTo(evaluate(model, rows).auc, 12);
});

test('a figure says how many labels it has no colour for', async () => {
  const graded = Array.from({ length: 240 }, (_, x) => ({ x, grade: `g${Math.floor(x / 20)}` }));
  const { model } = await fit(graded, { target: 'grade', model: 'network', maxRules: 3 });
  const keys = textsOf((await pageOf(model, graded)).querySelector('figure:has(.key)'), '.key');
  expect([keys.length, keys.at(-1)]).toEqual([11, '■ and 2 more, which have no colour']);
});

test("a column's effect is the change in the mean prediction when every row gets that value", async () => {
  const { model } = await fit(rows, { ...aimAt('stay'), maxRules: 8 });
  const meanWith = (cells) =>
    mean(
      predict(
        model,
        rows.map((row) => ({ ...row, ...cells })),
      ).predictions.map(({ prediction }) => prediction),
    );
  const { points } = effectFigures(model, rowsOf(model, rows)).find(({ title }) => title === 'dose')
    .series[0];
  expect(points.length).toBeGreaterThan(20);
  points
    .slice(1)
    .forEach(({ x }, at) =>
      expect(points[at].y).toBeCloseTo(meanWith({ dose: (x + points[at].x) / 2 }) - meanWith({}), 9),
    );
});

test("a rule's line is its boundary, and a lone row leaves no tile", async () => {
  const data = [
    ...rows.filter(({ age, dose }) => age && (age < 60 || dose < 3)),
    { ...rows[0], age: 78, dose: 4.8 },
  ];
  const { model } = await fit(data, { target: 'sick', ignore: ['stay', 'grade', 'ward'], model: 'rule' });
  const [
    {
      x,
      strokes: [line],
      tiles,
    },
  ] = boundaryFigures(model, rowsOf(model, data));
  const [{ terms, threshold }] = model.rules;
  const sumAt = (across, up) =>
    terms.reduce((sum, { column, coefficient }) => sum + coefficient * (column === x.label ? across : up), 0);
  expect([sumAt(line.x1, line.y1), sumAt(line.x2, line.y2)]).toEqual([
    expect.closeTo(threshold, 9),
    expect.closeTo(threshold, 9),
  ]);
  const [ages, doses] = x.label === 'age' ? ['x1', 'y1'] : ['y1', 'x1'];
  expect([tiles.length > 300, tiles.some((tile) => tile[ages] > 72 && tile[doses] > 4)]).toEqual([
    true,
    false,
  ]);
});

test('a subset of the rules leaves a residual that none of them can reduce, and all of them leave none', async () => {
  const { model } = await fit(rows, { ...aimAt('stay'), maxRules: 8 });
  const frame = rowsOf(model, rows);
  const scoreOf = (rules) => [...scoresOf({ intercept: [0], rules }, frame)[0]];
  const [few, all] = subsetsOf(model, frame, [3, model.rules.length]).map((rules) => {
    const residuals = scoreOf(rules).map((score, row) => scoreOf(model.rules)[row] - score);
    return { rules, residuals: residuals.map((value) => value - mean(residuals)) };
  });
  for (const rule of few.rules)
    expect(mean(scoreOf([rule]).map((value, row) => value * few.residuals[row]))).toBeCloseTo(0, 9);
  expect([few, all].map(({ residuals }) => Math.hypot(...residuals) < 1e-9)).toEqual([false, true]);
});
