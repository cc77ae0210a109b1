import { expect, test } from 'vitest';
import { fit, InputError, loadModel, verify } from '../../src/index.js';
import { aimAt, noise, patients } from '../tables.js';

const rows = patients(60);

test.each([
  [
    'sick',
    { model: 'rule', require: ['age'] },
    "`require` does not work with `model: 'rule'`. It works with `model: 'scorecard'`, `model: 'checklist'` or `model: 'network'` with `points`.",
  ],
  ['sick', { model: 'rule', points: 3 }, "`points` does not work with `model: 'rule'`"],
  ['sick', { model: 'rule', flagRate: 0.1 }, "`flagRate` does not work with `model: 'rule'`"],
  ['sick', { points: 3, minRecall: 0.9, flagRate: 0 }, '`minRecall` and `flagRate` both say which rows'],
  ['sick', { points: 3, minRecall: 0.9, classWeight: 'balanced' }, '`minRecall` and `classWeight` both say'],
  ['sick', { model: 'rule', missCost: 2, classWeight: 'balanced' }, '`missCost` and `classWeight` both say'],
  ['grade', { model: 'network', missCost: 2 }, '`missCost` needs a target with two labels'],
  [
    'sick',
    { model: 'checklist', cuts: { ward: [1] } },
    '`cuts` takes numeric inputs, but "ward" is a category',
  ],
  ['sick', { model: 'checklist', maxRules: 17 }, 'at most 16 items'],
  [
    'sick',
    { model: 'checklist', maxRules: 1, require: ['age', 'dose'] },
    'cannot be met: `require` names 2 columns',
  ],
  ['sick', { model: 'rule', minRecall: 90 }, '`minRecall` must be a number from 0 to 1'],
  ['stay', { points: 5 }, '`points` needs a target with two labels'],
  ['sick', { model: 'rule', method: 'construct' }, "`method` does not work with `model: 'rule'`"],
  ['sick', { bound: 2 }, "It works with `method: 'construct'` or `gap`."],
  ['sick', { gap: 0.1, bound: 1, maxRules: 3 }, '`maxRules` does not work with `gap`'],
  ['sick', { method: 'construct' }, "`method: 'construct'` needs `steps`."],
  ['sick', { model: 'tree' }, '`model` must be network, rule, checklist or scorecard'],
  ['sick', { recall: 0.9 }, 'There is no option "recall"'],
  ['sick', { onProgress: true }, '`onProgress` must be a function'],
  ['sick', { increasing: ['ward'] }, '"ward" is a category'],
  ['sick', { increasing: ['stay'] }, '"stay" is not an input'],
  ['sick', { increasing: ['age'], decreasing: ['AGE'] }, '"age" cannot be both'],
  [
    'stay',
    { model: 'rule' },
    '`model: \'rule\'` needs a target with two labels, but "stay" is read as a number',
  ],
  ['stay', { classWeight: 'balanced' }, '`classWeight` needs a target with labels'],
  ['grade', { model: 'rule' }, '"grade" has 3 labels'],
  ['grade', { decreasing: ['age'] }, '`decreasing` needs a target with two labels or numbers'],
  ['grade', { method: 'construct', bound: 1, steps: 1 }, '"grade" has 3 labels'],
])('for %s, refuses %j', async (target, options, message) => {
  const error = await fit(rows, { ...aimAt(target), ...options }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test('says so when it takes the last column for the target', async () => {
  expect((await fit({ x: [1, 2], y: [0, 1] }, { model: 'rule' })).text).toMatch(
    /^Rule for y \(the last column\)/,
  );
});

test('reports progress, and stops when the listener aborts', async () => {
  const controller = new AbortController();
  const seen = [];
  const onProgress = (progress) => {
    seen.push(progress);
    controller.abort();
  };
  const result = await fit(noise(500, 40), {
    model: 'rule',
    fanIn: 4,
    signal: controller.signal,
    onProgress,
  });
  expect(result.stopped).toBe('interrupt');
  expect(seen[0]).toMatchObject({
    phase: expect.stringContaining('searching'),
    fraction: expect.any(Number),
  });
});

test('a checklist refuses a fan-in, which it would ignore', () =>
  expect(fit(patients(50), { ...aimAt('sick'), model: 'checklist', fanIn: 2 })).rejects.toMatchObject({
    code: 'option',
    option: 'fanIn',
  }));

test.each([
  { model: 'rule' },
  { model: 'checklist' },
  { model: 'scorecard', maxRules: 3 },
  { model: 'network' },
  { model: 'network', points: 5 },
])('with %j a constraint is stored, and verify finds a model that breaks it', async (options) => {
  const rows = patients(120);
  const { model, text } = await fit(rows, { ...aimAt('sick'), ...options, increasing: ['dose'], all: true });
  for (const own of [model, loadModel(text)])
    expect((await verify(own, rows)).claims).toContainEqual({
      claim: 'It never falls with dose.',
      verdict: 'confirmed',
    });
  const forged = { ...model, proof: { ...model.proof, increasing: undefined, decreasing: ['dose'] } };
  expect((await verify(forged, rows)).claims).toContainEqual(
    expect.objectContaining({ claim: 'It never rises with dose.', verdict: 'false' }),
  );
});
