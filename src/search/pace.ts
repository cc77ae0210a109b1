/**
 * Finishing within a budget. A search that simply stops proves nothing while one subset is unvisited. Showing
 * that no rule beats a higher floor is far quicker, so the floor is raised until the rest fits the budget.
 */
import { stopOf, type Run } from '../parallel/run.js';
import type { Limits, Search } from './search.js';

const PARTS = 32;
/** The floor starts 2^-FIRST_HALVINGS of the way from the best score to the perfect one, and rises in half steps. */
const FIRST_HALVINGS = 9;

/** Spends a budget in equal parts. `limitsAt` gives the limits for a share of it, from 0 to 1. */
export async function pace(
  search: Search,
  perfect: bigint,
  run: Run,
  limitsAt: (share: number) => Limits,
): Promise<void> {
  let halvings = FIRST_HALVINGS;
  for (let part = 1; part <= PARTS && !search.finished && !stopOf(run); part++) {
    const before = search.remaining;
    await search.advance(limitsAt(part / PARTS));
    const rate = before - search.remaining;
    if (search.finished || rate * (PARTS - part) > search.remaining) continue;
    const { score } = search.best;
    const floor = score + ((perfect - score) * BigInt(Math.round(2 ** (20 - halvings)))) / 2n ** 20n;
    if (floor > search.floor) search.floor = floor;
    halvings = Math.max(halvings - 0.5, 0.5);
  }
}
