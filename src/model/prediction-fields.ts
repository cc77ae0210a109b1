/** The columns of a table of predictions. */
import type { Cell } from '../data/cell.js';
import { keptTwice, reasonKeys, type PredictOptions } from './predict-options.js';
import type { Prediction } from './predict.js';
import type { Model } from './schema.js';

type Field = readonly [name: string, valueOf: (prediction: Prediction) => Cell];

function answerFields({ output }: Model): Field[] {
  const answer: Field = ['prediction', ({ prediction }) => prediction];
  if (output.type === 'value') return [answer];
  if (output.type !== 'softmax') return [answer, ['probability', ({ probability }) => probability]];
  const labels = output.labels.map(String);
  return [
    answer,
    ...labels.map((label): Field => [`probability_${label}`, ({ probabilities }) => probabilities![label]]),
  ];
}

function reasonFields(count: number): Field[] {
  const [score, intercept, ...pairs] = reasonKeys(count);
  const other = pairs.pop()!;
  return [
    [score, (row) => row.score],
    [intercept, (row) => row.intercept],
    ...pairs.map((name, at): Field => [
      name,
      ({ reasons }) => reasons![at >> 1]?.[at % 2 ? 'contribution' : 'text'],
    ]),
    [other, ({ otherRules }) => otherRules],
  ];
}

export function predictionFields(model: Model, { reasons, keep = [] }: PredictOptions): Field[] {
  const own = [
    ...answerFields(model),
    ...(reasons ? reasonFields(Math.min(reasons, model.rules.length)) : []),
  ];
  const clash = own.find(([name]) => keep.includes(name));
  if (clash) throw keptTwice(clash[0]);
  return [...Array.from(new Set(keep), (name): Field => [name, ({ kept }) => kept![name]]), ...own];
}
