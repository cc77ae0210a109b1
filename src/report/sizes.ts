/** Quality against size. */
import { costsOf } from '../learn/costs.js';
import { cardOf } from '../learn/counting.js';
import { learn } from '../learn/dispatch.js';
import { fitOptions, type Settings } from '../learn/options.js';
import { InputError } from '../model/error.js';
import type { Model } from '../model/format.js';
import { resolve } from '../model/option.js';
import { outcomesOf } from '../model/outcome.js';
import { cutText, numbersOf } from '../model/phrase.js';
import { qualityOf } from '../model/quality.js';
import { scoresOf } from '../model/score.js';
import { stopOf, type Run } from '../parallel/run.js';
import type { Datum } from '../plot/chart.js';
import type { Dataset } from '../table/dataset.js';
import type { Figure } from './figure.js';
import { meanOf, type Rows } from './rows.js';

const MOST_SIZES = 20;

/** The model cut short after each number of rules, with the mean of the others in their place. */
export function leadingFigure(model: Model, rows: Rows): Figure {
  const { intercept, rules, output } = model;
  const steps = Array.from({ length: MOST_SIZES + 1 }, (_, at) =>
    Math.round(rules.length * (at / MOST_SIZES) ** 2),
  );
  const sizes = rules.length <= MOST_SIZES ? [...rules.keys(), rules.length] : [...new Set(steps)];
  const means = scoresOf(model, rows).map((score) => meanOf(score, rows.truth.weights));
  // AUC depends only on the order of the scores.
  const ranking =
    output.type === 'value' || output.type === 'softmax'
      ? output
      : { type: 'logistic' as const, labels: output.labels, cutoff: 0 };
  const sums = intercept.map(() => new Float64Array(rows.rows));
  const points = sizes.flatMap((size, at) => {
    const added = scoresOf(
      { intercept: intercept.map(() => 0), rules: rules.slice(sizes[at - 1] ?? 0, size) },
      rows,
    );
    const scores = sums.map((sum, score) => {
      added[score].forEach((value, row) => (sum[row] += value));
      const rest = means[score] - meanOf(sum, rows.truth.weights);
      return sum.map((value) => value + rest);
    });
    const quality = qualityOf(rows.truth, outcomesOf(ranking, scores));
    const y = 'r2' in quality ? quality.r2 : quality.auc;
    return y === null ? [] : { x: size, y };
  });
  return {
    title: 'Quality against size',
    x: { label: output.type === 'count' && rules.length > 1 ? 'items' : 'rules', kind: 'whole' },
    y: { label: output.type === 'value' ? 'R2' : 'AUC' },
    series: [{ label: 'leading', style: 'measured', points }],
    caption:
      'The first rules of this model alone. A model fitted to each size, as by "halfspace validate", may do better.',
  };
}

/** The request that a rule's or a checklist's proof records, at another size. */
function requestOf(model: Model, size: number, seed: number): Settings {
  const { method, minRecall, balanced, increasing, decreasing, required, cuts = [] } = model.proof;
  const numbers = numbersOf(model);
  return {
    ...resolve(fitOptions, { seed, minRecall, increasing, decreasing, require: required }),
    ...(method === 'rule' ? { model: 'rule', fanIn: size } : { model: 'checklist', maxRules: size }),
    classWeight: balanced ? 'balanced' : undefined,
    cuts: Object.fromEntries(
      cuts.map(({ column, cuts }) => [column, cuts.map((cut) => cutText(cut, numbers.get(column)?.dates))]),
    ),
  };
}

/** For a rule or a checklist on its training rows: the best of each smaller size, searched anew. */
export async function smallerFigure(model: Model, dataset: Dataset, seed: number, run: Run): Promise<Figure> {
  const { proof } = model;
  const most = proof.maxRules ?? proof.fanIn;
  const costs = costsOf(dataset, proof);
  const constants = [0, 1]
    .map((needed) => cardOf(dataset, costs, [], needed))
    .filter(({ meetsRecall }) => meetsRecall);
  const points: Datum[] = [{ x: 0, y: Math.min(...constants.map(({ loss }) => costs.lossAt(loss))) }];
  const add = (x: number, { loss, lowerBound }: Model['proof']): number =>
    points.push({ x, y: loss, low: lowerBound, high: loss });
  for (let size = 1; size < most && !stopOf(run); size++) {
    try {
      add(size, (await learn(dataset, requestOf(model, size, seed), run)).proof);
    } catch (error) {
      // No model of this size may meet the request.
      if (!(error instanceof InputError)) throw error;
    }
  }
  add(most, proof);
  const isOpen = points.some(({ y, low = y }) => low < y);
  return {
    title: 'Quality against size',
    x: { label: proof.method === 'rule' ? 'most features' : 'most items', kind: 'whole' },
    y: { label: proof.minRecall === undefined ? 'mistakes' : 'false alarms' },
    series: [{ label: 'best', style: 'measured', points }],
    caption: `The best ${proof.method} of each size, and last this one. ${isOpen ? 'Where it is not proven best, a bar runs down to the bound.' : 'Each is proven best.'}`,
  };
}
