/** The figures of `evaluate` for each group of a table's rows. */
import { named } from '../core/naming.js';
import { counted, mention } from '../core/words.js';
import { readNumbers } from '../data/columns/infer.js';
import { distinctCells, spelling, tally } from '../data/columns/levels.js';
import { withCodes } from '../data/columns/missing.js';
import type { ColumnSpec, Reading } from '../data/columns/spec.js';
import { selectColumn } from '../data/dataset.js';
import { findColumn, nameKey, tableError, type Table, type TableColumn } from '../data/table.js';
import { binValues } from '../core/numeric/chunks.js';
import type { FrameReader } from '../model/frame.js';
import type { Level, Model } from '../model/schema.js';
import { gatherEvidence, type Evidence, type Scored } from './evidence.js';

const MOST_GROUPS = 100;

export interface Group extends Evidence {
  /** As the table spells it, or a range of numbers. Null is the missing value. */
  readonly level: Level;
}

interface Grouping {
  readonly levels: readonly Level[];
  /** Each row's index in `levels`. */
  readonly codes: Int32Array;
}

/** A table with the way in which a model reads it. */
interface Context {
  readonly model: Model;
  readonly reader: FrameReader;
  readonly table: Table;
}

/** The model's spec of a column, if that was an input, and the codes that the options give it. */
function readingOf(
  { model, reader, table }: Context,
  { name }: TableColumn,
): { reading: Reading; spec?: ColumnSpec; codes: readonly string[] } {
  const { reading, own } = reader.readingFor(table);
  const spec = model.columns.find((input) => nameKey(input.name) === nameKey(name));
  return { reading, spec, codes: own(name) };
}

function byLevel(context: Context, column: TableColumn): Grouping {
  const { table } = context;
  const { reading, spec, codes: missing } = readingOf(context, column);
  const rules = withCodes(withCodes(reading, { missing: [...missing] }), spec ?? {});
  const { tallies, codes } = tally(distinctCells(table, column), rules);
  if (tallies.length > MOST_GROUPS) {
    const problem = `it has ${tallies.length} values, and ${named('by')} takes at most ${MOST_GROUPS}. To cut numbers into ranges, give ${named('byCuts')}.`;
    throw tableError(table, problem, { code: 'limit', column: column.name, option: 'by' });
  }
  return { levels: tallies.map((own) => (own.key === null ? null : spelling(own))), codes };
}

function byRange(context: Context, column: TableColumn, given: readonly number[]): Grouping {
  const { table, reader } = context;
  const { reading, spec, codes } = readingOf(context, column);
  const advice = `${named('byCuts')} needs a column of numbers.`;
  const { values } =
    spec?.type === 'number' && !spec.dates && !spec.ordered && !spec.orderedHashes
      ? reader.numbers({ table, reading }, column, spec, codes)
      : readNumbers(
          { table, reading: { ...reading, missing: [...reading.missing, ...codes] }, notes: [] },
          column,
          advice,
        );
  const cuts = [...new Set(given)].sort((a, b) => a - b);
  const ranges = cuts.map((cut, at) =>
    at + 1 in cuts ? `${cut} to under ${cuts[at + 1]}` : `${cut} or more`,
  );
  return {
    levels: [`under ${cuts[0]}`, ...ranges, null],
    codes: binValues(values, cuts, cuts.length + 1),
  };
}

function selectScored({ frame, truth, scores }: Scored, rows: Int32Array): Scored {
  const select = (all: Float64Array): Float64Array =>
    new Float64Array(rows.length).map((_, at) => all[rows[at]]);
  return {
    frame: { rows: rows.length, columns: frame.columns.map((column) => selectColumn(column, rows)) },
    truth: { ...truth, values: select(truth.values), weights: select(truth.weights) },
    scores: scores.map(select),
  };
}

/** Numbers are in their own order, so that 10 follows 9. */
function inOrder(groups: Group[]): Group[] {
  const areNumbers = groups.every(({ level }) => !Number.isNaN(Number(level)));
  const key = ({ level }: Group): number => (level === null ? Infinity : Number(level));
  return areNumbers ? groups.sort((a, b) => key(a) - key(b)) : groups;
}

/** `scored` are the rows of the context's table. A group of no weight has no figures, and is left out. */
export function measureGroups(
  context: Context,
  scored: Scored,
  { by, byCuts }: { readonly by: string; readonly byCuts?: readonly number[] },
  notes: string[],
): Group[] {
  const column = findColumn(context.table, by, `for ${named('by')}`, 'by');
  const { levels, codes } = byCuts?.length ? byRange(context, column, byCuts) : byLevel(context, column);
  const members = levels.map((): number[] => []);
  for (let row = 0; row < codes.length; row++) members[codes[row]].push(row);
  const groups = levels.flatMap((level, code) => {
    const rows = members[code];
    if (rows.some((row) => scored.truth.weights[row] > 0))
      return {
        level,
        ...gatherEvidence(context.model, selectScored(scored, Int32Array.from(rows))).evidence,
      };
    if (rows.length > 0)
      notes.push(
        `Left out the group ${mention(level ?? 'missing')}, of ${counted(rows.length, 'row')} with no weight.`,
      );
    return [];
  });
  return inOrder(groups);
}
