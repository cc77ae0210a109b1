/**
 * The freezing transition of three branches under the cost of Eq. 9, which is the sum of max(-h, 0) over the two
 * highest stimuli h. Z(v, D) is the mean Boltzmann factor of stimuli with the means v and the variance D, and g, G
 * and G' are the first three derivatives of ln Z in v. As for the binary perceptron, the dynamics is trapped in a
 * component of the overlap q1 if the equations of one-step symmetry breaking at m = 1 have that solution. On a
 * sphere they are
 *
 *     q0 / (1 - q0)² = q̂0,    F(q1) = (q̂1 - q̂0) (1 - q1) (1 - q0) / (q1 - q0) = 1,    q̂ = alpha E |g|²,
 *
 * where in q̂1 the means v are weighted by Z(v, 1 - q1) / Z(v0, 1 - q0). F(q0) is de Almeida and Thouless's
 * criterion. If F is below 1 for every q1 > q0 when that reaches 1, the transition is there, and continuous.
 */
import { density, logDensity, logMills, tail } from '../../core/numeric/normal.js';
import { nodesFromZero, type Node } from '../../core/numeric/quadrature.js';
import { weightedSum } from '../../core/numeric/sums.js';
import { normalSets } from './normal-sets.js';

/** One branch at each shortfall s = -h > 0, and last at s = 0; or a derivative of that in its mean stimulus. */
interface Branch {
  /** The density of s, times its node's weight. */
  readonly worst: Float64Array;
  /** The branch's mean Boltzmann factor over the shortfalls below s. */
  readonly better: Float64Array;
}

function branchAt(mean: number, spread: number, temperature: number, nodes: readonly Node[]): Branch {
  const beyond = (s: number): number => {
    const x = (s + mean) / spread;
    return Math.exp(logDensity(x) + logMills(x + spread / temperature) - s / temperature);
  };
  const [right, wrong] = [tail(-mean / spread), beyond(0)];
  return {
    worst: Float64Array.from(nodes, ({ x, weight }) => (weight * density((x + mean) / spread)) / spread),
    better: Float64Array.from([...nodes.map(({ x }) => right + (wrong - beyond(x))), right]),
  };
}

/** Z, by the shortfall of the worst branch, which costs nothing. It is linear in each branch. */
function partition(one: Branch, two: Branch, three: Branch): number {
  const count = one.worst.length;
  let sum = one.better[count] * two.better[count] * three.better[count];
  for (let s = 0; s < count; s++) {
    const pair = one.worst[s] * two.better[s] + one.better[s] * two.worst[s];
    sum += pair * three.better[s] + one.better[s] * two.better[s] * three.worst[s];
  }
  return sum;
}

/** The central differences on five points for the derivatives of order 0 to 3. */
const STENCILS = [
  [0, 0, 1, 0, 0],
  [1 / 12, -2 / 3, 0, 2 / 3, -1 / 12],
  [-1 / 12, 4 / 3, -5 / 2, 4 / 3, -1 / 12],
  [-1 / 2, 1, 0, -1, 1 / 2],
];

/** For each mean stimulus, its branch and the derivatives of that. */
function tabulate(means: readonly number[], spread: number, temperature: number): Branch[][] {
  const [step, nodes] = [spread / 300, nodesFromZero(6 * spread - Math.min(0, ...means), spread)];
  return means.map((mean) => {
    const near = [-2, -1, 0, 1, 2].map((at) => branchAt(mean + at * step, spread, temperature, nodes));
    return STENCILS.map((stencil, order) => {
      const [worst, better] = (['worst', 'better'] as const).map((part) =>
        near[0][part].map(
          (_, s) => stencil.reduce((sum, factor, at) => sum + factor * near[at][part][s], 0) / step ** order,
        ),
      );
      return { worst, better };
    });
  });
}

/** The step of the grid of mean stimuli, as a share of their spread, and the probability that it leaves out. */
const GRID = { step: 0.5, loss: 1e-8 };

interface Thermal {
  readonly temperature: number;
  /** The margin of the cost. The paper's is 0. */
  readonly kappa: number;
}

interface State extends Thermal {
  readonly alpha: number;
  /** q0, the paper's Q_a. */
  readonly overlap: number;
  /** F(q0). */
  readonly instability: number;
  /** (1 - q0) F'(q0). */
  readonly slope: number;
}

/** In the index of a derivative of Z, its order in branch l is digit l to the base 4. */
const DIGITS = [1, 4, 16];

/** The replica-symmetric state. As q1 leaves q0, q̂1 has the slope alpha E |G|² and the curvature alpha E (|G'|² - 2 tr G³). */
export function thermalState(overlap: number, thermal: Thermal): State {
  const [deviation, freedom] = [Math.sqrt(overlap), 1 - overlap];
  const { points, sets } = normalSets(3, GRID.step * Math.sqrt(freedom), GRID.loss);
  const means = points.map((t) => deviation * t - thermal.kappa);
  const tables = tabulate(means, Math.sqrt(freedom), thermal.temperature);
  const [moments, g, G] = [64, 3, 9].map((length) => new Float64Array(length));
  let [forces, curvatures, bends] = [0, 0, 0];
  for (const { members, weight } of sets) {
    const [one, two, three] = members.map((member) => tables[member]);
    const z = partition(one[0], two[0], three[0]);
    for (let a = 0; a < 4; a++)
      for (let b = 0; a + b < 4; b++)
        for (let c = 0; a + b + c < 4; c++)
          moments[a + 4 * b + 16 * c] = partition(one[a], two[b], three[c]) / z;
    for (let l = 0; l < 3; l++) g[l] = moments[DIGITS[l]];
    for (let l = 0; l < 3; l++)
      for (let m = 0; m < 3; m++) G[3 * l + m] = moments[DIGITS[l] + DIGITS[m]] - g[l] * g[m];
    for (let l = 0; l < 3; l++) {
      forces += weight * g[l] ** 2;
      for (let m = 0; m < 3; m++) {
        curvatures += weight * G[3 * l + m] ** 2;
        for (let k = 0; k < 3; k++) {
          const lower = G[3 * l + m] * g[k] + G[3 * m + k] * g[l] + G[3 * k + l] * g[m] + g[l] * g[m] * g[k];
          const third = moments[DIGITS[l] + DIGITS[m] + DIGITS[k]] - lower;
          bends += weight * (third ** 2 - 2 * G[3 * l + m] * G[3 * m + k] * G[3 * k + l]);
        }
      }
    }
  }
  const alpha = overlap / freedom ** 2 / forces;
  const instability = alpha * freedom ** 2 * curvatures;
  return { ...thermal, alpha, overlap, instability, slope: (alpha * freedom ** 3 * bends) / 2 - instability };
}

/** Applies a matrix along each axis of a cube of numbers. Each pass turns the first axis into the last. */
function alongEachAxis(matrix: readonly Float64Array[], cube: Float64Array): Float64Array {
  for (let axis = 0; axis < 3; axis++) {
    const [from, to] = [matrix[0].length, matrix.length];
    const rest = cube.length / from;
    const [next, line] = [new Float64Array(rest * to), new Float64Array(from)];
    for (let other = 0; other < rest; other++) {
      for (let at = 0; at < from; at++) line[at] = cube[at * rest + other];
      for (let at = 0; at < to; at++) next[other * to + at] = weightedSum(line, matrix[at]);
    }
    cube = next;
  }
  return cube;
}

/** F(q1), where 1 - q1 is the given share of 1 - q0. */
export function trapStrength({ alpha, overlap, temperature, kappa }: State, share: number): number {
  const freedom = 1 - overlap;
  const [inner, between] = [share, 1 - share].map((part) => Math.sqrt(part * freedom));
  const step = Math.min(inner, between);
  const [coarse, fine] = [GRID.step * Math.sqrt(freedom), step].map((size) => normalSets(3, size, GRID.loss));
  const means = coarse.points.map((t) => Math.sqrt(overlap) * t - kappa);
  const outer = tabulate(means, Math.sqrt(freedom), temperature);
  const within = tabulate(
    fine.points.map((v) => v - kappa),
    inner,
    temperature,
  );
  // Z |g|² within a component, at every order of each set of means.
  const size = fine.points.length;
  const cube = new Float64Array(size ** 3);
  for (const { members } of fine.sets) {
    const [[one, dOne], [two, dTwo], [three, dThree]] = members.map((member) => within[member]);
    const z = partition(one, two, three);
    const slopes = [partition(dOne, two, three), partition(one, dTwo, three), partition(one, two, dThree)];
    const value = z > 0 ? Math.hypot(...slopes) ** 2 / z : 0;
    for (let turn = 0; turn < 3; turn++) {
      const [i, j, k] = [members[turn], members[(turn + 1) % 3], members[(turn + 2) % 3]];
      cube[(i * size + j) * size + k] = cube[(i * size + k) * size + j] = value;
    }
  }
  const blur = means.map((mean) =>
    Float64Array.from(fine.points, (v) => (step * density((v - kappa - mean) / between)) / between),
  );
  const blurred = alongEachAxis(blur, cube);
  let forces = 0;
  for (const { members, weight } of coarse.sets) {
    const [i, j, k] = members;
    const z = partition(outer[i][0], outer[j][0], outer[k][0]);
    forces += (weight * blurred[(i * means.length + j) * means.length + k]) / z;
  }
  return ((alpha * forces - overlap / freedom ** 2) * share * freedom) / (1 - share);
}

/** The shares of 1 - q0 at which F is looked at. It ends at 0, as the forces are bounded. */
const SHARES = [0.75, 0.5, 0.25, 0.1];

/** Whether a state whose criterion is 1 has no other solution: F must fall from q0, and stay below 1. */
export function isContinuous(state: State): boolean {
  return state.slope < 0 && SHARES.every((share) => trapStrength(state, share) < 1);
}

/** Below this temperature a state is that of 0, to the accuracy of the grid. */
const COLDEST = 1e-9;

/** The state at a load above the onset in which the criterion is 1, by Newton's method in q0 and T. */
export function marginalState(alpha: number): State {
  const residuals = (overlap: number, temperature: number): number[] => {
    const state = thermalState(overlap, { temperature, kappa: 0 });
    return [Math.log(state.instability), Math.sqrt(state.alpha) - Math.sqrt(alpha)];
  };
  // The temperature is nearly linear in the root of the load.
  let [overlap, temperature] = [0.62, 0.3 * (Math.sqrt(alpha) - 1.3)];
  for (let move = 1; move > 1e-4;) {
    const here = residuals(overlap, temperature);
    const [[a, c], [b, d]] = [
      residuals(overlap + 1e-3, temperature),
      residuals(overlap, temperature + 1e-3),
    ].map((there) => there.map((value, at) => (value - here[at]) / 1e-3));
    const steps = [d * here[0] - b * here[1], a * here[1] - c * here[0]].map(
      (part) => part / (a * d - b * c),
    );
    [overlap, temperature] = [overlap - steps[0], Math.max(COLDEST, temperature - steps[1])];
    move = Math.hypot(...steps);
  }
  return thermalState(overlap, { temperature, kappa: 0 });
}
