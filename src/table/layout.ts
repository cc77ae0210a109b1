/** Finds the table among the rows of a file: below any title, above any total, without empty margins. */
import { textOf } from '../model/cell.js';
import { isNumber } from '../model/numbers.js';
import { tableError, withDistinctNames, type Table, type TableColumn } from '../model/table.js';
import { counted, mention } from '../model/words.js';

type Row = readonly string[];
type Origin = Pick<Table, 'source' | 'separator'>;

/** The header is looked for among this many rows. */
const TOP_ROWS = 30;

function filled(row: Row): number {
  return row.filter(textOf).length;
}

/**
 * The index of the header: the first row that is not empty, unless that is a title. Rows are a title only
 * if a row of names follows them, and they are much emptier than it or an empty row sets them apart.
 */
function findHeader(rows: readonly Row[]): number {
  const counts = rows.slice(0, TOP_ROWS).map(filled);
  const first = rows.findIndex((row) => row.some(textOf));
  const widest = Math.max(...counts);
  const full = counts.findIndex((count, at) => count + +!textOf(rows[at][0]) >= widest && count > 0);
  if (full <= first || rows[full].some((cell) => isNumber(textOf(cell)))) return first;
  const isApart = counts[full - 1] === 0;
  return isApart || counts.slice(0, full).every((count) => count <= widest / 2) ? full : first;
}

/** Numbers may name columns where they count upwards, as positions and years do. */
function checkNames(names: Row, origin: Origin, row: number): string[] {
  const numbers = names.filter(isNumber);
  const countUp = numbers.every((name, at) => /^\d+$/.test(name) && (at === 0 || +name > +numbers[at - 1]));
  if (countUp || 2 * numbers.length <= filled(names)) return [];
  if (numbers.length < filled(names))
    return [`Row ${row + 1} was read as the header, but holds mostly numbers.`];
  throw tableError(origin, 'the first row holds only numbers. Add a header that names the columns.', { row });
}

/** The indexes of the rows of data. In a table of one column, an empty line is a blank cell. */
function bodyRows(rows: readonly Row[], header: number, origin: Origin): number[] {
  const width = rows[header].length;
  const named = rows[header].findLastIndex(textOf) + 1;
  const body: number[] = [];
  for (let row = header + 1; row < rows.length; row++) {
    const cells = rows[row];
    if (cells.length !== width) {
      if (!cells.some(textOf)) continue;
      if (cells.length < named || cells.slice(width).some(textOf)) {
        const sizes = `it has ${counted(cells.length, 'cell')}, but the header in row ${header + 1} has ${width}`;
        const advice = `Cells are separated by ${mention(origin.separator!)} (--separator); one that holds it needs quotes.`;
        throw tableError(origin, `${sizes}. ${advice}`, { row });
      }
    }
    body.push(row);
  }
  return body;
}

function endsInTotal(rows: readonly Row[], body: readonly number[]): boolean {
  const isTotal = (row: number): boolean => /^(grand )?(totals?|sum):?$/i.test(textOf(rows[row][0]));
  return body.length > 2 && isTotal(body.at(-1)!) && body.find(isTotal) === body.at(-1);
}

/** Columns without a name may be empty or, as data frames write their row numbers, come first. */
function namedColumns(columns: readonly TableColumn[], origin: Origin, notes: string[]): TableColumn[] {
  const firstNamed = columns.findIndex(({ name }) => name !== '');
  columns.forEach(({ name, cells }, at) => {
    if (name !== '' || !Array.from(cells).some(textOf)) return;
    if (at > firstNamed) throw tableError(origin, `column ${at + 1} has values but no name in the header.`);
    notes.push(`Column ${at + 1} has no name and was left out.`);
  });
  return columns.filter(({ name }) => name !== '');
}

export function layOut(rows: readonly Row[], origin: Origin): Table {
  const header = findHeader(rows);
  if (header < 0) throw tableError(origin, 'the file is empty.');
  const names = rows[header].map(textOf);
  const notes = checkNames(names, origin, header);
  if (rows.slice(0, header).some(filled))
    notes.push(`The header is row ${header + 1}. The text above it was skipped.`);
  const body = bodyRows(rows, header, origin);
  if (endsInTotal(rows, body)) notes.push(`Row ${body.pop()! + 1} is a total and was left out.`);
  const columns = names.map((name, at) => ({ name, cells: body.map((row) => rows[row][at]) }));
  return withDistinctNames({
    format: 'halfspace-table',
    ...origin,
    rows: body.length,
    columns: namedColumns(columns, origin, notes),
    rowNumbers: body.map((row) => row + 1),
    notes,
  });
}
