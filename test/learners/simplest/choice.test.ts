/** What the default chooses, and what it says of that. The oracle is a planted truth. */
import { describe, expect, test, vi } from 'vitest';
import { evaluate, fit, loadModel, predict, report, show, validate, verify } from '../../../src/index.js';
import { aimAt, interacting, patients, planted } from '../../tables.js';

const draw = (odds, random) => +(random() < 1 / (1 + Math.exp(-odds)));
const chosen = ({ candidates }) => candidates.filter((own) => own.chosen).map(({ name }) => name);
const hasSum = ({ model }) => model.rules.some(({ terms }) => terms.length > 1);

describe('the kind that is chosen', () => {
  test.each([
    ['two labels', (_, random) => draw(0, random)],
    ['three labels', (_, random) => 'pqr'[Math.floor(3 * random())]],
    ['numbers', (_, random) => random()],
  ])('pure noise in %s gives the constant model, which says so', async (_, answer) => {
    const results = [];
    for (let seed = 0; seed < 6; seed++) results.push(await fit(planted(150, answer, seed)));
    // About one table of noise in fifty holds a pattern by chance.
    const constants = results.filter(({ rules }) => rules === 0);
    expect(constants.length).toBeGreaterThanOrEqual(5);
    for (const result of constants) {
      expect(chosen(result)).toEqual(['constant']);
      expect(result.text).toMatch(/^Constant model .*No model predicts held-out rows clearly better/s);
    }
  });

  test('two steps give the proven card of those steps', async () => {
    const result = await fit(
      planted(1500, ({ a, b }, random) => draw(4 * (a >= 50) + 3 * (b >= 30) - 4, random)),
    );
    expect(result).toMatchObject({ kind: 'scorecard', status: 'optimal', pairs: [] });
    expect(result.card.map(({ column, bands }) => [column, bands.map(({ label }) => label)])).toEqual([
      ['a', ['under 50', '50 or more']],
      ['b', ['under 30', '30 or more']],
    ]);
  });

  test('steps in a number give their own heights', async () => {
    const { card } = await fit(planted(400, ({ a, b }) => 5 * (a >= 50) + 2 * (b >= 30)));
    expect(card.map(({ bands }) => bands.map(({ points }) => points))).toEqual(
      [5, 2].map((step) => [0, expect.closeTo(step, 1)]),
    );
  });

  test('"A and B" gives that rule, though bands would rank the rows as well', async () => {
    const result = await fit(
      planted(2000, ({ a, site }, random) => draw(site === 'x' && a >= 50 ? 2 : -2, random)),
    );
    expect(chosen(result)).toEqual(['pairs']);
    expect(result.kind).toBe('scorecard');
    expect(result.pairs[0].label).toBe('site is x and a >= 50');
  });

  test.each([
    ['levels', ({ site, shift }) => +((site === 'x') !== (shift === 'u')), 'pairs'],
    ['numbers', ({ a, b }) => +(a >= 50 !== b >= 50), 'network'],
  ])('XOR of %s is learned', async (_, answer, name) => {
    const result = await fit(planted(500, answer));
    expect(chosen(result)).toEqual([name]);
    expect(evaluate(result.model, planted(500, answer, 1)).auc).toBeGreaterThan(0.97);
  });

  test.each([
    ['a label', ({ a, b }) => +(a + 2 * b > 150)],
    ['a noisy label', ({ a, b }, random) => +(a + 2 * b > 150 !== random() < 0.05)],
    ['a number', ({ a, b }, random) => 10 * (a + b > 100) + random()],
  ])('a weighted sum behind %s gives the network', async (_, answer) => {
    const result = await fit(planted(1000, answer));
    expect([result.kind, ...chosen(result), hasSum(result)]).toEqual(['network', 'network', true]);
  });
});

describe('the comparison', () => {
  const rows = interacting(500, (value) => +(value > 0));

  test('names options that give each candidate, with the score that it shows', async () => {
    const { candidates, model, text } = await fit(rows);
    expect(candidates.map(({ name }) => name)).toEqual(['bands', 'pairs', 'network', 'linear']);
    for (const { flags, score, chosen: isChosen } of candidates.slice(0, -1)) {
      const [, kind, , pairs] = flags.split(' ');
      const own = await fit(rows, { model: kind as 'network', pairs: pairs && Number(pairs) });
      expect(text).toContain(flags);
      expect([own.kind, own.candidates]).toEqual([kind, undefined]);
      expect(own.model.validation.score).toBeCloseTo(score, 9);
      if (isChosen) expect(own.model.rules).toEqual(model.rules);
    }
  });

  test('gives the card that is asked for even where the signal is too weak for the default', async () => {
    const results = [];
    for (let seed = 0; seed < 6; seed++) {
      const table = planted(150, ({ a }, random) => draw((a - 50) / 50, random), seed);
      results.push([(await fit(table)).rules, (await fit(table, { pairs: 0 })).rules]);
    }
    expect(results.some(([own, asked]) => own === 0 && asked > 0)).toBe(true);
  });

  test('has figures near those of validate and of new rows', async () => {
    const [options, table] = [{ ...aimAt('sick'), threads: 1 }, patients(600)];
    const { model } = await fit(table, options);
    const { models } = await validate(table, options);
    expect(models.map(({ name }) => name)).toEqual(expect.arrayContaining(['5 rules', 'default']));
    for (const other of [models.at(-1).score.mean, evaluate(model, patients(3000, 1)).auc])
      expect(Math.abs(model.validation.score - other)).toBeLessThan(0.025);
  });

  test('does not depend on the clock', async () => {
    const now = performance.now.bind(performance);
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => 20 * now());
    const table = planted(300, ({ a, b }, random) => draw(4 * (a >= 50) + 3 * (b >= 30) - 4, random));
    const slow = await fit(table).finally(() => clock.mockRestore());
    expect(slow.model).toEqual((await fit(table)).model);
  });

  test('is left out, with a note, where too few rows can be held out', async () => {
    const result = await fit(planted(12, ({ a }) => +(a >= 50)));
    expect(result).toMatchObject({ kind: 'network', notes: [expect.stringContaining('too few rows')] });
    expect(result.candidates).toBeUndefined();
  });

  test.each([{ maxRules: 6 }, { fanIn: 2 }, { model: 'network' as const }])(
    'is not made with %j',
    async (options) => {
      const { kind, candidates } = await fit(rows, options);
      expect([kind, candidates]).toEqual(['network', undefined]);
    },
  );
});

describe.each([
  ['two labels', (value) => +(value > 0)],
  ['three labels', (value) => 'pqr'[+(value > -1) + +(value > 2)]],
  ['numbers', (value) => value],
])('a card with "A and B" rules for %s', (_, answer) => {
  const rows = interacting(600, answer);
  const fitted = fit(rows, { pairs: 1 });

  test('reads back from its print, and is verified and reported', async () => {
    const { model, pairs, text } = await fitted;
    expect(pairs).toMatchObject([{ label: expect.stringMatching(/^site is . and a [<>]/) }]);
    const read = loadModel(text);
    expect(predict(read, rows).predictions).toEqual(predict(model, rows).predictions);
    expect(evaluate(read, rows)).toMatchObject({ edited: false, loss: expect.closeTo(model.proof.loss, 9) });
    for (const own of [model, read]) expect((await verify(own, rows)).verified).toBe(true);
    expect((await report(model, rows)).html).toContain('(if)');
  });

  test('is worse, and still verified, once that rule is removed', async () => {
    const { model, text } = await fitted;
    const result = evaluate(loadModel(text.replace(/^ {2}\(if\).*\n/m, '')), rows);
    expect(result.edited).toBe(true);
    expect(result.loss).toBeGreaterThan(model.proof.loss);
    expect((await verify(loadModel(show(result.model)), rows)).verified).toBe(true);
  });
});

test('the rows beside each line are counted, not weighted, and leave out those of weight 0', async () => {
  const rows = interacting(300, (value) => value + 50).map((row, at) => ({
    w: at % 10 === 0 ? 0 : row.site === 'x' ? 3 : 1,
    ...row,
  }));
  const { model, pairs, text } = await fit(rows, { pairs: 1, weight: 'w' });
  const [, site, side, cut] = /^site is (.) and a (<|>=) (\S+)$/.exec(pairs[0].label);
  const held = rows.filter(
    (row) => row.w > 0 && row.site === site && row.a !== null && row.a < +cut === (side === '<'),
  );
  expect(pairs[0].rows).toBe(held.length);
  expect(text).toMatch(/every case +\S+ +270\n/);
  const miscounted = { ...model, training: { ...model.training, pairs: [held.length + 1] } };
  expect((await verify(miscounted, rows)).verified).toBe(false);
});

test.each(['sick', 'stay'])(
  'a monotone column stays so in the card for %s, against the data too',
  async (target) => {
    const rows = patients(400);
    const { model, card } = await fit(rows, {
      ...aimAt(target),
      pairs: 2,
      increasing: ['age'],
      decreasing: ['dose'],
    });
    expect(card.map(({ column }) => column)).toContain('age');
    for (const row of rows.slice(0, 20)) {
      const scores = (changes) =>
        predict(
          model,
          changes.map((own) => ({ ...row, ...own })),
          { reasons: 1 },
        ).predictions.map(({ score }) => score);
      const rising = scores([20, 35, 50, 65, 80].map((age, at) => ({ age, dose: 5 - at })));
      expect(rising).toEqual(rising.toSorted((a, b) => a - b));
    }
    expect((await verify(model, rows, { timeLimit: 2 })).verified).toBe(true);
  },
);

test('a cutoff is tested on the folds of the comparison', async () => {
  const { cutoff, candidates } = await fit(patients(500), { ...aimAt('sick'), minRecall: 0.9 });
  expect(candidates).toBeDefined();
  expect(cutoff.training.recall).toBeGreaterThanOrEqual(0.9);
  expect(Math.abs(cutoff.heldOut.recall - 0.9)).toBeLessThan(0.06);
});
