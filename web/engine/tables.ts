/** The worker keeps the tables, and only summaries of them go to the page. */
import type { ReadOptions, Table } from 'halfspace';
import { InputError } from 'halfspace/model';
import { checkSize, listSheets, printable, readTableFor, withoutAsides } from '#page';
import { startJob } from './job.js';

/** The table that a model is fitted to, and the one that it is then tried on. */
export type Role = 'training' | 'second';

export interface TableView {
  readonly rows: number;
  readonly names: readonly string[];
  readonly sheet?: string;
  readonly notes: readonly string[];
}

const tables = new Map<Role, Table>();

export function tableFor(role: Role): Table {
  return tables.get(role)!;
}

/** `most` is the limit on its size, if that is not a table's. */
export async function bytesOf(file: File, most?: number): Promise<Uint8Array> {
  checkSize(file.size, { source: file.name }, most);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new InputError(
      `Cannot read ${printable(file.name)}: it is a folder, or has changed. Choose it again.`,
      { code: 'file' },
    );
  });
  return new Uint8Array(bytes);
}

export async function sheets(file: File, { format }: ReadOptions): Promise<string[]> {
  return listSheets(await bytesOf(file), { format, source: file.name });
}

/** `expected` are the names that a model will look for. */
export async function open(
  role: Role,
  file: File,
  options: ReadOptions,
  expected?: readonly string[],
): Promise<TableView> {
  const signal = startJob(`open ${role}`);
  const read = await readTableFor(expected, await bytesOf(file), { ...options, source: file.name });
  // Every row of the second gets a prediction, even a total.
  const table = role === 'training' ? withoutAsides(read) : read;
  // A file that was chosen later may have been read sooner.
  if (!signal.aborted) tables.set(role, table);
  const { rows, columns, sheet, notes } = table;
  return { rows, names: columns.map(({ name }) => name), sheet, notes };
}
