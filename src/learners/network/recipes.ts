/**
 * Probes and splits as lists of numbers, which cross to another thread far sooner than objects do. A recipe has the
 * bins of its axis, three numbers that depend on its use, the count of its literals, three numbers for each of those,
 * and then its axis: one column of codes, or a column of floats and a loading for each term of a sum.
 */
import type { Problem } from './problem.js';
import { binsOf, firingCodes } from './split.js';
import type { Axis, Literal, Probe, Split } from './units.js';
import type { Address, Workspace } from './workspace.js';

export type Recipe = readonly number[];

/** An array by row in the kernel's memory, and the bytes that a row takes in it. */
export interface StoredColumn {
  readonly address: Address;
  readonly width: number;
}

const [FINE, COARSE, FLOATS, COLUMNS_PER_FEATURE] = [0, 1, 2, 3];

/** The place in a recipe at which its literals start. */
const LITERALS = 5;

/** The columns that recipes name by their indices. */
export function listColumns({ features }: Problem): StoredColumn[] {
  const none = { address: 0, width: 0 };
  return features.flatMap((feature) => [
    { address: feature.fine.codes, width: 1 },
    feature.type === 'number' ? { address: feature.coarse.codes, width: 1 } : none,
    feature.type === 'number' ? { address: feature.standardised, width: 4 } : none,
  ]);
}

function write(problem: Problem, literals: readonly Literal[], axis: Axis, use: readonly number[]): Recipe {
  const { features, loadings, binning } = axis;
  const recipe = [binsOf(problem, axis), use[0], use[1], use[2], literals.length];
  for (const { feature, bin, negated } of literals)
    recipe.push(COLUMNS_PER_FEATURE * feature + FINE, bin, +negated);
  if (binning)
    recipe.push(
      COLUMNS_PER_FEATURE * features[0] + (binning === problem.features[features[0]].fine ? FINE : COARSE),
    );
  else features.forEach((feature, at) => recipe.push(COLUMNS_PER_FEATURE * feature + FLOATS, loadings[at]));
  return recipe;
}

/** Its own numbers are the column of the gate, the gate's levels or 0, and the cells in one output's histogram. */
export function writeProbe(problem: Problem, { literals, axis, gate }: Probe): Recipe {
  const levels = gate === undefined ? 0 : problem.features[gate].fine.bins;
  const cells = (levels + 1) * (binsOf(problem, axis) + 2);
  return write(problem, literals, axis, [COLUMNS_PER_FEATURE * (gate ?? 0) + FINE, levels, cells]);
}

/** Its own numbers say which codes fire, as the kernel's `mark` takes them. */
export function writeSplit(problem: Problem, split: Split): Recipe {
  const { literals, low, high, also } = firingCodes(problem, split);
  return write(problem, literals, split.axis, [low, high, also]);
}

/** Some neighbouring rows: where each column has the first of them, and scratch space for as many. */
export interface Stretch {
  readonly columns: readonly Address[];
  readonly rows: number;
  readonly scratch: Readonly<Record<'codes' | 'terms' | 'floats', Address>>;
}

/** Each row's code along a recipe's axis, with the rows that fail a literal shut out. Good until the next call. */
export function encode(space: Workspace, { columns, rows, scratch }: Stretch, recipe: Recipe): Address {
  const [bins, axis] = [recipe[0], LITERALS + 3 * recipe[LITERALS - 1]];
  const terms = (recipe.length - axis) >> 1;
  for (let term = 0; term < terms; term++) {
    space.integers[scratch.terms / 4 + 2 * term] = columns[recipe[axis + 2 * term]];
    space.floats[scratch.terms / 4 + 2 * term + 1] = recipe[axis + 2 * term + 1];
  }
  if (terms > 0) space.kernel.project(scratch.terms, terms, bins, scratch.floats, scratch.codes, rows);
  let codes = terms > 0 ? scratch.codes : columns[recipe[axis]];
  for (let at = LITERALS; at < axis; at += 3) {
    space.kernel.exclude(
      codes,
      bins,
      columns[recipe[at]],
      recipe[at + 1],
      recipe[at + 2],
      scratch.codes,
      rows,
    );
    codes = scratch.codes;
  }
  return codes;
}
