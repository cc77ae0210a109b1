/** The options that several learners share. Those of one learner alone stand in its record. */
import { choice, number, option, text, whole, type Resolved } from '../core/option.js';
import { columnOptions } from '../data/column-options.js';
import { labelKind } from '../data/options.js';
import { runOptions, SEARCH_SECONDS } from '../runtime/options.js';
import { constraintOptions } from './constraints.js';
import { cutsByColumn } from './cuts/given.js';

export const DEFAULTS = {
  fanIn: 2,
  /** The most items of a checklist, and rules of a network with whole points. */
  checklistItems: 4,
  pointsRules: 10,
  /** The most cuts on a numeric column of a checklist. */
  quantiles: 20,
} as const;

export const columnKind = text('COLUMN');
export const weightOption = option(columnKind, 'a column of row weights');
export const weightKinds = choice('sampling', 'count');

/** What to predict, and from what. Every learner takes these. */
export const tableOptions = {
  target: option(columnKind, 'the column to predict (default: the last)'),
  task: option(
    choice('classify', 'regress'),
    'predict labels or numbers (default: labels if the target is text or has two values)',
  ),
  positive: option(
    labelKind,
    'the positive label (default: a word such as 1, true or yes, else the rarer one)',
  ),
  ...columnOptions,
  weight: weightOption,
  weightKind: option(
    weightKinds,
    'whether only the ratios of the weights matter, or a weight of 3 stands for three rows',
    'sampling',
  ),
  group: option(columnKind, 'rows that share this value, such as a patient, stay on one side of every split'),
};

/** The size and form of a model. A learner takes only those that its record lists. */
export const shapeOptions = {
  fanIn: option(whole('K', 1), `the most features in one rule (default: ${DEFAULTS.fanIn})`),
  maxRules: option(
    whole('N', 1),
    `the most rules in a network, or items in a scorecard or checklist (default: chosen by validation; ${DEFAULTS.checklistItems} for a checklist; ${DEFAULTS.pointsRules} for a network with --points)`,
  ),
  points: option(
    whole('N', 1, 1000),
    "the largest size of an item's whole points (default: 5 with --max-rules, else as many as they need)",
  ),
  classWeight: option(
    choice('balanced'),
    'predict as if the labels were equally common; probabilities keep the real rates',
  ),
  ...constraintOptions,
  quantiles: option(
    whole('N', 1, 10_000),
    `the most cuts to choose from on a numeric column (default: ${DEFAULTS.quantiles} for a checklist; from 4 to 20 for a scorecard, by the number of rows)`,
  ),
  cuts: option(cutsByColumn, 'your own cuts for a column, such as age=40,65; repeat it for each column'),
  bound: option(
    number('B', 'a number from 1e-100 to 1e100', (size) => size >= 1e-100 && size <= 1e100),
    "the most that the sizes of a network's points may add up to; with --gap or --steps (default: 4 with --gap and 2 with --steps; for a numeric target, by its mean and spread)",
  ),
};

export const alternativesOption = option(
  whole('N', 0, 100),
  'also list N near-best rules, checklists or scorecards on other columns',
);

export const fitRunOptions = {
  ...runOptions,
  timeLimit: option(
    runOptions.timeLimit.kind,
    `${runOptions.timeLimit.help} (default: ${SEARCH_SECONDS} for an exact search that is not on Slurm, else none)`,
  ),
};

/** The options as a learner is given them: checked, and with each column's name as the table spells it. */
export type Settings = Resolved<typeof tableOptions & typeof shapeOptions & typeof fitRunOptions> & {
  readonly fanIn: number;
  readonly alternatives?: number;
  readonly checkpoint?: string;
  readonly slurm?: boolean;
};
