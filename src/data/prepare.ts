/** A table and the user's word on its columns, to a dataset for the learners. */
import { named } from '../core/naming.js';
import { counted, listed, mention, mentionSome } from '../core/words.js';
import type { OnStep } from '../runtime/steps.js';
import type { Column } from './column.js';
import { inferColumn } from './columns/infer.js';
import type { ColumnSpec, Reading } from './columns/spec.js';
import { likelyCodes } from './columns/likely-codes.js';
import type { Typing } from './columns/typing.js';
import type { Dataset, WeightKind } from './dataset.js';
import { declarationsFor, type Declarations, type RoleOptions } from './declarations.js';
import { checkCount } from './limits.js';
import { readGroups, readTimes, readWeights, weightKindFor } from './roles.js';
import { isEmptyRow, keepRows, withoutAsides } from './rows.js';
import { tableError, tableOf, type Data, type Table, type TableColumn } from './table.js';
import { readTarget, rowsWithTarget, targetRules, type TargetOptions } from './target.js';

export interface TableOptions extends TargetOptions, RoleOptions {
  readonly weightKind?: WeightKind;
  readonly onStep?: OnStep;
}

/** How a model read its training table, for reading that table again. The specs are by the table's names. */
export interface KnownReading {
  readonly reading: Reading;
  readonly specs: ReadonlyMap<string, ColumnSpec>;
}

export interface Prepared {
  readonly dataset: Dataset;
  readonly reading: Reading;
  /** Each row's time, where a column was named for it. */
  readonly times?: Float64Array;
  readonly notes: readonly string[];
}

/** The table without the rows whose target is missing. Rows that are wholly empty need no note. */
export function withoutMissingTargets(
  table: Table,
  target: TableColumn,
  kept: readonly number[],
  notes: string[],
): Table {
  if (kept.length === 0)
    throw tableError(table, 'the target is missing in every row.', { column: target.name });
  const isKept = new Set(kept.length < table.rows ? kept : []);
  let missing = 0;
  for (let row = 0; row < table.rows && kept.length < table.rows; row++) {
    if (!isKept.has(row) && !isEmptyRow(table, row)) missing++;
  }
  if (missing > 0)
    notes.push(`Left out ${counted(missing, 'row')} in which ${mention(target.name)} is missing.`);
  return keepRows(table, kept);
}

/** Ranks, and values that may be codes, say little in a weighted sum. The user is told of the codes. */
function markUnsummed(columns: readonly Column[], { of }: Declarations, notes: string[]): Column[] {
  const coded: [string, number[]][] = [];
  const marked = columns.map((column) => {
    if (column.type === 'category' || column.spec?.dates) return column;
    if (column.spec?.ordered) return { ...column, unsummed: true };
    const codes = of(column.name).type === 'number' ? [] : likelyCodes(column.values);
    return codes.length > 0 && coded.push([column.name, codes]) ? { ...column, unsummed: true } : column;
  });
  if (coded.length === 0) return marked;
  const codes = [...new Set(coded.flatMap(([, own]) => own))].sort((a, b) => a - b).map(String);
  const [name, own] = coded[0];
  const [missing, special] = ['missing', 'special'].map((option) => named(option, { [name]: own }));
  notes.push(
    `In ${mentionSome(coded.map(([column]) => column))}, ${listed(codes, 'and')} may be ${codes.length > 1 ? 'codes and not amounts' : 'a code and not an amount'}, so a network keeps ${coded.length > 1 ? 'these columns' : 'it'} out of its sums. ` +
      `${missing} makes a code a missing value, ${special} makes it a value of its own, and ${named('numeric')} makes it an amount.`,
  );
  return marked;
}

function noteMissingWords({ missingWords = new Map<string, string[]>(), notes }: Typing): void {
  const found = [...missingWords].filter(([, words]) => words.length > 0);
  if (found.length === 0) return;
  const words = [...new Set(found.flatMap(([, own]) => own))];
  const where = mentionSome(found.map(([name]) => name));
  notes.push(
    `Read ${mentionSome(words)} as missing, in ${where}. Among levels, ${named('exactText')} keeps such words.`,
  );
}

export function prepare(data: Data, options: TableOptions = {}, known?: KnownReading): Prepared {
  const whole = withoutAsides(tableOf(data));
  if (whole.rows === 0) throw tableError(whole, 'there are no rows of data.');
  checkCount('rows', whole.rows, whole);
  checkCount('columns', whole.columns.length, whole);
  const declarations = declarationsFor(whole, options, known?.specs);
  const { roles, of } = declarations;
  const reading = known?.reading ?? declarations.reading;
  const notes = [...whole.notes];
  const missingWords = new Map<string, readonly string[]>();

  const wholeTarget = whole.columns.find(({ name }) => name === roles.target[0])!;
  const declared = of(wholeTarget.name);
  const rules = targetRules(whole, wholeTarget, reading, declared);
  const table = withoutMissingTargets(whole, wholeTarget, rowsWithTarget(whole, wholeTarget, rules), notes);
  const columnIn = (role: keyof typeof roles): TableColumn | undefined =>
    table.columns.find(({ name }) => name === roles[role][0]);
  const target = readTarget({ table, reading: rules, notes }, columnIn('target')!, options, declared);

  const typing = { table, reading, notes, missingWords };
  const aside = new Set([roles.target, roles.weight, roles.group, roles.time, roles.ignore].flat());
  const inputs = table.columns
    .filter(({ name }) => !aside.has(name))
    .flatMap((column, at, { length }) => {
      options.onStep?.(at / length);
      return inferColumn(typing, column, of(column.name)) ?? [];
    });
  if (inputs.length === 0) {
    const split = `If the cells are not being split, give ${named('separator')}.`;
    const hints = table.columns.length === 1 ? [split] : notes;
    throw tableError(
      table,
      [`there is no column to predict ${mention(target.name)} from.`, ...hints].join(' '),
      { option: table.columns.length === 1 ? 'separator' : undefined },
    );
  }
  noteMissingWords(typing);

  const [group, time] = [columnIn('group'), columnIn('time')];
  const dataset = {
    rows: table.rows,
    columns: markUnsummed(inputs, declarations, notes),
    target,
    weights: readWeights(typing, columnIn('weight')),
    weightKind: weightKindFor(options),
    groups: group && readGroups(table, group, reading),
  };
  return { dataset, reading, times: time && readTimes(typing, time), notes };
}
