import type { Level } from './format.js';

export interface NumberColumn {
  readonly type: 'number';
  readonly name: string;
  /** Finite values, and NaN for a blank. */
  readonly values: Float64Array;
  /**
   * By row, the decimals that were typed with more digits than their double stands for, such as
   * "9007199254740993", in JavaScript's notation. Proofs are about these.
   */
  readonly typed?: ReadonlyMap<number, string>;
}

export interface CategoryColumn {
  readonly type: 'category';
  readonly name: string;
  /** Sorted, so that the order of the rows does not matter, with the blank last. */
  readonly levels: readonly Level[];
  /** Each row's index in `levels`. */
  readonly codes: Int32Array;
}

/** A typed column of a table. */
export type Column = NumberColumn | CategoryColumn;

/** Typed columns of equal length. */
export interface Frame {
  readonly rows: number;
  readonly columns: readonly Column[];
}
