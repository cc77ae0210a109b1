import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

/** Milliseconds within which a second press belongs to the first, as in a double click. */
const DOUBLE_PRESS = 500;

interface RunnerProps {
  readonly title: string;
  readonly isReady: boolean;
  /** While work is under way: what is being done, and the share that is done, if known. */
  readonly running?: { readonly phase: string; readonly fraction?: number };
  readonly onStop: () => void;
}

/** It appears under the finger, and with the focus, that started the work. So at first it takes no press. */
function Progress({ running, onStop }: Required<Pick<RunnerProps, 'running' | 'onStop'>>): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);
  const [stage, setStage] = useState<'new' | 'ready' | 'stopping'>('new');
  useLayoutEffect(() => button.current!.focus(), []);
  useEffect(() => {
    const timer = setTimeout(() => setStage('ready'), DOUBLE_PRESS);
    return () => clearTimeout(timer);
  }, []);
  function stop(): void {
    if (stage === 'new') return;
    setStage('stopping');
    onStop();
  }
  return (
    <>
      <button
        type="button"
        ref={button}
        aria-disabled={stage === 'new'}
        onClick={stop}
        onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
      >
        Stop
      </button>
      <label>
        {stage === 'stopping' ? 'stopping, and keeping what is done' : running.phase}
        {running.fraction === undefined ? <progress /> : <progress value={running.fraction} />}
      </label>
    </>
  );
}

/** The button that submits a form, and in its place the progress and Stop while the work runs. */
export function Runner({ title, isReady, running, onStop }: RunnerProps): JSX.Element {
  return (
    <div class="runner">
      <button type="submit" class="main" disabled={running !== undefined || !isReady}>
        {title}
      </button>
      {running && <Progress running={running} onStop={onStop} />}
    </div>
  );
}
