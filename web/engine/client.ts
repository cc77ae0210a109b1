/** The page's end of a worker. */
import { proxy, wrap } from 'comlink';
import type { InputError } from 'halfspace/model';
import type { Calls } from './worker.js';

export interface Engine {
  /** A function among the arguments is called back on the page. */
  call<Name extends keyof Calls>(
    name: Name,
    ...values: Parameters<Calls[Name]>
  ): Promise<Awaited<ReturnType<Calls[Name]>>>;
  /** Ends the worker at once. Calls still under way never settle. */
  close(): void;
}

/** The worker starts with the first call. */
export function openEngine(): Engine {
  let running: { worker: Worker; failure: Promise<never> } | undefined;
  let remote: Record<string, (...values: unknown[]) => Promise<never>>;

  function start(): NonNullable<typeof running> {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    remote = wrap(worker) as never;
    const failure = new Promise<never>((_, reject) =>
      worker.addEventListener('error', ({ message }) => {
        running = undefined;
        reject(new Error(message || 'A part of the page could not be loaded.'));
      }),
    );
    return { worker, failure };
  }

  return {
    call(name, ...values) {
      const { failure } = (running ??= start());
      const sent = values.map((value) => (typeof value === 'function' ? proxy(value) : value));
      return Promise.race([remote[name](...sent), failure]);
    },
    close: () => running?.worker.terminate(),
  };
}

/** Draws for both tabs and opens models, so that these wait for no search. */
export const painter = openEngine();

/** What to tell a person about a call that failed and, if the input is at fault, what that is about. */
export type Fault = Pick<InputError, 'message'> & Partial<Pick<InputError, 'code' | 'option' | 'column'>>;

export function describeFailure(error: unknown): Fault {
  const { name, message } = error as Error;
  if (name === 'InputError') return error as Fault;
  return {
    message: `This failed through no fault of your input. Check that the page's server still runs, and reload. The browser says: ${message}`,
  };
}
