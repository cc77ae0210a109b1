/** A form holds its options as they would be typed on the command line, and reads them with the same parsers. */
import { type Declarations, flagOf, type Given, quoted, resolve, withDecimalPoint } from '#page';

/** Texts by option. An empty one is not given, and a switch is on if it has any. */
export type Typed = Readonly<Record<string, string>>;

/** Messages by the name of their cause. */
export type Errors = Readonly<Record<string, string>>;

/**
 * An option whose flag may be repeated takes a line for each use, and a line that has only its column yet is none. A
 * lone number may have a decimal comma.
 */
function textsOf(name: string, kind: Declarations[string]['kind'], typed: Typed): string[] {
  const text = typed[name] ?? '';
  if (kind.repeats) return text.split('\n').filter((line) => !/(^|=)$/.test(line));
  if (text === '') return [];
  return [typeof kind.parse(withDecimalPoint(text)) === 'number' ? withDecimalPoint(text) : text];
}

/** The options that can be read, and an error for each of the others. */
export function readForm<D extends Declarations>(
  declarations: D,
  typed: Typed,
): { options: Given<D>; errors: Errors } {
  const options: Record<string, unknown> = {};
  const errors: Record<string, string> = {};
  for (const [name, { kind }] of Object.entries(declarations)) {
    const value = textsOf(name, kind, typed).reduce<unknown>(
      (earlier, text) => kind.parse(text, earlier),
      undefined,
    );
    try {
      resolve(declarations, { [name]: value } as Given<D>);
      if (value !== undefined) options[name] = value;
    } catch (error) {
      errors[name] = (error as Error).message;
    }
  }
  return { options: options as Given<D>, errors };
}

/** A list of names as the command line takes it. */
export function listText(names: readonly string[]): string {
  return names.map((name) => (/[,"]|^\s|\s$/.test(name) ? `"${name.replaceAll('"', '""')}"` : name)).join();
}

/** The names in an option's list. */
export function listIn(declarations: Declarations, typed: Typed, name: string): string[] {
  return declarations[name].kind.parse(typed[name] ?? '') as string[];
}

/** The same options, less the columns that a table lacks. */
export function amongColumns(declarations: Declarations, typed: Typed, columns: readonly string[]): Typed {
  const kept = Object.entries(typed).map(([name, text]) => {
    const { kind } = declarations[name];
    if (kind.placeholder === 'COLUMN') return [name, columns.includes(text) ? text : ''];
    if (kind.placeholder !== 'COLUMNS') return [name, text];
    return [name, listText(listIn(declarations, typed, name).filter((column) => columns.includes(column)))];
  });
  return Object.fromEntries(kept);
}

function word(text: string): string {
  return /^[\w.,:/+-]+$/.test(text) ? text : quoted(text);
}

/** The command that a form stands for, for a POSIX shell. */
export function commandLine(words: readonly string[], declarations: Declarations, typed: Typed): string {
  const flags = Object.entries(declarations).flatMap(([name, { kind, default: fallback }]) =>
    textsOf(name, kind, typed).flatMap((text) => {
      if (!kind.placeholder) return flagOf(name);
      return text === String(fallback)
        ? []
        : `${flagOf(name)}${text.startsWith('-') ? '=' : ' '}${word(text)}`;
    }),
  );
  return ['halfspace', ...words.map(word), ...flags].join(' ');
}
