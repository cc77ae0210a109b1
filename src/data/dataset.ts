import { tallyValues } from '../core/numeric/ranks.js';
import { divideRows, findExtreme, pickRows } from '../core/numeric/rows.js';
import { sumOf } from '../core/numeric/sums.js';
import type { Column, Frame, NumberColumn } from './column.js';
import { isOrdered, type ColumnSpec, type Label } from './columns/spec.js';

/** Whether only the ratios of row weights matter, or a weight of 3 stands for three rows. */
export type WeightKind = 'sampling' | 'count';

/** The right answers. */
export interface Truth {
  /** Each row's number, or the index of its label. */
  readonly values: Float64Array;
  readonly weights: Float64Array;
  readonly weightKind: WeightKind;
}

export interface Target {
  readonly name: string;
  readonly task: 'binary' | 'multiclass' | 'regression';
  /** The classes, negative first where there are two. A binary target may have only one. Empty for regression. */
  readonly labels: readonly Label[];
  /** Each row's number, or its index in `labels`. Never missing. */
  readonly values: Float64Array;
  /** How its cells were read. That of labels lists no levels. */
  readonly spec: ColumnSpec;
  /** A sentence on a rare third value, without which it would have two labels. */
  readonly stray?: string;
}

/** A table made ready for learning. Its `columns` are the inputs alone, and it has at least one row. */
export interface Dataset extends Frame {
  readonly target: Target;
  /** Row weights: none missing or negative, not all zero, and all 1 unless the user gave some. */
  readonly weights: NumberColumn;
  readonly weightKind: WeightKind;
  /** Rows with the same number must stay on the same side of any validation split. */
  readonly groups?: Int32Array;
}

function selectNumbers(column: NumberColumn, rows: Int32Array): NumberColumn {
  const values = pickRows(column.values, rows);
  const typed = new Map<number, string>();
  for (let to = 0; column.typed && to < rows.length; to++) {
    const text = column.typed.get(rows[to]);
    if (text !== undefined) typed.set(to, text);
  }
  const states = column.states && rows.map((row) => column.states![row]);
  return { ...column, values, states, typed: typed.size > 0 ? typed : undefined };
}

export function selectColumn(column: Column, rows: Int32Array): Column {
  if (column.type === 'number') return selectNumbers(column, rows);
  return { ...column, codes: rows.map((row) => column.codes[row]) };
}

/** The given rows of a dataset, in the given order. Levels and labels stay listed though no row has them. */
export function selectRows(dataset: Dataset, rows: Int32Array): Dataset {
  const { columns, target, weights, weightKind, groups } = dataset;
  return {
    rows: rows.length,
    columns: columns.map((column) => selectColumn(column, rows)),
    target: { ...target, values: pickRows(target.values, rows) },
    weights: selectNumbers(weights, rows),
    weightKind,
    groups: groups && rows.map((row) => groups[row]),
  };
}

/** The right answers of a dataset, to measure predictions against. */
export function truthOf({ target, weights, weightKind }: Dataset): Truth {
  return { values: target.values, weights: weights.values, weightKind };
}

/** The target's value, if it is the same in every row that has weight. */
export function constantAnswer({ target: { values }, weights }: Dataset): number | undefined {
  const first = values[weights.values.findIndex((weight) => weight > 0)];
  return values.every((value, row) => value === first || weights.values[row] === 0) ? first : undefined;
}

/**
 * The weighted median of a column's numbers, or undefined if it has none. An infinite one is the largest double. Where two values share the middle it
 * is their mean or, for dates and ordered levels, the lower one.
 */
export function weightedMedian({ values, spec }: NumberColumn, weights: Float64Array): number | undefined {
  const largest = findExtreme(weights, -1);
  const { distinct, masses } = tallyValues(values, largest === 1 ? weights : divideRows(weights, largest));
  const [total, tie] = [sumOf(masses), 1e-13 * values.length];
  let [at, upTo] = [0, masses[0]];
  while (upTo - (total - upTo) < -tie) upTo += masses[++at];
  const [lower, upper = lower] = distinct.subarray(at, at + 2);
  const isBetween =
    !(spec && (spec.dates || isOrdered(spec))) && lower !== upper && upTo - (total - upTo) <= tie;
  const median = isBetween ? Number((lower / 2 + upper / 2).toPrecision(15)) : lower;
  if (Number.isFinite(median) || distinct.length === 0) return median;
  return median > 0 ? Number.MAX_VALUE : median < 0 ? -Number.MAX_VALUE : 0;
}
