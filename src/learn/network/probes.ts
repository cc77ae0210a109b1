/** The probes that cover the units on two features. */
import { singleAxis, turn } from './axis.js';
import type { Problem } from './problem.js';
import type { Probe } from './split.js';

/** The directions that are tried in the plane of two numeric features. */
export const DIRECTIONS = 8;

/** Two of a category's own levels say more than one only if it has this many. */
const LEVELS_TO_PAIR = 4;

/** Evenly spread directions between a probe's axis and one more numeric feature. */
export function turned(problem: Problem, { literals, axis }: Probe, feature: number): Probe[] {
  const step = Math.PI / DIRECTIONS;
  return Array.from({ length: DIRECTIONS }, (_, i) =>
    turn(problem, axis, feature, (i + 0.5) * step, step / 4),
  )
    .filter((axis) => axis !== undefined)
    .map((axis) => ({ literals, axis }));
}

function makeProbes(problem: Problem, a: number, b: number): Probe[] {
  const [first, second] = [problem.features[a], problem.features[b]];
  if (first.type === 'category') {
    if (a === b && first.fine.bins < LEVELS_TO_PAIR) return [];
    return [{ literals: [], axis: singleAxis(problem, b, 'coarse'), gate: a }];
  }
  if (second.type === 'category') return makeProbes(problem, b, a);
  return a === b ? [] : turned(problem, { literals: [], axis: singleAxis(problem, a) }, b);
}

export function probesOfPair(problem: Problem, a: number, b: number): Probe[] {
  if (a > b) return probesOfPair(problem, b, a);
  const key = a * problem.features.length + b;
  if (!problem.probes.has(key)) problem.probes.set(key, makeProbes(problem, a, b));
  return problem.probes.get(key)!;
}
