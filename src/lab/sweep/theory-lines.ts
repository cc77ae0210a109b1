/** The theory that matches a sweep, as series for its plots. */
import { figure } from '../../core/layout.js';
import { curve, line, sampled, type Series } from '../../plot/chart.js';
import { marginOf } from '../machines/settings.js';
import { committeeCapacity, countingEstimate, symmetryBreaking } from '../theory/committee.js';
import { freezing } from '../theory/freezing.js';
import { oneStepCommittee, oneStepPerceptron } from '../theory/one-step.js';
import {
  adatronTime,
  clippedError,
  codeRank,
  codingCapacity,
  coverProbability,
  gardnerCapacity,
} from '../theory/perceptron.js';
import { capacityState, zeroEntropy } from '../theory/replica.js';
import type { CapacityResult } from './result.js';
import type { SweepSettings } from './sweep.js';
import { solveTransitions } from './teacher-theory.js';

export function loadsOf({ points }: CapacityResult): [least: number, most: number] {
  const loads = points.map(({ p, n }) => p / n);
  return [loads.reduce((a, b) => Math.min(a, b), Infinity), loads.reduce((a, b) => Math.max(a, b), 0)];
}

/** Whether the labels are random and the margin is 0, as most of the theory assumes. */
function isPlain(settings: SweepSettings): boolean {
  return !settings.teacher && marginOf(settings) === 0;
}

const ONE_STEP = 'Capacity, one step of breaking';

/** Below a margin of 0 Gardner's formula is only a bound. One step of symmetry breaking is solved down to -3. */
function perceptronLandmarks(margin: number): Record<string, number> {
  if (margin >= 0) return { "Gardner's capacity": gardnerCapacity(margin) };
  if (margin < -3) return {};
  return {
    ...(margin <= -0.005 && { [ONE_STEP]: oneStepPerceptron(margin).alpha }),
    "Gardner's upper bound": gardnerCapacity(margin),
  };
}

/** The binary perceptron's capacity, at the margins for which it is solved. */
function binaryCapacity(margin: number): number | undefined {
  return margin >= -3 && margin <= 10 ? capacityState(margin).alpha : undefined;
}

function teacherLandmarks(settings: SweepSettings): Record<string, number> {
  const loads = solveTransitions(settings);
  return loads
    ? { 'Only the teacher fits': loads.perfect, 'Message passing finds it': loads.algorithmic }
    : {};
}

/** The loads that theory singles out at infinite N, by name. */
function solveLandmarks(settings: SweepSettings): Record<string, number> {
  const { machine, units = 1, code, fieldSize = 1 } = settings;
  const margin = marginOf(settings);
  if (settings.teacher) return teacherLandmarks(settings);
  if (machine === 'binary') {
    const capacity = binaryCapacity(margin);
    return capacity ? { 'Replica capacity': capacity } : {};
  }
  if (machine === 'perceptron' || (machine === 'committee' && units === 1))
    return perceptronLandmarks(margin);
  if (margin !== 0) return {};
  if (machine === 'coding')
    return {
      ...(code === 'one-hot' && { 'Capacity of the one-hot code': codingCapacity(fieldSize) }),
      'Estimate for independent units': (2 * units) / fieldSize,
    };
  return {
    'Counting estimate': countingEstimate(units),
    ...(units === 3 && {
      'Symmetry breaks': symmetryBreaking().alpha,
      [ONE_STEP]: oneStepCommittee(3).alpha,
    }),
    'Replica-symmetric capacity': committeeCapacity(units),
  };
}

/** Lines at the nearest landmark, and at the others that would not squeeze the measurements into a corner. */
export function landmarks(result: CapacityResult, style: 'upright' | 'level'): Series[] {
  const measured = result.capacity.flatMap(({ alpha }) => alpha ?? []);
  const [least, most] =
    style === 'upright' ? loadsOf(result) : [Math.min(...measured), Math.max(...measured)];
  const all = Object.entries(solveLandmarks(result.settings));
  const distances = all.map(([, load]) => Math.max(least - load, load - most));
  const reach = Math.max(most - least, Math.min(...distances));
  return all
    .filter((_, at) => distances[at] <= reach)
    .map(([name, load]) => line(style, `${name}, α = ${figure(load)}`, load));
}

/** Cover's probability that the patterns can be stored at all, where it applies, in the colour of a measured curve. */
export function coverCurve(result: CapacityResult, n: number, colourOf: string): Series[] {
  const { machine, code, fieldSize = 1 } = result.settings;
  if (!isPlain(result.settings) || !(machine === 'perceptron' || code === 'one-hot')) return [];
  const rank = machine === 'perceptron' ? n : codeRank(fieldSize, n / fieldSize);
  const counts = new Set(
    sampled(...loadsOf(result), 120, (load) => Math.max(1, Math.round(load * n))).map(({ y }) => y),
  );
  const points = [...counts].map((p) => ({ x: p / n, y: coverProbability(rank, p) }));
  return [curve("Cover's probability", points, colourOf)];
}

/** For the binary perceptron: the fewest errors that any weights make, and what theory expects of the learner. */
export function errorCurves(result: CapacityResult): Series[] {
  const { machine, learner, teacher } = result.settings;
  const kappa = marginOf(result.settings);
  const capacity = machine === 'binary' && !teacher && Math.abs(kappa) <= 3 && binaryCapacity(kappa);
  if (!capacity) return [];
  const [least, most] = loadsOf(result);
  // At power 0 the energy is the share of the patterns below kappa.
  const groundError = (load: number): number | undefined =>
    load <= capacity ? 0 : zeroEntropy(load, { kappa, power: 0 })?.energy;
  const ground = [
    ...sampled(least, Math.min(most, capacity), 2, () => 0),
    ...sampled(Math.max(least, capacity), Math.min(most, 100), 12, groundError),
  ];
  const curves = [curve('Ground state', ground)];
  if (learner === 'clipped' && kappa === 0)
    curves.push(
      curve(
        'Clipping, theory',
        sampled(least, Math.min(most, 2), 60, (load) => clippedError(load)),
      ),
    );
  return curves;
}

/** For annealing: the errors at the temperature at which its cost freezes. This takes two seconds to solve. */
export function freezingCurve(result: CapacityResult): Series[] {
  const { machine, learner, kappa = 0, power = 0 } = result.settings;
  if (machine !== 'binary' || learner !== 'anneal' || power === 0 || kappa > 3 || !isPlain(result.settings))
    return [];
  const [least, most] = loadsOf(result);
  const errorAt = (load: number): number => freezing(load, { kappa, power }).errorRate;
  return [
    curve('At the freezing temperature', sampled(Math.max(least, 0.01), Math.min(most, 100), 7, errorAt)),
  ];
}

export const TIME_LAW = "Horner and Bethge's law, 5.5 / (2 − α)";

/** Eq. 5, which is for the adatron without a margin, and diverges at a load of 2. */
export function timeCurves(result: CapacityResult): Series[] {
  const { machine, learner } = result.settings;
  if (machine !== 'perceptron' || learner !== 'adatron' || !isPlain(result.settings)) return [];
  const [least, most] = loadsOf(result);
  return [
    { label: TIME_LAW, style: 'curve', points: sampled(least, Math.min(most, 1.97), 100, adatronTime) },
  ];
}
