/** The kinds of model and the goals that the page offers, as options of `fit`. */
import { cellOptions, checkpointOptions, fileOptions, fitOptions, idleOptions } from '#page';
import type { Choice } from '../form/choices.js';
import { readForm, type Typed } from '../form/typed.js';

interface Preset extends Choice {
  /** The options that it sets, and those that it asks for, with the values that they start from. */
  readonly sets?: Typed;
  readonly asks?: Typed;
}

export const KINDS = {
  simplest: { title: 'Simplest', about: 'Bands, unless a network is clearly more accurate' },
  rule: { title: 'Rule', about: 'One line through a few features, proven best', sets: { model: 'rule' } },
  checklist: {
    title: 'Checklist',
    about: 'At least M of N items, proven best',
    sets: { model: 'checklist' },
  },
  scorecard: {
    title: 'Scorecard',
    about: 'Bands with whole points, proven best if small',
    sets: { model: 'scorecard' },
  },
  network: {
    title: 'Network',
    about: 'A sum of rules: the most accurate, and for any target',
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
  },
  recall: {
    title: 'Catch most positives',
    about: 'With the fewest false alarms',
    asks: { minRecall: '0.9' },
  },
  cost: {
    title: 'Weigh a miss',
    about: 'A missed positive costs several false alarms',
    asks: { missCost: '5' },
  },
  rate: {
    title: 'Flag a share',
    about: 'The riskiest rows, up to a limit',
    asks: { flagRate: '0.2' },
  },
  gap: {
    title: 'Tight proof',
    about: 'Grow until the bound is close; for small tables',
    asks: { bound: '4', gap: '0.005' },
  },
  construct: {
    title: 'Construct',
    about: 'The textbook algorithm, step for step',
    sets: { method: 'construct' },
    asks: { bound: '2', steps: '20' },
  },
} satisfies Record<string, Preset>;

type Goal = keyof typeof GOALS;

const GOALS_OF: Record<Kind, readonly Goal[]> = {
  simplest: ['plain', 'balanced', 'recall', 'cost', 'rate'],
  rule: ['plain', 'balanced', 'recall', 'cost'],
  checklist: ['plain', 'balanced', 'recall', 'cost'],
  scorecard: ['plain', 'balanced', 'recall', 'cost', 'rate'],
  network: ['plain', 'balanced', 'recall', 'cost', 'rate', 'gap', 'construct'],
};

export interface Setting {
  readonly typed: Typed;
  readonly kind: Kind;
  readonly goal: Goal;
}

export const DECLARATIONS = { ...fitOptions, ...fileOptions };

/** The options that say how to read the file, and its cells. */
export const FILE_OPTIONS = Object.keys(fileOptions);
export const CELL_OPTIONS = [...Object.keys(cellOptions), 'exactText', 'numeric', 'special', 'ordered'];

/** What the presets decide, `all`, which is about printing, and what needs a disk. */
const PRESET = [...Object.values<Preset>(KINDS), ...Object.values<Preset>(GOALS)]
  .flatMap(({ sets, asks }) => Object.keys({ ...sets, ...asks }))
  .concat('all', Object.keys(checkpointOptions));

export interface Offer {
  readonly goals: readonly (readonly [Goal, Choice])[];
  /** The chosen goal, or the first where the kind has no such goal. */
  readonly goal: Goal;
  /** What the kind and the goal ask for, with the values that stand if they are left empty. */
  readonly asks: Typed;
  /** The other options that the learner takes. */
  readonly free: readonly string[];
  /** All that is given to `fit`. What was typed for another kind is kept in the setting, and is not here. */
  readonly typed: Typed;
}

export function offerOf({ typed, kind, goal: wanted }: Setting): Offer {
  const goal = GOALS_OF[kind].includes(wanted) ? wanted : 'plain';
  const [first, second]: Preset[] = [KINDS[kind], GOALS[goal]];
  const [sets, asks] = [
    { ...first.sets, ...second.sets },
    { ...first.asks, ...second.asks },
  ];
  const idle = idleOptions(readForm(fitOptions, { ...sets, ...asks }).options);
  const free = Object.keys(DECLARATIONS).filter((name) => !idle.includes(name) && !PRESET.includes(name));
  const given = [...free, ...Object.keys(asks)].map((name) => [name, typed[name] || asks[name] || '']);
  return {
    goals: GOALS_OF[kind].map((key) => [key, GOALS[key]]),
    goal,
    asks,
    free,
    typed: { ...Object.fromEntries(given), ...sets },
  };
}
