/** One training table and one model, fitted to it or opened. Its worker holds the rows, and ends with it. */
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { openEngine } from '../engine/client.js';
import { QuestionStep } from './question/step.js';
import { useQuestion } from './question/use-question.js';
import { Result } from './result.js';
import type { Files } from './source.js';
import { Dock, Step, StepLink, StepList, type StepName, type Steps, STEPS } from './steps.js';
import { TableStep } from './table/step.js';

interface WorkspaceProps {
  readonly files: Files;
  readonly give: (changes: Files) => void;
  readonly steps: Steps;
  /** The place to give other files. */
  readonly chooser: JSX.Element;
  /** Is told whether one of the steps that follow a fit shows. */
  readonly onModelShown: (isShown: boolean) => void;
}

export function Workspace({
  files,
  give,
  steps: wanted,
  chooser,
  onModelShown,
}: WorkspaceProps): JSX.Element {
  const { source, saved } = files;
  const engine = useMemo(openEngine, []);
  useEffect(() => engine.close, []);
  const question = useQuestion(engine, source);
  const { table } = question.reading;
  const fitted = saved ? undefined : question.fit.fitted;
  const base = saved ?? fitted?.model;
  useEffect(() => void (question.fit.fitted && wanted.go('model')), [question.fit.fitted]);

  const isOpen = (step: StepName): boolean => step === 'table' || !!(step === 'question' ? table : base);
  const steps: Steps = { ...wanted, current: isOpen(wanted.current) ? wanted.current : 'table' };
  const isModelShown = !['table', 'question'].includes(steps.current);
  useEffect(() => onModelShown(isModelShown), [isModelShown]);
  const isChanged = !!fitted && JSON.stringify(fitted.options) !== JSON.stringify(question.options);
  return (
    <>
      <StepList current={steps.current} open={STEPS.filter(isOpen)} />
      {isChanged && steps.current !== 'table' && (
        <p class="note" role="status">
          The settings have changed since the last fit, and the model and its files do not follow them.{' '}
          {isModelShown && (
            <>
              To apply them, fit again under <StepLink to="question" />.
            </>
          )}
        </p>
      )}
      <Step name="table" steps={steps}>
        {base && table && (
          <p class="note">
            {fitted
              ? 'Another table, sheet, header, separator or saved model discards the model that you fitted, and its edits.'
              : 'Another table or saved model discards any edits of the model that you opened.'}
          </p>
        )}
        {source && <TableStep source={source} question={question} />}
        {chooser}
        {(table || saved) && <Dock next={saved ? 'model' : 'question'} />}
      </Step>
      <Step name="question" steps={steps}>
        {table && (
          <QuestionStep question={question} hasModel={!!base} onFit={() => give({ saved: undefined })} />
        )}
      </Step>
      {base && (
        <Result
          key={base}
          session={{ engine, steps, base, fitted, table, files }}
          notes={question.notes}
          onSecond={(second) => give({ second })}
        />
      )}
    </>
  );
}
