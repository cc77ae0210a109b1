/** The search of one part, beside others that tell it their solutions. */
import type { Run } from '../runtime/run.js';
import type { Driver } from './driver.js';
import { savingInTime } from './resumable.js';
import type { Loss, Node, Progressed } from './solver.js';

interface Others<Solution> {
  readonly tell: (solution: Solution) => void;
  readonly hear: () => Solution[];
}

/** Searches until the part has finished or the run stops. It saves on the way, and at the end. */
export async function searchPart<Problem, L extends Loss, N extends Node<L>, Solution>(
  driver: Driver<Problem, L, N, Solution>,
  run: Run,
  { tell, hear }: Others<Solution>,
  save: (part: Progressed<L, N, Solution>) => void,
): Promise<void> {
  let known = driver.incumbent;
  const exchange = (): void => {
    if (driver.incumbent !== known) tell(driver.incumbent!);
    for (const solution of hear()) driver.offer(solution);
    known = driver.incumbent;
    save(driver.whole);
  };
  try {
    exchange();
    await driver.advance({ onProgress: savingInTime(run, exchange) });
    exchange();
  } finally {
    driver.close();
  }
}
