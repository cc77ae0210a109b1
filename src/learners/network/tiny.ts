/** The network of a table too small to hold any rows out. */
import { randomStream } from '../../core/numeric/random.js';
import { addBest, exchange } from './grow.js';
import { createNetwork, reset, takeSnapshot, type Snapshot } from './network.js';
import { settle } from './newton.js';
import type { Problem } from './problem.js';
import { openSearch } from './search.js';
import { meanSquaredResidual } from './grower.js';
import { TUNING } from './tuning.js';

export function* growTiny(problem: Problem, maxRules = Infinity): Generator<void, Snapshot> {
  const most = Math.min(maxRules, Math.floor(problem.dataset.rows / TUNING.tiny.rowsPerRule));
  const network = createNetwork(problem, most);
  reset(network, problem.weights);
  network.ridge = TUNING.tiny.ridge * meanSquaredResidual(network, problem.weights);
  const wanted = TUNING.tiny.leastGain * network.loss;
  const search = yield* openSearch(network, TUNING.tiny.effort, randomStream(problem.settings.seed));
  let snapshot = takeSnapshot(network);
  for (let step = 0; step < most; step++) {
    const before = network.loss;
    yield* addBest(search);
    yield* exchange(search);
    yield* settle(network);
    if (before - network.loss <= wanted) break;
    snapshot = takeSnapshot(network);
  }
  return snapshot;
}
