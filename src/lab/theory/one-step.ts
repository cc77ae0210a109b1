/**
 * Capacities with one step of replica symmetry breaking. At capacity each cluster of solutions has shrunk to a
 * point, and two clusters have the overlap q. With the stimuli h = √q t + √(1 - q) y, and D the least squared move
 * of them that stores the pattern,
 *
 *     α_c = min over q and c of  [ln(1 + c (1 - q)) + c q / (1 + c (1 - q))] / (-2 E_t ln E_y exp(-c D / 2)).
 *
 * As c nears 0 or q nears 1, the ratio becomes the replica-symmetric capacity 1 / E D.
 */
import { countVotes } from '../../core/numeric/binomial.js';
import { density, tail } from '../../core/numeric/normal.js';
import { gradedNodes, integrate, nodesFromZero, REACH } from '../../core/numeric/quadrature.js';
import { simplexMinimum } from '../../core/numeric/simplex.js';
import { sumOf } from '../../core/numeric/sums.js';
import { patternAt } from './cost.js';
import { normalSets } from './normal-sets.js';

export interface OneStep {
  readonly alpha: number;
  /** q. */
  readonly overlap: number;
  /** c: Parisi's m over 1 - q1, which vanish together. */
  readonly breaking: number;
}

/** E_t ln E_y exp(-c D / 2), from 1 - q and c. */
type PatternTerm = (freedom: number, breaking: number) => number;

/** The search is over ln(q / (1 - q)) and ln(c (1 - q)), which are free of limits and nearly independent. */
function minimise(ofPatterns: PatternTerm, start: [number, number], tolerance: number): OneStep {
  const stateAt = (logOdds: number, logProduct: number): OneStep => {
    const [freedom, product] = [1 / (1 + Math.exp(logOdds)), Math.exp(logProduct)];
    const [overlap, breaking] = [1 - freedom, product / freedom];
    const ofWeights = Math.log1p(product) + (breaking * overlap) / (1 + product);
    return { alpha: ofWeights / (-2 * ofPatterns(freedom, breaking)), overlap, breaking };
  };
  const { x, y } = simplexMinimum((x, y) => Math.log(stateAt(x, y).alpha), start, { size: 0.3, tolerance });
  return stateAt(x, y);
}

/** The perceptron at a margin from -3 to -0.005, where D = (kappa - h)² below kappa. It is 4.700 at -0.5. */
export function oneStepPerceptron(kappa: number): OneStep {
  const ofPatterns: PatternTerm = (freedom, breaking) => {
    const deviation = Math.sqrt(1 - freedom);
    const grading = { centre: kappa, fine: Math.min(deviation, Math.sqrt(freedom)), coarse: deviation };
    const thermal = { kappa, power: 2, temperature: 2 / breaking };
    return integrate(
      gradedNodes(-REACH * deviation, REACH * deviation, grading),
      ({ x }) => (density(x / deviation) / deviation) * patternAt(x, freedom, thermal).logZ,
    );
  };
  return minimise(ofPatterns, [-2 * Math.log(-kappa), 0], 1e-13);
}

/** A branch whose shortfall u = -h is normal, at each value s > 0 of the largest shortfall that must be moved. */
interface Branch {
  /** E exp(-c max(u, 0)² / 2) over u < s, its slope in s times the node's weight, and the probability of u > s. */
  readonly moved: Float64Array;
  readonly last: Float64Array;
  readonly left: Float64Array;
}

function branchAt(mean: number, freedom: number, breaking: number): Branch {
  const [spread, narrowing] = [Math.sqrt(freedom), 1 / (1 + breaking * freedom)];
  // Above 0, the weighted density of u is a piece of a narrower normal one.
  const [centre, width] = [-mean * narrowing, spread * Math.sqrt(narrowing)];
  const mass = Math.sqrt(narrowing) * Math.exp((-breaking * narrowing * mean * mean) / 2);
  const nodes = nodesFromZero(6 * (narrowing + width), width);
  const upTo = (s: number): number => mass * (tail(-centre / width) - tail((s - centre) / width));
  return {
    moved: Float64Array.from(nodes, ({ x }) => tail(-mean / spread) + upTo(x)),
    last: Float64Array.from(
      nodes,
      ({ x, weight }) => (weight * mass * density((x - centre) / width)) / width,
    ),
    left: Float64Array.from(nodes, ({ x }) => tail((x + mean) / spread)),
  };
}

/**
 * The committee moves its m = (K + 1)/2 highest stimuli up to 0. Unless it has a majority already, the last of them
 * has a shortfall s > 0, and m - 1 of the others have less. So E_y is an integral over s of the coefficient of
 * z^(m - 1) ε in Π (left + z moved + ε last). The products are kept from one set of mean stimuli to the next.
 */
function committeeTerm(units: number): PatternTerm {
  const majority = (units + 1) / 2;
  const { points, sets } = normalSets(units, 0.4 + 0.04 * units, 1e-7);
  return (freedom, breaking) => {
    const means = points.map((t) => Math.sqrt(1 - freedom) * t);
    const rights = means.map((mean) => tail(-mean / Math.sqrt(freedom)));
    const branches = means.map((mean) => branchAt(mean, freedom, breaking));
    const count = branches[0].left.length;
    // By the number of factors: the coefficients without ε and with it. That of z^k at node s is at (k + 1) count + s.
    const [plain, marked] = [0, 1].map(() =>
      Array.from({ length: units + 1 }, () => new Float64Array((majority + 1) * count)),
    );
    plain[0].fill(1, count, 2 * count);
    let sum = 0;
    for (const { members, shared, weight } of sets) {
      for (let done = shared; done < units; done++) {
        const { moved, last, left } = branches[members[done]];
        const [a, b, nextA, nextB] = [plain[done], marked[done], plain[done + 1], marked[done + 1]];
        // The factors that remain cannot raise a lower power to m - 1.
        for (let k = Math.max(0, majority - units + done); k < majority; k++) {
          for (let s = 0, at = (k + 1) * count; s < count; s++, at++) {
            nextA[at] = a[at] * left[s] + a[at - count] * moved[s];
            nextB[at] = b[at] * left[s] + b[at - count] * moved[s] + a[at] * last[s];
          }
        }
      }
      const stored = sumOf(countVotes(members, rights).slice(majority));
      sum += weight * Math.log(stored + sumOf(marked[units].subarray(majority * count)));
    }
    return sum;
  };
}

/** By the number of branches, since every plot of a sweep asks again. */
const committees: Record<number, OneStep> = {};

/** The tree committee of 3 to 9 branches. It is 3.146 for 3. */
export function oneStepCommittee(units: number): OneStep {
  return (committees[units] ??= minimise(committeeTerm(units), [0.5, 2 * Math.log(units)], 1e-8));
}
