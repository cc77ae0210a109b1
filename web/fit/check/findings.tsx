/** A report's figures and pictures, and the controls that split them by a column. */
import type { JSX } from 'preact';

import type { Report } from '../../engine/using.js';
import { Field, type Form } from '../../form/field.js';
import type { Answer } from '../../parts/answer.js';
import { Drawn } from '../../parts/markup.js';
import { Problem } from '../../parts/message.js';

export function GroupFields({ form }: { form: Form }): JSX.Element {
  return (
    <>
      <Field form={form} name="by" />
      {form.typed.by && <Field form={form} name="byCuts" />}
    </>
  );
}

interface FindingsProps {
  readonly form: Form;
  readonly report: Answer<Report>;
  readonly parts: readonly (keyof Report['findings'])[];
}

export function Findings({ form, report: { value, error, isStale }, parts }: FindingsProps): JSX.Element {
  return (
    <div class="findings">
      <h3 class="unseen">Figures</h3>
      <Problem form={form.id} text={error?.message} />
      {isStale && <progress aria-label="Drawing the report" />}
      {value && <Drawn markup={parts.map((part) => value.findings[part].markup).join('')} />}
    </div>
  );
}
