/** The options of `capacity`. */
import { DEFAULT_JOBS, runOptions, sbatchOption, type Hooks } from '../../runtime/options.js';
import { cycleCount, DEFAULT_CYCLES, machineOptions } from '../machines/options.js';
import { choice, option, positive, text, toggle, whole, type Given } from '../../core/option.js';
import { values } from '../../core/values.js';
import { plotOptions } from '../../plot/options.js';

export const capacityOptions = {
  n: option(values(whole('N', 1)), 'the numbers of inputs: 101, or 101,201, or from:to:step'),
  alpha: option(
    values(positive('ALPHA')),
    'the loads, in patterns per input: 0.7, or 0.6,0.7, or 0.5:0.9:0.05',
  ),
  trials: option(whole('COUNT', 1), 'trials for each size, load and learning time', 100),
  maxCycles: option(
    values(cycleCount),
    'the learning times: the most passes through the patterns',
    DEFAULT_CYCLES,
  ),
  patterns: option(choice('binary', 'gaussian'), 'inputs of -1 and 1, or standard normal ones', 'binary'),
  vary: option(
    choice('patterns', 'order'),
    'draw new patterns in each trial, or keep one set and draw only a new order and start',
    'patterns',
  ),
  teacher: option(
    toggle,
    'take the labels from a random machine of the same kind, and measure the error on new patterns',
    false,
  ),
  ...machineOptions,
  out: option(text('DIR'), 'keep the trials, tables and plots in this folder, and go on from what it holds'),
  slurm: option(toggle, 'run the missing trials as a Slurm job array; needs --out', false),
  sbatch: sbatchOption,
  jobs: option(
    whole('COUNT', 1),
    `the most Slurm tasks to share the trials among (default: ${DEFAULT_JOBS})`,
  ),
  detach: option(
    toggle,
    'submit to Slurm and return; the same command, or lab collect, reads the results',
    false,
  ),
  ...plotOptions,
  ...runOptions,
};

/** The options of `capacity`. docs/reference/lab.md describes them. */
export type CapacityOptions = Given<typeof capacityOptions> &
  Hooks & { readonly n: number | readonly number[]; readonly alpha: number | readonly number[] };
