/** A scorecard for numbers or for three or more labels: a network of fan-in 1 on round cuts, with a network's bound. */
import { justAbove } from '../../core/numeric/decimal.js';
import { weightedSum } from '../../core/numeric/sums.js';
import type { NumberColumn } from '../../data/column.js';
import type { Dataset } from '../../data/dataset.js';
import { inLogOdds } from '../../metrics/loss.js';
import type { Rule } from '../../model/schema.js';
import { scoresOf } from '../../model/score.js';
import { columnsOf } from '../../model/unit.js';
import type { Run } from '../../runtime/run.js';
import { binOf } from '../cuts/candidates.js';
import { weighedRows, type Learned, type Unproven } from '../learner.js';
import { proveNetwork } from '../network/bound.js';
import { learnNetwork } from '../network/fit.js';
import { networkSettings } from '../network/settings.js';
import type { Settings } from '../options.js';
import { isBandRule } from '../../model/bands.js';
import { arrangeCard, specsFor, toBands } from './assemble.js';
import { chooseCuts, tableColumns } from './binning.js';
import type { ScorecardProof } from './proof.js';

type Cuts = ReadonlyMap<string, readonly number[]>;

/** The dataset with each number replaced by its bin, so that a network can cut nowhere else. */
function binned(dataset: Dataset, cuts: Cuts): Dataset {
  const columns = dataset.columns.map((column) =>
    column.type === 'category'
      ? column
      : {
          ...column,
          typed: undefined,
          values: column.values.map((value) =>
            Number.isNaN(value) ? NaN : binOf(cuts.get(column.name)!, value),
          ),
        },
  );
  return { ...dataset, columns };
}

/** A rule on bins as one on the numbers themselves. */
function unbinned(rule: Rule, cuts: Cuts): Rule {
  const [term] = rule.terms;
  if (!term?.coefficient) return rule;
  const limit = rule.threshold / term.coefficient;
  const rises = term.coefficient > 0;
  const cut = cuts.get(term.column)![(rises ? Math.ceil(limit) : Math.floor(limit) + 1) - 1];
  return {
    ...rule,
    terms: [{ ...term, coefficient: rises ? 1 : -1 }],
    threshold: rises ? cut : justAbove(-cut),
  };
}

/** 1 if a column's points mostly rise with it, and else -1. */
function trendOf(column: NumberColumn, { rules }: Unproven, dataset: Dataset): number {
  const own = rules.filter((rule) => columnsOf([rule]).includes(column.name));
  const effect =
    own.length > 0 ? scoresOf({ intercept: [0], rules: own }, dataset)[0] : dataset.target.values;
  const weights = dataset.weights.values.map((weight, row) =>
    Number.isNaN(column.values[row]) ? 0 : weight,
  );
  const values = column.values.map((value) => value || 0);
  const mean = weightedSum(values, weights) / weights.reduce((sum, weight) => sum + weight);
  return weightedSum(
    values.map((value, row) => (value - mean) * effect[row]),
    weights,
  ) < 0
    ? -1
    : 1;
}

/** Where columns or directions are to be chosen, a first fit chooses them, and a second is held to them. */
async function fitBins(dataset: Dataset, settings: Settings, run: Run): Promise<Unproven> {
  const {
    maxRules = Infinity,
    maxColumns = Infinity,
    monotone,
    increasing = [],
    decreasing = [],
    exactText,
  } = settings;
  const own = { ...networkSettings(settings), fanIn: 1 };
  const first = await learnNetwork(dataset, own, maxRules, run);
  if (!monotone && columnsOf(first.rules).length <= maxColumns) return first;
  const table = tableColumns(dataset);
  // Its bands are of bins, which are plain numbers whatever the columns held.
  const plain = {
    ...table,
    columns: table.columns.map((column) =>
      column.type === 'number' ? { ...column, spec: { ...column.spec!, dates: undefined } } : column,
    ),
  };
  const strongest = arrangeCard(first, plain, specsFor(plain, first, exactText))
    .blocks.slice(0, maxColumns)
    .map(({ column }) => column);
  const columns = dataset.columns.filter(({ name }) => strongest.includes(name));
  const free = columns.filter(
    (column): column is NumberColumn =>
      !!monotone && column.type === 'number' && ![...increasing, ...decreasing].includes(column.name),
  );
  const going = (sign: number): string[] =>
    free.filter((column) => trendOf(column, first, dataset) === sign).map(({ name }) => name);
  if (columns.length === 0) return first;
  return learnNetwork(
    { ...dataset, columns },
    { ...own, increasing: [...increasing, ...going(1)], decreasing: [...decreasing, ...going(-1)] },
    maxRules,
    run,
  );
}

export async function learnBands(all: Dataset, settings: Settings, run: Run): Promise<Unproven> {
  const dataset = weighedRows(all);
  const table = tableColumns(dataset);
  const notes: string[] = [];
  const cuts = new Map(chooseCuts(table, settings, notes).map(({ column, cuts: own }) => [column, own]));
  const { output, ...network } = await fitBins(binned(dataset, cuts), settings, run);
  const raw = { intercept: network.intercept, rules: network.rules.map((rule) => unbinned(rule, cuts)) };
  return { ...network, ...toBands({ ...raw, output }, table, settings.exactText), notes };
}

/** A card of bands has a fan-in of 1, and one with rules of the form "A and B" has 2. */
export async function proveBands(
  dataset: Dataset,
  { stopped, ...card }: Unproven,
  run: Run,
  mostWork?: number,
): Promise<Learned<ScorecardProof>> {
  const fanIn = card.rules.every(isBandRule) ? 1 : 2;
  const { proof } = await proveNetwork(dataset, { ...inLogOdds(card), stopped }, { fanIn, mostWork }, run);
  // An empty list says that the cuts are already the round ones.
  return { ...card, proof: { ...proof, method: 'scorecard', cuts: [] } };
}
