/** Where a model, edited or not, stands against its stored bound on the table that it was fitted to. */
import { difference } from '../core/numeric/sums.js';
import { listed } from '../core/words.js';
import type { Dataset } from '../data/dataset.js';
import type { CellOptions } from '../data/options.js';
import type { Table } from '../data/table.js';
import { requirementsOf, withDropped, withoutCutoff } from '../learners/constraints.js';
import { claimsFor, type Proof } from '../learners/index.js';
import type { Proven } from '../learners/learner.js';
import { isEdited } from '../model/checksum.js';
import { trainingRows } from '../model/training-table.js';
import { foreignColumn, hasBound } from '../verify/scope.js';
import { buildModel, restate } from './training.js';

/** What `evaluate` adds on the training table. */
export interface EditCost {
  /** Whether the rules have changed since they were measured. */
  readonly edited: boolean;
  /** The loss that the fit minimised, the stored bound, and by how much the first exceeds the second. */
  readonly loss: number;
  readonly lowerBound: number;
  readonly excess: number;
  /** `optimal` only if the proof covers the model as it is now, and its loss equals the bound. */
  readonly status: Proof['status'];
  /** The model with its probabilities, figures and claims measured anew. */
  readonly model: Proven<Proof>;
}

/** The rows that a model was fitted to or, if this is not their table, the reason. */
export function readTrainingRows(model: Proven<Proof>, table: Table, options: CellOptions): Dataset | string {
  return trainingRows(
    model,
    table,
    options,
    requirementsOf(model.proof).flatMap(({ columns }) => columns),
  );
}

/** A sentence for each constraint of the fit that an edit has broken, or may have. Only a cutoff's needs the training rows. */
export function brokenConstraints(model: Proven<Proof>, dataset?: Dataset): string[] {
  const { proof } = model;
  const kept = isEdited(model) ? [] : requirementsOf(proof).map(({ clause }) => clause);
  return requirementsOf({ ...proof.dropped, ...proof }).flatMap(({ isCutoff, clause, violations }) => {
    const asked = `The fit was asked for a model that ${clause}`;
    if (kept.includes(clause)) return [];
    if (isCutoff && !dataset)
      return `${asked}. Only the training table can show whether the edited one does.`;
    const found = violations(model, dataset!);
    return found.length > 0 ? `An edit has broken a constraint. ${asked}, but ${listed(found, 'and')}.` : [];
  });
}

/** The cost with its printed form. */
type Costed = Partial<EditCost> & { verdict?: string };

function verdictText(model: Proven<Proof>, ...sentences: (string | false)[]): string {
  return [isEdited(model) && 'The model was edited.', ...sentences].filter(Boolean).join(' ');
}

function outside(violations: readonly string[]): string | false {
  return violations.length > 0 && `The proof does not cover it, because ${listed(violations, 'and')}.`;
}

/** `table` is undefined where it cannot be the training table. */
export function measureEdit(model: Proven<Proof>, table: Table | undefined, options: CellOptions): Costed {
  const unmeasured = (reason: string): Costed =>
    isEdited(model) ? { edited: true, verdict: verdictText(model, reason, ...brokenConstraints(model)) } : {};
  if (model.recalibration)
    return unmeasured('Its risks were recalibrated, so it is not held against the bound.');
  const dataset =
    table && model.training.fingerprint ? readTrainingRows(model, table, options) : 'another table';
  if (typeof dataset === 'string')
    return unmeasured(
      'What that costs can be told only on the table that it was fitted to, and this is not it.',
    );
  return measureOnTraining(model, dataset);
}

/** The model must have a fingerprint, and its first risks. */
export function measureOnTraining(model: Proven<Proof>, dataset: Dataset): Costed {
  const { proof, reading, training } = model;
  const edited = isEdited(model);
  const foreign = foreignColumn(model, dataset);
  if (foreign) return { edited, status: 'bounded', verdict: verdictText(model, outside([foreign])) };
  if (dataset.target.labels.length === 1) return {};

  const claims = claimsFor(proof);
  const restated = edited ? restate(model, dataset) : model;
  const scope = model.output.type === 'count' ? proof : withoutCutoff(proof);
  const found = [
    ...(claims.quickViolations?.(restated, dataset) ?? claims.checker.violations(restated, dataset)),
    ...requirementsOf(scope).flatMap(({ violations }) => violations(restated, dataset)),
  ];
  const reasons = found.length === 0 || hasBound(proof) ? found : ['an edit has left it without a bound'];
  const {
    learned,
    loss,
    status = learned.proof.status,
    violations,
    verdict,
  } = claims.measure(restated, dataset, reasons);
  const renewed = {
    ...learned,
    proof: { ...learned.proof, ...((edited || proof.edited) && { edited: true }) },
    validation: edited ? undefined : model.validation,
  };
  const built = buildModel(renewed, dataset, reading, training.fingerprint!, { earlier: restated });
  const unmet = requirementsOf(proof)
    .filter(({ isCutoff }) => isCutoff && scope !== proof)
    .flatMap((cutoff) => cutoff.violations(built, dataset));
  const lapsed = unmet.length > 0 && `It no longer has the cutoff that was asked for, because ${unmet[0]}.`;
  return {
    edited,
    loss,
    lowerBound: proof.lowerBound,
    excess: difference(loss, proof.lowerBound),
    status,
    model: { ...built, proof: withDropped(lapsed ? withoutCutoff(built.proof) : built.proof, proof) },
    verdict: verdict && verdictText(model, verdict, outside(violations), lapsed),
  };
}
