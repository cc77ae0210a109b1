/** Columns that a model should probably not be using: identifiers, and those that give the answer away. */
import type { Column, NumberColumn } from '../data/column.js';
import { rankValues } from '../core/numeric/ranks.js';
import { centred, weightedSum } from '../core/numeric/sums.js';
import type { Dataset, Target } from '../data/dataset.js';

/** In fewer rows than these, a column may count upwards, or match the target, by chance. */
const COUNTING_ROWS = 20;
const MATCHING_ROWS = 100;
/** A column gives the answer away if it leaves at most this share of a constant model's errors, or of its variance. */
const LEFT_BY_LEAK = 0.01;
/** A category is judged only if its levels have this many rows on average. */
const ROWS_PER_LEVEL = 10;

const IDENTIFIER = /(^|[^a-z])(id|uid|key|mrn|no|nr|num|number|index|serial)($|[^a-z])/;

function numbersRows({ values }: NumberColumn): boolean {
  return values.length >= COUNTING_ROWS && values.every((value, row) => value === values[0] + row);
}

/** Whole numbers that all differ, under a name such as "patient_id" or with none left out. */
function identifiesRows({ name, values }: NumberColumn, distinct: Float64Array): boolean {
  if (values.length < COUNTING_ROWS || distinct.length < values.length) return false;
  const isNamed = IDENTIFIER.test(name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase());
  return (
    distinct.every(Number.isInteger) && (isNamed || distinct.at(-1)! - distinct[0] === distinct.length - 1)
  );
}

/** By group and label, the number of rows. The groups go from -1 up to but not including `count`. */
function countLabels(groups: Int32Array, count: number, { values, labels }: Target): Int32Array {
  const counts = new Int32Array((count + 1) * labels.length);
  for (let row = 0; row < groups.length; row++)
    counts[(groups[row] + 1) * labels.length + (values[row] | 0)]++;
  return counts;
}

/** The errors left by giving each group of rows its commonest label. */
function errorsBy(groups: Int32Array, count: number, target: Target): number {
  const [counts, width] = [countLabels(groups, count, target), target.labels.length];
  let errors = groups.length;
  for (let start = 0; start < counts.length; start += width)
    errors -= Math.max(...counts.subarray(start, start + width));
  return errors;
}

/** The errors left by the best cut on a column for two labels, with the missing values on their better side. */
function errorsByCut(ranks: Int32Array, count: number, target: Target): number {
  const counts = countLabels(ranks, count, target);
  // The extremes, over the cuts, of the negatives less the positives below the cut.
  let [least, most, negatives, positives] = [0, 0, 0, 0];
  for (let at = 2; at < counts.length; at += 2) {
    negatives += counts[at];
    positives += counts[at + 1];
    least = Math.min(least, negatives - positives);
    most = Math.max(most, negatives - positives);
  }
  return Math.min(negatives - most, positives + least) + Math.min(counts[0], counts[1]);
}

/** The share of a numeric target's variance that a straight line in a column leaves. */
function varianceLeft({ values }: NumberColumn, { target }: Dataset): number {
  const [x, y] = [centred(values), centred(target.values)];
  return 1 - weightedSum(x, y) ** 2 / weightedSum(x, x) / weightedSum(y, y);
}

/** `groups` has the rank of each row's level or number, of which there are `count`. */
function givesAway(column: Column, groups: Int32Array, count: number, dataset: Dataset): boolean {
  const { rows, target } = dataset;
  if (rows < MATCHING_ROWS) return false;
  if (target.task === 'regression')
    return column.type === 'number' && varianceLeft(column, dataset) <= LEFT_BY_LEAK;
  const allowed = LEFT_BY_LEAK * errorsBy(new Int32Array(rows), 1, target);
  if (column.type === 'number' && target.task === 'binary')
    return errorsByCut(groups, count, target) <= allowed;
  return (
    (count + +groups.includes(-1)) * ROWS_PER_LEVEL <= rows && errorsBy(groups, count, target) <= allowed
  );
}

/** What suggests leakage in a column, to follow "which". */
export function checkLeakage(column: Column, dataset: Dataset): string | undefined {
  const isCount = column.type === 'number' && !column.spec?.dates && !column.spec?.ordered;
  const { distinct, ranks } = rankValues(
    column.type === 'number' ? column.values : new Float64Array(column.codes),
  );
  if (isCount && numbersRows(column)) return 'only numbers the rows. That is likely a leak';
  if (isCount && identifiesRows(column, distinct))
    return 'looks like an identifier. What it says of these rows is likely chance or a leak';
  return givesAway(column, ranks, distinct.length, dataset)
    ? 'all but gives the answer by itself. If it is known only after the outcome, that is a leak'
    : undefined;
}
