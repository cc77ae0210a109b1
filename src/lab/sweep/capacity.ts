/** `capacity`: how many random patterns a machine learns, by size, load and learning time. */
import { openFolder } from '#sweep-folder';
import { memoryBytes } from '#host';
import { checkCluster, resolveWithHooks } from '../../runtime/options.js';
import { checkShape } from '../machines/limits.js';
import { setUp, type Setup } from '../machines/machine.js';
import type { Machine } from '../machines/options.js';
import { InputError } from '../../core/error.js';
import { named } from '../../core/naming.js';
import { pick, type Resolved } from '../../core/option.js';
import { checkPlotOptions, checkPlotsWritten, plotOptions, type PlotOptions } from '../../plot/options.js';
import { withRun, type Run } from '../../runtime/run.js';
import { CHARTS, QUICK_CHARTS } from './charts.js';
import { capacityFiles, FILE_NAMES, sweepFiles } from './files.js';
import type { Folder } from './folder.js';
import { capacityOptions, type CapacityOptions } from './options.js';
import { runTrials } from './run-trials.js';
import { summarise } from './summary.js';
import type { CapacityResult } from './result.js';
import { abandonedPlaces, keyOf, missingPlaces, patternCount, shapeOf, sitesOf } from './sweep.js';
import type { Grid, Sampling, Trial, Trials } from './sweep.js';

type Given = Resolved<typeof capacityOptions>;

/** Every trial's record is held in memory. */
const MOST_TRIALS = 2e6;

/** The milliseconds that the plots take with all their theory. */
const PLOTTING_TIME = 4000;

function buildGrid(given: Given): Grid {
  const [n, alpha, maxCycles] = (['n', 'alpha', 'maxCycles'] as const).map((name) => {
    if (given[name] === undefined)
      throw new InputError(`A sweep needs ${named(name)}, ${capacityOptions[name].help}.`, {
        code: 'option',
        option: name,
      });
    return [...new Set([given[name]].flat())].sort((a, b) => a - b);
  });
  const factors = Object.entries({
    trials: given.trials,
    alpha: alpha.length,
    n: n.length,
    maxCycles: maxCycles.length,
  });
  const total = factors.reduce((product, [, factor]) => product * factor, 1);
  if (total > MOST_TRIALS)
    throw new InputError(`This sweep has ${total} trials. The limit is ${MOST_TRIALS}.`, {
      code: 'limit',
      option: factors.sort(([, a], [, b]) => b - a)[0][0],
    });
  if (patternCount(n[0], alpha[0]) < 1)
    throw new InputError(`${named('alpha', alpha[0])} leaves no pattern at N = ${n[0]}.`, {
      code: 'option',
      option: 'alpha',
    });
  return { n, alpha, maxCycles, trials: given.trials };
}

/** Refuses a sweep that cannot be run. */
export async function planSweep(
  machine: Machine,
  given: Given,
): Promise<{ setup: Setup; grid: Grid; sampling: Sampling }> {
  const setup = await setUp(machine, given);
  const grid = buildGrid(given);
  const { patterns, vary, teacher, seed } = given;
  const sampling: Sampling = { patterns, vary, ...(teacher && { teacher }), seed };
  checkCluster(given, 'out');
  if (given.slurm && !setup.recipe)
    throw new InputError('To run a learner of your own on Slurm, give the URL of its module.', {
      code: 'option',
      option: 'learner',
    });
  for (const site of sitesOf(grid))
    checkShape(setup, shapeOf(site, sampling), given.slurm ? Infinity : memoryBytes());
  return { setup, grid, sampling };
}

/** Runs the trials that are missing or were abandoned. It writes no tables or plots. */
export async function runSweep(
  machine: Machine,
  given: Given,
  run: Run,
): Promise<{ result: CapacityResult; folder?: Folder }> {
  const { setup, grid, sampling } = await planSweep(machine, given);
  const settings = { ...setup.settings, ...sampling };
  const folder = given.out === undefined ? undefined : openFolder(given.out, { settings, grid });
  const trials: Trials = folder?.trials ?? new Map<string, Trial>();
  const total = sitesOf(grid).length * grid.trials;
  const places = [...abandonedPlaces(settings, grid, trials), ...missingPlaces(grid, trials)];
  let left = places.length;
  const tick = (): void => run.report({ phase: `of ${total} trials`, fraction: 1 - left / total });
  const keep = (trial: Trial): void => {
    folder?.append(trial);
    trials.set(keyOf(trial), trial);
    left--;
  };
  const reason =
    folder && given.slurm
      ? await folder.runOnSlurm({ recipe: setup.recipe!, sampling, places }, given, run)
      : await runTrials({ setup, sampling, places, keep, tick }, run);
  return {
    result: summarise({ settings, grid, trials }, reason ?? 'incomplete', folder?.notes ?? []),
    folder,
  };
}

/**
 * Sweeps a machine over random patterns. The result depends on the seed, and not on threads or nodes.
 *
 * @example
 * const result = await capacity('binary', { n: [101, 201], alpha: [0.6, 0.7, 0.8], trials: 50 });
 * console.log(result.text);
 */
export async function capacity(machine: Machine, options: CapacityOptions): Promise<CapacityResult> {
  const given = resolveWithHooks(capacityOptions, options);
  checkPlotsWritten(given);
  checkPlotOptions(pick(plotOptions, given), FILE_NAMES);
  return withRun(given, async (run) => {
    const { result, folder } = await runSweep(machine, given, run);
    if (!folder) return result;
    const isHurried = run.signal?.aborted || run.deadline - run.now() < PLOTTING_TIME;
    return folder.publish(result, await sweepFiles(result, isHurried ? QUICK_CHARTS : CHARTS, given));
  });
}

/** Reads the sweep that a folder holds, as far as it has come, and renews its tables and plots. Runs no trial. */
export async function collect(out: string, options: PlotOptions = {}): Promise<CapacityResult> {
  const folder = openFolder(out);
  const result = summarise(folder, 'incomplete', folder.notes);
  return folder.publish(result, await capacityFiles(result, options));
}
