/** Axes: what a unit cuts. An axis is one feature, or a sum of numeric features with short coefficients. */
import type { Binning, NumberFeature } from './features.js';
import type { Problem } from './problem.js';
import { floatsAt } from './workspace.js';

export interface Axis {
  /** Indices of features. */
  readonly features: readonly number[];
  /** In the table's own units, with one or two digits. Empty for a category. */
  readonly coefficients: readonly number[];
  /** The same direction for the standardised columns, scaled so that the sum has variance 1. */
  readonly loadings: readonly number[];
  /** The stored bins of a single feature. A sum is binned whenever it is needed. */
  readonly binning?: Binning;
  /** The sign that a weight on the upper side must have to keep the monotone columns so, or 0 for any. */
  readonly direction: number;
}

/** Correlations come from at most this many rows, clipped to this many standard deviations. */
const SAMPLE = 2048;
const CLIP = 3;

/** The least variance that is taken to be left of a column beside others, which keeps copies finite. */
const LEAST_VARIANCE = 1e-4;

export function singleAxis(
  { features }: Problem,
  index: number,
  resolution: 'fine' | 'coarse' = 'fine',
): Axis {
  const feature = features[index];
  return feature.type === 'number'
    ? {
        features: [index],
        coefficients: [1],
        loadings: [1],
        binning: feature[resolution],
        direction: feature.direction,
      }
    : { features: [index], coefficients: [], loadings: [], binning: feature.fine, direction: 0 };
}

function correlation({ features, correlations, space, dataset }: Problem, a: number, b: number): number {
  if (a === b) return 1;
  const key = Math.min(a, b) * features.length + Math.max(a, b);
  const known = correlations.get(key);
  if (known !== undefined) return known;
  const [xs, ys] = [a, b].map((i) =>
    floatsAt(space, (features[i] as NumberFeature).standardised, dataset.rows),
  );
  let [count, sumX, sumY, sumXX, sumYY, sumXY] = [0, 0, 0, 0, 0, 0];
  for (let row = 0, step = Math.ceil(dataset.rows / SAMPLE); row < dataset.rows; row += step) {
    const x = Math.max(-CLIP, Math.min(xs[row], CLIP));
    const y = Math.max(-CLIP, Math.min(ys[row], CLIP));
    if (Number.isNaN(x + y)) continue;
    count++;
    sumX += x;
    sumY += y;
    sumXX += x * x;
    sumYY += y * y;
    sumXY += x * y;
  }
  const variances = (count * sumXX - sumX ** 2) * (count * sumYY - sumY ** 2);
  const value = variances > 0 ? (count * sumXY - sumX * sumY) / Math.sqrt(variances) : 0;
  correlations.set(key, value);
  return value;
}

/** The covariance of two sums of the same standardised features. */
function covariance(
  problem: Problem,
  features: readonly number[],
  u: readonly number[],
  v: readonly number[],
): number {
  let sum = 0;
  for (let i = 0; i < features.length; i++) {
    for (let j = 0; j < features.length; j++)
      sum += u[i] * v[j] * correlation(problem, features[i], features[j]);
  }
  return sum;
}

/**
 * Turns an axis by `angle` towards a numeric feature, which it may already have. The angle is measured after
 * whitening, so that even steps also find the narrow differences of correlated columns. Coefficients get one
 * digit if that turns the axis by at most `slack`. Undefined if no such axis can keep the monotone columns so.
 */
export function turn(
  problem: Problem,
  axis: Axis,
  feature: number,
  angle: number,
  slack: number,
): Axis | undefined {
  const features = axis.features.includes(feature) ? axis.features : [...axis.features, feature];
  const along = features.map((_, i) => axis.loadings[i] ?? 0);
  const towards = features.map((other) => +(other === feature));
  const shared = covariance(problem, features, along, towards);
  const across = Math.sin(angle) / Math.sqrt(Math.max(1 - shared ** 2, LEAST_VARIANCE));
  const wanted = along.map(
    (loading, i) => Math.cos(angle) * loading + across * (towards[i] - shared * loading),
  );
  const short = shortAxis(problem, features, wanted, 1);
  if (short && covariance(problem, features, short.loadings, wanted) >= Math.cos(slack)) return short;
  return shortAxis(problem, features, wanted, 2);
}

/** The axis nearest to some loadings whose least coefficient is 1 or -1 and whose others have so many digits. */
function shortAxis(
  problem: Problem,
  features: readonly number[],
  wanted: number[],
  digits: number,
): Axis | undefined {
  const columns = features.map((index) => problem.features[index] as NumberFeature);
  const exact = wanted.map((loading, i) => loading / columns[i].scale);
  const least = Math.min(...exact.map(Math.abs));
  const coefficients = exact.map((coefficient) => roundToDigits(coefficient / least, digits));
  const raw = coefficients.map((coefficient, i) => coefficient * least * columns[i].scale);
  const deviation = Math.sqrt(Math.max(covariance(problem, features, raw, raw), LEAST_VARIANCE));
  const signs = columns.map(({ direction }, i) => direction * Math.sign(coefficients[i]));
  if (!Number.isFinite(deviation) || (signs.includes(1) && signs.includes(-1))) return undefined;
  const loadings = raw.map((loading) => loading / deviation);
  return { features, coefficients, loadings, direction: signs.find((sign) => sign !== 0) ?? 0 };
}

/** Rounds a number of size 1 or more. This is much faster than `toPrecision`, but only exact below 10^22. */
function roundToDigits(value: number, digits: number): number {
  const place = Math.floor(Math.log10(Math.abs(value))) + 1 - digits;
  return place < 0 ? Math.round(10 * value) / 10 : Math.round(value / 10 ** place) * 10 ** place;
}
