/** What a model keeps of its training columns. Of a column that no rule uses it keeps no value. */
import type { CategoryColumn, NumberColumn } from '../data/column.js';
import { levelHash } from '../data/columns/levels.js';
import {
  compact,
  type CategorySpec,
  type ColumnSpec,
  type NumberSpec,
  type Reading,
} from '../data/columns/spec.js';
import { weightedMedian, type Dataset } from '../data/dataset.js';
import type { OnStep } from '../runtime/steps.js';
import type { Unit } from './schema.js';
import { columnsOf } from './unit.js';

/** The weighted share of some rows, to three digits. */
function shareOf(weights: Float64Array, isAmong: (row: number) => boolean): number | undefined {
  let [among, all] = [0, 0];
  for (let row = 0; row < weights.length; row++) {
    all += weights[row];
    if (isAmong(row)) among += weights[row];
  }
  return among > 0 ? Number((among / all).toPrecision(3)) : undefined;
}

function largestSize(values: Float64Array): number {
  return values.reduce((most, value) => (Number.isFinite(value) ? Math.max(most, Math.abs(value)) : most), 0);
}

/** Whether the numbers lie from -1 to 1, and are not all whole. */
function holdsFractions(values: Float64Array): boolean {
  for (let row = 0; row < values.length; row++) if (Math.abs(values[row]) > 1) return false;
  return values.some((value) => value % 1);
}

function numberSpec(
  column: NumberColumn,
  weights: Float64Array,
  isUsed: boolean,
  { exactText }: Reading,
): NumberSpec {
  const { values } = column;
  const { ordered, ...parsing } = column.spec!;
  const spec = {
    ...parsing,
    name: column.name,
    median: undefined,
    missingShare: undefined,
    largest: undefined,
  };
  const missingShare = values.includes(NaN)
    ? shareOf(weights, (row) => Number.isNaN(values[row]))
    : undefined;
  const blanks = missingShare !== undefined;
  const fractions = holdsFractions(values);
  if (!isUsed) {
    const orderedHashes = ordered?.map((level) => levelHash(level, exactText)) ?? spec.orderedHashes;
    return compact({ ...spec, blanks, fractions, orderedHashes });
  }
  const largest = spec.percent && largestSize(values);
  return compact({
    ...spec,
    ordered,
    blanks,
    fractions,
    largest,
    missingShare,
    median: blanks ? undefined : weightedMedian(column, weights),
  });
}

function categorySpec(
  { name, spec, levels, codes }: CategoryColumn,
  weights: Float64Array,
  isUsed: boolean,
): CategorySpec {
  if (!isUsed) return compact({ ...spec!, name, levels: [], spellings: undefined, partial: true });
  const missing = levels.indexOf(null);
  return compact({
    ...spec!,
    name,
    levels: [...levels],
    missingShare: missing < 0 ? undefined : shareOf(weights, (row) => codes[row] === missing),
  });
}

export function columnSpecs(
  { columns, weights }: Dataset,
  rules: readonly Unit[],
  reading: Reading,
  onStep?: OnStep,
): ColumnSpec[] {
  const used = new Set(columnsOf(rules));
  return columns.map((column, at) => {
    onStep?.(at / columns.length);
    return column.type === 'number'
      ? numberSpec(column, weights.values, used.has(column.name), reading)
      : categorySpec(column, weights.values, used.has(column.name));
  });
}

/** The target's spec, if it says more than the target's name and type. */
export function targetColumnOf({ target: { spec, values } }: Dataset): ColumnSpec | undefined {
  if (spec.type === 'category') return spec.missing && spec;
  const largest = spec.percent && largestSize(values);
  return Object.keys(spec).length > 2 ? compact({ ...spec, largest }) : undefined;
}
