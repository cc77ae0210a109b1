/** Sweeps of several learners side by side, as the page runs them. */
import type { Resolved } from '../../core/option.js';
import type { Run } from '../../runtime/run.js';
import type { Machine } from '../machines/options.js';
import { planSweep } from './capacity.js';
import type { capacityOptions } from './options.js';
import type { CapacityResult, Unfinished } from './result.js';
import { runTrials } from './run-trials.js';
import { summarise } from './summary.js';
import { keyOf, missingPlaces, type Trial } from './sweep.js';

/** Each round ends with this many times the trials of the one before. More rounds would leave threads idle more often. */
const GROWTH = 1.25;

/**
 * Runs the sweeps in turn, a round of trials at a time, so that a stop leaves each with about as many. `watch` is
 * called often, with a way to get the results so far.
 */
export async function compareSweeps(
  machine: Machine,
  all: readonly Resolved<typeof capacityOptions>[],
  run: Run,
  watch: (soFar: () => CapacityResult[]) => void,
): Promise<CapacityResult[]> {
  const plans = await Promise.all(all.map((given) => planSweep(machine, given)));
  const sweeps = plans.map((plan) => ({ ...plan, trials: new Map<string, Trial>() }));
  const results = (reason: Unfinished = 'incomplete'): CapacityResult[] =>
    sweeps.map(({ setup, sampling, grid, trials }) =>
      summarise({ settings: { ...setup.settings, ...sampling }, grid, trials }, reason, []),
    );
  for (let reach = 0; sweeps.some(({ grid }) => grid.trials > reach);) {
    reach = Math.floor(GROWTH * reach) + 1;
    for (const { setup, sampling, grid, trials } of sweeps) {
      const places = missingPlaces({ ...grid, trials: Math.min(reach, grid.trials) }, trials);
      const keep = (trial: Trial): void => void trials.set(keyOf(trial), trial);
      const stop = await runTrials({ setup, sampling, places, keep, tick: () => watch(results) }, run);
      if (stop) return results(stop);
    }
  }
  return results();
}
