/** The calls of the Lab tab. */
import type { CapacityOptions, CapacityResult, Machine } from 'halfspace/lab';
import {
  capacityOptions,
  LEARNER_NAMES,
  loadMachines,
  loadSweeps,
  resolve,
  type Tuning,
  withRun,
} from '#page';
import { sparingly, startJob } from './job.js';

/**
 * The tuning options that apply to each of a machine's learners, with their defaults. Those of the coding machine
 * depend on its `layer`.
 */
export async function tuningsOf(
  machine: Machine,
  layer: Pick<Tuning, 'code' | 'fieldSize'>,
): Promise<{ machine: Machine; byLearner: Record<string, Tuning> }> {
  const { setUp } = await loadMachines();
  const byLearner: Record<string, Tuning> = {};
  for (const learner of LEARNER_NAMES[machine])
    byLearner[learner] = (await setUp(machine, { learner, ...(machine === 'coding' && layer) })).settings;
  return { machine, byLearner };
}

/** Runs the sweeps side by side, as far as a stop allows. `onResults` gets all that has been measured so far. */
export async function sweep(
  machine: Machine,
  sweeps: readonly CapacityOptions[],
  onResults: (results: CapacityResult[]) => void,
): Promise<CapacityResult[]> {
  const signal = startJob();
  const { compareSweeps } = await loadSweeps();
  const all = sweeps.map((options) => resolve(capacityOptions, options));
  const watch = sparingly((soFar: () => CapacityResult[]) => onResults(soFar()));
  return withRun({ ...all[0], signal }, (run) => compareSweeps(machine, all, run, watch));
}
