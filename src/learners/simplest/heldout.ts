/** Scores a candidate on the rows that the teacher's folds hold out. */
import { divideRows, pickRows } from '../../core/numeric/rows.js';
import { addMultiple, sumOf } from '../../core/numeric/sums.js';
import type { Dataset, Truth } from '../../data/dataset.js';
import { constantScores, meanLoss, predictions, type Loss } from '../../metrics/loss.js';
import {
  estimateAuc,
  estimateLikelihood,
  estimateR2,
  pairedError,
  type Estimate,
} from '../../metrics/paired.js';
import type { Scores, TeacherScores } from '../network/teacher-scores.js';

function joinRows(parts: readonly ArrayLike<number>[]): Float64Array {
  const joined = new Float64Array(sumOf(parts.map(({ length }) => length)));
  parts.reduce((start, part) => (joined.set(part, start), start + part.length), 0);
  return joined;
}

function joinScores(byFold: readonly Scores[]): Float64Array[] {
  return byFold[0].map((_, s) => joinRows(byFold.map((scores) => scores[s])));
}

/** A candidate is given as its scores on each fold's held-out rows. */
export class HeldOut {
  /** For each fold, the row weights with 0 for the rows that it holds out. */
  readonly training: Float64Array[];
  /** Two candidates: the constant model, and the teacher. */
  readonly constant: Scores[];
  readonly teacher: Scores[];
  readonly rows: Int32Array[];
  /** The number of rows that those held out are worth. */
  readonly worth: number;
  /** By fold: the weights, the right answers, and the teacher's predictions. */
  readonly #weights: Float64Array[];
  readonly #answers: Scores[];
  readonly #predicted: Scores[];
  /** The rows of all the folds, one fold after another. */
  readonly #truth: Truth;
  readonly #loss: Loss;
  readonly #groups?: Int32Array;

  /** `weights` are the dataset's, in rows. */
  constructor(
    { target, weightKind, groups }: Dataset,
    loss: Loss,
    weights: Float64Array,
    folds: TeacherScores['folds'],
  ) {
    const withShares = (own: Float64Array, targets: Scores): Loss => ({
      kind: loss.kind,
      shares: divideRows(own, sumOf(own)),
      targets,
    });
    const rows = (this.rows = folds.map(({ heldOut }) => heldOut));
    this.training = rows.map((own) => {
      const rest = weights.slice();
      for (const row of own) rest[row] = 0;
      return rest;
    });
    this.constant = this.training.map((own, fold) =>
      constantScores(withShares(own, loss.targets)).map((score) =>
        new Float64Array(rows[fold].length).fill(score),
      ),
    );
    this.teacher = this.pick(folds.map(({ scores }) => scores));
    this.#weights = rows.map((own) => pickRows(weights, own));
    this.#answers = rows.map((own) => loss.targets.map((values) => pickRows(values, own)));
    this.#predicted = this.teacher.map((scores) => predictions(loss, scores));
    const all = new Int32Array(joinRows(rows));
    this.#truth = { values: pickRows(target.values, all), weights: joinRows(this.#weights), weightKind };
    this.#loss = withShares(this.#truth.weights, joinScores(this.#answers));
    this.#groups = groups && all.map((row) => groups[row]);
    this.worth = sumOf(this.#truth.weights);
  }

  /** A candidate, from each fold's scores on all the rows. */
  pick(byFold: readonly Scores[]): Scores[] {
    return byFold.map((scores, fold) => scores.map((own) => pickRows(own, this.rows[fold])));
  }

  /** R2 over all the rows, or AUC as a mean over the folds and labels, since each fold has a scale of its own. */
  estimate(byFold: readonly Scores[]): Estimate | undefined {
    if (this.#loss.kind !== 'squared') return this.#meanAuc(byFold, this.#answers);
    return estimateR2(this.#truth, joinScores(byFold)[0], joinScores(this.constant)[0]);
  }

  /** The score to expect if the teacher is right, but for a constant. It has far less noise than the real one. */
  expect(byFold: readonly Scores[]): number {
    if (this.#loss.kind !== 'squared') return this.#meanAuc(byFold, this.#predicted)?.score ?? 0;
    return (
      -meanLoss({ ...this.#loss, targets: joinScores(this.teacher) }, joinScores(byFold)) /
      this.loss(this.constant)
    );
  }

  /** The mean log loss or squared error. */
  loss(byFold: readonly Scores[]): number {
    return meanLoss(this.#loss, joinScores(byFold));
  }

  /** For labels. */
  likelihood(byFold: readonly Scores[]): Estimate {
    const [{ values, weights }, all] = [this.#truth, predictions(this.#loss, joinScores(byFold))];
    const own = values.map((label, row) =>
      all.length > 1 ? all[label][row] : label ? all[0][row] : 1 - all[0][row],
    );
    return estimateLikelihood(own, weights);
  }

  error(a: Estimate, b: Estimate): number {
    return pairedError(a, b, this.#truth, this.#groups);
  }

  #meanAuc(byFold: readonly Scores[], answers: readonly Scores[]): Estimate | undefined {
    const influences = new Float64Array(this.#truth.values.length);
    let [sum, count, start] = [0, 0, 0];
    for (const [fold, scores] of byFold.entries()) {
      for (const [s, risks] of (scores.length > 1 ? predictions(this.#loss, scores) : scores).entries()) {
        const own = estimateAuc(risks, answers[fold][s], this.#weights[fold]);
        if (!own) continue;
        [sum, count] = [sum + own.score, count + 1];
        addMultiple(influences.subarray(start, start + risks.length), 1, own.influences);
      }
      start += this.rows[fold].length;
    }
    for (let at = 0; at < influences.length; at++) influences[at] /= count;
    return count > 0 ? { score: sum / count, influences } : undefined;
  }
}
