/** What a teacher predicts on the table's rows, for a learner that distils it into another kind of model. */
import { restore, viewOf, type Network, type Snapshot } from './network.js';
import type { Teacher } from './teacher.js';

/** Each score of each row, `scores[s][row]`: log odds, or a number in the target's unit. */
export type Scores = readonly Float64Array[];

export interface TeacherScores {
  /** For each inner fold, the rows that it holds out, and its network's size and scores on all the rows. */
  readonly folds: readonly {
    readonly heldOut: Int32Array;
    readonly rules: number;
    readonly scores: Scores;
  }[];
  /** The teacher's own scores, which rest on all the rows. */
  readonly whole: Scores;
}

function* scoreRows(network: Network, snapshot: Snapshot): Generator<void, Scores> {
  const { dataset, centre, spread } = network.problem;
  yield* restore(network, snapshot);
  return network.weights.map((_, output) => {
    const scores = new Float64Array(viewOf(network, network.scores, output).subarray(0, dataset.rows));
    for (let row = 0; row < scores.length; row++) scores[row] = centre + spread * scores[row];
    return scores;
  });
}

export function* scoreTeacher({ parts, checked, members }: Teacher): Generator<void, TeacherScores> {
  const folds = [];
  for (const [index, { network, heldOut }] of parts.entries()) {
    const scores = yield* scoreRows(network, checked[index]);
    folds.push({ heldOut, rules: checked[index].splits.length, scores });
  }
  if (members.length === 1) return { folds, whole: yield* scoreRows(parts[0].network, members[0]) };
  const whole = folds[0].scores.map(({ length }) => new Float64Array(length));
  for (const member of members) {
    const scores = folds[checked.indexOf(member)]?.scores ?? (yield* scoreRows(parts[0].network, member));
    whole.forEach((sums, s) => {
      for (let row = 0; row < sums.length; row++) sums[row] += scores[s][row] / members.length;
    });
  }
  return { folds, whole };
}
