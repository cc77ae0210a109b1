/** Rules of the form "A and B", where A is a level of a category, and B a level or a cut of another column. */
import { justAbove } from '../../core/numeric/decimal.js';
import { sumByBin } from '../../core/numeric/rows.js';
import { gather } from '../../data/columns/levels.js';
import type { Condition, Unit } from '../../model/schema.js';
import type { BinnedColumn, Item } from '../scorecard/items.js';
import { scoreRows } from './distil.js';
import { Histograms, type PoolColumn } from './histograms.js';
import type { Moments, Pool } from './moments.js';
import type { Fit } from './subset.js';
import type { Table } from './table.js';
import { TUNING } from './tuning.js';

/** Two items. The first is a level. */
export type Pair = readonly [Omit<Item, 'sign'>, Omit<Item, 'sign'>];

/** A pair is a column of the pool. Its bin is 2 where A holds, plus 1 where B does, or else this where B lacks its number. */
const NO_NUMBER = 4;

/** Each row's place among a category's heaviest levels, or else their number, and those levels. */
function rankLevels(
  { bins, size }: PoolColumn,
  weights: Float64Array,
): { places: Int32Array; levels: number[] } {
  const masses = sumByBin(bins, weights, size);
  const levels = [...masses.keys()].sort((a, b) => masses[b] - masses[a]).slice(0, TUNING.pairs.levels);
  const byLevel = new Int32Array(size).fill(levels.length);
  levels.forEach((level, place) => (byLevel[level] = place));
  return { places: gather(new Int32Array(bins.length), byLevel, bins), levels };
}

function addCells(
  sums: Float64Array,
  places: Int32Array,
  width: number,
  bins: Int32Array,
  values: Float64Array,
): void {
  for (let row = 0; row < bins.length; row++) sums[places[row] * width + bins[row]] += values[row];
}

/** The sums of some values by level and by item of another column. The last level stands for all rows, as does the last item. */
function crossSums(places: Int32Array, count: number, other: PoolColumn, values: Float64Array): Float64Array {
  const { bins, size, isOrdered } = other;
  const width = size + 1;
  const sums = new Float64Array((count + 1) * width);
  addCells(sums, places, width, bins, values);
  for (let start = 0; start < sums.length; start += width) {
    for (let bin = size - 1; bin >= 0; bin--) {
      sums[start + size] += sums[start + bin];
      if (isOrdered) sums[start + bin] = sums[start + size];
    }
  }
  for (let at = 0; at < count * width; at++) sums[count * width + (at % width)] += sums[at];
  return sums;
}

/** The level and the bin whose two-by-two table of mean residuals has the strongest interaction. */
function strongestCell(
  masses: Float64Array,
  residuals: readonly Float64Array[],
  { size }: PoolColumn,
  ridge: number,
): { place: number; bin: number; gain: number } {
  const all = masses.length - size - 1;
  let best = { place: 0, bin: 0, gain: 0 };
  for (let start = 0; start < all; start += size + 1) {
    for (let bin = 0; bin < size; bin++) {
      const [both, a, b, whole] = [start + bin, start + size, all + bin, all + size];
      const onBoth = 1 / (masses[both] + ridge);
      const onA = 1 / (masses[a] - masses[both] + ridge);
      const onB = 1 / (masses[b] - masses[both] + ridge);
      const onNeither = 1 / (masses[whole] - masses[a] - masses[b] + masses[both] + ridge);
      let squares = 0;
      for (const sums of residuals) {
        const same = sums[both] * onBoth + (sums[whole] - sums[a] - sums[b] + sums[both]) * onNeither;
        squares += (same - (sums[a] - sums[both]) * onA - (sums[b] - sums[both]) * onB) ** 2;
      }
      const gain = squares / (onBoth + onA + onB + onNeither);
      if (gain > best.gain * (1 + 1e-9)) best = { place: start / (size + 1), bin, gain };
    }
  }
  return best;
}

/** The pairs that explain most of what a card of bands leaves of its targets. The card's own columns are tried first. */
export function* findPairs(
  table: Table,
  { targets }: Moments,
  bands: Fit,
  most: number,
): Generator<void, Pair[]> {
  const { pool, pairable } = table;
  const { values, weights, ridge } = targets;
  const used = bands.items.map((item) => pool.items[item].column).filter((own) => pairable.includes(own));
  const tried = [...new Set([...used, ...pairable])].slice(0, TUNING.pairs.columns);
  const gates = tried.filter((column) => !pool.columns[column].isOrdered);
  if (gates.length === 0 || most === 0) return [];
  const residuals = scoreRows(pool, bands);
  residuals.forEach((own, s) => {
    for (let row = 0; row < own.length; row++) own[row] = weights[row] * (values[s][row] - own[row]);
  });
  const found: { pair: Pair; gain: number }[] = [];
  for (const [index, gate] of gates.entries()) {
    const { places, levels } = rankLevels(pool.columns[gate], weights);
    for (const column of tried.filter((own) => !gates.slice(0, index + 1).includes(own))) {
      const other = pool.columns[column];
      const [masses, ...sums] = [weights, ...residuals].map((own) =>
        crossSums(places, levels.length, other, own),
      );
      const { place, bin, gain } = strongestCell(masses, sums, other, ridge);
      if (gain > 0)
        found.push({
          pair: [
            { column: gate, bin: levels[place] },
            { column, bin },
          ],
          gain,
        });
      yield;
    }
  }
  return found
    .sort((a, b) => b.gain - a.gain)
    .slice(0, most + TUNING.pairs.spare)
    .map(({ pair }) => pair);
}

function pairColumn({ columns }: Table, [a, b]: Pair): PoolColumn {
  const [gate, { bins: other, isOrdered, input }] = [columns[a.column].bins, columns[b.column]];
  const states = columns.find((own) => own.input === input && own.joins)?.bins;
  const bins = new Int32Array(gate.length);
  for (let row = 0; row < bins.length; row++) {
    const holds = isOrdered ? +(other[row] >= b.bin) : +(other[row] === b.bin);
    bins[row] = states?.[row] ? NO_NUMBER : 2 * +(gate[row] === a.bin) + holds;
  }
  return { input: -1, bins, size: NO_NUMBER + 1, isOrdered: false, isPair: true };
}

/** The table's pool, and after its columns one for each pair, with an item for each way that A and B can turn out. */
export function poolWith(table: Table, pairs: readonly Pair[]): Pool {
  const { columns, items, histograms } = table.pool;
  const added = pairs.map((pair) => pairColumn(table, pair));
  const corners = pairs.flatMap((_, at) =>
    [3, 2, 1, 0].map((bin): Item => ({ column: columns.length + at, bin, sign: 0 })),
  );
  return {
    columns: [...columns, ...added],
    items: [...items, ...corners],
    histograms: [...histograms, new Histograms(added, histograms[0].partition)],
  };
}

/** Of two levels, "is not" the one is worded as "is" the other. */
function levelCondition({ name, levels }: BinnedColumn, bin: number, holds: boolean): Condition {
  const isOther = !holds && levels!.length === 2;
  return { column: name, level: levels![isOther ? 1 - bin : bin], negated: !holds && !isOther, join: 'and' };
}

/** The unit that fires in one bin of a pair's column. */
export function pairUnit({ columns }: Table, [a, b]: Pair, corner: number): Unit {
  const [first, other, holds] = [
    levelCondition(columns[a.column], a.bin, corner >= 2),
    columns[b.column],
    corner % 2 === 1,
  ];
  if (!other.cuts)
    return {
      conditions: [first, levelCondition(other, b.bin, holds)],
      terms: [],
      threshold: 0,
      firesOnBlank: false,
    };
  const cut = other.cuts[b.bin - 1];
  return {
    conditions: [first],
    terms: [{ column: other.name, coefficient: holds ? 1 : -1 }],
    threshold: holds ? cut : justAbove(-cut),
    firesOnBlank: false,
  };
}
