/** Fits with a checkpoint, on a clock that the test sets. */
import { expect, test } from 'vitest';
import { learnWithCheckpoint } from '../../src/api/checkpoint.js';
import { fitOptions } from '../../src/api/options.js';
import { resolve } from '../../src/core/option.js';
import { tableOf } from '../../src/data/table.js';
import { fit } from '../../src/index.js';
import { makePlan } from '../../src/learners/plan.js';
import { withRun } from '../../src/runtime/run.js';
import { workplace } from '../cli/halfspace.js';
import { tickingClock } from '../solvers/simulated.js';
import { noise } from '../tables.js';

const { path } = workplace();
const table = noise(60, 4);

/** One run with no time at all. */
function runOnce(options, tick) {
  const given = resolve(fitOptions, options);
  const plan = makePlan(tableOf(table), given);
  return withRun({ threads: 1, timeLimit: 0, now: tickingClock(tick) }, (run) =>
    learnWithCheckpoint(plan, given, run),
  );
}

const outcomeOf = (learned) =>
  [learned, ...(learned.alternatives ?? [])].map(({ rules, proof }) => ({ rules, proof }));

test.each([
  ['a rule', { model: 'rule', fanIn: 3 }, 3],
  ['rules with a recall', { model: 'rule', minRecall: 0.8, increasing: ['x0'], alternatives: 1 }, 4],
  ['checklists', { model: 'checklist', maxRules: 4, require: ['x1'], alternatives: 1 }, 5],
  ['scorecards', { model: 'scorecard', maxRules: 3, monotone: true, alternatives: 1 }, 2],
  ['a scorecard of any size', { model: 'scorecard', require: ['x0', 'x1'] }, 3],
  ['a gap', { bound: 1, gap: 0.01 }, 3],
  ['Construct', { method: 'construct', bound: 1, steps: 3 }, 3],
])('%s: runs with no time at all end with the model of one long run', async (name, options, tick) => {
  const alone = outcomeOf(await runOnce({ ...options, checkpoint: path(`${name} alone`) }, 0));
  let learned;
  let count = 0;
  do {
    learned = await runOnce({ ...options, checkpoint: path(name) }, tick);
    if (learned.proof.status === 'optimal') expect(learned.rules).toEqual(alone[0].rules);
    expect(learned.proof.lowerBound).toBeLessThanOrEqual(alone[0].proof.loss);
    expect(++count).toBeLessThan(300);
  } while (learned.notes.some((note) => note.includes('is kept')));
  expect([count > 1, outcomeOf(learned)]).toEqual([true, alone]);
});

test('two runs on one folder at once both give the model', async () => {
  const options = { model: 'rule', fanIn: 3, checkpoint: path('twice') };
  await Promise.all([runOnce(options, 3), runOnce(options, 5)]);
  const both = await Promise.all([runOnce(options, 0), runOnce(options, 0)]);
  const { model } = await fit(table, { model: 'rule', fanIn: 3, threads: 1 });
  for (const { proof } of both) expect(proof).toMatchObject({ status: 'optimal', loss: model.proof.loss });
  expect(both[0].rules).toEqual(both[1].rules);
});
