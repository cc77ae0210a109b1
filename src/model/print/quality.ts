/** A model's quality beside a constant model's. */
import type { Model, Quality } from '../format.js';
import { valueText } from '../phrase.js';
import { figure, fraction, grid, percent } from './layout.js';

const HEAD = ['', 'this model', 'constant model'];

function figuresOf({ output }: Model, quality: Quality): [string, string][] {
  if ('rmse' in quality) {
    return [
      ['R2', fraction(quality.r2)],
      ['RMSE', figure(quality.rmse)],
    ];
  }
  const figures: [string, string][] = [['wrong rows', `${quality.errors} (${percent(quality.errorRate)})`]];
  if (quality.recall !== undefined && 'labels' in output) {
    const positive = valueText(output.labels[1]);
    figures.push(
      [`recall of ${positive}`, percent(quality.recall)],
      [`precision of ${positive}`, percent(quality.precision)],
    );
  }
  return [...figures, ['AUC', fraction(quality.auc)], ['log loss', figure(quality.logLoss)]];
}

export function qualityTable(model: Model, quality: Quality, constant: Quality): string {
  const beside = figuresOf(model, constant);
  return grid([HEAD, ...figuresOf(model, quality).map((row, at) => [...row, beside[at][1]])]);
}

/** The validation that chose a network's size, if there was one. */
export function validationText({ validation, output }: Model): string | undefined {
  if (!validation) return undefined;
  const { folds, loss, constantLoss, score } = validation;
  const rows =
    output.type === 'value'
      ? [
          ['R2', fraction(score), fraction(score === null ? null : 0)],
          ['RMSE', figure(Math.sqrt(loss)), figure(Math.sqrt(constantLoss))],
        ]
      : [
          ['AUC', fraction(score), fraction(score === null ? null : 0.5)],
          ['log loss', figure(loss), figure(constantLoss)],
        ];
  const kind = folds > 1 ? `${folds}-fold validation` : 'one hold-out';
  return `On held-out rows (${kind}; it also tuned the network, so it flatters a little)\n${grid([HEAD, ...rows])}`;
}
