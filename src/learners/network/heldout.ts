/** How the networks of the inner folds did on the rows that they never saw. */
import { outcomesOf } from '../../model/outcome.js';
import type { Truth } from '../../data/dataset.js';
import { constantQuality, measureQuality } from '../../metrics/quality.js';
import { pickRows } from '../../core/numeric/rows.js';
import { average, sumOf } from '../../core/numeric/sums.js';
import { outputOf, type FoldScores, type Learned } from '../learner.js';
import { restore, viewOf, type Network, type Snapshot } from './network.js';
import type { Part } from './teacher.js';

/** `snapshots` has one for each part, and each is loaded into `network`. AUC is the mean over the parts, which are on scales of their own. */
export function* scoreHeldOut(
  network: Network,
  parts: readonly Part[],
  snapshots: readonly Snapshot[],
): Generator<void, Pick<Learned, 'validation' | 'folds'>> {
  const { dataset, weights, centre, spread } = network.problem;
  const { values, labels, task } = dataset.target;
  const { weightKind } = dataset;
  const aucs: number[] = [];
  const folds: FoldScores[] = [];
  let [loss, constantLoss, total] = [0, 0, 0];
  for (const [index, { heldOut, training }] of parts.entries()) {
    yield* restore(network, snapshots[index]);
    const held = (all: ArrayLike<number>): Float64Array => pickRows(all, heldOut);
    const truth: Truth = { values: held(values), weights: held(weights), weightKind };
    const scores = network.weights.map((_, output) =>
      held(viewOf(network, network.scores, output)).map((score) => centre + spread * score),
    );
    if (task === 'binary')
      folds.push({
        heldOut,
        scores: new Float64Array(viewOf(network, network.scores, 0).subarray(0, dataset.rows)),
      });
    const quality = measureQuality(truth, outcomesOf(outputOf(dataset.target), scores));
    const constant = constantQuality(truth, labels.length, { values, weights: training, weightKind });
    const weight = sumOf(truth.weights);
    loss += weight * ('mse' in quality ? quality.mse : quality.logLoss);
    constantLoss += weight * ('mse' in constant ? constant.mse : constant.logLoss);
    total += weight;
    if ('auc' in quality && quality.auc !== null) aucs.push(quality.auc);
  }
  const score = task === 'regression' ? 1 - loss / constantLoss : average(aucs);
  const validation = {
    folds: parts.length,
    loss: loss / total,
    constantLoss: constantLoss / total,
    score: Number.isFinite(score) ? score : null,
  };
  return { validation, folds };
}
