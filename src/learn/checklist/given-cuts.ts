/** The user's own cuts: `{ age: [40, 65] }`, and on the command line "age=40,65". */
import type { Kind } from '../../model/option.js';

export type Cuts = Readonly<Record<string, readonly number[]>>;

/** One rising list for each column, however often it is named. */
export function mergeCuts(entries: readonly (readonly [string, readonly number[]])[]): Cuts {
  const all = new Map<string, number[]>();
  for (const [column, cuts] of entries)
    all.set(
      column,
      [...new Set([...(all.get(column) ?? []), ...cuts])].sort((a, b) => a - b),
    );
  return Object.fromEntries(all);
}

function accepts(value: unknown): value is Cuts {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return false;
  return Object.values(value).every(
    (cuts) => Array.isArray(cuts) && cuts.length > 0 && cuts.every(Number.isFinite),
  );
}

export const cutsByColumn: Kind<Cuts> = {
  placeholder: 'COLUMN=CUTS',
  expected: 'a column with its numbers, such as age=40,65',
  accepts,
  parse(typed, earlier = {}) {
    if (typeof earlier === 'string') return earlier;
    const [, column, list = ''] = /^(.+)=([^=]+)$/s.exec(typed) ?? [];
    const cuts = list.split(',').map((cut) => (cut.trim() ? Number(cut) : NaN));
    return cuts.every(Number.isFinite)
      ? mergeCuts([...Object.entries(earlier), [column.trim(), cuts]])
      : typed;
  },
};
