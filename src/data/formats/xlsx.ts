/** A sheet of an Excel workbook to a table of cells. */
import { named } from '../../core/naming.js';
import { mention, mentionSome } from '../../core/words.js';
import { inStages, perItem, type OnStep } from '../../runtime/steps.js';
import { checkCount } from '../limits.js';
import { nameKey, tableError, type Table } from '../table.js';
import { rowHolding } from './header.js';
import { layOut, topRows, type Origin, type Scan } from './layout.js';
import type { Expected, ReadOptions } from './options.js';
import { openWorkbook, type SheetPart, type Workbook } from './xlsx-parts.js';
import { addressText, readSheet, type Address, type Sheet } from './xlsx-sheet.js';

function sizeOf({ rows, width }: Sheet): number {
  return rows.length * width;
}

function scanOf({ rows, width }: Sheet, onStep?: OnStep): Scan {
  const tick = perItem(rows.length, onStep);
  return (visit) => {
    for (let row = 0; row < rows.length; row++) {
      tick();
      const cells = new Array(width).fill('');
      rows[row]?.forEach((cell, at) => (cells[at] = cell ?? ''));
      if (!visit(cells, row)) return;
    }
  };
}

/** The sheets that are not empty, largest first. */
function readSheets(parts: readonly SheetPart[], book: Workbook, origin: Origin, onStep: OnStep): Sheet[] {
  const stages = inStages(parts.length, onStep);
  let cells = 0;
  const sheets = parts.map((part, at) => {
    const sheet = readSheet(part, book, origin, stages[at]);
    checkCount('cells', (cells += sizeOf(sheet)), origin);
    return sheet;
  });
  return sheets.filter(sizeOf).sort((a, b) => sizeOf(b) - sizeOf(a));
}

/** A gap counts if it lies in a row of the table, and not in a title. */
function gapNotes({ rows, gaps }: Sheet, { rowNumbers }: Table): string[] {
  const own = new Set(gaps.formulas.length + gaps.merged.length > 0 ? rowNumbers : []);
  const noteOn = (addresses: readonly Address[], word: (address: string) => string): string[] => {
    const gap = addresses.find(([row, column]) => own.has(row + 1) && rows[row]?.[column] === undefined);
    return gap ? [word(addressText(gap))] : [];
  };
  return [
    ...noteOn(
      gaps.formulas,
      (cell) =>
        `Formulas that were never calculated, such as that in ${cell}, are missing values. Open the file in a spreadsheet, recalculate it and save it.`,
    ),
    ...noteOn(
      gaps.merged,
      (cell) =>
        `Of merged cells only the first has the value, and others such as ${cell} are missing values. Split and fill them.`,
    ),
  ];
}

/** The sheet to read, and the names of those that the user might have meant instead. */
function chooseSheet(
  book: Workbook,
  options: ReadOptions,
  onStep: OnStep,
  expected?: Expected,
): [Sheet, string[]] {
  const { source, sheet: wanted } = options;
  const visible = book.sheets.filter(({ isHidden }) => !isHidden);
  if (wanted !== undefined) {
    const part =
      book.sheets.find(({ name }) => name === wanted) ??
      book.sheets.find(({ name }) => nameKey(name) === nameKey(wanted));
    const others = visible.filter((other) => other !== part).map(({ name }) => name);
    if (part) return [readSheet(part, book, { source }, onStep), others];
    const problem = `there is no sheet ${mention(wanted)}. It has ${mentionSome(others)}.`;
    throw tableError({ source }, problem, { option: 'sheet', code: 'option' });
  }
  const sheets = readSheets(visible, book, { source }, onStep);
  const hidden = book.sheets.filter(({ isHidden }) => isHidden).map(({ name }) => name);
  if (sheets.length === 0) {
    const advice =
      hidden.length > 0 ? `, but for what is hidden: ${mentionSome(hidden)} (${named('sheet')})` : '';
    throw tableError({ source }, `the workbook is empty${advice}.`);
  }
  const fits = (sheet: Sheet): boolean => rowHolding(topRows(scanOf(sheet), options), expected!) >= 0;
  const chosen = (expected && sheets.find(fits)) ?? sheets[0];
  return [chosen, [...sheets.filter((sheet) => sheet !== chosen).map(({ name }) => name), ...hidden]];
}

export function parseWorkbook(
  bytes: Uint8Array,
  options: ReadOptions,
  onStep?: OnStep,
  expected?: Expected,
): Table {
  const [opening, reading, arranging] = inStages(3, onStep);
  const book = openWorkbook(bytes, { source: options.source }, opening);
  const [sheet, others] = chooseSheet(book, options, reading, expected);
  const isGuess = others.length > 0 && options.sheet === undefined;
  const choice = `${named('sheet')} chooses another: ${mentionSome(others)}`;
  // Every later error starts with the source, and so says which sheet it is about.
  const source =
    others.length === 0
      ? options.source
      : `${options.source ?? 'The workbook'}, sheet ${mention(sheet.name)}${isGuess ? ` (${choice})` : ''}`;
  const table = layOut(scanOf(sheet, arranging), { source }, { ...options, expected }, sheet.stored);
  const guess = isGuess ? [`Read the sheet ${mention(sheet.name)}. ${choice}.`] : [];
  return { ...table, sheet: sheet.name, notes: [...guess, ...table.notes, ...gapNotes(sheet, table)] };
}
