/** Cards of rising size that copy a teacher's scores. Those are free of noise, so a card may follow them closely. */
import { pickRows, rowsWithWeight } from '../../core/numeric/rows.js';
import { addMultiple, sumOf } from '../../core/numeric/sums.js';
import { predictions, type Loss } from '../../metrics/loss.js';
import type { Scores } from '../network/teacher-scores.js';
import type { Moments, Pool } from './moments.js';
import { Subset, type Fit } from './subset.js';
import { TUNING } from './tuning.js';

/** A teacher's scores as a card's targets. Only the differences between several labels' scores count. */
export function centreScores(scores: Scores): Scores {
  if (scores.length === 1) return scores;
  const level = new Float64Array(scores[0].length);
  for (const own of scores) addMultiple(level, 1 / scores.length, own);
  return scores.map((own) => own.map((score, row) => score - level[row]));
}

/** A card for each of the rising sizes. Once no item is worth adding, the rest are the very same card. */
export function* distilCards(
  moments: Moments,
  sizes: readonly number[],
  mostPairs: number,
): Generator<void, Fit[]> {
  const subset = new Subset(moments, mostPairs);
  const fits: Fit[] = [];
  let { fit } = subset;
  // A monotone column can undo a step, so the steps are counted too.
  let steps = 0;
  for (const size of sizes) {
    for (; subset.items.length < size && steps < 2 * size; steps++) {
      if (subset.grow()) ({ fit } = subset);
      else steps = Infinity;
      yield;
    }
    fits.push(fit);
  }
  return fits;
}

/** A card's scores on some rows, in their order, or else on all. */
export function scoreRows({ columns, items }: Pool, fit: Fit, rows?: Int32Array): Float64Array[] {
  return fit.weights.map((weights, s) => {
    const tables = new Map<number, Float64Array>();
    fit.items.forEach((index, at) => {
      const { column, bin } = items[index];
      const table = tables.get(column) ?? new Float64Array(columns[column].size);
      const end = columns[column].isOrdered ? table.length : bin + 1;
      for (let own = bin; own < end; own++) table[own] += weights[at];
      tables.set(column, table);
    });
    const scores = new Float64Array((rows ?? columns[0].bins).length).fill(fit.intercept[s]);
    for (const [column, table] of tables) addPoints(scores, table, columns[column].bins, rows);
    return scores;
  });
}

function addPoints(scores: Float64Array, table: Float64Array, bins: Int32Array, rows?: Int32Array): void {
  for (let at = 0; at < scores.length; at++) scores[at] += table[bins[rows ? rows[at] : at]];
}

/**
 * The card with the scale and intercept at which its predictions are nearest to the teacher's, by Newton's method. Fitted
 * to the labels instead, the scale would undo the teacher's caution.
 */
export function calibrateCard(fit: Fit, { pool, targets }: Moments, loss: Loss): Fit & { scale: number } {
  const rows = rowsWithWeight(targets.weights);
  const weights = pickRows(targets.weights, rows);
  const wanted = predictions(
    loss,
    targets.values.map((own) => pickRows(own, rows)),
  );
  const sums = scoreRows(pool, { ...fit, intercept: fit.intercept.map(() => 0) }, rows);
  // The labels of a softmax move against each other, which can double the effect of their steps.
  const [length, isExact] = [sums.length > 1 ? 0.5 : 1, loss.kind === 'squared'];
  let [scale, { intercept }] = [1, fit];
  for (let step = 0; step < (isExact ? 1 : TUNING.card.calibrationSteps); step++) {
    const scores = sums.map((own, s) => {
      const score = new Float64Array(rows.length).fill(intercept[s]);
      addMultiple(score, scale, own);
      return score;
    });
    const lines = predictions(loss, scores).map((own, s) =>
      regressResiduals(sums[s], own, wanted[s], weights, isExact),
    );
    const wantedRise =
      (length * sumOf(lines.map(({ slope }) => slope))) / sumOf(lines.map(({ spread }) => spread)) || 0;
    const rise = Math.max(-scale / 2, Math.min(wantedRise, isExact ? Infinity : scale / 2));
    const reach = isExact ? Infinity : 1;
    intercept = lines.map(
      ({ centre, shift }, s) =>
        intercept[s] + Math.max(-reach, Math.min(length * shift, reach)) - rise * centre,
    );
    scale += rise;
    if (Math.max(Math.abs(rise), ...lines.map(({ shift }) => Math.abs(shift))) < TUNING.card.calibrated)
      break;
  }
  return {
    items: fit.items,
    intercept,
    scale,
    weights: fit.weights.map((own) => own.map((weight) => scale * weight)),
  };
}

/** One score's part of a Newton step: the `shift` of its intercept, and the `slope` and curvature of the scale about a `centre`. */
function regressResiduals(
  sums: Float64Array,
  predicted: Float64Array,
  wanted: Float64Array,
  weights: Float64Array,
  isLinear: boolean,
): Record<'centre' | 'shift' | 'slope' | 'spread', number> {
  let [mass, first, second, residual, product] = [Number.MIN_VALUE, 0, 0, 0, 0];
  for (let row = 0; row < sums.length; row++) {
    const curvature = weights[row] * (isLinear ? 1 : predicted[row] * (1 - predicted[row]));
    const own = weights[row] * (wanted[row] - predicted[row]);
    mass += curvature;
    first += curvature * sums[row];
    second += curvature * sums[row] ** 2;
    residual += own;
    product += own * sums[row];
  }
  const centre = first / mass;
  return {
    centre,
    shift: residual / mass,
    slope: product - centre * residual,
    spread: second - centre * first,
  };
}
