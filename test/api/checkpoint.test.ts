/** A checkpoint's folder: what it keeps, and what it refuses. */
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { fit, loadModel, verify } from '../../src/index.js';
import { workplace } from '../cli/halfspace.js';
import { aimAt, patients } from '../tables.js';

const { path } = workplace();
const rows = patients(80);
const rule = { ...aimAt('sick'), model: 'rule', threads: 1 } as const;

test.each(['rule', 'checklist', 'scorecard'] as const)(
  'a %s is the same with a checkpoint as without, and a finished search is not run again',
  async (model) => {
    const options = { ...rule, model, ...(model !== 'rule' && { maxRules: 2 }) };
    const checkpoint = path(`same ${model}`);
    const [plain, first] = [await fit(rows, options), await fit(rows, { ...options, checkpoint })];
    const journal = readFileSync(`${checkpoint}/searches.jsonl`, 'utf8');
    const again = await fit(rows, { ...options, checkpoint, timeLimit: 0, threads: 2, all: true });
    expect([first.model, again.model]).toEqual([plain.model, plain.model]);
    expect(readFileSync(`${checkpoint}/searches.jsonl`, 'utf8')).toBe(journal);
    expect((await verify(loadModel(again.text), rows)).verified).toBe(true);
  },
);

test('a checkpoint of another table, other options or another version is refused, and left as it is', async () => {
  const kept = { ...rule, checkpoint: path('kept') };
  await fit(rows, kept);
  const manifest = readFileSync(path('kept/checkpoint.json'), 'utf8');
  const refusal = (data, options = {}) => fit(data, { ...kept, ...options }).catch((error) => error.message);
  expect(await refusal(rows.with(5, { ...rows[5], dose: 0.123 }))).toContain('of another table');
  expect(await refusal(rows.toReversed())).toContain('in another order');
  expect(await refusal(rows, { fanIn: 3 })).toContain('holds a search with `fanIn: 2`');
  expect(await refusal(rows, { minRecall: 0.9 })).toContain('without `minRecall`');
  expect(await refusal(rows, { model: 'checklist' })).toContain("`model: 'rule'`");
  expect(readFileSync(path('kept/checkpoint.json'), 'utf8')).toBe(manifest);
  for (const change of [{ version: 2 }, { build: 'other' }]) {
    writeFileSync(path('kept/checkpoint.json'), JSON.stringify({ ...JSON.parse(manifest), ...change }));
    expect(await refusal(rows)).toContain('another version');
  }
});

test("the user's own files stay, ours are private, and a refused request does not claim the folder", async () => {
  mkdirSync(path('own'));
  writeFileSync(path('own/notes.txt'), 'mine');
  const checkpoint = path('own');
  await expect(fit(rows, { ...rule, model: 'checklist', maxRules: 17, checkpoint })).rejects.toThrow(
    'at most 16',
  );
  for (const name of ['checkpoint.json', 'searches.jsonl', 'parts']) {
    writeFileSync(path(`own/${name}`), '{}');
    await expect(fit(rows, { ...rule, checkpoint })).rejects.toThrow(`holds ${name}`);
    rmSync(path(`own/${name}`));
  }
  await fit(rows, { ...rule, checkpoint });
  const names = ['checkpoint.json', 'notes.txt', 'searches.jsonl'];
  expect([readdirSync(checkpoint), readFileSync(path('own/notes.txt'), 'utf8')]).toEqual([names, 'mine']);
  await fit(rows, { ...rule, checkpoint: path('new') });
  const modes = ['new', 'new/checkpoint.json', 'new/searches.jsonl'].map(
    (name) => statSync(path(name)).mode & 0o077,
  );
  expect(modes).toEqual([0, 0, 0]);
});

test('a stop between two searches says that the search is kept, and a lost journal that it began again', async () => {
  const checkpoint = path('between');
  const options = { ...rule, model: 'checklist', maxRules: 2, alternatives: 1, checkpoint } as const;
  const whole = await fit(rows, options);
  expect(whole.notes.join()).not.toMatch(/is kept|began again/);
  const stopped = await fit(rows, { ...options, signal: AbortSignal.abort() });
  expect([stopped.status, stopped.alternatives]).toEqual(['optimal', []]);
  expect(stopped.notes.join()).toContain('is kept');
  writeFileSync(`${checkpoint}/searches.jsonl`, '');
  const again = await fit(rows, options);
  expect([again.model, again.notes.join()]).toEqual([whole.model, expect.stringContaining('began again')]);
});

test('a folder that is lost on the way costs a note, and not the result', async () => {
  const checkpoint = path('lost');
  const onProgress = () => rmSync(checkpoint, { recursive: true, force: true });
  const { status, notes } = await fit(rows, {
    ...rule,
    model: 'scorecard',
    maxRules: 2,
    checkpoint,
    onProgress,
  });
  expect([status, notes]).toEqual([
    'optimal',
    expect.arrayContaining([expect.stringMatching(/^Cannot write/)]),
  ]);
});

test.each([
  [{ model: undefined }, 'checkpoint', 'does not work with the default model'],
  [{ model: 'network' }, 'checkpoint', "It works with `model: 'scorecard'`"],
  [{ model: 'scorecard', ...aimAt('grade') }, 'checkpoint', 'needs a target with two labels'],
  [{ model: undefined, bound: 1, gap: 0.1, slurm: true }, 'slurm', 'does not work with `gap`'],
  [{ checkpoint: undefined, slurm: true }, 'checkpoint', 'needs `checkpoint`'],
  [{ jobs: 4 }, 'jobs', 'needs `slurm`'],
  [{ slurm: true, sbatch: ['--array=1-2'] }, 'sbatch', 'cannot be passed to sbatch'],
  [{ slurm: true }, 'slurm', 'not on the PATH'],
])('%j is refused', async (options, option, words) => {
  vi.stubEnv('PATH', path('nowhere'));
  const error = await fit(rows, { ...rule, checkpoint: path('refused'), ...options } as any).catch(
    (own) => own,
  );
  vi.unstubAllEnvs();
  expect(error).toMatchObject({ option, message: expect.stringContaining(words) });
});
