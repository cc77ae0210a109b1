/** The options that choose a machine's learner and tune it. */
import { between, choice, number, option, whole, type Given, type Kind } from '../../core/option.js';
import type { OwnLearner } from './own.js';
import { SCHEDULES, type ScheduleName } from './schedules.js';

/** The four machines of Horner and Bethge. */
export type Machine = 'perceptron' | 'binary' | 'committee' | 'coding';

const PERCEPTRON_LEARNERS = ['adatron', 'rosenblatt', 'max-margin'] as const;

/** Each machine's learners, the default first. */
export const LEARNER_NAMES = {
  perceptron: PERCEPTRON_LEARNERS,
  binary: ['ramp', 'rbp', 'anneal', 'clipped', 'enumerate'],
  committee: ['least-action', 'anneal'],
  coding: PERCEPTRON_LEARNERS,
} as const satisfies Record<Machine, readonly string[]>;

export type LearnerName<M extends Machine = Machine> = (typeof LEARNER_NAMES)[M][number];

/** A name is checked once the machine is known. A URL is that of a module whose default export is a learner. */
const learner: Kind<LearnerName | OwnLearner | URL> = {
  placeholder: 'NAME',
  expected: 'a name, a learner of your own, or the URL of its module',
  accepts: (value): value is LearnerName => typeof value === 'string' || typeof value === 'object',
  parse: (typed) => typed,
};

const learnersByMachine = Object.entries(LEARNER_NAMES).map(([name, all]) => `${name}: ${all.join(', ')}`);

/** Which of these apply, and their defaults, depend on the machine and the learner. */
export const tuningOptions = {
  kappa: option(
    number('KAPPA', 'a number from 0 up', (value) => value >= 0),
    'perceptron, coding: the stability to exceed (default: 0); anneal: the margin of its cost, above --margin (default: 0.6, committee 0.05)',
  ),
  schedule: option(
    choice(...(Object.keys(SCHEDULES) as ScheduleName[])),
    'the gain and margin over time of adatron (default: paper) and least-action (default: patient)',
  ),
  power: option(whole('R', 0, 2), 'anneal: the power of the cost (default: 2, committee 1)'),
  startTemperature: option(
    between('T', 0, 1000),
    'anneal: at the first cycle (default: 0.18, committee 0.3)',
  ),
  endTemperature: option(between('T', 0, 1000), 'anneal: at --max-cycles (default: 0.06, committee 0)'),
  dt: option(
    number('STEP', 'a number above 0, up to 1', (step) => step > 0 && step <= 1),
    "the committee's anneal: the time step of a cycle (default: 0.04)",
  ),
  units: option(
    whole('K', 1),
    'committee: its branches (default: 3); coding: hidden units per field (default: 2^M, random 2M)',
  ),
  fieldSize: option(whole('M', 1), 'coding: inputs per receptive field (default: 2)'),
  code: option(choice('one-hot', 'random', 'winner'), 'coding: the hidden layer (default: one-hot)'),
};

export const machineOptions = {
  learner: option(
    learner,
    `${learnersByMachine.join('; ')} (default: the first); or the path of a module with your own`,
  ),
  margin: option(
    number('KAPPA', 'a number', () => true),
    'the stability that every pattern must exceed, in any machine; it may be negative (default: 0)',
  ),
  ...tuningOptions,
};

export type Tuning = Given<typeof tuningOptions>;

export const DEFAULT_CYCLES = 1000;

export const cycleCount = whole('T', 1, 1e9);
