/** What the page shows of a table before a fit: how each column reads, and what the fit would make of them. */
import type { FitOptions } from 'halfspace';
import { InputError } from 'halfspace/model';
import {
  cellAt,
  type Column,
  columnOptions,
  dateText,
  declarationsFor,
  fitOptions,
  inferColumn,
  keepRows,
  makePlan,
  mention,
  pick,
  resolve,
  rowNumber,
  rowsWithTarget,
  statesOf,
  type TableColumn,
  type Target,
  targetRules,
  textOf,
} from '#page';
import { tableFor } from './tables.js';

export const PREVIEW_ROWS = 6;

const EXAMPLES = 4;

/** Examples are looked for in so many rows, and no longer list of levels is offered for putting in order. */
const [SEARCHED_ROWS, MOST_LEVELS] = [1000, 30];

export interface ColumnView {
  readonly name: string;
  /** Its first distinct cells, as the file has them. */
  readonly examples: readonly string[];
  /** How it reads if left alone. It has none if it is left out or unclear. */
  readonly type?: 'number' | 'date' | 'ordered' | 'category';
  /** Its first cells as they were read, if they were. Null is a missing value. */
  readonly cells?: readonly (string | null)[];
  readonly levels?: readonly string[];
  /** Where it is read as more than two plain numbers. */
  readonly variance?: number;
  readonly notes: readonly string[];
  readonly error?: string;
}

export interface Survey {
  /** Those of the rows in each column's `cells`. */
  readonly rowNumbers: readonly number[];
  readonly columns: readonly ColumnView[];
}

/** `counts` has the rows of each label. */
export type TargetView = Omit<Target, 'values'> & { readonly counts: readonly number[] };

function examplesOf(column: TableColumn, rows: number): string[] {
  const found = new Set<string>();
  for (let row = 0; row < Math.min(rows, SEARCHED_ROWS) && found.size < EXAMPLES; row++) {
    const text = textOf(cellAt(column, row));
    if (text) found.add(text.slice(0, 40));
  }
  return [...found];
}

function typeOf(column: Column | undefined): ColumnView['type'] {
  if (column?.type !== 'number') return column?.type;
  return column.spec?.dates ? 'date' : column.spec?.ordered ? 'ordered' : 'number';
}

function cellText(column: Column, row: number): string | null {
  if (column.type === 'category') return column.levels[column.codes[row]];
  const [value, { spec, states }] = [column.values[row], column];
  if (!Number.isNaN(value))
    return spec?.ordered?.[value - 1] ?? (spec?.dates && dateText(value, spec.dates)) ?? String(value);
  const code = states && statesOf(spec!)[states[row]];
  return code ? `code ${code}` : null;
}

function describeValues(column: Column | undefined): Pick<ColumnView, 'levels' | 'variance'> {
  if (column?.type === 'category')
    return column.levels.length > MOST_LEVELS ? {} : { levels: column.levels.filter((own) => own !== null) };
  if (!column || typeOf(column) !== 'number') return { levels: column?.spec?.ordered };
  const values = column.values.filter(Number.isFinite);
  const other = values.find((value) => value !== values[0]);
  if (values.every((value) => value === values[0] || value === other)) return {};
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  return { variance: values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length };
}

/** Each column by itself, so that an error in one hides none of the others. As in a fit, a row needs a target to count. */
export function survey(options: FitOptions): Survey {
  const whole = tableFor('training');
  const { categorical = [], numeric = [], ...given } = pick(columnOptions, options);
  const { reading, of, roles } = declarationsFor(whole, { ...given, target: options.target, ignore: [] });
  const target = whole.columns.find(({ name }) => name === roles.target[0])!;
  const kept = rowsWithTarget(whole, target, targetRules(whole, target, reading, of(target.name)));
  const table = kept.length > 0 ? keepRows(whole, kept) : whole;
  const rows = [...Array(Math.min(table.rows, PREVIEW_ROWS)).keys()];

  function read(
    cells: TableColumn,
    type?: Column['type'],
  ): { column?: Column; notes: string[]; error?: string } {
    const notes: string[] = [];
    try {
      return { column: inferColumn({ table, reading, notes }, cells, { ...of(cells.name), type }), notes };
    } catch (error) {
      if (error instanceof InputError) return { notes, error: error.message };
      throw error;
    }
  }

  const columns = table.columns.map((cells): ColumnView => {
    const { name } = cells;
    const type = categorical.includes(name) ? 'category' : numeric.includes(name) ? 'number' : undefined;
    const alone = read(cells);
    const { column, ...remarks } = type ? read(cells, type) : alone;
    return {
      name,
      examples: examplesOf(cells, table.rows),
      type: typeOf(alone.column),
      cells: column && rows.map((row) => cellText(column, row)),
      ...describeValues(column),
      ...remarks,
    };
  });
  return { rowNumbers: rows.map((row) => rowNumber(table, row)), columns };
}

export function nothingToLearn(column: string): InputError {
  const problem = `${mention(column)} is the same in every row, so there is nothing to learn. Choose another column, or add rows with another outcome.`;
  return new InputError(problem, { code: 'table', option: 'target', column });
}

/** It throws what `fit` would throw before it starts. */
export function plan(options: Omit<FitOptions, 'signal' | 'onProgress'>): {
  target: TargetView;
  notes: readonly string[];
} {
  const { dataset, notes } = makePlan(tableFor('training'), resolve(fitOptions, options));
  const { values, ...target } = dataset.target;
  if (values.every((value) => value === values[0])) throw nothingToLearn(target.name);
  const counts = target.labels.map(() => 0);
  if (counts.length > 0) for (const label of values) counts[label]++;
  return { target: { ...target, counts }, notes };
}
