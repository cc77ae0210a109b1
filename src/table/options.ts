/** How to read a file, and how large it may be. */
import { option, text, type Given } from '../model/option.js';
import { tableError } from '../model/table.js';

/** A table is held in memory as text, cell by cell. These limits keep it within Node's default heap. */
const MOST_BYTES = 250e6;
export const MOST_CELLS = 30e6;

export const fileOptions = {
  separator: option(
    text('CHARACTER'),
    'the character between cells, or the word tab (default: found from the rows)',
  ),
  encoding: option(text('NAME'), "the file's encoding, such as windows-1252 or utf-16le", 'utf-8'),
};

export const parseOptions = { ...fileOptions, source: option(text('NAME'), "the file's name, for messages") };

/** The options of `parseTable`: `separator`, `encoding` (of bytes) and `source`, the file's name for messages. */
export type ParseOptions = Given<typeof parseOptions>;

export function checkSize(bytes: number, source: string | undefined): void {
  if (bytes > MOST_BYTES)
    throw tableError({ source }, `it is larger than ${MOST_BYTES / 1e6} MB, which is the limit.`);
}
