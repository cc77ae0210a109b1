/** The stability that is asked for, in the units in which the kernels count. */
import { allocate, type Kernel } from './kernel.js';
import type { Problem } from './learning.js';
import { patternLength } from './patterns.js';

/** No stimulus can reach this, and its square is far from overflowing single precision. */
const UNREACHABLE = 1e6;

function within(value: number, bound: number): number {
  return Math.max(-bound, Math.min(value, bound));
}

/** The stability that a row must exceed once it is scaled to the length of a row of ±1. */
function scaledMargin({ patterns, branches, kappa }: Problem, row: number): number {
  return kappa && (kappa * Math.sqrt(patterns.size / branches)) / patternLength(patterns, row, branches);
}

/** Writes that for each branch of each pattern, and returns its address. */
export function loadMargins(kernel: Kernel, problem: Problem): number {
  const margins = allocate(kernel, Float32Array, problem.patterns.count * problem.branches);
  for (let row = 0; row < margins.length; row++)
    margins[row] = within(scaledMargin(problem, row), UNREACHABLE);
  return margins.byteOffset;
}

/**
 * For weights and inputs of ±1: a whole number that w·x exceeds just if the stability exceeds kappa. Unless kappa
 * is 0, it lies midway between two sums, which all have the parity of N.
 */
export function signThreshold(size: number, kappa: number): number {
  if (kappa === 0) return 0;
  let least = -size;
  // This is the recount's own test, so the two agree at a tie.
  while (least <= size && !(least / Math.sqrt(size) > kappa)) least += 2;
  return least - 1;
}

/** For weights of ±1: writes the w·x that each pattern must exceed in the kernel, and returns its address. */
export function loadThresholds(kernel: Kernel, problem: Problem): number {
  const { kind, count, size } = problem.patterns;
  const thresholds = allocate(kernel, Float32Array, count);
  if (kind === 'signs') return thresholds.fill(signThreshold(size, problem.kappa)).byteOffset;
  for (let pattern = 0; pattern < count; pattern++)
    thresholds[pattern] = within(scaledMargin(problem, pattern) * Math.sqrt(size), 2 * size);
  return thresholds.byteOffset;
}
