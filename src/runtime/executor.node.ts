/**
 * Runs independent pieces of work on Slurm. Each submission has a folder of its own under slurm/, named as its jobs
 * are. Task 7 reads 7.json and writes the journal 7.jsonl and 7.log, so no two nodes ever write to one file.
 */
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../core/error.js';
import { counted } from '../core/words.js';
import { distPath } from './host.node.js';
import { DEFAULT_JOBS, type ClusterOptions } from './options.js';
import { stopOf, type Run } from './run.js';
import { queuedTasks, submit } from './slurm.node.js';

export const SLURM_FOLDER = 'slurm';

const TUNING = {
  /** Milliseconds between the first two looks at the queue. They grow with the wait, to spare a busy controller. */
  firstPause: 500,
  /** The most milliseconds between two looks. */
  longestPause: 30_000,
  /** A controller that fails this many looks in a row is given up on. */
  patience: 5,
} as const;

/** Work whose tasks each get an input, as JSON, with some of the pieces. */
export interface Job<Piece, Input> {
  /** A folder that the compute nodes can write to. */
  readonly out: string;
  /** The module that a task runs, by its path under dist/. It begins with `openTask`. */
  readonly program: string;
  /** What a piece is called in a note: "trial". */
  readonly noun: string;
  key(piece: Piece): string;
  inputFor(pieces: Piece[]): Input;
  piecesIn(input: Input): readonly Piece[];
  /** The pieces that some journals hold as finished. */
  finishedIn(journals: string[]): readonly Piece[];
}

function submissions(out: string): string[] {
  const folder = join(out, SLURM_FOLDER);
  return existsSync(folder) ? readdirSync(folder).filter((name) => /^halfspace-[\da-f]+$/.test(name)) : [];
}

/** The paths of the journals that tasks have written. */
export function taskJournals(out: string): string[] {
  return submissions(out).flatMap((name) => {
    const folder = join(out, SLURM_FOLDER, name);
    return readdirSync(folder).flatMap((file) => (file.endsWith('.jsonl') ? join(folder, file) : []));
  });
}

function readInput<Input>(path: string): Input {
  return JSON.parse(readFileSync(path, 'utf8')) as Input;
}

/** In a task's own process: its input, the path of its journal, and the threads that it was given. */
export function openTask<Input>(): { input: Input; journal: string; threads: number } {
  const [folder, task] = process.argv.slice(2);
  return {
    input: readInput(join(folder, `${task}.json`)),
    journal: join(folder, `${task}.jsonl`),
    threads: Number(process.env.SLURM_CPUS_PER_TASK ?? 1),
  };
}

/** The paths of the inputs of the tasks that wait or run. */
export async function liveTasks(out: string): Promise<string[]> {
  const queue = await queuedTasks();
  return submissions(out).flatMap((name) =>
    (queue.get(name) ?? []).map((task) => join(out, SLURM_FOLDER, name, `${task}.json`)),
  );
}

/** Submits those of the pieces that are neither finished nor with a task in the queue. Returns notes. */
export async function submitMissing<Piece, Input>(
  job: Job<Piece, Input>,
  wanted: readonly Piece[],
  { jobs = DEFAULT_JOBS, sbatch = [] }: ClusterOptions,
): Promise<string[]> {
  const queued = (await liveTasks(job.out)).flatMap((path) => job.piecesIn(readInput(path)));
  // Read after the queue, so that a task which ends in between is seen in one or the other.
  const taken = new Set([...queued, ...job.finishedIn(taskJournals(job.out))].map((piece) => job.key(piece)));
  const pieces = wanted.filter((piece) => !taken.has(job.key(piece)));
  if (pieces.length === 0) return [];

  const name = `halfspace-${randomBytes(6).toString('hex')}`;
  const folder = resolve(job.out, SLURM_FOLDER, name);
  const tasks = Math.min(jobs, pieces.length);
  const ids: string[] = [];
  mkdirSync(folder, { recursive: true });
  try {
    for (let task = 0; task < tasks; task++) {
      const [from, to] = [task, task + 1].map((edge) => Math.floor((edge * pieces.length) / tasks));
      writeFileSync(join(folder, `${task}.json`), JSON.stringify(job.inputFor(pieces.slice(from, to))));
    }
    const command = [process.execPath, distPath(job.program), folder];
    for await (const id of submit({ name, folder, command, tasks, options: sbatch })) ids.push(id);
  } catch (error) {
    if (ids.length > 0 && error instanceof InputError)
      return [`Slurm took only some of the tasks, as job ${ids.join(', ')}. ${error.message}`];
    rmSync(folder, { recursive: true });
    if (readdirSync(join(folder, '..')).length === 0) rmdirSync(join(folder, '..'));
    throw error;
  }
  return [
    `Submitted ${counted(pieces.length, job.noun)} in ${counted(tasks, 'task')}, as Slurm job ${ids.join(', ')}.`,
  ];
}

/** True once no task is left in the queue. A stop, or a controller out of reach, ends the wait and leaves them running. */
export async function waitForTasks(out: string, run: Run): Promise<boolean> {
  const start = run.now();
  for (let [most, failures] = [0, 0]; failures < TUNING.patience;) {
    try {
      const live = (await liveTasks(out)).length;
      if (live === 0) return true;
      [most, failures] = [Math.max(most, live), 0];
      run.report({ phase: `of ${counted(most, 'Slurm task')}`, fraction: 1 - live / most });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures++;
    }
    const pause = Math.min(TUNING.firstPause + (run.now() - start) / 10, TUNING.longestPause);
    for (const until = run.now() + pause; run.now() < until; await sleep(50)) if (stopOf(run)) return false;
  }
  return false;
}
