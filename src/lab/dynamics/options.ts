/** The options of `dynamics`. */
import { runOptions, type Hooks } from '../../runtime/options.js';
import { between, choice, option, text, whole, type Given } from '../../core/option.js';
import { plotOptions } from '../../plot/options.js';

export const dynamicsOptions = {
  alpha: option(between('ALPHA', 0.001, 1000), 'the load, in patterns per input'),
  temperature: option(between('T', 0, 1000), 'the temperature at the start'),
  endTemperature: option(
    between('T', 0, 1000),
    'the temperature at the end, reached linearly (default: no change)',
  ),
  method: option(
    choice('simulate', 'dmft'),
    'move N weights, or solve dynamic mean-field theory for infinitely many',
    'simulate',
  ),
  kappa: option(between('KAPPA', 0, 10), 'the margin of the cost', 0),
  power: option(whole('R', 0, 2), 'the power of the cost', 2),
  units: option(whole('K', 1, 99), "the committee's branches (default: 3)"),
  dt: option(between('TIME', 1e-6, 1e6), 'the time from one step to the next (default: 0.1, committee 0.05)'),
  steps: option(whole('COUNT', 1, 2000), 'the steps that are recorded', 50),
  substeps: option(
    whole('COUNT', 1, 1e6),
    'the moves in a step (default: 1, or more where one move would be too long)',
  ),
  wait: option(
    between('TIME', 0, 1e12),
    'the time left out before Q(t) is averaged (default: half of the run)',
  ),
  n: option(whole('N', 1), 'simulate: the number of inputs (default: 1001, committee about 1200)'),
  samples: option(whole('COUNT', 100), 'dmft: the patterns that are sampled in a trial (default: 20000)'),
  trials: option(whole('COUNT', 1, 10_000), 'independent runs, whose scatter gives the errors', 8),
  out: option(text('DIR'), 'write the tables and plots into this folder'),
  ...plotOptions,
  ...runOptions,
};

/** The options of `dynamics`. docs/reference/lab.md describes them. */
export type DynamicsOptions = Given<typeof dynamicsOptions> &
  Hooks & { readonly alpha: number; readonly temperature: number };
