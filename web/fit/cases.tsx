/** A second table: a prediction for each row and, if it has the outcomes, how good those were. */
import type { JSX } from 'preact';
import type { Cell, Model } from 'halfspace';
import { figure, mentionSome, nameKey, namesIn, predictionFields, predictOptions, textOf } from '#page';
import type { Engine } from '../engine/client.js';
import type { TableView } from '../engine/tables.js';
import type { Preview } from '../engine/using.js';
import { Field, type Form } from '../form/field.js';
import { readForm } from '../form/typed.js';
import { type Answer, useAnswer } from '../parts/answer.js';
import { Downloads } from '../parts/download.js';
import { FileButton } from '../parts/file-button.js';
import { Notes, Problem } from '../parts/message.js';
import { Table } from '../parts/table.js';
import { Findings, GroupFields } from './check/findings.js';
import { useReport } from './check/use-report.js';
import { Unfinished } from './model/standing.js';
import type { Draft } from './model/use-draft.js';
import type { Session } from './session.js';
import { Dock } from './steps.js';
import { TableHeading } from './table/heading.js';
import { useReading } from './table/use-reading.js';
import { buildForm, useTyped } from './use-form.js';

interface PartProps {
  readonly engine: Engine;
  readonly form: Form;
  /** Each is there only while it is up to date, and the model only while this step shows. */
  readonly model?: Model;
  readonly table?: TableView;
}

function cellText(cell: Cell): string {
  return typeof cell === 'number' ? figure(cell) : textOf(cell);
}

/** The first predictions, if they are up to date. */
function usePreview({ engine, form, model, table }: PartProps): Omit<Answer<Preview>, 'isStale'> {
  const { options, errors } = readForm(predictOptions, form.typed);
  const isReady = model && table && Object.keys(errors).length === 0;
  const answer = useAnswer(
    () => (isReady ? engine.call('previewPredictions', model, options) : undefined),
    [isReady, model, table, JSON.stringify(options)],
  );
  return answer.isStale ? {} : answer;
}

function Predictions(props: PartProps & ReturnType<typeof usePreview>): JSX.Element {
  const { engine, form, model, value: preview, error } = props;
  const { options } = readForm(predictOptions, form.typed);
  const own = model ? predictionFields(model, { reasons: options.reasons }).map(([name]) => name) : [];
  const taken = options.keep ? [] : form.columns!.filter((name) => own.includes(name));
  const keep = options.keep ?? form.columns!.filter((name) => !taken.includes(name));
  const left = `The file leaves out the table’s own ${mentionSome(taken)}, as the predictions use that name.`;
  return (
    <div class="panel" id="predictions">
      <h2>Predictions</h2>
      <div class="fields">
        <Field form={form} name="reasons" />
        <Field form={form} name="keep" />
      </div>
      <Problem form={form.id} text={error?.message} />
      {preview && (
        <>
          <Table
            title="The first predictions"
            cells={preview.cells.map((line, at) => [at || 'case', ...line.map(cellText)])}
            holdsWords={(at) => typeof preview.cells.at(-1)![at - 1] === 'string'}
          />
          <Notes form={form.id} notes={[...preview.notes, ...(taken.length > 0 ? [left] : [])]} />
        </>
      )}
      <Downloads
        files={[
          {
            title: 'Predictions for every row',
            name: 'predictions.csv',
            content: preview && (() => engine.call('predictionsCsv', model!, { ...options, keep })),
          },
        ]}
      />
    </div>
  );
}

/** `known` are the notes that stand beside the predictions. */
function Evaluation(props: PartProps & { target: string; known?: readonly string[] }): JSX.Element {
  const { engine, form, model, table, target, known = [] } = props;
  const found = form.columns!.find((name) => nameKey(name) === nameKey(target));
  const hasOutcome = !!(form.typed.target || found);
  const report = useReport(engine, 'second', { model, table, form, isWanted: hasOutcome });
  const { value } = report;
  return (
    <div class="panel" id="evaluation">
      <h2>How it does on these rows</h2>
      <div class="fields">
        <Field form={form} name="target" fallback={found} help="The column that says what really happened." />
        {hasOutcome && <GroupFields form={form} />}
        {hasOutcome && <Field form={form} name="weight" />}
      </div>
      {hasOutcome && (
        <>
          <Notes form={form.id} notes={value?.notes.filter((note) => !known.includes(note)) ?? []} />
          <Findings form={form} report={report} parts={['groups', 'quality']} />
          <Downloads
            files={[
              {
                title: 'Report on these rows',
                name: 'test-report.html',
                content: value && (() => value.html),
              },
            ]}
          />
        </>
      )}
    </div>
  );
}

function Second({ session, draft, file }: { session: Session; draft: Draft; file: File }): JSX.Element {
  const { engine, base, steps } = session;
  const [typed, change] = useTyped();
  const reading = useReading(engine, 'second', file, typed, namesIn(base));
  const form = buildForm('cases', typed, change, reading.table?.names);
  const model = steps.current === 'cases' ? draft.model : undefined;
  const shared = { engine, form, model, table: reading.isStale ? undefined : reading.table };
  const preview = usePreview(shared);
  return (
    <>
      <div class="panel">
        <TableHeading file={file} form={form} reading={reading} codes={['missing']}>
          <p class="aside">
            Its cells are read as those of the training table were, unless you say otherwise.
          </p>
        </TableHeading>
      </div>
      {reading.table && <Predictions {...shared} {...preview} />}
      {reading.table && <Evaluation {...shared} target={base.target} known={preview.value?.notes} />}
    </>
  );
}

interface CasesProps {
  readonly session: Session;
  readonly draft: Draft;
  readonly onChoose: (file: File) => void;
}

export function CasesStep({ session, draft, onChoose }: CasesProps): JSX.Element {
  const { second } = session.files;
  return (
    <>
      <Unfinished draft={draft} />
      <div class={second ? 'drop small' : 'drop'}>
        <p>
          <b>Drop {second ? 'another' : 'a'} table of new cases here</b>
          <small>
            Each row gets a prediction. If the table has the outcomes too, it tests the model, edits and all.
          </small>
        </p>
        <FileButton title="Choose new cases" isMain={!second} onChoose={onChoose} />
      </div>
      {second && <Second key={second} session={session} draft={draft} file={second} />}
      <Dock next="download" />
    </>
  );
}
