/**
 * Stepwise ridge regression on a pool of items. It keeps the regression of every item on the chosen ones, as the sweep
 * operator does, so the exact gain of any addition or exchange takes no pass over the rows.
 */
import { pickRows } from '../../core/numeric/rows.js';
import { addMultiple } from '../../core/numeric/sums.js';
import type { Moments } from './moments.js';
import { TUNING } from './tuning.js';

/** A card with real weights. */
export interface Fit {
  /** Indexes into the pool. */
  readonly items: readonly number[];
  /** By score, and for the weights then by place in `items`. */
  readonly intercept: readonly number[];
  readonly weights: readonly (readonly number[])[];
}

/** An item to add, after the one at the place `out` has left, if that is not -1. */
interface Move {
  readonly item: number;
  readonly out: number;
  readonly gain: number;
}

function addProducts(sums: Float64Array, factor: number, first: Float64Array, second: Float64Array): void {
  for (let at = 0; at < sums.length; at++) sums[at] += factor * first[at] * second[at];
}

export class Subset {
  readonly items: number[] = [];
  /** By score and place. */
  readonly #weights: number[][];
  /** The inverse of the chosen items' covariances, and for each of them its coefficient in the regression of every item. */
  readonly #inverse: number[][] = [];
  readonly #coefficients: Float64Array[] = [];
  /** What the chosen items leave of each item's variance, and of its covariance with each score. */
  readonly #variances: Float64Array;
  readonly #products: Float64Array[];
  readonly #signs: Float64Array;
  readonly #columns: Int32Array;
  readonly #leastGain: number;

  constructor(
    private readonly moments: Moments,
    private readonly mostPairs: number,
  ) {
    this.#weights = moments.products.map(() => []);
    this.#variances = moments.variances.map((variance) => variance + moments.targets.ridge);
    this.#products = moments.products.map((own) => own.slice());
    this.#signs = Float64Array.from(moments.pool.items, ({ sign }) => sign);
    this.#columns = Int32Array.from(moments.pool.items, ({ column }) => column);
    this.#leastGain = Math.min(TUNING.card.leastGain, TUNING.card.leastRows / moments.total) * moments.spread;
  }

  get fit(): Fit {
    const { items, moments } = this;
    const weights = this.#weights.map((own) => [...own]);
    const intercept = weights.map((own, s) =>
      own.reduce((rest, weight, at) => rest - weight * moments.shares[items[at]], moments.means[s]),
    );
    return { items: [...items], intercept, weights };
  }

  /** Adds the best item, and then exchanges items while that gains. False if no item is worth adding. */
  grow(): boolean {
    const addition = this.#bestAfter(-1, this.#worths());
    if (!(addition.gain > this.#leastGain)) return false;
    this.#make(addition);
    for (let swap = 0; swap < TUNING.card.swaps && this.items.length <= TUNING.card.swapsUpTo; swap++) {
      const worths = this.#worths();
      let best = { item: -1, out: -1, gain: this.#leastGain };
      for (let out = 0; out < this.items.length; out++) {
        const move = this.#bestAfter(out, worths);
        if (move.gain > best.gain) best = move;
      }
      if (best.item < 0) break;
      this.#make(best);
    }
    return true;
  }

  /** The share with which each item's gain counts. It is 0 for an item that cannot be added. */
  #worths(): Float64Array {
    const { columns, items } = this.moments.pool;
    const used = this.items.map((item) => columns[items[item].column]);
    const isFull = used.filter(({ isPair }) => isPair).length >= this.mostPairs;
    const inputs = new Set(used.map(({ input }) => input));
    const byColumn = Float64Array.from(columns, ({ input, isPair }) =>
      isPair ? +!isFull * TUNING.pairs.worth : inputs.has(input) ? 1 : TUNING.card.newColumn,
    );
    const worths = pickRows(byColumn, this.#columns);
    for (const item of this.items) worths[item] = 0;
    return worths;
  }

  #bestAfter(out: number, worths: Float64Array): Move {
    const [variances, products, signs] = [this.#variances, this.#products, this.#signs];
    // With nothing leaving, any row will do for the coefficients, as it counts with 0.
    const coefficients = this.#coefficients[out] ?? variances;
    const pivot = out < 0 ? 0 : 1 / this.#inverse[out][out];
    const freed = Float64Array.from(this.#weights, (own) => (out < 0 ? 0 : own[out] * pivot));
    let best = -1;
    let most = 0;
    for (let item = 0; item < worths.length; item++) {
      let squares = 0;
      for (let s = 0; s < freed.length; s++) {
        const product = products[s][item] + coefficients[item] * freed[s];
        if (signs[item] * product >= 0) squares += product * product;
      }
      const gain =
        worths[item] > 0 ? (worths[item] * squares) / (variances[item] + pivot * coefficients[item] ** 2) : 0;
      // Of items that are equal but for rounding, the first stays.
      if (gain > most * (1 + 1e-9)) {
        best = item;
        most = gain;
      }
    }
    const cost = out < 0 ? 0 : freed.reduce((sum, own) => sum + (own * own) / pivot, 0);
    return { item: best, out, gain: most - cost };
  }

  /** An item whose weight comes to break a monotone column leaves too. */
  #make({ item, out }: Move): void {
    if (out >= 0) this.#drop(out);
    this.#add(item);
    const findWrong = (): number =>
      this.items.findIndex((own, at) => this.#signs[own] * this.#weights[0][at] < 0);
    for (let wrong = findWrong(); wrong >= 0; wrong = findWrong()) this.#drop(wrong);
  }

  #add(item: number): void {
    const { items, moments } = this;
    const variance = this.#variances[item];
    const shares = this.#coefficients.map((own) => own[item]);
    const left = moments.covariances(item).slice();
    items.forEach((other, at) => {
      addMultiple(left, -shares[at], moments.covariances(other));
      left[other] -= shares[at] * moments.targets.ridge;
    });
    left[item] = variance;
    const row = new Float64Array(left.length);
    addMultiple(row, 1 / variance, left);
    addProducts(this.#variances, -1, left, row);
    this.#weights.forEach((weights, s) => {
      const product = this.#products[s][item];
      addMultiple(this.#products[s], -product, row);
      for (let at = 0; at < shares.length; at++) weights[at] -= (shares[at] * product) / variance;
      weights.push(product / variance);
    });
    shares.forEach((share, at) => {
      addMultiple(this.#coefficients[at], -share, row);
      const own = this.#inverse[at];
      for (let other = 0; other < shares.length; other++) own[other] += (share * shares[other]) / variance;
      own.push(-share / variance);
    });
    this.#inverse.push([...shares.map((share) => -share / variance), 1 / variance]);
    this.#coefficients.push(row);
    items.push(item);
  }

  #drop(place: number): void {
    this.items.splice(place, 1);
    const [row] = this.#coefficients.splice(place, 1);
    const [links] = this.#inverse.splice(place, 1);
    const [pivot] = links.splice(place, 1);
    addProducts(this.#variances, 1 / pivot, row, row);
    this.#weights.forEach((weights, s) => {
      const [weight] = weights.splice(place, 1);
      addMultiple(this.#products[s], weight / pivot, row);
      for (let at = 0; at < links.length; at++) weights[at] -= (links[at] * weight) / pivot;
    });
    links.forEach((link, at) => {
      addMultiple(this.#coefficients[at], -link / pivot, row);
      const own = this.#inverse[at];
      own.splice(place, 1);
      for (let other = 0; other < links.length; other++) own[other] -= (link * links[other]) / pivot;
    });
  }
}
