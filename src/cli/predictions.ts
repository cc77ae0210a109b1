/** Predictions as CSV. */
import Papa from 'papaparse';
import type { Label, Model } from '../model/format.js';
import { isNumber } from '../model/numbers.js';
import type { Prediction } from '../model/predict.js';
import { printable } from '../model/words.js';

type Field = readonly [name: string, valueOf: (prediction: Prediction) => Label | undefined];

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
  const pairs = Array.from({ length: count }, (_, at): Field[] => [
    [`reason_${at + 1}`, ({ reasons }) => reasons![at]?.text],
    [`contribution_${at + 1}`, ({ reasons }) => reasons![at]?.contribution],
  ]);
  return [
    ['score', ({ score }) => score],
    ['intercept', ({ intercept }) => intercept],
    ...pairs.flat(),
    ['other_rules', ({ otherRules }) => otherRules],
  ];
}

/** Text that a spreadsheet will not run as a formula, and that a terminal will not obey. */
function harmless(cell: Label | undefined): Label | undefined {
  if (typeof cell !== 'string') return cell;
  const text = process.stdout.isTTY ? printable(cell) : cell;
  return /^[=+\-@\t\r]/.test(text) && !isNumber(text) ? `'${text}` : text;
}

export function predictionsCsv(
  model: Model,
  predictions: readonly Prediction[],
  { reasons, raw }: { readonly reasons?: number; readonly raw: boolean },
): string {
  const fields = [
    ...answerFields(model),
    ...(reasons ? reasonFields(Math.min(reasons, model.rules.length)) : []),
  ];
  const rows = [
    fields.map(([name]) => name),
    ...predictions.map((row) => fields.map(([, valueOf]) => valueOf(row))),
  ];
  return `${Papa.unparse(raw ? rows : rows.map((row) => row.map(harmless)), { newline: '\n' })}\n`;
}
