/** Large tables, whose networks grow in rounds. The oracles are a known truth, a single thread, and a gradient of 0. */
import { afterEach, expect, test, vi } from 'vitest';
import { randomStream } from '../../../src/core/numeric/random.js';
import { prepare } from '../../../src/data/prepare.js';
import { evaluate, fit, predict, verify } from '../../../src/index.js';
import { createNetwork, restore } from '../../../src/learners/network/network.js';
import { updateSlopes } from '../../../src/learners/network/newton.js';
import { prepareProblem } from '../../../src/learners/network/problem.js';
import { RoundGrower } from '../../../src/learners/network/rounds.js';
import { TUNING } from '../../../src/learners/network/tuning.js';
import { openWorkspace, storeFloats } from '../../../src/learners/network/workspace.js';
import { TUNING as DEFAULT_TUNING } from '../../../src/learners/simplest/tuning.js';
import { finishSteps } from '../../../src/runtime/steps.js';
import { stream } from '../../property.js';

const ANSWERS = {
  'two labels': (truth, random) => +(random() < 1 / (1 + Math.exp(-2 * truth))),
  'three labels': (truth, random) => 'pqr'[Math.max(0, Math.min(Math.floor(truth + 2 * random()), 2))],
  numbers: (truth, random) => truth + random(),
};

/** Three numbers, one with missing values, a category, uneven weights, and an answer. `truth` has its score. */
function tableOf(rows: number, answer, seed = 0) {
  const random = stream(seed, rows);
  return Array.from({ length: rows }, () => {
    const [a, b, c] = [0, 0, 0].map(() => Math.round(200 * random() - 100) / 100);
    const ward = 'ABCD'[Math.floor(4 * random())];
    const truth = Math.max(a + b, 0) + (ward === 'B' ? c : -c) - 0.3;
    const w = Math.ceil(5 * random());
    return { w, truth, a, b: random() < 0.02 ? null : b, c, ward, y: answer(truth, random) };
  });
}

const OPTIONS = { ignore: ['truth'], weight: 'w' };

/** Runs the test with a threshold so low that a table of modest size passes it. */
const restorers: (() => void)[] = [];
function lower(constants, changes) {
  const before = { ...constants };
  restorers.push(() => Object.assign(constants, before));
  Object.assign(constants, changes);
}

afterEach(() => {
  for (const undo of restorers.splice(0)) undo();
  vi.restoreAllMocks();
});

test.each(Object.entries(ANSWERS))(
  'a fit of %s is the same on one thread and on three, and near the truth',
  async (_, answer) => {
    lower(TUNING.rounds, { rowsPerThread: 3000 });
    const [rows, fresh] = [tableOf(10_007, answer), tableOf(5000, answer, 1)];
    const { model } = await fit(rows, { ...OPTIONS, threads: 1 });
    expect((await fit(rows, { ...OPTIONS, threads: 3 })).model).toEqual(model);
    const told = await fit(rows.slice(0, 2000), { ignore: ['w', 'a', 'b', 'c', 'ward'], model: 'network' });
    const [own, best] = [model, told.model]
      .map((each) => evaluate(each, fresh))
      .map(({ auc, r2 }) => auc ?? r2);
    expect(own).toBeGreaterThan(best - 0.025);
  },
);

test.each(Object.entries(ANSWERS))(
  "the weights for %s end at the optimum of a network's own kernel",
  (_, answer) => {
    const { dataset } = prepare(tableOf(10_000, answer), OPTIONS);
    const settings = { fanIn: 3, increasing: [], decreasing: [], seed: 0, balanced: false };
    const problem = finishSteps(prepareProblem(dataset, settings, openWorkspace(dataset.rows)));
    const network = createNetwork(problem, 60);
    const grower = new RoundGrower(
      network,
      problem.weights.map((own, row) => own * +(row % 5 > 0)),
      [],
    );
    finishSteps(grower.open(randomStream(0)));
    const { snapshot, ridge } = finishSteps(grower.start(TUNING.teacher.smooth));
    const grown = finishSteps(grower.onAllRows(snapshot, ridge, 60));
    expect(grown.splits).toHaveLength(60);

    Object.assign(network, { ridge, rowWeights: storeFloats(problem.space, problem.weights) });
    finishSteps(restore(network, grown));
    updateSlopes(network);
    const largest = (rows) => Math.max(...rows.flatMap((own) => [...own.subarray(1, 61)].map(Math.abs)));
    expect(largest(network.slopes)).toBeLessThan(0.25 * ridge * largest(network.weights));
  },
);

test('a monotone column stays so, against the data too', async () => {
  const rows = tableOf(10_000, ANSWERS.numbers);
  const { model } = await fit(rows, { ...OPTIONS, model: 'network', increasing: ['c'] });
  const rises = rows.slice(0, 40).map((row) => {
    const line = Array.from({ length: 21 }, (_, at) => ({ ...row, c: at / 10 - 1 }));
    const scores = predict(model, line).predictions.map(({ prediction }) => prediction as number);
    expect(scores).toEqual(scores.toSorted((a, b) => a - b));
    return scores[20] - scores[0];
  });
  expect(Math.max(...rises)).toBeGreaterThan(1);
});

test('an interrupt between two threads gives a useful network', async () => {
  const rows = tableOf(20_000, ANSWERS['two labels']);
  const stop = new AbortController();
  const onProgress = ({ phase, fraction }) => phase === 'growing networks' && fraction > 0.03 && stop.abort();
  const { model, stopped } = await fit(rows, { ...OPTIONS, threads: 2, signal: stop.signal, onProgress });
  expect(stopped).toBe('interrupt');
  expect(evaluate(model, rows).auc).toBeGreaterThan(0.75);
});

test('a comparison on a sample has the figures of the whole table, and its card is proven on all the rows', async () => {
  const rows = tableOf(16_000, ANSWERS['two labels']);
  const options = { ...OPTIONS, ignore: ['b', 'c'] };
  const whole = await fit(rows, options);
  lower(DEFAULT_TUNING.sample, { rows: 4000, rowsPerLabel: 500 });
  const sampled = await fit(rows, options);
  expect(sampled.candidates).not.toEqual(whole.candidates);
  expect(sampled.candidates).toMatchObject(
    whole.candidates.map(({ name, score, chosen }) => ({
      name,
      chosen,
      score: expect.closeTo(score, name === 'network' ? 12 : 2),
    })),
  );
  expect([sampled.kind, (await verify(sampled.model, rows)).verified]).toEqual(['scorecard', true]);
});

test('on a slow clock, every phase of a fit reports its progress', async () => {
  let time = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => (time += 300));
  const phases = new Set();
  await fit(
    tableOf(400, (truth) => truth),
    { ...OPTIONS, onProgress: ({ phase }) => phases.add(phase) },
  );
  expect([...phases]).toEqual([
    'preparing the table',
    'binning the columns',
    'growing networks',
    'comparing simpler models',
    'distilling them',
    'wording the rules',
    'scoring the rules',
    'proving a bound',
    'measuring the model',
    'checking its columns',
  ]);
});
