/** Numbers with their 95% intervals. Undefined stands for one that has not been measured, and stays so. */
import { average, sumOf } from '../../core/numeric/sums.js';
import type { Datum } from '../../plot/chart.js';
import { meanInterval, standardError } from '../sweep/intervals.js';
import { shareInterval } from '../../core/numeric/binomial.js';
import type { Point } from '../sweep/point.js';
import type { CapacityResult } from '../sweep/result.js';
import { patternCount } from '../sweep/sweep.js';

export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

type Maybe = Estimate | undefined;

export function exact(value: number | undefined): Maybe {
  return value === undefined ? undefined : { value, low: value, high: value };
}

export function fromError(value: number, error: number | null | undefined, count: number): Maybe {
  if (error === null || error === undefined) return undefined;
  const [low, high] = meanInterval(value, error, count);
  return { value, low, high };
}

export function meanOf(values: readonly number[]): Maybe {
  return fromError(average(values), standardError(values), values.length);
}

export function shareOf(successes: number, trials: number): Maybe {
  const [low, high] = shareInterval(successes, trials);
  return trials > 0 ? { value: successes / trials, low, high } : undefined;
}

/** A function that never falls, of an estimate. */
export function through(estimate: Maybe, f: (value: number) => number): Maybe {
  return estimate && { value: f(estimate.value), low: f(estimate.low), high: f(estimate.high) };
}

/** Σ factor × estimate, for independent ones. The distances to each end add in squares (Newcombe, 1998). */
export function combined(terms: readonly (readonly [factor: number, estimate: Maybe])[]): Maybe {
  const scaled = terms.flatMap(([factor, estimate]) => through(estimate, (x) => factor * x) ?? []);
  if (scaled.length < Math.max(1, terms.length)) return undefined;
  const value = sumOf(scaled.map((term) => term.value));
  const [down, up] = [Math.min, Math.max].map((end) =>
    Math.hypot(...scaled.map((term) => end(term.low, term.high) - term.value)),
  );
  return { value, low: value - down, high: value + up };
}

export function difference(a: Maybe, b: Maybe): Maybe {
  return combined([
    [1, a],
    [-1, b],
  ]);
}

export function averageEstimate(estimates: readonly Maybe[]): Maybe {
  return combined(estimates.map((estimate) => [1 / estimates.length, estimate]));
}

function bounded(value: number | null, low: number | null, high: number | null): Maybe {
  return value === null || low === null || high === null ? undefined : { value, low, high };
}

/** The last point of a sweep that fits: without `n`, the one at the largest size. */
export function pointAt(
  sweep: CapacityResult,
  alpha: number,
  n = sweep.capacity.at(-1)!.n,
): Point | undefined {
  return sweep.points.findLast((point) => point.p === patternCount(n, alpha) && point.n === n);
}

/** The load at 50% success: by default at the largest size and the longest time. */
export function capacityAt({ capacity }: CapacityResult, n?: number, maxCycles?: number): Maybe {
  const entry = capacity.findLast(
    (one) => one.n === (n ?? one.n) && one.maxCycles === (maxCycles ?? one.maxCycles),
  );
  return entry && bounded(entry.alpha, entry.low, entry.high);
}

export function successAt(point: Point | undefined): Maybe {
  return point && shareOf(point.solved, point.trials);
}

export function errorAt(point: Point | undefined): Maybe {
  const estimate = point && fromError(point.errorRate, point.errorRateError, point.trials);
  return through(estimate, (rate) => Math.max(0, rate));
}

export function medianAt(point: Point | undefined): Maybe {
  return point && bounded(point.medianCycles, point.medianLow, point.medianHigh);
}

/** The exponent of the tail of R(t). */
export function exponentAt(point: Point | undefined): Maybe {
  return point && bounded(point.tailExponent, point.tailLow, point.tailHigh);
}

/** The trials that are unsolved after some cycles. */
export function unsolvedAfter({ unsolved, trials }: Point, time: number): number {
  return Math.round(trials * (unsolved.findLast(({ cycles }) => cycles <= time)?.fraction ?? 1));
}

/** An estimate as a point of a chart, or as none. */
export function datum(x: number, estimate: Maybe): Datum[] {
  return estimate ? [{ x, y: estimate.value, low: estimate.low, high: estimate.high }] : [];
}
