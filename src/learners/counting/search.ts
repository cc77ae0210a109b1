/** From the searches for a rule or a checklist, and for alternatives to it, to models with their proofs. */
import { counted } from '../../core/words.js';
import type { Dataset } from '../../data/dataset.js';
import type { ProofBase } from '../../model/schema.js';
import { columnsOf } from '../../model/unit.js';
import { afterShare, stopOf, type Run } from '../../runtime/run.js';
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

/**
 * The best card, then up to `count` more, each the best that lacks a column of every one before it. The first search
 * has half of the time, and the others share what it leaves. Its bound covers them all.
 */
export async function learnCards<Own extends Claims>(
  { columns }: Dataset,
  search: Searcher,
  { costs, claims, count }: { costs: Costs; claims: Own; count: number },
  run: Run,
): Promise<ProvenCard<Own>> {
  const found: Searched[] = [];
  const excludedSets: number[][] = [];
  while (found.length <= count && (found.length === 0 || !stopOf(run))) {
    const parts = found.length === 0 ? Math.min(count + 1, 2) : count + 1 - found.length;
    const next = await search([...excludedSets], { ...run, deadline: afterShare(run, 1 / parts) });
    const used = columnsOf(next?.card.rules ?? []);
    if (next && (found.length === 0 || used.length > 0)) found.push(next);
    if (used.length === 0) break;
    excludedSets.push(used.map((name) => columns.findIndex((column) => column.name === name)));
  }
  const reason = stopOf(run) ? 'the search was stopped' : 'nothing on other columns beats a constant';
  const notes =
    found.length > count ? [] : [`Found ${found.length - 1} of ${counted(count, 'alternative')}: ${reason}.`];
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
