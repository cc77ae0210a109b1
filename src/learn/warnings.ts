/** What a user should hear about a fit before trusting it. */
import type { Column } from '../model/column.js';
import type { Model } from '../model/format.js';
import { counted, mention } from '../model/words.js';
import type { Dataset } from '../table/dataset.js';

/** In fewer rows than this, a column may count upwards by chance. */
const COUNTING_ROWS = 20;

function numbersRows(column: Column): boolean {
  if (column.type !== 'number' || column.values.length < COUNTING_ROWS) return false;
  return column.values.every((value, row, values) => value === values[0] + row);
}

function leakWarnings({ rules }: Model, { columns }: Dataset): string[] {
  const used = new Set(rules.flatMap(({ terms }) => terms.map(({ column }) => column)));
  return columns
    .filter((column) => used.has(column.name) && numbersRows(column))
    .map(
      ({ name }) =>
        `The model uses ${mention(name)}, which only numbers the rows. That is likely a leak: --ignore leaves it out.`,
    );
}

function fitWarning(
  { rules, output, proof, training }: Model,
  { rows, columns, target, weights }: Dataset,
): string | undefined {
  const answers = target.values.filter((_, row) => weights.values[row] > 0);
  if (answers.every((value) => value === answers[0])) {
    return `${mention(target.name)} is ${mention(String(target.labels[answers[0]] ?? answers[0]))} in every row that counts, so there is nothing to learn.`;
  }
  const { quality } = training;
  if (!('errors' in quality && 'labels' in output)) return undefined;
  if (quality.recall === 0) {
    const advice =
      proof.method === 'network'
        ? '--class-weight balanced lowers the bar for it.'
        : 'To make a miss cost more, give those rows a larger --weight.';
    return `The model finds no positives: it never rightly predicts ${mention(String(output.labels[1]))}. ${advice}`;
  }
  if (quality.errors > 0 || rules.length === 0 || columns.length < rows) return undefined;
  return `With ${counted(columns.length, 'column')} and only ${counted(rows, 'row')}, a perfect fit is likely overfitting. Check it with validate.`;
}

export function warningsOf(model: Model, dataset: Dataset): string[] {
  return [...leakWarnings(model, dataset), fitWarning(model, dataset) ?? []].flat();
}
