/** What the page calls each option. Its controls bear these labels, and the library's messages quote them. */
import { type OptionNamer, printable, suggestionText } from '#page';

/** The others are labelled with the words of their names. */
const LABELS: Readonly<Record<string, string>> = {
  target: 'Outcome',
  positive: 'Positive label',
  model: 'Kind',
  classWeight: 'Goal',
  method: 'Goal',
  fanIn: 'Features per rule',
  maxRules: 'Most rules or items',
  ignore: 'Read as: left out',
  categorical: 'Read as: category',
  numeric: 'Read as: number',
  missing: 'Missing values',
  special: 'Special codes',
  ordered: 'Order of levels',
  header: 'Header row',
  decimal: 'Decimal mark',
  percent: 'Percentages',
  points: 'Most points per item',
  minRecall: 'Share to catch',
  missCost: 'Cost of a miss',
  flagRate: 'Share to flag',
  require: 'Must use',
  maxColumns: 'Most columns',
  cuts: 'Your own edges',
  quantiles: 'Edges to try',
  scale: 'Lender’s scale',
  weight: 'Row weights',
  group: 'Keep together',
  task: 'Type of outcome',
  by: 'Subgroups by',
  byCuts: 'Subgroup edges',
  keep: 'Columns to copy',
  learner: 'Learners',
  n: 'Sizes N',
  alpha: 'Loads α',
  maxCycles: 'Learning time',
};

export function labelFor(name: string): string {
  return (
    LABELS[name] ??
    name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
  );
}

/** A control in a message, with a value as it is typed there: “Date order: dmy”. */
export const asControl: OptionNamer = (name, value) =>
  `“${labelFor(name)}${value === undefined ? '' : `: ${printable(suggestionText(value))}`}”`;

/** Splits a message so that every second part is what `asControl` put between its quotes. */
export const CONTROL = /“([^“”]+)”/;
