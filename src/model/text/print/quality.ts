/** A model's quality beside a constant model's. */
import type { Model, Quality, Validation } from '../../schema.js';
import { valueText } from '../phrase.js';
import { blocks, figure, fraction, grid, percent, span } from '../../../core/layout.js';

const HEAD = ['', 'this model', 'constant model'];

function figuresOf({ output, validation }: Model, quality: Quality): string[][] {
  if ('rmse' in quality) {
    return [
      ['R2', fraction(quality.r2)],
      ['RMSE', figure(quality.rmse)],
    ];
  }
  const figures = [['errors', `${quality.errors} (${percent(quality.errorRate)})`]];
  if (quality.recall !== undefined && 'labels' in output) {
    const positive = valueText(output.labels[1]);
    const { flagged, recall, specificity, precision, intervals } = quality;
    const isCard = intervals && (output.type === 'count' || output.type === 'points');
    const hasRates = validation?.rates !== undefined;
    if (hasRates) figures.push(['flagged', percent(flagged)]);
    figures.push([`recall of ${positive}`, percent(recall), isCard ? span(intervals.recall) : '']);
    if (isCard || hasRates)
      figures.push(['specificity', percent(specificity), isCard ? span(intervals.specificity) : '']);
    figures.push([`precision of ${positive}`, percent(precision), isCard ? span(intervals.precision) : '']);
  }
  return [...figures, ['AUC', fraction(quality.auc)], ['log loss', figure(quality.logLoss)]];
}

export function qualityCells(model: Model, quality: Quality, constant: Quality): string[][] {
  const beside = figuresOf(model, constant);
  const figures = figuresOf(model, quality);
  const rows = figures.map(([name, value, interval = ''], at) => [
    name,
    value,
    interval,
    beside[at]?.[1] ?? '',
  ]);
  const all = [HEAD.toSpliced(2, 0, '95% interval'), ...rows];
  return rows.some((row) => row[2]) ? all : all.map((row) => row.toSpliced(2, 1));
}

/** Each figure's name, its value in training, and its value after an edit. */
export function qualityChange(model: Model, edited: Quality): string[][] {
  const before = figuresOf(model, model.training.quality as Quality);
  return figuresOf(model, edited).map(([name, value], at) => [name, before[at][1], value]);
}

function methodText({ folds }: Validation): string {
  return folds > 1 ? `${folds}-fold validation` : 'one hold-out';
}

function rateCells({ output }: Model, { rates }: Validation): string[][] {
  if (!rates || !('labels' in output)) return [];
  const positive = valueText(output.labels[1]);
  return [
    ['flagged', percent(rates.flagged), ''],
    [`recall of ${positive}`, percent(rates.recall), ''],
    ['specificity', percent(rates.specificity), ''],
    [`precision of ${positive}`, percent(rates.precision), ''],
  ];
}

/** The validation that chose a network's size, if there was one. */
export function validationCells(model: Model): { title: string; cells: string[][] } | undefined {
  const { validation, output } = model;
  if (!validation) return undefined;
  const { loss, constantLoss, score } = validation;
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
  return {
    title: `On held-out rows (${methodText(validation)}${validation.refitted ? '' : '; it also tuned the model, so it flatters a little'})`,
    cells: [HEAD, ...rateCells(model, validation), ...rows],
  };
}

/** Leaves out the figures that have an interval, and the column of intervals. */
function withoutRates([head, ...rows]: string[][]): string[][] {
  if (head.length === HEAD.length) return [head, ...rows];
  return [head, ...rows.filter(([, , interval]) => !interval)].map((row) => row.toSpliced(2, 1));
}

/** The quality on the training rows and on held-out rows. A brief text has both in one table. */
export function qualityText(model: Model, isBrief = false): string {
  const { quality, constant } = model.training;
  const cells = qualityCells(model, quality as Quality, constant as Quality);
  const held = validationCells(model);
  if (!held || !isBrief)
    return blocks(`On the training rows\n${grid(cells)}`, held && `${held.title}\n${grid(held.cells)}`);
  const heldOut = new Map([...held.cells.map(([name, own]) => [name, own] as const), ['', 'held out']]);
  const { candidates, rates } = model.validation!;
  // The default's text is kept short, and a card's table of totals has already given the rates at its cutoff.
  const own = candidates && !rates && model.output.type === 'points' ? withoutRates(cells) : cells;
  const merged = own.map((row) => [...row, heldOut.get(row[0]) ?? '']);
  const caveat = model.validation!.refitted ? '' : ' within the fit, which flatters a little';
  return `On training and held-out rows (${methodText(model.validation!)}${caveat})\n${grid(merged)}`;
}
