/** Searches that outlast their process: after a kill, and on the throwaway Slurm of scripts/with-slurm.sh. */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { fit, loadModel, verify } from '../../src/index.js';
import { workplace } from '../cli/halfspace.js';
import { csvOf, noise, recordsOf } from '../tables.js';

const { path, run, start } = workplace();
const onSlurm = test.skipIf(process.env.HALFSPACE_TEST_SLURM !== '1');

const slurm = (program, ...args) => execFileSync(program, args, { encoding: 'utf8' });
const queue = () => slurm('squeue', '--array', '--noheader', '--format=%i').split('\n').filter(Boolean);
const untilIdle = () => vi.waitUntil(() => queue().length === 0, { timeout: 60_000, interval: 200 });
const filesIn = (folder) =>
  readdirSync(path(folder), { recursive: true, encoding: 'utf8' }).map((name) => path(`${folder}/${name}`));

/** Each takes a second or two, which is more than is done before a split. */
const SEARCHES = {
  rule: { data: noise(350, 11), options: { model: 'rule', fanIn: 4 } },
  checklist: { data: noise(400, 8), options: { model: 'checklist', maxRules: 5 } },
  scorecard: { data: noise(700, 16), options: { model: 'scorecard', maxRules: 5 } },
} as const;

const locals = {};
const local = (name) =>
  (locals[name] ??= fit(SEARCHES[name].data, { ...SEARCHES[name].options, threads: 1 }));

writeFileSync(path('table.csv'), csvOf(recordsOf(SEARCHES.rule.data)));
const fitRule = (more) => `fit table.csv --model rule --fan-in 4 --threads 1 --json ${more}`;
const resultOf = (line) => JSON.parse(run(line).stdout);

test('a command that is killed goes on, and ends with the model of one left alone', async () => {
  const [line, journal] = [fitRule('--checkpoint killed'), path('killed/searches.jsonl')];
  const child = start(line);
  const ended = once(child, 'exit');
  await vi.waitUntil(() => existsSync(journal) && readFileSync(journal, 'utf8').endsWith('\n'), {
    timeout: 60_000,
    interval: 5,
  });
  child.kill('SIGKILL');
  expect(await ended).toEqual([null, 'SIGKILL']);
  const { status, model, notes } = resultOf(line);
  expect([status, model.rules, notes[0]]).toEqual([
    'optimal',
    (await local('rule')).model.rules,
    'Went on from the checkpoint in killed.',
  ]);
});

onSlurm(
  'with one task lost nothing is optimal, and the same command then ends with the local model',
  async () => {
    const line = fitRule('--checkpoint lost --slurm --jobs 4 --detach');
    const first = resultOf(`${line} --sbatch=--hold`);
    expect(first).toMatchObject({ status: 'bounded', stopped: 'queued' });
    expect(first.notes.join()).toContain('Submitted 4 parts in 4 tasks');
    expect((await verify(loadModel(first.text), SEARCHES.rule.data)).verified).toBe(true);
    expect(resultOf(line).notes.join()).not.toContain('Submitted');

    const [lost, held, ...others] = queue();
    slurm('scancel', lost);
    slurm('scontrol', 'release', others.join());
    await vi.waitUntil(() => queue().length === 1, { timeout: 60_000, interval: 200 });
    expect(resultOf(line).notes.join()).toContain('Submitted 1 part in 1 task');
    await vi.waitUntil(() => queue().length === 1, { timeout: 60_000, interval: 200 });
    expect(resultOf(line)).toMatchObject({ status: 'bounded', stopped: 'queued' });

    slurm('scontrol', 'release', held);
    await untilIdle();
    const { status, model, notes } = resultOf(line);
    expect([status, model.rules]).toEqual(['optimal', (await local('rule')).model.rules]);
    expect(notes.join()).not.toContain('Submitted');
    expect(statSync(path('lost/parts')).mode & 0o077).toBe(0);
  },
);

onSlurm.each(['checklist', 'scorecard'])(
  'a fit that waits replaces a task that is killed, and gives the local %s',
  async (name) => {
    const { data, options } = SEARCHES[name];
    // The first task to start is killed before it does anything.
    const hook = `if (process.env.SLURM_JOB_ID) try { require('fs').mkdirSync(${JSON.stringify(path(`${name}-killed`))}); process.kill(process.pid, 'SIGKILL'); } catch {}`;
    writeFileSync(path('kill.cjs'), hook);
    vi.stubEnv('NODE_OPTIONS', `--require=${path('kill.cjs')}`);
    const folder = `${name} it's $(a) %a`;
    const { status, model } = await fit(data, { ...options, checkpoint: path(folder), slurm: true, jobs: 3 });
    vi.unstubAllEnvs();
    expect([status, model]).toEqual(['optimal', (await local(name)).model]);
    const logs = filesIn(folder).filter((file) => /\/1\/slurm\/.*\.log$/.test(file));
    expect(logs.map((log) => readFileSync(log, 'utf8').includes('Done')).sort()).toEqual([false, true, true]);
  },
);

onSlurm(
  'tasks that always fail end the wait with an error, and a local run finishes their parts',
  async () => {
    const line = fitRule('--checkpoint failing');
    const { status, stderr } = run(
      `${line} --slurm --jobs 1 --sbatch=--export=NODE_OPTIONS=--no-such-option`,
    );
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining('without any progress. Their logs are under failing/parts/'),
    ]);
    expect(resultOf(line).model.rules).toEqual((await local('rule')).model.rules);
  },
);

onSlurm('the command runs a sweep on Slurm too', () => {
  const sweep = 'lab capacity binary --n 21 --alpha 0.5 --trials 2 --out sweep --slurm --jobs 1 --json';
  expect(resultOf(sweep).status).toBe('complete');
});
