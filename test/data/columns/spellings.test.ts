/** Dates, signs and plain numbers as people write them. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { evaluate, fit, loadModel, parseTable, predict, saveModel, verify } from '../../../src/index.js';
import * as small from '../../../src/model/index.js';
import { prepare } from '../../../src/data/prepare.js';
import { runs } from '../../property.js';
import { csvOf, visits } from '../../tables.js';

const tableOf = (cells, separator = ';') =>
  parseTable(`x${separator}y\n${cells.map((cell, row) => `"${cell}"${separator}${row % 2}`).join('\n')}`);
const read = (cells, options, separator) => prepare(tableOf(cells, separator), options);
const valuesOf = (...given) => [...read(...given).dataset.columns[0].values];

test('a column gives back each cell as it was written, and the numbers that JavaScript reads', () => {
  const number = fc.oneof(
    fc.stringMatching(/^-?(0|[1-9]\d{0,9})(\.\d{0,9})?$/),
    fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
    fc.constantFrom('', 'NA', ' ', '-0', '-0.0', '1e5'),
  );
  const property = fc.property(fc.array(number, { minLength: 1, maxLength: 30 }), (drawn) => {
    const cells = ['0.5', ...drawn];
    expect(structuredClone(tableOf(cells)).columns[0].cells).toEqual(cells);
    expect(valuesOf(cells)).toEqual(cells.map((cell) => Number(cell.trim() || NaN) + 0));
  });
  fc.assert(property, runs(300));
});

test('a column in one style is read as its cells are, one by one', () => {
  const sizes = fc.oneof(fc.nat(20), fc.nat(5000), fc.nat(1e9));
  const amounts = fc.array(fc.tuple(fc.boolean(), sizes, fc.nat(4), fc.boolean()), {
    minLength: 1,
    maxLength: 5,
  });
  const styles = fc.tuple(
    fc.constantFrom('en', 'de'),
    fc.constantFrom('#', '#', '$#', '€#', '# €', '#\u00a0€', '#%', '# %'),
  );
  const strays = fc.array(
    fc.constantFrom('', 'NA', '7', '1.250', '1,250', '$7', '0.30000000000000004', '-0.000', '-0,00', '-0'),
    {
      maxLength: 1,
    },
  );
  const outcomeOf = (table, options) => {
    try {
      const { dataset, notes } = prepare(table, options);
      return [dataset.columns, notes];
    } catch (error) {
      return error.message;
    }
  };
  const options = fc.constantFrom({}, { decimal: 'comma' }, { decimal: 'point' }, { percent: 'fraction' });
  const property = fc.property(
    amounts,
    styles,
    strays,
    fc.nat(5),
    options,
    (drawn, style, stray, at, given) => {
      const [locale, frame] = style;
      const cells = drawn.map(([isNegative, size, places, useGrouping]) => {
        const digits = (size / 10 ** places).toLocaleString(locale, {
          minimumFractionDigits: places,
          useGrouping,
        });
        return (isNegative ? '-' : '') + frame.replace('#', digits);
      });
      cells.splice(at, 0, ...stray);
      const packed = tableOf(cells, at % 2 ? ',' : ';');
      const plain = structuredClone(packed);
      expect(plain.columns[0].cells).toEqual(cells);
      expect(outcomeOf(packed, given)).toEqual(outcomeOf(plain, given));
    },
  );
  fc.assert(property, runs(1000));
});

test('a zero with a minus sign leaves its column packed', () => {
  const cells = ['0.125', '-0.000', '', '-2.500', '-0'];
  const [column] = tableOf(cells, ',').columns;
  expect(column).toMatchObject({ cells, values: Float64Array.of(0.125, 0, NaN, -2.5, 0) });
});

describe('signs', () => {
  test.each([
    [
      ['$1,250.50', '-$3', '$-4', '($5.25)', '$ 6', ''],
      [1250.5, -3, -4, -5.25, 6, NaN],
    ],
    [
      ['1.250,50 €', '-3 €', '0'],
      [1250.5, -3, 0],
    ],
    [
      ['CHF 1’250.50', 'CHF 7'],
      [1250.5, 7],
    ],
    [
      ['12%', '12,5 %', '0', '-3%'],
      [12, 12.5, 0, -3],
    ],
    [
      ['1200', '(300)'],
      [1200, -300],
    ],
    [['12%', '0.07', '57.1%'], [0.12, 0.07, 0.571], { percent: 'fraction' }],
    [['$1', '$999', '$2'], [1, NaN, 2], { missing: ['$999'] }],
    [['$52,000', '$61,500'], [52_000, 61_500], {}, ','],
  ])('%j', (cells, values, options = {}, separator = ';') =>
    expect(valuesOf(cells, options, separator)).toEqual(values),
  );

  test.each([
    [['12%', '0.12'], /row 3, column "x": this number has no percent sign.*`percent/],
    [['$5', '€6'], /row 3, column "x": "€6" is in another unit than the column's \$/],
    [['1.250 €', '2.500 €'], /could be 1.250 .*`decimal/],
    [[...Array.from({ length: 30 }, (_, at) => `$${at}`), 'free'], /row 32, column "x": "free"/],
  ])('%j is an error', (cells, message) => expect(() => read(cells)).toThrow(message));

  test('a point that could separate thousands has a note, except in plain CSV', () => {
    const notesOf = (cells, separator) => read(cells, {}, separator).notes;
    const note = [expect.stringContaining("`decimal: 'comma'`")];
    expect([notesOf(['€1.250', '€950'], ','), notesOf(['1.250', '950'], '\t')]).toEqual([note, note]);
    expect([notesOf(['1.250', '950'], ','), notesOf(['€1.250', '€9.5'], ',')]).toEqual([[], []]);
  });

  test('brackets around every number mean codes', () =>
    expect(read(['(1)', '(2)']).dataset.columns[0].type).toBe('category'));

  test('a target and weights may have them, and labels keep theirs', async () => {
    const plain = await fit({ x: [1, 2, 3, 4], w: [1, 2, 1, 2], y: [10, 20, 35, 1000.5] }, { weight: 'w' });
    const signed = await fit(
      { x: [1, 2, 3, 4], w: ['£1', '£2', '£1', '£2'], y: ['$10', '$20', '$35', '$1,000.50'] },
      { weight: 'w' },
    );
    expect(signed.text.split('Record,')[0]).toBe(plain.text.split('Record,')[0]);
    expect((await fit({ x: [1, 2], y: ['$5', '$9'] })).model.output.labels).toEqual(['$5', '$9']);
  });

  test('a later table is held to the signs of training', async () => {
    const modelOf = async (x) => (await fit({ x, y: [0, 0, 1, 1] }, { model: 'rule' })).model;
    const answers = (...given) => predict(...given).predictions.map(({ prediction }) => prediction);
    const [shares, whole, dollars] = await Promise.all(
      [
        [0.1, 0.2, 0.8, 0.9],
        [10, 20, 80, 90],
        ['$1', '$2', '$8', '$9'],
      ].map(modelOf),
    );
    const x = ['15%', '85%'];
    for (const model of [shares, whole])
      expect(() => predict(model, { x })).toThrow(/training had none.*`percent/);
    expect([
      answers(shares, { x }, { percent: 'fraction' }),
      answers(whole, { x }, { percent: 'number' }),
    ]).toEqual([
      [0, 1],
      [0, 1],
    ]);
    const percents = await modelOf(['10%', '20%', '80%', '90%']);
    expect(() => predict(percents, { x: [0.85] })).toThrow(/"0.85" has no percent sign.*`percent/);
    expect([
      answers(percents, { x: [15, 85] }),
      answers(percents, { x: ['15%', 0.85] }, { percent: 'fraction' }),
    ]).toEqual([
      [0, 1],
      [0, 1],
    ]);
    expect(() => predict(dollars, { x: ['€5'] })).toThrow(/another unit than the column's \$/);
  });
});

describe('dates', () => {
  const intl = (locale, options) => (date) =>
    date.toLocaleDateString(locale, { timeZone: 'UTC', ...options });
  const SPELLINGS = {
    'United States': intl('en-US'),
    Britain: intl('en-GB'),
    Germany: intl('de-DE'),
    Netherlands: intl('nl-NL'),
    Czechia: intl('cs-CZ'),
    Japan: intl('ja-JP'),
    China: intl('zh-CN', { dateStyle: 'long' }),
    'long American': intl('en-US', { dateStyle: 'full' }),
    'short British': intl('en-GB', { dateStyle: 'medium' }),
    'a spreadsheet': (date) =>
      date
        .toUTCString()
        .slice(5, 16)
        .replace(/ (\w+) \d\d/, '-$1-'),
    SAS: (date) => date.toUTCString().slice(5, 16).replaceAll(' ', '').toUpperCase(),
    HTTP: (date) => date.toUTCString(),
    midnight: (date) => date.toJSON().slice(0, 19).replace('T', ' '),
  };

  test.each(Object.keys(SPELLINGS))('any day as it is written in %s', (name) => {
    const property = fc.property(fc.array(fc.integer({ min: 0, max: 20_000 }), { minLength: 1 }), (drawn) => {
      // The 25th shows where the day stands.
      const days = [24, ...drawn];
      const [column] = read(days.map((day) => SPELLINGS[name](new Date(day * 86_400_000)))).dataset.columns;
      expect([[...column.values], column.spec.dates]).toMatchObject([
        days,
        { unit: 'days', since: '1970-01-01' },
      ]);
    });
    fc.assert(property, runs(20));
  });

  test.each([
    [['01/02/2024', '03/02/2024'], [31, 33], { dateOrder: 'dmy' }],
    [['01/02/2024', '03/02/2024'], [1, 61], { dateOrder: 'mdy' }],
    [
      ['01.02.2024', 'NA'],
      [31, NaN],
    ],
    [['24-01-03', '24-02-01'], [2, 31], { dateOrder: 'ymd' }],
    [['13/01/55', '13/01/56'], [12, 377], { firstYear: 1930 }],
    [
      ['2024-02', 'Mar 2024', 'March 2nd, 2024'],
      [31, 60, 61],
    ],
    [
      ['1/13/2024 12:30 AM', '1/13/2024 1:00:00.25 pm', '2024-01-01T02:00+0100'],
      [12 * 86_400 + 1800, 12 * 86_400 + 46_800.25, 3600],
    ],
  ])('%j', (cells, values, options = {}) => expect(valuesOf(cells, options)).toEqual(values));

  test.each([
    [
      ['01/02/2024', '03/02/2024'],
      /row 2, column "x": "01\/02\/2024" could have the day first \(`dateOrder: .dmy.`\)/,
    ],
    [
      ['13/01/2024', '01/13/2024'],
      /row 3, column "x": "01\/13\/2024" has its day and month in another order/,
    ],
    [['13/01/55', '14/01/55'], /could be in 1955 or 2055.*`firstYear/],
    [['2023-02-27', '2023-02-28', '2023-02-29'], /row 4, column "x": "2023-02-29" is not a date.*`missing/],
  ])('%j is an error', (cells, message) => expect(() => read(cells)).toThrow(message));

  test('a column in doubt follows the other columns with a note, and new rows follow training', async () => {
    const { dataset, notes } = prepare({ a: ['01/02/2024', '03/02/2024'], b: ['25/02/2024', ''], y: [0, 1] });
    expect([[...dataset.columns[0].values], notes]).toEqual([
      [31, 33],
      [expect.stringContaining('the day comes first')],
    ]);
    const { model } = await fit(
      { x: ['01/13/2024', '01/20/2024', '02/14/2024', '02/15/2024'], y: [0, 0, 1, 1] },
      { model: 'rule' },
    );
    expect(predict(model, { x: ['01.12.2024'] }).predictions[0].prediction).toBe(0);
    expect(predict(model, { x: ['01/12/2024'] })).toMatchObject({
      predictions: [{ prediction: 0 }],
      notes: [],
    });
  });

  test('a rule prints a round date, and means it', async () => {
    const { text, model } = await fit(
      { seen: ['2023-11-02', '2024-01-20', '2024-02-17', '2024-08-01'], y: [1, 1, 0, 0] },
      { model: 'rule' },
    );
    expect(text).toContain('Predict 1 if seen < 2024-02-01');
    const seen = ['2024-01-31T23:59-08:00', '2024-02-01', new Date('2024-02-01T00:00Z')];
    for (const own of [predict, small.predict])
      expect(own(model, { seen }).predictions.map(({ prediction }) => prediction)).toEqual([1, 0, 0]);
    expect(() => small.predict(model, { seen: ['1/2/2024'] })).toThrow('could have the day first');
    expect(
      evaluate(loadModel(text.replace('< 2024-02-01', '<= 2024-02-17')), { seen: ['2024-02-17'], y: [1] })
        .errors,
    ).toBe(0);
    expect(() => loadModel(text.replace('2024-02-01', '30'))).toThrow('compare "seen" alone with a date');
  });

  test.each([
    { model: 'rule' },
    { model: 'checklist' },
    { model: 'checklist', cuts: { born: ['1960-03-01'] } },
    { model: 'network', points: 5 },
    { all: true },
  ])('a model on dates reads back from its text and its JSON, and is verified (%j)', async (options) => {
    const rows = visits(120);
    const { text, model } = await fit(rows, { target: 'late', ignore: ['cost'], ...options });
    expect(text).toMatch(/(seen|born) [<>]=? \d{4}-\d\d-\d\d|\(\d{4}-01-01 to (seen|born)\)/);
    for (const own of [loadModel(text), loadModel(saveModel(model))]) {
      expect([own.version, own.rules, own.proof.cuts]).toEqual([4, model.rules, model.proof.cuts]);
      expect((await verify(own, parseTable(csvOf(rows.toReversed())))).verified).toBe(true);
    }
  });
});
