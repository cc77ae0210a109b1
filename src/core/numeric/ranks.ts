/** Where each value of a column stands among the others. */
import { mix } from './hash.js';
import { sumByBin } from './rows.js';

/** The place of a value in a table with linear probing. A place holds 1 + an index into `found`, or 0 if it is free. */
function findPlace(
  places: Int32Array,
  found: Float64Array,
  values: Float64Array,
  words: Int32Array,
  at: number,
): number {
  const value = values[at];
  const mask = places.length - 1;
  // The bits of 0 and -0 differ.
  let place = value === 0 ? 0 : mix(words[2 * at] + Math.imul(words[2 * at + 1], 0x9e3779b1)) & mask;
  while (places[place] > 0 && found[places[place] - 1] !== value) place = (place + 1) & mask;
  return place;
}

/** Gives each value its index in `found`, which lists them as they first occur. Returns how many are listed. */
function identify(
  values: Float64Array,
  places: Int32Array,
  found: Float64Array,
  indices: Int32Array,
): number {
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  let count = 0;
  for (let at = 0; at < values.length; at++) {
    if (Number.isNaN(values[at])) {
      indices[at] = -1;
      continue;
    }
    const place = findPlace(places, found, values, words, at);
    if (places[place] === 0) {
      found[count] = values[at] + 0;
      places[place] = ++count;
    }
    indices[at] = places[place] - 1;
  }
  return count;
}

function renumber(indices: Int32Array, numbers: Int32Array): void {
  for (let at = 0; at < indices.length; at++) if (indices[at] >= 0) indices[at] = numbers[indices[at]];
}

/**
 * The distinct values, rising, and each row's index among them, or -1 for NaN. Only the distinct values are sorted.
 * For 7, 2, 7 they are 2, 7 and the ranks are 1, 0, 1.
 */
export function rankValues(values: Float64Array): { distinct: Float64Array; ranks: Int32Array } {
  const places = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * values.length + 1)));
  const [found, ranks] = [new Float64Array(values.length), new Int32Array(values.length)];
  const distinct = found.slice(0, identify(values, places, found, ranks)).sort();
  const [indices, byIndex] = [new Int32Array(distinct.length), new Int32Array(distinct.length)];
  identify(distinct, places, found, indices);
  for (let rank = 0; rank < indices.length; rank++) byIndex[indices[rank]] = rank;
  renumber(ranks, byIndex);
  return { distinct, ranks };
}

/** The distinct values of the rows that have weight, rising and without NaN, and the weight on each. */
export function tallyValues(
  values: Float64Array,
  weights: Float64Array,
): { distinct: Float64Array; masses: Float64Array } {
  const { distinct, ranks } = rankValues(values);
  const masses = sumByBin(ranks, weights, distinct.length);
  if (!masses.includes(0)) return { distinct, masses };
  return { distinct: distinct.filter((_, at) => masses[at] > 0), masses: masses.filter(Boolean) };
}
