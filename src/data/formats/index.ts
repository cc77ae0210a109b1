/** A file of any format to a table of cells. Each format's library is loaded on first use. */
import { InputError } from '../../core/error.js';
import { named } from '../../core/naming.js';
import { pick, resolve } from '../../core/option.js';
import { mention } from '../../core/words.js';
import type { OnStep } from '../../runtime/steps.js';
import { tableError, type Table } from '../table.js';
import { unpack } from './gzip.js';
import {
  formatOf,
  parseOptions,
  readOptions,
  type Expected,
  type Format,
  type ReadOptions,
} from './options.js';
import { describeFormat } from './signatures.js';
import { textOfFile } from './text.js';

const DAMAGED = {
  xlsx: 'this is not an xlsx workbook, or it is damaged. Save it again as xlsx or CSV',
  parquet: 'this is not a Parquet file, or it is damaged',
};

/** The options that only some formats take. */
const NEEDS: readonly (readonly [keyof ReadOptions, readonly Format[], string])[] = [
  ['sheet', ['xlsx'], 'a workbook'],
  ['header', ['csv', 'xlsx'], 'CSV or a workbook'],
  ['skipRows', ['csv', 'xlsx'], 'CSV or a workbook'],
];

/**
 * Reads CSV, TSV, xlsx, Parquet, JSON, JSON Lines or ARFF, with or without gzip, into a table for `fit`, `validate`,
 * `predict` or `evaluate`.
 *
 * @example
 * const table = await readTable(await readFile('visits.xlsx'), { source: 'visits.xlsx' });
 */
export function readTable(content: string | Uint8Array, options: ReadOptions = {}): Promise<Table> {
  return readTableFor(undefined, content, options);
}

/** `readTable` for a model that expects these columns. */
export async function readTableFor(
  expected: Expected | undefined,
  content: string | Uint8Array,
  options: ReadOptions,
  onStep?: OnStep,
): Promise<Table> {
  const { source } = resolve(readOptions, options);
  const [format, origin, own] = [formatOf(options), { source }, pick(parseOptions, options)];
  for (const [option, formats, what] of NEEDS) {
    if (options[option] === undefined || formats.includes(format)) continue;
    const problem = `${named(option)} needs ${what}, and this is read as ${format} (${named('format')}).`;
    throw tableError(origin, problem, { option, code: 'option' });
  }
  const text = (rows: string): string => textOfFile(content, own, 'readTable', { rows, cells: ',' });
  if (format === 'csv') return (await import('./csv.js')).parseDelimited(content, own, expected, onStep);
  if (format === 'json') return (await import('./json.js')).parseJson(text('{['), origin, onStep);
  if (format === 'jsonl') return (await import('./json.js')).parseJsonLines(text('{[\n'), origin, onStep);
  if (format === 'arff') return (await import('./arff.js')).parseArff(text('\r\n'), origin, onStep);
  if (!(content instanceof Uint8Array))
    throw new InputError(`readTable takes the bytes of a file in ${format}.`, { code: 'option' });
  const bytes = unpack(content, origin);
  const parse =
    format === 'xlsx'
      ? (await import('./xlsx.js')).parseWorkbook
      : (await import('./parquet.js')).parseParquet;
  try {
    return await parse(bytes, options, onStep, expected);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const damaged = `${DAMAGED[format]}, or name its ${named('format')}. The reader says ${mention(String(error))}.`;
    throw tableError(origin, describeFormat(bytes, format) ?? damaged, { code: 'file' });
  }
}

/** The names of a workbook's sheets, the hidden ones last. There are none in another format, or in a file that cannot be read. */
export async function listSheets(content: Uint8Array, options: ReadOptions): Promise<string[]> {
  if (formatOf(options) !== 'xlsx') return [];
  const { openWorkbook } = await import('./xlsx-parts.js');
  try {
    const { sheets } = openWorkbook(unpack(content, options), options);
    return sheets.toSorted((a, b) => +a.isHidden - +b.isHidden).map(({ name }) => name);
  } catch {
    // Reading its table says what is wrong with it.
    return [];
  }
}
