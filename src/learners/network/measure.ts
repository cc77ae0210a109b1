/** Measures a network again on its training rows, and says what an edit cost. */
import { figure } from '../../core/layout.js';
import { difference } from '../../core/numeric/sums.js';
import type { Dataset } from '../../data/dataset.js';
import { inLogOdds, meanLoss, prepareLoss, totalWeight } from '../../metrics/loss.js';
import { isEdited } from '../../model/checksum.js';
import { scoresOf } from '../../model/score.js';
import { widestRule } from '../../verify/scope.js';
import type { Measured, Proven } from '../learner.js';
import type { BoundProof, NetworkClass } from './check.js';

/** Outside its proof a network keeps no constraints and no bound. Within it, an edit ends the claims about the search. */
export function measureNetwork(
  model: Proven<BoundProof>,
  dataset: Dataset,
  violations: readonly string[],
  own: NetworkClass,
): Measured {
  const { intercept, rules, output, proof } = model;
  const network = inLogOdds(model);
  const loss = meanLoss(
    prepareLoss(dataset, output.type === 'clipped' ? 'squared' : undefined),
    scoresOf(network, dataset),
  );
  const status = loss === 0 ? 'optimal' : 'bounded';
  const isCovered = violations.length === 0;
  const ended = isEdited(model) && {
    stopped: undefined,
    gap: undefined,
    steps: undefined,
    guarantee: undefined,
  };
  const renewed = isCovered
    ? { ...proof, ...ended, lowerBound: Math.min(proof.lowerBound, loss) }
    : {
        method: proof.method,
        fanIn: widestRule(model, dataset),
        bound: totalWeight(network.rules) + (own.boundsIntercept ? Math.abs(intercept[0]) : 0),
        points:
          own.mostPoints && Math.max(own.mostPoints, ...rules.map(({ weights }) => Math.abs(weights[0]))),
        lowerBound: 0,
      };
  const excess = difference(loss, proof.lowerBound);
  const beside = isCovered
    ? ` That is at most ${figure(excess, Math.ceil)} more than the best possible network that the proof covers.`
    : '';
  return {
    learned: { intercept, rules, output, proof: { ...renewed, loss, status } },
    loss,
    violations,
    verdict: isEdited(model)
      ? `Its loss is ${figure(loss)}, and was ${figure(proof.loss)} before the edit.${beside}`
      : undefined,
  };
}
