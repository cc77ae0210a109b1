/** Results to standard output, and notes to standard error. */
import { printable } from '../model/words.js';

export function printNotes(notes: readonly string[]): void {
  for (const note of notes) process.stderr.write(`note: ${note}\n`);
}

/** One line of JSON, with the control characters that JSON allows escaped too. */
export function printJson(result: object): void {
  process.stdout.write(`${printable(JSON.stringify(result))}\n`);
}

/** Prints a result's notes, then the result as text or as JSON. */
export function printResult(
  result: { readonly text: string; readonly notes?: readonly string[] },
  json: boolean,
): void {
  printNotes(result.notes ?? []);
  if (json) printJson(result);
  else process.stdout.write(`${result.text}\n`);
}
