/** `dynamics`: how the weights of a machine move at a temperature, by simulation or by mean-field theory. */
import { openShelf } from '#folder';
import { memoryBytes } from '#host';
import { resolveWithHooks } from '../../learn/options.js';
import { printable } from '../../model/words.js';
import { withRun, type Run } from '../../parallel/run.js';
import { motionTask } from '../task.js';
import { share, type Work } from '../threads.js';
import { DYNAMICS_FILES, dynamicsFiles } from './files.js';
import { dynamicsOptions, type DynamicsOptions } from './options.js';
import { cautionsOf, settingsOf, trialBytes, type DynamicsSettings, type MovingMachine } from './settings.js';
import { summarise, type DynamicsResult } from './summary.js';
import { dynamicsText } from './text.js';
import { runTrial, type Course } from './trial.js';

async function measure(settings: DynamicsSettings, run: Run): Promise<Omit<DynamicsResult, 'notes'>> {
  const [finished, begun]: Course[][] = [[], []];
  const { trials } = settings;
  let shown = 0;
  const work: Work<number, Course> = {
    pieces: Array.from({ length: trials }, (_, trial) => trial),
    bytes: trialBytes(settings),
    here: (trial) => runTrial(settings, trial),
    there: async (helper, [trial]) => [await helper.call(motionTask, { settings, trial })],
    keep: (course) => finished.push(course),
    salvage: (course) => begun.push(course),
    tick(fraction) {
      shown = Math.max(shown, (finished.length + fraction) / trials);
      run.report({ phase: `of ${trials} trials`, fraction: shown });
    },
  };
  const stop = await share(work, run);
  finished.sort((a, b) => a.trial - b.trial);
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
  const settings = settingsOf(machine, given, memoryBytes());
  const shelf = given.out === undefined ? undefined : openShelf(given.out, 'dynamics.json', DYNAMICS_FILES);
  const result = {
    ...(await withRun(given, (run) => measure(settings, run))),
    notes: cautionsOf(settings, given),
  };
  if (!shelf) return result;
  const { status, trials, relaxation } = result;
  shelf.publish({ settings, status, trials, relaxation }, await dynamicsFiles(result));
  return { ...result, notes: [...result.notes, `The tables and plots are in ${printable(given.out!)}.`] };
}
