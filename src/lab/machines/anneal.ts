/** Simulated annealing for the binary perceptron (Horner, 1993). */
import { view, withKernel } from './kernel.js';
import { loadBundles, patternBytes } from './layout.js';
import {
  clip,
  cycleUntilStored,
  temperatureAt,
  type Cooling,
  type Learner,
  type Problem,
} from './learning.js';
import { loadThresholds, signThreshold } from './margin.js';

/** The kernel holds a pattern's sum in 16 bits, and adds up their slopes in 32. */
const MOST_INPUTS = 30_000;
const MOST_PATTERNS = 250_000;

/** For inputs of ±1: the whole w·x at which the cost ends, less the threshold. With 1, every error costs something. */
function wholeMargin({ patterns: { size }, kappa }: Problem, cooling: Cooling): number {
  const unit = Math.sqrt(size);
  const end = (Math.max(-unit, Math.min(kappa, unit)) + cooling.kappa) * unit;
  return Math.max(1, Math.round(end) - signThreshold(size, kappa));
}

/** A pattern with the stimulus h = w·x / √N costs d^power if it is d short of kappa above the problem's margin. */
export const anneal: Learner<Cooling> = {
  defaults: { kappa: 0.6, power: 2, startTemperature: 0.18, endTemperature: 0.06 },
  learn(problem, cooling) {
    const { patterns } = problem;
    const unit = Math.sqrt(patterns.size);
    const margin = patterns.kind === 'signs' ? wholeMargin(problem, cooling) : cooling.kappa * unit;
    return withKernel(problem.random, (kernel) => {
      loadBundles(kernel, patterns);
      const best = kernel.startAnneal(margin, cooling.power, loadThresholds(kernel, problem));
      let fewest = 0;
      return cycleUntilStored(problem, {
        advance(cycle) {
          fewest = kernel.annealSweep(temperatureAt(cycle, problem, cooling) * unit ** cooling.power);
        },
        errors: () => fewest,
        weights: () => clip(view(kernel, Float32Array, best, patterns.size)),
      });
    });
  },
  bytes: (shape) => patternBytes(shape) + 192 * shape.size,
  objection: ({ size, count }) =>
    size > MOST_INPUTS || count > MOST_PATTERNS
      ? `anneal takes at most ${MOST_INPUTS} inputs and ${MOST_PATTERNS} patterns, not ${size} and ${count}.`
      : undefined,
};
