import type { ComponentChildren, JSX } from 'preact';

interface TableProps {
  readonly title: string;
  /** The head, and then the lines, each of which its first cell names. */
  readonly cells: readonly (readonly ComponentChildren[])[];
  /** Whether the column at an index holds words, and not figures. */
  readonly holdsWords?: (at: number) => boolean;
}

/** One that is too wide scrolls by itself, also by keyboard. */
export function Table({
  title,
  cells: [head, ...lines],
  holdsWords = (at) => at === 0,
}: TableProps): JSX.Element {
  const kind = (at: number): string => (holdsWords(at) ? 'words' : 'number');
  return (
    <div class="wide grid" role="group" aria-label={title} tabIndex={0}>
      <table>
        <thead>
          <tr>{head.map((cell, at) => (cell ? <th class={kind(at)}>{cell}</th> : <td />))}</tr>
        </thead>
        <tbody>
          {lines.map(([name, ...others]) => (
            <tr>
              <th scope="row" class={kind(0)}>
                {name}
              </th>
              {others.map((cell, at) => (
                <td class={kind(at + 1)}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
