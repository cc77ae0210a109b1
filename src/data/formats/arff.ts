/** Weka's ARFF, dense or sparse, to a table of cells. */
import { named } from '../../core/naming.js';
import { counted, mention, mentionSome } from '../../core/words.js';
import { perItem, type OnStep } from '../../runtime/steps.js';
import { isNumber } from '../columns/numbers.js';
import { ColumnBuilder } from '../columns/packed.js';
import { checkShape } from '../limits.js';
import { distinctNames, tableError, type Table } from '../table.js';
import type { Origin } from './layout.js';

const QUOTED = String.raw`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`;
const ATTRIBUTE = new RegExp(String.raw`^@attribute\s+(${QUOTED}|[^\s{]+)\s*(.*)$`, 'i');

/** A value, a comma, or a comment to the end of the line. */
const TOKEN = new RegExp(String.raw`${QUOTED}|%.*|,|[^\s,]+`, 'g');

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

function unquote(token: string): string {
  if (token === '?') return '';
  if (!/^(['"]).*\1$/.test(token)) return token;
  return token.slice(1, -1).replace(/\\(.)/g, (_, sign: string) => ESCAPES[sign] ?? sign);
}

/** Commas or spaces separate the values. Two commas in a row have a missing value between them. */
function valuesIn(text: string): string[] {
  const tokens = (text.match(TOKEN) ?? []).filter((token) => !token.startsWith('%'));
  return tokens.flatMap((token, at) =>
    token !== ',' ? unquote(token) : (tokens[at - 1] ?? ',') === ',' ? '' : [],
  );
}

interface Attribute {
  readonly name: string;
  /** Of a nominal attribute. */
  readonly levels?: readonly string[];
}

function inBraces(text: string): string[] {
  return valuesIn(text.slice(1, text.lastIndexOf('}')));
}

/** A sparse row lists positions and values. The others are 0 or, if nominal, the first level. */
function expand(line: string, attributes: readonly Attribute[]): string[] | undefined {
  const [pairs, cells] = [inBraces(line), attributes.map(({ levels }) => levels?.[0] ?? '0')];
  for (let at = 0; at < pairs.length; at += 2) {
    if (!/^\d+$/.test(pairs[at]) || +pairs[at] >= cells.length || at + 1 === pairs.length) return undefined;
    cells[+pairs[at]] = pairs[at + 1];
  }
  return /\}\s*,\s*\{[^{}]*\}$/.test(line) ? undefined : cells;
}

function codesNote(attributes: readonly Attribute[]): string[] {
  const coded = attributes.filter(({ levels = [] }) => levels.length > 2 && levels.every(isNumber));
  if (coded.length === 0) return [];
  const names = mentionSome(coded.map(({ name }) => name));
  return [
    `The file declares levels that are numbers in ${names}. To learn from them as categories, give ${named('categorical')}.`,
  ];
}

export function parseArff(text: string, origin: Origin, onStep?: OnStep): Table {
  const lines = text.split('\n').map((line) => line.trim());
  const data = lines.findIndex((line) => /^@data\b/i.test(line));
  const attributes = lines.slice(0, Math.max(data, 0)).flatMap((line, row): Attribute[] => {
    const [, name, type] = ATTRIBUTE.exec(line) ?? [];
    if (!name) return [];
    if (/^relational/i.test(type))
      throw tableError(origin, `${mention(unquote(name))} holds a table in each row, which cannot be read.`, {
        row,
      });
    return [{ name: unquote(name).trim(), levels: type.startsWith('{') ? inBraces(type) : undefined }];
  });
  if (attributes.length === 0)
    throw tableError(
      origin,
      `this is not ARFF, which has @attribute lines and then @data. Name its ${named('format')}.`,
      { code: 'file', option: 'format' },
    );
  const rows = [...lines.keys()].filter((row) => row > data && /^[^%]/.test(lines[row]));
  checkShape(rows.length, attributes.length, origin);
  const { names, repeats } = distinctNames(attributes.map(({ name }) => name));
  const builders = names.map((name) => new ColumnBuilder(name));
  const tick = perItem(rows.length, onStep);
  for (const row of rows) {
    tick();
    const cells = lines[row].startsWith('{') ? expand(lines[row], attributes) : valuesIn(lines[row]);
    if (cells?.length !== names.length) {
      const problem = `the row does not fit the ${counted(names.length, 'attribute')}. A value with a comma or a space needs quotes, and a weight needs an attribute.`;
      throw tableError(origin, problem, { row });
    }
    cells.forEach((cell, at) => builders[at].add(cell));
  }
  return {
    format: 'halfspace-table',
    ...origin,
    separator: ',',
    fromFile: true,
    rows: rows.length,
    columns: builders.map((builder) => builder.column()),
    rowNumbers: rows.map((row) => row + 1),
    repeats,
    notes: codesNote(attributes),
  };
}
