/** One training table and one model, fitted to it or opened. Its worker holds the rows, and ends with it. */
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { openEngine } from '../engine/client.js';
import { useAnswer } from '../parts/answer.js';
import { Problem } from '../parts/message.js';
import { QuestionStep } from './question/step.js';
import { useQuestion } from './question/use-question.js';
import { Result } from './result.js';
import type { Files } from './source.js';
import { Dock, Step, StepList, type StepName, type Steps, STEPS } from './steps.js';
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
  const opened = useAnswer(() => saved && engine.call('openModel', saved), [saved]);
  const { table } = question.reading;
  const openedModel = saved && opened.value;
  const fitted = openedModel ? undefined : question.fit.fitted;
  const base = openedModel ?? fitted?.model;
  useEffect(() => void (question.fit.fitted && wanted.go('model')), [question.fit.fitted]);

  const isOpen = (step: StepName): boolean => step === 'table' || !!(step === 'question' ? table : base);
  const steps: Steps = { ...wanted, current: isOpen(wanted.current) ? wanted.current : 'table' };
  useEffect(() => onModelShown(!['table', 'question'].includes(steps.current)), [steps.current]);
  return (
    <>
      <StepList current={steps.current} open={STEPS.filter(isOpen)} />
      <Problem text={saved && opened.error?.message} />
      <Step name="table" steps={steps}>
        {fitted && (
          <p class="note">
            Another table, sheet, header or separator discards the model that you fitted, and its edits.
          </p>
        )}
        {source && <TableStep source={source} question={question} />}
        {chooser}
        {(table || openedModel) && <Dock next={openedModel ? 'model' : 'question'} />}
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
