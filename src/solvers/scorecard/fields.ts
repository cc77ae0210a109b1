/** Packs the rows for the kernel: a field gives each row a code below 16, which settles several items at once. */
import type { ScorecardProblem } from './problem.js';

const CODES = 16;
/** The kernel has a bit for each item of a field. */
const MOST_ITEMS = 30;

export interface PackedRows {
  /** The rows that have weight, padded with empty ones to a multiple of 16. */
  readonly positives: Float64Array;
  readonly negatives: Float64Array;
  /** For each field, each row's code. */
  readonly codes: readonly Uint8Array[];
  /** For each item, its field, and a bit for each code at which it holds. */
  readonly fieldOf: Int32Array;
  readonly truthOf: Int32Array;
}

interface Field {
  readonly codes: Uint8Array;
  readonly items: readonly { readonly item: number; readonly truth: number }[];
}

/** For each column, its items by rising bin. */
export function itemsByColumn({ columns, items }: ScorecardProblem): number[][] {
  const lists = columns.map((): number[] => []);
  items.forEach(({ column }, item) => lists[column].push(item));
  return lists.map((list) => list.sort((a, b) => items[a].bin - items[b].bin));
}

/** A bin past the end of the table gets its last code. */
function lookUpRows(lookup: Uint8Array, bins: Int32Array, rows: Int32Array, padded: number): Uint8Array {
  const codes = new Uint8Array(padded);
  for (let at = 0; at < rows.length; at++) codes[at] = lookup[Math.min(bins[rows[at]], lookup.length - 1)];
  return codes;
}

/** A field of at most 15 items of one column. The code is 0 where none holds. */
function fieldFor(
  problem: ScorecardProblem,
  own: readonly number[],
  rows: Int32Array,
  padded: number,
): Field {
  const { bins, isOrdered } = problem.columns[problem.items[own[0]].column];
  const edges = [...new Set(own.map((item) => problem.items[item].bin))];
  const beyond = edges[edges.length - 1] + 1;
  const lookup = new Uint8Array(beyond + 1);
  edges.forEach((bin, at) => lookup.fill(at + 1, bin, isOrdered ? undefined : bin + 1));
  const codes = lookUpRows(lookup, bins, rows, padded);
  const size = edges.length + 1;
  const items = own.map((item) => {
    const bit = 1 << lookup[problem.items[item].bin];
    return { item, truth: isOrdered ? (1 << size) - bit : bit };
  });
  return { codes, items };
}

/** Two fields as one, if few enough pairs of their codes occur. */
function joined(one: Field, other: Field): Field | undefined {
  if (one.items.length + other.items.length > MOST_ITEMS) return undefined;
  const lookup = new Int8Array(CODES * CODES).fill(-1);
  const pairs: number[] = [];
  const codes = new Uint8Array(one.codes.length);
  for (let row = 0; row < codes.length; row++) {
    const pair = CODES * one.codes[row] + other.codes[row];
    if (lookup[pair] < 0) lookup[pair] = pairs.push(pair) - 1;
    if (pairs.length > CODES) return undefined;
    codes[row] = lookup[pair];
  }
  const recoded = ({ items }: Field, shift: number): Field['items'] =>
    items.map(({ item, truth }) => ({
      item,
      truth: pairs.reduce((bits, pair, code) => bits | (((truth >> ((pair >> shift) & 15)) & 1) << code), 0),
    }));
  return { codes, items: [...recoded(one, 4), ...recoded(other, 0)] };
}

export function packRows(problem: ScorecardProblem): PackedRows {
  const { labels, weights, items } = problem;
  const all = new Int32Array(weights.length);
  let length = 0;
  for (let row = 0; row < weights.length; row++) if (weights[row] > 0) all[length++] = row;
  const rows = all.subarray(0, length);
  const padded = 16 * Math.max(Math.ceil(length / 16), 1);
  const [positives, negatives] = [new Float64Array(padded), new Float64Array(padded)];
  rows.forEach((row, at) => ((labels[row] ? positives : negatives)[at] = weights[row]));

  const fields: Field[] = [];
  for (const own of itemsByColumn(problem)) {
    for (let start = 0; start < own.length; start += CODES - 1) {
      const field = fieldFor(problem, own.slice(start, start + CODES - 1), rows, padded);
      const both = fields.length > 0 ? joined(fields[fields.length - 1], field) : undefined;
      if (both) fields[fields.length - 1] = both;
      else fields.push(field);
    }
  }
  const [fieldOf, truthOf] = [new Int32Array(items.length), new Int32Array(items.length)];
  fields.forEach((field, at) => {
    for (const { item, truth } of field.items) [fieldOf[item], truthOf[item]] = [at, truth];
  });
  return { positives, negatives, codes: fields.map(({ codes }) => codes), fieldOf, truthOf };
}
