/**
 * Synthetic rows, on which the student asks the teacher what it would say. A small table's own rows leave so
 * much room between them that a student could match the teacher on all of them and differ everywhere else.
 *
 * Each is a real row moved part of the way to a nearby one (mixup), with every cell taken
 * from some real row, so that it holds no value that the table lacks.
 */
import { randomStream, type Random } from '../../numeric/random.js';
import type { Feature } from './features.js';
import type { Problem } from './problem.js';
import { allocate, floatsAt } from './workspace.js';

/** The student sees about this many rows, but at most so many for each real one. */
const WANTED_ROWS = 4000;
const MOST_COPIES = 12;

/** A row moves towards the nearest of this many random rows, by at most this share of the way. */
const CANDIDATES = 16;
const REACH = 0.4;

/** The most that one number adds to a distance, in standard deviations. A blank or another level adds 1. */
const FAR = 3;

const STREAM = 7002;

/** The real and the synthetic rows together. */
export function studentRows(rows: number): number {
  return rows * Math.max(1, Math.min(Math.round(WANTED_ROWS / rows), MOST_COPIES));
}

/** For each synthetic row, the real row that it moves towards. It starts from the row at its index modulo n. */
function* partnersOf(
  { space, features, dataset }: Problem,
  count: number,
  random: Random,
): Generator<void, Int32Array> {
  const n = dataset.rows;
  const others = new Int32Array(count * CANDIDATES).map(
    (_, at) => (Math.floor(at / CANDIDATES) + 1 + Math.floor(random() * (n - 1))) % n,
  );
  const distances = new Float32Array(others.length);
  for (const feature of features) {
    const isNumber = feature.type === 'number';
    const { codes } = feature.fine;
    const values = isNumber
      ? floatsAt(space, feature.standardised, n)
      : Float32Array.from(space.bytes.subarray(codes, codes + n));
    const most = isNumber ? FAR : 1;
    for (let row = 0, at = 0; row < count; row++) {
      const own = values[row % n];
      for (const end = at + CANDIDATES; at < end; at++) {
        const distance = Math.abs(own - values[others[at]]);
        distances[at] += distance < most ? distance : distance >= most ? most : 1;
      }
    }
    yield;
  }
  return new Int32Array(count).map((_, row) => {
    let nearest = row * CANDIDATES;
    for (let at = nearest; at < (row + 1) * CANDIDATES; at++)
      if (distances[at] < distances[nearest]) nearest = at;
    return others[nearest];
  });
}

/** Picks the real row whose cell stands for the point a `share` of the way between those of two others. */
type Donor = (from: number, to: number, share: number) => number;

/** A number is rounded at random to one of the two real values beside it. A level or a blank is one end's. */
function donorOf({ space, dataset }: Problem, feature: Feature, random: Random): Donor {
  const either: Donor = (from, to, share) => (random() < share ? to : from);
  if (feature.type === 'category') return either;
  const values = floatsAt(space, feature.standardised, dataset.rows);
  const order = Int32Array.from(values.keys())
    .filter((row) => !Number.isNaN(values[row]))
    .sort((a, b) => values[a] - values[b]);
  return (from, to, share) => {
    const wanted = values[from] + share * (values[to] - values[from]);
    if (Number.isNaN(wanted)) return either(from, to, share);
    let [low, high] = [0, order.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (values[order[middle]] <= wanted) low = middle;
      else high = middle;
    }
    const [below, above] = [order[low], order[high]];
    return either(below, above, (wanted - values[below]) / (values[above] - values[below]));
  };
}

/** The problem with its synthetic rows filled in, and targets of its own, which start at 0. */
export function* withSynthetic(problem: Problem): Generator<void, Problem> {
  const { space, features, dataset, settings, outputs } = problem;
  const n = dataset.rows;
  const count = studentRows(n) - n;
  const random = randomStream(settings.seed, STREAM);
  const partners = yield* partnersOf(problem, count, random);
  const shares = new Float64Array(count).map(() => REACH * random());
  for (const feature of count > 0 ? features : []) {
    const donor = donorOf(problem, feature, random);
    const { bytes, floats } = space;
    for (let at = 0; at < count; at++) {
      const from = donor(at % n, partners[at], shares[at]);
      bytes[feature.fine.codes + n + at] = bytes[feature.fine.codes + from];
      if (feature.type === 'category') continue;
      bytes[feature.coarse.codes + n + at] = bytes[feature.coarse.codes + from];
      floats[feature.standardised / 4 + n + at] = floats[feature.standardised / 4 + from];
    }
    yield;
  }
  const weights = new Float64Array(n + count).map((_, row) => problem.weights[row % n]);
  return { ...problem, rows: space.rows, weights, targets: allocate(space, 4 * outputs * space.rows) };
}
