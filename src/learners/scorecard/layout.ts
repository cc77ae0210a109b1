/** A scorecard as its table of bands, and what the training rows had in each. */
import { figure, percent } from '../../core/layout.js';
import { sumByBin } from '../../core/numeric/rows.js';
import { sumOf } from '../../core/numeric/sums.js';
import type { Dataset } from '../../data/dataset.js';
import { isMeasured } from '../../model/checksum.js';
import type { Model, Training } from '../../model/schema.js';
import { firing } from '../../model/score.js';
import { nameText, unitText, valueText } from '../../model/text/phrase.js';
import { legendFor, mediansLegend, unitsLegend } from '../../model/text/print/legend.js';
import type { Layout } from '../../model/text/print/presentation.js';
import { outputLegend } from '../../model/text/print/rules.js';
import { columnsOf, numberSpecs } from '../../model/unit.js';
import { describeCard, isBandRule, type Card, type Points } from '../../model/bands.js';
import { bandIndexes } from './bands.js';
import { bandLabels, namesRest } from '../../model/text/bands.js';
import { totalsCells } from './totals.js';

/** The line of the points that every case gets, and the word that starts a rule on several columns. */
export const [START, PAIR] = ['(start)', '(if)'];

/** What `fit` returns of a scorecard. Three or more labels have a list of points, one for each. */
export interface CardResult {
  readonly card: readonly { readonly column: string; readonly bands: readonly CardLine[] }[];
  readonly pairs: readonly CardLine[];
}

interface CardLine {
  readonly label: string;
  readonly points: number | Points;
  readonly rows: number;
}

type BandCounts = Pick<Training, 'bands' | 'pairs'>;
function hasFraction(values: Float64Array): boolean {
  for (let row = 0; row < values.length; row++) if (values[row] > Math.floor(values[row])) return true;
  return false;
}

/** The training rows on each line of a card, apart from those of weight 0, and each band's mean target unless that is one of many labels. */
export function countBands(model: Model, dataset: Dataset, card = describeCard(model)): BandCounts {
  const { columns, target, weights } = dataset;
  const byRow = [
    weights.values.map(Math.sign),
    weights.values,
    weights.values.map((weight, row) => weight * target.values[row]),
  ];
  const bands = card.blocks.map((block) => {
    const column = columns.find(({ name }) => name === block.column)!;
    const indexes = bandIndexes(block, column);
    const [rows, masses, sums] = byRow.map((values) => sumByBin(indexes, values, block.bands.length));
    const isWhole = column.type === 'number' && !column.spec?.dates && !hasFraction(column.values);
    const means = Array.from(sums, (sum, band) =>
      masses[band] > 0 ? Number((sum / masses[band]).toPrecision(6)) : null,
    );
    return {
      column: block.column,
      ...(isWhole && { whole: true }),
      rows: [...rows],
      ...(target.task !== 'multiclass' && { means }),
    };
  });
  const pairs = card.pairs.map(
    (rule) => firing(rule, dataset).filter((fires, row) => fires && weights.values[row] > 0).length,
  );
  return { bands, ...(pairs.length > 0 && { pairs }) };
}

interface Line extends CardLine {
  readonly points: Points;
  readonly mean?: number | null;
}

/** The counts are 0 where the model was not measured. */
export function linesOf(
  model: Model,
  { blocks, pairs }: Card,
  counts: BandCounts | undefined = isMeasured(model) ? model.training : undefined,
): { blocks: Line[][]; pairs: Line[] } {
  return {
    blocks: blocks.map((block, at) => {
      const spec = model.columns.find(({ name }) => name === block.column)!;
      const { whole, rows = [], means = [] } = counts?.bands?.[at] ?? {};
      return bandLabels(block, spec, whole).map((label, band) => ({
        label,
        points: block.bands[band].points,
        rows: rows[band] ?? 0,
        mean: means[band],
      }));
    }),
    pairs: pairs.map((rule, at) => ({
      label: unitText(rule, numberSpecs(model)),
      points: rule.weights,
      rows: counts?.pairs?.[at] ?? 0,
    })),
  };
}

export function cardResult(model: Model): CardResult {
  const card = describeCard(model);
  const { blocks, pairs } = linesOf(model, card);
  const plain = ({ label, points, rows }: Line): CardLine => ({
    label,
    points: points.length > 1 ? points : points[0],
    rows,
  });
  return {
    card: blocks.map((lines, at) => ({ column: card.blocks[at].column, bands: lines.map(plain) })),
    pairs: pairs.map(plain),
  };
}

/** The head of the bands' mean targets, and how each is printed. Three or more labels have none. */
export function meanColumn({
  output,
  target,
}: Model): { head: string; text: (mean: Line['mean']) => string }[] {
  if (output.type === 'softmax') return [];
  const isNumber = output.type === 'value';
  const text = (mean: Line['mean']): string =>
    typeof mean !== 'number' ? '' : isNumber ? figure(mean) : percent(mean, 0);
  return [{ head: isNumber ? `mean ${nameText(target)}` : 'positive', text }];
}

function bandCells(model: Model, card: Card): string[][] {
  const { output, training } = model;
  const { blocks, pairs } = linesOf(model, card);
  const isCounted = isMeasured(model) && training.bands !== undefined;
  const means = meanColumn(model);
  const cells = (first: string, { label, points, rows, mean }: Line): string[] => [
    first,
    label,
    ...points.map(String),
    ...(isCounted ? [String(rows), ...means.map(({ text }) => text(mean))] : []),
  ];
  const rows = blocks.length > 0 ? sumOf(blocks[0].map((line) => line.rows)) : training.rows;
  const start = { label: 'every case', points: card.start, rows };
  return [
    [
      'column',
      'band',
      ...(output.type === 'softmax' ? output.labels.map(valueText) : ['points']),
      ...(isCounted ? ['rows', ...means.map(({ head }) => head)] : []),
    ],
    ...(card.start.some(Boolean) ? [cells(START, start)] : []),
    ...blocks.flatMap((lines, at) =>
      lines.map((line, band) => cells(band === 0 ? nameText(card.blocks[at].column) : '', line)),
    ),
    ...pairs.map((line) => cells(PAIR, line)),
  ];
}

/** `remarks` follow the sentences that say how the card is used. */
export function layOutCard(model: Model, remarks: readonly string[]): Layout {
  const { output, rules } = model;
  const [card, numbers] = [describeCard(model), numberSpecs(model)];
  const hasLevels = card.blocks.some(({ column, bands }) => !numbers.has(column) && !bands.some(namesRest));
  // A band that names the missing value takes the place of the median.
  const named = card.blocks.filter(({ bands }) => bands.some(({ levels }) => levels.includes(null)));
  const filled = rules.filter((rule) => !named.some(({ column }) => column === columnsOf([rule])[0]));
  const legend = [
    `Add up${output.type === 'softmax' ? ', for each label,' : ''} the points of the band that each column is in${card.pairs.length > 0 ? `, and of each line "${PAIR}" that holds` : ''}.`,
    ...(hasLevels ? ['A level that no band covers gets 0 points.'] : []),
    outputLegend(model),
    ...remarks,
    ...(rules.every(isBandRule)
      ? [...mediansLegend(filled, numbers), ...unitsLegend(rules, numbers)]
      : legendFor(rules, numbers)),
  ];
  const edges = card.blocks.flatMap(({ column, bands }) => {
    const own = bands.flatMap(({ from = -Infinity }) => (from > -Infinity ? from : []));
    return own.length > 0 ? { column, edges: own } : [];
  });
  return {
    table: bandCells(model, card),
    words: [0, 1],
    legend,
    totals: output.type === 'points' ? totalsCells(model, output, card) : undefined,
    recorded: edges,
  };
}
