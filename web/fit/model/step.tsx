/** The model itself: to read, to score a case with, and to edit. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Model } from 'halfspace';
import { cutoffSlot, originText, present, renderCard, type Revision, rulesLine, staleNotes } from '#page';
import type { Report } from '../../engine/using.js';
import type { Answer } from '../../parts/answer.js';
import { Drawn } from '../../parts/markup.js';
import { Notes, Problem } from '../../parts/message.js';
import { Table } from '../../parts/table.js';
import type { Fitted } from '../question/use-fit.js';
import type { Session } from '../session.js';
import { Dock, StepLink } from '../steps.js';
import { Card, noTicks, type Ticks } from './card.js';
import { Case } from './case.js';
import { Checklist } from './checklist.js';
import { Cutoff } from './cutoff.js';
import { Cost, Standing, Title, Unfinished } from './standing.js';
import { Tally } from './tally.js';
import { Threshold } from './threshold.js';
import type { Draft } from './use-draft.js';

interface ModelProps {
  readonly session: Session;
  readonly draft: Draft;
  /** The notes that the earlier steps show already. */
  readonly known: readonly string[];
  /** For a rule that is one line, which is drawn over the data. */
  readonly report?: Answer<Report>;
}

function Alternatives({ fitted }: { fitted?: Fitted }): JSX.Element | null {
  const alternatives = fitted?.alternatives ?? [];
  if (alternatives.length === 0) return null;
  return (
    <div class="panel">
      <h2>Alternatives</h2>
      <p class="aside">Each lacks a column of every model before it. To get one, leave that column out.</p>
      <ul>
        {alternatives.map(({ model, loss }) => (
          <li>
            {rulesLine(model)} ({present(model).lossName}: {Number(loss.toPrecision(7))})
          </li>
        ))}
      </ul>
    </div>
  );
}

function Legend({ model, isRearranged }: Revision): JSX.Element {
  return (
    <p class="aside measured">
      {present(model).layout?.legend.join(' ')}{' '}
      {isRearranged &&
        'The files give the same totals, but start each column at 0, join bands of equal points, and sort levels by their points.'}
    </p>
  );
}

function Totals({ model }: { model: Model }): JSX.Element | null {
  const { totals } = present(model).layout ?? {};
  if (!totals) return null;
  return (
    <div class="panel" id="totals">
      <h2>From total to risk</h2>
      <div class="measured">
        <Table title="Totals" cells={totals.map((line) => line.with(-1, line.at(-1) ? '← cutoff' : ''))} />
      </div>
    </div>
  );
}

/** A button that has nothing to undo keeps the focus that it has. */
function Undo({ title, act }: { title: string; act?: () => void }): JSX.Element {
  return (
    <button type="button" aria-disabled={!act} onClick={act}>
      {title}
    </button>
  );
}

export function ModelStep({ session, draft, known, report }: ModelProps): JSX.Element {
  const { base, fitted } = session;
  const [wantsEditing, setEditing] = useState(false);
  const [ticked, setTicks] = useState<Ticks>();
  if (!draft.shown)
    return draft.error ? <Problem text={draft.error} /> : <progress aria-label="Laying out the model" />;

  const { model, sheet, chart, cost } = draft.shown;
  const cutoff = cutoffSlot(base);
  const isEditing = wantsEditing || Object.keys(draft.problems).some((place) => place !== cutoff?.place);
  const ticks = sheet && (ticked ?? noTicks(sheet));
  const notes = cost?.warnings ?? fitted?.notes.filter((note) => !known.includes(note)) ?? staleNotes(model);
  const isScoring = sheet && !isEditing;
  return (
    <div class={draft.isUnfinished ? 'unfinished' : draft.model ? '' : 'measuring'}>
      <div class="desk">
        <div class="panel" id="card">
          <div class="heading">
            <h2>
              <Title draft={draft} />
            </h2>

            {sheet && !draft.obstacle && (
              <button type="button" onClick={() => setEditing(!isEditing)}>
                {isEditing ? 'Score a case' : 'Edit the card'}
              </button>
            )}
          </div>
          <p class="aside">Learned from {originText(base)}</p>
          {draft.obstacle && (
            <p class="note">
              This model cannot be edited here. {draft.obstacle} See <StepLink to="table" />, or go on to{' '}
              <StepLink to="cases" />.
            </p>
          )}
          {sheet ? (
            <>
              <Card
                model={model}
                sheet={sheet}
                draft={draft}
                isEditing={isEditing}
                ticks={ticks!}
                onTick={setTicks}
              />
              <Legend {...draft.shown} />
            </>
          ) : model.output.type === 'count' && model.rules.length > 1 ? (
            <Checklist model={model} output={model.output} />
          ) : (
            <Drawn class="model measured" markup={renderCard(model).markup} />
          )}
          {report && <Drawn class="picture measured" markup={report.value?.findings.overData.markup ?? ''} />}
          <Notes form="fit" notes={notes} />
        </div>
        <Standing draft={draft} />
        <div class="tools">
          {!sheet && !draft.obstacle && <Threshold session={session} draft={draft} />}
          {chart && <Cutoff model={model as Model<'binary'>} chart={chart} slot={cutoff!} draft={draft} />}
          {!sheet && model.rules.length > 0 && <Case model={model} />}
          <Totals model={model} />
          <Alternatives fitted={fitted} />
        </div>
      </div>
      <Dock next="check">
        <Unfinished draft={draft} />
        <div class="stats" role="status" hidden={draft.isUnfinished}>
          {isScoring ? (
            <Tally sheet={sheet} ticks={ticks!} draft={draft} />
          ) : (
            !draft.obstacle && <Cost base={base} draft={draft} />
          )}
        </div>
        {isScoring && ticked && (
          <button type="button" onClick={() => setTicks(noTicks(sheet))}>
            Clear the ticks
          </button>
        )}
        {(draft.undo || !(isScoring || draft.obstacle)) && (
          <div class="row">
            <Undo title="Undo" act={draft.undo} />
            <Undo title="Undo all" act={draft.undoAll} />
          </div>
        )}
      </Dock>
    </div>
  );
}
