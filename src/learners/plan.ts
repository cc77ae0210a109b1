/** Whether the options make sense for the learner that they ask for, and for the table. */
import { InputError } from '../core/error.js';
import { named } from '../core/naming.js';
import type { Resolved } from '../core/option.js';
import { listed, mention } from '../core/words.js';
import type { Dataset } from '../data/dataset.js';
import { prepare, type Prepared } from '../data/prepare.js';
import { findColumn, type Table } from '../data/table.js';
import type { Task } from '../model/schema.js';
import { SEARCH_SECONDS } from '../runtime/options.js';
import type { OnStep } from '../runtime/steps.js';
import { constraintList, CUTOFF_OPTIONS, isGiven } from './constraints.js';
import { mergeCuts } from './cuts/given.js';
import { chooseLearner, LEARNERS, type learnerOptions } from './index.js';
import type { Choice, Learner } from './learner.js';
import { DEFAULTS, type Settings } from './options.js';

/** The options of `fit` or `validate`, once checked one by one. */
export type Request = Resolved<typeof learnerOptions> & {
  readonly alternatives?: number;
  readonly time?: string;
};

/** A table ready for its learner. */
export interface Plan extends Prepared {
  readonly learner: Learner;
  readonly settings: Settings;
}

const TARGET_WORDS: Record<string, string> = {
  binary: 'two labels',
  'binary,multiclass': 'labels',
  'binary,regression': 'two labels or numbers',
};

function refusal(option: string, message: string, column?: string): InputError {
  return new InputError(message, { code: 'option', option, column });
}

/** How the user asks for a learner. */
function wordsFor({ choice, model }: Learner): string {
  return choice?.words() ?? named('model', model!.value);
}

function optionsTaken({ takes, searches, options }: Learner): string[] {
  return [...takes, ...(searches ?? CUTOFF_OPTIONS), ...Object.keys(options)];
}

/** The options that only other learners take. */
export function idleOptions(options: Choice): string[] {
  const own = optionsTaken(chooseLearner(options));
  return [...new Set(LEARNERS.flatMap(optionsTaken))].filter((name) => !own.includes(name));
}

/** Refuses an option that the learner would ignore, and the lack of one that it needs. */
function checkOptions(learner: Learner, options: Choice): void {
  const stray = idleOptions(options).find((name) => isGiven(options[name]));
  if (stray) {
    const homes = LEARNERS.filter(
      (other) => optionsTaken(other).includes(stray) && !(stray in other.options && !other.model),
    )
      .map(wordsFor)
      .filter((words) => words !== named(stray));
    const advice = homes.length > 0 ? ` It works with ${listed(homes, 'or')}.` : '';
    throw refusal(stray, `${named(stray)} does not work with ${wordsFor(learner)}.${advice}`);
  }
  const lacking = learner.needs?.filter((name) => !isGiven(options[name])) ?? [];
  if (lacking.length > 0)
    throw refusal(
      lacking[0],
      `${wordsFor(learner)} needs ${listed(
        lacking.map((name) => named(name)),
        'and',
      )}.`,
    );
}

/** Refuses two ways of saying where the label changes. Beside a search for a recall, balanced labels only rescale the loss. */
function checkCutoff({ searches }: Learner, request: Request): void {
  const rivals = searches && request.minRecall !== undefined ? [] : (['classWeight'] as const);
  const [first, second] = [...CUTOFF_OPTIONS, ...rivals].filter((name) => isGiven(request[name]));
  if (second)
    throw refusal(
      second,
      `${named(first)} and ${named(second)} both say which rows to flag. Give one of them.`,
    );
}

function checkTarget({ target }: Dataset, learner: Learner, request: Request): void {
  const { name, task, labels, stray } = target;
  const check = (option: string, subject: string, tasks?: readonly Task[]): void => {
    if (!tasks || tasks.includes(task)) return;
    const fact = `${mention(name)} ${task === 'regression' ? 'is read as a number' : `has ${labels.length} labels`}`;
    const advice = stray ?? `Leave it out, or choose another ${named('target')}.`;
    throw refusal(
      option,
      `${subject} needs a target with ${TARGET_WORDS[tasks.join()]}, but ${fact}. ${advice}`,
      name,
    );
  };
  check('target', wordsFor(learner), learner.targets);
  if (request.classWeight) check('classWeight', named('classWeight'), ['binary', 'multiclass']);
  for (const [option, { targets }] of constraintList)
    if (isGiven(request[option])) check(option, named(option), targets);
}

/** The columns that the options name, as the table spells them. Each must be an input of the right type. */
function spellColumns(table: Table, { columns }: Dataset, request: Request): Partial<Settings> {
  const inputFor = (option: string, typed: string, needsNumbers: boolean): string => {
    const found = findColumn(table, typed, `for ${named(option)}`, option).name;
    const type = columns.find((column) => column.name === found)?.type;
    if (type === 'number' || (type && !needsNumbers)) return found;
    const isIgnored = request.ignore?.some((other) => findColumn(table, other, '').name === found);
    const fact = type
      ? `a category. ${named('ordered')} gives it an order`
      : `not an input${isIgnored ? `: it is given to ${named('ignore')} too` : ''}`;
    throw refusal(
      option,
      `${named(option)} takes ${needsNumbers ? 'numeric ' : ''}inputs, but ${mention(found)} is ${fact}.`,
      found,
    );
  };
  const lists = constraintList.flatMap(([option, { columns: kind }]) => {
    const typed = kind ? (request[option] as readonly string[] | undefined) : undefined;
    return typed
      ? [[option, [...new Set(typed.map((name) => inputFor(option, name, kind === 'numeric')))]] as const]
      : [];
  });
  const spelled: Partial<Settings> = Object.fromEntries(lists);
  const both = spelled.increasing?.find((name) => spelled.decreasing?.includes(name));
  if (both)
    throw refusal(
      'decreasing',
      `${mention(both)} cannot be both ${named('increasing')} and ${named('decreasing')}.`,
      both,
    );
  const cuts =
    request.cuts &&
    Object.entries(request.cuts).map(([typed, list]) => [inputFor('cuts', typed, true), list] as const);
  return { ...spelled, cuts: cuts && mergeCuts(cuts) };
}

export function settingsFor(learner: Learner, request: Request): Settings {
  return { ...request, fanIn: request.fanIn ?? learner.fanIn ?? DEFAULTS.fanIn };
}

export function makePlan(table: Table, request: Request, onStep?: OnStep): Plan {
  const learner = chooseLearner(request);
  checkCutoff(learner, request);
  checkOptions(learner, request);
  const prefersLabels =
    !learner.targets.includes('regression') ||
    [request.classWeight, ...CUTOFF_OPTIONS.map((name) => request[name])].some(isGiven);
  const prepared = prepare(table, { ...request, prefersLabels, onStep });
  checkTarget(prepared.dataset, learner, request);
  return {
    ...prepared,
    learner,
    settings: { ...settingsFor(learner, request), ...spellColumns(table, prepared.dataset, request) },
  };
}

/** The seconds that one fit may take where the user set no limit. */
export function defaultSeconds({ learner, settings }: Pick<Plan, 'learner' | 'settings'>): number {
  return learner.isExact(settings) && !settings.slurm ? SEARCH_SECONDS : Infinity;
}
