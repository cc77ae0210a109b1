/** A model and what a person has typed into it, to the one model that is then shown, tested and saved. */
import { InputError } from '../../core/error.js';
import type { Dataset } from '../../data/dataset.js';
import type { Table } from '../../data/table.js';
import { present, type Proof } from '../../learners/index.js';
import type { Proven } from '../../learners/learner.js';
import { describeCard, type Card } from '../../model/bands.js';
import { checksumOf, isEdited, isMeasured } from '../../model/checksum.js';
import { foreignColumn } from '../../verify/scope.js';
import { measureOnTraining, readTrainingRows } from '../edit-cost.js';
import { warningsFor } from '../warnings.js';
import { editCard, layOutSheet, type Sheet } from './card.js';
import { chartCutoff, cutoffSlot, editCutoff, type CutoffChart } from './cutoff.js';
import { slotReader, type Edits } from './slot.js';
import { editThresholds } from './threshold.js';

type Model = Proven<Proof>;

export interface Revision {
  /** With only the figures and the claims that hold of it. */
  readonly model: Model;
  /** Where the edits change it. The loss is by the measure of the proof that it had, and the verdict compares the two. */
  readonly cost?: { readonly loss: number; readonly verdict: string; readonly warnings: readonly string[] };
  readonly sheet?: Sheet;
  /** Whether the model prints other lines than the sheet has, for the same totals. */
  readonly isRearranged?: boolean;
  readonly chart?: CutoffChart;
}

/** The model with the edits that can be read, and still with its old figures. Each other edit has a problem. */
export function applyEdits(
  model: Model,
  edits: Edits,
): { edited: Model; card?: Card; problems: Readonly<Record<string, string>> } {
  const problems = {};
  const reader = slotReader(edits, problems);
  const { card, ...rules } = present(model).layout
    ? editCard(model, reader)
    : { card: undefined, rules: editThresholds(model, reader) };
  return { edited: { ...model, ...rules, output: editCutoff(model, reader) }, card, problems };
}

/** The rows on which edits of a model are measured or, as a sentence, why this table does not have them. */
export function rowsForEditing(model: Model, table: Table): Dataset | string {
  if (model.recalibration) return 'Its risks were recalibrated on other rows.';
  if (!model.training.fingerprint) return 'It holds no fingerprint of its training table.';
  const dataset = readTrainingRows(model, table, {});
  if (typeof dataset === 'string') return `This is not the table that it was fitted to. ${dataset}`;
  const foreign = foreignColumn(model, dataset);
  return foreign ? `It cannot be measured, because ${foreign}.` : dataset;
}

function renew(edited: Model, dataset: Dataset): Pick<Revision, 'model' | 'cost'> {
  const first = measureOnTraining(edited, dataset);
  const model = first.model ?? edited;
  // The verdict is to be on the risks that the renewed model has, and not on those that it had.
  const risked = { ...edited, output: model.output };
  const { loss = model.proof.loss, verdict = '' } =
    checksumOf(risked) === checksumOf(edited) ? first : measureOnTraining(risked, dataset);
  return { model, cost: { loss, verdict, warnings: warningsFor(model, dataset) } };
}

/**
 * The model after some edits, measured again on the rows from `rowsForEditing`. Without those it can only be laid out.
 * Edits that leave every number as it was give the model itself, with all that it claims.
 */
export function revise(base: Model, edits: Edits, dataset?: Dataset): Revision {
  const { edited, card, problems } = applyEdits(base, edits);
  const isChanged = checksumOf(edited) !== checksumOf(base);
  const [problem] = Object.values(problems);
  if (problem || (isChanged && !dataset))
    throw new InputError(problem ?? 'An edit needs the table that the model was fitted to.', {
      code: 'model',
    });
  const renewed = dataset && (isChanged || !isMeasured(base)) ? renew(edited, dataset) : undefined;
  const model = renewed?.model ?? base;
  return {
    model,
    cost: isChanged || isEdited(base) ? renewed?.cost : undefined,
    sheet: card && layOutSheet(base, card, dataset),
    isRearranged: card && JSON.stringify(card) !== JSON.stringify(describeCard(model)),
    chart: dataset && cutoffSlot(base) && chartCutoff(model, dataset),
  };
}
