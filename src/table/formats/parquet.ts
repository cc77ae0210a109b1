/** A Parquet file to a table of cells. */
import { parquetMetadata, parquetRead, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import type { Table } from '../../model/table.js';
import { checkShape, checkSize } from '../limits.js';
import { tableOfColumns } from './columns.js';
import type { Origin } from './layout.js';

/** Numbers take eight bytes each before they are compressed, so a table within the other limits can be this large. */
const MOST_UNPACKED = 1e9;

/** The decimal that a 32-bit number stands for: 0.1, and not 0.10000000149. */
function shortest(value: unknown): unknown {
  for (let digits = 6; typeof value === 'number' && digits <= 9; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return rounded;
  }
  return value;
}

export async function parseParquet(bytes: Uint8Array, origin: Origin): Promise<Table> {
  const file = new Uint8Array(bytes).buffer;
  const metadata = parquetMetadata(file);
  const fields = parquetSchema(metadata).children.map(({ element }) => element);
  const rows = metadata.row_groups.reduce((sum, group) => sum + Number(group.num_rows), 0);
  checkShape(rows, fields.length, origin);
  const size = metadata.row_groups.reduce((sum, group) => sum + Number(group.total_byte_size), 0);
  checkSize(size, origin, MOST_UNPACKED, 'unpacks to a size');
  const columns = new Map(fields.map(({ name }) => [name, new Array<unknown>(rows).fill(null)]));
  const isSingle = new Set(fields.filter(({ type }) => type === 'FLOAT').map(({ name }) => name));
  await parquetRead({
    file,
    metadata,
    compressors,
    onChunk({ columnName, columnData, rowStart }) {
      const cells = columns.get(columnName)!;
      const convert = isSingle.has(columnName) ? shortest : (value: unknown): unknown => value;
      for (let at = 0; at < columnData.length; at++) cells[rowStart + at] = convert(columnData[at]);
    },
  });
  return tableOfColumns([...columns], rows, origin);
}
