/** The network's entries in a worker's table. They load its kernel only when called. */
import type { Task } from '../../runtime/pool.js';
import { finishSteps } from '../../runtime/steps.js';
import type { Answer, BlockRows, Request, Shape, Shard } from './shard.js';

/** A worker's rows. It has each column's bytes for those rows, and how many of them a row takes. */
export interface ShardRows {
  readonly shape: Shape;
  readonly columns: readonly { readonly bytes: Uint8Array; readonly width: number }[];
  readonly blocks: readonly BlockRows[];
}

/** A worker serves one network at a time. */
let shard: Shard | undefined;

/** Without rows it only loads the code, which a worker can do while the caller prepares them. */
export const openShardTask: Task<ShardRows | undefined, void> = {
  name: 'network.open',
  async run(rows) {
    const [{ Shard }, { openWorkspace, storeCodes }] = await Promise.all([
      import('./shard.js'),
      import('./workspace.js'),
    ]);
    const space = openWorkspace(0);
    const columns = rows?.columns.map(({ bytes, width }) => ({
      address: storeCodes(space, bytes, bytes.length),
      width,
    }));
    shard = rows && new Shard(space, rows.shape, columns!, rows.blocks);
  },
};

export const askShardTask: Task<Request, Answer> = {
  name: 'network.ask',
  run(request) {
    const { sums, counts } = finishSteps(shard!.answer(request));
    return { sums, counts: counts.slice() };
  },
};
