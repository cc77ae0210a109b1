/** The weighted covariances of a card's possible items with a teacher's scores and, on demand, with each other. */
import { addMultiple, sumOf, weightedSum } from '../../core/numeric/sums.js';
import type { Scores } from '../network/teacher-scores.js';
import type { Item } from '../scorecard/items.js';
import type { Histograms, PoolColumn } from './histograms.js';

/** The items that a card may have. */
export interface Pool {
  readonly columns: readonly PoolColumn[];
  readonly items: readonly Item[];
  /** Those of the columns, in their order: of the table's own, and then of any pairs. */
  readonly histograms: readonly Histograms[];
}

/** What a card is fitted to by least squares. A row that is held out has weight 0. */
export interface Targets {
  readonly values: Scores;
  /** In rows, as is the ridge. */
  readonly weights: Float64Array;
  readonly ridge: number;
  /** The part of the histograms that has the rows held out, if any are. */
  readonly heldOut?: number;
}

/** Some values less their mean, times the weights, and the weighted sum of their squares. */
function weighDeviations(
  values: Float64Array,
  mean: number,
  weights: Float64Array,
): { weighted: Float64Array; squares: number } {
  const weighted = new Float64Array(values.length);
  let squares = 0;
  for (let row = 0; row < values.length; row++) {
    weighted[row] = weights[row] * (values[row] - mean);
    squares += weighted[row] * (values[row] - mean);
  }
  return { weighted, squares };
}

/** Every covariance is a sum over the rows, and not a mean. */
export class Moments {
  /** The sum of the weights. */
  readonly total: number;
  /** The share of the weight that each item ticks, and each item's variance. */
  readonly shares: Float64Array;
  readonly variances: Float64Array;
  /** For each score: its mean, and its covariance with each item. */
  readonly means: number[] = [];
  readonly products: Float64Array[] = [];
  /** The variances of the scores, added up. */
  readonly spread: number = 0;
  readonly #known = new Map<number, Float64Array>();

  constructor(
    readonly pool: Pool,
    readonly targets: Targets,
  ) {
    const { values, weights } = targets;
    const total = (this.total = sumOf(weights));
    this.shares = this.#sumItems(({ all }) => all).map((sum) => sum / total);
    this.variances = this.shares.map((share) => total * share * (1 - share));
    for (const own of values) {
      const mean = weightedSum(own, weights) / total;
      const { weighted, squares } = weighDeviations(own, mean, weights);
      this.spread += squares;
      this.means.push(mean);
      this.products.push(this.#sumItems((histograms) => histograms.sum(weighted)));
    }
  }

  /** The covariance of one item with each. */
  covariances(item: number): Float64Array {
    const known = this.#known.get(item);
    if (known) return known;
    const { pool, shares } = this;
    const { column, bin } = pool.items[item];
    const sums = this.#sumItems((histograms) => histograms.ticked(pool.columns[column], bin));
    addMultiple(sums, -this.total * shares[item], shares);
    this.#known.set(item, sums);
    return sums;
  }

  /** For each item, what it ticks of a histogram, on the rows that are not held out. */
  #sumItems(take: (histograms: Histograms) => Float64Array): Float64Array {
    const { items, histograms } = this.pool;
    const byColumn = histograms.flatMap((own) => own.byColumn(take(own), this.targets.heldOut));
    const sums = new Float64Array(items.length);
    for (let at = 0; at < sums.length; at++) sums[at] = byColumn[items[at].column][items[at].bin];
    return sums;
  }
}
