/**
 * The scorer for a fit's own rows, which it goes over several times. Its answers are those of score.ts to the last bit.
 * The kernel takes the rows on which doubles can be trusted, and that scorer takes the others.
 */
import {
  addMarked,
  compareSums,
  listMarked,
  settleMarks,
  type Marks,
  type Terms,
} from '../core/numeric/chunks.js';
import type { Frame } from '../data/column.js';
import { selectColumn } from '../data/dataset.js';
import type { OnStep } from '../runtime/steps.js';
import type { Model, Term, Unit } from './schema.js';
import { factorsOf, firing, levelCodes, roundingShare, TINY } from './score.js';
import { columnsOf } from './unit.js';

type Rules = Pick<Model, 'intercept' | 'rules'>;

export function gatherTerms(terms: readonly Term[], frame: Frame): Terms {
  return {
    coefficients: terms.map(({ coefficient }) => coefficient),
    factors: terms.map((term) => factorsOf(term, frame)),
  };
}

/** The rows on which a unit fires. */
export function markUnit(unit: Unit, frame: Frame): Marks {
  const { conditions, terms, threshold, firesOnBlank: onMissing } = unit;
  const share = roundingShare(unit);
  const { marks, doubts } = compareSums(gatherTerms(terms, frame), frame.rows, {
    threshold,
    onMissing,
    share,
    tiny: TINY,
  });
  for (const { column, level, negated, join } of conditions.toReversed())
    settleMarks(marks, ...levelCodes(frame, column, level), negated, join === 'or');
  const rows = new Int32Array(share > 0 ? listMarked(doubts) : []);
  if (rows.length === 0) return marks;
  const used = columnsOf([unit]);
  const columns = frame.columns
    .filter(({ name }) => used.includes(name))
    .map((column) => selectColumn(column, rows));
  firing(unit, { rows: rows.length, columns }).forEach((fires, at) => {
    const [byte, bit] = [rows[at] >> 3, rows[at] & 7];
    marks[byte] = (marks[byte] & ~(1 << bit)) | (fires << bit);
  });
  return marks;
}

export function markUnits(units: readonly Unit[], frame: Frame, onStep?: OnStep): Marks[] {
  return units.map((unit, at) => {
    onStep?.(at / units.length);
    return markUnit(unit, frame);
  });
}

/** Each score of each row, `scores[s][row]`. A caller who has the rules' `marks` spares their passes. */
export function scoreFrame(
  { intercept, rules }: Rules,
  frame: Frame,
  marks = markUnits(rules, frame),
): Float64Array[] {
  return intercept.map((start, s) =>
    addMarked(
      new Float64Array(frame.rows).fill(start),
      rules.map(({ weights }) => weights[s]),
      marks,
    ),
  );
}
