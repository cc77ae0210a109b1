/** How good a model is, what is proven of it, and what its edits cost. */
import type { JSX } from 'preact';
import type { Model } from 'halfspace';
import {
  candidateCells,
  claimParagraphs,
  cutsText,
  figure,
  hadNothingToLearn,
  isEdited,
  isMeasured,
  nameText,
  present,
  type Quality,
  qualityChange,
  type Revision,
  titleOf,
  validationCells,
} from '#page';
import { Problem, reveal } from '../../parts/message.js';
import { Table } from '../../parts/table.js';
import type { Draft } from './use-draft.js';

function badgesOf(model: Model): [title: string, look?: string][] {
  const { status, stopped, edited } = model.proof;
  if (isEdited(model)) return [['Edited, and not measured', 'unproven']];
  if (hadNothingToLearn(model)) return [['Nothing to learn', 'unproven']];
  if (model.recalibration) return [['Recalibrated']];
  if (status === 'optimal') return [['Proven best', 'proven'], ...(edited ? [['Edited'] as [string]] : [])];
  if (edited || stopped) return [[edited ? 'Edited' : 'Best so far', 'unproven']];
  return [['Not proven best']];
}

/** It claims nothing until the edits have been measured. */
export function Title({ draft }: { draft: Draft }): JSX.Element {
  const { model } = draft.shown!;
  const waiting: [string, string] = [draft.isUnfinished ? 'Unfinished edit' : 'Measuring', 'unproven'];
  return (
    <>
      {titleOf(model, present(model))} for {nameText(model.target)}{' '}
      <span class="badges">
        {(draft.model ? badgesOf(model) : [waiting]).map(([title, look = '']) => (
          <>
            <span class={`badge ${look}`}>{title}</span>{' '}
          </>
        ))}
      </span>
    </>
  );
}

/** Says why there is no model to test or to download, and leads to the cause. */
export function Unfinished({ draft }: { draft: Draft }): JSX.Element | null {
  if (!draft.isUnfinished) return null;
  const cause = (): HTMLElement | null =>
    document.querySelector('#model-tab [aria-invalid=true]') ?? document.querySelector('#model-tab .problem');
  return (
    <p class="problem" role="alert">
      An edit is unfinished, so there are no figures and no downloads.{' '}
      <button type="button" class="link" onClick={() => reveal(cause())}>
        Finish it, or undo it
      </button>
    </p>
  );
}

/** The loss after the edits, beside what the fit had proven. */
export function Cost({ base, draft }: { base: Model; draft: Draft }): JSX.Element {
  const { cost, model } = draft.shown!;
  if (!cost) return <span>Change a number to see what that costs.</span>;
  const { proof, output } = base;
  // An edit that breaks a constraint is saved with another kind of loss than the one that is compared here.
  const lossName = output.type === 'count' ? present(base).lossName : 'loss';
  const [isOptimum, { lowerBound }] = [proof.status === 'optimal', model.proof];
  const stats = [
    [`${lossName[0].toUpperCase()}${lossName.slice(1)} now`, figure(cost.loss)],
    [isOptimum ? 'Proven optimum' : 'Before', figure(proof.loss)],
    ...(!isOptimum && lowerBound > 0 ? [['Proven bound', figure(lowerBound, Math.floor)]] : []),
    qualityChange(model, model.training.quality as Quality).find(([name]) => ['AUC', 'R2'].includes(name))!,
  ];
  return (
    <>
      {stats.map(([name, value]) => (
        <span class="stat">
          {name} <b>{value}</b>{' '}
        </span>
      ))}
    </>
  );
}

/** An edited model stands beside what it was, and any other beside its figures on held-out rows. */
function qualityTable({ model, cost }: Revision, original: Model): string[][] {
  const lines = qualityChange(original, model.training.quality as Quality);
  if (cost && model !== original) return [['', 'before', 'edited'], ...lines];
  const held = model.recalibration ? undefined : validationCells(model)?.cells;
  const beside = (name: string): string[] => (held ? [held.find(([own]) => own === name)?.[1] ?? ''] : []);
  return [
    ['', 'training', ...(held ? ['held out'] : [])],
    ...lines.map(([name, , own]) => [name, own, ...beside(name)]),
  ];
}

function Figures({ draft }: { draft: Draft }): JSX.Element {
  const { model, cost } = draft.shown!;
  if (!isMeasured(model)) return <p>It has no figures until it is measured on its training table.</p>;
  const candidates = candidateCells(model);
  return (
    <>
      <Table title="Quality" cells={qualityTable(draft.shown!, draft.original!.model)} />
      <p class="aside">
        {model.output.type === 'value'
          ? 'R2 is the share of the spread that it explains. '
          : 'An AUC of 0.5 is a guess, and 1 is a perfect ranking. '}
        {model.recalibration && 'These figures are from before its risks were recalibrated. '}
        {model.validation && !model.validation.refitted
          ? 'The held-out rows also tuned it, so they flatter a little.'
          : 'On new rows, expect less than on the training rows.'}
      </p>
      {cost && <p class="verdict">{cost.verdict}</p>}
      {candidates && (
        <details class="fold">
          <summary>Why this kind of model</summary>
          <p>{candidates.title}</p>
          <Table title="Kinds compared" cells={candidates.cells.map((line) => line.slice(0, 3))} />
        </details>
      )}
    </>
  );
}

export function Standing({ draft }: { draft: Draft }): JSX.Element {
  const { model } = draft.shown!;
  const [cutsTitle, ...cuts] = (cutsText(model, true) || '').split('\n');
  return (
    <div class="standing">
      <div class="panel" id="quality">
        <h2>How good it is</h2>
        <Problem text={draft.error} />
        {draft.isUnfinished && <p class="aside">The figures return once the edit is finished.</p>}
        <div class="measured">
          <Figures draft={draft} />
        </div>
      </div>
      <div class="panel" id="proof">
        <h2>What is proven</h2>
        <div class="measured">
          {claimParagraphs(model, present(model)).map((text) => (
            <p>{text}</p>
          ))}
          {cutsTitle && !isEdited(model) && (
            <details class="fold" open={model.output.type === 'count'}>
              <summary>{cutsTitle}</summary>
              <ul>
                {cuts.map((line) => (
                  <li>{line}</li>
                ))}
              </ul>
            </details>
          )}
        </div>
      </div>
    </div>
  );
}
