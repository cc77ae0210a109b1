/** All that the training table can say of a model. */
import type { JSX } from 'preact';
import type { Report } from '../../engine/using.js';
import type { Form } from '../../form/field.js';
import type { Answer } from '../../parts/answer.js';
import { Unfinished } from '../model/standing.js';
import type { Draft } from '../model/use-draft.js';
import type { Session } from '../session.js';
import { Dock, StepLink } from '../steps.js';
import { Findings, GroupFields } from './findings.js';
import { Validation } from './validation.js';
import { Verification } from './verification.js';

interface CheckProps {
  readonly session: Session;
  readonly draft: Draft;
  /** For the report's groups. */
  readonly form: Form;
  readonly report: Answer<Report>;
  readonly known: readonly string[];
}

export function CheckStep({ session, draft, form, report, known }: CheckProps): JSX.Element {
  const { engine, fitted, table, files } = session;
  const isEdited = !draft.model || draft.shown?.cost !== undefined;
  return (
    <>
      <Unfinished draft={draft} />
      <div class="panel" id="validation">
        <h2>Will it hold on new rows?</h2>
        {fitted ? (
          <Validation session={session} fitted={fitted} isEdited={isEdited} known={known} />
        ) : (
          <p>
            Validation repeats a fit, and this model was opened from a file. To test it, give it a table under{' '}
            <StepLink to="cases" />.
          </p>
        )}
      </div>
      {table ? (
        <>
          <Verification engine={engine} model={draft.model} />
          <div class="panel" id="report">
            <h2>How it does on {files.source!.file.name}</h2>
            <div class="fields">
              <GroupFields form={form} />
            </div>
            <Findings
              form={form}
              report={report}
              parts={[
                'groups',
                'quality',
                ...(draft.shown?.sheet ? [] : (['overData', 'effects'] as const)),
                'smaller',
              ]}
            />
          </div>
        </>
      ) : (
        <div class="panel">
          <h2>Are its claims true?</h2>
          <p>
            To verify them, give the table that it was fitted to under <StepLink to="table" />.
          </p>
        </div>
      )}
      <Dock next="cases" />
    </>
  );
}
