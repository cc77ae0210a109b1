/** The options that all long calls share. */
import type { RunOptions } from './run.js';
import { InputError } from '../core/error.js';
import {
  number,
  option,
  resolve,
  text,
  toggle,
  whole,
  type Declarations,
  type Given,
  type Kind,
  type Option,
  type Resolved,
} from '../core/option.js';
import { named } from '../core/naming.js';

/** Seconds that an exact search may take unless told otherwise. It could run for years on a wide table. */
export const SEARCH_SECONDS = 60;

/** What every long call takes. */
export const runOptions = {
  seed: option(whole('N', 0), 'the seed of every random choice', 0),
  threads: option(whole('N', 1, 256), 'the most threads to use (default: every core)'),
  timeLimit: option(
    number('SECONDS', 'a number of seconds from 0 up', (seconds) => seconds >= 0),
    'return the best result so far after this long',
  ),
};

const sbatchArguments: Kind<readonly string[]> = {
  placeholder: 'OPTION',
  expected: 'a list of options of sbatch, each in one piece, such as --time=60',
  accepts: (value): value is string[] =>
    Array.isArray(value) && value.every((item) => typeof item === 'string' && /^-[^\0]+$/.test(item)),
  parse: (typed, earlier = []) => [...earlier, typed],
};

export const sbatchOption = option(
  sbatchArguments,
  'pass an option on to sbatch, as in --sbatch=--time=60; may be repeated',
);

/** The most tasks in a submission to Slurm, unless the user says otherwise. */
export const DEFAULT_JOBS = 100;

/** How work is submitted to Slurm. */
export interface ClusterOptions {
  /** More options for sbatch. */
  readonly sbatch?: readonly string[];
  /** The most tasks to share the work among. */
  readonly jobs?: number;
  /** Whether to return without waiting for them. */
  readonly detach: boolean;
}

/** Refuses Slurm's options without `slurm`, and that without the option that gives its folder. */
export function checkCluster<Folder extends string>(
  given: ClusterOptions & { readonly slurm: boolean } & Readonly<Record<Folder, string | undefined>>,
  folder: Folder,
): void {
  const idle = (['sbatch', 'jobs', 'detach'] as const).find((name) => given[name]);
  if (idle && !given.slurm)
    throw new InputError(`${named(idle)} needs ${named('slurm')}.`, { code: 'option', option: idle });
  if (given.slurm && !given[folder])
    throw new InputError(
      `${named('slurm')} needs ${named(folder)}, a folder that the compute nodes can write to.`,
      { code: 'option', option: folder },
    );
}

/** How an exact search outlasts one run, and one computer. */
export const checkpointOptions = {
  checkpoint: option(
    text('DIR'),
    "keep an exact search's state in this folder, and go on from what it holds",
  ),
  slurm: option(toggle, 'run the search as a Slurm job array; needs --checkpoint', false),
  sbatch: sbatchOption,
  jobs: option(
    whole('COUNT', 1, 10_000),
    `the most Slurm tasks to split the search among (default: ${DEFAULT_JOBS})`,
  ),
  detach: option(toggle, 'submit to Slurm and return; the same command collects the result', false),
};

function unused<Value>({ kind }: Option<Value>): Option<Value> {
  return { kind, help: 'has no effect here', hidden: true };
}

/** Every command takes these, so that a script can pass them to all. One pass over a table needs none of them. */
export const unusedRunOptions = {
  seed: unused(runOptions.seed),
  threads: unused(runOptions.threads),
  timeLimit: unused(runOptions.timeLimit),
};

/** The ways in which a program follows and stops a long call. */
export type Hooks = Pick<RunOptions, 'signal' | 'onProgress'>;

/** `resolve` for a long call, which also takes hooks. */
export function resolveWithHooks<D extends Declarations>(
  declarations: D,
  options: Given<D> & Hooks,
): Resolved<D> & Hooks {
  if (typeof options !== 'object' || options === null)
    throw new InputError('The options must be an object.', { code: 'option' });
  const { signal, onProgress, ...given } = options;
  if (signal !== undefined && typeof signal?.aborted !== 'boolean')
    throw new InputError(`${named('signal')} must be an AbortSignal.`, { code: 'option', option: 'signal' });
  if (onProgress !== undefined && typeof onProgress !== 'function')
    throw new InputError(`${named('onProgress')} must be a function.`, {
      code: 'option',
      option: 'onProgress',
    });
  return { ...resolve(declarations, given as Given<D>), signal, onProgress };
}
