/** A fit's way from its start to its result. */
import { useState } from 'preact/hooks';
import type { FitOptions, FitResult, Progress } from 'halfspace';
import { describeFailure, type Engine, type Fault } from '../../engine/client.js';
import type { Typed } from '../../form/typed.js';

export interface Moment extends Pick<Progress, 'loss' | 'lowerBound'> {
  readonly seconds: number;
}

export interface Course {
  readonly options: FitOptions;
  readonly isRunning: boolean;
  readonly progress: { readonly phase: string; readonly fraction?: number };
  readonly moments: readonly Moment[];
}

/** A result, with the options that it came from. */
export type Fitted = FitResult & {
  readonly options: FitOptions;
  readonly typed: Typed;
};

export interface Fit {
  readonly course?: Course;
  readonly fitted?: Fitted;
  /** Why the fit failed, as long as the options are still those that it had. */
  readonly error: (typed: Typed) => Fault | undefined;
  readonly start: (options: FitOptions, typed: Typed) => Promise<void>;
  readonly stop: () => void;
}

/** Of a stretch without a change, only its ends are kept. */
function extended(moments: readonly Moment[], next: Moment): readonly Moment[] {
  if (next.loss === undefined) return moments;
  const isLevel =
    moments.length > 1 &&
    moments.slice(-2).every(({ loss, lowerBound }) => loss === next.loss && lowerBound === next.lowerBound);
  return [...(isLevel ? moments.slice(0, -1) : moments), next];
}

/** A result belongs to one reading of the table. It goes when `table` changes, or the next fit starts. */
export function useFit(engine: Engine, table: unknown): Fit {
  const [state, setState] = useState<{
    table?: unknown;
    course?: Course;
    fitted?: Fitted;
    failure?: [string, Fault];
  }>({});
  const { course, fitted, failure } = state.table === table ? state : ({} as typeof state);

  async function start(options: FitOptions, typed: Typed): Promise<void> {
    const begun = performance.now();
    let now: Course = { options, isRunning: true, progress: { phase: 'preparing the table' }, moments: [] };
    function advance(
      changes: Partial<Course>,
      { loss, lowerBound }: Omit<Moment, 'seconds'>,
      result?: Fitted,
    ): void {
      // A last message of progress can arrive after the result.
      if (!now.isRunning) return;
      const moment = { seconds: (performance.now() - begun) / 1000, loss, lowerBound };
      now = { ...now, ...changes, moments: extended(now.moments, moment) };
      setState({ table, course: now, fitted: result });
    }
    advance({}, {});
    try {
      const result = await engine.call('fit', options, (progress) => advance({ progress }, progress));
      advance({ isRunning: false }, result, { ...result, options, typed });
    } catch (error) {
      now = { ...now, isRunning: false };
      setState({ table, failure: [JSON.stringify(typed), describeFailure(error)] });
    }
  }

  return {
    course,
    fitted,
    start,
    stop: () => void engine.call('stop', 'fit'),
    error: (typed) => (failure?.[0] === JSON.stringify(typed) ? failure[1] : undefined),
  };
}
