/** A table's name and size, its sheet, and the controls for reading it. */
import type { ComponentChildren, JSX } from 'preact';
import { counted } from '#page';
import { Field, Fold, type Form } from '../../form/field.js';
import { Problem } from '../../parts/message.js';
import type { Reading } from './use-reading.js';

const FILE_OPTIONS = ['header', 'skipRows', 'separator', 'encoding', 'format'];
const SPELLINGS = ['decimal', 'percent', 'dateOrder', 'firstYear'];

interface HeadingProps {
  readonly file: File;
  readonly form: Form;
  readonly reading: Reading;
  /** The options for codes and levels that apply to this table. */
  readonly codes: readonly string[];
  readonly children?: ComponentChildren;
}

/** Another sheet is another table, so what was said of the rows, the columns and the labels goes. */
function changingSheet(form: Form): Form {
  const ofSheet = Object.keys(form.typed).filter(
    (name) => name === 'task' || /COLUMN|LABEL|ROW/.test(form.declarations[name].kind.placeholder ?? ''),
  );
  return {
    ...form,
    change: (changes) =>
      form.change({ ...Object.fromEntries(ofSheet.map((name) => [name, ''])), ...changes }),
  };
}

export function TableHeading({ file, form, reading, codes, children }: HeadingProps): JSX.Element {
  const { table, error, isStale, sheets } = reading;
  const size =
    table &&
    `${table.sheet === undefined ? '' : `sheet “${table.sheet}”, `}${counted(table.rows, 'row')}, ${counted(table.names.length, 'column')}`;
  return (
    <>
      <h2>
        {file.name} <small role="status">{isStale ? 'reading…' : size}</small>
      </h2>
      {sheets.length > 1 && (
        <div class="fields">
          <Field form={changingSheet(form)} name="sheet" choices={sheets} fallback={table?.sheet} help="" />
        </div>
      )}
      <Problem form={form.id} text={error?.message} />
      {children}
      <Fold title="Missing values and other codes" form={form} names={codes} />
      <Fold title="Numbers and dates" form={form} names={SPELLINGS} />
      <Fold title="Header, rows and separator" form={form} names={FILE_OPTIONS} />
    </>
  );
}
