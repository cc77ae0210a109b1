/** JSON and JSON Lines to a table of cells. */
import type { Cell } from '../cell.js';
import { tableError, type Table } from '../table.js';
import { printable } from '../../core/words.js';
import { checkShape } from '../limits.js';
import { tableOfColumns } from './columns.js';
import type { Origin } from './layout.js';
import { named } from '../../core/naming.js';
import { inStages, perItem, type OnStep } from '../../runtime/steps.js';

type Fields = Record<string, unknown>;

function isRecord(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Python writes a missing number as NaN, which JSON lacks. A long integer, such as an id, must keep its digits. */
function mended(text: string): string {
  if (!/NaN|[^.\d]\d{16}/.test(text)) return text;
  return text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|-?\d[-+.\deE]*/g, (token) =>
    token === 'NaN' ? 'null' : /^-?[1-9]\d{15,}$/.test(token) ? `"${token}"` : token,
  );
}

function parsed(text: string, origin: Origin, advice: string, row?: number): unknown {
  try {
    return JSON.parse(mended(text));
  } catch (error) {
    throw tableError(origin, `this is not JSON (${printable((error as Error).message)}). ${advice}`, {
      code: 'file',
      row,
    });
  }
}

/** A key that a record lacks is a missing value. The columns are in the order of the first record that has them all. */
function tableOfRecords(
  records: readonly unknown[],
  origin: Origin,
  onStep?: OnStep,
  rowNumbers?: number[],
): Table {
  const [gathering, typing] = inStages(2, onStep);
  const tick = perItem(records.length, gathering);
  const columns = new Map<string, Cell[]>();
  records.forEach((record, row) => {
    tick();
    if (!isRecord(record))
      throw tableError({ ...origin, rowNumbers }, 'a row must be an object keyed by column name.', { row });
    for (const name in record) {
      if (!columns.has(name)) {
        checkShape(records.length, columns.size + 1, origin);
        columns.set(name, new Array<Cell>(records.length).fill(null));
      }
      columns.get(name)![row] = record[name] as Cell;
    }
  });
  const full = records.find((record) => Object.keys(record as Fields).length === columns.size);
  const names = full ? Object.keys(full) : [...columns.keys()];
  return {
    ...tableOfColumns(
      names.map((name) => [name, columns.get(name)!]),
      records.length,
      origin,
      typing,
    ),
    rowNumbers,
  };
}

/** An array of records, alone or as the only array in an object, or an object of columns. */
export function parseJson(text: string, origin: Origin, onStep?: OnStep): Table {
  const value = parsed(text, origin, `If each line is a record, give ${named('format', 'jsonl')}.`);
  const entries = isRecord(value) ? Object.entries(value) : [];
  const lists = entries.filter((entry): entry is [string, unknown[]] => Array.isArray(entry[1]));
  if (Array.isArray(value)) return tableOfRecords(value, origin, onStep);
  if (lists.length === 1 && isRecord(lists[0][1][0])) return tableOfRecords(lists[0][1], origin, onStep);
  const rows = lists[0]?.[1].length;
  if (
    lists.length > 0 &&
    lists.length === entries.length &&
    lists.every(([, cells]) => cells.length === rows)
  ) {
    checkShape(rows, lists.length, origin);
    return tableOfColumns(lists, rows, origin, onStep);
  }
  throw tableError(
    origin,
    'it must hold an array of records, such as [{"age": 61}], or an object of arrays of one length.',
  );
}

export function parseJsonLines(text: string, origin: Origin, onStep?: OnStep): Table {
  const lines = text.split('\n');
  const rows = [...lines.keys()].filter((row) => lines[row].trim());
  const advice = `Each line must be a whole record. For one array of records, give ${named('format', 'json')}.`;
  const [parsing, arranging] = inStages(2, onStep);
  const tick = perItem(rows.length, parsing);
  const records = rows.map((row) => {
    tick();
    return parsed(lines[row], origin, advice, row);
  });
  return tableOfRecords(
    records,
    origin,
    arranging,
    rows.map((row) => row + 1),
  );
}
