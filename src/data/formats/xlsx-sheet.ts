/** The cells of one sheet of a workbook. */
import type { OnStep } from '../../runtime/steps.js';
import type { Cell } from '../cell.js';
import { checkShape } from '../limits.js';
import { dateText } from './columns.js';
import type { Origin } from './layout.js';
import { isTrue, walk, type SheetPart, type Visitor, type Workbook } from './xlsx-parts.js';
import { textFor } from './xlsx-values.js';

/** The indexes of a row and a column. */
export type Address = readonly [row: number, column: number];

export interface Sheet {
  readonly name: string;
  /** Both the sheet and its rows have holes where there is nothing. */
  readonly rows: readonly (readonly Cell[] | undefined)[];
  readonly width: number;
  readonly stored: number[][];
  /** Cells that show a value in a spreadsheet but hold none in the file. Of merged cells, the last stands for all. */
  readonly gaps: { readonly formulas: readonly Address[]; readonly merged: readonly Address[] };
}

/** "B7" is [6, 1]. */
function parseAddress(text: string): Address {
  let [at, column] = [0, 0];
  for (; text[at] >= 'A' && text[at] <= 'Z'; at++) column = 26 * column + text.charCodeAt(at) - 64;
  const row = Number(text.slice(at));
  if (!(column > 0 && Number.isInteger(row) && row > 0)) throw new Error(`a cell has the address ${text}`);
  return [row - 1, column - 1];
}

export function addressText([row, column]: Address): string {
  let letters = '';
  for (let rest = column + 1; rest > 0; rest = Math.floor((rest - 1) / 26))
    letters = String.fromCharCode(65 + ((rest - 1) % 26)) + letters;
  return `${letters}${row + 1}`;
}

/** XML cannot hold every character, so a carriage return is written "_x000D_". */
function unescape(text: string): string {
  return text
    .replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .trim();
}

/** A cell's value, by the type that it declares. An error such as #DIV/0! is missing. */
function valueOf(type: string, text: string, { strings }: Workbook): Cell {
  if (text === '' || type === 'e') return undefined;
  if (type === 'b') return isTrue(text);
  if (type === 'str' || type === 'inlineStr') return unescape(text);
  // A date without an offset is no local time.
  if (type === 'd') return dateText(new Date(/T[\d:.]+$/.test(text) ? `${text}Z` : text)) ?? text;
  const value = type === 's' ? strings[Number(text)] : Number(text);
  if (typeof value === 'string') return unescape(value);
  if (!Number.isFinite(value)) throw new Error(`a cell of the type ${type} holds ${text}`);
  return value;
}

export function readSheet({ name, xml }: SheetPart, book: Workbook, origin: Origin, onStep?: OnStep): Sheet {
  const [rows, stored]: [Cell[][], number[][]] = [[], []];
  const [formulas, zeros, merged]: Address[][] = [[], [], []];
  let [row, column, width, results] = [-1, -1, 0, 0];
  let [type, style, text, isFormula] = ['n', 0, '', false];
  const closeCell = (): void => {
    const value = valueOf(type, text, book);
    if (isFormula && value === 0) zeros.push([row, column]);
    else if (isFormula && text === '' && type !== 'str') formulas.push([row, column]);
    else if (isFormula) results++;
    if (value === undefined || value === '') return;
    width = Math.max(width, column + 1);
    checkShape(Math.max(rows.length, row + 1), width, origin);
    const shown =
      typeof value === 'number'
        ? textFor(value, book.meanings[style] ?? 'number', book.countsFrom1904)
        : undefined;
    (rows[row] ??= [])[column] = shown ?? value;
    if (shown !== undefined) (stored[column] ??= [])[row] = value as number;
  };
  const visitor: Visitor = {
    open(element, attribute) {
      if (element === 'c') {
        const address = attribute('r');
        [row, column] = address ? parseAddress(address) : [row, column + 1];
        [type, style, text, isFormula] = [attribute('t') ?? 'n', Number(attribute('s') ?? 0), '', false];
      } else if (element === 'row') {
        [row, column] = [parseAddress(`A${attribute('r') ?? row + 2}`)[0], -1];
        checkShape(row + 1, 0, origin);
      } else if (element === 'f') isFormula = true;
      else if (element === 'mergeCell') merged.push(parseAddress(attribute('ref')!.split(':').at(-1)!));
    },
    close(element, own) {
      if (element === 't' || (element === 'v' && type !== 'inlineStr')) text += own;
      else if (element === 'c') closeCell();
    },
  };
  walk(xml, visitor, onStep);
  // Libraries that cannot calculate write 0 as the result of every formula.
  const unsaved = book.isUncalculated && results === 0 ? zeros : [];
  for (const [row, column] of unsaved) {
    rows[row][column] = undefined;
    if (stored[column]) stored[column][row] = NaN;
  }
  return { name, rows, width, stored, gaps: { formulas: formulas.concat(unsaved), merged } };
}
