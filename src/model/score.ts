/** The scorer. Every prediction and every reported loss comes from here. */
import { compareSum } from '../core/numeric/decimal.js';
import { addWhere } from '../core/numeric/rows.js';
import { addMultiple } from '../core/numeric/sums.js';
import type { Column, Frame, NumberColumn } from '../data/column.js';
import { statesOf, type Level } from '../data/columns/spec.js';
import type { Model, Term, Unit } from './schema.js';
import { countingTerms, strictCut } from './unit.js';

/** With room to spare, the share of the terms' sizes by which each of them can move a sum in doubles off the decimal one. */
const ROUNDING = 2 ** -50;

/** Added to each factor's size, so that the share above also covers numbers too small for full precision. */
export const TINY = 1e-140;

function columnNamed(frame: Frame, name: string): Column {
  return frame.columns.find((column) => column.name === name)!;
}

/** A column's codes, and the code of one level: -1, which no row has, if the level does not occur. */
export function levelCodes(frame: Frame, name: string, level: Level): [Int32Array, number] {
  const column = columnNamed(frame, name);
  if (column.type === 'category') return [column.codes, column.levels.indexOf(level)];
  const { values, spec = { type: 'number', name } } = column;
  const levels = statesOf(spec);
  const stateAt = (_: number, row: number): number => (Number.isNaN(values[row]) ? levels.length - 1 : 0);
  return [column.states ?? new Int32Array(frame.rows).map(stateAt), levels.indexOf(level)];
}

/** What a term's coefficient multiplies on each row. */
export function factorsOf({ column, level }: Term, frame: Frame): Float64Array {
  if (level === undefined) return (columnNamed(frame, column) as NumberColumn).values;
  const [codes, code] = levelCodes(frame, column, level);
  return new Float64Array(frame.rows).map((_, row) => +(codes[row] === code));
}

/** Each row's sum of the terms, in order and in doubles. It is NaN where one of their numbers is missing. */
export function sumTerms(terms: readonly Term[], frame: Frame): Float64Array {
  const sums = new Float64Array(frame.rows);
  for (const term of terms) addMultiple(sums, term.coefficient, factorsOf(term, frame));
  return sums;
}

/** The share of their sizes by which rounding can move a unit's sum and its threshold. */
export function roundingShare(unit: Unit): number {
  // Doubles are in the order of the decimals that they stand for.
  const counting = countingTerms(unit);
  const isPlain = counting.length <= 1 && counting.every(({ coefficient }) => Math.abs(coefficient) === 1);
  return isPlain ? 0 : ROUNDING * (unit.terms.length + 2);
}

/**
 * Marks where a sum of one term or more reaches the threshold in doubles. Returns the rows on which rounding may have
 * decided that, given its `share`.
 */
function compareDoubles(
  fires: Uint8Array,
  factors: readonly Float64Array[],
  weights: Float64Array,
  { threshold, firesOnBlank }: Unit,
  share: number,
): number[] {
  const doubtful: number[] = [];
  // Nearly every rule has one or two terms, which the inner loop would slow down.
  const [xs, ys = xs] = factors;
  const [a, b = 0] = weights;
  const [count, onMissing] = [weights.length, +firesOnBlank];
  for (let row = 0; row < fires.length; row++) {
    let sum = a * xs[row];
    let size = Math.abs(threshold) + (Math.abs(a) + TINY) * (Math.abs(xs[row]) + TINY);
    if (count > 1) {
      sum += b * ys[row];
      size += (Math.abs(b) + TINY) * (Math.abs(ys[row]) + TINY);
      for (let at = 2; at < count; at++) {
        sum += weights[at] * factors[at][row];
        size += (Math.abs(weights[at]) + TINY) * (Math.abs(factors[at][row]) + TINY);
      }
    }
    fires[row] = Number.isNaN(sum) ? onMissing : +(sum >= threshold);
    if (share > 0 && !(Math.abs(sum - threshold) > share * size) && !Number.isNaN(size)) doubtful.push(row);
  }
  return doubtful;
}

/** Where the comparison holds. Doubles decide wherever they can be trusted, and exact decimals elsewhere. */
function comparing(unit: Unit, frame: Frame): Uint8Array {
  const { terms, threshold } = unit;
  const fires = new Uint8Array(frame.rows);
  if (terms.length === 0) return fires.fill(+(threshold <= 0));
  const factors = terms.map((term) => factorsOf(term, frame));
  const [coefficients, strict] = [terms.map(({ coefficient }) => coefficient), strictCut(threshold)];
  for (const row of compareDoubles(
    fires,
    factors,
    new Float64Array(coefficients),
    unit,
    roundingShare(unit),
  )) {
    const values = factors.map((own) => own[row]);
    if (!values.every(Number.isFinite)) continue;
    const side = compareSum(coefficients, values, strict ?? threshold);
    fires[row] = +(strict === undefined ? side >= 0 : side > 0);
  }
  return fires;
}

/** Gives the answer `settles` on the rows where "the code is (not) this one" has that answer. */
function settle(fires: Uint8Array, codes: Int32Array, code: number, negated: number, settles: number): void {
  for (let row = 0; row < fires.length; row++) {
    const holds = +(codes[row] === code) ^ negated;
    fires[row] = settles ? fires[row] | holds : fires[row] & holds;
  }
}

/** 1 for each row on which the unit fires, else 0. */
export function firing(unit: Unit, frame: Frame): Uint8Array {
  const fires = comparing(unit, frame);
  // Last to first, so that the earliest condition that settles a row has the last word.
  for (const { column, level, negated, join } of unit.conditions.toReversed())
    settle(fires, ...levelCodes(frame, column, level), +negated, +(join === 'or'));
  return fires;
}

/** Each score of each row: `scores[s][row]`. `onRule` is shown where each rule fires, in order. */
export function scoresOf(
  model: Pick<Model, 'intercept' | 'rules'>,
  frame: Frame,
  onRule?: (fires: Uint8Array) => void,
): Float64Array[] {
  const scores = model.intercept.map((start) => new Float64Array(frame.rows).fill(start));
  for (const rule of model.rules) {
    const fires = firing(rule, frame);
    onRule?.(fires);
    scores.forEach((score, s) => addWhere(score, rule.weights[s], fires));
  }
  return scores;
}
