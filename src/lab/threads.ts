/** Shares trials among the caller's thread and the workers. */
import { memoryBytes } from '#host';
import { bytesNeeded } from '../machines/limits.js';
import type { Recipe, Setup } from '../machines/machine.js';
import { InputError } from '../model/error.js';
import type { Helper } from '../parallel/crew.js';
import { stopOf, type Run, type Stop } from '../parallel/run.js';
import { pacerOf } from './pace.js';
import { shapeOf, type Place, type Sampling, type Trial } from './sweep.js';
import { trialsTask } from './task.js';
import { runTrial } from './trial.js';

export interface Work {
  readonly setup: Setup;
  readonly sampling: Sampling;
  readonly places: readonly Place[];
  /** Gets each trial as it finishes. */
  readonly keep: (trial: Trial) => void;
  /** Is called often, to show progress. */
  readonly tick: () => void;
}

/** Milliseconds that the caller works alone, as a worker takes about that long to start. */
const SOLO = 50;

/** Milliseconds between looks at the clock while only workers are busy. */
const WAIT = 10;

/** The workers that have room beside the caller, if all were on the largest trial and half the memory is ours. */
function affordable({ setup, sampling, places }: Work): number {
  const most = places.reduce(
    (bytes, place) => Math.max(bytes, bytesNeeded(setup, shapeOf(place, sampling))),
    1,
  );
  return Math.max(0, Math.floor(memoryBytes() / 2 / most) - 1);
}

/** Runs the trials until all are done or the run must stop. A trial that is cut short is not kept. */
export async function runTrials(work: Work, run: Run): Promise<Stop | undefined> {
  const { setup, sampling, keep, tick } = work;
  const waiting = work.places.toReversed();
  const idle = run.crew.helpers.slice(0, setup.recipe ? affordable(work) : 0);
  const threads = idle.length + 1;
  const soloUntil = performance.now() + SOLO;
  let [busy, isOver] = [0, false];
  let failure: Error | undefined;

  async function employ(helper: Helper, recipe: Recipe): Promise<void> {
    // Each batch is twice what the last shift finished, but small enough for the threads to end together.
    for (let size = 1; waiting.length > 0;) {
      const places = waiting.splice(-Math.min(size, Math.ceil(waiting.length / threads / 2))).reverse();
      const trials = await helper.call(trialsTask, { recipe, sampling, places });
      if (isOver) return;
      for (const trial of trials) keep(trial);
      for (const place of places.slice(trials.length).reverse()) waiting.push(place);
      size = 2 * trials.length;
    }
    idle.push(helper);
  }

  function oversee(): void {
    // An error loses its class on the way from a worker.
    if (failure) throw failure.name === 'InputError' ? new InputError(failure.message) : failure;
    while (idle.length > 0 && waiting.length > 0 && performance.now() >= soloUntil) {
      busy++;
      void employ(idle.pop()!, setup.recipe!)
        .catch((error: Error) => (failure ??= error))
        .finally(() => busy--);
    }
    tick();
  }

  const pace = pacerOf(run, oversee);
  try {
    while (waiting.length > 0 || busy > 0 || failure) {
      const place = waiting.pop();
      if (place) {
        const { result, stop } = await pace(runTrial(setup, sampling, place));
        if (stop) return stop;
        keep(result);
      } else {
        oversee();
        const stop = stopOf(run);
        if (stop) return stop;
        await new Promise((resolve) => setTimeout(resolve, WAIT));
      }
    }
    return undefined;
  } finally {
    isOver = true;
  }
}
