/** The items that the default's cards are made of: those of a scorecard. */
import type { Dataset } from '../../data/dataset.js';
import type { Rule } from '../../model/schema.js';
import { signOf, storeConstraints, type StoredConstraints } from '../constraints.js';
import { binOf } from '../cuts/candidates.js';
import type { Settings } from '../options.js';
import { chooseBinning, defaultCuts, tableColumns } from '../scorecard/binning.js';
import { listItems, type ItemSet } from '../scorecard/items.js';
import type { ScorecardProof } from '../scorecard/proof.js';
import { Histograms, partitionRows } from './histograms.js';
import type { Pool } from './moments.js';
import { TUNING } from './tuning.js';

export interface Table extends ItemSet {
  readonly dataset: Dataset;
  /** The cuts and constraints that the items follow from, as a proof stores them. */
  readonly binning: Required<Pick<ScorecardProof, 'cuts' | 'joins'>> & StoredConstraints;
  readonly pool: Pool;
  /** The columns that may be in a rule of the form "A and B". */
  readonly pairable: readonly number[];
}

/** The dataset must have no rows of weight zero. `heldOut` has the rows that each fold holds out. */
export function* prepareTable(
  all: Dataset,
  settings: Settings,
  heldOut: readonly Int32Array[],
): Generator<void, Table> {
  const dataset = tableColumns(all);
  const { factor, fewest, most } = TUNING.card.cuts;
  const quantiles = Math.max(fewest, Math.min(Math.round(factor * Math.sqrt(dataset.rows)), most));
  const parts = [];
  for (const column of dataset.columns) {
    parts.push(chooseBinning({ ...dataset, columns: [column] }, { ...settings, quantiles }, []));
    yield;
  }
  const [cuts, joins] = [parts.flatMap((own) => own.cuts), parts.flatMap((own) => own.joins)];
  const binning = { cuts, joins, ...storeConstraints(settings) };
  const set = listItems(dataset, binning);
  const columns = set.columns.map(({ input, bins, isOrdered, cuts, levels }) => ({
    input,
    bins,
    isOrdered,
    size: levels?.length ?? cuts!.length + 1,
    isPair: false,
  }));
  const pairable = [...new Set(set.items.map(({ column }) => column))].filter((column) => {
    const { name, input, joins } = set.columns[column];
    const own = dataset.columns[input];
    return !joins && !signOf(binning, name) && !(own.type === 'number' && own.solitary);
  });
  yield;
  const histograms = [new Histograms(columns, partitionRows(set.weights, heldOut))];
  return { ...set, dataset, binning, pool: { columns, items: set.items, histograms }, pairable };
}

/** A card's own cuts, and as many of the others as a scorecard usually has. A bound on those takes far less work. */
export function thinCuts({ binning, dataset }: Table, rules: readonly Rule[]): Table['binning'] {
  const before = new Map(binning.cuts.map(({ column, cuts }) => [column, cuts]));
  const after = new Map(
    binning.cuts.map(({ column, cuts }) => {
      const step = Math.ceil(cuts.length / defaultCuts(dataset.rows));
      const isUsed = (cut: number): boolean =>
        rules.some(({ terms, threshold }) => terms[0]?.column === column && threshold === cut);
      return [column, cuts.filter((cut, at) => (at + 1) % step === 0 || isUsed(cut))];
    }),
  );
  const joins = binning.joins.map(({ column, bins }) => ({
    column,
    bins: bins.map((bin) => binOf(after.get(column)!, before.get(column)![bin - 1] ?? -Infinity)),
  }));
  return { ...binning, cuts: Array.from(after, ([column, cuts]) => ({ column, cuts })), joins };
}
