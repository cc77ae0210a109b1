/** The tree committee of K branches, K odd, with replica symmetry, at zero temperature and zero margin. */
import { binomialMean, countVotes } from '../../core/numeric/binomial.js';
import { density, tail } from '../../core/numeric/normal.js';
import { integrate, nodesAbove } from '../../core/numeric/quadrature.js';
import { firstRoot } from '../../core/numeric/roots.js';
import { sumOf } from '../../core/numeric/sums.js';
import { normalSets } from './normal-sets.js';

/** Section 5: one over the mean number of branches that must change their vote on a new pattern. 8/5 for K = 3. */
export function countingEstimate(units: number): number {
  return 1 / binomialMean(units, 0.5, (wrong) => Math.max(0, wrong - (units - 1) / 2));
}

/**
 * The replica-symmetric capacity: one over the mean squared distance by which K normal stimuli must move for a
 * majority. A stimulus -x must move by x if at most (K - 1) / 2 of the others lie above it.
 */
export function committeeCapacity(units: number): number {
  const mustMove = (x: number): number =>
    binomialMean(units - 1, tail(x), (below) => Number(2 * below >= units - 1));
  return 1 / (units * integrate(nodesAbove(0), ({ x }) => x * x * density(x) * mustMove(x)));
}

/** A replica-symmetric state. */
interface CommitteeState {
  readonly alpha: number;
  /** q, between two solutions. */
  readonly overlap: number;
  /** De Almeida and Thouless's criterion: the symmetry is stable where this is below 1. */
  readonly instability: number;
}

/** The most branches whose stimuli can be integrated over in seconds. */
export const MOST_BRANCHES = 9;

/**
 * The load at each overlap q. A branch votes for the label with the probability H = Φ(x), where x is normal with
 * the variance q / (1 - q). If the branches but two have a majority with the probability a, lack one vote with b
 * and two with c, the committee has one with Z = a + b (H1 + H2 - H1 H2) + c H1 H2.
 */
function statesOf(units: number): (overlap: number) => CommitteeState {
  const majority = (units + 1) / 2;
  // The more branches there are, the more smoothly Z depends on each.
  const [pair, others] =
    units === 3
      ? [normalSets(2, 0.16, 1e-11), normalSets(1, 0.16, 1e-11)]
      : [normalSets(2, 0.4, 1e-8), normalSets(units - 2, 0.2 + 0.05 * units, 1e-7)];
  return (overlap) => {
    const deviation = Math.sqrt(overlap / (1 - overlap));
    const rights = others.points.map((t) => tail(-deviation * t));
    const branches = pair.points.map((t) => {
      const x = deviation * t;
      return { x, right: tail(-x), slope: density(x) };
    });
    const pairs = pair.sets.map(({ members: [one, two], weight }) => ({
      one: branches[one],
      two: branches[two],
      weight,
    }));
    let [forces, curvatures] = [0, 0];
    for (const set of others.sets) {
      const counts = countVotes(set.members, rights);
      const [a, b, c] = [sumOf(counts.slice(majority)), counts[majority - 1], counts[majority - 2]];
      for (const { one, two, weight } of pairs) {
        const byOne = b + (c - b) * two.right;
        const inverse = 1 / (a + b * two.right + byOne * one.right);
        const first = one.slope * byOne * inverse;
        const second = two.slope * (b + (c - b) * one.right) * inverse;
        const own = (first * (one.x + first)) ** 2 + (second * (two.x + second)) ** 2;
        const cross = one.slope * two.slope * (c - b) * inverse - first * second;
        forces += (set.weight * weight * (first * first + second * second)) / 2;
        curvatures += set.weight * weight * (own / 2 + (units - 1) * cross * cross);
      }
    }
    const alpha = overlap / (1 - overlap) / (units * forces);
    return { alpha, overlap, instability: units * alpha * curvatures };
  };
}

/** The grids are fine enough up to this overlap, which is well past the onset of symmetry breaking. */
const MOST_OVERLAP = 0.7;

function firstState(units: number, from: number, gap: (state: CommitteeState) => number): CommitteeState {
  const stateAt = statesOf(units);
  const walk = { from, to: MOST_OVERLAP, step: 0.31, tolerance: 1e-9 };
  return stateAt(firstRoot((q) => gap(stateAt(q)), walk)!);
}

/** The state of 3 branches, at a load up to 2.1. */
export function committeeState(alpha: number): CommitteeState {
  return firstState(3, 0, (state) => state.alpha - alpha);
}

const onsets: CommitteeState[] = [];

/** Where the replica symmetry of 3 to 9 branches breaks. Each is solved once. */
export function symmetryBreaking(units = 3): CommitteeState {
  return (onsets[units] ??= firstState(units, 0.55, ({ instability }) => Math.log(instability)));
}
