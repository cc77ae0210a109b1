/** The table's columns, each with how it is read and a way to change that. */
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { mention } from '#page';
import type { ColumnView } from '../../engine/survey.js';
import type { Form } from '../../form/field.js';
import { listIn, listText } from '../../form/typed.js';
import { Notes, Problem } from '../../parts/message.js';

const USES = ['categorical', 'numeric', 'ignore'] as const;
const ROLES = { target: 'outcome', weight: 'weights', group: 'groups' };

interface ColumnsProps {
  readonly form: Form;
  readonly views: readonly ColumnView[];
  /** What keeps the fit from starting, if it lies in a column. */
  readonly fault?: readonly [column: string, message: string];
  /** So many are listed, and beyond them those with an error. */
  readonly most: number;
  readonly onMore: () => void;
}

export function Columns({ form, views, fault, most, onMore }: ColumnsProps): JSX.Element {
  const body = useRef<HTMLTableSectionElement>(null);
  const lists = USES.map((use) => listIn(form.declarations, form.typed, use));

  function setUse(name: string, chosen: string): void {
    const texts = USES.map((use, at) => [
      use,
      listText([...lists[at].filter((other) => other !== name), ...(use === chosen ? [name] : [])]),
    ]);
    const isTarget = form.typed.target === name;
    form.change({
      ...Object.fromEntries(texts),
      ...(isTarget && { positive: '', task: '' }),
      ...(isTarget && chosen === 'ignore' && { target: '' }),
    });
  }

  const rows = views.flatMap((view, at) => {
    const { name, type, examples, notes } = view;
    const [, role] = Object.entries(ROLES).find(([option]) => form.typed[option] === name) ?? [];
    const use = USES.find((_, own) => lists[own].includes(name)) ?? '';
    const isInput = !role && use !== 'ignore';
    const error = fault?.[0] === name ? fault[1] : isInput ? view.error : undefined;
    if (at >= most && !error) return [];
    return (
      <tr key={name} class={use === 'ignore' || (isInput && !view.cells && !error) ? 'unused' : ''}>
        <th scope="row" tabIndex={-1}>
          {name} {role && <span class="badge">{role}</span>}
        </th>
        <td>
          <select
            aria-label={`Read ${name} as`}
            aria-invalid={!!error}
            data-label="Read as"
            data-mention={mention(name)}
            value={use}
            onChange={({ currentTarget }) => setUse(name, currentTarget.value)}
          >
            <option value="">{type ?? 'not read'}</option>
            <option value="categorical">category{type === 'category' && ', for sure'}</option>
            <option value="numeric">number{type === 'number' && ', for sure'}</option>
            <option value="ignore">left out</option>
          </select>
        </td>
        <td>
          <span class="examples">
            {examples.map((example) => (
              <span>{example}</span>
            ))}
          </span>
          <Problem form={form.id} text={error} />
          {isInput && <Notes form={form.id} notes={notes} />}
        </td>
      </tr>
    );
  });

  return (
    <>
      <table class="columns" data-label="Read as" tabIndex={-1}>
        <thead>
          <tr>
            <th>Column</th>
            <th>Read as</th>
            <th>In the file</th>
          </tr>
        </thead>
        <tbody ref={body}>{rows}</tbody>
      </table>
      {rows.length < views.length && (
        <button
          type="button"
          onClick={() => {
            // The button moves out of sight or goes, so the focus passes to the row before the new ones.
            body.current!.rows[most - 1].cells[0].focus();
            onMore();
          }}
        >
          Show more of the {views.length} columns
        </button>
      )}
    </>
  );
}
