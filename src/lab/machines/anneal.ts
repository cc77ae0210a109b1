/** Simulated annealing for the binary perceptron (Horner, 1993). */
import { view, withKernel } from './kernel.js';
import { loadBundles, patternBytes } from './layout.js';
import { clip, cycleUntilStored, temperatureAt, type Cooling, type Learner } from './learning.js';

/** The kernel holds a pattern's sum in 16 bits, and adds up their slopes in 32. */
const MOST_INPUTS = 30_000;
const MOST_PATTERNS = 250_000;

/** A pattern with the stimulus h = w·x / √N costs (kappa - h)^power if h < kappa. */
export const anneal: Learner<Cooling> = {
  defaults: { kappa: 0.6, power: 2, startTemperature: 0.18, endTemperature: 0.06 },
  learn(problem, cooling) {
    const { patterns } = problem;
    // The kernel works with w·x, which for inputs of ±1 is whole. A margin of 1 makes a tie cost something.
    const unit = Math.sqrt(patterns.size);
    const exact = cooling.kappa * unit;
    const margin = patterns.kind === 'signs' ? Math.max(1, Math.round(exact)) : exact;
    return withKernel(problem.random, (kernel) => {
      loadBundles(kernel, patterns);
      const best = kernel.startAnneal(margin, cooling.power);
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
