/** What `reproduce` measures, at its two sizes. */
import type { Machine } from '../machines/options.js';
import { stepping } from '../../core/values.js';
import type { CapacityOptions } from '../sweep/options.js';

/** The paper names no cost for the binary perceptron. This one is near the best for annealing. */
export const COST = { kappa: 0.5, power: 2 };

/** The costs whose transitions are calculated. */
export const COSTS = [COST, { kappa: 0, power: 1 }, { kappa: 1, power: 2 }];

/** The two rows of Fig. 1, and its temperatures as multiples of T_f. */
export const TRANSITIONS = [
  { alpha: 0.833, ...COST },
  { alpha: 1.2, kappa: 1, power: 2 },
];
export const HEATS = [3, 1.2, 0.5];

/** The load of Fig. 2, at which the best stability is 1. */
export const CLIPPING_LOAD = 0.52;

/** Where mean-field theory is held against a simulation. */
export const COMMITTEE_MOTION = { alpha: 2, temperature: 0.05, kappa: 0.5 };

type Sweep = CapacityOptions & { readonly machine: Machine };

function range(from: number, to: number, step: number): number[] {
  return stepping(from, step, Math.round((to - from) / step) + 1);
}

function planSweeps(full: boolean): Record<SweepName, Sweep> {
  const by = <T>(quick: T, whole: T): T => (full ? whole : quick);
  const exact = { learner: 'max-margin' } as const;
  const times = {
    machine: 'perceptron',
    n: by(400, 1600),
    alpha: [0.5, 1, 1.25, 1.5, 1.6, 1.7, 1.8],
    trials: by(101, 501),
  } as const;
  const unsolved = { n: 150, vary: 'order', trials: by(400, 1000), maxCycles: by(1000, 6000) } as const;
  const coding = { machine: 'coding', trials: by(100, 1000) } as const;
  return {
    gardner: {
      machine: 'perceptron',
      ...exact,
      n: by(100, 400),
      alpha: range(1.7, 2.3, 0.1),
      trials: by(100, 400),
    },
    adatron: { machine: 'perceptron', n: by(200, 800), alpha: range(1.7, 2.3, 0.1), trials: by(60, 400) },
    'time-fitted': { ...times, schedule: 'paper' },
    'time-plain': { ...times, schedule: 'plain' },
    enumeration: {
      machine: 'binary',
      learner: 'enumerate',
      alpha: range(0.7, 1.1, 0.05),
      n: by([11, 15, 19, 23], [11, 15, 19, 23, 27, 31]),
      trials: by(400, 1000),
    },
    clipped: {
      machine: 'binary',
      learner: 'clipped',
      alpha: [0.2, 0.35, CLIPPING_LOAD, 0.7, 0.833, 1, 1.2, 1.4],
      n: by(301, 1001),
      trials: by(24, 100),
    },
    annealed: {
      machine: 'binary',
      learner: 'anneal',
      ...COST,
      startTemperature: 0.25,
      endTemperature: 0.02,
      alpha: [0.52, 0.7, 0.833, 1, 1.2, 1.4],
      n: by(1001, 4001),
      trials: by(12, 50),
      maxCycles: by(2000, 3000),
    },
    'learning-time': {
      machine: 'binary',
      learner: 'anneal',
      n: [17, 33, 65, 129, 257],
      alpha: range(0.3, 1.05, 0.05),
      maxCycles: by([10, 100, 1000, 10_000], [10, 100, 1000, 10_000, 100_000]),
      trials: by(40, 200),
    },
    messages: {
      machine: 'binary',
      learner: 'ramp',
      alpha: range(0.68, 0.8, 0.02),
      n: by([251, 1001], [251, 1001, 4001]),
      trials: by(30, 100),
    },
    'messages-large': {
      machine: 'binary',
      learner: 'ramp',
      alpha: 0.65,
      maxCycles: 200,
      n: by([1001, 2001, 4001], [1001, 4001, 16_001]),
      trials: by(12, 50),
    },
    unsolved: { machine: 'committee', schedule: 'plain', alpha: [1.5, 1.75, 2, 2.25], ...unsolved },
    'unsolved-perceptron': { machine: 'perceptron', schedule: 'plain', alpha: 1.75, ...unsolved },
    tails: {
      machine: 'committee',
      schedule: 'plain',
      alpha: [1.5, 2],
      maxCycles: by(1000, 6000),
      n: by([150, 300, 600, 1200], [150, 300, 600, 1200, 2400]),
      trials: by(300, 1000),
    },
    committee: {
      machine: 'committee',
      alpha: [2, 2.25, 2.5, 2.7, 2.8, 2.9, 3, 3.1],
      n: by([150, 450], [150, 600, 2400]),
      trials: by(24, 100),
    },
    'committee-large': {
      machine: 'committee',
      alpha: 2.5,
      n: by([600, 1200, 2400], [600, 2400, 9600]),
      trials: by(12, 50),
    },
    'coding-2': { ...coding, ...exact, fieldSize: 2, n: [4, 6, 8, 12, 16, 32, 64], alpha: range(1, 4, 0.2) },
    'coding-3': { ...coding, ...exact, fieldSize: 3, n: [6, 9, 12, 18, 24, 48], alpha: range(1.2, 6, 0.3) },
    'coding-adatron': { ...coding, fieldSize: 3, n: by(72, 384), alpha: range(4, 5.2, 0.2) },
    teacher: {
      machine: 'perceptron',
      ...exact,
      teacher: true,
      n: by(200, 400),
      alpha: [0.5, 1, 2, 3, 5],
      trials: by(40, 200),
    },
    'teacher-binary': {
      machine: 'binary',
      learner: 'ramp',
      teacher: true,
      alpha: range(1.25, 1.75, 0.1),
      maxCycles: 200,
      n: by([251, 1001], [251, 1001, 4001]),
      trials: by(20, 50),
    },
  };
}

export type SweepName =
  | 'gardner'
  | 'adatron'
  | 'time-fitted'
  | 'time-plain'
  | 'enumeration'
  | 'clipped'
  | 'annealed'
  | 'learning-time'
  | 'messages'
  | 'messages-large'
  | 'unsolved'
  | 'unsolved-perceptron'
  | 'tails'
  | 'committee'
  | 'committee-large'
  | 'coding-2'
  | 'coding-3'
  | 'coding-adatron'
  | 'teacher'
  | 'teacher-binary';

export interface Plan {
  /** Names the folder of its runs. */
  readonly name: string;
  readonly sweeps: Record<SweepName, Sweep>;
  /** The loads at which T_f and T_S=0 are calculated. They include those of `TRANSITIONS`. */
  readonly loads: readonly number[];
  /** The committees whose symmetry breaking is calculated, from 3 up, and the loads of T_f for 3 branches. */
  readonly committee: { readonly units: readonly number[]; readonly loads: readonly number[] };
  readonly relaxing: {
    readonly n: number;
    readonly dt: number;
    readonly steps: number;
    readonly trials: number;
  };
  readonly clipping: { readonly n: number; readonly trials: number };
  readonly meanField: { readonly n: number; readonly samples: number; readonly trials: number };
}

export function planOf(full: boolean): Plan {
  const loads = [0.2, 0.28, 0.36, 0.44, 0.52, 0.62, 0.7, 0.77, 0.833, 0.9, 1, 1.1, 1.2, 1.4];
  const committee = { units: [3, 5, 7, 9], loads: [1.75, 1.8, 2, 2.25, 2.5, 2.8, 3.1, 3.5, 4] };
  const sizes = full
    ? {
        relaxing: { n: 4001, dt: 4, steps: 2000, trials: 16 },
        clipping: { n: 1001, trials: 100 },
        meanField: { n: 9600, samples: 100_000, trials: 16 },
      }
    : {
        relaxing: { n: 701, dt: 1, steps: 1600, trials: 12 },
        clipping: { n: 501, trials: 40 },
        meanField: { n: 2400, samples: 10_000, trials: 12 },
      };
  return { name: full ? 'full' : 'quick', sweeps: planSweeps(full), loads, committee, ...sizes };
}
