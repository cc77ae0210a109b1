/** Folders that release 0.1.0 wrote, without the tables and plots that every run makes anew. */
import { cpSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { capacity, collect } from '../../src/lab/index.js';
import { reproduceBy } from '../../src/lab/paper/reproduce.js';
import { workplace } from '../cli/halfspace.js';
import { smallPlan } from './paper/small-plan.js';

const { path } = workplace();
const read = (name) => readFileSync(path(name), 'utf8');
const copy = (name) =>
  cpSync(new URL(`release-0.1.0/${name}`, import.meta.url), path(name), { recursive: true });

test('a sweep with trials from this computer and from Slurm opens, and gains only the missing ones', async () => {
  copy('sweep');
  const options = { learner: 'max-margin', n: 12, alpha: [1, 2.5], seed: 3 };
  const fresh = async (trials) => (await capacity('perceptron', { ...options, trials })).points;
  expect(await collect(path('sweep'))).toMatchObject({ status: 'complete', points: await fresh(4) });
  const before = read('sweep/trials.jsonl');
  const extended = await capacity('perceptron', { ...options, trials: 5, out: path('sweep') });
  expect(extended.points).toEqual(await fresh(5));
  expect(read('sweep/trials.jsonl').replace(before, '').trim().split('\n')).toHaveLength(2);
});

test.each(['here', 'on Slurm'])(
  'the trials that ramp gave up %s are named, and only they run again',
  async (where) => {
    const out = path(where);
    copy('ramp');
    renameSync(path('ramp'), out);
    if (where === 'on Slurm') {
      mkdirSync(`${out}/slurm/halfspace-0`, { recursive: true });
      renameSync(`${out}/trials.jsonl`, `${out}/slurm/halfspace-0/0.jsonl`);
    }
    const stored = await collect(out);
    expect(stored).toMatchObject({ status: 'complete', points: [{ solved: 6 }, { solved: 3, trials: 6 }] });
    expect(stored.notes.join()).toMatch(/gave up on 3 trials/);
    const options = { n: 31, alpha: [0.5, 0.8], trials: 7, maxCycles: 200, seed: 2, threads: 1 };
    const { points } = await capacity('binary', options);
    expect((await capacity('binary', { ...options, out })).points).toEqual(points);
    expect(read(`${where}/trials.jsonl`).trim().split('\n')).toHaveLength(
      (where === 'here' ? 12 : 0) + 3 + 2,
    );
    const again = await collect(out);
    expect([again.points, again.notes.join()]).toEqual([points, expect.not.stringContaining('gave up')]);
  },
);

test('a folder of reproduce gives its claims from what it holds, and is extended', async () => {
  copy('paper');
  const { claims } = JSON.parse(read('paper/reproduce.json'));
  const plan = smallPlan();
  // With no time, nothing can be measured again.
  const stored = await reproduceBy(() => plan, { out: path('paper'), timeLimit: 0 });
  expect(stored.status).toBe('time-limit');
  const near = (value) => (value === null ? null : expect.closeTo(value, 7));
  for (const { id, value, low, high, verdict } of claims)
    expect(stored.claims.find((claim) => claim.id === id)).toMatchObject({
      value: near(value),
      low: near(low),
      high: near(high),
      verdict,
    });
  const before = read('paper/runs/quick/gardner/trials.jsonl');
  plan.sweeps.gardner.trials++;
  const extended = await reproduceBy(() => plan, { out: path('paper') });
  const continuity = [stored, extended].map(
    (result) => result.claims.find(({ id }) => id === 'committee-continuous')!.verdict,
  );
  expect([extended.status, ...continuity]).toEqual(['complete', 'undecided', 'confirmed']);
  const after = read('paper/runs/quick/gardner/trials.jsonl');
  expect([after.startsWith(before), after.length > before.length]).toEqual([true, true]);
});
