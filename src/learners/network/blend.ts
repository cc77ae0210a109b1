/**
 * A second teacher. The folds' networks see two features at a time, and miss what a forest finds among a row's near
 * neighbours. Where the rows held out clearly prefer a blend of the two, the student learns from that blend.
 */
import { randomStream, type Random } from '../../core/numeric/random.js';
import { sumOf } from '../../core/numeric/sums.js';
import { predictByForest } from './forest.js';
import { lossOn, restore } from './network.js';
import { readPredictions, writePredictions } from './predictions.js';
import type { Problem } from './problem.js';
import { studentRows } from './synthetic.js';
import type { Part, Teacher } from './teacher.js';
import { TUNING } from './tuning.js';

const STREAM = 7005;

/** A forest's predictions by output and row, and their share of the soft targets. */
export interface Blend {
  readonly predictions: readonly Float32Array[];
  readonly share: number;
}

/** Some predictions, moved by a blend's share toward its own. */
export function applyBlend(own: readonly Float32Array[], { predictions, share }: Blend): Float32Array[] {
  return own.map((values, output) =>
    values.map((value, row) => value + share * (predictions[output][row] - value)),
  );
}

/** For each share that is tried, the loss on the rows that a part holds out. Its network must be loaded. */
function* tryShares(part: Part, random: Random): Generator<void, number[]> {
  const { training, heldOut, heldWeights, network } = part;
  const own = readPredictions(network);
  const predictions = yield* predictByForest(
    network.problem,
    training,
    heldOut,
    TUNING.forest.trialTrees,
    random,
  );
  return TUNING.forest.shares.map((share) => {
    writePredictions(network, applyBlend(own, { predictions, share }));
    return lossOn(network, heldWeights);
  });
}

/**
 * Only synthetic rows show a student how a forest differs from the labels. A student of one feature a rule, or with
 * monotone columns, could not follow it.
 */
function canFollowForest({ dataset, settings }: Problem): boolean {
  const { fanIn, increasing, decreasing } = settings;
  return studentRows(dataset.rows) > dataset.rows && fanIn > 1 && increasing.length + decreasing.length === 0;
}

/** The blend, if validation speaks for one. The problem's synthetic rows must have been filled in. */
export function* chooseBlend(
  problem: Problem,
  { parts, checked, nat, size }: Teacher,
): Generator<void, Blend | undefined> {
  if (size === 0 || !canFollowForest(problem)) return undefined;
  const { shares, trees, leastGain, leastEvidence } = TUNING.forest;
  const random = randomStream(problem.settings.seed, STREAM);
  const byPart: number[][] = [];
  for (const [index, part] of parts.entries()) {
    yield* restore(part.network, checked[index]);
    byPart.push(yield* tryShares(part, random));
  }
  const losses = shares.map((_, at) => sumOf(byPart.map((own) => own[at])));
  const least = Math.min(...losses);
  if (!(losses[0] - least > Math.max(leastGain * losses[0], leastEvidence * nat))) return undefined;
  const asked = new Int32Array(studentRows(problem.dataset.rows)).map((_, row) => row);
  const predictions = yield* predictByForest(problem, problem.weights, asked, trees, random);
  return { predictions, share: shares[losses.indexOf(least)] };
}
