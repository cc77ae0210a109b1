/**
 * The rows that force a threshold output to be an AND (Theorem 25.4). They lie in a plane of two more inputs, in
 * pairs just inside and just outside the sides of a convex polygon around the origin, three pairs to a side.
 * A network of as many units as there are sides can part every pair only with one unit along each side.
 * docs/internals/hardness.md has the argument. All coordinates are whole numbers.
 */
import { insist, type Perceptron } from '../network.js';

export type PlanePoint = readonly [x: bigint, y: bigint];

/** The points (1 − e) p and (1 + e) p, for a point p on a side. */
type Pair = readonly [inner: PlanePoint, outer: PlanePoint];

export interface Polygon {
  /** Counterclockwise, side by side. */
  readonly pairs: readonly Pair[];
  /** For each side, the unit that fires on the origin's side of it. */
  readonly sides: readonly Perceptron<bigint>[];
}

/** A side's pairs are this many quarters of the way along it. */
const QUARTERS = [1n, 2n, 3n];

const ORIGIN: PlanePoint = [0n, 0n];

/** Positive where a, b and c turn counterclockwise. */
function orientation([ax, ay]: PlanePoint, [bx, by]: PlanePoint, [cx, cy]: PlanePoint): bigint {
  return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
}

function scaled([x, y]: PlanePoint, factor: bigint): PlanePoint {
  return [factor * x, factor * y];
}

/**
 * The sides of a regular polygon, each from one corner to the next. The radius grows as the square of their number, so
 * that rounding leaves it convex, and is even, so that no engine's cosine can round another way.
 */
function roundedSides(count: number): (readonly [PlanePoint, PlanePoint])[] {
  const radius = 2 * Math.ceil(count ** 2 / 8);
  const corners = Array.from({ length: count }, (_, at): PlanePoint => {
    const angle = (2 * Math.PI * at) / count;
    return [BigInt(Math.round(radius * Math.cos(angle))), BigInt(Math.round(radius * Math.sin(angle)))];
  });
  return corners.map((corner, at) => [corner, corners[(at + 1) % count]]);
}

/**
 * Whether any three pairs that are not all of one side turn counterclockwise, whichever point of each is taken.
 * The orientation is affine in each point, so it is then positive between the points too, and no line parts all three.
 */
function turnsEverywhere(pairs: readonly Pair[]): boolean {
  const side = (at: number): number => Math.floor(at / QUARTERS.length);
  const turn = (first: Pair, second: Pair, third: Pair): boolean =>
    first.every((a) => second.every((b) => third.every((c) => orientation(a, b, c) > 0n)));
  for (let k = 2; k < pairs.length; k++)
    for (let j = 1; j < k; j++)
      for (let i = 0; i < j; i++)
        if (side(i) !== side(k) && !turn(pairs[i], pairs[j], pairs[k])) return false;
  return true;
}

/** The polygon with three sides or more, and with the largest e = 1/2, 1/4, ... for which the argument holds. */
export function createPolygon(count: number): Polygon {
  const sides = roundedSides(count);
  const isConvex = ([from, to]: readonly PlanePoint[], at: number): boolean =>
    orientation(from, to, ORIGIN) > 0n && orientation(from, to, sides[(at + 1) % count][1]) > 0n;
  insist(sides.every(isConvex), 'the polygon is convex, and holds the origin');
  // The plane is magnified 4/e times, which makes every coordinate whole.
  const points = sides.flatMap(([[ax, ay], [bx, by]]) =>
    QUARTERS.map((along): PlanePoint => [4n * ax + along * (bx - ax), 4n * ay + along * (by - ay)]),
  );
  for (let inverse = 2n; ; inverse *= 2n) {
    const pairs = points.map((point): Pair => [scaled(point, inverse - 1n), scaled(point, inverse + 1n)]);
    if (!turnsEverywhere(pairs)) continue;
    const unitAlong = ([from, to]: readonly PlanePoint[]): Perceptron<bigint> => ({
      weights: [from[1] - to[1], to[0] - from[0]],
      threshold: -4n * inverse * orientation(from, to, ORIGIN),
    });
    return { pairs, sides: sides.map(unitAlong) };
  }
}
