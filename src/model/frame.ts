/** Reads a new table by a model's schema. */
import { keyOf, textOf } from './cell.js';
import type { CategoryColumn, Column, Frame, NumberColumn } from './column.js';
import type { ColumnSchema, Model, Reading } from './format.js';
import { tally } from './levels.js';
import { readNumbers } from './numbers.js';
import { choice, list, option, type Given, type Kind } from './option.js';
import { columnsOf } from './phrase.js';
import { findColumn, tableError, type Table, type TableColumn } from './table.js';
import { counted, mention, mentionSome } from './words.js';

const code: Kind<string | number> = {
  expected: 'text or a number',
  accepts: (value): value is string | number => typeof value === 'string' || Number.isFinite(value),
  parse: (typed) => typed,
};

/** How to read cells, in training and after it. */
export const cellOptions = {
  missing: option(list('CODES', code), 'more codes that stand for a blank, such as -9999'),
  decimal: option(
    choice('point', 'comma'),
    'the decimal mark, where numbers such as 1,234 leave it in doubt',
  ),
};

/** A way of reading, with what the options add to it. */
export function readingWith(reading: Reading, { missing = [], decimal }: Given<typeof cellOptions>): Reading {
  const codes = [...reading.missing, ...missing.map(textOf).filter(Boolean)];
  return { ...reading, missing: codes, ...(decimal && { decimal }) };
}

interface Source {
  readonly table: Table;
  readonly reading: Reading;
  readonly notes: string[];
}

type Schema<Type> = Extract<ColumnSchema, { type: Type }>;

function numbersOf(
  { table, reading, notes }: Source,
  { name, blanks }: Schema<'number'>,
  column: TableColumn,
): NumberColumn {
  const advice = 'Correct it, or call it a blank with --missing.';
  const { values } = readNumbers(table, column, reading, advice);
  const count = blanks ? 0 : values.filter(Number.isNaN).length;
  if (count > 0) {
    notes.push(
      `${mention(name)} is blank in ${counted(count, 'row')}, but never was in training. The printed model says where a blank goes.`,
    );
  }
  return { type: 'number', name, values };
}

function levelsOf(
  { table, reading, notes }: Source,
  { name, levels }: Schema<'category'>,
  column: TableColumn,
  knowsAll: boolean,
): CategoryColumn {
  const { tallies, codes } = tally(table, column, reading);
  const known = new Map(levels.map((level, at) => [level && keyOf(level, reading.exactText), at]));
  const unseen = tallies.filter(({ key }) => !known.has(key));
  if (knowsAll && unseen.length > 0) {
    const rows = counted(
      unseen.reduce((sum, { count }) => sum + count, 0),
      'row',
    );
    const values = mentionSome(unseen.map(({ spellings }) => spellings[0]));
    notes.push(
      `In ${rows}, ${mention(name)} has a value not seen in training (${values}), which matches no level.`,
    );
  }
  const recoded = tallies.map(({ key }) => known.get(key) ?? levels.length);
  return { type: 'category', name, levels, codes: codes.map((at) => recoded[at]) };
}

/** The columns that the model's rules use. No other column is looked at. */
export function frameOf({ columns, rules, fromText }: Model, source: Source): Frame {
  const used = new Set(columnsOf(rules));
  const read = (schema: ColumnSchema): Column => {
    const found = findColumn(source.table, schema.name, 'for the model to use');
    if (found.name !== schema.name && columns.some(({ name }) => name === found.name)) {
      throw tableError(
        source.table,
        `the model needs ${mention(schema.name)}, which is not the same column as ${mention(found.name)}.`,
      );
    }
    return schema.type === 'number'
      ? numbersOf(source, schema, found)
      : levelsOf(source, schema, found, !fromText);
  };
  return {
    rows: source.table.rows,
    columns: columns.filter(({ name }) => used.has(name)).map(read),
  };
}
