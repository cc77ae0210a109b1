// The passes of a table's fingerprint. See src/table/fingerprint.ts.
import { Span } from '../search/memory';

/** As in src/numeric/hash.ts. */
function mix(word: u32): u32 {
  word = (word ^ (word >> 16)) * 0x85ebca6b;
  word = (word ^ (word >> 13)) * 0xc2b2ae35;
  return word ^ (word >> 16);
}

/** Adds to each row's hash a mixture of its number and the hash of the column's name. */
export function addNumbers(hashes: Span<u32>, values: Span<f64>, rows: i32, name: u32): void {
  for (let row = 0; row < rows; row++) {
    const bits = reinterpret<u64>(values[row]);
    hashes[row] += isNaN(values[row]) ? name : mix(mix(name + 1 + <u32>bits) + <u32>(bits >> 32));
  }
}

/** The hash of all rows, in any order. */
export function sumHashes(hashes: Span<u32>, rows: i32): u32 {
  let sum: u32 = 0;
  for (let row = 0; row < rows; row++) sum += mix(hashes[row]);
  return sum;
}
