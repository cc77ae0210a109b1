/** Errors and notes of the library, over a spread of bad and doubtful input. */
import { expect, test } from 'vitest';
import { fitOptions } from '../../src/api/options.js';
import * as hardness from '../../src/hardness/index.js';
import {
  evaluate,
  exportModel,
  fit,
  InputError,
  loadModel,
  parseTable,
  predict,
  readTable,
  report,
  show,
  validate,
  verify,
} from '../../src/index.js';
import * as lab from '../../src/lab/index.js';
import { aimAt, patients } from '../tables.js';

/** A flag of ours. `--time` is one of sbatch's, which the option `sbatch` passes on. */
const FLAG = /--(?!time=)[a-z]/;

const rows = patients(60);
const rule = { ...aimAt('sick'), model: 'rule', fanIn: 1, threads: 1 };
const { model } = await fit(rows, { ...rule, ignore: ['stay', 'grade', 'age', 'ward'] });
const fitText = (text, options = {}) => fit(parseTable(text), { threads: 1, ...options });
const withCell = (cells) => rows.with(2, { ...rows[2], ...cells });

async function errorFrom(call) {
  try {
    await call();
  } catch (error) {
    return error;
  }
}

test.each([
  ['an unknown option', () => fit(rows, { fanin: 2 }), { code: 'option', option: 'fanin' }],
  ['a hook that is none', () => fit(rows, { signal: 1 }), { code: 'option', option: 'signal' }],
  ['options that are none', () => predict(model, rows, 3), { code: 'option' }],
  ['an idle option', () => fit(rows, { ...rule, model: 'checklist' }), { code: 'option', option: 'fanIn' }],
  ['a lacking option', () => fit(rows, { method: 'construct' }), { code: 'option', option: 'steps' }],
  ['an absent target', () => fit(rows, { target: 'z' }), { code: 'table', option: 'target', column: 'z' }],
  ['three labels', () => fit(rows, { model: 'rule' }), { code: 'option', option: 'target', column: 'grade' }],
  [
    'an unknown label',
    () => fit(rows, { ...rule, positive: 'maybe' }),
    { code: 'option', option: 'positive', column: 'sick' },
  ],
  [
    'an increasing category',
    () => fit(rows, { ...rule, increasing: ['ward'] }),
    { code: 'option', option: 'increasing', column: 'ward' },
  ],
  [
    'constraints that nothing meets',
    () => fit(rows, { ...aimAt('sick'), model: 'checklist', maxRules: 1, require: ['age', 'dose'] }),
    { code: 'infeasible', option: 'maxRules' },
  ],
  [
    'too many items',
    () => fit(rows, { ...aimAt('sick'), model: 'checklist', maxRules: 99 }),
    { code: 'limit', option: 'maxRules' },
  ],
  [
    'a negative weight',
    () => fit(withCell({ dose: -1 }), { ...rule, weight: 'dose' }),
    { code: 'cell', column: 'dose', row: 3 },
  ],
  ['too many folds', () => validate(rows, { ...rule, folds: 61 }), { code: 'option', option: 'folds' }],
  ['text for a table', () => fit('a,b'), { code: 'table' }],
  ['one column', () => fitText('y\nno\nyes\n'), { code: 'table', option: 'separator' }],
  [
    'dates in doubt',
    () => fitText('day,y\n01/02/2024,no\n03/04/2024,yes\n'),
    { code: 'ambiguous', option: 'dateOrder', column: 'day', row: 2 },
  ],
  [
    'a decimal mark in doubt',
    () => fitText('x,y\n"1,234",no\n"2,345",yes\n'),
    { code: 'ambiguous', option: 'decimal', column: 'x', row: 2 },
  ],
  ['an open quote', () => parseTable('a,b\n1,2\n3,"4\n'), { code: 'table', row: 3 }],
  ['a long separator', () => parseTable('a', { separator: 'ab' }), { code: 'option', option: 'separator' }],
  ['no UTF-8', () => parseTable(Uint8Array.of(97, 10, 233, 10)), { code: 'file', option: 'encoding' }],
  ['no JSON', () => readTable('{', { format: 'json' }), { code: 'file' }],
  ['no ARFF', () => readTable('a,b', { format: 'arff' }), { code: 'file', option: 'format' }],
  ['no workbook', () => readTable(Uint8Array.of(1, 2, 3), { format: 'xlsx' }), { code: 'file' }],
  ['a sheet of a CSV file', () => readTable('a,b', { sheet: 'x' }), { code: 'option', option: 'sheet' }],
  ['no model', () => loadModel('{}'), { code: 'model' }],
  [
    'a word for a number',
    () => predict(model, withCell({ dose: 'x' })),
    { code: 'cell', column: 'dose', row: 3 },
  ],
  ['an absent input', () => predict(model, [{ z: 1 }]), { code: 'table', column: 'dose' }],
  [
    'absent answers',
    () => evaluate(model, [{ dose: 1 }]),
    { code: 'table', option: 'target', column: 'sick' },
  ],
  [
    'absent weights',
    () => report(model, rows, { weight: 'z' }),
    { code: 'table', option: 'weight', column: 'z' },
  ],
  ['a new label', () => evaluate(model, withCell({ sick: 'x' })), { code: 'cell', column: 'sick', row: 3 }],
  ['a bad language', () => exportModel(model, { to: 'java' }), { code: 'option', option: 'to' }],
  [
    'an uneven committee',
    () => lab.capacity('committee', { n: [50], alpha: [1] }),
    { code: 'option', option: 'n' },
  ],
  ['an unknown quantity', () => lab.theory('z'), { code: 'option' }],
  ['a sample of no rows', () => hardness.fit({ x: [], y: [] }, { errors: 0 }), { code: 'table' }],
])('%s is an error with its details, and without a flag', async (_, call, details) => {
  const error = await errorFrom(call);
  expect(error).toBeInstanceOf(InputError);
  const { code, option, column, row } = error;
  expect({ code, option, column, row }).toEqual(details);
  expect(error.message).not.toMatch(FLAG);
});

test.each(Object.keys(fitOptions))('a bad value of %s is an error that names it', async (option) => {
  const error = await errorFrom(() => fit(rows, { [option]: () => {} }));
  expect(error).toMatchObject({ code: 'option', option, message: expect.stringContaining(`\`${option}\``) });
  expect(error.message).not.toMatch(FLAG);
});

test('no note holds a flag', async () => {
  const untidy = rows.map(({ dose, sick }, at) => [`p${at}`, at % 7 ? dose : -999, 1, sick, sick].join());
  const text = ['Visits', 'id,dose,site,copy,sick', ...untidy, 'Total,100,,,'].join('\n');
  const weighted = await fit(rows, { ...rule, weight: 'dose' });
  const edited = loadModel(show(model).replace(/(dose [<>]=? )[\d.]+/, '$10.1'));
  const results = [
    await fitText(text, { model: 'rule', fanIn: 1 }),
    await fit({ x: rows.map((_, at) => at % 2), y: rows.map((_, at) => at === 0) }, { model: 'rule' }),
    evaluate(weighted.model, rows),
    predict(edited, rows),
    await verify(edited, rows),
  ];
  for (const { notes } of results) {
    expect(notes.length).toBeGreaterThan(0);
    expect(notes.join('\n')).not.toMatch(FLAG);
  }
});
