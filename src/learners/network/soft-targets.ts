/** A teacher's predictions on real and synthetic rows, as the targets of a student. */
import { applyBlend, type Blend } from './blend.js';
import { lossOn, reset, restore, viewOf, type Network, type Snapshot } from './network.js';
import { readPredictions, writePredictions } from './predictions.js';
import type { Search } from './search.js';
import type { Teacher } from './teacher.js';
import { TUNING } from './tuning.js';

export interface SoftTargets {
  readonly members: readonly Snapshot[];
  readonly rowWeights: Float64Array;
  readonly student: Network;
  /** The student's search as it stands at the constant model, once a student has needed it. */
  opening?: Search;
  /** The loss at which a student of some size is close enough. */
  readonly allowed: (size: number) => number;
}

function addShare(means: Float32Array, values: Float32Array, count: number): void {
  for (let row = 0; row < means.length; row++) means[row] += values[row] / count;
}

/** Sets a network's scores to the mean of those of some snapshots. */
function* adoptScores(student: Network, members: readonly Snapshot[]): Generator<void, void> {
  const means = student.weights.map(() => new Float32Array(student.problem.rows));
  for (const member of members) {
    yield* restore(student, member);
    means.forEach((mean, output) => addShare(mean, viewOf(student, student.scores, output), members.length));
  }
  means.forEach((mean, output) => viewOf(student, student.scores, output).set(mean));
}

/**
 * Sets a network's targets to what its scores predict, or to a blend of that. Returns the least loss that a student is
 * asked to reach: part of what a forest adds is noise.
 */
function setTargets(student: Network, blend: Blend | undefined): number {
  const own = readPredictions(student);
  const targets = blend ? applyBlend(own, blend) : own;
  targets.forEach((values, output) => viewOf(student, student.problem.targets, output).set(values));
  const ofMembers = lossOn(student, student.rowWeights);
  if (!blend) return ofMembers;
  writePredictions(student, targets);
  const least = lossOn(student, student.rowWeights);
  return least + TUNING.forest.shortfall * (ofMembers - least);
}

/** It overwrites the student's targets, so only the latest soft targets can be used. */
export function* prepareSoftTargets(
  student: Network,
  { members, ridge, nat }: Teacher,
  rowWeights: Float64Array,
  blend?: Blend,
): Generator<void, SoftTargets> {
  const { dataset } = student.problem;
  const copies = rowWeights.length / dataset.rows;
  yield* adoptScores(student, members);
  viewOf(student, student.rowWeights, 0).set(rowWeights);
  const floor = setTargets(student, blend);
  reset(student, rowWeights);
  student.ridge = TUNING.student.ridge * copies * ridge;
  const gain = student.loss - floor;
  const left = Math.max(
    TUNING.student.shortfall * gain,
    TUNING.student.natsPerRootRow * Math.sqrt(dataset.rows) * copies * nat,
  );
  return {
    members,
    rowWeights,
    student,
    allowed: (size) => floor + Math.min(TUNING.student.shortfallPerRule * size * gain, left),
  };
}
