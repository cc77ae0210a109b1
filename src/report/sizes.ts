/** Quality against size. */
import { requestConstraints } from '../learners/constraints.js';
import { chooseLearner, learnerOptions, type Proof } from '../learners/index.js';
import { learn } from '../learners/learn.js';
import type { Proven, Sizes } from '../learners/learner.js';
import { settingsFor } from '../learners/plan.js';
import { InputError } from '../core/error.js';
import type { Model } from '../model/schema.js';
import { resolve } from '../core/option.js';
import { outcomesOf } from '../model/outcome.js';
import { inLogOdds } from '../metrics/loss.js';
import { measureQuality } from '../metrics/quality.js';
import { scoresOf } from '../model/score.js';
import { stopOf, type Run } from '../runtime/run.js';
import type { Datum, Series } from '../plot/chart.js';
import type { Dataset } from '../data/dataset.js';
import type { Figure } from './figure.js';
import { meanOf, sampleRows, type Rows } from './rows.js';
import { subsetsOf } from './subsets.js';

const SIZES = [0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100, 150];

/** Rules are chosen on as many rows as make this many cells of rows by rules. */
const CELLS = 2e6;

/** The model, and smaller ones that are made of its own rules. */
export function subsetFigure(whole: Model, rows: Rows): Figure {
  const model = { ...whole, ...inLogOdds(whole) };
  const { intercept, rules, output } = model;
  const means = scoresOf(model, rows).map((score) => meanOf(score, rows.truth.weights));
  const smaller = subsetsOf(
    model,
    sampleRows(rows, Math.ceil(CELLS / rules.length)),
    SIZES.filter((size) => size < rules.length),
  );
  // AUC depends only on the order of the scores.
  const ranking =
    output.type === 'value' || output.type === 'softmax'
      ? output
      : { type: 'logistic' as const, labels: output.labels, cutoff: 0 };
  const points = [...smaller, rules].flatMap((own) => {
    const scores = scoresOf({ intercept, rules: own }, rows).map((score, at) => {
      const shift = means[at] - meanOf(score, rows.truth.weights);
      return score.map((value) => value + shift);
    });
    const quality = measureQuality(rows.truth, outcomesOf(ranking, scores));
    const y = 'r2' in quality ? quality.r2 : quality.auc;
    return y === null ? [] : { x: own.length, y };
  });
  return {
    title: 'Quality against size',
    x: { label: output.type === 'count' && rules.length > 1 ? 'items' : 'rules', kind: 'whole' },
    y: { label: output.type === 'value' ? 'R2' : 'AUC' },
    series: [{ label: 'subsets', style: 'measured', points }],
    caption: 'The most useful of its own rules, with new points. Validation fits each size afresh.',
  };
}

/**
 * For a model of an exact search on its training rows: the best of each smaller size, searched anew. A search that was
 * cut short says little of its size, so it is left out, and no line crosses the gap.
 */
export async function smallerFigure(
  { proof }: Proven<Proof>,
  { labels, most, constantLoss, optionsAt }: Sizes,
  dataset: Dataset,
  seed: number,
  run: Run,
): Promise<Figure> {
  const points: Datum[] = [{ x: 0, y: constantLoss }];
  const datum = (x: number, { loss, lowerBound }: Model['proof']): Datum => ({
    x,
    y: loss,
    low: lowerBound,
    high: loss,
  });
  let size = 1;
  for (; size < most && !stopOf(run); size++) {
    try {
      const request = resolve(learnerOptions, { seed, ...requestConstraints(proof), ...optionsAt(size) });
      const learner = chooseLearner(request);
      const found = (await learn(dataset, { learner, settings: settingsFor(learner, request) }, run)).proof;
      if (found.status !== 'optimal' && stopOf(run)) break;
      points.push(datum(size, found));
    } catch (error) {
      // No model of this size may meet the request.
      if (!(error instanceof InputError)) throw error;
    }
  }
  const own = datum(most, proof);
  const isJoined = size >= most && !proof.stopped;
  const series: Series[] = isJoined
    ? [{ label: 'best', style: 'measured', points: [...points, own] }]
    : [
        { label: 'best', style: 'measured', points },
        { label: 'this model', style: 'dots', points: [own] },
      ];
  const unfinished = size < most - 1 ? `sizes ${size} to ${most - 1}` : `size ${size}`;
  const sentences = [
    `The best ${proof.method} of each size, and last this one${proof.stopped ? ', whose search did not finish' : ''}.`,
    size < most && `The search of ${unfinished} did not finish, so nothing is drawn there.`,
    [...points, own].some(({ y, low = y }) => low < y)
      ? 'Where it is not proven best, a bar runs down to the bound.'
      : 'Each is proven best.',
  ];
  return {
    title: 'Quality against size',
    x: { label: labels.size, kind: 'whole' },
    y: { label: labels.loss },
    series,
    caption: sentences.filter(Boolean).join(' '),
  };
}
