/** Thermal motion of N weights on random patterns of ±1: Langevin's equation, or Glauber's single flips. */
import type { Random } from '../../core/numeric/random.js';
import { historyBytes } from './history.js';
import { allocate, view, withKernel, type Kernel } from './kernel.js';
import { loadColumns, loadRows, patternBytes, readWeights } from './layout.js';
import type { Steps } from './learning.js';
import { record, type Motion, type Mover, type Trajectory } from './motion.js';
import { randomPatterns, type Patterns, type Shape } from './patterns.js';

/** The flips that are offered between two chances to stop. */
const FLIPS = 2048;

function langevin(kernel: Kernel, patterns: Patterns, { kappa, power, units, dt, substeps }: Motion): Mover {
  const { size, count } = patterns;
  loadRows(kernel, patterns, units);
  const address = kernel.startBranches(units, allocate(kernel, Float32Array, count * units).byteOffset, true);
  const stimuli = kernel.take(4 * count * units);
  return {
    size,
    weights: () => readWeights(kernel, address, units, new Float32Array(size)),
    stimuli() {
      kernel.allStimuli(stimuli);
      return view(kernel, Float32Array, stimuli, count * units);
    },
    move: (temperature) => kernel.langevin(kappa, power, temperature, dt / substeps),
  };
}

/** In a unit of time N flips are offered. The kernel works with w·x, which is √N times the stimulus. */
function glauber(kernel: Kernel, patterns: Patterns, { kappa, power, dt, substeps }: Motion): Mover {
  const { size, count } = patterns;
  const unit = Math.sqrt(size);
  loadColumns(kernel, patterns);
  const address = kernel.startGlauber(kappa * unit, power);
  let owed = 0;
  return {
    size,
    weights: () => view(kernel, Float32Array, address, size),
    stimuli: () => view(kernel, Float32Array, kernel.glauberSums(), count).map((sum) => sum / unit),
    *move(temperature) {
      for (owed += (size * dt) / substeps; owed >= 0.5; yield) {
        const flips = Math.min(Math.round(owed), FLIPS);
        kernel.glauber(flips, temperature * unit ** power);
        owed -= flips;
      }
    },
  };
}

export function simulationBytes(shape: Shape, { units, steps }: Motion): number {
  return patternBytes(shape, units) + historyBytes(shape.size, steps + 4) + 16 * units * shape.count;
}

export function simulate(shape: Shape, motion: Motion, random: Random): Steps<Trajectory> {
  const patterns = randomPatterns(shape, random);
  const start = motion.machine === 'binary' ? glauber : langevin;
  return withKernel(random, (kernel) => record(kernel, motion, start(kernel, patterns, motion)));
}
