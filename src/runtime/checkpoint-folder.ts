/** A checkpoint's folder. A browser has none; Node takes checkpoint-folder.node.ts. */
import { InputError } from '../core/error.js';
import type { Checkpoint } from './checkpoint.js';
import type { ClusterOptions } from './options.js';
import type { Run } from './run.js';

/** What a checkpoint belongs to, as plain data. */
export interface Subject {
  readonly table: unknown;
  /** The options that decide the result. */
  readonly options: Readonly<Record<string, unknown>>;
}

/** A folder that holds the checkpoint of another subject is refused. `run` limits the wait for a cluster's tasks. */
export const openCheckpoint: (
  path: string,
  subject: Subject,
  run: Run,
  cluster?: ClusterOptions,
) => Promise<Checkpoint> = () => {
  throw new InputError('A search can be kept in a folder only in Node.', {
    code: 'option',
    option: 'checkpoint',
  });
};
