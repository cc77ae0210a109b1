/**
 * Knows a model's training table again. A fingerprint is a hash of the inputs, the target and the weights as they
 * were read, so the order of rows and columns, separators and letter case do not change it. After a hyphen it
 * has the role of each column, which a printed model does not otherwise hold. Saved models have these, so their
 * form must never change.
 */
import { openColumns } from '../core/numeric/columns.js';
import { DIGITS, hashText, spell } from '../core/numeric/hash.js';
import { keyOf, textOf } from './cell.js';
import type { CategoryColumn, Column } from './column.js';
import type { Reading } from './columns/spec.js';
import type { Dataset } from './dataset.js';
import { isEmptyColumn } from './rows.js';
import { nameKey, type Table } from './table.js';

/** Roles, two to a digit. The target and the weights have the role of a number. */
const [CATEGORY, LEFT_OUT] = [1, 2];

/** The names of the columns that are not empty, in an order that does not depend on the file's. */
function sortedNames({ rows, columns }: Table): string[] {
  const keyed = columns
    .filter((column) => !isEmptyColumn(column, rows))
    .map(({ name }) => ({ name, key: `${nameKey(name)}\0${name}` }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ name }) => name);
}

/** Adds to each row's hash that of its level, which starts from the hash of the column's name. */
function addLevels(
  hashes: Int32Array,
  { levels, codes }: CategoryColumn,
  name: number,
  { exactText }: Reading,
): void {
  const added = levels.map((level) => (level === null ? name : hashText(keyOf(level, exactText), name)));
  for (let row = 0; row < hashes.length; row++) hashes[row] += added[codes[row]];
}

export function hashDataset({ rows, columns, target, weights }: Dataset, reading: Reading): string {
  const { name, labels, values } = target;
  const answers: Column =
    labels.length > 0
      ? { type: 'category', name, levels: labels.map(textOf), codes: new Int32Array(values) }
      : { type: 'number', name, values };
  const { kernel, hashes, numbers } = openColumns({
    hashes: [Int32Array, rows],
    numbers: [Float64Array, rows],
  });
  const halves = [1, 2].map((start) => {
    hashes.fill(0);
    for (const column of [...columns, answers, weights]) {
      const name = hashText(nameKey(column.name), start);
      if (column.type === 'category') addLevels(hashes, column, name, reading);
      else {
        numbers.set(column.values);
        kernel.addNumbers(hashes.byteOffset, numbers.byteOffset, rows, name);
        // The first state, that of a number, adds nothing.
        column.states?.forEach((state, row) => (hashes[row] += state && hashText(String(state), name)));
        column.typed?.forEach((text, row) => (hashes[row] += hashText(text, name)));
      }
    }
    return spell(kernel.sumHashes(hashes.byteOffset, rows));
  });
  return halves.join('');
}

export function takeFingerprint(table: Table, dataset: Dataset, reading: Reading): string {
  const roles = new Map(dataset.columns.map(({ name, type }) => [name, type === 'category' ? CATEGORY : 0]));
  for (const { name } of [dataset.target, dataset.weights]) roles.set(name, 0);
  const all = sortedNames(table).map((name) => roles.get(name) ?? LEFT_OUT);
  const length = (all.findLastIndex(Boolean) + 2) >> 1;
  const digits = Array.from({ length }, (_, at) => DIGITS[all[2 * at] + 4 * (all[2 * at + 1] ?? 0)]);
  return [hashDataset(dataset, reading), digits.join('')].filter(Boolean).join('-');
}

/** The type that a fingerprint gives each column that was not left out, the target and the weights among them. */
export function inputTypes(table: Table, fingerprint = ''): Map<string, Column['type']> {
  const [, digits = ''] = fingerprint.split('-');
  const roleAt = (at: number): number => (DIGITS.indexOf(digits[at >> 1] ?? DIGITS[0]) >> (2 * (at & 1))) & 3;
  const roles = sortedNames(table).map((name, at) => [name, roleAt(at)] as const);
  return new Map(
    roles.flatMap(([name, role]) =>
      role === LEFT_OUT ? [] : [[name, role === CATEGORY ? 'category' : 'number']],
    ),
  );
}
