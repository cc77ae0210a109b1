/** The control for an option, made from its declaration. */
import type { ComponentChildren, JSX } from 'preact';
import { type Declarations, flagOf } from '#page';
import { Problem } from '../parts/message.js';
import { ByColumn } from './by-column.js';
import { listIn, listText, type Errors, type Typed } from './typed.js';
import { labelFor } from './labels.js';

export interface Form {
  /** Starts the ids of its controls. */
  readonly id: string;
  readonly declarations: Declarations;
  readonly typed: Typed;
  readonly errors: Errors;
  readonly change: (changes: Typed) => void;
  /** The names that an option of columns can take. */
  readonly columns?: readonly string[];
  readonly levelsOf?: (column: string) => readonly string[] | undefined;
  /** The page's own words on each option. A form without them has the command's help, and shows the flags. */
  readonly help?: Readonly<Record<string, string>>;
}

interface FieldProps {
  readonly form: Form;
  readonly name: string;
  /** Stands in for the declaration's help. */
  readonly help?: ComponentChildren;
  /** The values to choose from, where the declaration lists none. */
  readonly choices?: readonly string[];
  /** What leaving it empty comes to. */
  readonly fallback?: unknown;
}

function capital(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}

type Attributes = { id: string; 'data-label': string; 'aria-invalid': boolean; 'aria-describedby': string };

/** A list of columns: a menu to add one, and a button for each to take it away. */
function ColumnsControl({ form, name, shared }: FieldProps & { shared: Attributes }): JSX.Element {
  const chosen = listIn(form.declarations, form.typed, name);
  const choose = (names: string[]): void => form.change({ [name]: listText(names) });
  return (
    <>
      <select {...shared} value="" onChange={({ currentTarget }) => choose([...chosen, currentTarget.value])}>
        <option value="">Add a column…</option>
        {form.columns?.map((column) => !chosen.includes(column) && <option value={column}>{column}</option>)}
      </select>
      {chosen.map((column) => (
        <button
          type="button"
          class="chip"
          aria-label={`Remove ${column}`}
          onClick={() => {
            choose(chosen.filter((other) => other !== column));
            document.getElementById(shared.id)!.focus();
          }}
        >
          {column} ×
        </button>
      ))}
    </>
  );
}

function Control(props: FieldProps & { shared: Attributes }): JSX.Element {
  const { form, name, shared } = props;
  const { kind, default: declared } = form.declarations[name];
  const { placeholder = '' } = kind;
  const [value, fallback] = [form.typed[name] ?? '', String(props.fallback ?? declared ?? '')];
  const onInput = ({ currentTarget }: { currentTarget: { value: string } }): void =>
    form.change({ [name]: currentTarget.value });
  if (placeholder === 'COLUMNS') return <ColumnsControl {...props} />;
  if (kind.repeats) {
    return (
      <ByColumn
        name={name}
        text={value}
        columns={form.columns ?? []}
        needsColumn={placeholder.startsWith('COLUMN')}
        levelsOf={placeholder.endsWith('LEVELS') ? form.levelsOf : undefined}
        shared={shared}
        onChange={(text) => form.change({ [name]: text })}
      />
    );
  }
  const choices = props.choices ?? (placeholder === 'COLUMN' ? form.columns : kind.choices);
  if (!choices)
    return (
      <input
        {...shared}
        value={value}
        placeholder={fallback}
        onInput={onInput}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
      />
    );
  return (
    <select {...shared} value={value || (choices.includes(fallback) ? fallback : '')} onInput={onInput}>
      {!choices.includes(fallback) && (
        <option value="">{placeholder === 'COLUMN' ? 'none' : 'automatic'}</option>
      )}
      {choices.map((choice) => (
        <option value={choice}>{choice}</option>
      ))}
    </select>
  );
}

export function Field(props: FieldProps): JSX.Element {
  const { form, name } = props;
  const { kind, help } = form.declarations[name];
  const [id, flag, error] = [`${form.id}${flagOf(name)}`, flagOf(name), form.errors[name]];
  // A help text may speak of the value by its letter.
  const usage = kind.placeholder?.length === 1 ? `${flag} ${kind.placeholder}` : flag;
  const label = labelFor(name);
  const shared = {
    id,
    'data-label': label,
    'aria-invalid': error !== undefined,
    'aria-describedby': `${id}-about`,
  };
  return (
    <div class={kind.repeats ? 'field double' : 'field'}>
      <label for={id}>
        {!kind.placeholder && (
          <input
            {...shared}
            type="checkbox"
            checked={!!form.typed[name]}
            onChange={({ currentTarget }) => form.change({ [name]: currentTarget.checked ? 'on' : '' })}
          />
        )}
        {label} {!form.help && <code aria-hidden="true">{usage}</code>}
      </label>
      {kind.placeholder && <Control {...props} shared={shared} />}
      <div id={shared['aria-describedby']}>
        <Problem form={form.id} text={error} />
        <small>{props.help ?? form.help?.[name] ?? capital(help)}</small>
      </div>
    </div>
  );
}

interface FoldProps {
  readonly title: string;
  readonly form: Form;
  readonly names: readonly string[];
  readonly fallbacks?: Readonly<Record<string, unknown>>;
}

/** Options that few people need. They unfold when one of them has an error. */
export function Fold({ title, form, names, fallbacks }: FoldProps): JSX.Element {
  const given = names.filter((name) => form.typed[name]).map(labelFor);
  const hasError = names.some((name) => form.errors[name]);
  return (
    <details class="fold" ref={(details) => void (details && hasError && (details.open = true))}>
      <summary>
        {title} {given.length > 0 && <small>set: {given.join(', ')}</small>}
      </summary>
      <div class="fields">
        {names.map((name) => (
          <Field key={name} form={form} name={name} fallback={fallbacks?.[name]} />
        ))}
      </div>
    </details>
  );
}
