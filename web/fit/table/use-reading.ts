import { fileOptions } from '#page';
import type { Engine, Fault } from '../../engine/client.js';
import type { Role, TableView } from '../../engine/tables.js';
import { readForm, type Typed } from '../../form/typed.js';
import { useAnswer } from '../../parts/answer.js';

export interface Reading {
  /** While `isStale`, it is what the options before gave. */
  readonly table?: TableView;
  readonly error?: Fault;
  readonly isStale: boolean;
  readonly sheets: readonly string[];
}

/** Has the worker read a file, and again whenever an option for files changes. */
export function useReading(
  engine: Engine,
  role: Role,
  file: File | undefined,
  typed: Typed,
  expected?: readonly string[],
): Reading {
  const { options } = readForm(fileOptions, typed);
  const { value, error, isStale } = useAnswer(
    () => file && engine.call('open', role, file, options, expected),
    [file, JSON.stringify(options)],
  );
  const sheets = useAnswer(() => file && engine.call('sheets', file, options), [file, options.format]);
  return { table: value, error, isStale, sheets: sheets.value ?? [] };
}
