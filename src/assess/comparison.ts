/** The results of `validate`'s folds, summed up and printed. */
import type { Quality } from '../model/schema.js';
import { figure, fraction, percent } from '../core/layout.js';
import { average } from '../core/numeric/sums.js';

/** One figure over the folds. */
export interface Spread {
  /** The mean over the folds in which the figure is defined. Null if there is none. */
  readonly mean: number | null;
  /** The sample standard deviation over those folds. Null if there are fewer than two. */
  readonly sd: number | null;
  readonly folds: readonly (number | null)[];
}

/** How one kind of model did on the rows that it was not trained on. */
export interface Validated {
  /** "constant", "linear", "5 rules", "default", "rule", "checklist", "scorecard", "construct" or "corrective". */
  readonly name: string;
  /** The limit on its size, if it had one. */
  readonly maxRules?: number;
  /** Its mean number of rules, which is 0 for the regression. */
  readonly rules: number;
  /** AUC, or R2 for a numeric target. */
  readonly score: Spread;
  /** For labels. */
  readonly logLoss?: Spread;
  readonly errorRate?: Spread;
  /** For two labels. */
  readonly recall?: Spread;
  readonly specificity?: Spread;
  readonly precision?: Spread;
  /** For numbers. */
  readonly rmse?: Spread;
}

/** One model on one fold. */
export interface Trial {
  readonly rules: number;
  readonly quality: Quality;
}

/** AUC, or R2 for a numeric target. */
export function mainScore(quality: Quality): number | null {
  return 'r2' in quality ? quality.r2 : quality.auc;
}

/** The name of the regression among the models. */
export const LINEAR = 'linear';

const RATES = ['recall', 'specificity', 'precision'] as const;

export function measureSpread(folds: readonly (number | null)[]): Spread {
  const values = folds.filter((value) => value !== null);
  const mean = average(values);
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return {
    mean: values.length > 0 ? mean : null,
    sd: values.length > 1 ? Math.sqrt(squares / (values.length - 1)) : null,
    folds,
  };
}

export function summarise(trials: readonly Trial[]): Omit<Validated, 'name'> {
  const rules = trials.reduce((sum, trial) => sum + trial.rules, 0) / trials.length;
  const over = (name: string): Spread =>
    measureSpread(trials.map(({ quality }) => (quality as Record<string, number | null>)[name]));
  if ('rmse' in trials[0].quality) return { rules, score: over('r2'), rmse: over('rmse') };
  const rates = 'recall' in trials[0].quality && Object.fromEntries(RATES.map((name) => [name, over(name)]));
  return { rules, score: over('auc'), logLoss: over('logLoss'), errorRate: over('errorRate'), ...rates };
}

function spreadText({ mean, sd }: Spread, format: (value: number) => string): string {
  if (mean === null) return 'undefined';
  return sd === null ? format(mean) : `${format(mean)} ± ${format(sd)}`;
}

function ratesCells(models: readonly Validated[]): string[][] {
  const rows = models.map((model) => [model.name, ...RATES.map((name) => spreadText(model[name]!, percent))]);
  return [['model', ...RATES], ...rows];
}

/** Each table is a head and its lines. `withRates` adds one of recall, specificity and precision, where there are two labels. */
export function comparisonTables(models: readonly Validated[], withRates: boolean): string[][][] {
  const largest = Math.max(...models.map(({ rmse }) => rmse?.mean ?? 0));
  const places = 3 - Math.floor(Math.log10(largest || 1));
  const aligned = (value: number): string =>
    Math.abs(places) < 9 ? value.toFixed(Math.max(places, 0)) : figure(value);
  const rows = models.map(({ name, rules, score, logLoss, errorRate, rmse }) => [
    name,
    name === LINEAR ? '' : String(Number(rules.toFixed(1))),
    spreadText(score, fraction),
    ...(rmse
      ? [spreadText(rmse, aligned)]
      : [spreadText(logLoss!, fraction), spreadText(errorRate!, percent)]),
  ]);
  const main = [
    ['model', 'rules used', ...(models[0].rmse ? ['R2', 'RMSE'] : ['AUC', 'log loss', 'errors'])],
    ...rows,
  ];
  return withRates && models[0].recall ? [main, ratesCells(models)] : [main];
}
