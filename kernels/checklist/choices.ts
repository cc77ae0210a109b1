// Goes through every choice of items along a histogram's axes, at a fraction of an instruction for each.
//
// A checklist's loss is the cost of all positive rows plus the signed costs of the rows that fire. With d axes left,
// let R(k) be the array of the rows that need k + 1 more items, for k < d. If the last axis gets an item that holds on
// the rows X, those of R(0) in X fire, and what is left is the same problem with an axis less:
//
//     R'(k) = R(k)[all] - R(k)[X] + R(k + 1)[X].
import { Span, span } from '../search/memory';
import { axes, axisCount, classAt, empty, lastClass, parts, strides } from './histogram';
import { MOST_ITEMS, addWork } from './rows';
import { COMPLEMENT, CUMULATIVE, PLAIN } from './tree';

/** By column, the cost of each rank's positive rows and then of its negative ones, in the histogram's unit. */
let rankCosts = changetype<Span<Span<i32>>>(0);
let positiveCost = 0;
/** The arrays with fewer axes. Each axis has at least two entries, so they fit in as many classes as there are slots. */
let scratch: usize = 0;

export function setChoices(byRank: Span<Span<i32>>, positives: i32, most: i32, size: i32): void {
  rankCosts = byRank;
  positiveCost = positives;
  scratch = changetype<usize>(span<i32>(size * most));
}

/** At `MOST_ITEMS * d + k`, the address of R(k) with d axes left. */
const undecided = span<usize>(MOST_ITEMS * (MOST_ITEMS + 1));
let limit = 0;
let spare = 0;

/** The sum over all rows of the array that ends here, in its first part. With one part, that is also the last. */
function firstSum(end: usize): i32 {
  return load<i32>(end - 4 - (strides[1] - strides[0]));
}

function lastSum(end: usize): i32 {
  return load<i32>(end - 4);
}

/** With one axis left, under a recall target: whether some item keeps both the misses and the false alarms in bounds. */
function lineReaches(misses: i32, alarms: i32): bool {
  const line = undecided[MOST_ITEMS];
  const part = strides[0];
  const mostMisses = i32x4.splat(spare - misses);
  const mostAlarms = i32x4.splat(limit - alarms);
  const allMisses = i32x4.splat(firstSum(line + 2 * part));
  const allAlarms = i32x4.splat(lastSum(line + 2 * part));
  let plain = i32x4.splat(0);
  let complement = plain;
  for (let at = line; at < line + part - 16; at += 16) {
    const missed = v128.load(at);
    const alarmed = v128.load(at + part);
    const otherMissed = i32x4.sub(allMisses, missed);
    const otherAlarmed = i32x4.sub(allAlarms, alarmed);
    plain = v128.or(plain, v128.and(i32x4.le_s(missed, mostMisses), i32x4.le_s(alarmed, mostAlarms)));
    complement = v128.or(
      complement,
      v128.and(i32x4.le_s(otherMissed, mostMisses), i32x4.le_s(otherAlarmed, mostAlarms)),
    );
  }
  addWork(<i32>(part >> 4));
  const sides = (v128.any_true(plain) ? PLAIN : 0) | (v128.any_true(complement) ? COMPLEMENT : 0);
  return (sides & axes[0].flags) != 0;
}

/**
 * With two axes left and one part: the least that they can add to the loss. R'(0) is not written out. An item of the
 * first axis adds its entry there, and its complement the rest, so only a line's least and largest entry matter.
 */
function leastOfPairs(tests: i32): i32 {
  const stride = strides[1];
  const length = stride - 16;
  let one = undecided[2 * MOST_ITEMS];
  let two = undecided[2 * MOST_ITEMS + 1];
  const allOne = one + strides[2] - stride;
  const allTwo = two + strides[2] - stride;
  const sumOne = v128.load(allOne + length);
  const sumBoth = i32x4.add(sumOne, v128.load(allTwo + length));
  const none = i32x4.splat(i32.MAX_VALUE);
  // Named by the side of the second axis, and then by that of the first.
  let plainPlain = none;
  let plainOther = none;
  let otherPlain = none;
  let otherOther = none;
  for (let test = 0; test < tests; test++, one += stride, two += stride) {
    let change = i32x4.sub(v128.load(two), v128.load(one));
    let plainLeast = i32x4.add(v128.load(allOne), change);
    let plainMost = plainLeast;
    let otherLeast = i32x4.sub(v128.load(allTwo), change);
    let otherMost = otherLeast;
    for (let at: usize = 16; at < length; at += 16) {
      change = i32x4.sub(v128.load(two + at), v128.load(one + at));
      const plain = i32x4.add(v128.load(allOne + at), change);
      const other = i32x4.sub(v128.load(allTwo + at), change);
      plainLeast = i32x4.min_s(plainLeast, plain);
      plainMost = i32x4.max_s(plainMost, plain);
      otherLeast = i32x4.min_s(otherLeast, other);
      otherMost = i32x4.max_s(otherMost, other);
    }
    const ownOne = v128.load(one + length);
    const ownTwo = v128.load(two + length);
    plainPlain = i32x4.min_s(plainPlain, i32x4.add(ownOne, plainLeast));
    plainOther = i32x4.min_s(plainOther, i32x4.sub(i32x4.add(sumOne, ownTwo), plainMost));
    otherPlain = i32x4.min_s(otherPlain, i32x4.add(i32x4.sub(sumOne, ownOne), otherLeast));
    otherOther = i32x4.min_s(otherOther, i32x4.sub(i32x4.sub(sumBoth, ownTwo), otherMost));
  }
  addWork(10 + ((tests * <i32>stride) >> 4));
  const first = axes[0].flags;
  const second = axes[1].flags;
  const plain = i32x4.min_s(second & PLAIN ? plainPlain : none, second & COMPLEMENT ? otherPlain : none);
  const other = i32x4.min_s(second & PLAIN ? plainOther : none, second & COMPLEMENT ? otherOther : none);
  let least = i32x4.min_s(first & PLAIN ? plain : none, first & COMPLEMENT ? other : none);
  least = i32x4.min_s(least, i32x4.shuffle(least, least, 2, 3, 0, 1));
  return min(i32x4.extract_lane(least, 0), i32x4.extract_lane(least, 1));
}

/** Writes R' for one side of a test of the last of `left` axes, from `free` on. Returns where it ends. */
function fix(left: i32, test: i32, side: i32, free: usize): usize {
  const own = undecided.from(MOST_ITEMS * left);
  const out = undecided.from(MOST_ITEMS * (left - 1));
  const stride = strides[left - 1];
  let end = free;
  for (let more = 0; more < left - 1; more++) {
    // The rows that need `more` + 1 items afterwards, among those that fail the test and those that pass it.
    const failing = own[side == PLAIN ? more : more + 1];
    const passing = own[side == PLAIN ? more + 1 : more];
    out[more] = failing == empty && passing == empty ? empty : end;
    if (out[more] == empty) continue;
    const all = failing + strides[left] - stride;
    const leaving = failing + <usize>test * stride;
    const joining = passing + <usize>test * stride;
    for (let at: usize = 0; at < stride; at += 16)
      v128.store(
        end + at,
        i32x4.add(i32x4.sub(v128.load(all + at), v128.load(leaving + at)), v128.load(joining + at)),
      );
    end += stride;
  }
  addWork(10 + <i32>((end - free) >> 4));
  return end;
}

/** Under a recall target: whether too much is missed even if every undecided row fires, or too much fires already. */
function isLost(left: i32, misses: i32, alarms: i32): bool {
  for (let more = 0; more < left; more++)
    misses += firstSum(undecided[MOST_ITEMS * left + more] + strides[left]);
  return misses > spare || alarms > limit;
}

/**
 * If it is positive, every choice along the first `left` axes is over the limit by at least this much, or misses too
 * much. The last of them takes one of its first `tests`. `first` and `last` are the sums so far in those parts.
 */
function excess(left: i32, tests: i32, first: i32, last: i32, free: usize): i32 {
  if (parts == 1 && left == 2) return first + leastOfPairs(tests) - limit;
  if (parts == 2 && isLost(left, first, last)) return 1;
  if (left == 1) return lineReaches(first, last) ? 0 : 1;
  const axis = axes[left - 1];
  const next = axes[left - 2];
  const critical = undecided[MOST_ITEMS * left];
  const all = critical + strides[left];
  // From one cut to the next, only the rows between them change, and only those of one label can gain by it.
  const isOrdered = parts == 1 && axis.flags & CUMULATIVE;
  const gains = rankCosts[axis.column].from(2 * (axis.shift + axis.start));
  let least = i32.MAX_VALUE;
  for (let side = PLAIN; side <= COMPLEMENT; side++) {
    if (!(axis.flags & side)) continue;
    // Slots that share a node take different levels, in any order, so the next one takes an earlier level.
    for (let test = next == axis ? 1 : 0, over = 0; test < tests; test++) {
      over = isOrdered ? over - gains[2 * test + (side == PLAIN ? 0 : 1)] : 0;
      if (over <= 0) {
        const end = critical + <usize>(test + 1) * strides[left - 1];
        const firstFired = side == PLAIN ? firstSum(end) : firstSum(all) - firstSum(end);
        const lastFired = side == PLAIN ? lastSum(end) : lastSum(all) - lastSum(end);
        const rest = fix(left, test, side, free);
        over = excess(
          left - 1,
          next == axis ? test : next.length,
          first + firstFired,
          last + lastFired,
          rest,
        );
        if (over <= 0) return 0;
      }
      least = min(least, over);
    }
  }
  return least;
}

/** False only if every checklist of the histogram with this M has more loss or, under a recall target, more misses. */
export function mayReach(needed: i32, mostLoss: i32, mostMisses: i32): bool {
  limit = mostLoss;
  spare = mostMisses;
  let first = positiveCost;
  let last = 0;
  for (let holding = needed; holding <= lastClass; holding++) {
    first += firstSum(classAt(holding) + strides[axisCount]);
    last += lastSum(classAt(holding) + strides[axisCount]);
  }
  for (let more = 0; more < axisCount; more++)
    undecided[MOST_ITEMS * axisCount + more] = classAt(needed - 1 - more);
  return excess(axisCount, axes[axisCount - 1].length, first, last, scratch) <= 0;
}
