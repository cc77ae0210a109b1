// Counts the weights of +-1 that store every pattern or, if there are none, finds the fewest errors.
//
// Each pattern has a lane with its slack: how much it can still lose to weights that disagree with it. The
// weights are fixed one by one. Slack only falls, so a negative lane is an error in the whole subtree, and
// most of the 2^N leaves are never reached. conflicts.ts foresees more errors. Lanes are bytes for inputs of +-1,
// and i64 for reals.
import { Span, span, take } from '../search/memory';
import { MOST_PATTERNS, hasConflicts, openConflicts } from './conflicts';

/** With fewer weights than this left free, trying them costs less than a look for conflicts. */
const LAST_WEIGHTS = 6;

export let solutions = 0.0;
export let fewestErrors = 0;

let inputs = 0;
/** The bytes of one set of lanes. */
let stride: usize = 0;
let isWide = false;
/** Conflicts are looked for down to this depth. */
let conflictDepth = 0;
/** Set 2 i holds what each pattern loses if weight i is 1, and set 2 i + 1 if it is -1. */
let losses: usize = 0;
/** Set i holds the slack when i weights are fixed. */
let slacks: usize = 0;
let weights = changetype<Span<f32>>(0);
let best = changetype<Span<f32>>(0);

/** `table` holds the first slack and then the losses. Returns the place where the best weights are kept. */
export function startEnumeration(table: usize, count: i32, bytes: usize, wide: bool): Span<f32> {
  inputs = count;
  stride = bytes;
  isWide = wide;
  losses = table + bytes;
  slacks = take(bytes * (count + 1));
  memory.copy(slacks, table, bytes);
  weights = span<f32>(count);
  best = span<f32>(count);
  conflictDepth = wide || bytes > MOST_PATTERNS ? 0 : count - LAST_WEIGHTS;
  if (conflictDepth > 0) openConflicts(changetype<Span<i8>>(losses), count, <i32>bytes);
  solutions = 0;
  fewestErrors = i32.MAX_VALUE;
  return best;
}

/** Fixes a weight, to -1 if `negative` is 1, and returns the errors that are then certain. */
function fix<T>(depth: i32, negative: i32): i32 {
  const bytes = stride;
  const slack = slacks + bytes * depth;
  const loss = losses + bytes * (2 * depth + negative);
  let errors = 0;
  for (let at: usize = 0; at < bytes; at += 16) {
    const left = v128.sub<T>(v128.load(slack + at), v128.load(loss + at));
    v128.store(slack + bytes + at, left);
    errors += popcnt(v128.bitmask<T>(left));
  }
  weights[depth] = negative ? -1 : 1;
  return errors;
}

function reachLeaf(errors: i32): void {
  if (errors == 0) solutions++;
  if (errors >= fewestErrors) return;
  fewestErrors = errors;
  memory.copy(changetype<usize>(best), changetype<usize>(weights), 4 * inputs);
}

/** Whether the subtree at a depth holds no solution, and no weights with fewer errors than the best. */
function isFutile(depth: i32, errors: i32): bool {
  const wanted = max(1, fewestErrors) - errors;
  if (wanted <= 0) return true;
  return depth <= conflictDepth && hasConflicts(changetype<Span<i8>>(slacks + stride * depth), depth, wanted);
}

function descend<T>(depth: i32): void {
  for (let negative = 0; negative < 2; negative++) {
    const errors = fix<T>(depth, negative);
    if (inline.always(isFutile(depth + 1, errors))) continue;
    if (depth + 1 < inputs) descend<T>(depth + 1);
    else reachLeaf(errors);
  }
}

/** Searches the subtree whose first `fixed` weights are given by the bits of `prefix`. */
export function enumerate(prefix: i32, fixed: i32): void {
  for (let depth = 0; depth < fixed; depth++) {
    if (isWide) fix<i64>(depth, (prefix >> depth) & 1);
    else fix<i8>(depth, (prefix >> depth) & 1);
  }
  if (isWide) descend<i64>(fixed);
  else descend<i8>(fixed);
}
