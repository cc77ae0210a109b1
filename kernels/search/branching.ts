// What to do with an open box: try its centre, then halve a range or hand it to the cones. Any choice is correct.
import { centre } from './band';
import { Box, UNIT, offerHalves, offerThresholds } from './boxes';
import { dropCostly } from './budget';
import { Kind, cutoff, improve, offer, settle, stack, work } from './cells';
import { firstCuts } from './cones';
import { enterBoxCone, witnessCentre } from './corners';
import { inlierCount, outlierWeight, rounded, spread } from './grid';
import { firstAbove } from './histogram';
import { record } from './memory';
import { axes, hasBudgets, pointCount, stake, weight } from './points';
import { discrete, strataCount } from './strata';
import { aim, fill, lower, redirect, sumOfBest } from './sweeps';

/** Without strata, the thresholds are halved when their range is this many times the directions' play. */
const THRESHOLD_LEAD: f32 = 6;
/** Ranges that move a projection by less than this are lost in the rounding of the band's ends. */
const RESOLUTION: f32 = 16;
/** A stratum's thresholds are halved if the central direction alone has this share of the bound's lead over the cutoff. */
const CENTRAL_LEAD: f32 = 0.3;
/** Bins are wider than points, so a stratum's band may never get below the two that flank its thresholds. */
const FLANKING = 2;
/** So few strata are always worth having. */
const FEW_STRATA = 8;
/** Scouts set out after this much work for each coordinate of the points. */
const SCOUTING_WORK: f64 = 1000;
/** A scout supposes that its best rule lies this share of the way from its centre's score to its bound. */
const SCOUTING_HOPE: f32 = 0.4;

/** A centre is tried whenever `credit` runs out: often after a success, then ever more seldom. */
let credit = 0;
let patience = 0;
const MOST_PATIENCE = 256;

/** The total of work at which the scouts set out. */
let scoutingStart: f64 = Infinity;

/** A box without strata goes to the cones with this many points in doubt. With strata, making its cone costs far more. */
let handover = 0;

export function setHandover(points: i32): void {
  handover = points;
}

/** Scouts need `tryCentre`, so there are none with strata. */
export function planScouts(hasBoxes: bool): void {
  scoutingStart = hasBoxes && !discrete ? work + SCOUTING_WORK * <f64>inlierCount * <f64>axes : Infinity;
}

/**
 * A depth-first search may spend long on poor boxes before it meets a good rule. So once a subset has proved costly, a
 * copy of each open box is searched first, and dropped as soon as its centre is far from beating the cutoff.
 */
export function offerScouts(): void {
  if (work < scoutingStart) return;
  scoutingStart = Infinity;
  let cell = stack;
  while (cell) {
    if (cell.kind == Kind.Box) {
      const scout = record<Box>();
      memory.copy(changetype<usize>(scout), changetype<usize>(cell), offsetof<Box>());
      offer(scout, Kind.Scout, cell.bound);
    }
    cell = cell.next;
  }
  settle();
}

/** A score that the central direction of a box without strata surely reaches. It raises the cutoff if it can. */
function tryCentre(box: Box): i32 {
  const band = box.bands[0];
  const sweep = lower[0];
  aim(sweep, band, band.start, band.end);
  // The centre's projection is within `slack` of the middle, so a bin gets a score that its first threshold reaches.
  const slack = box.depth + 4 * axes + 2;
  centre(band, slack, slack + (1 << sweep.shift), redirect(sweep));
  fill(sweep);
  let most = sweep.most;
  patience = min(patience + 1, MOST_PATIENCE);
  const base = box.base - outlierWeight(1) - outlierWeight(-1);
  if (hasBudgets && base + most > cutoff) {
    let faults = box.faults;
    for (let outlier = inlierCount; outlier < pointCount; outlier++) faults += stake[outlier];
    most = dropCostly(sweep.band, sweep.origin, sweep.shift, sweep.bins, sweep.sums, faults, cutoff - base);
  }
  if (base + most > cutoff) {
    witnessCentre(box.ranges, sweep.origin + (firstAbove(sweep.sums, 0, most - 1) << sweep.shift));
    improve(base + most);
    patience = 0;
  }
  credit = patience >> 4;
  return base + most;
}

/** About the bound that a box would have if its directions were narrowed to the central one. */
function boundAtCentre(box: Box): i32 {
  for (let stratum = 0; stratum < strataCount; stratum++) {
    const band = box.bands[stratum];
    aim(lower[stratum], band, band.start, band.end);
    centre(band, 0, 0, redirect(lower[stratum]));
    fill(lower[stratum]);
  }
  return box.base + sumOfBest(lower);
}

/**
 * How far thresholds of their own lift the strata above the cutoff, at the centres of the open faces. The unit is the
 * standard deviation of a score under random labels, and each stratum can be expected to add a part of one.
 */
export function strataExcess(): f64 {
  let most = cutoff;
  let cell = stack;
  while (cell && strataCount > FEW_STRATA) {
    if (cell.kind == Kind.Box) most = max(most, boundAtCentre(changetype<Box>(cell)));
    cell = cell.next;
  }
  if (most == cutoff) return 0;
  let variance: f64 = 0;
  for (let point = 0; point < pointCount; point++) variance += <f64>weight[point] * <f64>weight[point];
  return <f64>(most - cutoff) / sqrt(variance);
}

/**
 * The mean size of an axis over the points in doubt. That over all points will do while the bands shrink. Otherwise they
 * may lie along a flat, so they are sampled.
 */
function spreadOf(box: Box, j: i32): f32 {
  if (!discrete && box.stalled < axes - 2) return spread[j];
  const coordinate = rounded[j];
  const stride = 1 + (box.count >> 3);
  let sum: i64 = 0;
  let count = 0;
  for (let stratum = 0, at = 0; stratum < strataCount; at -= box.bands[stratum++].count) {
    const band = box.bands[stratum];
    for (; at < band.count; at += stride, count++) sum += abs(coordinate[band.point[at]]);
  }
  return <f32>sum / <f32>max(count, 1) + spread[j] / 16;
}

/**
 * Once the first halvings are over, which is sooner on few points, a round of d of them halves a band in general
 * position. One that does not even shrink by a quarter lies along a flat of the data, where boxes would multiply
 * and cones do not. Nor can boxes part fewer than d points, which always lie on one hyperplane.
 */
function isStalled(box: Box): bool {
  const firstRounds = min(5, 30 - clz(inlierCount));
  const round = axes - discrete;
  return box.count < axes || (box.depth > firstRounds * round && 4 * box.stalled > 5 * round);
}

/** Halves the thresholds of a box without strata, if their range is far more than `play`. True if it did. */
function splitThresholds(box: Box, play: f32): bool {
  const band = box.bands[0];
  if (<f32>(band.end - band.start) <= THRESHOLD_LEAD * max(play, 2 * RESOLUTION)) return false;
  // A round number near the middle.
  const place = 29 - clz(band.end - band.start);
  offerThresholds(box, 0, ((band.start + ((band.end - band.start) >> 1)) >> place) << place);
  return true;
}

/** Whether the central direction alone keeps the bound well above the cutoff. It leaves `lower` aimed at the bands. */
function isCentreAbove(box: Box, play: f32): bool {
  if (play > 0) return <f32>(boundAtCentre(box) - cutoff) > CENTRAL_LEAD * <f32>(box.bound - cutoff);
  for (let stratum = 0; stratum < strataCount; stratum++) {
    const band = box.bands[stratum];
    aim(lower[stratum], band, band.start, band.end);
  }
  return true;
}

function largestBand(box: Box): i32 {
  let most = 0;
  for (let stratum = 0; stratum < strataCount; stratum++) most = max(most, box.bands[stratum].count);
  return most;
}

/** Follows `isCentreAbove`. Halves the thresholds of the stratum in which they move the most points. True if it did. */
function splitStratum(box: Box, play: f32): bool {
  let chosen = -1;
  let most = <f32>FLANKING;
  for (let stratum = 0; stratum < strataCount; stratum++) {
    const band = box.bands[stratum];
    const sweep = lower[stratum];
    const width = <f32>((sweep.bins - 1) << sweep.shift);
    const blur: f32 = 2 * max<f32>(play, 2 * RESOLUTION);
    const moved = width > blur ? <f32>band.count * (1 - blur / width) : 0;
    if (moved > most) {
      most = moved;
      chosen = stratum;
    }
  }
  if (chosen < 0) return false;
  const sweep = lower[chosen];
  offerThresholds(box, chosen, sweep.origin + ((sweep.bins >> 1) << sweep.shift));
  return true;
}

/** Offers the halves of a box, unless that would gain nothing. True if it did. */
function split(box: Box): bool {
  // How far the ranges let a typical point's projection move: in all, and at most on one axis.
  let play: f32 = 0;
  let most: f32 = 0;
  let widest = -1;
  for (let j = discrete; j < axes; j++) {
    const width = box.ranges[2 * j + 1] - box.ranges[2 * j];
    if (width <= 2) continue;
    const moved = (<f32>width / <f32>UNIT) * spreadOf(box, j);
    play += moved;
    if (moved > most) {
      most = moved;
      widest = j;
    }
  }
  if (!discrete) {
    if (splitThresholds(box, play)) return true;
  } else if (isCentreAbove(box, play)) {
    // Narrower directions would not close this box. Only the ties between the strata's thresholds can.
    if (largestBand(box) <= FLANKING) return false;
    if (splitStratum(box, play)) return true;
  }
  if (most >= RESOLUTION) offerHalves(box, widest);
  return most >= RESOLUTION;
}

export function expandBox(box: Box): void {
  if (!discrete && --credit < 0) tryCentre(box);
  const suitsCones = firstCuts[0] > 0 || (!discrete && box.count <= handover) || isStalled(box);
  if (box.bound > cutoff && (suitsCones || !split(box))) enterBoxCone(box);
}

export function expandScout(scout: Box): void {
  const score = tryCentre(scout);
  const hoped = score + 1 + <i32>(SCOUTING_HOPE * <f32>(scout.bound - score));
  if (hoped > cutoff && !isStalled(scout)) split(scout);
}
