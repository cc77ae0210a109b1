/** A sweep's folder on disk: sweep.json, the journals of trials, and the tables and plots made from them. */
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import writeAtomically from 'write-file-atomic';
import { InputError } from '../../core/error.js';
import { attempt, fileError } from '../../core/file-error.js';
import { counted, printable } from '../../core/words.js';
import {
  SLURM_FOLDER,
  submitMissing,
  taskJournals,
  waitForTasks,
  type Job,
} from '../../runtime/executor.node.js';
import { ownFiles } from './files.js';
import type { Folder, Sweep } from './folder.js';
import { openJournal } from '../../runtime/journal.node.js';
import { checkContinues, manifestText, parseManifest, readTrials } from './records.node.js';
import { firstHeld, replaceFiles } from '../output-folder.node.js';
import { isAbandoned, keyOf, type Place, type Trials } from './sweep.js';
import type { Batch } from './trial.js';

const MANIFEST = 'sweep.json';
const JOURNAL = 'trials.jsonl';

function storedSweep(path: string): Sweep | undefined {
  const manifest = join(path, MANIFEST);
  return existsSync(manifest) ? parseManifest(readFileSync(manifest, 'utf8'), manifest) : undefined;
}

/** A folder that holds no sweep must have no file that one would replace. */
function checkVacant(path: string, { settings }: Sweep): void {
  const clash = firstHeld(path, [JOURNAL, SLURM_FOLDER, ...ownFiles(settings)]);
  if (!clash) return;
  throw new InputError(
    `${printable(path)} has no ${MANIFEST}, but holds ${clash}, which a sweep would overwrite. Choose another folder.`,
    { code: 'file', option: 'out' },
  );
}

function slurmJob(out: string, batch: Batch): Job<Place, Batch> {
  return {
    out,
    program: 'lab/sweep/job.node.js',
    noun: 'trial',
    key: keyOf,
    inputFor: (places) => ({ ...batch, places }),
    piecesIn: ({ places }) => places,
    finishedIn: (journals) =>
      readTrials(journals).records.filter((trial) => !isAbandoned(batch.recipe.settings, trial)),
  };
}

function open(path: string, asked: Sweep | undefined): Folder {
  const stored = storedSweep(path);
  const sweep = asked ?? stored;
  if (!sweep)
    throw new InputError(`${printable(path)} holds no sweep: there is no ${MANIFEST}.`, { code: 'file' });
  if (!stored) checkVacant(path, sweep);
  else if (asked) checkContinues(stored, asked, path);
  const declare = (which: Sweep): void => writeAtomically.sync(join(path, MANIFEST), manifestText(which));
  mkdirSync(path, { recursive: true });
  if (asked) declare(asked);

  const trials: Trials = new Map();
  const read = (): number => {
    const { records, damaged } = readTrials([join(path, JOURNAL), ...taskJournals(path)]);
    for (const trial of records) {
      // The journals are not in the order of time, and an abandoned trial is older than any other at its place.
      if (!(trials.has(keyOf(trial)) && isAbandoned(sweep.settings, trial))) trials.set(keyOf(trial), trial);
    }
    return damaged;
  };
  const damaged = read();
  const notes =
    damaged > 0 ? [`${counted(damaged, 'stored line')} could not be read and counted for nothing.`] : [];
  const append = openJournal(join(path, JOURNAL));
  return {
    ...sweep,
    trials,
    notes,
    append: (trial) => attempt('write', path, () => append(trial)),
    async runOnSlurm(batch, options, run) {
      if (batch.places.length === 0) return undefined;
      try {
        notes.push(...(await submitMissing(slurmJob(path, batch), batch.places, options)));
      } catch (error) {
        // A refused submission leaves the folder's sweep as it was.
        if (stored) declare(stored);
        else if (!existsSync(join(path, SLURM_FOLDER))) rmSync(join(path, MANIFEST));
        throw fileError('write', path, error);
      }
      const isDone = !options.detach && (await waitForTasks(path, run));
      read();
      return isDone ? undefined : 'queued';
    },
    publish(result, files) {
      const hasTrials = result.points.length > 0;
      try {
        replaceFiles(path, ownFiles(sweep.settings), hasTrials ? files : {});
        if (hasTrials) notes.push(`The tables and plots are in ${printable(path)}.`);
      } catch (error) {
        // The trials are safe, and the result is still worth having.
        notes.push(fileError('write', path, error).message);
      }
      if (result.missing > 0) notes.push(adviceFor(result.status, path));
      return { ...result, notes: [...new Set([...result.notes, ...notes])] };
    },
  };
}

function adviceFor(status: string, path: string): string {
  const logs = join(path, SLURM_FOLDER);
  if (status === 'queued')
    return 'Run the same command again to collect the results. It submits nothing twice.';
  const again = 'The same lab capacity command goes on with the missing trials.';
  return existsSync(logs) ? `${again} The logs of Slurm's tasks are under ${printable(logs)}.` : again;
}

export function openFolder(path: string, sweep?: Sweep): Folder {
  return attempt(sweep ? 'write' : 'read', path, () => open(path, sweep));
}
