/** The Fit tab's forms. All know the same options, and each shows its own few. */
import { useState } from 'preact/hooks';
import { evaluateOptions, fileOptions, fitOptions, predictOptions, validateOptions } from '#page';
import type { Form } from '../form/field.js';
import { amongColumns, readForm, type Typed } from '../form/typed.js';
import { HELP } from './help.js';

export const DECLARATIONS = {
  ...validateOptions,
  ...evaluateOptions,
  ...predictOptions,
  ...fitOptions,
  ...fileOptions,
};

export function useTyped(start: Typed = {}): [Typed, Form['change']] {
  const [typed, setTyped] = useState(start);
  return [typed, (changes) => setTyped((old) => ({ ...old, ...changes }))];
}

/** Another sheet or separator gives other columns, and what was said of those that are gone is left out. */
export function buildForm(
  id: string,
  given: Typed,
  change: Form['change'],
  columns: readonly string[] = [],
): Form {
  const typed = amongColumns(DECLARATIONS, given, columns);
  const { errors } = readForm(DECLARATIONS, typed);
  return { id, declarations: DECLARATIONS, help: HELP, typed, errors, change, columns };
}

export function useForm(id: string, columns?: readonly string[]): Form {
  return buildForm(id, ...useTyped(), columns);
}
