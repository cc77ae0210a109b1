/** The default's entry in a worker's table. */
import type { Task } from '../../runtime/pool.js';
import { finishSteps } from '../../runtime/steps.js';
import type { FoldedTable, Regressions } from './linear.js';

export const regressionsTask: Task<FoldedTable, Regressions> = {
  name: 'default.regressions',
  run: async (table) => finishSteps((await import('./linear.js')).fitRegressions(table)),
};
