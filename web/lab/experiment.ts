/** An experiment is a machine, some of its learners, and the options of `lab capacity`. */
import type { Machine } from 'halfspace/lab';
import {
  capacityOptions,
  LEARNER_NAMES,
  type LearnerName,
  type Tuning,
  tuningOptions,
  unknownName,
} from '#page';
import type { Errors, Typed } from '../form/typed.js';

/** Each machine, with a first sweep that crosses its capacity in some seconds. */
export const MACHINES: Record<Machine, { readonly about: string; readonly start: Typed }> = {
  perceptron: { about: 'One unit with real weights', start: { n: '20,50,100', alpha: '1:3:0.2' } },
  binary: { about: 'One unit with weights of ±1', start: { n: '51,101', alpha: '0.4:1:0.05', trials: '50' } },
  committee: { about: 'Branches that vote', start: { n: '45,150', alpha: '1.6:3.4:0.2', trials: '50' } },
  coding: {
    about: 'A fixed code, then one unit',
    start: { n: '20,60', alpha: '1.5:4.5:0.25', trials: '50' },
  },
};

export const ABOUT_LEARNERS: Record<LearnerName, string> = {
  adatron: 'Steps that grow with the error',
  rosenblatt: 'The classic rule, with fixed steps',
  'max-margin': 'Decides whether any weights exist',
  ramp: 'Message passing, reinforced',
  rbp: 'Belief propagation, reinforced',
  anneal: 'Simulated annealing',
  clipped: 'The signs of real weights',
  enumerate: 'Tries all weights; for small N',
  'least-action': 'Trains only the likeliest majority',
};

export const MAIN_OPTIONS = ['n', 'alpha', 'trials', 'maxCycles', 'margin', 'teacher'];
export const SAMPLING_OPTIONS = ['patterns', 'vary', 'seed', 'threads'];
export const TUNING_OPTIONS = Object.keys(tuningOptions);

/** All that an experiment holds. Its `learner` is a list. */
export const NAMES = ['machine', 'learner', ...MAIN_OPTIONS, ...SAMPLING_OPTIONS, ...TUNING_OPTIONS];

export function firstExperiment(machine: Machine): Typed {
  return { machine, learner: LEARNER_NAMES[machine][0], ...MACHINES[machine].start };
}

/**
 * The experiment on another machine. What was typed stays, and only the old machine's own suggestions give way. Of
 * `learners`, those stay that the new machine has.
 */
export function withMachine(typed: Typed, machine: Machine, learners = typed.learner): Typed {
  const suggested: Typed = MACHINES[typed.machine as Machine]?.start ?? {};
  const own = Object.entries(typed).filter(([name, text]) => text !== '' && text !== suggested[name]);
  const known = LEARNER_NAMES[machine].filter((name) => learners?.split(',').includes(name));
  const first = firstExperiment(machine);
  return { ...first, ...Object.fromEntries(own), machine, learner: known.join() || first.learner };
}

interface Selection {
  readonly machine?: Machine;
  readonly learners: readonly string[];
  readonly errors: Errors;
}

/** The machine and the learners that an experiment names. An address can name anything. */
export function readSelection({ machine: name, learner }: Typed): Selection {
  const machines = Object.keys(MACHINES) as Machine[];
  const machine = machines.find((own) => own === name);
  if (!machine) {
    const error = name ? unknownName('The machine must be', name, machines).message : 'Choose a machine.';
    return { learners: [], errors: { machine: error } };
  }
  const known: readonly string[] = LEARNER_NAMES[machine];
  const named = (learner ?? known[0]).split(',').filter(Boolean);
  const stray = named.find((own) => !known.includes(own));
  const error = stray
    ? unknownName('A learner of this machine must be', stray, known).message
    : named.length === 0 && 'Choose at least one learner.';
  return {
    machine,
    learners: known.filter((own) => named.includes(own)),
    errors: error ? { learner: error } : {},
  };
}

/** One learner's options. Of the tuning it gets what applies to it. */
export function sweepOf(typed: Typed, learner: string, tuning: Tuning): Typed {
  const applies = (name: string): boolean =>
    name in capacityOptions && (!TUNING_OPTIONS.includes(name) || name in tuning);
  return { ...Object.fromEntries(Object.entries(typed).filter(([name]) => applies(name))), learner };
}

/** The defaults on which all the learners that take an option agree. */
export function sharedDefaults(tunings: readonly Tuning[]): Record<string, unknown> {
  const all = tunings.flatMap((tuning) => Object.entries(tuning));
  return Object.fromEntries(
    all.filter(([name, value]) => all.every(([other, theirs]) => other !== name || theirs === value)),
  );
}
