/** The kinds of model and the goals that the page offers, as options of `fit`. */
import type { Task } from 'halfspace';
import { columnOptions, fileOptions, fitOptions, idleOptions } from '#page';
import type { Choice } from '../../form/choices.js';
import { readForm, type Typed } from '../../form/typed.js';

interface Preset extends Choice {
  /** The options that it sets, and those that it asks for, with the values that they start from. */
  readonly sets?: Typed;
  readonly asks?: Typed;
  /** What it starts from for a numeric target of this variance, where that differs. */
  readonly asksOfNumber?: (variance: number) => Typed;
  /** The targets that it serves, unless it serves all. */
  readonly tasks?: readonly Task[];
}

export const KINDS = {
  simplest: { title: 'Simplest', about: 'A scorecard, unless a network is clearly more accurate' },
  scorecard: {
    title: 'Scorecard',
    about: 'Bands with points, proven best if you keep it small',
    sets: { model: 'scorecard' },
  },
  checklist: {
    title: 'Checklist',
    about: 'A few items to count, proven best',
    sets: { model: 'checklist' },
  },
  rule: { title: 'Rule', about: 'One line through a few columns, proven best', sets: { model: 'rule' } },
  network: {
    title: 'Network',
    about: 'Many rules: the most accurate, and the longest',
    sets: { model: 'network' },
  },
} satisfies Record<string, Preset>;

export type Kind = keyof typeof KINDS;

const GOALS = {
  plain: { title: 'Best fit', about: 'Every row counts the same' },
  balanced: {
    title: 'Balanced',
    about: 'A rare label counts as much as a common one',
    sets: { classWeight: 'balanced' },
    tasks: ['binary', 'multiclass'],
  },
  recall: {
    title: 'Catch most positives',
    about: 'With the fewest false alarms',
    asks: { minRecall: '0.9' },
    tasks: ['binary'],
  },
  cost: {
    title: 'Weigh a miss',
    about: 'A missed positive costs several false alarms',
    asks: { missCost: '5' },
    tasks: ['binary'],
  },
  rate: {
    title: 'Flag a share',
    about: 'The riskiest rows, up to a limit',
    asks: { flagRate: '0.2' },
    tasks: ['binary'],
  },
  gap: {
    title: 'Tight proof',
    about: 'Grow until the bound is close; for small tables',
    asks: { bound: '', gap: '0.005' },
    asksOfNumber: (variance) => ({ gap: String(Number((variance / 100).toPrecision(1))) }),
  },
  construct: {
    title: 'Construct',
    about: 'The textbook algorithm, step for step',
    sets: { method: 'construct' },
    asks: { bound: '', steps: '20' },
    tasks: ['binary', 'regression'],
  },
} satisfies Record<string, Preset>;

type Goal = keyof typeof GOALS;

const GOALS_OF: Record<Kind, readonly Goal[]> = {
  simplest: ['plain', 'balanced', 'recall', 'cost', 'rate'],
  scorecard: ['plain', 'balanced', 'recall', 'cost', 'rate'],
  checklist: ['plain', 'balanced', 'recall', 'cost'],
  rule: ['plain', 'balanced', 'recall', 'cost'],
  network: ['plain', 'balanced', 'recall', 'cost', 'rate', 'gap', 'construct'],
};

const SIZES_OF: Record<Kind, readonly string[]> = {
  simplest: [],
  scorecard: ['maxRules', 'points'],
  checklist: ['maxRules'],
  rule: ['fanIn'],
  network: ['fanIn', 'maxRules'],
};

/** The options that are folded away. `fit` has others, which need a disk or a terminal. */
const MORE = [
  ...[
    'require',
    'maxColumns',
    'scale',
    'increasing',
    'decreasing',
    'monotone',
    'cuts',
    'quantiles',
    'points',
  ],
  ...['weight', 'weightKind', 'group', 'task', 'alternatives', 'timeLimit', 'threads', 'seed'],
];

/** Every kind takes these. */
const ABOUT_TABLE = ['target', 'positive', ...Object.keys({ ...columnOptions, ...fileOptions })];

export interface Setting {
  readonly typed: Typed;
  readonly kind: Kind;
  readonly goal: Goal;
}

export interface Offer {
  readonly goals: readonly (readonly [Goal, Preset])[];
  /** The chosen goal, or the first where the kind has no such goal. */
  readonly goal: Goal;
  /** What the goal asks for, with the values that stand if they are left empty. */
  readonly asks: Typed;
  /** The other options that the learner takes. */
  readonly sizes: readonly string[];
  readonly more: readonly string[];
  /** All that is given to `fit`. What was typed for another kind is kept in the setting, and is not here. */
  readonly typed: Typed;
}

/** `variance` is that of a numeric target. */
export function offerOf({ typed, kind, goal: wanted }: Setting, variance?: number): Offer {
  const goal = GOALS_OF[kind].includes(wanted) ? wanted : 'plain';
  const [first, second]: Preset[] = [KINDS[kind], GOALS[goal]];
  const sets = { ...first.sets, ...second.sets };
  const asks = {
    ...second.asks,
    ...(variance && typed.task !== 'classify' && second.asksOfNumber?.(variance)),
  };
  const idle = idleOptions(readForm(fitOptions, { ...sets, ...asks }).options);
  const sizes = SIZES_OF[kind].filter((name) => !idle.includes(name));
  const more = MORE.filter((name) => !idle.includes(name) && !sizes.includes(name));
  const names = [...ABOUT_TABLE, ...sizes, ...more, ...Object.keys(asks)];
  return {
    goals: GOALS_OF[kind].map((key) => [key, GOALS[key]]),
    goal,
    asks,
    sizes,
    more,
    typed: { ...Object.fromEntries(names.map((name) => [name, typed[name] || asks[name] || ''])), ...sets },
  };
}
