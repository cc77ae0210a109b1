/** The searches for a best model and for its alternatives, and how they share the time. */
import { counted } from '../core/words.js';
import { afterShare, stopOf, type Run } from '../runtime/run.js';

/** What one search gave: its best model, if any, and the columns that this uses. */
export interface Attempt<Found> {
  readonly found?: Found;
  readonly columns: number[];
  readonly finished: boolean;
}

/**
 * The best model, then up to `count` more, each the best that lacks a column of every one before it. The first search
 * has half of the time, and the others share what it leaves.
 */
export async function searchAlternatives<Found>(
  search: (excludedSets: number[][], run: Run) => Promise<Attempt<Found>>,
  count: number,
  run: Run,
): Promise<{ found: Found[]; notes: string[] }> {
  const found: Found[] = [];
  const excludedSets: number[][] = [];
  let isExhausted = false;
  while (found.length <= count && (found.length === 0 || !stopOf(run))) {
    const parts = found.length === 0 ? Math.min(count + 1, 2) : count + 1 - found.length;
    const share = { ...run, deadline: afterShare(run, 1 / parts) };
    let next = await search([...excludedSets], share);
    // No search can follow one that has only a constant, so it gets their time too.
    if (next.columns.length === 0 && !next.finished && stopOf(share) && !stopOf(run))
      next = await search([...excludedSets], run);
    if (next.found && (found.length === 0 || next.columns.length > 0)) found.push(next.found);
    if (next.columns.length === 0) {
      isExhausted = next.finished;
      break;
    }
    excludedSets.push(next.columns);
  }
  const reason = isExhausted ? 'nothing on other columns beats a constant' : 'the search was stopped';
  const notes =
    found.length > count ? [] : [`Found ${found.length - 1} of ${counted(count, 'alternative')}: ${reason}.`];
  return { found, notes };
}
