/** Reads and writes the files that the user names, and turns the system's errors into messages. */
import { accessSync, constants, createReadStream, fstatSync, statSync, type Stats } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../model/error.js';
import { CAUSES, failure, fileError } from '../model/file-error.js';
import type { Model } from '../model/format.js';
import { pick, type Given } from '../model/option.js';
import type { Table } from '../model/table.js';
import { checkSize, fileOptions } from '../table/options.js';

/** Does something to a file. An error of the system becomes one that names the file and the cause. */
async function attempt<T>(verb: 'read' | 'write', path: string, action: () => T | Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    throw fileError(verb, path, error);
  }
}

export function sourceOf(path: string): string {
  return path === '-' ? 'Standard input' : path;
}

function statOf(path: string): Stats {
  return path === '-' ? fstatSync(0) : statSync(path);
}

/** The bytes of a file, or of standard input for "-". */
export function readBytes(path: string): Promise<Buffer> {
  return attempt('read', path, async () => {
    checkSize(statOf(path).size, sourceOf(path));
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of path === '-'
      ? process.stdin
      : createReadStream(path, { highWaterMark: 2 ** 20 })) {
      chunks.push(chunk as Buffer);
      checkSize((size += (chunk as Buffer).length), sourceOf(path));
    }
    return Buffer.concat(chunks);
  });
}

export async function readTable(path: string, options: Given<typeof fileOptions>): Promise<Table> {
  const [bytes, { parseTable }] = await Promise.all([readBytes(path), import('../table/csv.js')]);
  return parseTable(bytes, { ...pick(fileOptions, options), source: sourceOf(path) });
}

export async function readModel(path: string): Promise<Model> {
  const [bytes, { loadModel }] = await Promise.all([readBytes(path), import('../model/read/index.js')]);
  return loadModel(bytes.toString(), { source: sourceOf(path) });
}

/** Fails now, and not after the work, if the file cannot be written or is the one that is read as `input`. */
export async function checkWritable(path: string, input?: string): Promise<void> {
  if (path === '-') throw new InputError('--out needs the name of a file. --json prints the result.');
  const read = input === undefined ? undefined : await attempt('read', input, () => statOf(input));
  await attempt('write', path, () => {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory() || /[/\\]$/.test(path)) throw failure('write', path, CAUSES.EISDIR);
    if (existing && !existing.isFile()) throw failure('write', path, 'it is not an ordinary file');
    if (existing && existing.dev === read?.dev && existing.ino === read.ino) {
      throw failure('write', path, 'it is the table that is being read');
    }
    if (existing) accessSync(path, constants.W_OK);
    accessSync(dirname(path), constants.W_OK);
  });
}

/** Replaces a file whole or not at all. */
export async function writeFile(path: string, content: string): Promise<void> {
  const { default: writeAtomically } = await import('write-file-atomic');
  await attempt('write', path, () => writeAtomically(path, content));
}
