// A recall target: beside its score, a rule must stay within a budget of misses and one of false alarms.
//
// Faults are two sums in one word, the misses above the false alarms. A point's stake has the same form: the
// weight of its positive rows, all missed if it is quiet, and of its negative ones, all false alarms if it fires.
// A cell carries the faults of the points that it has decided, and is dropped once they break a budget.
import { Band } from './band';
import { spend } from './cells';
import { MAX_BINS } from './histogram';
import { Span, span } from './memory';
import { missingStake, stake } from './points';

const ALARMS: u64 = 0xffffffff;

let mostMisses: i32 = 0;
let mostAlarms: i32 = 0;

export function setBudgets(misses: i32, alarms: i32): void {
  mostMisses = misses;
  mostAlarms = alarms;
}

export function faultsOf(stake: u64, fires: bool): u64 {
  return stake & (fires ? ALARMS : ~ALARMS);
}

function fits(faults: u64): bool {
  return <i32>(faults >> 32) <= mostMisses && <i32>faults <= mostAlarms;
}

/** Whether the faults leave room for the rows with a missing value, on one side or the other. */
export function isAffordable(faults: u64): bool {
  return fits(faults + faultsOf(missingStake, true)) || fits(faults + faultsOf(missingStake, false));
}

/** Entry b is what the sure faults change by from bin b - 1 to bin b. */
const changes = span<u64>(MAX_BINS + 1);

/**
 * Follows an `accumulate` of the same band and bins. It lowers the `sums` of the bins that break a budget to `cutoff`,
 * and returns the largest of them again. `settled` are the faults of the points outside the band.
 */
export function dropCostly(
  band: Band,
  start: i32,
  shift: i32,
  bins: i32,
  sums: Span<i32>,
  settled: u64,
  cutoff: i32,
): i32 {
  for (let bin = 0; bin < bins; bin++) changes[bin] = 0;
  let faults = settled;
  for (let at = 0; at < band.count; at++) {
    const both = stake[band.point[at]];
    faults += faultsOf(both, true);
    changes[min(max((band.low[at] - start) >> shift, 0), bins)] -= faultsOf(both, true);
    changes[min(max(((band.high[at] - start) >> shift) + 1, 0), bins)] += faultsOf(both, false);
  }
  let most = cutoff;
  for (let bin = 0; bin < bins; bin++) {
    faults += changes[bin];
    if (!isAffordable(faults)) sums[bin] = cutoff;
    most = max(most, sums[bin]);
  }
  spend(3 * (band.count + bins));
  return most;
}

/** The faults of the points that `sift` settles. */
export function siftedFaults(band: Band, start: i32, end: i32): u64 {
  let faults: u64 = 0;
  for (let at = 0; at < band.count; at++) {
    const sides =
      select<u64>(ALARMS, 0, band.low[at] >= end) | select<u64>(~ALARMS, 0, band.high[at] <= start);
    faults += stake[band.point[at]] & sides;
  }
  spend(band.count);
  return faults;
}
