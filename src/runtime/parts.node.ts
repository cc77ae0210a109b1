/**
 * The folder of a search on Slurm. It has the question that the tasks share, the solutions that they tell each other,
 * and a numbered folder for each split, with the parts as they began and the executor's files.
 */
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import writeAtomically from 'write-file-atomic';
import { InputError } from '../core/error.js';
import { attempt, fileError } from '../core/file-error.js';
import { sumOf } from '../core/numeric/sums.js';
import { printable } from '../core/words.js';
import type { Part, Parts, Split, State } from './checkpoint.js';
import { liveTasks, openTask, submitMissing, taskJournals, waitForTasks, type Job } from './executor.node.js';
import type { ClusterOptions } from './options.js';
import type { Run } from './run.js';
import { deserialise, digestBuild, latestStates, lineFor, openStates, PRIVATE } from './states.node.js';
import { readLines, serialise, writeStates, type Line } from './states.node.js';

const [QUESTION, SOLUTIONS, PARTS] = ['question', 'solutions', 'parts.jsonl'];

/** The key of a split's own record. A part's key is its number. */
const HEAD = 'split';

/** After so many submissions in a row that get nowhere, the tasks are taken to fail for a lasting reason. */
const MOST_FAILURES = 3;

/** What a task is given. Its parts are as far as they had come, so it reads no other task's journal. */
interface Input {
  readonly folder: string;
  readonly build: string;
  readonly keys: string[];
  readonly lines: Line[];
}

interface Context {
  readonly cluster?: ClusterOptions;
  readonly run: Run;
  readonly notes: Set<string>;
  /** Is called if tasks are left in the queue. */
  readonly onLeave: () => void;
}

function countSplits(folder: string): number {
  return Math.max(0, ...(existsSync(folder) ? readdirSync(folder) : []).map((name) => Number(name) || 0));
}

/** Undefined unless every part is there, as the others would prove nothing. */
function readSplit<P extends Part>(path: string): Split<P> | undefined {
  const states = latestStates(readLines([join(path, PARTS), ...taskJournals(path)]));
  const head = states.get(HEAD) as (State & { count: number }) | undefined;
  const parts = Array.from({ length: head?.count ?? 0 }, (_, at) => states.get(String(at)) as P);
  return head && parts.every(Boolean) ? { work: head.work, parts } : undefined;
}

/** The new folder appears in one step. If another run has just made it, that split stands. */
function writeSplit(folder: string, { work, parts }: Split<Part>): void {
  const [draft, path] = [mkdtempSync(join(folder, 'draft-')), join(folder, String(countSplits(folder) + 1))];
  const head = { work, count: parts.length };
  writeStates(join(draft, PARTS), [[HEAD, head], ...Object.entries(parts)]);
  try {
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { recursive: true });
    if (!existsSync(path)) throw error;
  }
}

function slurmJob(folder: string, out: string, parts: readonly Part[]): Job<string, Input> {
  const build = digestBuild();
  return {
    out,
    program: 'solvers/job.node.js',
    noun: 'part',
    key: (key) => key,
    inputFor: (keys) => ({ folder, build, keys, lines: keys.map((key) => lineFor(key, parts[Number(key)])) }),
    piecesIn: ({ keys }) => keys,
    finishedIn: (journals) =>
      [...latestStates<Part>(readLines(journals))].flatMap(([key, { open }]) => (open.length > 0 ? [] : key)),
  };
}

export function openParts<P extends Part>(
  folder: string,
  { cluster, run, notes, onLeave }: Context,
): Parts<P> {
  const latest = (): string => join(folder, String(countSplits(folder)));
  const read = (path = latest()): Split<P> | undefined => attempt('read', folder, () => readSplit(path));
  const workIn = (split?: Split<P>): number => sumOf(split?.parts.map(({ work }) => work) ?? []);
  let failures = 0;
  return {
    read,
    write: (question, split) =>
      attempt('write', folder, () => {
        mkdirSync(join(folder, SOLUTIONS), { recursive: true, mode: PRIVATE.folder });
        writeAtomically.sync(join(folder, QUESTION), serialise(question), { mode: PRIVATE.file });
        writeSplit(folder, split);
      }),
    areQueued: async () => (await liveTasks(latest())).length > 0,
    async run() {
      const path = latest();
      if (failures === MOST_FAILURES)
        throw new InputError(
          `Slurm's tasks ended ${failures} times without any progress. Their logs are under ${printable(path)}.`,
          { code: 'option', option: 'slurm' },
        );
      const before = read(path)!;
      try {
        const job = slurmJob(resolve(folder), path, before.parts);
        for (const note of await submitMissing(job, Object.keys(before.parts), cluster!)) notes.add(note);
      } catch (error) {
        throw fileError('write', folder, error);
      }
      if (cluster!.detach || !(await waitForTasks(path, run))) onLeave();
      else failures = workIn(read(path)) > workIn(before) ? 0 : failures + 1;
    },
  };
}

/** A task's view of its search. */
export interface PartsTask<Question, P extends Part, Solution> {
  readonly question: Question;
  readonly threads: number;
  /** By key, each as far as it has come. A task that Slurm requeues thus goes on. */
  readonly parts: ReadonlyMap<string, P>;
  readonly save: (key: string, part: P) => void;
  readonly tell: (solution: Solution) => void;
  /** The solutions that were told since the last call. */
  readonly hear: () => Solution[];
}

/** In a task's own process. */
export function openPartsTask<Question, P extends Part, Solution>(): PartsTask<Question, P, Solution> {
  const { input, journal, threads } = openTask<Input>();
  if (input.build !== digestBuild())
    throw new Error('This node has another version of halfspace or Node than the one that split the search.');
  const solutions = join(input.folder, SOLUTIONS);
  const heard = new Set<string>();
  return {
    question: deserialise(readFileSync(join(input.folder, QUESTION))),
    threads,
    parts: latestStates([...input.lines, ...readLines([journal])]),
    save: openStates(journal),
    tell(solution) {
      const state = { solution, work: 0 };
      writeStates(join(solutions, `${randomUUID()}.jsonl`), [[SOLUTIONS, state]]);
    },
    hear() {
      const names = readdirSync(solutions).filter((name) => name.endsWith('.jsonl') && !heard.has(name));
      return names.flatMap((name) => {
        heard.add(name);
        const told = latestStates<State & { solution: Solution }>(readLines([join(solutions, name)]));
        return Array.from(told.values(), ({ solution }) => solution);
      });
    },
  };
}
