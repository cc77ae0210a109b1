/** Delimited text, as people and spreadsheets save it, to a table of cells. */
import type { InputError } from '../../core/error.js';
import { resolve } from '../../core/option.js';
import { counted, mention } from '../../core/words.js';
import type { OnStep } from '../../runtime/steps.js';
import { checkSigns } from '../limits.js';
import { tableError, type Table } from '../table.js';
import { findDialect, givenSeparator, SEPARATORS, splitRows, tighten, type Fault } from './dialect.js';
import { layOut, type Origin, type Scan } from './layout.js';
import { parseOptions, type Expected, type ParseOptions } from './options.js';
import { textOfFile } from './text.js';

/** The rows that are read between two steps of progress. */
const ROWS_PER_STEP = 256;

/**
 * Reads CSV, TSV or text that is aligned by spaces into a table for `fit`, `validate`, `predict` or `evaluate`.
 *
 * @example
 * const table = parseTable(await readFile('visits.csv'), { source: 'visits.csv' });
 */
export function parseTable(content: string | Uint8Array, options: ParseOptions = {}): Table {
  return parseDelimited(content, options);
}

export function parseDelimited(
  content: string | Uint8Array,
  options: ParseOptions,
  expected?: Expected,
  onStep?: OnStep,
): Table {
  const given = givenSeparator(resolve(parseOptions, options).separator);
  const signs = { rows: '\r\n', cells: given?.length === 1 ? given : SEPARATORS.join('') };
  const { text, dialect, startsQuoted } = findDialect(
    textOfFile(content, options, 'parseTable', signs),
    options,
    expected,
  );
  const tight = tighten(dialect.isAligned && !text.endsWith('\n') ? `${text}\n` : text, dialect);
  if (dialect.isAligned) checkSigns(tight, { rows: '\n', cells: ' ' }, options);
  const scanner = new Scanner({ source: options.source, separator: dialect.separator });
  const table = layOut(scanner.scanOf(tight, 0, onStep), scanner.origin, {
    ...options,
    expected,
    startsQuoted,
  });
  return { ...table, notes: [...table.notes, ...scanner.notes] };
}

/** Splits the text of one file into rows, and watches their quotes. */
export class Scanner {
  /** At most one, on the first cell that seems to have swallowed rows. */
  readonly notes: string[] = [];

  constructor(readonly origin: Origin & { readonly separator: string }) {}

  quoteError({ code }: Fault, row: number): InputError {
    const problem = code === 'MissingQuotes' ? 'is never closed' : 'has text after its closing quote';
    return tableError(this.origin, `a quoted cell ${problem}. Inside quotes, a quote is written twice.`, {
      row,
    });
  }

  /** Two stray quotes make one cell of all between them. Without them, each of its lines would be a whole row. */
  #noteStrayQuotes(cells: readonly string[], row: number): void {
    cells.forEach((cell, at) => {
      if (cells.length === 1 || this.notes.length > 0 || !cell.includes('\n')) return;
      const lines = cell.split('\n');
      const widthOf = (line: string, index: number): number =>
        line.split(this.origin.separator).length +
        (index === 0 ? at : 0) +
        (index === lines.length - 1 ? cells.length - 1 - at : 0);
      if (lines.some((line, index) => widthOf(line, index) !== cells.length)) return;
      this.notes.push(
        `In row ${row + 1}, column ${at + 1}, quotes join ${counted(lines.length, 'line')} that look like rows into the cell ${mention(cell)}. If they are rows, remove the quotes.`,
      );
    });
  }

  /** The rows of the end of a file, of which the first has the index `first`. */
  scanOf(text: string, first = 0, onStep?: OnStep): Scan {
    const lines = text.endsWith('\n') ? text.slice(0, -1) : text;
    return (visit) => {
      let [row, start] = [first, 0];
      splitRows(lines, this.origin.separator, (cells, end, fault) => {
        this.check(lines, start, [cells, end, fault], row);
        start = end;
        if (row % ROWS_PER_STEP === 0) onStep?.(end / text.length);
        return visit(cells, row++);
      });
    };
  }

  /** Checks the quotes of the row that begins at `start` in the text. */
  check(text: string, start: number, [cells, end, fault]: SplitRow, row: number): void {
    if (fault) throw this.quoteError(fault, row);
    const lineEnd = text.indexOf('\n', start);
    if (lineEnd >= 0 && lineEnd < end - 1) this.#noteStrayQuotes(cells, row);
  }
}

export type SplitRow = Parameters<Parameters<typeof splitRows>[2]>;
