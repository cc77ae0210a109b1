/** The logistic or linear regression that `validate` sets beside the models. */
import { pickRows } from '../core/numeric/rows.js';
import { selectRows, truthOf, type Dataset } from '../data/dataset.js';
import { featureDataset } from '../data/features.js';
import type { Fold } from '../data/folds.js';
import { rowCosts } from '../learners/counting/costs.js';
import { needsCutoff, placeCutoff } from '../learners/cutoff/place.js';
import { outputOf } from '../learners/learner.js';
import type { Settings } from '../learners/options.js';
import { fitLinear, prepareDesign } from '../learners/simplest/linear.js';
import { prepareLoss } from '../metrics/loss.js';
import { measureQuality } from '../metrics/quality.js';
import { weightPerRow } from '../metrics/weights.js';
import { outcomesOf } from '../model/outcome.js';
import type { Output, Quality } from '../model/schema.js';
import { createPacer, type Paced } from '../runtime/pace.js';
import type { Run, Stop } from '../runtime/run.js';
import { finishSteps } from '../runtime/steps.js';

/**
 * The regression ends when a step lowers its loss by less than the share `progress`. It may take as many steps as
 * visit `cells` cells between them, within the limits.
 */
const EFFORT = { progress: 1e-15, cells: 5e7, fewestSteps: 40, mostSteps: 1000 };

/** The whole table, in which only the training rows have an answer and a weight. The weights are in rows. */
function maskRows(dataset: Dataset, train: Int32Array): Dataset {
  const { rows, target, weights, weightKind } = dataset;
  const [answers, worths] = [new Float64Array(rows), new Float64Array(rows)];
  const unit = weightPerRow(pickRows(weights.values, train), weightKind);
  for (const row of train) {
    answers[row] = target.values[row];
    worths[row] = weights.values[row] / unit;
  }
  return { ...dataset, target: { ...target, values: answers }, weights: { ...weights, values: worths } };
}

/** The scores of every row. */
function* regress(training: Dataset): Paced<Float64Array[]> {
  const { rows, columns, weights } = featureDataset(training);
  const loss = prepareLoss(training);
  const affordable = EFFORT.cells / (rows * columns.length * loss.targets.length);
  const steps = Math.min(Math.max(affordable, EFFORT.fewestSteps), EFFORT.mostSteps);
  const design = finishSteps(prepareDesign(columns, weights.values));
  const fitting = fitLinear(design, loss, weights.values, { steps, progress: EFFORT.progress });
  for (let [done, step] = [0, fitting.next()]; ; step = fitting.next(yield ++done / steps)) {
    if (step.done) return step.value;
  }
}

/** How the regression's scores on its training rows predict, with the cutoff that the models are asked for. */
async function chooseOutput(train: Dataset, scores: Float64Array, settings: Settings): Promise<Output> {
  if (settings.classWeight)
    return (await import('../learners/network/finish.js')).balancedOutput(train, prepareLoss(train));
  const output = outputOf(train.target);
  return needsCutoff(output, settings)
    ? placeCutoff(output, settings, scores, rowCosts(train, {}).signed)
    : output;
}

/** The quality on a fold's test rows of the regression on its training rows. */
export async function testBaseline(
  dataset: Dataset,
  fold: Fold,
  settings: Settings,
  run: Run,
): Promise<{ quality: Quality; stopped?: Stop }> {
  const pace = createPacer(run, (fraction) => run.report({ phase: 'fitting the regression', fraction }));
  const { result, stop } = await pace(regress(maskRows(dataset, fold.train)));
  const [train, test] = [fold.train, fold.test].map((rows) => ({
    answers: selectRows({ ...dataset, columns: [] }, rows),
    scores: result.map((own) => pickRows(own, rows)),
  }));
  const output = await chooseOutput(train.answers, train.scores[0], settings);
  return { quality: measureQuality(truthOf(test.answers), outcomesOf(output, test.scores)), stopped: stop };
}
