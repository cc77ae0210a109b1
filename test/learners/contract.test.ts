/** What every learner promises, whatever it does inside. */
import { describe, expect, test, vi } from 'vitest';
import { evaluate, fit, loadModel, predict, saveModel, show, verify } from '../../src/index.js';
import { tasksSent } from '../lockstep.js';
import { labelByHand, totalsByHand } from '../pencil.js';
import { tune } from '../solvers/checklist/problems.js';
import { aimAt, patients } from '../tables.js';
import { cardTotals } from './scorecard/pencil.js';

vi.mock('../../src/runtime/run.js', async (original) =>
  (await import('../lockstep.js')).inLockstep(await original()),
);

const construct = { method: 'construct', bound: 2, steps: 6 };
const corrective = { bound: 3, gap: 0.05 };

const learners = [
  ['network', 'sick', { model: 'network' }, 'logLoss'],
  ['network', 'stay', { model: 'network' }, 'mse'],
  ['scorecard', 'sick', { pairs: 0 }, undefined],
  ['scorecard', 'stay', { pairs: 0 }, 'mse'],
  ['scorecard', 'grade', { pairs: 0 }, 'logLoss'],
  ['network', 'grade', { maxRules: 8, fanIn: 3 }, 'logLoss'],
  ['rule', 'sick', { model: 'rule' }, 'errors'],
  ['rule', 'sick', { model: 'rule', minRecall: 0.9, increasing: ['dose'] }, undefined],
  ['checklist', 'sick', { model: 'checklist' }, 'errors'],
  [
    'checklist',
    'sick',
    { model: 'checklist', maxRules: 3, quantiles: 80, minRecall: 0.8, classWeight: 'balanced' },
    undefined,
  ],
  ['network', 'sick', { model: 'network', points: 4, maxRules: 5 }, 'logLoss'],
  ['scorecard', 'sick', { model: 'scorecard', maxRules: 4 }, undefined],
  ['scorecard', 'sick', { model: 'scorecard', scale: [600, 50, 20], classWeight: 'balanced' }, undefined],
  ['scorecard', 'stay', { model: 'scorecard' }, 'mse'],
  ['scorecard', 'grade', { model: 'scorecard' }, 'logLoss'],
  ['construct', 'sick', construct, undefined],
  ['construct', 'stay', construct, 'mse'],
  ['corrective', 'sick', corrective, 'logLoss'],
  ['corrective', 'stay', corrective, 'mse'],
  ['corrective', 'grade', corrective, 'logLoss'],
];

const rows = patients(120);
const others = patients(60, 1).map((row, at) => (at % 7 ? row : { ...row, dose: null }));

describe.each(learners)('%s for %s with %j', (method, target, own, measure) => {
  const learn = (data, options = {}) => fit(data, { ...aimAt(target), ...own, threads: 1, ...options });
  let fitted;
  const usual = () => (fitted ??= learn(rows));

  /** It opens again, so it holds no NaN or infinity, and it claims nothing absurd. */
  function expectSound({ model, text, loss, lowerBound, status }) {
    const loaded = loadModel(saveModel(model));
    expect(predict(loaded, others)).toEqual(predict(model, others));
    expect(loaded.proof).toMatchObject({ status, loss: expect.closeTo(loss, 12) });
    expect(text).not.toMatch(/NaN|Infinity|(?<!"level":)null/);
    expect(lowerBound).toBeGreaterThanOrEqual(0);
    expect(lowerBound).toBeLessThanOrEqual(loss);
    if (status === 'optimal')
      expect(loss - lowerBound).toBeLessThanOrEqual(method === 'scorecard' ? 1e-6 : 0);
  }

  test('beats a constant on new rows, and reports the loss that evaluate finds', async () => {
    const result = await usual();
    expectSound(result);
    expect(result).toMatchObject({ method, rows: 120, rules: result.model.rules.length });
    if (measure) expect(evaluate(result.model, rows)[measure]).toBeCloseTo(result.loss, 9);
    const { auc, r2 } = evaluate(result.model, patients(200, 2));
    expect(auc === undefined ? r2 : 2 * auc - 1).toBeGreaterThan(0.2);
  });

  test('prints the same after saving and loading', async () => {
    const { model, text } = await usual();
    expect(show(loadModel(saveModel(model)))).toBe(text);
  });

  test('read back from its text, predicts the same and is not taken for an edit', async () => {
    const { model } = await usual();
    const read = loadModel(show(model, { all: true }));
    expect(predict(read, others).predictions).toEqual(predict(model, others).predictions);
    expect(loadModel(show(read, { all: true }))).toMatchObject({ rules: read.rules, proof: read.proof });
    expect(loadModel(saveModel(read)).rules).toEqual(read.rules);
    expect(evaluate(read, rows)).toMatchObject({ edited: false, loss: expect.closeTo(model.proof.loss, 9) });
  });

  test('is verified on its table, and not with a changed cell or loss', async () => {
    const { model } = await usual();
    const verified = async (own, data) => (await verify(own, data)).verified;
    for (const own of [model, loadModel(show(model, { all: true }))]) {
      expect(await verified(own, rows.toReversed())).toBe(true);
      expect(await verified(own, rows.with(5, { ...rows[5], dose: 9 }))).toBe(false);
      expect(await verified({ ...own, proof: { ...own.proof, loss: 1.001 * own.proof.loss } }, rows)).toBe(
        false,
      );
    }
  });

  test('followed by hand, missing values included, gives what predict gives', async () => {
    const { model } = await usual();
    const text = show(model, { all: true });
    predict(model, others, { reasons: 1 }).predictions.forEach(({ prediction, score }, at) => {
      if (model.output.type === 'count') expect(labelByHand(text, others[at])).toBe(prediction);
      else if (method === 'scorecard')
        expect(Math.max(...cardTotals(text, others[at], model.intercept.length))).toBeCloseTo(score, 9);
      else expect(Math.max(...totalsByHand(text, others[at]))).toBe(score);
    });
  });

  test('gives reasons, largest first, that add up to the score', async () => {
    const { model } = await usual();
    const all = predict(model, others, { reasons: 1000 }).predictions;
    predict(model, others, { reasons: 2 }).predictions.forEach((row, at) => {
      const sizes = all[at].reasons.map(({ contribution }) => Math.abs(contribution));
      expect(sizes).toEqual(sizes.toSorted((a, b) => b - a).map((size) => expect.closeTo(size, 8)));
      expect(row.reasons).toEqual(all[at].reasons.slice(0, 2));
      expect(
        row.reasons.reduce((sum, { contribution }) => sum + contribution, row.intercept + row.otherRules),
      ).toBeCloseTo(row.score, 9);
      if (row.probabilities)
        expect(Object.values(row.probabilities).reduce((a, b) => a + b)).toBeCloseTo(1, 12);
    });
  });

  test('gives the same model on two threads', async () => {
    tasksSent.length = 0;
    // A checklist of this table is proven within one usual stride, before a worker could get a share.
    tune({ stride: 1000 });
    expect((await learn(rows, { threads: 2 })).model).toEqual((await usual()).model);
    if (method !== 'network' && (method !== 'scorecard' || own.maxRules))
      expect(tasksSent).toContainEqual(expect.stringMatching(/\.expand$/));
  });

  test('pays no heed to the answers of rows of weight zero', async () => {
    const weighted = rows.map((row, at) => ({ ...row, w: at % 3 }));
    const spoiled = weighted.map((row) => (row.w ? row : { ...row, [target]: rows[1][target] }));
    const [a, b] = [await learn(weighted, { weight: 'w' }), await learn(spoiled, { weight: 'w' })];
    expectSound(a);
    expect(b.model.rules).toEqual(a.model.rules);
  });

  test.each([
    ['one row', [{ ...rows[0], age: 30 }]],
    ['two rows', rows.slice(0, 2).map((row, at) => ({ ...row, age: at, sick: ['no', 'yes'][at] }))],
    ['one answer', rows.slice(0, 20).map((row) => ({ ...row, [target]: rows[0][target] }))],
    ['constant columns', rows.slice(0, 20).map((row) => ({ ...row, age: 1, dose: 1, ward: 'A' }))],
    [
      'mostly missing values',
      rows.slice(0, 20).map((row, at) => (at < 2 ? row : { ...row, age: null, dose: null, ward: null })),
    ],
  ])('copes with %s', async (_, data) => {
    const result = await learn(data);
    expectSound(result);
    for (const model of [result.model, loadModel(show(result.model, { all: true }))])
      expect((await verify(model, data)).claims.filter(({ verdict }) => verdict === 'false')).toEqual([]);
  });

  test('copes with all the weight on one answer', async () => {
    const result = await learn(
      rows.map((row) => ({ ...row, w: +(row[target] === rows[0][target]) })),
      { weight: 'w' },
    );
    expectSound(result);
    expect(result.notes).toEqual([expect.stringContaining('nothing to learn')]);
  });

  test.each([
    ['time-limit', { timeLimit: 0 }],
    ['interrupt', { signal: AbortSignal.abort() }],
  ])('returns a model marked %s when stopped at once', async (stopped, options) => {
    const result = await learn(rows, options);
    expectSound(result);
    // A scorecard's search does a fixed least amount of work, which is enough to prove a card this small.
    if (result.status === 'optimal') expect(result.model.output.type).toBe('points');
    else expect(result).toMatchObject({ stopped, status: 'bounded' });
  });
});
