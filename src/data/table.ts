/** A table of cells that have no types yet, and the shapes in which a caller may give one. */
import { closest } from 'fastest-levenshtein';
import { keyOf, textOf, type Cell } from './cell.js';
import { InputError, type ErrorDetails } from '../core/error.js';
import { mention, printable } from '../core/words.js';

export interface TableColumn {
  readonly name: string;
  readonly cells: ArrayLike<Cell>;
  /**
   * Where a file holds a bare number and gives it a meaning by its format or type, the cell has the meaning ("45%",
   * "5400 s", "2024-03-01") and this has the number (0.45, 5.4e12, 45352). It is NaN in the other rows.
   */
  readonly stored?: Float64Array;
}

/** A row that looks like no case of the table, such as a total or a second header. */
export interface Aside {
  /** Its index among the table's rows. */
  readonly row: number;
  /** Follows "Row 7 is": "a total". */
  readonly kind: string;
}

/** A column that has a suffix, because an earlier one has its `original` name. */
export interface Repeat {
  readonly name: string;
  readonly original: string;
}

/** What `parseTable` returns. Pass it on as it is: its fields are not part of the API. */
export interface Table {
  readonly format: 'halfspace-table';
  readonly rows: number;
  readonly columns: readonly TableColumn[];
  /** What the reader skipped. */
  readonly notes: readonly string[];
  /** Learning and measuring leave these rows out, with a note. `predict` answers every row. */
  readonly asides?: readonly Aside[];
  /** Learning leaves out those that are mere copies. A model may need any of them. */
  readonly repeats?: readonly Repeat[];
  /** The file's name, for messages. */
  readonly source?: string;
  readonly separator?: string;
  /** The name of the workbook's sheet that it is. */
  readonly sheet?: string;
  /** A file's labels are text whatever its format, so that one table gives one model. */
  readonly fromFile?: boolean;
  /** Each row's number as a spreadsheet would show it. Without them, rows count from 1. */
  readonly rowNumbers?: readonly number[];
}

/** A table: an array of records, an object of columns of equal length, or the result of `parseTable`. */
export type Data = readonly object[] | Readonly<Record<string, ArrayLike<Cell>>> | Table;

/** What an error in a table is about. Here `row` is an index, and the code is `cell` where a row and a column are given. */
export type Place = Partial<ErrorDetails>;

/** A row's number as the user sees it. */
export function rowNumber({ rowNumbers }: Pick<Table, 'rowNumbers'>, row: number): number {
  return rowNumbers?.[row] ?? row + 1;
}

/** An error that starts with its place: `visits.csv, row 7, column "age": ...`. */
export function tableError(
  table: Pick<Table, 'source' | 'rowNumbers'>,
  problem: string,
  { row: index, column, option, code }: Place = {},
): InputError {
  const row = index === undefined ? undefined : rowNumber(table, index);
  const place = [
    printable(table.source ?? 'The table'),
    ...(row === undefined ? [] : [`row ${row}`]),
    ...(column === undefined ? [] : [`column ${mention(column)}`]),
  ];
  code ??= place.length === 3 ? 'cell' : 'table';
  return new InputError(`${place.join(', ')}: ${problem}`, { code, option, column, row });
}

export function tableOf(data: Data): Table {
  if (typeof data !== 'object' || data === null || ArrayBuffer.isView(data)) {
    throw new InputError('A table is an array of records or an object of columns. For CSV, use parseTable.', {
      code: 'table',
    });
  }
  if ((data as Table).format === 'halfspace-table') return data as Table;
  const entries = Array.isArray(data) ? columnsOfRecords(data) : Object.entries(data);
  const columns = entries.map(([name, cells]) => ({ name: textOf(name), cells: cells as ArrayLike<Cell> }));
  const rows = Array.isArray(data) ? data.length : (columns[0]?.cells?.length ?? 0);
  for (const { name, cells } of columns) {
    if (!Array.isArray(cells) && !ArrayBuffer.isView(cells)) {
      throw tableError({}, 'a column must be an array. To give one record, put it in an array.', {
        column: name,
      });
    }
    if (cells.length !== rows) {
      throw tableError({}, `its length is ${cells.length}, but the first column's is ${rows}.`, {
        column: name,
      });
    }
  }
  return withDistinctNames({ format: 'halfspace-table', rows, columns, notes: [] });
}

function columnsOfRecords(records: readonly unknown[]): [string, unknown[]][] {
  const columns = new Map<string, unknown[]>();
  records.forEach((record, row) => {
    if (typeof record !== 'object' || record === null || Array.isArray(record)) {
      throw tableError({}, 'a record must be an object keyed by column name.', { row });
    }
    for (const [name, cell] of Object.entries(record)) {
      if (!columns.has(name)) columns.set(name, new Array(records.length));
      columns.get(name)![row] = cell;
    }
  });
  return [...columns];
}

/** The second "score" becomes "score_2", or has the first higher number that is free. Empty names stay so. */
export function distinctNames(given: readonly string[]): { names: string[]; repeats: Repeat[] } {
  const [taken, counts, repeats] = [new Set(given), new Map<string, number>(), [] as Repeat[]];
  const names = given.map((original) => {
    let [name, count] = [original, counts.get(original) ?? 0];
    if (count > 0 && original) {
      while (taken.has(name)) name = `${original}_${++count}`;
      taken.add(name);
      repeats.push({ name, original });
    }
    counts.set(original, count || 1);
    return name;
  });
  return { names, repeats };
}

/** For columns that are plain objects. */
export function withDistinctNames(table: Table): Table {
  const { names, repeats } = distinctNames(table.columns.map(({ name }) => name));
  if (repeats.length === 0) return table;
  return { ...table, repeats, columns: table.columns.map((column, at) => ({ ...column, name: names[at] })) };
}

/** What two spellings of a column's name have in common. */
export function nameKey(name: string): string {
  return keyOf(textOf(name).replaceAll('_', ' '));
}

/**
 * The column of this name or else the only one that differs from it in letter case, or in a space for an
 * underscore. `purpose` ends the sentence "there is no column "x" ...".
 */
export function findColumn(table: Table, name: string, purpose: string, option?: string): TableColumn {
  const exact = table.columns.find((column) => column.name === name);
  if (exact) return exact;
  const alike = table.columns.filter((column) => nameKey(column.name) === nameKey(name));
  if (alike.length === 1) return alike[0];
  const names = table.columns.map((column) => column.name);
  const hint = names.length > 0 ? ` The nearest name is ${mention(closest(name, names))}.` : '';
  const { message } = tableError(table, `there is no column ${mention(name)} ${purpose}.${hint}`);
  throw new InputError(message, { code: 'table', option, column: name });
}
