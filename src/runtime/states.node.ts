/**
 * Journals of states. A line holds one whole state with its key, in V8's serialisation, under gzip for its checksum.
 * So a damaged line is never misread, and the line before it stands in. Any number of programs may add to one journal.
 */
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { Deserializer, Serializer } from 'node:v8';
import { gunzipSync, gzipSync } from 'node:zlib';
import * as v from 'valibot';
import writeAtomically from 'write-file-atomic';
import type { State } from './checkpoint.js';
import { workerScript } from './host.node.js';
import { openJournal, readJournals } from './journal.node.js';

/** The modes of files and folders that only their owner may read. */
export const PRIVATE = { file: 0o600, folder: 0o700 } as const;

/** A journal is rid of its earlier states once it has this many bytes, and whenever it has grown by this factor since. */
const [LEAST_BYTES, GROWTH] = [200_000, 4];

export interface Line {
  readonly data: string;
}

/** Unlike `v8.serialize`, this reads back as `structuredClone` would: each typed array has a buffer of its own. */
export function serialise(value: unknown): Buffer {
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return gzipSync(serializer.releaseBuffer(), { level: 1 });
}

/** Throws if the bytes are damaged. */
export function deserialise<T>(bytes: Buffer): T {
  const deserializer = new Deserializer(gunzipSync(bytes));
  deserializer.readHeader();
  return deserializer.readValue() as T;
}

function sha256(...pieces: (string | ArrayBufferView)[]): string {
  const hash = createHash('sha256');
  for (const piece of pieces) hash.update(piece as NodeJS.ArrayBufferView);
  return hash.digest('hex').slice(0, 32);
}

/** A hash of plain data. Equal values may serialise differently, and NaN has many patterns of bits. */
export function digest(value: unknown): string {
  const text = JSON.stringify(value, (_, own: unknown) => {
    if (own instanceof Float64Array)
      return sha256(
        own.map((number) => number || 0),
        new Uint8Array(own.length).map((_, at) => +Number.isNaN(own[at])),
      );
    if (ArrayBuffer.isView(own)) return sha256(own);
    if (own instanceof Map || own instanceof Set) return [...own] as unknown[];
    return typeof own === 'bigint' || typeof own === 'number' ? String(own) : own;
  });
  return sha256(text);
}

/**
 * A hash of all that gives a state its meaning: the worker's script, which holds every solver and kernel, and the
 * serialisation's version. Unlike a version number, it changes without anyone having to think of it.
 */
export function digestBuild(): string {
  const serializer = new Serializer();
  serializer.writeHeader();
  return sha256(readFileSync(workerScript()), serializer.releaseBuffer());
}

export function lineFor(key: string, state: State): Line {
  return { data: serialise([key, state]).toString('base64') };
}

/** The state of most work for each key, and of equals the last. Damaged lines are passed over. */
export function latestStates<S extends State>(lines: readonly Line[]): Map<string, S> {
  const states = new Map<string, S>();
  for (const { data } of lines) {
    try {
      const [key, state] = deserialise<[string, S]>(Buffer.from(data, 'base64'));
      if (state.work >= (states.get(key)?.work ?? 0)) states.set(key, state);
    } catch {
      continue;
    }
  }
  return states;
}

export function readLines(paths: readonly string[]): Line[] {
  return readJournals(v.object({ data: v.string() }), paths).records;
}

/** Replaces a journal in one step. */
export function writeStates(path: string, states: Iterable<[string, State]>): void {
  const lines = Array.from(states, ([key, state]) => `${JSON.stringify(lineFor(key, state))}\n`);
  writeAtomically.sync(path, lines.join(''), { mode: PRIVATE.file });
}

/** Returns a function that adds a state to a journal. */
export function openStates(path: string): (key: string, state: State) => void {
  const append = openJournal(path, PRIVATE.file);
  const size = (): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  let most = LEAST_BYTES;
  return (key, state) => {
    if (size() > most) {
      writeStates(path, latestStates(readLines([path])));
      most = Math.max(GROWTH * size(), LEAST_BYTES);
    }
    append(lineFor(key, state));
  };
}
