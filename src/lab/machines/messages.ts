/** Reinforced message passing for the binary perceptron. kernels/machines/messages.ts has the equations. */
import { view, withKernel } from './kernel.js';
import { loadRows, padded, patternBytes } from './layout.js';
import { clip, cycleUntilStored, type Learner, type Problem, type Steps } from './learning.js';
import { loadThresholds } from './margin.js';
import type { Shape } from './patterns.js';

/**
 * In cycle t a weight keeps the share t / `maxCycles` of its old field, so more cycles mean a gentler pull. A state
 * in which every weight is certain is no end: the forces of the wrong patterns grow until they turn some.
 */
function passMessages(problem: Problem, keepsMessages: boolean): Steps {
  const { patterns, maxCycles } = problem;
  return withKernel(problem.random, (kernel) => {
    loadRows(kernel, patterns);
    const fields = kernel.startMessages(keepsMessages, loadThresholds(kernel, problem));
    return cycleUntilStored(problem, {
      advance(cycle) {
        if (!keepsMessages) return kernel.ampSweep(cycle / maxCycles);
        kernel.shuffle(kernel.order.value, patterns.count);
        kernel.bpSweep(cycle / maxCycles);
      },
      errors: (limit) => kernel.signErrors(limit),
      weights: () => clip(view(kernel, Float32Array, fields, patterns.size)),
    });
  });
}

/** The most memory that the kernel spends on its two copies of the patterns, each of a bit for an input. */
const COPY_BYTES = 2 ** 27;

function commonBytes(shape: Shape): number {
  return patternBytes(shape) + 64 * shape.size;
}

/** Reinforced approximate message passing, which keeps one number for each weight and each pattern. */
export const ramp: Learner = {
  defaults: {},
  learn: (problem) => passMessages(problem, false),
  bytes: (shape) => commonBytes(shape) + Math.min((shape.count * padded(shape.size)) / 4, COPY_BYTES),
};

/** Reinforced belief propagation, which keeps a message for each weight of each pattern. */
export const rbp: Learner = {
  defaults: {},
  learn: (problem) => passMessages(problem, true),
  bytes: (shape) => commonBytes(shape) + 2 * shape.count * padded(shape.size),
};
