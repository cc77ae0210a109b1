/** Binomial sums, and the interval of a share. */

/** Terms this far below the largest count for nothing, even in a tail that is asked for. */
const NEGLIGIBLE = 1e-300;

/** The mean of `f` over the successes in some trials. The probabilities grow outward from the likeliest count. */
export function binomialMean(trials: number, probability: number, f: (successes: number) => number): number {
  const [odds, mode] = [
    probability / (1 - probability),
    Math.min(trials, Math.floor((trials + 1) * probability)),
  ];
  let [total, sum] = [0, 0];
  for (let k = mode, weight = 1; k <= trials && weight > NEGLIGIBLE; k++) {
    total += weight;
    sum += weight * f(k);
    weight *= (odds * (trials - k)) / (k + 1);
  }
  for (let k = mode, weight = 1; k > 0 && weight > NEGLIGIBLE; k--) {
    weight *= k / (odds * (trials - k + 1));
    total += weight;
    sum += weight * f(k - 1);
  }
  return sum / total;
}

/** The probability of each number of independent votes, from that of each member's vote. */
export function countVotes(members: readonly number[], rights: readonly number[]): number[] {
  const counts = [1];
  for (const member of members) {
    const right = rights[member];
    counts.push(0);
    for (let k = counts.length - 1; k > 0; k--) counts[k] += right * (counts[k - 1] - counts[k]);
    counts[0] *= 1 - right;
  }
  return counts;
}

/**
 * Cover's count: the ways in which hyperplanes through the origin divide points in general position,
 * 2 Σ C(points - 1, i) over i < dimensions. Four points in three dimensions can be divided in 14 ways.
 */
export function coverCount(points: number, dimensions: number): bigint {
  let sum = 0n;
  for (let i = 0, term = 1n; i < Math.min(dimensions, points); i++) {
    sum += term;
    term = (term * BigInt(points - 1 - i)) / BigInt(i + 1);
  }
  return 2n * sum;
}

/** The normal distribution has 95% of its weight within this many standard deviations. */
export const Z95 = 1.959963984540054;

/** Wilson's 95% score interval for a share, which stays honest at 0% and 100%. */
export function shareInterval(successes: number, trials: number): [low: number, high: number] {
  const centre = (successes + Z95 ** 2 / 2) / (trials + Z95 ** 2);
  const spread = (Z95 * Math.sqrt(successes * (1 - successes / trials) + Z95 ** 2 / 4)) / (trials + Z95 ** 2);
  return [successes === 0 ? 0 : centre - spread, successes === trials ? 1 : centre + spread];
}
