/** The exact search for real row weights, as the learners of networks call it. */
import type { Rule, Unit } from '../model/schema.js';
import type { Run } from '../runtime/run.js';
import { bestUnit } from '../solvers/halfspace/best.js';
import { encodeFrame } from '../solvers/halfspace/features.js';
import { realWeights } from '../solvers/halfspace/weights.js';
import type { Dataset } from '../data/dataset.js';
import { ruleImportance, type Loss } from '../metrics/loss.js';
import { groupByColumn } from './order.js';
import { weightedSum } from '../core/numeric/sums.js';

/** A unit, and 1 for each training row on which it fires. */
export interface Atom {
  readonly unit: Unit;
  readonly fires: Uint8Array;
}

export interface Answer extends Atom {
  /** The sum of the row weights where the unit fires, and a bound on every unit's. */
  readonly sum: number;
  readonly upperBound: number;
}

export function openOracle(
  dataset: Dataset,
  fanIn: number,
  run: Run,
): (rowWeights: Float64Array) => Promise<Answer> {
  const space = encodeFrame(dataset, run);
  return async (rowWeights) => {
    const weights = realWeights(rowWeights);
    const { unit, fires, upperBound } = await bestUnit(dataset, { space, weights }, fanIn, run);
    const sum = rowWeights.reduce((total, weight, row) => total + weight * fires[row], 0);
    return { unit, fires, sum, upperBound: Number(upperBound) * weights.step };
  };
}

/** Equal for two units that fire on the same rows. */
export function firingKey({ fires }: Atom): string {
  return new TextDecoder().decode(fires);
}

/**
 * Merges the units that fire alike and groups them by column. One that always fires
 * becomes the intercept, and one that never does is dropped.
 */
export function assemble(
  atoms: readonly (Atom & { readonly weights: readonly number[] })[],
  loss: Loss,
): { intercept: number[]; rules: Rule[] } {
  const merged = new Map<string, (typeof atoms)[number]>();
  for (const atom of atoms) {
    const { weights: before, ...first } = merged.get(firingKey(atom)) ?? { ...atom, weights: [] };
    merged.set(firingKey(atom), {
      ...first,
      weights: atom.weights.map((weight, s) => weight + (before[s] ?? 0)),
    });
  }
  const all = [...merged.values()];
  const rules = all
    .filter(
      ({ fires, weights }) =>
        fires.includes(0) && fires.includes(1) && weights.some((weight) => weight !== 0),
    )
    .map(({ unit, fires, weights }) => ({
      rule: { ...unit, weights: [...weights] },
      importance: ruleImportance(weightedSum(fires, loss.shares), weights),
    }));
  const always = all.find(({ fires }) => !fires.includes(0));
  return {
    intercept: loss.targets.map((_, s) => always?.weights[s] ?? 0),
    rules: groupByColumn(rules),
  };
}
