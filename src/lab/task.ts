/** The lab's entry in a worker's table. It loads the lab only when called, so that other work starts quickly. */
import type { Task } from '../parallel/crew.js';
import type { Trial } from './sweep.js';
import type { Batch } from './trial.js';

export const trialsTask: Task<Batch, Trial[]> = {
  name: 'trials',
  run: async (batch) => (await import('./trial.js')).runShift(batch),
};
