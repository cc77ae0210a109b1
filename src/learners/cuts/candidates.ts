/** The cuts that a checklist or a scorecard may use on a numeric column. Cut c makes the items "x >= c" and "x < c". */
import { roundestUpTo } from '../../core/numeric/decimal.js';
import { tallyValues } from '../../core/numeric/ranks.js';
import { sumOf } from '../../core/numeric/sums.js';

/** The masses with none above one part of their new sum, so that a column of mostly zeros keeps its cuts. */
function capped(masses: Float64Array, parts: number): Float64Array {
  let rest = sumOf(masses);
  let left = parts;
  for (const mass of masses.toSorted().reverse()) {
    if (left === 1 || mass <= rest / left) break;
    [rest, left] = [rest - mass, left - 1];
  }
  return masses.map((mass) => Math.min(mass, rest / left));
}

/**
 * A cut in every gap between the values, where there are at most `most` gaps. Otherwise at most `most` evenly
 * spaced quantiles, each moved to the roundest number that is nearer to it than to the next.
 */
export function candidateCuts(
  values: Float64Array,
  weights: Float64Array,
  most: number,
  round = roundestUpTo,
): number[] {
  const { distinct, masses } = tallyValues(values, weights);
  if (distinct.length <= most + 1)
    return Array.from(distinct.subarray(1), (value, at) => round(distinct[at], value));
  const shares = capped(masses, most + 1);
  const part = sumOf(shares) / (most + 1);
  const cuts: number[] = [];
  // Gaps `first` to `last` belong to one quantile. Gap i lies below value i.
  for (let [first, last, below] = [1, 1, shares[0]]; last < distinct.length; below += shares[last++]) {
    const quantile = Math.round(below / part);
    if (last + 1 < distinct.length && Math.round((below + shares[last]) / part) === quantile) continue;
    if (quantile >= 1 && quantile <= most) cuts.push(round(distinct[first - 1], distinct[last]));
    first = last + 1;
  }
  return cuts;
}

/** The number of rising cuts at or below a value, and -1 for NaN. */
export function binOf(cuts: readonly number[], value: number): number {
  let [low, high] = [0, cuts.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (value >= cuts[middle]) low = middle + 1;
    else high = middle;
  }
  return Number.isNaN(value) ? -1 : low;
}
