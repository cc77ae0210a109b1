/**
 * The teacher: one network for each inner fold, all grown in step, so that the rows held out say when to stop.
 * Their mean predicts better than any one of them, but has too many rules to read.
 *
 * Two paths are grown. Under a heavy ridge many small steps add up to smooth effects, which suits most tables.
 * Under a light one a few rules take their full weight at once, which wins where the truth is a few rules.
 * The winner then gets the effects of whole categories, where the rows held out speak for them.
 */
import { InputError } from '../../core/error.js';
import { named } from '../../core/naming.js';
import { randomStream } from '../../core/numeric/random.js';
import { pickRows } from '../../core/numeric/rows.js';
import { sumOf } from '../../core/numeric/sums.js';
import { splitIntoFolds } from '../../data/folds.js';
import type { Worker } from '../../runtime/pool.js';
import type { Steps } from '../../runtime/steps.js';
import { meanSquaredResidual, StepGrower, type Grower, type Stage } from './grower.js';
import { lossesWithLevels, withLevels, type LevelStep } from './levels.js';
import { createNetwork, lossOn, reset, restore, takeSnapshot } from './network.js';
import type { Network, Snapshot } from './network.js';
import { isDue, isLarge, type Problem } from './problem.js';
import { RoundGrower } from './rounds.js';
import { openSearch } from './search.js';
import { storeFloats, type Address } from './workspace.js';
import { TUNING, type PathStyle } from './tuning.js';

const STREAM = 7003;

/** One inner fold. */
export interface Part {
  /** The row weights, with 0 for the rows held out. */
  readonly training: Float64Array;
  readonly heldOut: Int32Array;
  readonly heldWeights: Address;
  /** Any snapshot may be loaded into it, with the row weights `training`, once its grower has done. */
  readonly network: Network;
  readonly grower: Grower;
}

export interface Teacher {
  readonly parts: readonly Part[];
  /** Each part's network, which never saw the rows that the part holds out. */
  readonly checked: readonly Snapshot[];
  /** The networks whose mean is the teacher. */
  readonly members: readonly Snapshot[];
  readonly ridge: number;
  /** The fall in the loss that is worth one nat of log likelihood. */
  readonly nat: number;
  /** The most rules that validation speaks for. Sparse members are estimates of the same few rules. */
  readonly size: number;
}

/** A network of the first part, with its weighted sum of the loss on all the rows. */
interface Draft {
  readonly snapshot: Snapshot;
  readonly loss: number;
}

/** Is told of each step: the share of the path done, and the drafts up to the best so far. */
export type Watcher = (fraction: number, drafts: readonly Draft[]) => void;

interface Path {
  /** By part and step. */
  readonly history: Snapshot[][];
  /** The loss on the rows held out, and the first part's ridge, by step. */
  readonly losses: number[];
  readonly ridges: number[];
  best: number;
}

function* prepareParts(problem: Problem, capacity: number, workers: readonly Worker[]): Steps<Part[]> {
  const { dataset, settings, weights, space } = problem;
  const count = Math.min(
    TUNING.teacher.folds,
    dataset.groups ? new Set(dataset.groups).size : TUNING.teacher.folds,
  );
  if (count < 2)
    throw new InputError(`${named('group')} needs at least 2 groups to train on, but there is only 1.`, {
      code: 'table',
      option: 'group',
    });
  const folds = splitIntoFolds(dataset, undefined, count, settings.seed);
  const parts: Part[] = [];
  // The first fold has the largest group, and the last is the least likely to hold out most of the table.
  for (const { test } of folds.slice(-Math.ceil((TUNING.teacher.heldRows * count) / dataset.rows))) {
    const training = weights.slice();
    for (const row of test) training[row] = 0;
    const heldWeights = storeFloats(space, []);
    for (const row of test) space.floats[heldWeights / 4 + row] = weights[row];
    const network = createNetwork(problem, capacity);
    reset(network, training);
    const random = randomStream(settings.seed, STREAM, parts.length);
    let grower: Grower;
    if (isLarge(problem)) grower = yield* new RoundGrower(network, training, workers).open(random);
    else {
      network.ridge = TUNING.teacher.smooth.ridge * meanSquaredResidual(network, training);
      grower = new StepGrower(
        yield* openSearch(network, TUNING.teacher.effort, random),
        training,
        heldWeights,
      );
    }
    parts.push({ training, heldOut: test, heldWeights, network, grower });
  }
  return parts;
}

/** A stage that took several steps stands for each of them. Only a lone part takes more than one. */
function* follow(parts: readonly Part[], style: PathStyle, capacity: number, watch: Watcher): Steps<Path> {
  const path: Path = { history: parts.map(() => []), losses: [], ridges: [], best: 0 };
  const drafts: Draft[] = [];
  const end = (): number =>
    Math.min(style.factor * path.best + Math.max(style.extra, TUNING.teacher.patience), style.most, capacity);
  for (let step = 0; step <= end(); step = path.losses.length) {
    const stages: (Stage & { steps?: number })[] = [];
    for (const { grower } of parts)
      stages.push(
        yield* step === 0 ? grower.start(style) : grower.advance(Math.min(style.most, capacity) - step + 1),
      );
    const [{ snapshot, ridge, loss: ownLoss, heldLoss, steps = 1 }] = stages;
    const loss = sumOf(stages.map((stage) => stage.heldLoss));
    for (let copy = 0; copy < steps; copy++) {
      stages.forEach((stage, index) => path.history[index].push(stage.snapshot));
      drafts.push({ snapshot, loss: ownLoss + heldLoss });
      path.losses.push(loss);
      path.ridges.push(ridge);
    }
    if (loss < path.losses[path.best] - TUNING.teacher.progress * path.losses[0])
      path.best = step + steps - 1;
    watch(step / capacity, drafts.slice(0, path.best + 1));
  }
  return path;
}

/** The fall from a loss on the rows held out that is worth one nat. Squared errors count as Gaussian. */
function natAt({ dataset, weights }: Problem, parts: readonly Part[], loss: number): number {
  if (dataset.target.task !== 'regression') return 1;
  const held = sumOf(parts.map(({ heldOut }) => sumOf(pickRows(weights, heldOut))));
  return (2 * loss) / held;
}

/** Lets the network of a single hold-out learn from the rows that it was denied. */
function* onAllRows(
  { network, grower }: Part,
  snapshot: Snapshot,
  ridge: number,
  steps: number,
  levels: readonly LevelStep[],
): Steps<Snapshot> {
  const grown = yield* grower.onAllRows(snapshot, ridge, steps);
  if (levels.length === 0) return grown;
  const { space, weights } = network.problem;
  space.floats.set(weights, network.rowWeights / 4);
  yield* restore(network, grown);
  for (const step of levels) yield* restore(network, withLevels(network, step));
  return takeSnapshot(network);
}

/**
 * Adds the levels of each category of many, under the ridge that suits the rows held out, if they gain enough there.
 * `isWorth` judges a fall in that loss, given the number of categories that were tried.
 */
function* addLevels(
  parts: readonly Part[],
  start: readonly Snapshot[],
  capacity: number,
  isWorth: (gain: number, tried: number) => boolean,
): Generator<void, LevelStep[]> {
  const networks = parts.map(({ network }) => network);
  const { problem } = networks[0];
  const categories = [...problem.features.entries()].filter(
    ([, { type, fine }]) => type === 'category' && fine.bins >= TUNING.levels.fewest,
  );
  let loss = 0;
  for (const [index, network] of networks.entries()) {
    yield* restore(network, start[index]);
    loss += lossOn(network, parts[index].heldWeights);
    lossOn(network, network.rowWeights);
  }
  const taken: LevelStep[] = [];
  for (const [feature] of categories) {
    const unit = meanSquaredResidual(networks[0], parts[0].training);
    const steps = TUNING.levels.ridges.map((ridge) => ({ feature, ridge: ridge * unit, capacity }));
    const byPart: number[][] = [];
    for (const { network, heldWeights } of parts) {
      byPart.push(lossesWithLevels(network, steps, heldWeights));
      if (isDue(problem, 8 * steps.length)) yield;
    }
    let best: { step: LevelStep; loss: number } | undefined;
    for (const [at, step] of steps.entries()) {
      const own = sumOf(byPart.map((losses) => losses[at]));
      if (own < (best?.loss ?? loss)) best = { step, loss: own };
    }
    if (!best || !isWorth(loss - best.loss, categories.length)) continue;
    for (const network of networks) yield* restore(network, withLevels(network, best.step));
    taken.push(best.step);
    loss = best.loss;
  }
  return taken;
}

/** The `workers` share the rows of a large table. */
export function* teach(
  problem: Problem,
  capacity: number,
  watch: Watcher,
  workers: readonly Worker[] = [],
): Steps<Teacher> {
  const parts = yield* prepareParts(problem, capacity, workers);
  const sparse = yield* follow(parts, TUNING.teacher.sparse, capacity, (_, drafts) => watch(0, drafts));
  const smooth = yield* follow(parts, TUNING.teacher.smooth, capacity, watch);
  const [sparseLoss, smoothLoss] = [sparse, smooth].map(({ losses, best }) => losses[best]);
  const nat = natAt(problem, parts, Math.min(sparseLoss, smoothLoss));
  const isWeak = smooth.losses[0] - sparseLoss < TUNING.teacher.weakSignal * nat;
  const isSparse = sparseLoss < smoothLoss - (isWeak ? TUNING.teacher.sparseMargin * nat : 0);
  const [{ history, losses, ridges, best }, { factor, extra }] = isSparse
    ? [sparse, TUNING.teacher.sparse]
    : [smooth, TUNING.teacher.smooth];
  const hasSignal = losses[0] - losses[best] > TUNING.teacher.leastEvidence * nat;
  const steps = hasSignal ? Math.min(Math.round(factor * best + extra), losses.length - 1) : 0;
  const grown = history.map((snapshots) => snapshots[steps]);
  const levels = yield* addLevels(
    parts,
    grown,
    capacity,
    (gain, tried) =>
      gain >
      Math.max((TUNING.levels.leastEvidence + Math.log(tried)) * nat, TUNING.teacher.progress * losses[0]),
  );
  const checked = parts.map(({ network }) => takeSnapshot(network));
  const further = Math.min(
    Math.floor(TUNING.teacher.furtherSteps * steps),
    capacity - history[0].findLastIndex((own) => own === grown[0]),
  );
  const members =
    parts.length > 1 ? checked : [yield* onAllRows(parts[0], grown[0], ridges[steps], further, levels)];
  const size = isSparse
    ? steps + sumOf(levels.map(({ feature }) => problem.features[feature].fine.bins))
    : sumOf(members.map(({ splits }) => splits.length));
  const ridge = Math.min(ridges[steps], ...levels.map((step) => step.ridge));
  return { parts, checked, members, ridge, nat, size: Math.min(size, capacity) };
}
