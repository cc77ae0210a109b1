/** What to predict and how, and the fit as it runs. */
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Notes, Problem, reveal } from '../../parts/message.js';
import { Runner } from '../../parts/runner.js';
import { Race } from './race.js';
import { Outcome, Settings } from './settings.js';
import type { Question } from './use-question.js';

interface QuestionProps {
  readonly question: Question;
  readonly hasModel: boolean;
  readonly onFit: () => void;
}

function revealProblem(): void {
  reveal(document.querySelector('#table-tab .problem, #question-tab .problem'));
}

export function QuestionStep({ question, hasModel, onFit }: QuestionProps): JSX.Element {
  const { form, reading, survey, options, typed, notes, otherFault, isFaulty, fit } = question;
  const { course } = fit;
  const failure = fit.error(typed);
  useEffect(() => failure && revealProblem(), [failure]);

  function submit(event: Event): void {
    event.preventDefault();
    if (isFaulty) return revealProblem();
    onFit();
    void fit.start(options, typed);
  }

  const shown = [...reading.table!.notes, ...(survey?.columns.flatMap((column) => column.notes) ?? [])];
  return (
    <form onSubmit={submit} noValidate>
      <fieldset disabled={course?.isRunning}>
        <div class="panel">
          <h2>What should the model predict?</h2>
          <Outcome question={question} />
          <Notes form={form.id} notes={notes.filter((note) => !shown.includes(note))} />
        </div>
        <div class="panel">
          <h2>What kind of model do you need?</h2>
          <Settings question={question} />
        </div>
      </fieldset>
      <Problem form={form.id} text={otherFault} />
      {hasModel && <p class="note">A new fit replaces the model that you have, and its edits.</p>}
      {course && <Race course={course} />}
      <Runner
        title="Fit"
        isReady={!reading.isStale}
        running={course?.isRunning ? course.progress : undefined}
        onStop={fit.stop}
      />
    </form>
  );
}
