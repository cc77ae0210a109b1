/** How a cutoff does on rows that neither it nor its model was chosen on. */
import { pickRows } from '../../core/numeric/rows.js';
import { average, sumOf } from '../../core/numeric/sums.js';
import { selectRows, truthOf, type Dataset } from '../../data/dataset.js';
import { splitIntoFolds } from '../../data/folds.js';
import { constantQuality, measureQuality, ratio } from '../../metrics/quality.js';
import { outcomesOf } from '../../model/outcome.js';
import type { LabelQuality, Model, Rates, Validation } from '../../model/schema.js';
import { scoresOf } from '../../model/score.js';
import { rowCosts } from '../counting/costs.js';
import { outputOf, type FoldScores, type Unproven } from '../learner.js';
import { placeCutoff, type Movable, type Request } from './place.js';

/** A learner without a validation of its own is fitted on this many folds, or on the first alone above so many rows. */
const [FOLDS, HOLD_OUT_ROWS] = [5, 5000];

/** Each fold places the cutoff on its own training rows. The rates are those of all the held-out rows together. */
export function heldOutRates(dataset: Dataset, folds: readonly FoldScores[], request: Request): Rates {
  const { signed } = rowCosts(dataset, {});
  // By label, the weight of the held-out rows, and of those that are flagged.
  const [all, flagged] = [new Float64Array(2), new Float64Array(2)];
  for (const { heldOut, scores, output = outputOf(dataset.target) } of folds) {
    const training = [...signed];
    for (const row of heldOut) training[row] = 0n;
    const placed = placeCutoff(output as Movable, request, scores, training);
    const { values: predicted } = outcomesOf(placed, [scores]);
    for (const row of heldOut) {
      const [label, weight] = [dataset.target.values[row], dataset.weights.values[row]];
      all[label] += weight;
      flagged[label] += weight * predicted[row];
    }
  }
  return {
    flagged: sumOf(flagged) / sumOf(all),
    recall: ratio(flagged[1], all[1]),
    specificity: ratio(all[0] - flagged[0], all[0]),
    precision: ratio(flagged[1], sumOf(flagged)),
  };
}

/** What a cutoff does on the training rows and, unless no rows could be held out, on those. */
export interface CutoffResult {
  readonly training: Rates;
  readonly heldOut?: Rates;
}

export function cutoffResult({ training, validation }: Model): CutoffResult {
  const { flagged, recall, specificity, precision } = training.quality as Rates;
  return { training: { flagged, recall, specificity, precision }, heldOut: validation?.rates };
}

/** Repeats a whole fit on folds of a table. Undefined if the rows are too few, or a fit was stopped. */
export async function refitOnFolds(
  dataset: Dataset,
  seed: number,
  refit: (rows: Dataset) => Promise<Unproven>,
): Promise<{ validation: Validation; folds: FoldScores[] } | undefined> {
  if (new Set(dataset.groups ?? dataset.target.values.keys()).size < FOLDS) return undefined;
  const splits = splitIntoFolds(dataset, undefined, FOLDS, seed).slice(
    0,
    dataset.rows > HOLD_OUT_ROWS ? 1 : FOLDS,
  );
  const folds: FoldScores[] = [];
  const aucs: number[] = [];
  let [loss, constantLoss, whole] = [0, 0, 0];
  for (const split of splits) {
    const [train, test] = [split.train, split.test].map((rows) => selectRows(dataset, rows));
    const { stopped, ...model } = await refit(train);
    if (stopped && stopped !== 'precision') return undefined;
    const [truth, weight] = [truthOf(test), sumOf(test.weights.values)];
    const [scores] = scoresOf(model, dataset);
    const { auc, logLoss } = measureQuality(
      truth,
      outcomesOf(model.output, [pickRows(scores, split.test)]),
    ) as LabelQuality;
    loss += weight * logLoss;
    constantLoss += weight * (constantQuality(truth, 2, truthOf(train)) as LabelQuality).logLoss;
    whole += weight;
    if (auc !== null) aucs.push(auc);
    folds.push({ heldOut: split.test, scores, output: model.output });
  }
  const score = aucs.length > 0 ? average(aucs) : null;
  const figures = { loss: loss / whole, constantLoss: constantLoss / whole, score };
  return { validation: { folds: folds.length, ...figures, refitted: true }, folds };
}
