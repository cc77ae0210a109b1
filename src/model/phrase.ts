/** A unit in the table's own names and units, in words that give the scorer's answer when followed by hand. */
import { justAbove } from '../numeric/decimal.js';
import type { Condition, Label, Level, Term, Unit } from './format.js';
import { listed, quote } from './words.js';

const KEYWORD = /(^| )(and|or|not|is|blank|always|never)( |$)/i;

/** A column's name, in quotes if it could be taken for arithmetic or for a word of the rule. */
export function nameText(name: string): string {
  return /^[\p{L}_][\p{L}\p{M}\p{N}_.]*$/u.test(name) && !KEYWORD.test(name) ? name : quote(name);
}

/** A level or a label, in quotes unless it is plain words or a number. */
export function valueText(value: Label | Level): string {
  if (value === null) return 'blank';
  const text = String(value);
  return /^[-+]?[\p{L}\p{N}][\p{L}\p{M}\p{N}_./ -]*$/u.test(text) && !KEYWORD.test(text) ? text : quote(text);
}

function conditionText({ column, level, negated }: Omit<Condition, 'join'>): string {
  return `${nameText(column)} is ${negated ? 'not ' : ''}${valueText(level)}`;
}

function termText({ column, level, coefficient }: Term): string {
  const feature =
    level === undefined ? nameText(column) : `[${conditionText({ column, level, negated: false })}]`;
  return Math.abs(coefficient) === 1 ? feature : `${Math.abs(coefficient)}*${feature}`;
}

/** The comparison, or its answer where no term counts. Negating both sides is exact in doubles. */
function comparison({ terms, threshold }: Unit): string | boolean {
  const counting = terms.filter(({ coefficient }) => coefficient !== 0);
  if (counting.length === 0) return threshold <= 0;
  const sign = Math.sign(counting[0].coefficient);
  const sum = counting.map(
    (term, at) => `${at === 0 ? '' : sign * term.coefficient > 0 ? ' + ' : ' - '}${termText(term)}`,
  );
  // A strict comparison is stored as the next double, which has many more digits.
  const below = -justAbove(-threshold);
  const isStrict = String(Math.abs(below)).length + 2 < String(Math.abs(threshold)).length;
  return `${sum.join('')} ${sign > 0 ? '>' : '<'}${isStrict ? '' : '='} ${sign * (isStrict ? below : threshold)}`;
}

/** The conditions and the comparison, with brackets where "and" meets "or". */
function body(unit: Unit): string | boolean {
  let rest = comparison(unit);
  let restJoin: Condition['join'] | undefined;
  for (const condition of unit.conditions.toReversed()) {
    const { join } = condition;
    if (typeof rest === 'string') {
      rest = `${conditionText(condition)} ${join} ${(restJoin ?? join) === join ? rest : `(${rest})`}`;
      restJoin = join;
    } else if (rest === (join === 'and')) {
      rest = conditionText(condition);
    }
  }
  return rest;
}

/** The columns that some units use, in order. */
export function columnsOf(units: readonly Unit[]): string[] {
  return [
    ...new Set(
      units.flatMap(({ conditions, terms }) => [...conditions, ...terms].map(({ column }) => column)),
    ),
  ];
}

/** The numeric columns of a unit: those in which a blank settles it. */
export function numericColumns({ terms }: Unit): string[] {
  return terms.filter(({ level }) => level === undefined).map(({ column }) => column);
}

/**
 * A unit as a clause: `sex is female and age >= 14, or age is blank`. What follows the comma has the last word.
 * It names the columns for which `mayBeBlank` is true, unless it goes without saying that a comparison with a
 * blank fails.
 */
export function unitText(unit: Unit, mayBeBlank: (column: string) => boolean): string {
  const main = body(unit);
  const routers = unit.terms.filter(({ coefficient }) => coefficient === 0).map(({ column }) => column);
  const isImplied = !unit.firesOnBlank && unit.conditions.every(({ join }) => join === 'and');
  const names = numericColumns(unit)
    .filter((column) => routers.includes(column) || (!isImplied && mayBeBlank(column)))
    .map(nameText);
  const plain = typeof main === 'string' ? main : main ? 'always' : 'never';
  if (names.length === 0 || main === unit.firesOnBlank) return plain;
  const blanks = unit.firesOnBlank
    ? `${listed(names, 'or')} is blank`
    : `${listed(names, 'and')} ${names.length > 1 ? 'are' : 'is'} not blank`;
  return typeof main === 'string' ? `${main}, ${unit.firesOnBlank ? 'or' : 'and'} ${blanks}` : blanks;
}
