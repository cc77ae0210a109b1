/** Seeded random streams. */
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';

/** Each call gives the next number of a stream, uniform on [0, 1). */
export type Random = () => number;

/** MurmurHash3's finaliser: every bit of the input reaches every bit of the output. */
function mix(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/**
 * The stream named by some numbers, such as a seed and a trial. They are hashed into the generator's state,
 * because it would give similar streams for similar seeds.
 */
export function randomStream(...keys: number[]): Random {
  const characters = [...keys.join()].map((character) => character.charCodeAt(0));
  const state = [1, 2, 3, 4].map((word) => characters.reduce((hash, code) => mix(hash + code), mix(word)));
  const generator = xoroshiro128plusFromState(state);
  return () => uniformFloat64(generator);
}

/** The numbers from 0 to `count` - 1 in random order. */
export function permutation(count: number, random: Random): Int32Array {
  const order = new Int32Array(count);
  for (let i = 0; i < count; i++) {
    const j = Math.floor(random() * (i + 1));
    order[i] = order[j];
    order[j] = i;
  }
  return order;
}

/** Standard normal numbers, two at a time by Marsaglia's polar method. */
export function gaussians(count: number, random: Random): Float64Array {
  const values = new Float64Array(count);
  for (let at = 0; at < count;) {
    const x = 2 * random() - 1;
    const y = 2 * random() - 1;
    const square = x * x + y * y;
    if (square >= 1 || square === 0) continue;
    const factor = Math.sqrt((-2 * Math.log(square)) / square);
    values[at++] = x * factor;
    if (at < count) values[at++] = y * factor;
  }
  return values;
}
