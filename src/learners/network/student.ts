/**
 * The student: a short network fitted to the teacher's predictions (knowledge distillation). Those are free of
 * noise, so it may search hard and fit closely without overfitting, and it stops when the little that it has not
 * copied is not worth another rule.
 */
import { randomStream } from '../../core/numeric/random.js';
import { addBest, exchange, perturb } from './grow.js';
import type { SoftTargets } from './soft-targets.js';
import { reset, restore, takeSnapshot, type Snapshot } from './network.js';
import { settle } from './newton.js';
import { dropNearDuplicates, dropWhile } from './prune.js';
import { forkSearch, openSearch, type Search } from './search.js';
import { TUNING, type Effort } from './tuning.js';

const STREAM = 7004;

type Watcher = (fraction: number) => void;

function* grow(
  search: Search,
  { allowed }: SoftTargets,
  most: number,
  watch: Watcher,
): Generator<void, void> {
  const { network } = search;
  const isThorough = search.effort === TUNING.student.thoroughEffort;
  const isClose = (): boolean => network.loss <= allowed(network.splits.length);
  // A monotone column can undo a step, so the steps are counted too.
  for (let step = 0, exchangeAt = 3; step < 2 * most && network.splits.length < most && !isClose(); step++) {
    if (!(yield* addBest(search))) break;
    if (isThorough && network.splits.length >= exchangeAt) {
      exchangeAt = TUNING.student.exchangeGrowth * network.splits.length;
      yield* exchange(search);
    }
    watch(network.splits.length / most / (isThorough ? 1 + TUNING.student.perturbations : 1));
  }
  for (let round = 1; isThorough && round <= TUNING.student.perturbations && !isClose(); round++) {
    yield* perturb(search, TUNING.student.perturbedSplits);
    watch((1 + round) / (1 + TUNING.student.perturbations));
  }
}

/** A search of its own for a student that has just been reset. */
function* startSearch(softTargets: SoftTargets, effort: Effort): Generator<void, Search> {
  const { student } = softTargets;
  const random = randomStream(student.problem.settings.seed, STREAM);
  softTargets.opening ??= yield* openSearch(student, TUNING.student.effort, random);
  return forkSearch(softTargets.opening, effort);
}

/** The best network found of at most `maxRules` splits, and at most the `size` that its teacher speaks for. */
export function* distil(
  softTargets: SoftTargets,
  size: number,
  maxRules: number,
  watch: Watcher,
): Generator<void, Snapshot> {
  const { student: network, rowWeights, members, allowed } = softTargets;
  const { shortSize, searchedCells, effort, thoroughEffort } = TUNING.student;
  // A lone teacher is its own closest copy, and pruning it is much less work than growing another.
  const isPruned = members.length === 1 && maxRules >= size;
  const isSearched =
    !isPruned || size <= Math.max(searchedCells / network.problem.dataset.rows, TUNING.teacher.sparse.most);
  reset(network, rowWeights);
  const search =
    isSearched &&
    (yield* startSearch(softTargets, maxRules < size && maxRules <= shortSize ? thoroughEffort : effort));
  if (search && !isPruned) yield* grow(search, softTargets, Math.min(size, maxRules), watch);
  else yield* restore(network, members[0]);
  yield* settle(network);
  yield* dropWhile(network, allowed);
  if (search && network.splits.length <= shortSize) yield* exchange(search);
  yield* dropNearDuplicates(network);
  yield* settle(network);
  yield* dropWhile(network, allowed);
  return takeSnapshot(network);
}
