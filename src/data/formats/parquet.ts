/** A Parquet file to a table of cells. */
import type { Table } from '../table.js';
import { callConfined } from '../../runtime/pool.js';
import type { OnStep } from '../../runtime/steps.js';
import { checkShape, checkSize } from '../limits.js';
import { tableOfColumns } from './columns.js';
import type { Origin } from './layout.js';
import { parquetColumnsTask, parquetExtentTask } from './parquet-tasks.js';

/** Numbers take eight bytes each before they are compressed, so a table within the other limits can be this large. */
const MOST_UNPACKED = 1e9;

/** Milliseconds between two steps of progress while the worker reads, which cannot tell how far it is. */
const WAITING_STEP = 250;

/** Many times what a sound file takes. `size` counts its cells as well as its bytes, in millions. */
function allowanceFor(size: number): { seconds: number; megabytes: number } {
  return { seconds: Math.ceil(5 + size), megabytes: 100 + 30 * size };
}

export async function parseParquet(bytes: Uint8Array, { source }: Origin, onStep?: OnStep): Promise<Table> {
  const origin = { source };
  const file = new Uint8Array(bytes).buffer;
  const { rows, columns, unpackedBytes } = await callConfined(
    parquetExtentTask,
    file,
    allowanceFor(bytes.length / 1e6),
  );
  checkShape(rows, columns, origin);
  checkSize(unpackedBytes, origin, MOST_UNPACKED, 'unpacks to a size');
  const size = (bytes.length + unpackedBytes + 8 * rows * columns) / 1e6;
  const waiting = setInterval(() => onStep?.(0), WAITING_STEP);
  const read = await callConfined(parquetColumnsTask, { file, rows }, allowanceFor(size)).finally(() =>
    clearInterval(waiting),
  );
  return tableOfColumns(read, rows, origin, onStep);
}
