/**
 * A scorecard's loss, from its rules and its training rows, with no code of the solver. For items x_i with whole points
 * p_i, the log odds are f = offset + scale × Σ p_i x_i, and
 *
 *   loss = (Σ_j w_j logloss(f_j, y_j) + ½ Σ_i (scale × p_i)²) / Σ_j w_j.
 *
 * The same bands can be written in several sets of items, and a card has the loss of the cheapest that its proof allows.
 */
import { counted, mention } from '../../core/words.js';
import type { Dataset } from '../../data/dataset.js';
import type { Rule } from '../../model/schema.js';
import { columnsOf } from '../../model/unit.js';
import { recount } from '../../verify/recount.js';
import { isBandRule, type Rules } from '../../model/bands.js';
import type { BinnedColumn, ItemSet } from './items.js';
import { softplus } from '../../core/numeric/softplus.js';

/** One way of writing some bands: its number of items, the sum of the squares of their points, and the largest of those. */
interface Form {
  readonly items: number;
  readonly squares: number;
  readonly largest: number;
  /** Whether the proof lists all its items. */
  readonly isListed: boolean;
}

/** Rows that have the same total, or the same items, with the weight of the negative ones and of the positive ones. */
export interface Group {
  readonly total: number;
  readonly negative: number;
  readonly positive: number;
}

/** Each row's total under some rules. */
export type Adder = (rules: Rules) => ArrayLike<number>;

/** It shares no code with the scorer, and is many times slower. */
export function recounter(dataset: Dataset): Adder {
  return (rules) => recount(rules, dataset).totals.map(([total]) => total);
}

/** Few of a category's whole points are tried as its base where they span more than this. */
const MOST_BASES = 2000;

function groupByTotal(
  totals: ArrayLike<number>,
  { labels, weights }: Pick<ItemSet, 'labels' | 'weights'>,
): Group[] {
  const sums = new Map<number, [number, number]>();
  for (let row = 0; row < labels.length; row++) {
    let own = sums.get(totals[row]);
    if (!own) sums.set(totals[row], (own = [0, 0]));
    own[labels[row]] += weights[row];
  }
  return Array.from(sums, ([total, [negative, positive]]) => ({ total, negative, positive }));
}

/** `squares` is Σ p_i². */
export function meanLoss(groups: readonly Group[], squares: number, offset: number, scale: number): number {
  let [sum, weight] = [(scale ** 2 * squares) / 2, 0];
  for (const { total, negative, positive } of groups) {
    const odds = offset + scale * total;
    sum += negative * softplus(odds) + positive * softplus(-odds);
    weight += negative + positive;
  }
  return sum / weight;
}

/** The offset and the scale with the least loss, by Newton's method with halved steps. The scale may come out negative. */
export function calibrate(
  groups: readonly Group[],
  squares: number,
): { offset: number; scale: number; loss: number } {
  let best = { offset: 0, scale: 0, loss: meanLoss(groups, squares, 0, 0) };
  for (let round = 0; round < 200; round++) {
    const { offset, scale } = best;
    // The gradient (g) and the Hessian (h) in the offset (o) and the scale (s).
    let [go, gs, hoo, hos, hss] = [0, scale * squares, 0, 0, squares || 1];
    for (const { total, negative, positive } of groups) {
      const [risk, rest] = [1, -1].map((sign) => 1 / (1 + Math.exp(-sign * (offset + scale * total))));
      const [slope, curvature] = [negative * risk - positive * rest, (negative + positive) * risk * rest];
      [go, gs, hoo, hos, hss] = [
        go + slope,
        gs + slope * total,
        hoo + curvature,
        hos + curvature * total,
        hss + curvature * total ** 2,
      ];
    }
    const scaleStep = (gs - (hos / hoo) * go) / (hss - (hos / hoo) * hos);
    const offsetStep = (go - hos * scaleStep) / hoo;
    let next = best;
    for (let share = 1; share > 1e-9 && next === best; share /= 2) {
      const tried = { offset: offset - share * offsetStep, scale: scale - share * scaleStep };
      const loss = meanLoss(groups, squares, tried.offset, tried.scale);
      if (loss < best.loss) next = { ...tried, loss };
    }
    if (next === best) break;
    best = next;
  }
  return best;
}

function formFrom(steps: readonly (readonly [points: number, isListed: boolean])[]): Form {
  const used = steps.filter(([points]) => points !== 0);
  return {
    items: used.length,
    squares: used.reduce((sum, [points]) => sum + points ** 2, 0),
    largest: used.reduce((most, [points]) => Math.max(most, Math.abs(points)), 0),
    isListed: used.every(([, isListed]) => isListed),
  };
}

/**
 * The points of each bin that has rows. Undefined if the rows of a bin differ. With `states`, it counts only the rows
 * that have a number or, with `isNumber` false, the others.
 */
function pointsByBin(
  { bins, cuts, levels }: BinnedColumn,
  points: ArrayLike<number>,
  states?: Int32Array,
  isNumber = true,
): Map<number, number> | undefined {
  const found = new Map<number, number>();
  const byBin = new Float64Array(levels?.length ?? cuts!.length + 1).fill(NaN);
  for (let row = 0; row < bins.length; row++) {
    if (byBin[bins[row]] === points[row] || (states && (states[row] === 0) !== isNumber)) continue;
    if (found.has(bins[row])) return undefined;
    found.set(bins[row], (byBin[bins[row]] = points[row]));
  }
  return found;
}

/** The ways of writing one column's points, given those of each row. Empty if an edge parts the rows of a bin. */
function columnForms({ columns, items }: ItemSet, name: string, points: ArrayLike<number>): Form[] {
  const [main, states] = [...columns.keys()].filter((column) => columns[column].name === name);
  const listed = new Set(
    items.filter(({ column }) => columns[column].name === name).map(({ column, bin }) => `${column} ${bin}`),
  );
  const byBin = pointsByBin(columns[main], points, columns[states]?.bins);
  if (!byBin) return [];
  const bins = [...byBin.keys()].sort((a, b) => a - b);
  if (columns[main].isOrdered) {
    // A bin without numbers has no rows of its own, so the step over it may be taken at any of its edges.
    const isCut = (low: number, high: number): boolean =>
      Array.from({ length: high - low }, (_, at) => `${main} ${high - at}`).some((key) => listed.has(key));
    const steps = bins
      .slice(1)
      .map((bin, at) => [byBin.get(bin)! - byBin.get(bins[at])!, isCut(bins[at], bin)] as const);
    const byState =
      states === undefined ? [] : [...pointsByBin(columns[states], points, columns[states].bins, false)!];
    const own = byState.map(
      ([state, value]) =>
        [
          value - (byBin.get(columns[states].joins![state]) ?? byState[0][1]),
          listed.has(`${states} ${state}`),
        ] as const,
    );
    return [formFrom([...steps, ...own])];
  }
  const values = [...new Set(byBin.values())];
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const bases =
    most - least > MOST_BASES ? values : Array.from({ length: most - least + 1 }, (_, at) => least + at);
  return bases.map((base) =>
    formFrom(bins.map((bin) => [byBin.get(bin)! - base, listed.has(`${main} ${bin}`)])),
  );
}

/** The least Σ p_i² of one form for each column, within a number of items. */
function leastSquares(forms: readonly (readonly Form[])[], most: number): number {
  let byCount = [0];
  for (const own of forms) {
    const next: number[] = [];
    byCount.forEach((before, count) => {
      for (const { items, squares } of own)
        next[count + items] = Math.min(next[count + items] ?? Infinity, before + squares);
    });
    byCount = next;
  }
  return Math.min(...byCount.filter((_, count) => count <= most));
}

export interface Cheapest {
  /** Σ p_i² of the cheapest form that the proof allows or, if there is none, of one with the fewest items. */
  readonly squares: number;
  readonly items: number;
  /** Why there is none, each to follow "because". */
  readonly violations: string[];
}

function cheapestForm(
  { rules }: Rules,
  addUp: Adder,
  set: ItemSet,
  { maxRules = Infinity, points: most = Infinity }: { maxRules?: number; points?: number },
): Cheapest {
  const violations: string[] = [];
  const plainForm = (own: readonly Rule[]): Form => formFrom(own.map(({ weights }) => [weights[0], false]));
  const [banded, pairs] = [true, false].map((isBand) => rules.filter((rule) => isBandRule(rule) === isBand));
  if (pairs.length > 0) violations.push('it has a rule that is no band of one column');
  const forms = columnsOf(banded).map((name) => {
    const own = banded.filter((rule) => columnsOf([rule])[0] === name);
    const all = columnForms(set, name, addUp({ intercept: [0], rules: own }));
    const listed = all.filter(({ isListed }) => isListed);
    const allowed = listed.filter(({ largest }) => largest <= most);
    if (listed.length === 0)
      violations.push(`its bands of ${mention(name)} are not made of the listed items`);
    else if (allowed.length === 0)
      violations.push(`it has a step of more than ${counted(most, 'point')} in ${mention(name)}`);
    return [allowed, listed, all, [plainForm(own)]].find(({ length }) => length > 0)!;
  });
  forms.push([plainForm(pairs)]);
  const items = forms.reduce((sum, own) => sum + Math.min(...own.map((form) => form.items)), 0);
  if (items > maxRules) violations.push(`it has ${counted(items, 'item')}, and the proof allows ${maxRules}`);
  return { squares: leastSquares(forms, violations.length > 0 ? items : maxRules), items, violations };
}

/** All that a card's loss depends on, beside its offset and its scale. */
export function weighCard(
  card: Rules,
  dataset: Dataset,
  set: ItemSet,
  limits: { maxRules?: number; points?: number },
  addUp = recounter(dataset),
): Cheapest & { groups: Group[] } {
  return { ...cheapestForm(card, addUp, set, limits), groups: groupByTotal(addUp(card), set) };
}
