import { planOf } from '../../../src/lab/paper/plan.js';

/** The plan of `reproduce`, cut down to seconds: one size and two trials in a sweep, but for the ones given. */
export function smallPlan(sweeps = {}) {
  const plan = planOf(false);
  const shrunk = Object.entries(plan.sweeps).map(([name, sweep]) => {
    const n = sweep.machine === 'binary' ? 11 : 24;
    return [name, sweeps[name] ? { ...sweep, ...sweeps[name] } : { ...sweep, n, trials: 2, maxCycles: 20 }];
  });
  return {
    ...{ ...plan, sweeps: Object.fromEntries(shrunk), loads: [0.833, 1.2] },
    committee: { units: [3, 5], loads: [1.75, 1.8] },
    relaxing: { n: 101, dt: 1, steps: 60, trials: 3 },
    clipping: { n: 201, trials: 30 },
    meanField: { n: 60, samples: 200, trials: 2 },
  };
}
