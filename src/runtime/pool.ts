import { pause, workerScript } from '#host';
import type { Pool as Thread } from 'workerpool';
import { rethrow } from './worker-errors.js';

/** A function that src/worker.ts lists under this name. Its input and output must survive `structuredClone`. */
export interface Task<Input, Output> {
  readonly name: string;
  readonly run: (input: Input) => Output | Promise<Output>;
}

/** One worker thread. It takes its calls in order, so a task may keep state between them. */
export interface Worker {
  call<Input, Output>(task: Task<Input, Output>, input: Input): Promise<Output>;
}

/** The threads that work beside the caller's. None starts before its first call, so a small job pays nothing. */
export interface Pool {
  readonly workers: readonly Worker[];
  /** Ends the threads. Calls still under way reject. */
  close(): void;
}

/** In a browser the script runs as a module, since Vite's development server adds an import to it. */
const ONE_WORKER = { maxWorkers: 1, workerOpts: { type: 'module' } } as const;

export function openPool(size: number): Pool {
  const threads: Thread[] = [];
  let closed = false;

  async function start(): Promise<Thread> {
    const { default: workerpool } = await import('workerpool');
    if (closed) throw new Error('The pool is closed.');
    const thread = workerpool.pool(workerScript(), ONE_WORKER);
    threads.push(thread);
    return thread;
  }

  function worker(): Worker {
    let thread: Promise<Thread> | undefined;
    return {
      async call<Input, Output>(task: Task<Input, Output>, input: Input) {
        return (await (await (thread ??= start())).exec(task.name, [input]).catch(rethrow)) as Output;
      },
    };
  }

  return {
    workers: Array.from({ length: size }, worker),
    close() {
      closed = true;
      for (const thread of threads) void thread.terminate(true);
    },
  };
}

/** Waits until the threads that were called are starting. Loading their library takes several turns of the event loop. */
export async function letThreadsStart(): Promise<void> {
  await import('workerpool');
  await pause();
}

/** Runs one task on a thread of its own. If it takes more time than this, or in Node more memory, the call rejects. */
export async function callConfined<Input, Output>(
  task: Task<Input, Output>,
  input: Input,
  { seconds, megabytes }: { readonly seconds: number; readonly megabytes: number },
): Promise<Output> {
  const { default: workerpool } = await import('workerpool');
  const workerThreadOpts = { resourceLimits: { maxOldGenerationSizeMb: megabytes } };
  const pool = workerpool.pool(workerScript(), {
    ...ONE_WORKER,
    workerTerminateTimeout: 1,
    workerThreadOpts,
  });
  try {
    return (await pool
      .exec(task.name, [input])
      .timeout(1000 * seconds)
      .catch(rethrow)) as Output;
  } finally {
    void pool.terminate(true);
  }
}
