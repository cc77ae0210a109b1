import Papa from 'papaparse';

/** Records as CSV, in which no text is a formula. */
export function csvOf(rows: readonly object[]): string {
  return `${Papa.unparse([...rows], { newline: '\n', escapeFormulae: true })}\n`;
}
