/** What a user should hear about a fit before trusting it. */
import type { Model, ProofBase } from '../model/schema.js';
import { CUTOFF_OPTIONS, type StoredConstraints } from '../learners/constraints.js';
import type { Proven } from '../learners/learner.js';
import type { Settings } from '../learners/options.js';
import { columnsOf } from '../model/unit.js';
import { percent } from '../core/layout.js';
import { counted, mention, mentionSome } from '../core/words.js';
import { constantAnswer, type Dataset } from '../data/dataset.js';
import { checkLeakage } from './leakage.js';
import { named } from '../core/naming.js';
import type { NumberColumn } from '../data/column.js';
import { nameKey } from '../data/table.js';
import { rankValues } from '../core/numeric/ranks.js';
import type { OnStep } from '../runtime/steps.js';

/** A card's choice among fewer columns than this is not worth a warning, however few the rows. */
const FEW_COLUMNS = 10;
/** The fewest errors on a rare label often mean a recall below this. */
const LOW_RECALL = 0.25;
/** Whole numbers up to the first may be codes, in a table with at least the second number of rows. */
const [MOST_CODES, CODED_ROWS] = [9, 200];

function columnWarnings({ rules }: Model, dataset: Dataset, onStep?: OnStep): string[] {
  const used = new Set(columnsOf(rules));
  return dataset.columns.flatMap((column, at) => {
    onStep?.(at / dataset.columns.length);
    const suspicion = used.has(column.name) && checkLeakage(column, dataset);
    return suspicion
      ? `The model uses ${mention(column.name)}, which ${suspicion}: ${named('ignore')} leaves it out.`
      : [];
  });
}

/** Whether a column holds just a few small whole numbers in a row, as the codes of a category do. */
function looksCoded({ values, spec }: NumberColumn): boolean {
  const isSmall = (value: number): boolean =>
    Number.isNaN(value) || (Number.isInteger(value) && value >= 0 && value <= MOST_CODES);
  if (values.length < CODED_ROWS || spec?.ordered || spec?.dates || spec?.unit || !values.every(isSmall))
    return false;
  const codes = rankValues(values).distinct;
  return codes.length > 2 && Math.max(...codes) <= codes.length + 1;
}

function codesWarning({ rules }: Model, dataset: Dataset, settings: Settings): string | undefined {
  const { numeric = [], increasing = [], decreasing = [], cuts = {} } = settings;
  const amounts = [...numeric, ...increasing, ...decreasing, ...Object.keys(cuts)];
  const [used, known] = [new Set(columnsOf(rules)), new Set(amounts.map(nameKey))];
  const names = dataset.columns
    .filter(
      (column) =>
        used.has(column.name) &&
        !known.has(nameKey(column.name)) &&
        column.type === 'number' &&
        looksCoded(column) &&
        !checkLeakage(column, dataset),
    )
    .map(({ name }) => name);
  if (names.length === 0) return undefined;
  return `The model takes the few whole numbers of ${mentionSome(names, 8)} for amounts. Give a column to ${named('categorical')} if they are codes, and to ${named('numeric')} if they are not.`;
}

function answerWarning({
  rules,
  output,
  proof,
  training: { quality },
}: Proven<ProofBase & StoredConstraints & { balanced?: boolean }>): string | undefined {
  if (!('errors' in quality && 'labels' in output)) return undefined;
  const positive = mention(String(output.labels[1]));
  const { recall = null } = quality;
  const asked = CUTOFF_OPTIONS.find((name) => proof[name] !== undefined);
  const isLow =
    recall !== null && recall < LOW_RECALL && output.type === 'count' && !asked && !proof.balanced;
  if (recall === 0 || isLow) {
    const advice = asked
      ? `To flag more rows, raise ${named(asked)}.`
      : `To make a miss cost more, give ${named('minRecall')}, such as 0.8, or ${named('missCost')}.`;
    if (recall > 0) return `The model finds only ${percent(recall)} of the rows with ${positive}. ${advice}`;
    return `The model finds no positives: it never rightly predicts ${positive}. ${advice}`;
  }
  if (rules.length > 0 || !proof.minRecall) return undefined;
  return `The model always predicts ${positive}: nothing else was found that meets ${named('minRecall')} with fewer false alarms.`;
}

/** Construct has no free intercept, and takes many steps to reach a mean that is large beside the spread. */
function stepsWarning({ proof, training: { quality } }: Model): string | undefined {
  if (!('steps' in proof && 'r2' in quality && quality.r2! < 0)) return undefined;
  return `The model fits the training rows worse than a constant does. Raise ${named('steps')}, or change ${named('bound')}.`;
}

/** With more columns than rows of the rarer label, some column fits by chance. */
function widthWarning(
  { rules, training: { quality } }: Model,
  { rows, columns, target }: Dataset,
): string | undefined {
  if (rules.length === 0) return undefined;
  const width = counted(columns.length, 'column');
  if ('errors' in quality && quality.errors === 0 && columns.length >= rows)
    return `With ${width} and only ${counted(rows, 'row')}, a perfect fit is likely overfitting. Check it with validate.`;
  const counts = target.labels.map(() => 0);
  for (let row = 0; row < rows && counts.length > 0; row++) counts[target.values[row]]++;
  const fewest = Math.min(rows, ...counts);
  if (columns.length < Math.max(fewest, FEW_COLUMNS)) return undefined;
  const which = counts.length > 0 ? ` of ${mention(String(target.labels[counts.indexOf(fewest)]))}` : '';
  return `With ${width} and only ${counted(fewest, 'row')}${which}, the model is likely overfitting. Check it with validate.`;
}

/** Only a fit's own `settings` show which columns the user knows to be amounts, so without them none is questioned. */
export function warningsFor(model: Model, dataset: Dataset, settings?: Settings, onStep?: OnStep): string[] {
  const { target } = dataset;
  const answer = constantAnswer(dataset);
  if (answer !== undefined) {
    return [
      `${mention(target.name)} is ${mention(String(target.labels[answer] ?? answer))} in every row that counts, so there is nothing to learn.`,
    ];
  }
  return [
    ...columnWarnings(model, dataset, onStep),
    settings && codesWarning(model, dataset, settings),
    answerWarning(model),
    stepsWarning(model),
    widthWarning(model, dataset),
  ].filter((warning) => warning !== undefined);
}
