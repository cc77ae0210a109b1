/** The scan that finds the best cut of one axis, and the rows on which a split fires. */
import type { Problem } from './problem.js';
import { MOST_BINS } from './features.js';
import { projected } from './projections.js';
import type { Axis, Literal, Probe, Split } from './units.js';
import type { Address } from './workspace.js';
import { TUNING } from './tuning.js';

/** A code that `mark` never matches. */
const NO_CODE = -1;

export function probeOf(literals: readonly Literal[], axis: Axis, gate?: number): Probe {
  return { literals, axis, gate };
}

export function fanInOf({ literals, axis }: Split): number {
  return literals.length + axis.features.length;
}

/** The sign that a split's weight must have, or 0 for any. */
export function signOf({ axis, upper }: Split): number {
  return upper ? axis.direction : 0 - axis.direction;
}

export function isNumeric(axis: Axis): boolean {
  return axis.coefficients.length > 0;
}

export function binsOf({ dataset }: Problem, axis: Axis): number {
  return (
    axis.binning?.bins ??
    Math.max(
      TUNING.features.fewestBins,
      Math.min(Math.floor(dataset.rows / TUNING.features.rowsPerBin), MOST_BINS),
    )
  );
}

/** Each row's code along the axis, with the rows that fail a literal shut out. */
function encodeRows(problem: Problem, literals: readonly Literal[], axis: Axis): Address {
  const { space, features, scratch, rows } = problem;
  const bins = binsOf(problem, axis);
  let codes = axis.binning?.codes ?? projected(problem, axis, bins);
  for (const { feature, bin, negated } of literals) {
    space.kernel.exclude(codes, bins, features[feature].fine.codes, bin, negated, scratch.codes, rows);
    codes = scratch.codes;
  }
  return codes;
}

/** The best split of a probe, given each row's residual and curvature. Undefined if none gains anything. */
export function bestSplit(problem: Problem, probe: Probe, pairs: Address, ridge: number): Split | undefined {
  const { space, features, outputs, scratch, rows } = problem;
  const { axis, gate } = probe;
  const levels = gate === undefined ? undefined : features[gate].fine;
  const gain = space.kernel.bestCut(
    pairs,
    outputs,
    rows,
    encodeRows(problem, probe.literals, axis),
    binsOf(problem, axis),
    isNumeric(axis),
    levels?.codes ?? 0,
    levels?.bins ?? 0,
    axis.direction,
    ridge,
    scratch.table,
    scratch.answer,
  );
  return readSplit(problem, probe, gain);
}

/** The split of a probe that the kernel has just found to have this gain. */
export function readSplit({ space, scratch }: Problem, probe: Probe, gain: number): Split | undefined {
  if (gain === 0) return undefined;
  const [{ integers }, { axis, gate }] = [space, probe];
  const at = scratch.answer / 4;
  const literals =
    gate === undefined
      ? probe.literals
      : [...probe.literals, { feature: gate, bin: integers[at + 3], negated: integers[at + 4] === 1 }];
  return {
    literals,
    axis,
    cut: integers[at],
    upper: integers[at + 1] === 1,
    firesOnBlank: integers[at + 2] === 1,
    gain,
  };
}

/** The split that fires on the other rows of those that meet its literals. */
export function otherSide({ literals, axis, cut, upper, firesOnBlank, gain }: Split): Split {
  return { literals, axis, cut, upper: !upper, firesOnBlank: !firesOnBlank, gain };
}

/** The literal that a split of a category's axis comes to. */
export function literalOf({ axis, cut, upper }: Split): Literal {
  return { feature: axis.features[0], bin: cut, negated: !upper };
}

/** A split fires where these literals hold, and the code is from `low` up to but not including `high`, or is `also`. */
export function firingCodes(
  problem: Problem,
  split: Split,
): { literals: readonly Literal[]; low: number; high: number; also: number } {
  const { literals, axis, cut, upper, firesOnBlank } = split;
  const bins = binsOf(problem, axis);
  return isNumeric(axis)
    ? { literals, low: upper ? cut : 0, high: upper ? bins : cut, also: firesOnBlank ? bins : NO_CODE }
    : { literals: [...literals, literalOf(split)], low: 0, high: bins + 1, also: NO_CODE };
}

/** Writes one bit a row: whether the split fires. */
export function markSplit(problem: Problem, split: Split, bits: Address): void {
  const { literals, low, high, also } = firingCodes(problem, split);
  problem.space.kernel.mark(encodeRows(problem, literals, split.axis), low, high, also, bits, problem.rows);
}
