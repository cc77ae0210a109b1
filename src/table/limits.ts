/** How large a table may be. It is held in memory cell by cell, and these limits keep it within Node's default heap. */
import { tableError, type Table } from '../model/table.js';

const MOST_BYTES = 250e6;
const MOST = { cells: 60e6, rows: 15e6, columns: 100_000 };
export const MOST_LEVELS = 100_000;
export const MOST_MODEL_BYTES = 100e6;

type Origin = Pick<Table, 'source'>;

/** `what` follows "it": "is", or "unpacks to a size". */
export function checkSize(bytes: number, origin: Origin, most = MOST_BYTES, what = 'is'): void {
  if (bytes > most) throw tableError(origin, `it ${what} larger than ${most / 1e6} MB, which is the limit.`);
}

export function checkCount(kind: keyof typeof MOST, count: number, origin: Origin): void {
  if (count <= MOST[kind]) return;
  const most = MOST[kind] < 1e6 ? MOST[kind].toLocaleString('en') : `${MOST[kind] / 1e6} million`;
  const advice = kind === 'columns' ? 'Use fewer of them.' : 'Use a sample of its rows.';
  throw tableError(origin, `it has more than ${most} ${kind}, which is the limit. ${advice}`);
}

export function checkShape(rows: number, columns: number, origin: Origin): void {
  checkCount('columns', columns, origin);
  checkCount('rows', rows, origin);
  checkCount('cells', rows * columns, origin);
}

function occurrences(text: string, sign: string, most: number): number {
  let count = 0;
  for (let at = text.indexOf(sign); at >= 0 && count <= most; at = text.indexOf(sign, at + 1)) count++;
  return count;
}

/**
 * Counts rows and cells by the signs that mark them, before any memory is spent. A sign inside quotes counts too.
 * Cells need no counting where the rows are known to be no wider than `width`.
 */
export function checkText(
  text: string,
  rowSign: string,
  cellSign: string,
  origin: Origin,
  width = Infinity,
): void {
  if (text.length <= MOST.rows) return;
  const rows = occurrences(text, rowSign, MOST.rows);
  checkCount('rows', rows, origin);
  if (Math.min(text.length, (rows + 1) * width) > MOST.cells)
    checkCount('cells', rows + occurrences(text, cellSign, MOST.cells), origin);
}
