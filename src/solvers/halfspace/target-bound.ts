/**
 * Finishing within a fixed amount of work. A search that simply stops proves nothing while one subset is unvisited. Showing
 * that no rule beats a higher target bound is far quicker, so that is raised until the rest fits the budget.
 */
import { stopOf, type Run } from '../../runtime/run.js';
import type { Search } from './search.js';
import { TUNING } from './tuning.js';

/** Spends the work in equal parts. `onProgress` is told the share of them that is done. */
export async function proveWithin(
  search: Search,
  perfect: bigint,
  run: Run,
  { work, onProgress }: { work: number; onProgress?: (fraction: number) => void },
): Promise<void> {
  let halvings: number = TUNING.firstHalvings;
  for (let part = 1; part <= TUNING.boundParts && !search.finished && !stopOf(run); part++) {
    const before = search.remaining;
    const report = (): void => onProgress?.((part - 1) / TUNING.boundParts);
    report();
    await search.advance({ work: (part / TUNING.boundParts) * work, onProgress: report });
    // The parts that the rest would take at this part's rate, over the parts that are left.
    const lag =
      (search.remaining + 1) / Math.max(before - search.remaining, 0.1) / (TUNING.boundParts - part);
    if (search.finished || (lag < 1 && search.remaining < before)) continue;
    halvings = Math.max(halvings - Math.min(Math.max(Math.log2(lag) / 2, 0.5), 2), 0.25);
    const { score } = search.best;
    search.skipUpTo(score + ((perfect - score) * BigInt(Math.round(2 ** (20 - halvings)))) / 2n ** 20n);
  }
}
