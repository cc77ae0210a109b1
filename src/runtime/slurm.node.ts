/** Runs a command many times as Slurm job arrays, each time with another task number. */
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { InputError } from '../core/error.js';
import { quoted } from '../core/shell.js';
import { printable } from '../core/words.js';

/** Slurm is absent, out of reach, or refused a request. */
function slurmError(message: string, option = 'slurm'): InputError {
  return new InputError(printable(message), { code: 'option', option });
}

interface JobArray {
  /** Tells its tasks from all others in the queue. Letters, digits and hyphens. */
  readonly name: string;
  /** The absolute path of a folder for the batch script and each task's log. */
  readonly folder: string;
  /** The program and its arguments. The task's number, from 0, is added as the last. */
  readonly command: readonly string[];
  readonly tasks: number;
  /** More options for sbatch. */
  readonly options: readonly string[];
}

/** The options of sbatch that would rename the array, change its tasks, send it elsewhere or not submit it. */
const RESERVED = [
  'array',
  'job-name',
  'clusters',
  'cluster-constraint',
  'wrap',
  'wait',
  'test-only',
  'help',
  'usage',
  'version',
];
/** Their letters, which may follow letters that take no value. */
const RESERVED_LETTERS = /^-[HOQsv]*[aJMWhV]/;

/** sbatch takes any beginning of a long option for that option. */
function isReserved(option: string): boolean {
  const name = /^--([^=]*)/.exec(option)?.[1];
  return name === undefined ? RESERVED_LETTERS.test(option) : RESERVED.some((long) => long.startsWith(name));
}

/** Refuses an array that squeue would not show. All of Slurm's commands follow SLURM_CLUSTERS, but only sbatch its own. */
function checkFollowable(options: readonly string[]): void {
  const reserved = options.find(isReserved);
  if (reserved)
    throw slurmError(
      `${reserved} cannot be passed to sbatch: halfspace names and follows the array itself.`,
      'sbatch',
    );
  const { SBATCH_CLUSTERS: submitted, SLURM_CLUSTERS: followed } = process.env;
  if (submitted && submitted !== followed)
    throw slurmError(
      'SBATCH_CLUSTERS would send the tasks to a cluster where halfspace does not look for them. Unset it, and run this on a login node of that cluster.',
    );
}

async function slurm(program: string, ...args: string[]): Promise<string> {
  // A user's SQUEUE_ variables would hide tasks that are still queued, and SBATCH_WAIT would block.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^SQUEUE_|^SBATCH_WAIT$/.test(name)),
  );
  try {
    return (await promisify(execFile)(program, args, { env, maxBuffer: 2 ** 28 })).stdout;
  } catch (error) {
    const { code, stderr, message } = error as NodeJS.ErrnoException & { stderr?: string };
    if (code === 'ENOENT')
      throw slurmError(`Slurm's ${program} is not on the PATH. Run this on a login node.`);
    throw slurmError(`${program} failed: ${(stderr || message).trim().replaceAll('\n', '; ')}`);
  }
}

/**
 * The script takes the number of its array's first task. It redirects its own output, because sbatch would
 * read % and \ in the log's path as patterns.
 */
export function batchScript({ folder, command }: Pick<JobArray, 'folder' | 'command'>): string {
  return [
    '#!/bin/sh',
    'task=$(($1 + SLURM_ARRAY_TASK_ID))',
    `exec ${command.map(quoted).join(' ')} "$task" >>${quoted(folder)}/"$task".log 2>&1`,
    '',
  ].join('\n');
}

/** The most tasks that this cluster allows in one array. */
async function arrayLimit(): Promise<number> {
  const config = await slurm('scontrol', 'show', 'config');
  const limits = [/^MaxArraySize\s*=\s*(\d+)/m, /\bmax_array_tasks=(\d+)/].map(
    (pattern) => pattern.exec(config)?.[1],
  );
  const limit = Math.min(...limits.map((found) => Number(found ?? Infinity)));
  if (limit === 0) throw slurmError('This cluster has job arrays turned off (MaxArraySize is 0).');
  return limit;
}

/** Submits the tasks in as many arrays as the cluster's limit needs, and yields each array's job id. */
export async function* submit(array: JobArray): AsyncGenerator<string> {
  checkFollowable(array.options);
  const limit = await arrayLimit();
  const script = join(array.folder, 'job.sh');
  writeFileSync(script, batchScript(array));
  for (let first = 0; first < array.tasks; first += limit) {
    const own = [
      `--job-name=${array.name}+${first}`,
      `--array=0-${Math.min(limit, array.tasks - first) - 1}`,
    ];
    const answer = await slurm(
      'sbatch',
      '--parsable',
      '--output=/dev/null',
      // The user's options come last, so that one which lacks its value cannot take one of ours for it.
      ...own,
      ...array.options,
      script,
      String(first),
    );
    yield answer.trim().split(';')[0];
  }
}

/** Refuses at once what would fail only when there is something to submit. */
export async function checkSlurm(options: readonly string[]): Promise<void> {
  checkFollowable(options);
  await arrayLimit();
}

/** The user's tasks that wait or run, by the name of their array. */
export async function queuedTasks(): Promise<Map<string, number[]>> {
  const queue = await slurm('squeue', '--me', '--all', '--array', '--noheader', '--format=%j %K');
  const tasks = new Map<string, number[]>();
  for (const [, name, first, index] of queue.matchAll(/^([\w-]+)\+(\d+) (\d+)$/gm)) {
    if (!tasks.has(name)) tasks.set(name, []);
    tasks.get(name)!.push(Number(first) + Number(index));
  }
  return tasks;
}
