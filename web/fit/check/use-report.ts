import { useEffect, useRef } from 'preact/hooks';
import type { Model, ReportOptions } from 'halfspace';
import { measureOptions } from '#page';
import type { Engine } from '../../engine/client.js';
import type { Role, TableView } from '../../engine/tables.js';
import type { Report } from '../../engine/using.js';
import type { Form } from '../../form/field.js';
import { readForm } from '../../form/typed.js';
import { type Answer, useAnswer } from '../../parts/answer.js';

interface Request {
  readonly model?: Model;
  readonly table?: TableView;
  /** It has the options for measuring, and `options` has any others. */
  readonly form: Form;
  readonly options?: ReportOptions;
  /** A report takes a while, so it is drawn only once it is to be seen. */
  readonly isWanted: boolean;
}

/** The report on just this model, table and form. It never gives that of an earlier one. */
export function useReport(engine: Engine, role: Role, request: Request): Answer<Report> {
  const { model, table, form, isWanted } = request;
  const { options: measuring, errors } = readForm(measureOptions, {
    ...form.typed,
    ...(!form.typed.by && { byCuts: '' }),
  });
  const options = { ...measuring, ...request.options };
  const [mistyped] = Object.values(errors);
  const wanted = useRef<Model>(undefined);
  if (isWanted) wanted.current = model;
  const isDue = model !== undefined && wanted.current === model && !mistyped;
  const inputs = [isDue && model, table, JSON.stringify(options)];
  useEffect(() => void engine.call('stop', role), inputs);
  const answer = useAnswer(
    () => (isDue && table ? engine.call('report', role, model, options) : undefined),
    inputs,
  );
  if (mistyped) return { error: { message: mistyped }, isStale: false };
  return answer.isStale ? { isStale: true } : answer;
}
