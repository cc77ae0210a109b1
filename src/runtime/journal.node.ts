/** Journals: files of JSON records that grow a line at a time, and survive a kill at any moment. */
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import * as v from 'valibot';

/** The value of a JSON text. Undefined if it is no JSON, or does not fit the schema. */
export function parseRecord<T>(schema: v.GenericSchema<unknown, T>, text: string): T | undefined {
  const { success, output } = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text);
  return success ? output : undefined;
}

/** The records of some journals, and the number of lines that are none. An object cut short is never valid JSON. */
export function readJournals<T extends object>(
  schema: v.GenericSchema<unknown, T>,
  paths: readonly string[],
): { records: T[]; damaged: number } {
  const lines = paths
    .filter(existsSync)
    .flatMap((path) => readFileSync(path, 'utf8').split('\n'))
    .filter((line) => line.trim() !== '');
  const records = lines.map((line) => parseRecord(schema, line)).filter((record) => record !== undefined);
  return { records, damaged: lines.length - records.length };
}

/** Returns a function that appends a record. A torn last line is ended first, so that it spoils no other. `mode` is that of a new file. */
export function openJournal(path: string, mode?: number): (record: object) => void {
  let isTorn = existsSync(path) && ![undefined, 0x0a].includes(readFileSync(path).at(-1));
  return (record) => {
    appendFileSync(path, `${isTorn ? '\n' : ''}${JSON.stringify(record)}\n`, { mode });
    isTorn = false;
  };
}
