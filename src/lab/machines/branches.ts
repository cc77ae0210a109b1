/** The learners that take steps with real weights, for the perceptron and the tree committee. */
import { view, withKernel, type Kernel } from './kernel.js';
import { loadRows, padded, patternBytes, readWeights } from './layout.js';
import { cycleUntilStored, temperatureAt } from './learning.js';
import type { Cooling, Learner, Problem, Steps } from './learning.js';
import { loadMargins } from './margin.js';
import type { Shape } from './patterns.js';
import { SCHEDULES, type ScheduleName } from './schedules.js';

/** Runs `advance` once a cycle, from random weights or from zero, with the patterns in a random order. */
function train(
  problem: Problem,
  start: 'random' | 'zero',
  advance: (kernel: Kernel, cycle: number) => void,
): Steps {
  const { patterns, branches } = problem;
  const width = patterns.size / branches;
  return withKernel(problem.random, (kernel) => {
    loadRows(kernel, patterns, branches);
    const address = kernel.startBranches(branches, loadMargins(kernel, problem), start === 'random');
    kernel.shuffle(kernel.order.value, patterns.count);
    const state = view(kernel, Float32Array, address, branches * (padded(width) + 1));
    return cycleUntilStored(problem, {
      advance: (cycle) => advance(kernel, cycle),
      errors: (limit) => kernel.branchErrors(limit),
      weights: () => readWeights(kernel, address, branches, new Float64Array(patterns.size)),
      save() {
        const saved = state.slice();
        return () => state.set(saved);
      },
    });
  });
}

function bytes(shape: Shape, branches: number): number {
  return patternBytes(shape, branches) + 80 * branches * padded(shape.size / branches);
}

/** Rosenblatt (1962): from zero weights, add each pattern that is not stored. */
export const rosenblatt: Learner = {
  defaults: {},
  learn: (problem) => train(problem, 'zero', (kernel) => kernel.rosenblatt()),
  bytes,
};

/** The adatron of Anlauf and Biehl as Horner and Bethge modify it in their Eq. 4. The order stays fixed. */
export const adatron: Learner<{ schedule: ScheduleName }> = {
  defaults: { schedule: 'paper' },
  learn(problem, { schedule }) {
    const { gain, margin } = SCHEDULES[schedule];
    return train(problem, 'random', (kernel, cycle) => kernel.leastAction(gain(cycle), margin(cycle)));
  },
  bytes,
};

/** Nilsson's least action: the adatron on the branches nearest to a majority, in a new order each cycle. */
export const leastAction: Learner<{ schedule: ScheduleName }> = {
  defaults: { schedule: 'patient' },
  learn(problem, { schedule }) {
    const { gain, margin } = SCHEDULES[schedule];
    return train(problem, 'random', (kernel, cycle) => {
      kernel.shuffle(kernel.order.value, problem.patterns.count);
      kernel.leastAction(gain(cycle), margin(cycle));
    });
  },
  bytes,
};

/** Langevin dynamics on the cost of Eq. 9, one Euler step a cycle, while the temperature falls. */
export const committeeAnneal: Learner<Cooling & { dt: number }> = {
  defaults: { kappa: 0.05, power: 1, startTemperature: 0.3, endTemperature: 0, dt: 0.04 },
  learn: (problem, tuning) =>
    train(problem, 'random', (kernel, cycle) =>
      kernel.langevin(tuning.kappa, tuning.power, temperatureAt(cycle, problem, tuning), tuning.dt),
    ),
  bytes,
};
