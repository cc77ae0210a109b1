/** What a model stores of its training rows so that drift can be measured, and that measurement. */
import type { Column, Frame } from '../data/column.js';
import { truthOf, type Dataset } from '../data/dataset.js';
import { describeCard, type Block } from '../model/bands.js';
import {
  binningOf,
  binRows,
  countBins,
  makeHistogram,
  plainBinning,
  scoreColumn,
  stabilityIndex,
  type Binning,
  type Weighting,
} from '../metrics/drift.js';
import { isEdited } from '../model/checksum.js';
import type { Histogram, Histograms, Level, Model } from '../model/schema.js';
import { columnsOf } from '../model/unit.js';
import { sumOf } from '../core/numeric/sums.js';
import type { OnStep } from '../runtime/steps.js';

/** A card's bands, with missing values apart from any band that they join. */
function bandBinning({ bands }: Block, column: Column): Binning {
  const size = bands.length + 1;
  const rest = bands.findIndex(({ isRest }) => isRest);
  const binOf = (level: Level): number => {
    const band = bands.findIndex(({ levels }) => levels.includes(level));
    return level === null ? size - 1 : band < 0 ? rest : band;
  };
  if (column.type === 'category') return { bins: [...column.levels.map(binOf), rest], size };
  const cuts = bands.slice(1).flatMap(({ from }) => from ?? []);
  const bins = column.spec?.special?.map(binOf);
  return { cuts, ...(bins && { bins }), size };
}

/** Only the columns in use are counted, so nothing is kept of the others. */
export function takeHistograms(
  model: Model,
  dataset: Dataset,
  scores: readonly Float64Array[],
  onStep: OnStep,
): Histograms {
  const truth = truthOf(dataset);
  const blocks = model.training.bands ? describeCard(model).blocks : [];
  const used = new Set(columnsOf(model.rules));
  const histogramOf = (column: Column, block?: Block): Histogram =>
    makeHistogram(column, block ? bandBinning(block, column) : plainBinning(column, truth.weights), truth);
  const columns = dataset.columns
    .filter(({ name }) => used.has(name))
    .map((column, at) => {
      onStep(at / used.size);
      const block = blocks.find((own) => own.column === column.name);
      return { column: column.name, ...histogramOf(column, block) };
    });
  return { columns, score: histogramOf(scoreColumn(model.output, scores)) };
}

/** How far one column has moved. `psi` and `missingInTraining` are null where the model has no counts of it. */
interface ColumnDrift {
  readonly column: string;
  readonly psi: number | null;
  /** The share of the rows in which it is missing. */
  readonly missing: number;
  readonly missingInTraining: number | null;
}

export interface Drift {
  /** For each column that the model uses. */
  readonly drift: readonly ColumnDrift[];
  /** The PSI of the score or, with three or more labels, of the predicted label. */
  readonly scoreDrift: number | null;
}

/** Without counts, a column has one bin beside that of its missing values. */
const PRESENT_OR_MISSING: Binning = { size: 2 };

function compare(column: Column, stored: Histogram | undefined, weighting: Weighting): ColumnDrift {
  const codes = column.type === 'number' ? column.spec?.special : undefined;
  const binning = stored ? binningOf(stored) : { ...PRESENT_OR_MISSING, bins: codes?.map(() => 0) };
  const counts = countBins(binRows(column, binning), binning.size, weighting);
  const lastShare = (own: readonly number[]): number => own.at(-1)! / sumOf(own);
  return {
    column: column.name,
    psi: stored ? stabilityIndex(stored.counts, counts) : null,
    missing: lastShare(counts),
    missingInTraining: stored ? lastShare(stored.counts) : null,
  };
}

/** An edit leaves the columns' histograms true, but not the score's. */
export function measureDrift(
  model: Model,
  { columns }: Frame,
  scores: readonly Float64Array[],
  weighting: Weighting,
): Drift {
  const { histograms } = model.training;
  const storedFor = ({ name }: Column): Histogram | undefined =>
    histograms?.columns.find(({ column }) => column === name);
  return {
    drift: columns.map((column) => compare(column, storedFor(column), weighting)),
    scoreDrift:
      histograms && !isEdited(model)
        ? compare(scoreColumn(model.output, scores), histograms.score, weighting).psi
        : null,
  };
}
