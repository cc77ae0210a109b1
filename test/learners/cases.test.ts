/** Small tables whose right result is known. */
import { describe, expect, test } from 'vitest';
import { evaluate, fit, parseTable, predict } from '../../src/index.js';
import { labelByHand } from '../pencil.js';
import { noise, recordsOf } from '../tables.js';

const rule = (data, options = {}) => fit(data, { model: 'rule', ...options });
const labels = (model, data) => predict(model, data).predictions.map(({ prediction }) => prediction);
const columnsUsed = ({ model }) =>
  model.rules.flatMap(({ terms, conditions }) => [...conditions, ...terms].map(({ column }) => column));
const y = [0, 0, 1, 1];

describe('proofs', () => {
  test('points that are collinear as typed are not separated by rounding', async () => {
    expect(await rule(parseTable('a,b,y\n0.1,0.7,0\n0.3,0.5,1\n0.7,0.1,0'))).toMatchObject({
      loss: 1,
      status: 'optimal',
    });
  });

  test('a rule that is nearly the best is not taken for it', async () => {
    const result = await rule(
      { a: [1, 0, 0], b: [0, 1, 0], y: [1, 1, 0], w: [1000001, 1000000, 5000000] },
      { fanIn: 1, weight: 'w' },
    );
    expect([columnsUsed(result), result.loss, result.status]).toEqual([['a'], 1000000, 'optimal']);
  });

  test('a search out of time gives a usable rule and a valid bound', async () => {
    const data = noise(500, 40);
    const result = await rule(data, { fanIn: 4, timeLimit: 1 });
    expect(result).toMatchObject({
      status: 'bounded',
      stopped: 'time-limit',
      loss: evaluate(result.model, data).errors,
    });
    expect(result.lowerBound).toBeLessThan(result.loss);
    expect(result.loss).toBeLessThan(result.model.training.constant.errors);
  });

  test.each([
    [[1, 1, 0, 0], 0],
    [[1, 1, 3, 3], 2],
  ])('the weights %j count as repeated rows', async (w, loss) => {
    expect(await rule({ x: [0, 1, 0, 1], y: [0, 1, 1, 0], w }, { weight: 'w' })).toMatchObject({
      loss,
      lowerBound: loss,
    });
  });

  test('a rule gives the risk on each side', async () => {
    const { loss, lowerBound, model, text } = await rule({ x: [0, 0, 0, 1, 1, 1], y: [0, 0, 1, 1, 1, 0] });
    expect([loss, lowerBound]).toEqual([2, 2]);
    expect(predict(model, { x: [0, 1] }).predictions.map(({ probability }) => probability)).toEqual([
      1 / 3,
      2 / 3,
    ]);
    expect(text).toMatch(/the rule holds +3 +2 +66.7% +20.8% to 93.9%\n +it does not +3 +1 +33.3%/);
  });

  test('a rule that finds no positives comes with a warning', async () => {
    const data = { x: [...Array(16).fill(0), 1, 1, 1, 1], y: [...Array(19).fill(0), 1] };
    expect(await rule(data, { minRecall: 1 })).toMatchObject({ loss: 3, status: 'optimal', notes: [] });
    expect(await rule(data)).toMatchObject({
      rules: 0,
      loss: 1,
      notes: [expect.stringMatching(/finds no positives.*`minRecall`/)],
    });
  });

  test('a column that is constant where present can still route missing values', async () => {
    const data = { a: [1, 2, 3, 4, 1, 1], b: [5, 5, 5, 5, null, null], y: [0, 0, 1, 1, 1, 1] };
    expect((await rule(data, { fanIn: 1 })).loss).toBe(2);
    expect(await rule(data)).toMatchObject({
      loss: 0,
      text: expect.stringContaining('a >= 2.5 or b is missing'),
    });
  });
});

describe('the printed model is the model', () => {
  test.each([
    [[1e-7, 2e-7, 3e-7, 4e-7], 'x >= 2.5e-7'],
    [[1e11, 2e11, 3e11, 4e11], 'x >= 250000000000'],
    [[98, 99, 99.00001, 100], 'x >= 99.000005'],
  ])('%j is cut at %s', async (x, cut) => {
    const { text } = await rule({ x, y });
    expect(text).toContain(`if ${cut}\n`);
    expect(recordsOf({ x }).map((row) => Number(labelByHand(text, row)))).toEqual(y);
  });

  test('it says where a missing value goes, whether or not training had one', async () => {
    expect((await rule({ x: [1, 2, 8, 9, null, null], y: [...y, 1, 1] })).text).toContain(
      'Whenever x is missing, predict 1.',
    );
    // The median is on the positive side, and 0 is not.
    const { model, text } = await rule({ x: [1, 7, 8, 9], y: [0, 1, 1, 1] });
    expect(labels(model, { x: [null, 0] })).toEqual([1, 0]);
    expect(text).toContain('A missing value counts as the training median: 7.5 for x.');
  });

  test.each([
    [[9, 9, 2, 2], 9],
    [['No', 'No', 'Yes', 'Yes'], 'Yes'],
    [[false, false, true, true], true],
  ])('the labels %j come back, and %j is named as positive', async (given, positive) => {
    const data = { x: [1, 2, 3, 4], y: given };
    const { model, text } = await rule(data);
    expect(labels(model, data)).toEqual(given);
    expect(text).toContain(`The positive label is ${positive}.`);
  });
});

describe('tables to train on', () => {
  test.each([
    ['no', 'binary', /AUC +undefined/, { probability: 0 }],
    ['yes', 'binary', /AUC +undefined/, { probability: 1 }],
    [7, 'regression', /R2 +undefined/, {}],
  ])('a target that is always %j gives a constant model and a warning', async (only, task, line, more) => {
    const result = await fit({ x: [1, 2, 3], y: [only, only, only] });
    expect(result).toMatchObject({
      task,
      rules: 0,
      loss: 0,
      lowerBound: 0,
      notes: [expect.stringContaining('nothing to learn')],
    });
    expect(result.text).toMatch(line);
    expect(result.text).toMatch(/What was proven\s+Nothing: .* nothing to learn.\n\n/);
    expect(predict(result.model, { x: [9] }).predictions).toEqual([{ prediction: only, ...more }]);
  });

  test('among equally good rules the one with the fewest features wins', async () => {
    const result = await rule({ c: [5, 5, 5, 5], x: [1, 2, 3, 4], x2: [1, 2, 3, 4], y }, { fanIn: 3 });
    expect([columnsUsed(result), result.loss]).toEqual([['x'], 0]);
  });

  test('leading zeros mean codes', async () => {
    const { model, loss } = await rule(parseTable('site,y\n01,0\n02,1\n03,0\n2,0'));
    expect([model.columns[0].levels, loss]).toEqual([['01', '02', '03', '2'], 0]);
  });

  test('codes for a missing value are never magnitudes, in training or after it', async () => {
    const data = { months: [-9999, -8888, 1, 2, 30, 40], y: [0, 0, 1, 1, 0, 0] };
    const { model, loss } = await rule(data, { missing: [-9999, '-8888', -7777] });
    expect([loss, labels(model, { months: [-7777, '-9999.0', -1] })]).toEqual([0, [0, 0, 1]]);
  });

  test('a column that numbers the rows is flagged as a leak', async () => {
    const row = Array.from({ length: 100 }, (_, at) => at + 1);
    expect((await rule({ row, y: row.map((at) => +(at > 50)) })).notes).toEqual([
      expect.stringMatching(/"row".*leak/),
    ]);
  });

  test('a perfect fit on more columns than rows is flagged as overfitting', async () => {
    expect(await rule(noise(8, 300))).toMatchObject({
      loss: 0,
      notes: [expect.stringContaining('overfitting')],
    });
  });
});
