/** A table as the exact search sees it: features whose values are whole numbers. */
import type { CategoryColumn, Frame } from '../../data/column.js';
import { stopOf, type Run } from '../../runtime/run.js';
import { inputIndices } from '../inputs.js';
import { ranker, valueAtRank, type RankedColumn } from './ranks.js';

/** The most features in one unit. A box has 2^k corners, and the error bound of their signs grows too. */
export const MAX_FAN_IN = 8;

interface CodedColumn {
  /** Each row's rank (-1 if it is missing), or its index in the category's levels. */
  readonly codes: Int32Array;
  readonly ranking?: RankedColumn;
  /** A category's number of levels. */
  readonly levels?: number;
}

/** A numeric column (`level` is -1), or whether a category holds a level. */
export interface Feature {
  readonly column: number;
  readonly level: number;
  /** The number of values that it takes, missing ones apart. */
  readonly distinct: number;
  /** It may only be the one feature of a rule. */
  readonly solitary?: boolean;
}

/** Plain data, so that it can be sent to a worker. Its columns are in the order of the frame's. */
export interface Space {
  readonly rows: number;
  readonly columns: readonly CodedColumn[];
  /** By column, the input that it belongs to, as `inputIndices` gives it. */
  readonly inputs: readonly number[];
  readonly features: readonly Feature[];
  /** False if the run was stopped before every column was coded. Nothing can then be proven. */
  readonly complete: boolean;
}

/** The rule w.x + b > 0 on a space's whole numbers. `vector` is w, in the order of `subset`, then b. */
export interface Halfspace {
  /** Indices of features, rising. */
  readonly subset: readonly number[];
  readonly vector: readonly bigint[];
}

/** A feature's whole number on a row that is not missing in it. */
export function integerAt(space: Space, feature: number, row: number): bigint {
  const { column, level } = space.features[feature];
  const { codes, ranking } = space.columns[column];
  return ranking ? valueAtRank(ranking, codes[row]) : BigInt(codes[row] === level);
}

/** The levels that occur. Of two, each is the other's complement, so one is enough; one alone tells nothing. */
function usefulLevels({ codes }: CategoryColumn): number[] {
  const present = [...new Set(codes)].sort((a, b) => a - b);
  return present.length > 2 ? present : present.slice(0, -1);
}

/** Codes a frame's columns and lists the features that can tell two rows apart. */
export function encodeFrame(frame: Frame, run: Run): Space {
  const columns: CodedColumn[] = [];
  const features: Feature[] = [];
  const rankColumn = ranker(frame.rows);
  for (const [column, source] of frame.columns.entries()) {
    if (features.length > 0 && stopOf(run)) break;
    if (source.type === 'category') {
      columns.push({ codes: source.codes, levels: source.levels.length });
      for (const level of usefulLevels(source)) features.push({ column, level, distinct: 2 });
    } else {
      const { codes, ranking } = rankColumn(source);
      const distinct = ranking.integers.length;
      columns.push({ codes, ranking });
      if (distinct > 1 || (distinct === 1 && codes.includes(-1)))
        features.push({ column, level: -1, distinct, solitary: source.solitary });
    }
  }
  return {
    rows: frame.rows,
    columns,
    inputs: inputIndices(frame),
    features,
    complete: columns.length === frame.columns.length,
  };
}

export const MISSING = 2;

/** In doubles, each row's w.x + b and the sum of its terms' sizes. `sides` is MISSING where a number is, and else 0. */
export function sumRows(
  space: Space,
  { subset, vector }: Halfspace,
): { sums: Float64Array; sizes: Float64Array; sides: Uint8Array } {
  const bias = vector[subset.length];
  const sums = new Float64Array(space.rows).fill(Number(bias));
  const sizes = new Float64Array(space.rows).fill(Math.abs(Number(bias)));
  const sides = new Uint8Array(space.rows);
  subset.forEach((feature, place) => {
    const { column, level } = space.features[feature];
    const { codes, ranking } = space.columns[column];
    const weight = Number(vector[place]);
    for (let row = 0; row < space.rows; row++) {
      if (codes[row] < 0) sides[row] = MISSING;
      else {
        const product = weight * (ranking ? ranking.integers[codes[row]] : +(codes[row] === level));
        sums[row] += product;
        sizes[row] += Math.abs(product);
      }
    }
  });
  return { sums, sizes, sides };
}

/** For each row: 1 where the halfspace holds, 0 where it does not, and MISSING where one of its numbers is missing. */
export function classifyRows(space: Space, halfspace: Halfspace): Uint8Array {
  const [{ subset, vector }, { sums, sizes, sides }] = [halfspace, sumRows(space, halfspace)];
  const bias = vector[subset.length];
  const exactSum = (row: number): bigint =>
    subset.reduce((sum, feature, place) => sum + vector[place] * integerAt(space, feature, row), bias);
  for (let row = 0; row < space.rows; row++) {
    if (sides[row] === MISSING) continue;
    // At most 11 roundings of 2^-53 touch a term.
    sides[row] = +(Math.abs(sums[row]) > 2 ** -48 * sizes[row] ? sums[row] > 0 : exactSum(row) > 0n);
  }
  return sides;
}
