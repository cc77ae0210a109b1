/** The table's columns, each with how it is read and a way to change that. */
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { ColumnView } from '../engine/survey.js';
import type { Form } from '../form/field.js';
import { listText } from '../form/typed.js';
import { Notes, Problem } from '../parts/message.js';

/** So many columns are listed at first, and each request adds as many again. Those with an error always show. */
const SHOWN = 30;

const USES = ['categorical', 'ignore'] as const;
const ROLES = ['target', 'weight', 'group'];

interface ColumnsProps {
  readonly form: Form;
  readonly views: readonly ColumnView[];
  /** What keeps the fit from starting, if it lies in a column. */
  readonly fault?: readonly [column: string, message: string];
}

export function Columns({ form, views, fault }: ColumnsProps): JSX.Element {
  const [most, setMost] = useState(SHOWN);
  const body = useRef<HTMLTableSectionElement>(null);
  // The button moves out of sight or goes, so the focus passes to the first of the new rows.
  useEffect(() => {
    if (most > SHOWN) body.current!.rows[most / 2].cells[0].focus();
  }, [most]);
  const lists = USES.map((use) => form.declarations[use].kind.parse(form.typed[use] ?? '') as string[]);

  function setUse(name: string, chosen: string): void {
    const texts = USES.map((use, at) => [
      use,
      listText([...lists[at].filter((other) => other !== name), ...(use === chosen ? [name] : [])]),
    ]);
    form.change(Object.fromEntries(texts));
  }

  const rows = views.flatMap((view, at) => {
    const { name, type, examples, notes } = view;
    const role = ROLES.find((option) => form.typed[option] === name);
    const use = USES.find((_, own) => lists[own].includes(name)) ?? '';
    const isAsFound = !role && !use;
    const error = fault?.[0] === name ? fault[1] : isAsFound ? view.error : undefined;
    if (at >= most && !error) return [];
    return (
      <tr key={name} class={role ?? (use === 'ignore' || (isAsFound && !type && !error) ? 'unused' : '')}>
        <th scope="row" tabIndex={-1}>
          {name}
        </th>
        <td>
          {role ? (
            <span class="badge">{role}</span>
          ) : (
            <select
              aria-label={`Read ${name} as`}
              aria-invalid={!!error}
              value={use}
              onChange={({ currentTarget }) => setUse(name, currentTarget.value)}
            >
              <option value="">{type ?? (view.error ? 'unclear' : 'left out')}</option>
              {type !== 'category' && <option value="categorical">category</option>}
              {(type || view.error) && <option value="ignore">left out</option>}
            </select>
          )}
        </td>
        <td>
          <span class="examples">
            {examples.map((example) => (
              <span>{example}</span>
            ))}
          </span>
          <Problem form={form.id} text={error} />
          {isAsFound && <Notes form={form.id} notes={notes} />}
        </td>
      </tr>
    );
  });

  return (
    <>
      <table class="columns">
        <thead>
          <tr>
            <th>Column</th>
            <th>Read as</th>
            <th>First values</th>
          </tr>
        </thead>
        <tbody ref={body}>{rows}</tbody>
      </table>
      {rows.length < views.length && (
        <button type="button" onClick={() => setMost(2 * most)}>
          Show more of the {views.length} columns
        </button>
      )}
    </>
  );
}
