import { useEffect, useRef, useState } from 'preact/hooks';
import type { Progress } from 'halfspace';
import { describeFailure, type Engine, type Fault } from '../../engine/client.js';

interface State<Result> {
  readonly subject?: unknown;
  readonly running?: { readonly phase: string; readonly fraction?: number };
  readonly result?: Result;
  readonly error?: Fault;
}

interface Job<Result> extends State<Result> {
  readonly start: (work: (onProgress: (progress: Progress) => void) => Promise<Result>) => Promise<void>;
  readonly stop: () => void;
}

/** A long call that a button starts. It is about one `subject`: with another or none, it stops and its result goes. */
export function useJob<Result>(engine: Engine, name: string, subject: unknown): Job<Result> {
  const [state, setState] = useState<State<Result>>({});
  const latest = useRef<unknown>(undefined);
  const stop = (): void => void engine.call('stop', name);
  useEffect(() => stop, [subject]);
  return {
    ...(state.subject === subject && state),
    stop,
    async start(work) {
      latest.current = work;
      const tell = (news: State<Result>): void =>
        void (latest.current === work && setState({ subject, ...news }));
      tell({ running: { phase: 'starting' } });
      tell(
        await work((running) => tell({ running })).then(
          (result) => ({ result }),
          (failure) => ({ error: describeFailure(failure) }),
        ),
      );
      // A last message of progress can arrive after the result.
      if (latest.current === work) latest.current = undefined;
    },
  };
}
