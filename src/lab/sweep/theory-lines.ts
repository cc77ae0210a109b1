/** The theory that matches a sweep, as series for its plots. */
import { figure } from '../../core/layout.js';
import { curve, line, sampled, type Series } from '../../plot/chart.js';
import { committeeCapacity, countingEstimate, symmetryBreaking } from '../theory/committee.js';
import { freezing } from '../theory/freezing.js';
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

function loadsOf({ points }: CapacityResult): [least: number, most: number] {
  const loads = points.map(({ p, n }) => p / n);
  return [loads.reduce((a, b) => Math.min(a, b), Infinity), loads.reduce((a, b) => Math.max(a, b), 0)];
}

/** The loads that theory singles out at infinite N, by name. */
function solveLandmarks({
  machine,
  kappa = 0,
  units = 1,
  code,
  fieldSize = 1,
}: SweepSettings): Record<string, number> {
  if (machine === 'binary') return { 'Replica capacity': capacityState(0).alpha };
  if (machine === 'perceptron' || (machine === 'committee' && units === 1))
    return { "Gardner's capacity": gardnerCapacity(machine === 'perceptron' ? kappa : 0) };
  if (machine === 'coding' && kappa > 0) return {};
  if (machine === 'coding')
    return {
      ...(code === 'one-hot' && { 'Capacity of the one-hot code': codingCapacity(fieldSize) }),
      'Estimate for independent units': (2 * units) / fieldSize,
    };
  return {
    'Counting estimate': countingEstimate(units),
    ...(units === 3 && { 'Symmetry breaks': symmetryBreaking().alpha }),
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
  const { machine, kappa, code, fieldSize = 1 } = result.settings;
  if (kappa !== 0 || !(machine === 'perceptron' || code === 'one-hot')) return [];
  const rank = machine === 'perceptron' ? n : codeRank(fieldSize, n / fieldSize);
  const counts = new Set(
    sampled(...loadsOf(result), 120, (load) => Math.max(1, Math.round(load * n))).map(({ y }) => y),
  );
  const points = [...counts].map((p) => ({ x: p / n, y: coverProbability(rank, p) }));
  return [curve("Cover's probability", points, colourOf)];
}

/** For the binary perceptron: the fewest errors that any weights make, and what theory expects of the learner. */
export function errorCurves(result: CapacityResult): Series[] {
  const { machine, learner } = result.settings;
  if (machine !== 'binary') return [];
  const [least, most] = loadsOf(result);
  const capacity = capacityState(0).alpha;
  const groundError = (load: number): number | undefined =>
    load <= capacity ? 0 : zeroEntropy(load, { kappa: 0, power: 0 })?.errorRate;
  const ground = [
    ...sampled(least, Math.min(most, capacity), 2, () => 0),
    ...sampled(Math.max(least, capacity), Math.min(most, 100), 12, groundError),
  ];
  const curves = [curve('Ground state', ground)];
  if (learner === 'clipped')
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
  if (machine !== 'binary' || learner !== 'anneal' || power === 0 || kappa > 3) return [];
  const [least, most] = loadsOf(result);
  const errorAt = (load: number): number => freezing(load, { kappa, power }).errorRate;
  return [
    curve('At the freezing temperature', sampled(Math.max(least, 0.01), Math.min(most, 100), 7, errorAt)),
  ];
}

export const TIME_LAW = "Horner and Bethge's law, 5.5 / (2 − α)";

/** Eq. 5, which is for the adatron without a margin, and diverges at a load of 2. */
export function timeCurves(result: CapacityResult): Series[] {
  const { machine, learner, kappa } = result.settings;
  if (machine !== 'perceptron' || learner !== 'adatron' || kappa !== 0) return [];
  const [least, most] = loadsOf(result);
  return [
    { label: TIME_LAW, style: 'curve', points: sampled(least, Math.min(most, 1.97), 100, adatronTime) },
  ];
}
