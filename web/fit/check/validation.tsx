/** Repeats the whole fit on parts of the table, and scores it on the rest. */
import type { JSX } from 'preact';
import type { ValidateResult } from 'halfspace';
import { comparisonTables, counted, fraction, percent, pick, validateOptions } from '#page';
import { Fold } from '../../form/field.js';
import { readForm } from '../../form/typed.js';
import { Notes, Problem, reveal } from '../../parts/message.js';
import { Runner } from '../../parts/runner.js';
import { Table } from '../../parts/table.js';
import type { Fitted } from '../question/use-fit.js';
import type { Session } from '../session.js';
import { StepLink } from '../steps.js';
import { useForm } from '../use-form.js';
import { Outcome } from './outcome.js';
import { useJob } from './use-job.js';

const MOST_COLUMNS = 20;

function Results({ result, isEdited }: { result: ValidateResult; isEdited: boolean }): JSX.Element {
  const { task, folds, stopped, stability, corrected, resamples = 0 } = result;
  const score = task === 'regression' ? 'R2' : 'AUC';
  const regression = `${task === 'regression' ? 'linear' : 'logistic'} regression`;
  const own = isEdited ? 'your fit, before the edits' : 'your fit';
  // A validation that was stopped may not have reached the model that was asked for.
  const asked = stopped ? undefined : result.models.at(-1);
  const titles = new Map([['linear', regression], ...(asked ? [[asked.name, own] as const] : [])]);
  const [main, rates] = comparisonTables(result.models, true).map((cells) =>
    cells.map(([name, ...figures]) => [titles.get(name) ?? name, ...figures]),
  );
  const used = stability.filter(({ share }) => share > 0).slice(0, MOST_COLUMNS);
  return (
    <>
      {stopped && (
        <p class="note">
          {stopped === 'interrupt' ? 'It was stopped' : 'The time limit ended it'} after{' '}
          {counted(folds, 'fold')}, and some of these models may be unfinished.
        </p>
      )}
      <p class="verdict stats">
        {asked && (
          <span class="stat">
            {score} of {own}, on unseen rows <b>{fraction(asked.score.mean)}</b>{' '}
          </span>
        )}
        {resamples > 0 && (
          <span class="stat">
            Corrected for optimism, by {counted(resamples, 'resample')} <b>{fraction(corrected)}</b>{' '}
          </span>
        )}
        <span class="stat">
          {score} of {regression} <b>{fraction(result.models.at(1)?.score.mean)}</b>
        </span>
      </p>
      <Table title="Validation" cells={main} />
      <p class="aside">Each figure is the mean of {counted(folds, 'fold')} ± the standard deviation.</p>
      {rates && (
        <details class="fold">
          <summary>At each model’s own cutoff</summary>
          <Table title="Rates" cells={rates} />
        </details>
      )}
      <details class="fold">
        <summary>How often each column was chosen</summary>
        <Table
          title="Stability"
          cells={[
            ['column', 'fits that use it'],
            ...used.map(({ column, share }) => [column, percent(share, 0)]),
          ]}
        />
      </details>
    </>
  );
}

interface ValidationProps {
  readonly session: Session;
  readonly fitted: Fitted;
  readonly isEdited: boolean;
  /** The notes that the earlier steps show already. */
  readonly known: readonly string[];
}

export function Validation({
  session: { engine, table },
  fitted,
  isEdited,
  known,
}: ValidationProps): JSX.Element {
  const form = useForm('check', table?.names);
  const { options } = readForm(validateOptions, form.typed);
  const { running, result, error, start, stop } = useJob<ValidateResult>(
    engine,
    'validate',
    JSON.stringify(form.typed),
  );

  function submit(event: Event): void {
    event.preventDefault();
    if (Object.keys(form.errors).length > 0) return reveal(document.querySelector('#validation .problem'));
    const all = { ...pick(validateOptions, fitted.options), ...options };
    void start((onProgress) => engine.call('validate', all, onProgress));
  }

  return (
    <form onSubmit={submit} noValidate>
      <p class="aside">
        The whole fit is repeated on parts of the table, and each time it is scored on the rows that it did
        not see.
      </p>
      {isEdited && (
        <p class="note">
          A fit cannot repeat your edits, so this tests the model before them. To test the edited model, give
          it another table under <StepLink to="cases" />.
        </p>
      )}
      <fieldset disabled={!!running}>
        <Fold
          title="Folds, repeats and bootstrap"
          form={form}
          names={['folds', 'repeats', 'bootstrap', 'time']}
        />
      </fieldset>
      <Runner title="Validate" isReady running={running} onStop={stop} />
      <Problem form={form.id} text={error?.message} />
      {result && (
        <Outcome>
          <Results result={result} isEdited={isEdited} />
          <Notes form="fit" notes={result.notes.filter((note) => !known.includes(note))} />
        </Outcome>
      )}
    </form>
  );
}
