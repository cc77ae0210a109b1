/** `dynamics`: how the weights of a machine move at a temperature, by simulation or by mean-field theory. */
import { openOutputFolder } from '#output-folder';
import { memoryBytes } from '#host';
import { resolveWithHooks } from '../../runtime/options.js';
import { pick } from '../../core/option.js';
import { checkPlotOptions, checkPlotsWritten, plotOptions } from '../../plot/options.js';
import { printable } from '../../core/words.js';
import { withRun, type Run } from '../../runtime/run.js';
import { runCourses } from './courses.js';
import { DYNAMICS_FILES, dynamicsFiles } from './files.js';
import { dynamicsOptions, type DynamicsOptions } from './options.js';
import { listCautions, resolveSettings, type DynamicsSettings, type MovingMachine } from './settings.js';
import { summarise, type DynamicsResult } from './summary.js';
import { dynamicsText } from './text.js';

async function measure(settings: DynamicsSettings, run: Run): Promise<Omit<DynamicsResult, 'notes'>> {
  const { finished, begun, stop } = await runCourses(settings, run);
  const figures = summarise(settings, finished.length > 0 ? finished : begun, finished.length);
  return { status: stop ?? 'complete', ...figures, text: dynamicsText(figures) };
}

/**
 * Follows the weights from a random start. The result depends on the seed, and not on the threads.
 *
 * @example
 * const { energy, correlation } = await dynamics('perceptron', { alpha: 1.5, temperature: 0.1, method: 'dmft' });
 * console.log(energy[50], correlation[50][25]);
 */
export async function dynamics(machine: MovingMachine, options: DynamicsOptions): Promise<DynamicsResult> {
  const given = resolveWithHooks(dynamicsOptions, options);
  const settings = resolveSettings(machine, given, memoryBytes());
  const plots = pick(plotOptions, given);
  checkPlotsWritten(given);
  checkPlotOptions(plots, DYNAMICS_FILES);
  const output =
    given.out === undefined ? undefined : openOutputFolder(given.out, 'dynamics.json', DYNAMICS_FILES);
  const result = {
    ...(await withRun(given, (run) => measure(settings, run))),
    notes: listCautions(settings, given),
  };
  if (!output) return result;
  const { status, trials, relaxation } = result;
  output.publish({ settings, status, trials, relaxation }, await dynamicsFiles(result, plots));
  return { ...result, notes: [...result.notes, `The tables and plots are in ${printable(given.out!)}.`] };
}
