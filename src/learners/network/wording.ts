/** Turns a split into the unit that is printed and scored: the table's own names, and a short threshold. */
import type { Frame, NumberColumn } from '../../data/column.js';
import type { Condition, Term, Unit } from '../../model/schema.js';
import { gatherTerms, markUnit } from '../../model/marks.js';
import { compareSums, sumColumns, surveyMarked } from '../../core/numeric/chunks.js';
import { lastPlace, shortestBetween } from '../../core/numeric/decimal.js';
import type { CategoryFeature } from './features.js';
import type { Problem } from './problem.js';
import { isNumeric, literalOf, markSplit, otherSide } from './split.js';
import { TUNING } from './tuning.js';
import type { Literal, Split } from './units.js';

/** Sums closer than this share of their terms' size may be equal on paper, and are not told apart. */
const ROUNDING = 1e-13;

/** A unit, and whether it is the complement of the split that it came from. */
export interface Worded {
  readonly unit: Unit;
  readonly flipped: boolean;
}

/**
 * Among the conditions and among the terms, the features of greater strength come first. Undefined if doubles cannot
 * hold the sums or a threshold between them. `sums` is scratch space for the table's rows.
 */
export function wordSplit(
  problem: Problem,
  split: Split,
  strengths: Float64Array,
  sums: Float64Array,
): Worded | undefined {
  const byStrength = (a: { feature: number }, b: { feature: number }): number =>
    strengths[b.feature] - strengths[a.feature] || a.feature - b.feature;
  const { literals, axis } = split;
  const addends = axis.coefficients.map((coefficient, i) => ({ feature: axis.features[i], coefficient }));
  const worded = isNumeric(axis)
    ? wordSum(problem, { ...split, literals: literals.toSorted(byStrength) }, addends.sort(byStrength), sums)
    : wordLevels(problem, [...literals, literalOf(split)].sort(byStrength));
  return worded && { unit: dropImplied(worded.unit, problem.dataset), flipped: worded.flipped };
}

/** The unit without the conditions that change its answer on no row. */
function dropImplied(unit: Unit, frame: Frame): Unit {
  const hasSeveralParts = ({ conditions, terms }: Unit): boolean => conditions.length > +(terms.length === 0);
  if (!hasSeveralParts(unit)) return unit;
  const fires = markUnit(unit, frame);
  for (let at = unit.conditions.length - 1; at >= 0 && hasSeveralParts(unit); at--) {
    const shorter = { ...unit, conditions: unit.conditions.toSpliced(at, 1) };
    if (markUnit(shorter, frame).every((own, byte) => own === fires[byte])) unit = shorter;
  }
  // A condition that stands alone has one form, so that equal rules can be merged.
  return hasSeveralParts(unit) || unit.terms.length > 0
    ? unit
    : { ...unit, conditions: [{ ...unit.conditions[0], join: 'and' }], threshold: 0 };
}

/** `addends` are the split's features and coefficients, in the order in which they are to be written. */
function wordSum(
  problem: Problem,
  split: Split,
  addends: readonly { feature: number; coefficient: number }[],
  sums: Float64Array,
): Worded | undefined {
  const { literals } = split;
  // Without conditions either side will do, and the one whose first coefficient is positive reads best.
  const upper = literals.length > 0 ? split.upper : addends[0].coefficient > 0;
  const flipped = upper !== split.upper;
  const terms = addends.map(({ feature, coefficient }) => ({
    column: problem.features[feature].name,
    coefficient: Number(((upper ? 1 : -1) * coefficient).toPrecision(2)),
  }));
  sumColumns(sums, gatherTerms(terms, problem.dataset));
  const side = flipped ? otherSide(split) : split;
  const { low, high, firing, failing, missing } = survey(problem, side, sums);
  // Where no row that meets the conditions lacks a number, one that does goes with most of them.
  const firesOnBlank = missing > 0 ? side.firesOnBlank : firing > failing;
  const conditions = literals.map((literal) => wordLiteral(problem, literal, 'and'));
  if (low === -Infinity || high === Infinity) {
    // Every sum is on one side, so the columns matter only where they are missing.
    const never = high === Infinity;
    const tested = firesOnBlank === never ? terms.map(({ column }) => ({ column, coefficient: 0 })) : [];
    return { unit: { conditions, terms: tested, threshold: +never, firesOnBlank }, flipped };
  }
  const threshold = thresholdBetween(problem, terms, sums, low, high);
  return threshold === undefined
    ? undefined
    : { unit: { conditions, terms, threshold, firesOnBlank }, flipped };
}

function wordLiteral(
  problem: Problem,
  { feature, bin, negated }: Literal,
  join: Condition['join'],
): Condition {
  const { name, levels, exhaustive } = problem.features[feature] as CategoryFeature;
  if (negated && exhaustive && levels.length === 2)
    return { column: name, level: levels[1 - bin], negated: false, join };
  return { column: name, level: levels[bin], negated, join };
}

/** "Not A and not B" is worded as its complement, "A or B". No terms sum to 0, which is below 1 and not below 0. */
function wordLevels(problem: Problem, literals: readonly Literal[]): Worded {
  const plain = literals.map((literal) => wordLiteral(problem, literal, 'and'));
  const flipped = plain.every(({ negated }) => negated);
  const join = flipped && plain.length > 1 ? 'or' : 'and';
  const conditions = flipped
    ? plain.map((condition): Condition => ({ ...condition, negated: false, join }))
    : plain;
  return { unit: { conditions, terms: [], threshold: +(join === 'or'), firesOnBlank: false }, flipped };
}

/**
 * Of the rows that meet a split's literals: the least sum that fires, the greatest below it that does not, and the
 * numbers that fire, that do not, and that lack a number.
 */
type Survey = Record<'low' | 'high' | 'firing' | 'failing' | 'missing', number>;

function survey(problem: Problem, split: Split, sums: Float64Array): Survey {
  const { space, scratch, rows } = problem;
  const [fires, fails] = [split, otherSide(split)].map((side) => {
    markSplit(problem, side, scratch.bits);
    return surveyMarked(sums, space.bytes.subarray(scratch.bits, scratch.bits + rows / 8));
  });
  return {
    low: fails.greatest,
    high: fires.least,
    firing: fires.rows,
    failing: fails.rows,
    missing: fires.missing + fails.missing,
  };
}

/** The greatest sum below an edge, and the least that is not. */
function around(sums: Float64Array, edge: number): [number, number] {
  const test = { threshold: edge, onMissing: false, share: 0, tiny: 0 };
  const { marks } = compareSums({ coefficients: [1], factors: [sums] }, sums.length, test);
  const above = surveyMarked(sums, marks).least;
  for (let byte = 0; byte < marks.length; byte++) marks[byte] ^= 255;
  return [surveyMarked(sums, marks).greatest, above];
}

/**
 * A short threshold near the middle of `low` and `high`, between the sums of two neighbouring rows. Where that would
 * have more decimal places than the sums do, it is the greater sum itself: 2, and not 1.5.
 */
function thresholdBetween(
  problem: Problem,
  terms: Term[],
  sums: Float64Array,
  low: number,
  high: number,
): number | undefined {
  const middle = low / 2 + high / 2;
  const columns = terms.map(
    ({ column }) =>
      problem.dataset.columns.find(({ name, type }) => name === column && type === 'number') as NumberColumn,
  );
  const alone = terms.length === 1;
  const near = sums.indexOf(high);
  const size = terms.reduce(
    (sum, { coefficient }, i) => sum + Math.abs(coefficient * columns[i].values[near]),
    0,
  );
  const noise = alone ? 0 : ROUNDING * size;
  const [below, above] = around(sums, Math.min(middle, high) - noise);
  if (!Number.isFinite(below) || !Number.isFinite(above)) return undefined;
  const between = shortestBetween(below + noise, above - noise);
  const grid = Math.min(
    0,
    ...terms.map(
      ({ coefficient }, i) =>
        lastPlace(coefficient) + Math.min(findGrid(problem, columns[i]), lastPlace(columns[i].values[near])),
    ),
  );
  if (between === undefined || lastPlace(between) >= grid) return between;
  const onGrid = Number(`${Math.ceil(between / 10 ** grid)}e${grid}`);
  return below + noise < onGrid && onGrid <= above + noise ? onGrid : between;
}

function findGrid({ grids }: Problem, { name, values }: NumberColumn): number {
  let grid = grids.get(name);
  if (grid !== undefined) return grid;
  grid = Infinity;
  for (
    let row = 0, step = Math.ceil(values.length / TUNING.finish.gridRows);
    row < values.length;
    row += step
  ) {
    if (!Number.isNaN(values[row])) grid = Math.min(grid, lastPlace(values[row]));
  }
  grids.set(name, grid);
  return grid;
}
