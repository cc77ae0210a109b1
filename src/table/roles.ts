/** The columns that are not inputs: row weights, groups and times. */
import { textOf } from '../model/cell.js';
import type { NumberColumn } from '../model/column.js';
import type { Reading } from '../model/format.js';
import { tally } from '../model/levels.js';
import { isNumber, readNumbers } from '../model/numbers.js';
import { tableError, type Table, type TableColumn } from '../model/table.js';
import { mention } from '../model/words.js';

const ISO_DATE = /^(\d{4}-\d\d(?:-\d\d)?)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;

/** The weights of a column, or 1 for each row without one. */
export function readWeights(table: Table, column: TableColumn | undefined, reading: Reading): NumberColumn {
  if (!column) return { type: 'number', name: '', values: new Float64Array(table.rows).fill(1) };
  const advice = 'Every row needs a weight of 0 or more.';
  const weights = readNumbers(table, column, { ...reading, missing: [] }, advice);
  const { name, values } = weights;
  const row = values.findIndex((weight) => !(weight >= 0));
  if (row >= 0) {
    const problem = values[row] < 0 ? `the weight ${values[row]} is negative` : 'the weight is blank';
    throw tableError(table, `${problem}. ${advice}`, { row, column: name });
  }
  const total = values.reduce((sum, weight) => sum + weight, 0);
  if (total === 0) throw tableError(table, 'every weight is 0.', { column: name });
  if (total === Infinity) throw tableError(table, 'the weights are too large to add up.', { column: name });
  return weights;
}

/** A number for each row's group. */
export function readGroups(table: Table, column: TableColumn, reading: Reading): Int32Array {
  const { tallies, codes } = tally(table, column, { ...reading, missing: [] });
  const blank = tallies.find(({ key }) => key === null);
  if (!blank) return codes;
  throw tableError(table, 'the group is blank. Every row needs one.', {
    row: blank.row,
    column: column.name,
  });
}

/** Milliseconds since 1970. A time without an offset counts as UTC, so that every machine agrees. */
function timeOf(text: string): number {
  const [, day, time = '00:00', offset = 'Z'] = ISO_DATE.exec(text) ?? [];
  return day ? Date.parse(`${day}T${time}${offset}`) : NaN;
}

/** Each row's time, from a column of numbers or of ISO dates. */
export function readTimes(table: Table, column: TableColumn, reading: Reading): Float64Array {
  const advice = 'Times must be all numbers, or all dates such as 2024-03-31 or 2024-03-31T14:30.';
  const { name, cells } = column;
  const times = isNumber(textOf(cells[0]))
    ? readNumbers(table, column, reading, advice).values
    : Float64Array.from(cells, (cell) => timeOf(textOf(cell)));
  const row = times.findIndex(Number.isNaN);
  if (row < 0) return times;
  throw tableError(table, `${mention(textOf(cells[row]))} is not a time. ${advice}`, { row, column: name });
}
