/**
 * The student: a short network fitted to the teacher's predictions (distillation; Hinton, Vinyals and Dean,
 * 2015). Those are free of noise, so it may search hard and fit closely without overfitting, and it stops when
 * the little that it has not copied is not worth another rule.
 */
import { randomStream } from '../../numeric/random.js';
import { addBest, exchange, shake } from './grow.js';
import { lossOn, reset, restore, sketchOf, viewOf, type Network, type Sketch } from './network.js';
import { settle } from './newton.js';
import { dropNearDuplicates, dropWhile } from './prune.js';
import { forkSearch, openSearch, type Effort, type Search } from './search.js';

const EFFORT: Effort = { leaders: 20, others: 60, improved: 2, finalists: 4, featurePrice: 1.1 };

/** The student's ridge, as a share of the teacher's for as many rows. */
const RIDGE = 0.03;

/**
 * The share of the teacher's gain over a constant that may be left out: so much for each rule, since a short
 * network can afford more of them, but at most `MOST_LEFT`, and less where many rows make small gains real.
 */
const LEFT_PER_RULE = 1 / 8000;
const MOST_LEFT = 0.007;
const LEFT_TIMES_ROOT_ROWS = 0.2;

/** Splits are exchanged whenever the size has grown by this factor, up to the size where it no longer pays. */
const EXCHANGE_GROWTH = 1.5;
const EXCHANGE_SIZE = 100;

/** A network that its size keeps from the teacher is shaken this often, with this share of further splits. */
const SHAKES = 3;
const SHAKE_SHARE = 0.3;

const STREAM = 7004;

/** A teacher's predictions, ready to be condensed to any size. */
export interface Lesson {
  readonly opening: Search;
  readonly rowWeights: Float64Array;
  /** The loss of the teacher itself against its predictions, and that of the best constant. */
  readonly floor: number;
  readonly ceiling: number;
}

/** Writes the predictions of the mean of some networks into the student's targets. */
export function* prepareLesson(
  student: Network,
  members: readonly Sketch[],
  rowWeights: Float64Array,
  ridge: number,
): Generator<void, Lesson> {
  const { space, outputs, rows, targets, dataset, settings } = student.problem;
  const means = student.weights.map(() => new Float32Array(rows));
  for (const member of members) {
    yield* restore(student, member);
    means.forEach((mean, output) => {
      const scores = viewOf(student, student.scores, output);
      for (let row = 0; row < rows; row++) mean[row] += scores[row] / members.length;
    });
  }
  means.forEach((mean, output) => viewOf(student, student.scores, output).set(mean));
  // Against targets of 0 and with weights of -1, the residuals are the predictions.
  space.floats.fill(0, targets / 4, targets / 4 + outputs * rows);
  viewOf(student, student.rowWeights, 0).fill(-1);
  lossOn(student, student.rowWeights);
  space.floats.copyWithin(targets / 4, student.residuals / 4, student.residuals / 4 + outputs * rows);
  viewOf(student, student.rowWeights, 0).fill(0).set(rowWeights);
  const floor = lossOn(student, student.rowWeights);
  reset(student, rowWeights);
  student.ridge = (RIDGE * ridge * rowWeights.length) / dataset.rows;
  const opening = yield* openSearch(student, EFFORT, randomStream(settings.seed, STREAM));
  return { opening, rowWeights, floor, ceiling: student.loss };
}

/** The best network found of at most `most` splits. `watch` is told the share of the work that is done. */
export function* condense(
  lesson: Lesson,
  most: number,
  watch: (fraction: number) => void,
): Generator<void, Sketch> {
  const { opening, rowWeights, floor, ceiling } = lesson;
  const { network } = opening;
  const mostLeft = Math.min(MOST_LEFT, LEFT_TIMES_ROOT_ROWS / Math.sqrt(network.problem.dataset.rows));
  const allowed = (size: number): number =>
    floor + (ceiling - floor) * Math.min(LEFT_PER_RULE * size, mostLeft);
  const size = (): number => network.splits.length;
  const isClose = (): boolean => network.loss <= allowed(size());
  reset(network, rowWeights);
  const search = forkSearch(opening);
  // A monotone column can undo a step, so the steps are counted too.
  for (let step = 0, exchangeAt = 3; size() < most && step < 2 * most && !isClose(); step++) {
    if (!(yield* addBest(search))) break;
    if (size() >= exchangeAt && size() < Math.min(most, EXCHANGE_SIZE)) {
      exchangeAt = EXCHANGE_GROWTH * size();
      yield* exchange(search);
    }
    watch(size() / most);
  }
  if (size() <= EXCHANGE_SIZE) yield* exchange(search);
  for (let round = 0; round < SHAKES && size() <= EXCHANGE_SIZE && !isClose(); round++) {
    yield* shake(search, Math.ceil(SHAKE_SHARE * size()) + 1);
  }
  yield* settle(network);
  yield* dropNearDuplicates(network);
  yield* dropWhile(network, allowed);
  yield* settle(network);
  return sketchOf(network);
}
