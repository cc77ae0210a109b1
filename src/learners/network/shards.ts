/** A large table's rows, shared out among the caller's thread and the workers. Each question goes to all of them. */
import { addMultiple } from '../../core/numeric/sums.js';
import { alongside, type Steps } from '../../runtime/steps.js';
import { letThreadsStart, openPool, type Pool, type Worker } from '../../runtime/pool.js';
import type { Run } from '../../runtime/run.js';
import { MOST_BINS } from './features.js';
import type { Problem } from './problem.js';
import { listColumns, writeSplit } from './recipes.js';
import { Shard, type Answer, type BlockRows, type Question, type Request, type Shape } from './shard.js';
import { askShardTask, openShardTask } from './tasks.js';
import { TUNING } from './tuning.js';
import type { Split } from './units.js';
import { floatsAt, padded } from './workspace.js';

/**
 * As many workers as a run allows and a table has rows for. They are a pool of their own, so that their memory can be
 * given back as soon as they have done.
 */
export async function openWorkers(rows: number, { pool }: Run): Promise<Pool> {
  const useful = Math.max(Math.floor(rows / TUNING.rounds.rowsPerThread) - 1, 0);
  const own = openPool(Math.min(pool.workers.length, useful));
  // They start while the columns are binned. One that fails does so again when it is given its rows.
  for (const worker of own.workers) worker.call(openShardTask, undefined).catch(() => {});
  if (own.workers.length > 0) await letThreadsStart();
  return own;
}

/** Blocks of about equal size. Their number is a multiple of four, so that two or four threads get equal shares. */
function cutBlocks({ space, targets, outputs, rows, weights }: Problem, training: Float64Array): BlockRows[] {
  const size = padded(rows / (4 * Math.ceil(rows / (4 * TUNING.rounds.blockRows))));
  return Array.from({ length: Math.ceil(rows / size) }, (_, block) => {
    const [start, length] = [block * size, Math.min(size, rows - block * size)];
    const gather = (arrays: readonly (Float32Array | Float64Array)[]): Float32Array => {
      const floats = new Float32Array(arrays.length * length);
      arrays.forEach((own, at) => floats.set(own.subarray(start, start + length), at * length));
      return floats;
    };
    const byOutput = Array.from({ length: outputs }, (_, output) =>
      floatsAt(space, targets + 4 * output * rows, rows),
    );
    return { start, targets: gather(byOutput), weights: gather([weights]), training: gather([training]) };
  });
}

function addCounts(total: Answer['counts'], counts: Answer['counts']): void {
  for (let at = 0; at < total.length; at++) total[at] += counts[at];
}

export class Shards {
  readonly shape: Shape;
  readonly #own: Shard;
  readonly #workers: readonly Worker[];
  /** A worker takes its calls in order, so a question need not wait for these. They tell why it failed. */
  readonly #opened: Promise<unknown>[];
  /** The split that each slot after the intercept's holds. */
  readonly #placed: Split[] = [];

  /** `training` has the row weights, with 0 for the rows held out. */
  constructor(
    private readonly problem: Problem,
    training: Float64Array,
    slots: number,
    workers: readonly Worker[],
  ) {
    const { space, dataset, features, outputs } = problem;
    const levels = features.reduce(
      (most, { type, fine }) => Math.max(most, type === 'number' ? 0 : fine.bins),
      0,
    );
    const cells = Math.max(TUNING.rounds.cellsPerRequest, outputs * (levels + 1) * (MOST_BINS + 2));
    const shape = (this.shape = { task: dataset.target.task, outputs, slots, cells });
    const [columns, blocks] = [listColumns(problem), cutBlocks(problem, training)];
    this.#workers = workers.slice(0, blocks.length - 1);
    const edge = (thread: number): number =>
      Math.floor((thread * blocks.length) / (this.#workers.length + 1));
    this.#opened = this.#workers.map((worker, at) => {
      const own = blocks.slice(edge(at + 1), edge(at + 2));
      const [start, end] = [own[0].start, blocks[edge(at + 2)]?.start ?? problem.rows];
      const copies = columns.map(({ address, width }) => ({
        bytes: space.bytes.slice(address + width * start, address + width * end),
        width,
      }));
      return worker.call(openShardTask, { shape, columns: copies, blocks: own });
    });
    this.#own = new Shard(space, shape, columns, blocks.slice(0, edge(1)));
  }

  /** Puts some splits in the slots after the intercept's, and answers a question on all the rows. */
  *ask(question: Question, splits: readonly Split[] = []): Steps<Answer> {
    const marks: Request['marks'][number][] = [];
    splits.forEach((split, index) => {
      if (this.#placed[index] !== split) marks.push([index + 1, writeSplit(this.problem, split)]);
      this.#placed[index] = split;
    });
    const request = { ...question, marks };
    const calls = this.#workers.map(
      async (worker, at) => (await Promise.all([this.#opened[at], worker.call(askShardTask, request)]))[1],
    );
    const [{ sums, counts }, others] = yield* alongside(calls, this.#own.answer(request));
    for (const other of others) {
      sums.push(...other.sums);
      addCounts(counts, other.counts);
    }
    return { sums, counts };
  }
}

/** The total of an answer's sums, taken in the order of the blocks. */
export function addBlocks({ sums }: Answer): Float64Array {
  const total = new Float64Array(sums[0].length);
  for (const own of sums) addMultiple(total, 1, own);
  return total;
}
