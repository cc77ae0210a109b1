/** From the trials of `dynamics` to its result. */
import type { Trajectory } from '../../machines/motion.js';
import type { Stop } from '../../parallel/run.js';
import { mean, standardError } from '../intervals.js';
import { relaxation, type Relaxation } from './relaxation.js';
import type { DynamicsSettings } from './settings.js';

/** What is measured, by step from 0. Row t of a two-time function has the steps s from 0 to t. */
export interface Observables {
  /** The cost of a pattern. */
  readonly energy: readonly number[];
  readonly errorRate: readonly number[];
  /** Q(t, s), the paper's Eq. 6. */
  readonly correlation: readonly (readonly number[])[];
  /** From `dmft`: the change of a weight at step t, per unit of time and of a field on it during step s. */
  readonly response?: readonly (readonly number[])[];
  /** At a fixed temperature: Q(t), by the number of steps between two times that are both after `wait`. */
  readonly lagged?: readonly number[];
}

/** What `dynamics` returns: the means over the trials. */
export interface DynamicsResult extends Observables {
  readonly settings: DynamicsSettings;
  readonly status: 'complete' | Stop;
  /** The trials that have finished. If none has, the lists hold the start of one. */
  readonly trials: number;
  /** The time of each step. */
  readonly time: readonly number[];
  /** Null for a single trial. */
  readonly standardErrors: Observables | null;
  /** The fit to `lagged`, where one is possible. */
  readonly relaxation: Relaxation | null;
  /** The result for a terminal. */
  readonly text: string;
  readonly notes: readonly string[];
}

export type Figures = Omit<DynamicsResult, 'status' | 'text' | 'notes'>;

/** Q(t) of one trial. */
export function laggedOf({ correlation }: Trajectory, { wait, dt }: DynamicsSettings): number[] {
  const first = Math.ceil(wait / dt - 1e-9);
  const rows = correlation.slice(first);
  return rows.map((_, lag) => mean(rows.slice(lag).map((row) => row[row.length - 1 - lag])));
}

/** Takes trials of one length, at least one. `finished` is how many of them ran to the end. */
export function summarise(
  settings: DynamicsSettings,
  trials: readonly Trajectory[],
  finished: number,
): Figures {
  const [{ energy, response }] = trials;
  const time = energy.map((_, step) => Number((step * settings.dt).toPrecision(12)));
  const isSteady = settings.temperature === settings.endTemperature && time.at(-1)! > settings.wait;
  const lagged = isSteady ? trials.map((trial) => laggedOf(trial, settings)) : undefined;

  function observe(statistic: (values: number[]) => number): Observables {
    const across = (lists: readonly ArrayLike<number>[]): number[] =>
      Array.from(lists[0], (_, at) => statistic(lists.map((list) => list[at])));
    const rows = (name: 'correlation' | 'response'): number[][] =>
      time.map((_, step) => across(trials.map((trial) => trial[name][step])));
    return {
      energy: across(trials.map((trial) => trial.energy)),
      errorRate: across(trials.map((trial) => trial.errorRate)),
      correlation: rows('correlation'),
      ...(response.length > 0 && { response: rows('response') }),
      ...(lagged && { lagged: across(lagged) }),
    };
  }

  return {
    ...{ settings, trials: finished, time, ...observe(mean) },
    standardErrors: trials.length > 1 ? observe((values) => standardError(values)!) : null,
    relaxation: lagged ? relaxation(time.slice(0, lagged[0].length), lagged) : null,
  };
}
