/**
 * A checkpoint on disk. checkpoint.json says what it belongs to, searches.jsonl is the journal of states, and parts/ has
 * a folder for each search that went to Slurm. There is no lock, since every state is true by itself, whoever wrote it.
 */
import { accessSync, constants, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import writeAtomically from 'write-file-atomic';
import { InputError } from '../core/error.js';
import { attempt, fileError } from '../core/file-error.js';
import { named } from '../core/naming.js';
import { printable } from '../core/words.js';
import type { Checkpoint, Entry, State } from './checkpoint.js';
import type { Subject } from './checkpoint-folder.js';
import { DEFAULT_JOBS, type ClusterOptions } from './options.js';
import { parseRecord } from './journal.node.js';
import { openParts } from './parts.node.js';
import type { Run } from './run.js';
import { checkSlurm } from './slurm.node.js';
import { digest, digestBuild, latestStates, openStates, PRIVATE, readLines } from './states.node.js';

const [MANIFEST, JOURNAL, PARTS] = ['checkpoint.json', 'searches.jsonl', 'parts'];

const header = v.object({ format: v.literal('halfspace-checkpoint'), version: v.number() });
const manifestSchema = v.object({
  ...header.entries,
  build: v.string(),
  table: v.string(),
  options: v.record(v.string(), v.unknown()),
});

type Manifest = v.InferOutput<typeof manifestSchema>;

function optionWords(name: string, held: unknown): string {
  if (held === undefined || held === false) return `without ${named(name)}`;
  if (typeof held === 'object') return `with another ${named(name)}`;
  return `with ${named(name, held === true ? undefined : (held as string | number))}`;
}

/** Refuses a folder that holds another checkpoint, or a file that this one would change. */
function checkContinues(path: string, asked: Manifest): void {
  const refuse = (problem: string, option = 'checkpoint'): never => {
    const message = `${printable(`${path} ${problem}`)}. Choose another folder for ${named('checkpoint')}.`;
    throw new InputError(message, { code: option === 'checkpoint' ? 'file' : 'option', option });
  };
  const text = existsSync(join(path, MANIFEST)) ? readFileSync(join(path, MANIFEST), 'utf8') : '';
  if (!parseRecord(header, text)) {
    const clash = [MANIFEST, JOURNAL, PARTS].find((name) => existsSync(join(path, name)));
    return clash ? refuse(`holds ${clash}, which is not part of a checkpoint that can be read`) : undefined;
  }
  const held = parseRecord(manifestSchema, text);
  if (held?.version !== asked.version || held.build !== asked.build)
    return refuse(
      'holds a search that another version of halfspace or Node began, and only that one can finish',
    );
  const other = Object.keys({ ...held.options, ...asked.options }).find(
    (name) => JSON.stringify(held.options[name]) !== JSON.stringify(asked.options[name]),
  );
  if (other) refuse(`holds a search ${optionWords(other, held.options[other])}`, other);
  if (held.table !== asked.table) refuse('holds a search of another table, or of its rows in another order');
}

export async function openCheckpoint(
  path: string,
  { table, options }: Subject,
  run: Run,
  cluster?: ClusterOptions,
): Promise<Checkpoint> {
  const manifest: Manifest = {
    format: 'halfspace-checkpoint',
    version: 1,
    build: digestBuild(),
    table: digest(table),
    options,
  };
  const states = attempt('read', path, () => {
    checkContinues(path, manifest);
    return latestStates(readLines([join(path, JOURNAL)]));
  });
  if (cluster) await checkSlurm(cluster.sbatch ?? []);
  attempt('write', path, () => {
    mkdirSync(path, { recursive: true, mode: PRIVATE.folder });
    accessSync(path, constants.W_OK);
  });

  const notes = new Set<string>();
  if (states.size > 0) notes.add(`Went on from the checkpoint in ${printable(path)}.`);
  else if (existsSync(join(path, MANIFEST)))
    notes.add(`${printable(join(path, JOURNAL))} held no state that could be read, so the fit began again.`);
  let add: ReturnType<typeof openStates> | undefined;
  /** The manifest comes with the first state, so a request that is refused leaves the folder free for another. */
  function save(key: string, state: State): void {
    try {
      if (!existsSync(join(path, MANIFEST)))
        writeAtomically.sync(join(path, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`, {
          mode: PRIVATE.file,
        });
      (add ??= openStates(join(path, JOURNAL)))(key, state);
    } catch (error) {
      const failure = fileError('write', path, error);
      if (!(failure instanceof InputError)) throw failure;
      // A disk that is full for a while must not end a long search. Opening the journal again ends a torn line.
      notes.add(`${failure.message} The checkpoint may lag behind the search.`);
      add = undefined;
    }
  }

  const opened = run.now();
  const checkpoint = {
    jobs: cluster && (cluster.jobs ?? DEFAULT_JOBS),
    earliestStop: Infinity,
    get catchUpTime(): number {
      return states.size > 0 ? Math.min(run.now(), run.deadline) - opened : 0;
    },
    isQueued: false,
    notes,
    open<S extends State>(question: unknown): Entry<S> {
      const key = digest([manifest.build, question]);
      const onLeave = (): void => void (checkpoint.isQueued = true);
      return {
        saved: states.get(key) as S | undefined,
        save: (state) => save(key, state),
        parts: () => openParts(join(path, PARTS, key), { cluster, run, notes, onLeave }),
      };
    },
  };
  return checkpoint;
}
