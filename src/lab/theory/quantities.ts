/** Each quantity of `theory`: its arguments, its range, and what must be said beside its value. */
import { figure } from '../../core/layout.js';
import { coverCount } from '../../core/numeric/binomial.js';
import { tail } from '../../core/numeric/normal.js';
import { committeeCapacity, committeeState, countingEstimate, symmetryBreaking } from './committee.js';
import { MOST_BRANCHES } from './committee.js';
import { isContinuous, marginalState } from './committee-freezing.js';
import { freezing } from './freezing.js';
import { oneStepCommittee, oneStepPerceptron, type OneStep } from './one-step.js';
import type { Argument, Quantity, Rule } from './options.js';
import { bestStability, clippedDensity, clippedError, codingCapacity } from './perceptron.js';
import { coverProbability, gardnerCapacity, stimulusDensity } from './perceptron.js';
import { capacityState, replicaState, zeroEntropy, type State } from './replica.js';
import { binaryTeacher, generalisationError } from './teacher.js';
import { named } from '../../core/naming.js';

/** A quantity at one choice of its arguments. */
export interface TheoryValue {
  /** Null outside the formula's range. `reason` then says why. */
  readonly value: number | null;
  readonly reason?: string;
  /** Why a value must be read with care. */
  readonly caveat?: string;
  /** The share of the patterns with a negative stimulus. */
  readonly errorRate?: number | null;
  /** The mean cost of a pattern. */
  readonly energy?: number;
  /** In nats per weight. */
  readonly entropy?: number;
  /** The replica-symmetric q, which is the paper's Q_a. With one step of symmetry breaking it is q0. */
  readonly overlap?: number;
  /** De Almeida and Thouless's criterion: replica symmetry is stable where this is below 1. */
  readonly instability?: number;
  /** The paper's Q_c, and 1 - Q_c to full precision. */
  readonly plateau?: number | null;
  readonly plateauGap?: number;
  readonly transition?: 'continuous' | 'discontinuous';
  /** Whether the committee's Q_c leaves Q_a without a jump. Null where it does not freeze. */
  readonly continuous?: boolean | null;
  /** How the criterion for freezing changes as q1 leaves q0. A continuous transition needs it below 0. */
  readonly slope?: number;
  /** With one step of symmetry breaking: c, the limit of Parisi's m / (1 - q1) at capacity. */
  readonly breaking?: number;
  /** The share of the stimuli that lies exactly at kappa. */
  readonly pointMass?: number;
  /** The stability of the real weights before they are clipped. */
  readonly stability?: number;
  /** The number of labellings that can be stored, where a double holds it. */
  readonly count?: number;
  /** The load from which message passing finds a teacher. */
  readonly algorithmic?: number;
}

interface Choices {
  readonly ansatz: 'rs' | '1rsb';
  readonly rule: Rule;
}

export type NumericArgument = Exclude<Argument, keyof Choices>;

export type Arguments = Readonly<Record<NumericArgument, number>> & Choices;

interface Definition {
  /** What the value is. */
  readonly title: string;
  /** Its arguments, each with its default. Null marks one that must be given. */
  readonly takes: { readonly [Name in Argument]?: Arguments[Name] | null };
  /** The arguments within which the solver has been checked. */
  readonly range?: Partial<Record<NumericArgument, readonly [number, number]>>;
  readonly solve: (given: Arguments) => TheoryValue;
}

function none(reason: string): TheoryValue {
  return { value: null, reason };
}

const UNSTABLE = 'Replica symmetry is unstable here, so its value is only an approximation.';
const NOT_CONVEX = 'Below kappa = 0 the solutions are not convex and replica symmetry breaks';
const NOTHING_TO_CLIP = none('Above a load of 2 no real weights store the patterns, so none is most stable.');

function ofState({ overlap, energy, errorRate, instability }: State): Omit<TheoryValue, 'value'> {
  return { errorRate, energy, overlap, instability, ...(instability > 1 + 1e-6 && { caveat: UNSTABLE }) };
}

function binaryEntropy({ alpha, ...thermal }: Arguments): TheoryValue {
  const state = replicaState(alpha, thermal);
  if (!state)
    return none(
      'This far above the capacity, the replica-symmetric equations have no solution with q below 0.9997.',
    );
  const caveat =
    'Weights of ±1 cannot have a negative entropy: the true state is frozen, with the entropy 0.';
  return { value: state.entropy, ...ofState(state), ...(state.entropy < 0 && { caveat }) };
}

function zeroEntropyTemperature({ alpha, ...cost }: Arguments): TheoryValue {
  const capacity = capacityState(cost.kappa).alpha;
  if (alpha <= capacity) {
    const reason = `Up to the capacity, ${figure(capacity)}, the entropy stays positive and the ground state has no errors.`;
    return { ...none(reason), errorRate: 0 };
  }
  const state = zeroEntropy(alpha, cost);
  if (state) return { value: state.temperature, ...ofState(state) };
  return { ...none('The replica-symmetric solution ends before its entropy vanishes.'), errorRate: null };
}

function freezingTemperature({ alpha, ...cost }: Arguments): TheoryValue {
  if (cost.power === 0) {
    const reason =
      'A cost of power 0 has no finite freezing temperature. A single flip changes it by about N^(1/4), so the frozen state Q = 1 is stable at every temperature.';
    return { ...none(reason), plateau: null, errorRate: null };
  }
  const state = freezing(alpha, cost);
  const { temperature, plateau, plateauGap, transition, entropy } = state;
  return { value: temperature, plateau, plateauGap, transition, ...ofState(state), entropy };
}

function ofCommittee(solve: Definition['solve']): Definition['solve'] {
  return (given) =>
    given.units % 2
      ? solve(given)
      : none(`An even number of branches can tie. ${named('units')} must be odd.`);
}

function ofThreeBranches(solve: Definition['solve']): Definition['solve'] {
  return (given) =>
    given.units === 3 ? solve(given) : none('These equations are solved for 3 branches only.');
}

const TOO_MANY_BRANCHES = none(
  `These equations are an integral over every branch, and are solved for up to ${MOST_BRANCHES} of them.`,
);

function ofOneStep({ alpha, overlap, breaking }: OneStep): TheoryValue {
  const caveat = 'More steps of symmetry breaking can lower the value, so it is an upper bound.';
  return { value: alpha, overlap, breaking, caveat };
}

function perceptronCapacity({ kappa, ansatz }: Arguments): TheoryValue {
  const value = gardnerCapacity(kappa);
  if (kappa >= 0) return { value };
  if (ansatz === 'rs') return { value, caveat: `${NOT_CONVEX}, so the value is only an upper bound.` };
  if (kappa < -3) return none(`One step of symmetry breaking is solved for ${named('kappa')} from -3 up.`);
  // Nearer to 0 the two capacities agree to seven digits, and their difference is too flat to locate q and c.
  return kappa > -0.005 ? { value } : ofOneStep(oneStepPerceptron(kappa));
}

function treeCapacity({ units, kappa, ansatz }: Arguments): TheoryValue {
  if (kappa !== 0) return none(`A margin is solved only for the perceptron, ${named('units', 1)}.`);
  if (ansatz === '1rsb')
    return units > MOST_BRANCHES ? TOO_MANY_BRANCHES : ofOneStep(oneStepCommittee(units));
  const caveat = 'Replica symmetry breaks at a lower load, so the value is only an upper bound.';
  return { value: committeeCapacity(units), caveat };
}

function committeeFreezing({ alpha }: Arguments): TheoryValue {
  const onset = symmetryBreaking().alpha;
  if (alpha <= onset) {
    const reason = `Up to a load of ${onset.toFixed(4)}, where replica symmetry breaks, the committee does not freeze at any temperature.`;
    return { ...none(reason), continuous: null };
  }
  const state = marginalState(alpha);
  const { temperature, overlap, slope } = state;
  const continuous = isContinuous(state);
  const caveat =
    'The dynamics is trapped before the symmetry becomes unstable, so the value is a lower bound.';
  return { value: temperature, continuous, overlap, slope, ...(!continuous && { caveat }) };
}

export const QUANTITIES: Record<Quantity, Definition> = {
  gardner: {
    title: "Gardner's capacity of the perceptron (Eq. 2)",
    takes: { kappa: 0, ansatz: 'rs' },
    range: { kappa: [-30, 1e6] },
    solve: perceptronCapacity,
  },
  cover: {
    title: "Cover's probability that a perceptron can store P random patterns",
    takes: { n: null, p: null },
    solve: ({ n, p }) => ({
      value: coverProbability(n, p),
      ...(p < 1024 && { count: Number(coverCount(p, n)) }),
    }),
  },
  'stimulus-density': {
    title: "Density of a perceptron's stimuli at capacity (Eq. 3), beside the point mass at kappa",
    takes: { kappa: 0, h: null },
    solve: ({ kappa, h }) => ({
      value: stimulusDensity(kappa, h),
      pointMass: tail(-kappa),
      ...(kappa < 0 && { caveat: `${NOT_CONVEX}, so the value is only an approximation.` }),
    }),
  },
  'binary-entropy': {
    title: 'Replica-symmetric entropy of the binary perceptron, in nats per weight',
    takes: { alpha: null, kappa: 0, power: 0, temperature: 0 },
    range: { alpha: [1e-9, 100], kappa: [0, 3], temperature: [0, 1e6] },
    solve: binaryEntropy,
  },
  'binary-capacity': {
    title: 'Capacity of the binary perceptron, where its entropy vanishes',
    takes: { kappa: 0 },
    range: { kappa: [-3, 10] },
    solve({ kappa }) {
      const { alpha, overlap, instability } = capacityState(kappa);
      return { value: alpha, overlap, instability };
    },
  },
  'zero-entropy-temperature': {
    title: "Temperature at which the binary perceptron's entropy vanishes, and its ground state",
    takes: { alpha: null, kappa: 0, power: 0 },
    range: { alpha: [0, 100], kappa: [0, 3] },
    solve: zeroEntropyTemperature,
  },
  'clipped-density': {
    title: 'Density of the stimuli after the most stable weights are clipped to ±1',
    takes: { alpha: null, h: null },
    range: { alpha: [1e-9, Infinity] },
    solve: ({ alpha, h }) =>
      alpha > 2 ? NOTHING_TO_CLIP : { value: clippedDensity(alpha, h), stability: bestStability(alpha) },
  },
  'clipped-error': {
    title: 'Error rate after the most stable weights are clipped to ±1',
    takes: { alpha: null },
    range: { alpha: [1e-9, Infinity] },
    solve: ({ alpha }) =>
      alpha > 2 ? NOTHING_TO_CLIP : { value: clippedError(alpha), stability: bestStability(alpha) },
  },
  'freezing-temperature': {
    title: 'Dynamic freezing temperature of the binary perceptron',
    takes: { alpha: null, kappa: 0, power: 2 },
    range: { alpha: [0.01, 100], kappa: [0, 3] },
    solve: freezingTemperature,
  },
  'committee-capacity': {
    title: 'Capacity of the tree committee',
    takes: { units: 3, kappa: 0, ansatz: 'rs' },
    range: { kappa: [-30, 1e6] },
    solve: ofCommittee((given) => (given.units === 1 ? perceptronCapacity(given) : treeCapacity(given))),
  },
  'committee-overlap': {
    title: 'Replica-symmetric overlap between two solutions of the tree committee',
    takes: { alpha: null, units: 3 },
    range: { alpha: [0, 2.1] },
    solve: ofThreeBranches(({ alpha }) => {
      const { overlap, instability } = committeeState(alpha);
      return { value: overlap, instability, ...(instability > 1 && { caveat: UNSTABLE }) };
    }),
  },
  'committee-rsb': {
    title: "Load at which the tree committee's replica symmetry breaks",
    takes: { units: 3 },
    solve: ofCommittee(({ units }) => {
      if (units === 1) return none('One branch is a perceptron, whose symmetry holds up to its capacity.');
      if (units > MOST_BRANCHES) return TOO_MANY_BRANCHES;
      const { alpha, overlap } = symmetryBreaking(units);
      return { value: alpha, overlap };
    }),
  },
  'committee-freezing': {
    title: 'Freezing temperature of the tree committee, with the cost of Eq. 9',
    takes: { alpha: null, units: 3 },
    range: { alpha: [0, 100] },
    solve: ofThreeBranches(committeeFreezing),
  },
  'committee-estimate': {
    title: "The paper's counting estimate of the load that a tree committee learns in polynomial time",
    takes: { units: 3 },
    solve: ofCommittee(({ units }) => ({ value: countingEstimate(units) })),
  },
  'coding-capacity': {
    title: 'Capacity of the coding machine with the one-hot code (Eq. 11)',
    takes: { fieldSize: 2, fields: Infinity },
    solve: ({ fieldSize, fields }) => ({
      value: codingCapacity(fieldSize, fields),
      ...(fields < 8 &&
        fieldSize > 1 && {
          caveat:
            'The codes of fewer than 8 fields are not in general position, and can store less than this.',
        }),
    }),
  },
  generalisation: {
    title: 'Error on new patterns of a perceptron that has learned from a teacher',
    takes: { alpha: null, rule: 'gibbs' },
    range: { alpha: [1e-6, 1e6] },
    solve: ({ alpha, rule }) => ({ value: generalisationError(rule, alpha) }),
  },
  'binary-teacher': {
    title: "Load above which a teacher's weights of ±1 are the only ones without errors",
    takes: {},
    solve() {
      const { perfect, algorithmic } = binaryTeacher();
      return { value: perfect, algorithmic };
    },
  },
};
