/** From a file and what is said of it to the options of its fit, with each fault placed beside its cause. */
import { useState } from 'preact/hooks';
import type { FitOptions } from 'halfspace';
import { columnOptions, fileOptions, fitOptions, pick } from '#page';
import type { Engine, Fault } from '../../engine/client.js';
import type { ColumnView, Survey, TargetView } from '../../engine/survey.js';
import type { Form } from '../../form/field.js';
import { listIn, readForm, type Typed } from '../../form/typed.js';
import { useAnswer } from '../../parts/answer.js';
import type { Source } from '../source.js';
import { type Reading, useReading } from '../table/use-reading.js';
import { buildForm } from '../use-form.js';
import { type Offer, offerOf, type Setting } from './choice.js';
import { type Fit, useFit } from './use-fit.js';

/** The options that may have no field to show a message in. */
const WITHOUT_FIELD = ['ignore', 'categorical', 'numeric', 'positive', 'sheet'];

export interface Question {
  readonly reading: Reading;
  readonly survey?: Survey;
  readonly form: Form;
  readonly setting: Setting;
  readonly choose: (changes: Partial<Setting>) => void;
  readonly offer: Offer;
  /** What `fit` is given, and the same as it would be typed. */
  readonly options: FitOptions;
  readonly typed: Typed;
  /** Unknown while something keeps the table from being read. */
  readonly target?: TargetView;
  /** All the notes on the table. */
  readonly notes: readonly string[];
  /** A fault that lies in a column, or one that has no place of its own. */
  readonly columnFault?: readonly [column: string, message: string];
  readonly otherFault?: string;
  /** Whether a fit is known to fail before it starts. */
  readonly isFaulty: boolean;
  readonly fit: Fit;
}

/**
 * The column or the field beside which a message stands, if the form has one for it. A fault in the target or the
 * weights is one of choosing that column.
 */
function placeFault(
  { code, option, column }: Fault,
  columns: readonly string[],
  typed: Typed,
): { column?: string; option?: string } {
  const field =
    option !== undefined && option in typed && !WITHOUT_FIELD.includes(option) ? option : undefined;
  if (column === undefined || !columns.includes(column) || (field && code === 'option'))
    return { option: field };
  const role = ['target', 'weight', 'group'].find((name) => typed[name] === column);
  return role ? { option: role } : { column };
}

/** Where none is chosen, the target is the last column in use. A label belongs to the target that it was chosen for. */
function withTarget({ declarations, typed, columns }: Form): Typed {
  if (typed.target) return typed;
  const aside = [...listIn(declarations, typed, 'ignore'), typed.weight, typed.group];
  return { ...typed, target: columns!.findLast((name) => !aside.includes(name)) ?? '', positive: '' };
}

export function useQuestion(engine: Engine, source: Source | undefined): Question {
  const [setting, setSetting] = useState<Setting>({
    typed: {},
    kind: 'simplest',
    goal: 'plain',
    ...source?.start,
  });
  const reading = useReading(engine, 'training', source?.file, setting.typed);
  const { table } = reading;
  const change = (changes: Typed): void =>
    setSetting((old) => ({ ...old, typed: { ...old.typed, ...changes } }));
  const plain = buildForm('fit', setting.typed, change, table?.names);
  const given = withTarget(plain);

  const declared = {
    ...readForm(columnOptions, given).options,
    ignore: undefined,
    target: given.target || undefined,
  };
  const surveyed = useAnswer(
    () => table && engine.call('survey', declared),
    [table, JSON.stringify(declared)],
  );
  const viewOf = (column: string): ColumnView | undefined =>
    surveyed.value?.columns.find(({ name }) => name === column);
  const offer = offerOf({ ...setting, typed: given }, viewOf(given.target)?.variance);
  const { typed } = offer;
  const { options, errors: mistyped } = readForm({ ...fitOptions, ...fileOptions }, typed);
  const own = pick(fitOptions, options);
  const plan = useAnswer(() => table && engine.call('plan', own), [table, JSON.stringify(own)]);
  const fit = useFit(engine, table);

  const fault = table && (surveyed.error ?? plan.error ?? fit.error(typed));
  const cause = fault ? placeFault(fault, table.names, typed) : {};
  const errors = { ...(cause.option && { [cause.option]: fault!.message }), ...mistyped };
  return {
    reading,
    survey: surveyed.value,
    form: { ...plain, typed: given, errors, levelsOf: (column) => viewOf(column)?.levels },
    setting,
    choose: (changes) => setSetting((old) => ({ ...old, ...changes })),
    offer,
    options: own,
    typed,
    target: plan.value?.target,
    notes: plan.value?.notes ?? [],
    columnFault: cause.column === undefined ? undefined : [cause.column, fault!.message],
    otherFault: cause.option || cause.column !== undefined ? undefined : fault?.message,
    isFaulty: Object.keys(mistyped).length > 0 || (plan.error !== undefined && !plan.isStale),
    fit,
  };
}
