/** Typed values, as JSON, Parquet and workbooks hold them, to cells. */
import { mention } from '../../core/words.js';
import type { OnStep } from '../../runtime/steps.js';
import { textOf, type Cell } from '../cell.js';
import { withDistinctNames, type Table, type TableColumn } from '../table.js';
import type { Origin } from './layout.js';

/** The name under which pandas saves its row numbers. */
const ROW_INDEX = /^__index_level_\d+__$/;

/** ISO text, in UTC and without the parts that are 0. Undefined for an invalid date. */
export function dateText(date: Date): string | undefined {
  return date.toJSON()?.replace(/((T00:00:00)?\.000)?Z/, '');
}

/** A duration as a cell. */
export function secondsText(seconds: number): string {
  return `${seconds} s`;
}

/** A date becomes its ISO text and a long integer its digits, as they would be in CSV. */
function cellOf(value: unknown): Cell {
  if (value instanceof Date) return dateText(value);
  return typeof value === 'bigint' ? String(value) : (value as Cell);
}

export type TypedColumn = readonly [name: string, values: readonly unknown[], stored?: Float64Array];

export function tableOfColumns(
  all: readonly TypedColumn[],
  rows: number,
  origin: Origin,
  onStep?: OnStep,
): Table {
  const notes: string[] = [];
  const columns = all.flatMap(([name, values, stored], at): TableColumn | [] => {
    onStep?.(at / all.length);
    const cells = values.map(cellOf);
    const isNested = cells.some((cell) => cell instanceof Object);
    if (!isNested && !ROW_INDEX.test(name)) return { name: textOf(name), cells, ...(stored && { stored }) };
    notes.push(`${mention(name)} was left out: it holds ${isNested ? 'lists or objects' : 'row numbers'}.`);
    return [];
  });
  return withDistinctNames({ format: 'halfspace-table', ...origin, fromFile: true, rows, columns, notes });
}
