/** The steps that follow a fit. They share one draft, so an edit carries through to each. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { columnsOf } from '#page';
import { CasesStep } from './cases.js';
import { CheckStep } from './check/step.js';
import { useReport } from './check/use-report.js';
import { DownloadStep } from './download.js';
import { ModelStep } from './model/step.js';
import { useDraft } from './model/use-draft.js';
import type { Session } from './session.js';
import { Step } from './steps.js';
import { useForm } from './use-form.js';

interface ResultProps {
  readonly session: Session;
  /** The notes that the earlier steps show already. */
  readonly notes: readonly string[];
  readonly onSecond: (file: File) => void;
}

export function Result({ session, notes, onSecond }: ResultProps): JSX.Element {
  const { engine, steps, base, fitted, table } = session;
  const [known] = useState(notes);
  const draft = useDraft(session);
  const groups = useForm('check', table?.names);
  const isOneLine =
    base.output.type === 'count' && base.rules.length === 1 && columnsOf(base.rules).length === 2;
  const report = useReport(engine, 'training', {
    model: draft.model,
    table,
    form: groups,
    options: {
      weight: base.training.weight,
      seed: fitted?.options.seed,
      threads: fitted?.options.threads,
      // Who stopped the fit does not want to wait for the searches of smaller models.
      timeLimit: fitted?.stopped === 'interrupt' ? 0 : undefined,
    },
    isWanted: ['check', 'download', isOneLine && 'model'].includes(steps.current),
  });
  return (
    <>
      <Step name="model" steps={steps}>
        <ModelStep session={session} draft={draft} known={known} report={isOneLine ? report : undefined} />
      </Step>
      <Step name="check" steps={steps}>
        <CheckStep session={session} draft={draft} form={groups} report={report} known={known} />
      </Step>
      <Step name="cases" steps={steps}>
        <CasesStep session={session} draft={draft} onChoose={onSecond} />
      </Step>
      <Step name="download" steps={steps}>
        <DownloadStep session={session} draft={draft} report={report} />
      </Step>
    </>
  );
}
