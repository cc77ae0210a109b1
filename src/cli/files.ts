/** Reads and writes the files that the user names, and turns the system's errors into messages. */
import { accessSync, constants, createReadStream, fstatSync, statSync, type Stats } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../core/error.js';
import { attempt, CAUSES, failure, fileError } from '../core/file-error.js';
import type { Model } from '../model/schema.js';
import { pick, type Given } from '../core/option.js';
import type { Table } from '../data/table.js';
import { checkSize, MOST_MODEL_BYTES } from '../data/limits.js';
import { fileOptions, type Expected } from '../data/formats/options.js';
import { namesIn } from '../model/names.js';
import { named } from '../core/naming.js';
import { watchSteps } from '../runtime/steps.js';
import { showing } from './progress.js';

/** The help for the operands that name a table and a model. */
export const TABLE =
  'a CSV, TSV, xlsx, Parquet, JSON, JSON Lines or ARFF file, gzipped or not, or - for standard input';
export const MODEL = 'a file saved by fit --out, or the text that fit printed';

export function sourceOf(path: string): string {
  return path === '-' ? 'Standard input' : path;
}

function statOf(path: string): Stats {
  return path === '-' ? fstatSync(0) : statSync(path);
}

/** The bytes of a file, or of standard input for "-", as they come. */
export async function* readChunks(path: string): AsyncGenerator<Buffer> {
  try {
    yield* path === '-' ? process.stdin : createReadStream(path, { highWaterMark: 2 ** 20 });
  } catch (error) {
    throw fileError('read', path, error);
  }
}

/** All of them, if they are within the limit for a table, or `most`. */
export async function readBytes(path: string, most?: number): Promise<Buffer> {
  const origin = { source: sourceOf(path) };
  checkSize(attempt('read', path, () => statOf(path)).size, origin, most);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of readChunks(path)) {
    chunks.push(chunk);
    checkSize((size += chunk.length), origin, most);
  }
  return Buffer.concat(chunks);
}

export async function readTable(
  path: string,
  options: Given<typeof fileOptions>,
  expected?: Expected,
): Promise<Table> {
  const [bytes, formats] = await Promise.all([readBytes(path), import('../data/formats/index.js')]);
  const own = { ...pick(fileOptions, options), source: sourceOf(path) };
  return showing((report) =>
    formats.readTableFor(expected, bytes, own, watchSteps('reading the table', report)),
  );
}

export async function readModel(path: string): Promise<Model> {
  const [bytes, { loadModel }] = await Promise.all([
    readBytes(path, MOST_MODEL_BYTES),
    import('../api/load.js'),
  ]);
  return loadModel(bytes.toString(), { source: sourceOf(path) });
}

/** The model of the operands MODEL and TABLE. */
export function readModelBeside([model, table]: readonly string[]): Promise<Model> {
  if (model === '-' && table === '-')
    throw new InputError('The model and the table cannot both be standard input.', { code: 'option' });
  return readModel(model);
}

export async function readBoth(
  paths: readonly string[],
  options: Given<typeof fileOptions>,
): Promise<[Model, Table]> {
  const model = await readModelBeside(paths);
  return [model, await readTable(paths[1], options, namesIn(model))];
}

/** Fails now, and not after the work, if the file cannot be written or is one of those that are read. */
export function checkWritable(path: string, ...inputs: string[]): void {
  if (path === '-')
    throw new InputError(`A file needs a name, and "-" is none. ${named('json')} prints the result.`, {
      code: 'file',
    });
  const read = inputs.map((input) => attempt('read', input, () => statOf(input)));
  attempt('write', path, () => {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory() || /[/\\]$/.test(path)) throw failure('write', path, CAUSES.EISDIR);
    if (existing && !existing.isFile()) throw failure('write', path, 'it is not an ordinary file');
    if (existing && read.some(({ dev, ino }) => dev === existing.dev && ino === existing.ino)) {
      throw failure('write', path, 'it is the file that is being read');
    }
    if (existing) accessSync(path, constants.W_OK);
    accessSync(dirname(path), constants.W_OK);
  });
}

/** Replaces a file whole or not at all. */
export async function writeFile(path: string, content: string | Uint8Array): Promise<void> {
  const { default: writeAtomically } = await import('write-file-atomic');
  attempt('write', path, () => writeAtomically.sync(path, Buffer.from(content)));
}
