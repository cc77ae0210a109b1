/** What it costs a search to be killed, and to be split for Slurm. Both need Linux. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import type { FitResult } from 'halfspace';
import { randomStream } from '../src/core/numeric/random.js';
import { sumOf } from '../src/core/numeric/sums.js';
import { latestStates, readLines } from '../src/runtime/states.node.js';
import { check, COMMAND, measured, output, printHead, printRow, tablePath, type Bench } from './tools.js';

/** Searches of up to a minute, by their table and options. */
const SEARCHES = {
  rule: ['pima', '--fan-in', '6'],
  checklist: ['pima', '--max-rules', '7'],
  scorecard: ['scores/heloc', '--max-rules', '5'],
};

type Model = keyof typeof SEARCHES;
type Result = FitResult & { readonly cpu: number };

const [KILLS, TASKS] = [10, 64];
const WITH_SLURM = fileURLToPath(new URL('../scripts/with-slurm.sh', import.meta.url));

const models = Object.keys(SEARCHES).filter((name) => (process.env.MODEL ?? name) === name) as Model[];

function fitWords(bench: Bench, model: Model, folder: string): string[] {
  const [table, ...options] = SEARCHES[model];
  const own = ['--threads', '1', '--time-limit', '3600', '--checkpoint', join(bench.scratch, folder)];
  return ['fit', tablePath(bench, table), '--model', model, ...options, ...own];
}

const undisturbed = new Map<Model, Result>();

function leftAlone(bench: Bench, model: Model): Result {
  if (!undisturbed.has(model)) undisturbed.set(model, measured<FitResult>(...fitWords(bench, model, model)));
  return undisturbed.get(model)!;
}

function isSame(result: FitResult, alone: FitResult): boolean {
  return result.status === 'optimal' && isDeepStrictEqual(result.model, alone.model);
}

/** Linux counts in hundredths of a second. */
function cpuSeconds(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

/** Sends SIGKILL once the command has had so many CPU seconds. Returns those that it had. */
async function killAfter(words: string[], seconds: number): Promise<number> {
  const child = spawn(process.execPath, [COMMAND, ...words], { stdio: 'ignore' });
  const ended = once(child, 'exit');
  let used = 0;
  for (; used < seconds; used = cpuSeconds(child.pid!)) {
    await sleep(10);
    if (child.exitCode !== null) throw new Error('The search ended before it was killed.');
  }
  child.kill('SIGKILL');
  await ended;
  return used;
}

/** Work is the CPU time of all the processes, so it includes starting and reading the table eleven times. */
export async function kills(bench: Bench): Promise<void> {
  printHead('model', 'table', 'left alone, CPU s', 'killed ten times, CPU s', 'ratio');
  const cases = [];
  for (const model of models) {
    const [alone, words] = [leftAlone(bench, model), fitWords(bench, model, `killed-${model}`)];
    const random = randomStream(model.length);
    const moments = Array.from({ length: KILLS }, () => 0.9 * random() * alone.cpu).sort((a, b) => a - b);
    let cpu = 0;
    for (const [at, moment] of moments.entries())
      cpu += await killAfter(words, moment - (moments[at - 1] ?? 0));
    const last = measured<FitResult>(...words);
    cpu += last.cpu;
    printRow(model, SEARCHES[model][0], alone.cpu.toFixed(1), cpu.toFixed(1), (cpu / alone.cpu).toFixed(2));
    cases.push({ ratio: cpu / alone.cpu, isSame: isSame(last, alone) });
  }
  check('models that differ', cases.filter(({ isSame }) => !isSame).length, 'at most', 0);
  check('times the work, the most', Math.max(...cases.map(({ ratio }) => ratio)), 'at most', 1.3);
}

function filesIn(folder: string, ending: RegExp): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return names.filter((name) => ending.test(name)).map((name) => join(folder, name));
}

/** The work of each search or part in some journals. */
function worksIn(journals: string[]): number[] {
  return Array.from(latestStates(readLines(journals)).values(), ({ work }) => work);
}

/** Work is counted in the solver's steps, and includes those before the split. The CPU time also has each task's start. */
export function split(bench: Bench): void {
  printHead(
    'model',
    'table',
    'tasks',
    'total work',
    'longest task',
    'before the split',
    'tasks, CPU s',
    'longest, CPU s',
  );
  const cases = models.map((model) => {
    const [alone, folder] = [leftAlone(bench, model), join(bench.scratch, `split-${model}`)];
    const words = [...fitWords(bench, model, `split-${model}`), '--slurm', '--jobs', TASKS, '--json'];
    const result: FitResult = JSON.parse(output(WITH_SLURM, process.execPath, COMMAND, ...words));
    const [one, all] = [join(bench.scratch, model), folder].map((own) =>
      sumOf(worksIn([join(own, 'searches.jsonl')])),
    );
    const tasks = worksIn(filesIn(folder, /\/\d+\.jsonl$/));
    const seconds = filesIn(folder, /\.log$/).map((log) =>
      Number(/([\d.]+) CPU s/.exec(readFileSync(log, 'utf8'))![1]),
    );
    const [total, longest, before] = [all, Math.max(...tasks), all - sumOf(tasks)].map((work) => work / one);
    const shares = [total, longest, before].map((share) => share.toFixed(3));
    printRow(
      model,
      SEARCHES[model][0],
      tasks.length,
      ...shares,
      sumOf(seconds).toFixed(1),
      Math.max(...seconds),
    );
    return { total, longest, isSame: isSame(result, alone) };
  });
  check('models that differ', cases.filter(({ isSame }) => !isSame).length, 'at most', 0);
  check('times the work, the most', Math.max(...cases.map(({ total }) => total)), 'at most', 1.5);
  check("the longest task's share", Math.max(...cases.map(({ longest }) => longest)), 'at most', 0.1);
}
