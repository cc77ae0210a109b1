/** Decides whether a column holds numbers or levels, or is better left out. */
import { textOf } from '../model/cell.js';
import type { CategoryColumn, Column } from '../model/column.js';
import type { Reading } from '../model/format.js';
import { tally, type Tallies, type Tally } from '../model/levels.js';
import { blankNumberTest, isNumber, readNumbers, simpleValue } from '../model/numbers.js';
import { tableError, type Table, type TableColumn } from '../model/table.js';
import { mention, mentionSome } from '../model/words.js';

/** A table while its columns are being typed. */
export interface Typing {
  readonly table: Table;
  readonly reading: Reading;
  /** What the user should know about how the table was read. Each step adds to it. */
  readonly notes: string[];
}

/** Up to this many distinct values can be the levels of a category, whatever they look like. */
const FEW_VALUES = 10;

/** Text is taken for an identifier only where it has more distinct values than this. */
const IDENTIFIER_VALUES = 20;

const LEADING_ZERO = /^0\d+$/;
const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?';
const DATE_FORMS = [
  '\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?',
  '\\d\\d?[-/.]\\d\\d?[-/.](\\d\\d){1,2}',
  '(19|20)\\d\\d[-/](0\\d|1[0-2])',
  `(\\d\\d?\\.?[- ])?${MONTH}[- ](\\d\\d?,? )?(\\d\\d){1,2}`,
  '\\d\\d?:\\d\\d(:[\\d.]+)?( ?[ap]m)?',
];
const DATE = new RegExp(`^(${DATE_FORMS.join('|')})([t ,]+\\d\\d?:\\d\\d.*)?$`, 'i');

/** A number with a sign or a unit around it: "<0.1", "$5", "(3.2)", "12%", "70 kg". */
const DECORATED = /^[-+<>=≤≥~(\p{Sc} ]*\d[\d., ]*([-+%)*\p{Sc}]|[\p{L}°/²³]{1,6})?$/u;

const DIRTY_ADVICE =
  'Correct it, call it a blank with --missing, or give the column to --categorical or --ignore.';

/** Whether the cells are numbers and blanks, with at least one number. Leading zeros mean codes. */
export function holdsNumbers({ cells }: TableColumn, reading: Reading): boolean {
  const isBlank = blankNumberTest(reading);
  let found = false;
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row];
    if (typeof cell === 'number') {
      found ||= !Number.isNaN(cell);
    } else if (!Number.isNaN(simpleValue(cell))) {
      found = true;
    } else {
      const text = textOf(cell);
      if (!Array.isArray(cell) && isNumber(text) && !LEADING_ZERO.test(text)) found = true;
      else if (!isBlank(text)) return false;
    }
  }
  return found;
}

function rowsIn(tallies: readonly Tally[]): number {
  return tallies.reduce((sum, { count }) => sum + count, 0);
}

function spelling({ spellings }: Tally): string {
  return spellings[0];
}

/** The first cell that spoils what is otherwise a column of measurements, if it is one. */
export function dirtyCell(values: readonly Tally[], reading: Reading): Tally | undefined {
  const isBlank = blankNumberTest(reading);
  const numbers = values.filter((value) => isNumber(spelling(value)));
  const others = values.filter((value) => !isNumber(spelling(value)) && !isBlank(spelling(value)));
  const words = others.filter((value) => !DECORATED.test(spelling(value)));
  const measurements = numbers.length + others.length - words.length;
  const areMany = measurements > FEW_VALUES && words.length <= Math.max(FEW_VALUES, measurements / 10);
  const areStray = numbers.length > 1 && rowsIn(others) <= Math.max(1, rowsIn(numbers) / 100);
  return areMany || areStray ? others.toSorted((a, b) => a.row - b.row)[0] : undefined;
}

export function holdsDates(values: readonly Tally[]): boolean {
  return 2 * values.filter((value) => DATE.test(spelling(value))).length > values.length;
}

/** Whether nearly every row has a value of its own. */
export function identifiesRows(values: readonly Tally[]): boolean {
  return values.length > IDENTIFIER_VALUES && values.length >= 0.9 * rowsIn(values);
}

/** Notes the values that were written in several ways. */
export function noteSpellings({ notes }: Typing, name: string, values: readonly Tally[]): void {
  const merged = values.find(({ key, spellings }) => key !== null && spellings.length > 1);
  if (!merged) return;
  const spellings = mentionSome(merged.spellings);
  notes.push(
    `In ${mention(name)}, spellings such as ${spellings} are one value. --exact-text keeps them apart.`,
  );
}

function categoryOf(typing: Typing, name: string, { tallies, codes }: Tallies): CategoryColumn {
  noteSpellings(typing, name, tallies);
  return { type: 'category', name, levels: tallies.map((value) => value.key && spelling(value)), codes };
}

/** Reads a column as a category, whatever it holds. */
export function readCategory(typing: Typing, column: TableColumn): CategoryColumn {
  return categoryOf(typing, column.name, tally(typing.table, column, typing.reading));
}

/** Reads an input column by what it holds. Undefined, with a note, if it is left out. */
export function inferColumn(typing: Typing, column: TableColumn): Column | undefined {
  const { table, reading, notes } = typing;
  if (holdsNumbers(column, reading)) return readNumbers(table, column, reading, DIRTY_ADVICE);
  const tallies = tally(table, column, reading);
  const values = tallies.tallies.filter(({ key }) => key !== null);
  const name = mention(column.name);
  const leaveOut = (reason: string): undefined => void notes.push(`${name} was left out: ${reason}.`);
  if (values.length === 0) return leaveOut('it is empty');
  if (holdsDates(values))
    return leaveOut('it holds dates or times. Turn them into numbers to use their order');
  const dirty = dirtyCell(values, reading);
  if (dirty) {
    const problem = `${mention(spelling(dirty))} is not a plain number. ${DIRTY_ADVICE}`;
    throw tableError(table, problem, { row: dirty.row, column: column.name });
  }
  if (identifiesRows(values)) return leaveOut('nearly every row has its own text. --categorical keeps it');
  const texts = values.map(spelling);
  const odd = texts.find((text) => !isNumber(text) || LEADING_ZERO.test(text));
  if (odd && texts.some(isNumber)) notes.push(`${name} was read as a category, because of ${mention(odd)}.`);
  return categoryOf(typing, column.name, tallies);
}
