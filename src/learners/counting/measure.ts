/** Measures a rule or a checklist again on its training rows, and says what an edit cost. */
import { difference } from '../../core/numeric/sums.js';
import { counted } from '../../core/words.js';
import type { Dataset } from '../../data/dataset.js';
import { isEdited } from '../../model/checksum.js';
import { widestRule } from '../../verify/scope.js';
import { constrained } from '../constraints.js';
import type { Measured, Proven } from '../learner.js';
import { scoreCard, type Card } from './card.js';
import { lossText, type CardClass, type CountingProof } from './claims.js';
import { rowCosts } from './costs.js';

function verdictText(
  model: Proven<CountingProof>,
  { loss, violations, learned }: Measured,
  members: string,
): string {
  const { proof, training } = model;
  const excess = difference(loss, proof.lowerBound);
  const noun = proof.minRecall === undefined ? 'error' : 'false alarm';
  const amount = (size: number, word: string): string =>
    training.weight || proof.balanced || proof.missCost
      ? `${Number(size.toPrecision(7))} ${word === 'more' ? word : 'less'} in weighted ${noun}s`
      : counted(size, `${word} ${noun}`);
  const beside = (more: number, other: string): string =>
    more === 0
      ? `as many as ${other}`
      : `${amount(Math.abs(more), more > 0 ? 'more' : 'fewer')} than ${other}`;
  const made = `It makes ${lossText(model, loss)}`;
  if (learned.proof.status === 'optimal')
    return `${made}, and is ${isEdited(model) ? 'still ' : ''}optimal: no ${constrained(members, proof)} does better.`;
  const best = `the best possible ${constrained(members, proof)}`;
  if (proof.status === 'optimal') return `${made}: ${beside(excess, best)}.`;
  const change = isEdited(model) ? `: ${beside(difference(loss, proof.loss), 'before the edit')}` : '';
  return `${made}${change}.${violations.length > 0 ? '' : ` That is at most ${amount(excess, 'more')} than ${best}.`}`;
}

/** Outside its proof a card keeps no constraints and no bound. */
export function measureCard(
  model: Proven<CountingProof & { provenUpTo?: number }>,
  dataset: Dataset,
  found: readonly string[],
  { members }: CardClass,
): Measured {
  const { stopped, provenUpTo, ...proof } = model.proof;
  const needed = 'needed' in model.output ? model.output.needed : 1;
  const measure = (claims: Pick<CountingProof, 'balanced' | 'minRecall' | 'missCost'>): [Card, number] => {
    const costs = rowCosts(dataset, claims);
    const card = scoreCard(dataset, costs, model.rules, needed - model.intercept[0]);
    return [card, costs.lossAt(card.loss)];
  };
  const [{ intercept, rules, output }, loss] = measure(proof);
  const violations = found.length === 0 && loss < proof.lowerBound ? ['it beats the bound'] : found;
  const status =
    loss === proof.lowerBound && (proof.status === 'optimal' || loss !== proof.loss) ? 'optimal' : 'bounded';
  const kept = {
    ...proof,
    loss,
    status,
    ...(status === 'bounded' && !isEdited(model) && stopped && { stopped }),
    ...(status === 'bounded' && loss <= proof.loss && provenUpTo && { provenUpTo }),
  } as const;
  const kind = rules.length > 1 ? { method: 'checklist', maxRules: rules.length } : { method: 'rule' };
  const own =
    violations.length === 0
      ? kept
      : ({
          ...kind,
          fanIn: widestRule(model, dataset),
          loss: measure({})[1],
          lowerBound: 0,
          status: 'bounded',
        } as const);
  const measured = { learned: { intercept, rules, output, proof: own }, loss, violations };
  return { ...measured, verdict: verdictText(model, measured, members) };
}
