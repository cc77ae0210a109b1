/** A machine with its learner: from the options to a checked setup, and from patterns to recounted weights. */
import { InputError } from '../../core/error.js';
import { named } from '../../core/naming.js';
import { pick, unknownName, type Given } from '../../core/option.js';
import { mention } from '../../core/words.js';
import type { Random } from '../../core/numeric/random.js';
import { anneal } from './anneal.js';
import { adatron, committeeAnneal, leastAction, rosenblatt } from './branches.js';
import { encode, type Coding, type Encoded } from './coding.js';
import { enumerate } from './enumerate.js';
import type { Learned, Learner, Steps } from './learning.js';
import { clipped, maxMargin } from './max-margin.js';
import { ramp, rbp } from './messages.js';
import { LEARNER_NAMES, tuningOptions } from './options.js';
import type { LearnerName, Machine, machineOptions, Tuning } from './options.js';
import { adapt, importLearner, isOwnLearner, type OwnLearner } from './own.js';
import type { Patterns } from './patterns.js';
import { recount, type Goal, type Recount } from './recount.js';
import { kappaIsMargin, marginOf, type MachineSettings } from './settings.js';

const PERCEPTRON = { adatron, rosenblatt, 'max-margin': maxMargin };

const LEARNERS: { [M in Machine]: Record<LearnerName<M>, Learner> } = {
  perceptron: PERCEPTRON,
  binary: { ramp, rbp, anneal, clipped, enumerate },
  committee: { 'least-action': leastAction, anneal: committeeAnneal },
  coding: PERCEPTRON,
};

/** Settings with the code that they name. */
export interface Setup {
  readonly settings: MachineSettings;
  readonly learner: Learner;
  readonly goal: Goal;
  readonly coding?: Coding;
  /** The options from which another thread can make this setup, unless the learner exists only here. */
  readonly recipe?: Recipe;
}

/** A setup as plain data. */
export interface Recipe {
  readonly settings: MachineSettings;
  /** The URL of the module of a researcher's own learner. */
  readonly module?: string;
}

function machineDefaults(machine: Machine, options: Given<typeof machineOptions>): Tuning {
  const { code = 'one-hot', fieldSize = 2, margin } = options;
  const units = code === 'random' ? 2 * fieldSize : 2 ** fieldSize;
  const perceptron = margin === undefined ? { kappa: 0 } : {};
  const coding = { ...perceptron, code, fieldSize, units };
  return { perceptron, binary: {}, committee: { units: 3 }, coding }[machine];
}

function checkMargin(
  machine: Machine,
  learner: Learner,
  { margin, kappa }: Given<typeof machineOptions>,
): void {
  if (margin === undefined) return;
  const objection =
    kappa !== undefined && kappaIsMargin(machine)
      ? `${named('margin')} and ${named('kappa')} mean the same for the ${machine} machine. Give one of them.`
      : learner.marginObjection?.(margin);
  if (objection) throw new InputError(objection, { code: 'option', option: 'margin' });
}

function checkSettings(settings: MachineSettings): void {
  const { machine, learner, units = 1, fieldSize = 0, kappa = 0 } = settings;
  if (machine === 'committee' && units % 2 === 0) {
    throw new InputError(
      `${named('units')} must be odd, so that the committee's vote cannot tie. ${units} is even.`,
      { code: 'option', option: 'units' },
    );
  }
  if (machine === 'committee' && settings.power === 0) {
    throw new InputError(
      `The committee's anneal follows the slope of its cost, so ${named('power')} must be 1 or 2.`,
      { code: 'option', option: 'power' },
    );
  }
  if (settings.power !== undefined && kappa > 10) {
    throw new InputError(
      `${named('kappa')} is in standard deviations of a stimulus. ${learner} takes at most 10, not ${kappa}.`,
      { code: 'option', option: 'kappa' },
    );
  }
  if (settings.code === 'one-hot' && units !== 2 ** fieldSize) {
    const advice = `Leave out ${named('units')}, or choose ${named('code', 'random')} or winner.`;
    throw new InputError(
      `The one-hot code has 2^${fieldSize} units for each field, not ${units}. ${advice}`,
      { code: 'option', option: 'units' },
    );
  }
}

function findLearner(machine: Machine, given: string | OwnLearner): Learner {
  const learners: Record<string, Learner> = LEARNERS[machine];
  if (isOwnLearner(given)) {
    if (!Object.hasOwn(learners, given.name)) return adapt(given, machine === 'binary');
    throw new InputError(`The name "${given.name}" is taken. Give your learner another.`, {
      code: 'option',
      option: 'learner',
    });
  }
  if (typeof given !== 'string')
    throw new InputError('A learner of your own needs a name and a function learn.', {
      code: 'option',
      option: 'learner',
    });
  if (Object.hasOwn(learners, given)) return learners[given];
  throw unknownName(
    `${named('learner')} for the ${machine} machine must be`,
    given,
    LEARNER_NAMES[machine],
    'learner',
  );
}

/** Adds the defaults, and refuses options that contradict each other or would have no effect. */
export async function setUp(machine: Machine, options: Given<typeof machineOptions>): Promise<Setup> {
  if (!Object.hasOwn(LEARNERS, machine))
    throw unknownName('The machine must be', machine, Object.keys(LEARNERS));
  const { learner: chosen = LEARNER_NAMES[machine][0] } = options;
  const given = chosen instanceof URL ? await importLearner(chosen.href) : chosen;
  const learner = findLearner(machine, given);
  const name = typeof given === 'string' ? given : given.name;
  checkMargin(machine, learner, options);
  const defaults = { ...machineDefaults(machine, options), ...learner.defaults };
  const tuning = Object.entries(pick(tuningOptions, options)).filter(([, value]) => value !== undefined);
  const [idle] = tuning.find(([option]) => !(option in defaults)) ?? [];
  if (idle)
    throw new InputError(
      `${named(idle)} does not apply to the ${machine} machine with the learner ${mention(name)}.`,
      { code: 'option', option: idle },
    );
  const settings: MachineSettings = {
    machine,
    learner: name,
    ...(options.margin !== undefined && { margin: options.margin }),
    ...defaults,
    ...Object.fromEntries(tuning),
  };
  checkSettings(settings);
  const goal = { branches: machine === 'committee' ? settings.units! : 1, kappa: marginOf(settings) };
  const module = chosen instanceof URL ? chosen.href : undefined;
  const recipe = isOwnLearner(chosen) ? undefined : { settings, module };
  return { settings, learner, goal, recipe, coding: machine === 'coding' ? (settings as Coding) : undefined };
}

/** The setup that a recipe describes. */
export function setUpFrom({ settings, module }: Recipe): Promise<Setup> {
  const learner = module ? new URL(module) : (settings.learner as LearnerName);
  return setUp(settings.machine, { ...settings, learner });
}

export type Outcome = Learned & Recount & Pick<Encoded, 'hiddenWeights'>;

/** The code and the learner draw from streams of their own. */
export interface Streams {
  readonly code: Random;
  readonly learner: Random;
}

/** Learns the patterns and recounts the errors. */
export function* learn(
  { settings, learner, goal, coding }: Setup,
  given: Patterns,
  maxCycles: number,
  streams: Streams,
): Steps<Outcome> {
  const { patterns, hiddenWeights }: Encoded = coding
    ? yield* encode(given, coding, streams.code)
    : { patterns: given };
  const learned = yield* learner.learn({ ...goal, patterns, maxCycles, random: streams.learner }, settings);
  return { ...learned, ...(learned.recounted ?? recount(patterns, learned.weights, goal)), hiddenWeights };
}
