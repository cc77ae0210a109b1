/** Which learner the options ask for, and whether they make sense together and for the table. */
import { InputError } from '../model/error.js';
import type { Proof } from '../model/format.js';
import { flagOf } from '../model/option.js';
import { findColumn, tableOf, type Data } from '../model/table.js';
import { listed, mention } from '../model/words.js';
import type { Dataset } from '../table/dataset.js';
import { prepare, type Prepared } from '../table/prepare.js';
import { SEARCH_SECONDS, type Settings } from './options.js';

type Method = Proof['method'];

interface Learner {
  /** How the user asked for it. */
  readonly name: string;
  readonly needs: readonly (keyof Settings)[];
  readonly takes: readonly (keyof Settings)[];
}

const LEARNERS: Record<Method, Learner> = {
  network: {
    name: 'the default network',
    needs: [],
    takes: ['maxRules', 'increasing', 'decreasing', 'classWeight'],
  },
  rule: { name: '--model rule', needs: [], takes: [] },
  construct: { name: '--method construct', needs: ['method', 'bound', 'steps'], takes: [] },
  corrective: { name: '--gap', needs: ['bound', 'gap'], takes: [] },
};

function isGiven(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : value !== undefined;
}

export function methodOf({ model, method, gap }: Settings): Method {
  if (model === 'rule') return 'rule';
  return method ?? (gap === undefined ? 'network' : 'corrective');
}

/** Refuses an option that the learner would ignore, and the lack of one that it needs. */
export function checkSettings(settings: Settings): void {
  const learner = LEARNERS[methodOf(settings)];
  const uses = ({ needs, takes }: Learner): (keyof Settings)[] => [...needs, ...takes];
  const all = Object.values(LEARNERS);
  const stray = all.flatMap(uses).find((name) => isGiven(settings[name]) && !uses(learner).includes(name));
  if (stray) {
    const homes = all
      .filter((other) => uses(other).includes(stray))
      .map(({ name }) => name)
      .filter((name) => !name.startsWith(flagOf(stray)));
    const advice = homes.length > 0 ? ` It works with ${listed(homes, 'or')}.` : '';
    throw new InputError(`${flagOf(stray)} does not work with ${learner.name}.${advice}`);
  }
  const lacking = learner.needs.filter((name) => !isGiven(settings[name])).map(flagOf);
  if (lacking.length > 0) throw new InputError(`${learner.name} needs ${listed(lacking, 'and')}.`);
}

/** The seconds that one fit may take where the user set no limit. The default network's work is finite. */
export function defaultSeconds(settings: Settings): number {
  return methodOf(settings) === 'network' ? Infinity : SEARCH_SECONDS;
}

function checkTarget({ target }: Dataset, settings: Settings): void {
  const { task, labels } = target;
  if (task === 'binary') return;
  const method = methodOf(settings);
  const fact = `${mention(target.name)} ${task === 'regression' ? 'is read as a number' : `has ${labels.length} labels`}`;
  const refuse = (subject: string, needs: string): never => {
    throw new InputError(
      `${subject} needs a target with ${needs}, but ${fact}. Leave it out, or choose another --target.`,
    );
  };
  if (method === 'rule') refuse(LEARNERS.rule.name, 'two labels');
  if (task === 'regression') {
    if (settings.classWeight) refuse('--class-weight', 'labels');
    return;
  }
  if (method === 'construct') refuse(LEARNERS.construct.name, 'two labels or numbers');
  for (const name of ['increasing', 'decreasing'] as const) {
    if (isGiven(settings[name])) refuse(flagOf(name), 'two labels or numbers');
  }
}

/** A table ready for a learner, and the settings with each column's name as the table spells it. */
export interface Plan extends Prepared {
  readonly settings: Settings;
}

export function planOf(data: Data, settings: Settings & { readonly time?: string }): Plan {
  checkSettings(settings);
  const table = tableOf(data);
  const prefersLabels = settings.model === 'rule' || settings.classWeight !== undefined;
  const prepared = prepare(table, { ...settings, prefersLabels });
  checkTarget(prepared.dataset, settings);
  const [increasing, decreasing] = (['increasing', 'decreasing'] as const).map((direction) =>
    (settings[direction] ?? []).map((typed) => {
      const { name } = findColumn(table, typed, `for --${direction}`);
      const type = prepared.dataset.columns.find((column) => column.name === name)?.type;
      if (type === 'number') return name;
      throw new InputError(
        `--${direction} takes numeric inputs, but ${mention(name)} is ${type ? 'a category' : 'not an input'}.`,
      );
    }),
  );
  const both = increasing.find((name) => decreasing.includes(name));
  if (both) throw new InputError(`${mention(both)} cannot be both --increasing and --decreasing.`);
  return { ...prepared, settings: { ...settings, increasing, decreasing } };
}
