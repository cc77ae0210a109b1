// Learning with real weights in a tree committee of K branches. The perceptron is the case K = 1.
// Row K mu + l is the part of pattern mu that branch l sees. The host has scaled every row to one length.
//
// The stimulus of a branch is h = w.x / (|x| r), where r is the root mean square of its weights. Keeping track
// of r saves rescaling the weights after each step.
import { Span, span, zeros } from '../search/memory';
import { gaussian } from './random';
import {
  Kind,
  add,
  addThenDot,
  addVector,
  dot,
  fields,
  inner,
  kind,
  order,
  padded,
  rows,
  width,
} from './rows';

let branches = 1;
let weights = changetype<Span<f32>>(0);
let forces = changetype<Span<f32>>(0);
/** For each row, the stimulus that it must exceed. */
let required = changetype<Span<f32>>(0);
/** For each branch: r squared, the stimulus of the current pattern, and how far that is above the required one. */
let squares = changetype<Span<f32>>(0);
let stimuli = changetype<Span<f32>>(0);
let leads = changetype<Span<f32>>(0);
/** The branches by falling lead. */
let ranking = changetype<Span<i32>>(0);
let inverseLength: f32 = 1;

/** Single precision cannot tell a smaller stimulus from 0. */
const ROUNDING: f32 = 1e-6;

function part(all: Span<f32>, branch: i32): Span<f32> {
  return changetype<Span<f32>>(changetype<usize>(all) + 4 * <usize>(branch * padded));
}

/**
 * Returns the weights, a padded vector for each branch: zero, or else Gaussian. Each branch's r squared follows
 * them, and the two are all the state that lasts from one cycle to the next.
 */
export function startBranches(count: i32, margins: Span<f32>, isRandom: bool): Span<f32> {
  branches = count;
  required = margins;
  weights = zeros<f32>(count * (padded + 1));
  squares = weights.from(count * padded);
  forces = zeros<f32>(count * padded);
  stimuli = span<f32>(count);
  leads = span<f32>(count);
  ranking = span<i32>(count);
  inverseLength = 1 / Mathf.sqrt(<f32>(kind == Kind.OneHot ? fields : width));
  for (let branch = 0; isRandom && branch < count; branch++) jolt(branch, 1);
  return weights;
}

/** Adds Gaussian noise to a branch and puts it back on its sphere. */
function jolt(branch: i32, deviation: f32): void {
  const own = part(weights, branch);
  for (let i = 0; i < width; i++) own[i] += deviation * gaussian();
  normalise(branch);
}

function normalise(branch: i32): void {
  const own = part(weights, branch);
  const square = inner(own, own);
  if (square > 0) {
    const factor = f32x4.splat(Mathf.sqrt(<f32>width / square));
    for (let i = 0; i < padded; i += 4) own.setLanes(i, f32x4.mul(own.lanes(i), factor));
    squares[branch] = 1;
  } else jolt(branch, 1);
}

function stimulusOf(sum: f32, branch: i32): f32 {
  return sum == 0 ? 0 : (sum * inverseLength) / Mathf.sqrt(squares[branch]);
}

/** Fills `stimuli`, `leads` and `ranking`. */
function present(pattern: i32): void {
  for (let branch = 0; branch < branches; branch++) {
    const sum = dot(pattern * branches + branch, part(weights, branch));
    const stimulus = inline.always(stimulusOf(sum, branch));
    const lead = stimulus - required[pattern * branches + branch];
    stimuli[branch] = stimulus;
    leads[branch] = lead;
    let place = branch;
    for (; place > 0 && leads[ranking[place - 1]] < lead; place--) ranking[place] = ranking[place - 1];
    ranking[place] = branch;
  }
}

/**
 * The patterns that are not stored, counted up to `limit`. The median branch decides the vote. Those that were
 * presented first are the likeliest to be wrong again, so they come first.
 */
export function branchErrors(limit: i32): i32 {
  let errors = 0;
  for (let place = 0, count = rows / branches; place < count && errors < limit; place++) {
    present(order[place]);
    errors += <i32>(leads[ranking[branches >> 1]] <= 0);
  }
  return errors;
}

/** Brings r up to date for a step that changes a stimulus, and returns the multiple of the row that makes it. */
function account(branch: i32, stimulus: f32, step: f32): f32 {
  const square = squares[branch];
  squares[branch] = square * (1 + (step * (2 * stimulus + step)) / <f32>width);
  return step * Mathf.sqrt(square) * inverseLength;
}

/** Many patterns on few weights could overflow r within one cycle, or cancel all its digits. */
function hasDrifted(branch: i32): bool {
  return !(squares[branch] > 0.0625 && squares[branch] < 16);
}

function stepBranches(gain: f32, margin: f32): void {
  for (let place = 0, count = rows / branches; place < count; place++) {
    const pattern = order[place];
    present(pattern);
    for (let rank = branches >> 1; rank >= 0; rank--) {
      const branch = ranking[rank];
      const row = pattern * branches + branch;
      const shortfall = required[row] + margin - stimuli[branch];
      if (!(shortfall > 0)) break;
      add(row, inline.always(account(branch, stimuli[branch], gain * shortfall)), part(weights, branch));
      if (hasDrifted(branch)) normalise(branch);
    }
  }
}

/** `stepBranches` for one branch of signs, where a step shares its pass with the next pattern's product. */
function stepPerceptron(gain: f32, margin: f32): void {
  let sum = dot(order[0], weights);
  for (let place = 0; place < rows; place++) {
    const pattern = order[place];
    const next = order[min(place + 1, rows - 1)];
    const target = required[pattern] + margin;
    const stimulus = inline.always(stimulusOf(sum, 0));
    if (stimulus < target) {
      sum = addThenDot(
        pattern,
        inline.always(account(0, stimulus, gain * (target - stimulus))),
        next,
        weights,
      );
      if (!hasDrifted(0)) continue;
      normalise(0);
    }
    sum = dot(next, weights);
  }
}

/**
 * One cycle of Eq. 4 of Horner and Bethge: each of the (K + 1) / 2 branches with the highest leads that
 * falls short of its target moves `gain` times the way there.
 */
export function leastAction(gain: f32, margin: f32): void {
  if (branches == 1 && kind == Kind.Signs) stepPerceptron(gain, margin);
  else stepBranches(gain, margin);
  for (let branch = 0; branch < branches; branch++) normalise(branch);
}

/**
 * One cycle of Rosenblatt's rule for K = 1: a pattern that is not stored is added to the weights. So is one with a
 * negative stimulus, as the weights would otherwise stay too short for steps of a fixed size.
 */
export function rosenblatt(): void {
  let square = <f64>inner(weights, weights);
  for (let place = 0; place < rows; place++) {
    const pattern = order[place];
    const sum = dot(pattern, weights);
    const target = max<f32>(required[pattern], 0) + ROUNDING;
    if (sum * inverseLength > target * <f32>Math.sqrt(square / width)) continue;
    add(pattern, 1, weights);
    square = max(0, square + 2 * sum + 1 / (inverseLength * inverseLength));
  }
  squares[0] = inner(weights, weights) / <f32>width;
}

/**
 * One Euler step of Langevin's equation on the spheres. The energy is Eq. 9 with a margin: the sum of
 * (margin - lead)^power / power over those of each pattern's (K + 1) / 2 highest leads that are below it.
 */
export function langevin(margin: f32, power: i32, temperature: f32, step: f32): void {
  memory.fill(changetype<usize>(forces), 0, 4 * <usize>(branches * padded));
  for (let pattern = 0, count = rows / branches; pattern < count; pattern++) {
    present(pattern);
    for (let rank = branches >> 1; rank >= 0 && leads[ranking[rank]] < margin; rank--) {
      const branch = ranking[rank];
      add(pattern * branches + branch, power == 1 ? 1 : margin - leads[branch], part(forces, branch));
    }
  }
  for (let branch = 0; branch < branches; branch++) {
    addVector(part(forces, branch), step * inverseLength, part(weights, branch));
    jolt(branch, Mathf.sqrt(2 * temperature * step));
  }
}

/** Writes the stimulus of every row. */
export function allStimuli(into: Span<f32>): void {
  for (let pattern = 0, count = rows / branches; pattern < count; pattern++) {
    present(pattern);
    for (let branch = 0; branch < branches; branch++) into[pattern * branches + branch] = stimuli[branch];
  }
}
