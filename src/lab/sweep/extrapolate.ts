/** The 50% load at infinite size. */
import { Z95 } from '../../core/numeric/binomial.js';
import { sumOf } from '../../core/numeric/sums.js';

interface Measured {
  readonly n: number;
  readonly alpha: number;
  readonly low: number;
  readonly high: number;
}

export interface Limit {
  readonly alpha: number;
  readonly low: number;
  readonly high: number;
  /** The line is alpha + slope / N. */
  readonly slope: number;
  /** Why it is no result, if it is none. Such a limit is in no table, plot or text. */
  readonly caveat?: string;
}

/** A line fits any two points. Only a third can show that it is the wrong form, and so widen the interval. */
export const LEAST_SIZES = 3;

/** The capacities that have an interval. */
export function measuredSizes(sizes: readonly Record<keyof Measured, number | null>[]): Measured[] {
  return sizes.filter((size): size is Measured => size.low !== null && size.high !== null);
}

export function soundLimits<L extends Limit>(limits: readonly L[]): L[] {
  return limits.filter(({ caveat }) => !caveat);
}

/**
 * Fits alpha + slope / N to two sizes or more by least squares, weighted by their intervals. Where the sizes
 * scatter about the line more than their intervals explain, the limit's interval grows in proportion. Undefined
 * if that interval says nothing: it reaches down to 0, or its margin exceeds the measured loads themselves.
 */
export function extrapolate(sizes: readonly Measured[]): Limit | undefined {
  const points = sizes.map(({ n, alpha, low, high }) => ({
    x: 1 / n,
    y: alpha,
    weight: ((2 * Z95) / (high - low)) ** 2,
  }));
  const weighted = (term: (x: number, y: number) => number): number =>
    sumOf(points.map(({ x, y, weight }) => weight * term(x, y)));
  const total = weighted(() => 1);
  const [meanX, meanY] = [weighted((x) => x) / total, weighted((_, y) => y) / total];
  const spread = weighted((x) => (x - meanX) ** 2);
  const slope = weighted((x, y) => (x - meanX) * (y - meanY)) / spread;
  const alpha = meanY - slope * meanX;
  const misfit =
    points.length > 2 ? weighted((x, y) => (y - alpha - slope * x) ** 2) / (points.length - 2) : 1;
  const margin = Z95 * Math.sqrt(Math.max(1, misfit) * (1 / total + meanX ** 2 / spread));
  if (margin >= Math.min(alpha, meanY)) return undefined;
  const limit = { alpha, low: alpha - margin, high: alpha + margin, slope };
  return sizes.length < LEAST_SIZES ? { ...limit, caveat: 'Two sizes cannot test the line.' } : limit;
}
