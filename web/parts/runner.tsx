import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

interface RunnerProps {
  readonly title: string;
  readonly isReady: boolean;
  /** While work is under way: what is being done, and the share that is done, if known. */
  readonly running?: { readonly phase: string; readonly fraction?: number };
  readonly onStop: () => void;
}

/** The button that submits a form, and in its place the progress and Stop while the work runs. */
export function Runner({ title, isReady, running, onStop }: RunnerProps): JSX.Element {
  const stop = useRef<HTMLButtonElement>(null);
  const [isStopping, setStopping] = useState(false);
  const isRunning = running !== undefined;
  useEffect(() => {
    setStopping(false);
    stop.current?.focus();
  }, [isRunning]);
  return (
    <div class="runner">
      <button type="submit" class="main" disabled={isRunning || !isReady}>
        {title}
      </button>
      {running && (
        <>
          <button
            type="button"
            ref={stop}
            onClick={() => {
              setStopping(true);
              onStop();
            }}
          >
            Stop
          </button>
          <label>
            {isStopping ? 'stopping, and keeping the best so far' : running.phase}
            {running.fraction === undefined ? <progress /> : <progress value={running.fraction} />}
          </label>
        </>
      )}
    </div>
  );
}
