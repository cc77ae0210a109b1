/** The options of the hardness functions. */
import { runOptions, SEARCH_SECONDS, unusedRunOptions, type Hooks } from '../runtime/options.js';
import { cellOptions, labelKind } from '../data/options.js';
import { between, choice, list, number, option, text, toggle, whole, type Given } from '../core/option.js';

export const PROBLEMS = ['vertex-cover', 'colouring'] as const;

/** A problem on graphs that reduces to learning. */
export type GraphProblem = (typeof PROBLEMS)[number];

const column = text('COLUMN');

const pointOptions = {
  ignore: option(list('COLUMNS', column), 'columns to leave out'),
  decimal: cellOptions.decimal,
};

export const sampleOptions = {
  target: option(column, 'the column of labels (default: the last)'),
  positive: option(labelKind, 'the label on which to fire (default: 1, true or yes, else the rarer one)'),
  ...pointOptions,
};

const searchOptions = {
  ...unusedRunOptions,
  seed: runOptions.seed,
  timeLimit: option(
    runOptions.timeLimit.kind,
    'stop after this long, with the bounds so far',
    SEARCH_SECONDS,
  ),
};

export const solveOptions = {
  list: option(toggle, 'also list the inseparable sets of rows on which the lower bound rests', false),
  ...searchOptions,
};

const fanIn = option(whole('K', 0), 'the most weights that are not 0 (default: any number)');

export const dichotomiesOptions = {
  fanIn,
  list: option(toggle, 'also list each dichotomy, with a unit that makes it', false),
  ...pointOptions,
  ...searchOptions,
  seed: unusedRunOptions.seed,
};

export const fitOptions = {
  errors: option(whole('K', 0), 'the most rows that the perceptron may get wrong', 0),
  fanIn,
  ...sampleOptions,
  ...solveOptions,
};

/** The check of Theorem 25.4's polygon takes time as the cube of its sides. */
export const MOST_SIDES = 32;

export const reduceOptions = {
  output: option(
    choice('and', 'threshold'),
    'the output unit of the networks that a colouring is reduced to: an AND, or any threshold function',
    'and',
  ),
  units: option(
    whole('K', 1),
    `the number of colours and of hidden units, from 3 to ${MOST_SIDES}, which a threshold output needs`,
  ),
};

export const consistentOptions = {
  units: option(whole('K', 1), 'the most hidden units (required)'),
  output: option(choice('and', 'threshold'), 'the output unit: an AND, or any threshold function', 'and'),
  ...sampleOptions,
  ...solveOptions,
};

const probability = number('D', 'a number above 0 and below 1', (value) => value > 0 && value < 1);

export const samplesOptions = {
  features: option(whole('N', 1), 'the number of features to choose from (required)'),
  fanIn: option(whole('K', 1, 10_000), 'the most features in the rule', 2),
  epsilon: option(between('E', 1e-6, 1), "by how much the rule's error rate may exceed the best rule's"),
  delta: option(
    probability,
    'the probability that it does so by more (default: 0.05, unless it is the one asked for)',
  ),
  rows: option(whole('M', 1), 'the rows at hand, to ask for --epsilon or --delta instead'),
};

export const learningOptions = {
  errors: fitOptions.errors,
  delta: option(probability, 'the probability that a no is wrong', 0.05),
  ...sampleOptions,
  seed: runOptions.seed,
};

/** The options of `dichotomies`. docs/reference/hardness.md describes them. */
export type DichotomiesOptions = Given<typeof dichotomiesOptions> & Hooks;

/** The options of `fit`. docs/reference/hardness.md describes them. */
export type FitOptions = Given<typeof fitOptions> & Hooks;

/** The options of `consistent`. docs/reference/hardness.md describes them. */
export type ConsistentOptions = Given<typeof consistentOptions> & Hooks;

/** The options of `reduce`, and of the maps between colourings and networks. docs/reference/hardness.md describes them. */
export type ReduceOptions = Given<typeof reduceOptions>;

/** The options of `solve`. docs/reference/hardness.md describes them. */
export type SolveOptions = Given<typeof solveOptions> & Hooks;

/** The options of `samples`. docs/reference/hardness.md describes them. */
export type SamplesOptions = Given<typeof samplesOptions>;

/** The options of `fitByLearning`. docs/reference/hardness.md describes them. */
export type LearningOptions = Given<typeof learningOptions>;
