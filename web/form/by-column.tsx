/** The control for an option that gives codes, levels or cuts to columns: a line for each, and an empty one for the next. */
import type { JSX } from 'preact';
import { labelFor } from './labels.js';
import { listText } from './typed.js';

interface ByColumnProps {
  readonly name: string;
  /** A line for each use, such as "age=98,99". */
  readonly text: string;
  readonly columns: readonly string[];
  /** Whether a line must name its column. Otherwise it may be for all. */
  readonly needsColumn: boolean;
  /** What a column's line starts from. */
  readonly levelsOf?: (column: string) => readonly string[] | undefined;
  /** For the first box. */
  readonly shared: object;
  readonly onChange: (text: string) => void;
}

export function ByColumn(props: ByColumnProps): JSX.Element {
  const { name, text, columns, needsColumn, levelsOf, shared, onChange } = props;
  const given = text.split('\n');
  const lines = /(^|=)$/.test(given.at(-1)!) ? given : [...given, ''];
  const label = labelFor(name);
  return (
    <>
      {lines.map((line, at) => {
        const column = columns.find((own) => line.startsWith(`${own}=`)) ?? '';
        const values = column ? line.slice(column.length + 1) : line;
        const set = (next: string, own: string): void =>
          onChange(
            lines
              .with(at, next ? `${next}=${own}` : own)
              .join('\n')
              .replace(/\n+$/, ''),
          );
        return (
          <div class="by-column">
            <select
              aria-label={`Column of line ${at + 1} of ${label}`}
              value={column}
              onChange={({ currentTarget: { value } }) =>
                set(value, needsColumn ? listText((value && levelsOf?.(value)) || []) : values)
              }
            >
              <option value="">{needsColumn ? 'no column' : 'every column'}</option>
              {columns.map((own) => (
                <option value={own}>{own}</option>
              ))}
            </select>
            <input
              {...(at === 0 ? shared : { 'aria-label': `Line ${at + 1} of ${label}` })}
              value={values}
              autocomplete="off"
              onInput={({ currentTarget }) => set(column, currentTarget.value)}
            />
          </div>
        );
      })}
    </>
  );
}
