/** The steps of long work: their progress where it does not pause, and their turns beside the workers where it does. */
import { pause } from '#host';
import type { Progress } from './run.js';

/** Is called often with the share of some work that is done. */
export type OnStep = (fraction: number) => void;

/** Milliseconds before the first report of a phase, and between two. A small table's phases end sooner. */
const INTERVAL = 200;

/** Reports the steps of a phase that starts now. */
export function watchSteps(phase: string, report?: (progress: Progress) => void): OnStep {
  let due = performance.now() + INTERVAL;
  return (fraction) => {
    if (!report || performance.now() < due) return;
    report({ phase, fraction });
    due = performance.now() + INTERVAL;
  };
}

/** For work whose reports may be far apart. `repeat` is called often, and gives the latest again after a silence. */
export function repeatProgress(
  listener: (progress: Progress) => void,
  first: Progress,
): { report: (progress: Progress) => void; repeat: () => void } {
  let [latest, due] = [first, performance.now() + INTERVAL];
  const report = (progress: Progress): void => {
    [latest, due] = [progress, performance.now() + INTERVAL];
    listener(progress);
  };
  return { report, repeat: () => void (performance.now() >= due && report(latest)) };
}

/** A listener for each of some stages that follow one another, and count as equal shares of the work. */
export function inStages(count: number, onStep?: OnStep): OnStep[] {
  return Array.from({ length: count }, (_, stage) => (fraction) => onStep?.((stage + fraction) / count));
}

/** The items, such as rows, that go by between two steps. A step reads the clock, which costs more than an item. */
const ITEMS_PER_STEP = 256;

/** A function to call once for each of about `count` small items of work. */
export function perItem(count: number, onStep?: OnStep): () => void {
  let done = 0;
  return () => void (++done % ITEMS_PER_STEP === 0 && onStep?.(Math.min(done / count, 1)));
}

/** Work that pauses often. Where it yields a promise, it has nothing to do until that settles. */
export type Steps<Result> = Generator<Promise<unknown> | void, Result>;

/** Takes all the steps of some work without a pause. */
export function finishSteps<Result>(steps: Generator<void, Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Does some work of the caller's own while calls to workers are under way, and then waits for those. */
export function* alongside<Result, Own>(
  calls: readonly Promise<Result>[],
  own: Steps<Own>,
): Steps<[Own, Result[]]> {
  if (calls.length === 0) return [yield* own, []];
  let outcome: { results: Result[] } | { error: unknown } | undefined;
  const settled = Promise.all(calls).then(
    (results) => (outcome = { results }),
    (error: unknown) => (outcome = { error }),
  );
  // A call is sent only once the caller's thread is free.
  yield pause();
  const result = yield* own;
  while (!outcome) yield settled;
  if ('error' in outcome) throw outcome.error;
  return [result, outcome.results];
}
