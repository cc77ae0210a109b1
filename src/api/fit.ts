import { buildModel } from '../assess/training.js';
import { warningsFor } from '../assess/warnings.js';
import type { Label } from '../data/columns/spec.js';
import { takeFingerprint } from '../data/fingerprint.js';
import { withoutAsides } from '../data/rows.js';
import { tableOf, type Data } from '../data/table.js';
import { cutoffResult, type CutoffResult } from '../learners/cutoff/heldout.js';
import { needsCutoff } from '../learners/cutoff/place.js';
import { claimsFor, present, type Kind, type Proof } from '../learners/index.js';
import { learn } from '../learners/learn.js';
import { defaultSeconds, makePlan } from '../learners/plan.js';
import type { Candidate, Model, Task } from '../model/schema.js';
import { alternativesText } from '../model/text/print/alternatives.js';
import { modelText } from '../model/text/print/model.js';
import { checkCluster, resolveWithHooks } from '../runtime/options.js';
import { withRun } from '../runtime/run.js';
import { learnWithCheckpoint } from './checkpoint.js';
import { watchSteps } from '../runtime/steps.js';
import { fitOptions, type FitOptions } from './options.js';
import type { CardResult } from '../learners/scorecard/layout.js';

interface Fitted<T extends Task, K extends Kind> {
  readonly task: T;
  readonly kind: K;
  /** The number of training rows, and of the model's rules. */
  readonly rows: number;
  readonly rules: number;
  /** The model printed for a person. */
  readonly text: string;
  /** The time from the table being in memory to the model being done. */
  readonly seconds: number;
  /** What the caller should know about how the table was read, and warnings about the model. */
  readonly notes: readonly string[];
  readonly model: Model<T, Proof<K>>;
  /** Where a scorecard or a network was given `minRecall`, `missCost` or `flagRate`. */
  readonly cutoff?: CutoffResult;
  /** Where no kind of model was asked for: those that were compared on held-out rows. */
  readonly candidates?: readonly Candidate[];
  /** Where asked for: near-best models, each lacking a column of every one before it. */
  readonly alternatives?: readonly (Pick<Proof, 'loss' | 'status'> & Pick<Fitted<T, K>, 'text' | 'model'>)[];
}

/** What `fit` returns: the model, with the fields of its proof. It narrows by `task` and by `kind`. */
export type FitResult<T extends Task = Task, K extends Kind = Kind> = T extends Task
  ? K extends Kind
    ? Fitted<T, K> &
        Readonly<Proof<K>> &
        (K extends 'scorecard' ? CardResult : Partial<Record<keyof CardResult, undefined>>)
    : never
  : never;

/** `fit`, with the time limit counted from `start` on the clock of `performance.now()`. */
export async function fitSince(start: number, data: Data, options: FitOptions): Promise<FitResult> {
  const called = performance.now();
  const given = resolveWithHooks(fitOptions, options);
  checkCluster(given, 'checkpoint');
  const table = withoutAsides(tableOf(data));
  const plan = makePlan(table, given, watchSteps('preparing the table', given.onProgress));
  const { dataset, reading, settings } = plan;
  const fingerprint = takeFingerprint(table, dataset, reading);

  const timeLimit = (given.timeLimit ?? defaultSeconds(plan)) - (performance.now() - start) / 1000;
  const learned = await withRun({ ...given, timeLimit }, (run) =>
    given.checkpoint === undefined ? learn(dataset, plan, run) : learnWithCheckpoint(plan, given, run),
  );
  const [model, ...others] = [learned, ...(learned.alternatives ?? [])].map((own) =>
    buildModel(own, dataset, reading, fingerprint, {
      onStep: watchSteps('measuring the model', given.onProgress),
    }),
  );

  const warnings = warningsFor(
    model,
    dataset,
    settings,
    watchSteps('checking its columns', given.onProgress),
  );

  const { all, target } = given;
  const candidates = model.validation?.candidates;
  const appendix = others.length > 0 ? alternativesText(others, present(model)) : '';
  const result: Fitted<Task, Kind> & Omit<Proof, 'rules'> = {
    task: dataset.target.task,
    kind: (learned.kind ?? plan.learner.kind) as Kind,
    rows: dataset.rows,
    rules: model.rules.length,
    ...model.proof,
    ...claimsFor(model.proof).describe?.(model),
    ...(needsCutoff(model.output, settings) && { cutoff: cutoffResult(model) }),
    ...(candidates && { candidates }),
    text: modelText(model, present(model), {
      all,
      appendix,
      targetRemark: target === undefined ? ' (the last column)' : '',
    }),
    seconds: (performance.now() - called) / 1000,
    notes: [...plan.notes, ...(learned.notes ?? []), ...warnings],
    model,
    ...(given.alternatives !== undefined && {
      alternatives: others.map((other) => ({
        loss: other.proof.loss,
        status: other.proof.status,
        text: modelText(other, present(other), { all }),
        model: other,
      })),
    }),
  };
  return result as FitResult;
}

/**
 * Learns a model from a table: the simplest that predicts about as well as any or, with `model`, a network of threshold
 * rules or the provably best scorecard, rule or checklist. When `timeLimit` passes or `signal` aborts, it resolves with
 * the best model so far and sets `stopped`.
 *
 * @example
 * const { model, text } = await fit(records, { target: 'diabetes', maxRules: 10 });
 */
export function fit(
  data: Data,
  options: FitOptions & { model: 'rule' },
): Promise<FitResult<'binary', 'rule'>>;
export function fit(
  data: Data,
  options: FitOptions & { model: 'checklist' },
): Promise<FitResult<'binary', 'checklist'>>;
export function fit(
  data: Data,
  options: FitOptions & { model: 'rule' | 'checklist' },
): Promise<FitResult<'binary', 'rule' | 'checklist'>>;
export function fit(
  data: Data,
  options: FitOptions & { model: 'scorecard'; positive: Label },
): Promise<FitResult<'binary', 'scorecard'>>;
export function fit(
  data: Data,
  options: FitOptions & { model: 'scorecard' },
): Promise<FitResult<Task, 'scorecard'>>;
export function fit(data: Data, options: FitOptions & { positive: Label }): Promise<FitResult<'binary'>>;
export function fit(data: Data, options: FitOptions & { task: 'regress' }): Promise<FitResult<'regression'>>;
export function fit(data: Data, options?: FitOptions): Promise<FitResult>;
export function fit(data: Data, options: FitOptions = {}): Promise<FitResult> {
  return fitSince(performance.now(), data, options);
}
