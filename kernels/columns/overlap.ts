// Where a rounded rule's sums mix the two sides of the exact rule. See src/search/cut.ts.
import { Span } from '../search/memory';

/** After `findOverlap`: the nearest sums below and above the overlap. */
export let below: f64 = 0;
export let above: f64 = 0;

/** Gives each row's sum of the terms, less and plus `margin` times the sum of their sizes. `values` is by term. */
export function sumIntervals(
  values: Span<f64>,
  coefficients: Span<f64>,
  terms: i32,
  rows: i32,
  margin: f64,
  low: Span<f64>,
  high: Span<f64>,
): void {
  for (let row = 0; row < rows; row++) {
    let sum: f64 = 0;
    let size: f64 = 0;
    for (let term = 0; term < terms; term++) {
      const product = coefficients[term] * values[term * rows + row];
      sum += product;
      size += abs(product);
    }
    low[row] = size < Infinity ? sum - margin * size : -Infinity;
    high[row] = size < Infinity ? sum + margin * size : Infinity;
  }
}

/**
 * Lists the rows that are neither below every firing row nor above every quiet one, or with `takesAll` every row.
 * Returns their number.
 */
export function findOverlap(
  fires: Span<u8>,
  low: Span<f64>,
  high: Span<f64>,
  rows: i32,
  takesAll: bool,
  zone: Span<i32>,
): i32 {
  let lowestFiring: f64 = takesAll ? -Infinity : Infinity;
  let highestQuiet = -lowestFiring;
  for (let row = 0; row < rows; row++) {
    if (low[row] < lowestFiring && fires[row]) lowestFiring = low[row];
    if (high[row] > highestQuiet && !fires[row]) highestQuiet = high[row];
  }
  below = -Infinity;
  above = Infinity;
  let count = 0;
  for (let row = 0; row < rows; row++) {
    if (high[row] < lowestFiring) {
      if (high[row] > below) below = high[row];
    } else if (low[row] > highestQuiet) {
      if (low[row] < above) above = low[row];
    } else zone[count++] = row;
  }
  return count;
}
