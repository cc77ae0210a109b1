/**
 * The effects of all the levels of a category at once, each shrunk toward 0 as a random effect is. A level with few
 * rows is too weak for a greedy step to choose or for a fold to confirm, although many such levels may together decide
 * the target.
 *
 * With G and H the sums of a level's residuals and curvatures, its effect is one Newton step, G / (H + ridge).
 */
import { singleAxis } from './axis.js';
import { lossOn, viewOf, type Network, type Snapshot } from './network.js';
import type { Split } from './units.js';
import type { Address } from './workspace.js';

/** A category, the ridge on its levels, and the most rules that the network may then have. */
export interface LevelStep {
  readonly feature: number;
  readonly ridge: number;
  readonly capacity: number;
}

function binsByRow({ problem: { space, features, rows } }: Network, feature: number): Uint8Array {
  const { codes } = features[feature].fine;
  return space.bytes.subarray(codes, codes + rows);
}

/** G and H, each by output and bin. */
function sumByLevel(network: Network, feature: number): Float64Array[][] {
  const { bins } = network.problem.features[feature].fine;
  const codes = binsByRow(network, feature);
  return [network.residuals, network.curvatures].map((floats) =>
    network.weights.map((_, output) => {
      const [sums, values] = [new Float64Array(bins + 1), viewOf(network, floats, output)];
      for (let row = 0; row < codes.length; row++) sums[codes[row]] += values[row];
      return sums;
    }),
  );
}

/** The bins that gain most, as many as the network has room for, with the effect of each on each score. */
function fitLevels(
  network: Network,
  { feature, ridge, capacity }: LevelStep,
  [slopes, curvatures] = sumByLevel(network, feature),
): Map<number, number[]> {
  const { bins } = network.problem.features[feature].fine;
  const levels = Array.from({ length: bins }, (_, bin) => {
    const effects = slopes.map((sums, output) => sums[bin] / (curvatures[output][bin] + ridge));
    return {
      bin,
      effects,
      gain: effects.reduce((sum, effect, output) => sum + effect * slopes[output][bin], 0),
    };
  });
  const best = levels.filter(({ gain }) => gain > 0).sort((a, b) => b.gain - a.gain);
  return new Map(best.slice(0, capacity - network.splits.length).map(({ bin, effects }) => [bin, effects]));
}

function addEffects(
  scores: Float32Array,
  before: Float32Array,
  byBin: Float64Array,
  codes: Uint8Array,
): void {
  for (let row = 0; row < codes.length; row++) scores[row] = before[row] + byBin[codes[row]];
}

/**
 * The loss under some row weights that a network would have after each of some steps on one category. The network stays
 * as it is.
 */
export function lossesWithLevels(
  network: Network,
  steps: readonly LevelStep[],
  rowWeights: Address,
): number[] {
  const [{ feature }] = steps;
  const [sums, codes] = [sumByLevel(network, feature), binsByRow(network, feature)];
  const scores = network.weights.map((_, output) => viewOf(network, network.scores, output));
  const before = scores.map((own) => own.slice());
  const losses = steps.map((step) => {
    const effects = fitLevels(network, step, sums);
    scores.forEach((own, output) => {
      const byBin = new Float64Array(256);
      effects.forEach((effect, bin) => (byBin[bin] = effect[output]));
      addEffects(own, before[output], byBin, codes);
    });
    return lossOn(network, rowWeights);
  });
  scores.forEach((own, output) => own.set(before[output]));
  lossOn(network, network.rowWeights);
  return losses;
}

/** The network after the step, with a further split for each level. */
export function withLevels(network: Network, step: LevelStep): Snapshot {
  const effects = fitLevels(network, step);
  const axis = singleAxis(network.problem, step.feature);
  const splits = Array.from(effects.keys(), (cut): Split => ({
    literals: [],
    axis,
    cut,
    upper: true,
    firesOnBlank: false,
    gain: 0,
  }));
  return {
    splits: [...network.splits, ...splits],
    weights: network.weights.map((weights, output) =>
      Float64Array.of(
        ...weights.subarray(0, network.splits.length + 1),
        ...Array.from(effects.values(), (own) => own[output]),
      ),
    ),
  };
}
