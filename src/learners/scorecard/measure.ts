/** Measures a scorecard for two labels again on its training rows, and says what an edit cost. */
import { figure } from '../../core/layout.js';
import type { Dataset } from '../../data/dataset.js';
import type { Rules } from '../../model/bands.js';
import { isEdited } from '../../model/checksum.js';
import { scoresOf } from '../../model/score.js';
import { RECORD_DIGITS } from '../../model/text/record.js';
import { weighedRows, type Claims, type Measured, type Proven } from '../learner.js';
import type { PointsModel } from './check.js';
import { listItems } from './items.js';
import { calibrate, meanLoss, weighCard, type Adder, type Group } from './objective.js';
import { TOLERANCE, type ScorecardProof } from './proof.js';
import { classText } from './wording.js';

/** The digits of a printed offset and scale may cost this share of the tolerance. */
const PRINTING_COST = 0.01;

const REFITTED = 'With its risks fitted to the new points, as it is saved, that is';

/** An edit is measured as it is typed, so its totals come from the scorer. */
export function scorer(dataset: Dataset): Adder {
  return (rules) => scoresOf(rules, dataset)[0];
}

/** A card's totals, and the squares of its points as they stand, whatever items a proof lists. */
function weighPlainly(card: Rules, dataset: Dataset): ReturnType<typeof weighCard> {
  return weighCard(card, dataset, listItems(dataset, {}), {}, scorer(dataset));
}

/** The best offset and scale, in the fewest digits that cost next to nothing and keep the loss within `limit`. */
export function shortCalibration(
  groups: readonly Group[],
  squares: number,
  limit: number,
): { offset: number; scale: number; loss: number } {
  const best = calibrate(groups, squares);
  const allowed = Math.min(best.loss + PRINTING_COST * TOLERANCE, best.loss > limit ? Infinity : limit);
  for (let digits = 3; digits < 16; digits++) {
    const [offset, scale] = [best.offset, best.scale].map((value) => Number(value.toPrecision(digits)) + 0);
    const loss = meanLoss(groups, squares, offset, scale);
    if (loss <= allowed) return { offset, scale, loss };
  }
  return best;
}

function besideText(
  loss: number,
  proof: ScorecardProof,
  best = `the best possible ${classText(proof)}`,
): string {
  const excess = loss - (proof.status === 'optimal' ? proof.loss : proof.lowerBound);
  if (proof.status !== 'optimal')
    return proof.lowerBound > 0 && excess >= 0
      ? `, at most ${figure(excess, Math.ceil)} more than ${best}`
      : '';
  return Math.abs(excess) <= TOLERANCE
    ? `, as low as ${best}`
    : `, ${figure(Math.abs(excess))} ${excess > 0 ? 'more' : 'less'} than ${best}`;
}

/** The result's loss is that of the card as it stands. The renewed card has its risks fitted to its points, unless a lender's scale fixes them. */
export function measureCard(model: PointsModel, all: Dataset, found: readonly string[]): Measured {
  const { intercept, rules, output, proof } = model;
  if (!isEdited(model) && found.length === 0) {
    const verdict =
      proof.status === 'optimal'
        ? `It is optimal: no ${classText(proof)} does better.`
        : `Its loss is ${figure(proof.loss)}${besideText(proof.loss, proof)}.`;
    return { learned: { intercept, rules, output, proof }, loss: proof.loss, violations: [], verdict };
  }
  const dataset = weighedRows(all);
  const set = listItems(dataset, proof);
  const isScaled = proof.scaled !== undefined;
  if (isScaled && found.length === 0) {
    const verdict = `Its points and risks are as they were fitted, and its loss is still ${figure(proof.loss)}.`;
    return { learned: { intercept, rules, output, proof }, loss: proof.loss, violations: [], verdict };
  }
  // A lender's points have no largest size, but spreading them over more items would lower the penalty.
  const limits = isScaled ? { maxRules: proof.maxRules } : proof;
  const { groups, squares } = weighCard(model, dataset, set, limits, scorer(dataset));
  const loss = meanLoss(groups, squares, output.offset, output.scale);
  const refitted = output.falling
    ? undefined
    : shortCalibration(groups, squares, proof.lowerBound + TOLERANCE);
  const { loss: least, ...risks } =
    refitted && (refitted.scale > 0 || rules.length === 0) ? refitted : { loss };
  const violations = found.length === 0 && least < proof.lowerBound - 1e-9 ? ['it beats the bound'] : found;
  const statusAt = (own: number): 'optimal' | 'bounded' =>
    violations.length === 0 && own - proof.lowerBound <= TOLERANCE ? 'optimal' : 'bounded';

  const renewed = { ...output, ...risks };
  const own =
    violations.length === 0
      ? {
          ...proof,
          loss: least,
          lowerBound: Math.min(proof.lowerBound, least),
          status: statusAt(least),
          stopped: undefined,
        }
      : {
          method: proof.method,
          fanIn: 1,
          loss: meanLoss(groups, weighPlainly(model, dataset).squares, renewed.offset, renewed.scale),
          lowerBound: 0,
          status: 'bounded' as const,
        };
  const after =
    loss - least > TOLERANCE ? ` ${REFITTED} ${figure(least)}${besideText(least, proof, 'the best')}.` : '';
  const saved =
    figure(own.loss) === figure(least)
      ? ''
      : ` Its file gives ${figure(own.loss)}, as that penalises its points as they stand, and not as items of the proof.`;
  return {
    learned: { intercept, rules, output: renewed, proof: own },
    loss,
    status: statusAt(loss),
    violations,
    verdict: `Its loss is ${figure(loss)}${besideText(loss, proof)}.${after}${saved}`,
  };
}

/** Measures a card that has a network's claims. For two labels, an edit that changes its totals renews its risks too. */
export function measureAsNetwork(
  network: Claims<ScorecardProof>,
  model: Proven<ScorecardProof>,
  all: Dataset,
  found: readonly string[],
): Measured {
  const { output, proof } = model;
  const measured = network.measure(model, all, found);
  const isSame = Math.abs(measured.loss - proof.loss) <= 10 ** (1 - RECORD_DIGITS) * proof.loss;
  if (output.type !== 'points' || !isEdited(model) || isSame) return measured;
  const { groups, squares } = weighPlainly(model, weighedRows(all));
  const { offset, scale } = shortCalibration(groups, squares, Infinity);
  if (scale <= 0 || (offset === output.offset && scale === output.scale)) return measured;
  const refitted = { ...model, output: { ...output, offset, scale } };
  // The total weight that the proof covers is in log odds, and so changes with the scale.
  const [before, after] = [model, refitted].map((own) => network.checker.violations(own, all));
  const { learned, loss } = network.measure(refitted, all, [
    ...found.filter((violation) => !before.includes(violation)),
    ...after,
  ]);
  return { ...measured, learned, verdict: `${measured.verdict} ${REFITTED} ${figure(loss)}.` };
}
