/** The options of `reproduce`. */
import { runOptions, type Hooks } from '../../runtime/options.js';
import { option, text, toggle, type Given } from '../../core/option.js';
import { plotOptions } from '../../plot/options.js';
import { capacityOptions } from '../sweep/options.js';

export const reproduceOptions = {
  out: option(text('DIR'), 'the folder for the page, its figures and tables, and the runs to go on from'),
  full: option(toggle, "use the paper's sizes, and larger ones where it gives none", false),
  slurm: option(toggle, 'run the sweeps as Slurm job arrays, and the rest here', false),
  sbatch: capacityOptions.sbatch,
  jobs: option(capacityOptions.jobs.kind, 'the most Slurm tasks for one sweep (default: 100)'),
  detach: option(toggle, 'do not wait for Slurm; the same command collects the results', false),
  ...plotOptions,
  ...runOptions,
};

/** The options of `reproduce`. docs/reference/lab.md describes them. */
export type ReproduceOptions = Given<typeof reproduceOptions> & Hooks & { readonly out: string };
