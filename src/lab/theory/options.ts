/** The options of `theory`. */
import { runOptions, unusedRunOptions, type Hooks } from '../../runtime/options.js';
import { choice, number, option, positive, whole, type Given } from '../../core/option.js';
import { values } from '../../core/values.js';

const anyNumber = (placeholder: string): ReturnType<typeof number> =>
  number(placeholder, 'a number', () => true);

/** A random one of the weight vectors without errors, their centre of mass, and the most stable of them. */
const RULES = ['gibbs', 'bayes', 'max-margin'] as const;

export type Rule = (typeof RULES)[number];

/** What a quantity can depend on. Each number may also be a list or a range. */
export const argumentOptions = {
  alpha: option(values(positive('ALPHA')), 'the load, in patterns per input'),
  kappa: option(values(anyNumber('KAPPA')), 'the stability, or the margin of the cost (default: 0)'),
  power: option(values(whole('R', 0, 2)), 'the power of the cost (default: 0; for freezing-temperature 2)'),
  temperature: option(
    values(number('T', 'a number from 0 up', (value) => value >= 0)),
    'the temperature (default: 0)',
  ),
  h: option(values(anyNumber('H')), 'the stimulus'),
  n: option(values(whole('N', 1, 1e9)), 'the number of inputs'),
  p: option(values(whole('P', 1, 1e9)), 'the number of patterns'),
  units: option(values(whole('K', 1, 9999)), "the committee's branches (default: 3)"),
  fieldSize: option(values(whole('M', 1, 1000)), 'the inputs per receptive field (default: 2)'),
  fields: option(values(whole('L', 1)), 'the number of receptive fields (default: infinitely many)'),
  ansatz: option(choice('rs', '1rsb'), 'replica symmetry, or one step of breaking it (default: rs)'),
  rule: option(choice(...RULES), 'how a student chooses among the weights without errors (default: gibbs)'),
};

export type Argument = keyof typeof argumentOptions;

export const theoryOptions = {
  ...argumentOptions,
  ...unusedRunOptions,
  timeLimit: runOptions.timeLimit,
};

/** The options of `theory`. docs/reference/lab.md describes them. */
export type TheoryOptions = Given<typeof theoryOptions> & Hooks;

export const QUANTITY_NAMES = [
  'gardner',
  'cover',
  'stimulus-density',
  'binary-entropy',
  'binary-capacity',
  'zero-entropy-temperature',
  'clipped-density',
  'clipped-error',
  'freezing-temperature',
  'committee-capacity',
  'committee-overlap',
  'committee-rsb',
  'committee-freezing',
  'committee-estimate',
  'coding-capacity',
  'generalisation',
  'binary-teacher',
] as const;

/** What `theory` calculates. */
export type Quantity = (typeof QUANTITY_NAMES)[number];
