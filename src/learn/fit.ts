import type { Column } from '../model/column.js';
import type { ColumnSchema, Model, Proof } from '../model/format.js';
import type { Task } from '../model/outcome.js';
import { modelText } from '../model/print/model.js';
import type { Data } from '../model/table.js';
import { withRun } from '../parallel/run.js';
import { learn } from './dispatch.js';
import { fitOptions, resolveWithHooks, type FitOptions } from './options.js';
import { defaultSeconds, planOf } from './plan.js';
import { trainingOf } from './training.js';
import { warningsOf } from './warnings.js';

/** What `fit` returns: the model, with the fields of its proof. */
export interface FitResult extends Readonly<Proof> {
  readonly task: Task;
  /** The number of training rows, and of the model's rules. */
  readonly rows: number;
  readonly rules: number;
  /** The model printed for a person. */
  readonly text: string;
  /** The time from the table being in memory to the model being done. */
  readonly seconds: number;
  /** What the caller should know about how the table was read, and warnings about the model. */
  readonly notes: readonly string[];
  readonly model: Model;
}

function schemaOf(column: Column): ColumnSchema {
  const { name } = column;
  if (column.type === 'category') return { type: 'category', name, levels: [...column.levels] };
  return { type: 'number', name, blanks: column.values.includes(NaN) };
}

/** `fit`, with the time limit counted from `start` on the clock of `performance.now()`. */
export async function fitSince(start: number, data: Data, options: FitOptions): Promise<FitResult> {
  const called = performance.now();
  const given = resolveWithHooks(fitOptions, options);
  const { dataset, reading, notes, settings } = planOf(data, given);
  const timeLimit = (given.timeLimit ?? defaultSeconds(given)) - (performance.now() - start) / 1000;
  const learned = await withRun({ ...given, timeLimit }, (run) => learn(dataset, settings, run));
  const { intercept, rules, output, proof, validation } = learned;
  const model: Model = {
    format: 'halfspace-model',
    version: 1,
    target: dataset.target.name,
    columns: dataset.columns.map(schemaOf),
    reading,
    intercept,
    rules,
    output,
    proof,
    training: trainingOf(learned, dataset),
    ...(validation && { validation }),
  };
  return {
    task: dataset.target.task,
    rows: dataset.rows,
    rules: rules.length,
    ...proof,
    text: modelText(model, given.all, given.target === undefined ? ' (the last column)' : ''),
    seconds: (performance.now() - called) / 1000,
    notes: [...notes, ...warningsOf(model, dataset)],
    model,
  };
}

/**
 * Learns a model from a table: a network of threshold rules or, with `model: 'rule'`, the provably best single
 * rule. When `timeLimit` passes or `signal` aborts, it resolves with the best model so far and sets `stopped`.
 *
 * @example
 * const { model, text } = await fit(records, { target: 'diabetes', maxRules: 10 });
 */
export function fit(data: Data, options: FitOptions = {}): Promise<FitResult> {
  return fitSince(performance.now(), data, options);
}
