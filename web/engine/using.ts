/** The calls that apply a model to a table. */
import * as halfspace from 'halfspace';
import type { Cell, Model, PredictOptions, Progress, ReportOptions, VerifyResult } from 'halfspace';
import { csvLines, type Findings, loadReport, predictionFields, withoutFormula } from '#page';
import { sparingly, startJob } from './job.js';
import { PREVIEW_ROWS } from './survey.js';
import { type Role, tableFor } from './tables.js';

export { exportModel } from 'halfspace';

export interface Report {
  readonly html: string;
  readonly findings: Findings;
  readonly notes: readonly string[];
}

export async function report(role: Role, model: Model, options: ReportOptions): Promise<Report> {
  const signal = startJob(role);
  const { reportWithFindings } = await loadReport();
  return reportWithFindings(model, tableFor(role), { ...options, signal });
}

export function verify(model: Model, onProgress: (progress: Progress) => void): Promise<VerifyResult> {
  const hooks = { signal: startJob('verify'), onProgress: sparingly(onProgress) };
  return halfspace.verify(model, tableFor('training'), hooks);
}

export interface Preview {
  /** The head, and then a line for each row. */
  readonly cells: Cell[][];
  readonly notes: readonly string[];
}

/** The predictions for the second table's first so many rows. */
function predictionCells(model: Model, options: PredictOptions, most?: number): Preview {
  const fields = predictionFields(model, options);
  const { predictions, notes } = halfspace.predict(model, tableFor('second'), options);
  const lines = predictions.slice(0, most).map((own) => fields.map(([, valueOf]) => valueOf(own)));
  return { cells: [fields.map(([name]) => name), ...lines], notes };
}

export function previewPredictions(model: Model, options: PredictOptions): Preview {
  return predictionCells(model, options, PREVIEW_ROWS);
}

export function predictionsCsv(model: Model, options: PredictOptions): string {
  return csvLines(predictionCells(model, options).cells.map((line) => line.map(withoutFormula)));
}
