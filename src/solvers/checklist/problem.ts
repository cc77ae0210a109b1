/** What a search for a checklist is asked, which checklists it admits, and which of two is better. */
import { arrangeItems } from './axis.js';
import { checkRoom, buildForest, type Forest } from './forest.js';
import type { Binned, Item } from './items.js';
import { packRows, type Costs, type Packed } from './rows.js';

export interface Column {
  readonly input: number;
  /** The rank of each packed row's bin, from 0 for a missing number, and the number of ranks. */
  readonly bins: Int32Array;
  readonly count: number;
  readonly isNumeric: boolean;
  /** Its number of levels, if that is three or more. Any other column has at most one item. */
  readonly levels: number;
}

/** Plain data, so that it can be sent to a worker. */
export interface Problem {
  readonly items: readonly Item[];
  readonly packed: Packed;
  readonly forest: Forest;
  /** The most items. */
  readonly size: number;
  readonly columns: readonly Column[];
  /** The inputs that must have an item, and sets of inputs of which a checklist may not use the whole. */
  readonly required: readonly number[];
  readonly excludedSets: readonly (readonly number[])[];
  /** Under a recall constraint, the most cost of positives that may be missed. */
  readonly spare?: bigint;
}

const NO_BINS = new Int32Array(0);

export function buildProblem(
  binned: readonly Binned[],
  costs: Costs,
  size: number,
  required: readonly number[],
): Problem {
  const items = binned.flatMap(({ families }) => families.flat());
  const packed = packRows(binned, costs);
  checkRoom(items.length, packed.rows.length);
  const arranged = binned.map((column) => (column.families.length > 0 ? arrangeItems(column) : undefined));
  const columns = binned.map(({ input, bins, cuts, families }, column): Column => {
    const own = arranged[column];
    return {
      input,
      bins: own ? packed.rows.map((row) => own.rankOf(bins[row])) : NO_BINS,
      count: own?.ranks ?? 0,
      isNumeric: !!cuts,
      levels: !cuts && families.length > 1 ? families[0].length : 0,
    };
  });
  const forest = buildForest(binned, arranged, packed, required, size);
  return { items, packed, forest, size, columns, required, excludedSets: [], spare: costs.spare };
}

/** The cost of all packed rows, which no loss exceeds. */
export function totalCost({ packed }: Problem): bigint {
  return packed.costs.reduce((sum, cost) => sum + cost, 0n);
}

/** "At least `needed` of these items". With no items, it always fires if `needed` is 0 and never if it is 1. */
export interface Checklist {
  /** Rising. */
  readonly items: readonly number[];
  readonly needed: number;
}

/** A checklist with its costs on the packed rows. */
export interface Counted extends Checklist {
  readonly loss: bigint;
  readonly misses: bigint;
}

/** Ties go to fewer items, then to fewer misses, then to earlier items, then to the lower count. */
export function beats(a: Counted, b: Counted | undefined): boolean {
  if (!b) return true;
  const [x, y] = [a, b].map(({ loss, misses, items, needed }) => [
    loss,
    items.length,
    misses,
    ...items,
    needed,
  ]);
  const place = x.findIndex((value, at) => value !== y[at]);
  return place >= 0 && x[place] < y[place];
}

/** No level is used twice, and no category is given all of its levels alike, which would only add a constant. */
export function isAdmitted(
  { items, columns, required, excludedSets }: Problem,
  chosen: readonly number[],
): boolean {
  const all = chosen.map((item) => items[item]);
  const uses = (input: number): boolean => all.some((item) => columns[item.column].input === input);
  const isReal = ({ column, bin, negated }: Item): boolean => {
    const own = all.filter((item) => item.column === column);
    const { levels } = columns[column];
    if (!levels) return own.length === 1;
    return (
      own.filter((item) => item.bin === bin).length === 1 &&
      own.filter((item) => item.negated === negated).length < levels
    );
  };
  return all.every(isReal) && required.every(uses) && !excludedSets.some((set) => set.every(uses));
}

/** Counts a checklist exactly, apart from the kernel. Undefined if it is not admitted or misses too much. */
export function recount(problem: Problem, { items, needed }: Checklist): Counted | undefined {
  if (!isAdmitted(problem, items)) return undefined;
  const { packed, forest, spare } = problem;
  const starts = items.map((item) => (item + 1) * forest.words);
  let [misses, alarms] = [0n, 0n];
  for (let row = 0; row < packed.rows.length; row++) {
    let right = 0;
    for (const start of starts) right += (forest.planes[start + (row >> 5)] >> row) & 1;
    if (row < packed.positives) misses += right < needed ? packed.costs[row] : 0n;
    else if (items.length - right >= needed) alarms += packed.costs[row];
  }
  if (spare !== undefined && misses > spare) return undefined;
  return {
    items: items.toSorted((a, b) => a - b),
    needed,
    misses,
    loss: spare === undefined ? misses + alarms : alarms,
  };
}
