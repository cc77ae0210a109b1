/** Checks the claims of a scorecard for two labels, with no code of the solver. */
import { figure } from '../../core/layout.js';
import type { Dataset } from '../../data/dataset.js';
import { isEdited } from '../../model/checksum.js';
import { columnSpecs } from '../../model/column-specs.js';
import { createPacer } from '../../runtime/pace.js';
import type { Run } from '../../runtime/run.js';
import { claimUnless, unchecked, type Claim, type Findings } from '../../verify/claim.js';
import { weighedRows, type Proven } from '../learner.js';
import { isSmall, refuteBound } from './exhaustive.js';
import { listItems, type ItemSet } from './items.js';
import { meanLoss, recounter, weighCard, type Adder } from './objective.js';
import type { ScorecardProof } from './proof.js';
import { provenCard, rescale, type PointsCard } from './scale.js';
import { classText } from './wording.js';

export type PointsModel = Proven<ScorecardProof> & PointsCard;

/** The slack between two sums of a loss, and the loss of a printed record's last digit. */
const ROUNDING = 1e-9;

/** Whether the totals are still the proven card's, on the lender's scale. */
function isRescaled(model: PointsModel, dataset: Dataset, addUp: Adder): boolean {
  const { score, odds, double } = model.proof.scaled!;
  const proven = provenCard(model, model.proof);
  const specs = { columns: columnSpecs(dataset, proven.rules, model.reading), reading: model.reading };
  const expected = rescale(proven, specs, [score, odds, double], 0);
  const [own, other] = [model, expected].map((card) => [
    card.output.offset,
    card.output.scale,
    ...Array.from(addUp(card)),
  ]);
  return own.every((value, at) => value === other[at]);
}

export function cardViolations(model: PointsModel, all: Dataset, adderFor = recounter): string[] {
  const { proof } = model;
  const dataset = weighedRows(all);
  const addUp = adderFor(dataset);
  const proven = provenCard(model, proof);
  return [
    ...(proof.scaled && !isRescaled(model, dataset, addUp)
      ? ["its points are no longer the proven card's on the lender's scale"]
      : []),
    ...(proven.output.scale > 0 || proven.rules.length === 0
      ? []
      : ['its risk does not rise with its total']),
    ...weighCard(proven, dataset, listItems(dataset, proof), proof, addUp).violations,
  ];
}

async function boundClaim({ proof }: PointsModel, set: ItemSet, run: Run): Promise<Claim> {
  const {
    lowerBound,
    maxRules = 0,
    points = 0,
    required = [],
    maxColumns = Infinity,
    monotone = false,
  } = proof;
  const claim = `No ${classText(proof)} has a loss below ${figure(lowerBound, Math.floor)}.`;
  const limits = { maxRules, points, required, maxColumns, monotone };
  if (!isSmall(set, limits))
    return unchecked(claim, `Its ${set.items.length} items make too many cards to try one by one.`);
  const pace = createPacer(run, (fraction) => run.report({ phase: 'trying every card', fraction }));
  const { result, stop } = await pace(refuteBound(set, limits, lowerBound - ROUNDING));
  if (result.verdict === 'broken') return claimUnless(claim, `One has a loss of ${result.loss}.`);
  if (result.verdict === 'holds')
    return { claim, verdict: 'confirmed', reason: 'Trying every set of items proved it again.' };
  const cause = stop
    ? `${stop === 'interrupt' ? 'An interrupt' : 'The time limit'} ended the search`
    : 'There are too many whole points to try';
  return unchecked(claim, `${cause}. None of the cards that were tried breaks it.`);
}

export async function checkCard(model: PointsModel, all: Dataset, run: Run): Promise<Findings> {
  const { proof } = model;
  const dataset = weighedRows(all);
  const set = listItems(dataset, proof);
  const proven = provenCard(model, proof);
  const { groups, squares } = weighCard(proven, dataset, set, proof);
  const found = meanLoss(groups, squares, proven.output.offset, proven.output.scale);
  const others: Claim[] = [];
  if (proof.scaled && !isEdited(model)) {
    const { offset, scale } = model.output;
    const cost =
      meanLoss(weighCard(model, dataset, set, {}).groups, 0, offset, scale) -
      meanLoss(groups, 0, proven.output.offset, proven.output.scale);
    const claim = `Rounding to the lender's scale changes its log loss by ${figure(proof.scaled.cost)}.`;
    others.push(
      claimUnless(
        claim,
        Math.abs(cost - proof.scaled.cost) > ROUNDING + 0.01 * Math.abs(cost) && `It is ${cost}.`,
      ),
    );
  }
  const subject = proof.scaled ? "Before it was put on the lender's scale, its loss was" : 'Its loss is';
  return {
    loss: claimUnless(
      `${subject} ${figure(proof.loss)}.`,
      !(Math.abs(found - proof.loss) <= ROUNDING) && `It is ${found}, and not ${proof.loss}.`,
    ),
    ...(proof.lowerBound > 0 && { bound: await boundClaim(model, set, run) }),
    others,
  };
}
