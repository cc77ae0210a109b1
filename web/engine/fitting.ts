/** The calls of the Fit tab. The worker keeps the table, and only summaries of it go to the page. */
import {
  fit as fitTable,
  type FitOptions,
  type FitResult,
  type Progress,
  type ReadOptions,
  readTable,
  type ReportOptions,
  type Table,
} from 'halfspace';
import { InputError, type Model } from 'halfspace/model';
import { checkSize, examine, FrameReader, loadReport, printable, type Quality, withoutAsides } from '#page';
import { startJob, sparingly } from './job.js';
import { rangesOf, type Range } from './ranges.js';
import { viewColumns, viewPlan, type ColumnView, type PlanView } from './survey.js';

export { exportModel } from 'halfspace';

let table: Table;

export async function open(file: File, options: ReadOptions): Promise<{ rows: number; names: string[] }> {
  const source = file.name;
  checkSize(file.size, { source });
  const bytes = await file.arrayBuffer().catch(() => {
    throw new InputError(
      `Cannot read ${printable(source)}: it is a folder, or has changed. Choose it again.`,
      { code: 'file' },
    );
  });
  table = withoutAsides(await readTable(new Uint8Array(bytes), { ...options, source }));
  return { rows: table.rows, names: table.columns.map(({ name }) => name) };
}

export function columns(options: FitOptions): ColumnView[] {
  return viewColumns(table, options);
}

export function plan(options: FitOptions): PlanView {
  return viewPlan(table, options);
}

export async function fit(
  options: FitOptions,
  onProgress: (progress: Progress) => void,
): Promise<FitResult & { ranges: Map<string, Range> }> {
  const result = await fitTable(table, { ...options, signal: startJob(), onProgress: sparingly(onProgress) });
  const { model } = result;
  return { ...result, ranges: rangesOf(new FrameReader(model).read(table)) };
}

/** An edited model with its figures and claims renewed, and what the edit costs. */
export function measure(edited: Model): { model: Model; quality: Quality; verdict: string } {
  const { result, quality, verdict = '' } = examine(edited, table, { weight: edited.training.weight });
  return { model: result.model ?? edited, quality, verdict };
}

export async function report(
  model: Model,
  options: ReportOptions,
): Promise<{ html: string; overData: string; findings: string }> {
  const signal = startJob();
  const { reportWithFindings } = await loadReport();
  const { html, findings } = await reportWithFindings(model, table, { ...options, signal });
  const { overData, effects, quality, smaller } = findings;
  return { html, overData: overData.markup, findings: effects.markup + quality.markup + smaller.markup };
}
