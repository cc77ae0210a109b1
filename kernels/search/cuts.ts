// Which undecided point to cut a cone by. Any choice is correct; a good one ends the search sooner.
import { spend } from './cells';
import { Span, span } from './memory';
import { Ray, valueOn } from './rays';

/** The points that were in doubt where the cones took over. The cones' bit sets index them. */
@unmanaged
export class Patch {
  words: i32;
  planes: Span<usize>;
  weights: Span<i32>;
  points: Span<i32>;
  /** For classify.ts: a power of two above each axis's coordinates, and the points over those, MAX_AXES apart. */
  scales: Span<f64>;
  singles: Span<f32>;
}

export function has(set: Span<u64>, index: i32): bool {
  return ((set[index >> 6] >> (index & 63)) & 1) != 0;
}

const SAMPLE_SIZE = 9;
const sample = span<i32>(SAMPLE_SIZE);
const crossings = span<f64>(SAMPLE_SIZE);

function disputed(a: Ray, b: Ray, undecided: Span<u64>, word: i32): u64 {
  return undecided[word] & ((a.positive[word] & b.negative[word]) | (a.negative[word] & b.positive[word]));
}

function disputes(a: Ray, b: Ray, undecided: Span<u64>, words: i32): i32 {
  let count = 0;
  for (let word = 0; word < words; word++) count += <i32>popcnt(disputed(a, b, undecided, word));
  return count;
}

function farthest(from: Ray, rays: Span<Ray>, rayCount: i32, undecided: Span<u64>, words: i32): Ray {
  let best = from;
  let most = 0;
  for (let index = 0; index < rayCount; index++) {
    const count = disputes(from, rays[index], undecided, words);
    if (count > most) {
      most = count;
      best = rays[index];
    }
  }
  spend(2 * rayCount * words);
  return best;
}

/** Of a sample of the points that change side between two rays, the one that does so in the middle. */
function medianCrossing(patch: Patch, a: Ray, b: Ray, undecided: Span<u64>): i32 {
  const stride = (disputes(a, b, undecided, patch.words) + SAMPLE_SIZE - 1) / SAMPLE_SIZE;
  let size = 0;
  let skip = stride >> 1;
  for (let word = 0; word < patch.words; word++) {
    for (let rest = disputed(a, b, undecided, word); rest; rest &= rest - 1) {
      if (skip-- > 0) continue;
      skip = stride - 1;
      const point = 64 * word + <i32>ctz(rest);
      const plane = patch.planes[point];
      const where = abs(f64x2.extract_lane(valueOn(a, plane), 0) / f64x2.extract_lane(valueOn(b, plane), 0));
      let at = size++;
      for (; at > 0 && crossings[at - 1] > where; at--) {
        crossings[at] = crossings[at - 1];
        sample[at] = sample[at - 1];
      }
      crossings[at] = where;
      sample[at] = point;
    }
  }
  return sample[size >> 1];
}

/** The index of the point to cut by, or -1 if none is undecided. */
export function chooseCut(patch: Patch, rays: Span<Ray>, rayCount: i32, undecided: Span<u64>): i32 {
  let count = 0;
  let heaviest = -1;
  let most = -1;
  let total = 0;
  for (let word = 0; word < patch.words; word++) {
    for (let rest = undecided[word]; rest; rest &= rest - 1) {
      const point = 64 * word + <i32>ctz(rest);
      const size = abs(patch.weights[point]);
      if (size > most) {
        most = size;
        heaviest = point;
      }
      total += size;
      count++;
    }
  }
  spend(count);
  // A point with an eighth of the undecided weight moves the bound more than a balanced cut does.
  if (count == 0 || most >= total >> 3) return heaviest;
  let start = 0;
  while (!has(rays[start].positive, heaviest)) start++;
  const a = farthest(rays[start], rays, rayCount, undecided, patch.words);
  return medianCrossing(patch, a, farthest(a, rays, rayCount, undecided, patch.words), undecided);
}
