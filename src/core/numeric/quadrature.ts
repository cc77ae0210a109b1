/**
 * The trapezoid rule, whose error falls exponentially with the step for a smooth function that dies away at
 * both ends (Trefethen and Weideman, 2014). Substitutions give the other integrals that form.
 */
import { density } from './normal.js';
import { softplus } from './softplus.js';

/** A point, and its share of an integral. */
export interface Node {
  readonly x: number;
  readonly weight: number;
}

/** The standard deviations beyond which a normal distribution has less than 1e-16 of its weight. */
export const REACH = 8.5;

/** A step, as a share of the width of the function's finest feature. */
const STEP = 0.4;

/** Evenly spaced nodes over -`reach` to `reach`, for a function with no feature narrower than `width`. */
export function evenNodes(reach: number, width: number): Node[] {
  const step = STEP * width;
  const half = Math.ceil(reach / step);
  return Array.from({ length: 2 * half + 1 }, (_, at) => ({ x: (at - half) * step, weight: step }));
}

/** Nodes for the mean over a centred normal distribution. A function that dies away says where, in `reach`. */
export function normalNodes(deviation: number, width: number, reach = Infinity): Node[] {
  if (deviation === 0) return [{ x: 0, weight: 1 }];
  return evenNodes(Math.min(REACH * deviation, reach), Math.min(deviation, width)).map(({ x, weight }) => ({
    x,
    weight: (weight * density(x / deviation)) / deviation,
  }));
}

export interface Grading {
  /** The place of the finest feature, and its width. */
  readonly centre: number;
  readonly fine: number;
  /** The width of the features far from there. */
  readonly coarse: number;
}

/** Nodes in ascending order, whose spacing grows geometrically away from a centre until it is `coarse` enough. */
export function gradedNodes(from: number, to: number, { centre, fine, coarse }: Grading): Node[] {
  // x = centre + A asinh(c sinh u) has the slope A c at u = 0, and A far from it.
  const [step, far] = [STEP / 2, 2 * coarse];
  const ratio = Math.min(1, fine / far);
  const stretch = (u: number, c: number): number =>
    Math.abs(u) > 100 ? u + Math.sign(u) * Math.log(c) : Math.asinh(c * Math.sinh(u));
  const [first, last] = [from, to].map((x) => Math.round(stretch((x - centre) / far, 1 / ratio) / step));
  return Array.from({ length: last - first + 1 }, (_, at) => {
    const u = (first + at) * step;
    const slope = 1 / Math.hypot(Math.tanh(u), 1 / (ratio * Math.cosh(u)));
    return { x: centre + far * stretch(u, ratio), weight: step * far * slope };
  });
}

/** Nodes from `start` to infinity, for a function that dies away as a standard normal density does. */
export function nodesAbove(start: number): Node[] {
  // x = start + e^u, for u from -36 to 4.
  return evenNodes(20, 0.2).map(({ x, weight }) => {
    const offset = Math.exp(x - 16);
    return { x: start + offset, weight: weight * offset };
  });
}

/** Few nodes from 0 to `reach`, good to about seven digits for a function with no feature narrower than `width`. */
export function nodesFromZero(reach: number, width: number): Node[] {
  // x = A ln(1 + exp(u - e^-u)) nears 0 doubly exponentially, and has the slope A far from it.
  const [first, far] = [-2.8, 1.6 * width];
  return Array.from({ length: Math.ceil((reach / far - first) / STEP) + 1 }, (_, at) => {
    const u = first + at * STEP;
    const inner = u - Math.exp(-u);
    return { x: far * softplus(inner), weight: (STEP * far * (1 + Math.exp(-u))) / (1 + Math.exp(-inner)) };
  });
}

export function integrate<N extends Node>(nodes: readonly N[], f: (node: N) => number): number {
  let sum = 0;
  for (const node of nodes) sum += node.weight * f(node);
  return sum;
}
