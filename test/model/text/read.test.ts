/** Reading a printed model back. */
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError, fit, loadModel, parseTable, predict, show, verify } from '../../../src/index.js';
import { unitText } from '../../../src/model/text/phrase.js';
import { readClause } from '../../../src/model/text/read/clause.js';
import { firing } from '../../../src/model/score.js';
import { runs } from '../../property.js';
import { aimAt, csvOf, patients } from '../../tables.js';
import { tidy } from '../../../src/model/unit.js';

const rows = patients(150);
const saved = (name, version = 2) =>
  readFileSync(new URL(`../version-${version}/${name}`, import.meta.url), 'utf8');
const fail = (problem) => {
  throw new InputError(problem);
};

// Never edit these files: what was saved must keep opening, with the same answers, and keep knowing its table.
test.each([2, 3].flatMap((version) => ['checklist', 'scorecard'].map((name) => [name, version])))(
  'a saved %s of version %d opens as JSON and as text',
  async (name, version) => {
    const own = (ending) => saved(name + ending, version);
    const table = parseTable(saved('table.csv', version));
    for (const model of [loadModel(own('.json')), loadModel(own('.txt'))]) {
      const { predictions, notes } = predict(model, table);
      expect([csvOf(predictions), notes]).toEqual([own('.csv'), []]);
      expect(await verify(model, table)).toMatchObject({ verified: true, notes: [] });
    }
  },
);

test('any unit, under any names, fires the same after being printed and read', () => {
  const awkward = [
    'a',
    'no',
    'dose (mg)',
    'it is',
    'x or y',
    '"',
    '1st',
    'é.1',
    '__proto__',
    '=1+1',
    'a, b',
    'new york',
    '-3',
    'blank',
    'missing',
  ];
  const names = fc.uniqueArray(
    fc.oneof(
      fc.constantFrom(...awkward),
      fc.string({ minLength: 1, unit: 'grapheme' }).map((text) => `${text.trim()}_`),
    ),
    { minLength: 7, maxLength: 7 },
  );
  const size = fc.constantFrom(1, -1, 2.5, -1e-7, 0);
  const condition = fc.record({
    level: fc.nat(2),
    negated: fc.boolean(),
    join: fc.constantFrom('and', 'or'),
  });
  const shape = fc.tuple(
    fc.array(condition, { maxLength: 3 }),
    fc.array(size, { maxLength: 3 }),
    fc.constantFrom(0, 1, -2.5, 1.0000000000000002, 5e-324),
    fc.boolean(),
  );
  const property = fc.property(
    names,
    shape,
    ([x, y, c, d, e, ...texts], [conditions, sizes, threshold, firesOnBlank]) => {
      const levels = [...texts, null];
      const digit = (row, place) => Math.floor(row / 3 ** place) % 3;
      const all = [...Array(3 ** 5).keys()];
      const columns = [
        ...[x, y].map((name, at) => ({
          type: 'number',
          name,
          values: Float64Array.from(all, (row) => [1, -1, NaN][digit(row, at)]),
        })),
        ...[c, d, e].map((name, at) => ({
          type: 'category',
          name,
          levels,
          codes: Int32Array.from(all, (row) => digit(row, 2 + at)),
        })),
      ];
      const unit = {
        conditions: conditions.map((own, at) => ({
          ...own,
          column: [c, d, e][at],
          level: levels[own.level],
        })),
        terms: sizes.map((coefficient, at) =>
          at < 2
            ? { column: [x, y][at], coefficient }
            : { column: e, level: levels[0], coefficient: coefficient || 3 },
        ),
        threshold,
        firesOnBlank,
      };
      const numbers = new Map([x, y].map((name) => [name, { type: 'number', name }]));
      const text = unitText(unit, numbers);
      const known = { recorded: [x, y, c, d, e], numbers, isEarlier: false, printed: [], cut: [] };
      const read = { firesOnBlank: false, ...readClause(text, () => false, fail, known) };
      const frame = { rows: all.length, columns };
      expect(firing(read, frame), text).toEqual(firing(unit, frame));
      expect(tidy(read, numbers), text).toEqual(tidy(unit, numbers));
    },
  );
  fc.assert(property, runs(400));
});

test.each([
  ['age>65', [0, 0, 1]],
  ['AGE ≥ 65 AND ward IS a', [0, 1, 0]],
  ['ward is B or age<65', [1, 0, 1]],
  ['-age + 2*[ward is B] >= -64', [1, 0, 1]],
  ['age > 65 or age is missing', [0, 0, 1]],
  ['age > 65, or age is blank', [0, 0, 1]],
  ['(age <= 65)', [1, 1, 0]],
])('a person may write %s', async (clause, expected) => {
  const { text } = await fit(rows, { ...aimAt('sick'), model: 'rule' });
  const model = loadModel(text.replace(/if .*/, `if ${clause}`).replaceAll('\n', '\r\n'));
  const { predictions } = predict(model, { age: [64, 65, 66], ward: ['A', 'A', 'B'] });
  expect(predictions.map(({ prediction }) => +(prediction === 'yes'))).toEqual(expected);
});

test.each([
  ['checklist', /\[ \] .*/, '[ ] age >= 6,5', /line 4: a number such as 12.5 was expected at "6,5"/],
  ['checklist', /\[ \] .*/, '[ ] age >= 6 and dose >= 2', /line 4: one rule can hold only one comparison/],
  [
    'checklist',
    /\[ \] .*/,
    '[ ] ward is A and ward is not B or age > 2',
    /brackets must say which comes first/,
  ],
  ['checklist', /\[ \] .*/, '[ ] age >= 6 or age is old', /both as a number and as a category/],
  ['checklist', /\[ \] .*/, '[ ] age = 6', /line 4: >=, >, <=, < or "is" was expected at "= 6"/],
  ['checklist', /\[ \] .*/, '', /line 3: it speaks of 3 items, but the list has 2/],
  ['checklist', /at least \d/, 'at least 9', /from 1 to 3/],
  ['checklist', 'Predict yes', 'Predict no', /line 3: it must read "Predict yes if/],
  ['checklist', /Record,[^]*/, '', /card.txt lacks the "Record"/],
  ['checklist', '"rows":', '"rows"', /the record is damaged/],
  ['scorecard', /\+(\d) /, '+$1.5 ', /points must be whole numbers/],
  ['scorecard', /total is \d+/, 'total is high', /must say "Predict yes if the total is NUMBER or more"/],
])('a %s with %s made %j is refused with its place', (name, from, to, message) => {
  expect(() => loadModel(saved(`${name}.txt`).replace(from, to), { source: 'card.txt' })).toThrow(message);
});

test('a network that was printed in part is refused', () => {
  const model = loadModel(readFileSync(new URL('../version-1.json', import.meta.url), 'utf8'));
  const rules = Array(30).fill(model.rules[0]);
  expect(() =>
    loadModel(show({ ...model, rules, training: { ...model.training, shares: rules.map(() => 0.5) } })),
  ).toThrow('a text that shows all its rules');
});

test('any small change to a printed model gives a model or our own error', () => {
  const inputs = fc.tuple(
    fc.constantFrom('checklist.txt', 'scorecard.txt'),
    fc.nat(900),
    fc.nat(12),
    fc.string({ unit: fc.constantFrom(...'"\\([*-%.e9 \n'), maxLength: 3 }),
  );
  const property = fc.property(fc.noBias(inputs), ([name, at, length, added]) => {
    const text = saved(name);
    try {
      expect(show(loadModel(text.slice(0, at) + added + text.slice(at + length)))).not.toMatch(
        /NaN|undefined/,
      );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  });
  fc.assert(property, runs(500));
});

test.each([{ model: 'rule' }, { maxRules: 3 }] as const)(
  'a changed median is refused, as the model would not follow it (%j)',
  async (options) => {
    const data = Array.from({ length: 61 }, (_, age) => ({ age, sick: age > 40 }));
    const { text } = await fit(data, options);
    const edited = text.replace(/30\s+for\s+age/, '50 for age');
    expect(predict(loadModel(text), [{ age: null }]).predictions[0].prediction).toBe(false);
    expect(() => loadModel(edited)).toThrow(/line \d+: the medians cannot be changed/);
  },
);
