// A lower bound on the errors that an enumeration over inputs of +-1 has still to make. Where two patterns ask for
// opposite weights, one of them loses. If they differ in more free weights than their slacks add up to, they
// conflict: one of them will be wrong. Conflicts that share no pattern are that many errors.
import { Span, zeros } from '../search/memory';

/** A set of patterns has 64 bits. */
export const MOST_PATTERNS: usize = 64;

let lanes = 0;
/** For each depth and pattern: by pattern, what the two must lose together to the weights from that depth on. */
let together = changetype<Span<i8>>(0);

function rowOf(depth: i32, pattern: i32): Span<i8> {
  return together.from((depth * lanes + pattern) * lanes);
}

/** `losses` are laid out as in enumerate.ts, with `count` lanes in a set. */
export function openConflicts(losses: Span<i8>, inputs: i32, count: i32): void {
  lanes = count;
  together = zeros<i8>((inputs + 1) * count * count);
  for (let depth = inputs - 1; depth >= 0; depth--) {
    const ifPositive = losses.from(2 * depth * count);
    const ifNegative = ifPositive.from(count);
    for (let pattern = 0; pattern < count; pattern++) {
      for (let at = 0; at < count; at += 16) {
        const least = i8x16.min_s(
          i8x16.add(ifPositive.lanes(at), i8x16.splat(ifPositive[pattern])),
          i8x16.add(ifNegative.lanes(at), i8x16.splat(ifNegative[pattern])),
        );
        rowOf(depth, pattern).setLanes(at, i8x16.add(rowOf(depth + 1, pattern).lanes(at), least));
      }
    }
  }
}

/** Whether a greedy matching finds `wanted` conflicts among the patterns that are not wrong yet. */
export function hasConflicts(slacks: Span<i8>, depth: i32, wanted: i32): bool {
  const count = lanes;
  let unmatched: u64 = 0;
  for (let at = 0; at < count; at += 16) unmatched |= (<u64>(i8x16.bitmask(slacks.lanes(at)) ^ 0xffff)) << at;
  while (unmatched != 0) {
    const pattern = <i32>ctz(unmatched);
    unmatched &= unmatched - 1;
    const own = i8x16.splat(slacks[pattern]);
    const row = rowOf(depth, pattern);
    let partners: u64 = 0;
    for (let at = pattern & ~15; at < count; at += 16) {
      partners |= (<u64>i8x16.bitmask(i8x16.lt_s(i8x16.add(own, slacks.lanes(at)), row.lanes(at)))) << at;
    }
    partners &= unmatched;
    if (partners == 0) continue;
    if (--wanted == 0) return true;
    unmatched ^= partners & -partners;
  }
  return false;
}
