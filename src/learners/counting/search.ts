/** From the searches for a rule or a checklist, and for alternatives to it, to models with their proofs. */
import type { Dataset } from '../../data/dataset.js';
import type { ProofBase } from '../../model/schema.js';
import { columnsOf } from '../../model/unit.js';
import { stopOf, type Run } from '../../runtime/run.js';
import { searchAlternatives, type Attempt } from '../alternatives.js';
import type { Learned } from '../learner.js';
import type { Card } from './card.js';
import type { Costs } from './costs.js';

/** The best card that a search found, a bound on all that it admitted, and what kept it from finishing. */
interface Searched {
  readonly card: Card;
  readonly bound: bigint;
  readonly stopped?: ProofBase['stopped'];
  readonly provenUpTo?: number;
}

/** Looks among the cards that use no whole one of some sets of columns. Undefined only if all that it finds do. */
export type Searcher = (excludedSets: number[][], run: Run) => Promise<Searched | undefined>;

/** What a card's proof says apart from its figures. */
type Claims = Omit<ProofBase, 'loss' | 'lowerBound' | 'status'>;

type ProvenCard<Own extends Claims> = Learned<Own & ProofBase>;

/** With a checkpoint, a search that was stopped is not called optimal, since its ties may still change the model. */
function proven<Own extends Claims>(
  { card, bound, stopped, provenUpTo }: Searched,
  costs: Costs,
  claims: Own,
  { checkpoint }: Run,
): ProvenCard<Own> {
  const { intercept, rules, output, loss } = card;
  if (loss < bound || !card.meetsRecall)
    throw new Error('The search returned a model that breaks its own proof. This is a bug.');
  const isOpen = loss !== bound || (checkpoint !== undefined && stopped !== undefined);
  const proof = {
    ...claims,
    loss: costs.lossAt(loss),
    lowerBound: costs.lossAt(bound),
    status: isOpen ? 'bounded' : 'optimal',
    ...(isOpen && stopped && { stopped }),
    ...(isOpen && provenUpTo && { provenUpTo }),
  } as const;
  return { intercept, rules, output, proof };
}

/** The best card, and up to `count` alternatives. The bound of the first search covers them all. */
export async function learnCards<Own extends Claims>(
  { columns }: Dataset,
  search: Searcher,
  { costs, claims, count }: { costs: Costs; claims: Own; count: number },
  run: Run,
): Promise<ProvenCard<Own>> {
  async function attempt(excludedSets: number[][], own: Run): Promise<Attempt<Searched>> {
    const next = await search(excludedSets, own);
    const used = columnsOf(next?.card.rules ?? []);
    return {
      found: next,
      columns: used.map((name) => columns.findIndex((column) => column.name === name)),
      finished: next ? next.stopped === undefined || next.stopped === 'precision' : !stopOf(own),
    };
  }
  const { found, notes } = await searchAlternatives(attempt, count, run);
  // A search that was cut short may have missed what a later one found.
  const [{ bound, stopped, provenUpTo }] = found;
  const [best, ...others] = found
    .sort((a, b) => Number(a.card.loss - b.card.loss))
    .map(({ card, stopped }) => ({ card, bound, stopped }));
  return {
    ...proven({ ...best, stopped, provenUpTo }, costs, claims, run),
    alternatives: others.map((other) => proven(other, costs, claims, run)),
    notes,
  };
}
