/**
 * The trapezoid rule for the mean of a symmetric function of several standard normal numbers. It takes each set of
 * grid points in one order only, and only within a ball, which for nine numbers saves a factor of a million.
 */
import { density } from '../../core/numeric/normal.js';

interface NormalSet {
  /** Indices into the points. */
  readonly members: readonly number[];
  /** How many of the first members are those of the set before, so that work on them can be kept. */
  readonly shared: number;
  readonly weight: number;
}

interface NormalSets {
  /** The grid of one number: 0, step, -step, 2 step, ... */
  readonly points: readonly number[];
  readonly sets: readonly NormalSet[];
}

/** The ball leaves out about the probability `loss`. */
export function normalSets(size: number, step: number, loss: number): NormalSets {
  const ball = -2 * Math.log(loss) + 2.2 * (size - 2);
  const points = Array.from(
    { length: 2 * Math.floor(Math.sqrt(ball) / step) + 1 },
    (_, at) => (at % 2 ? at + 1 : -at) * (step / 2),
  );
  const sets: NormalSet[] = [];
  // `repeats` counts the members that equal the last, and `room` is what they leave of the squared radius.
  function extend(members: number[], weight: number, repeats: number, room: number): void {
    const last = members.at(-1);
    if (members.length === size) {
      const before = sets.at(-1)?.members;
      sets.push({ members, weight, shared: members.findIndex((member, at) => member !== before?.[at]) });
      return;
    }
    for (let at = last ?? 0; (size - members.length) * points[at] ** 2 <= room; at++) {
      const equal = at === last ? repeats + 1 : 1;
      const orders = (members.length + 1) / equal;
      extend([...members, at], weight * orders * step * density(points[at]), equal, room - points[at] ** 2);
    }
  }
  extend([], 1, 0, ball);
  return { points, sets };
}
