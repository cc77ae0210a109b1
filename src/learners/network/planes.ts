/** On a large table, overlaps are counts of bits in planes of rounded curvatures (see kernels/network/planes.ts). */
import { TUNING } from './tuning.js';

/** Curvatures are rounded to multiples of 1 / `scale`, in so many bits. */
export interface Planes {
  readonly scale: number;
  readonly count: number;
}

/** The places of the sums that the kernel's `summarise` writes. `largest` is the largest curvature, and no sum. */
export const SUMMARY = { sizes: 0, curvature: 1, squares: 2, largest: 3, length: 4 };

/** The room for one output's planes. */
export function planeBytes(rows: number): number {
  return 8 * Math.ceil(rows / 64) * TUNING.newton.mostPlanes;
}

/** As many planes as keep the rounding small beside the ridge. One is exact where the curvatures are all 0 or 1. */
export function choosePlanes(summary: Float64Array, ridge: number, isBinary: boolean): Planes {
  const { mostPlanes, unitsPerRidge } = TUNING.newton;
  const largest = Math.max(summary[SUMMARY.largest], ridge / 2 ** 30);
  const wanted = isBinary ? 1 : Math.ceil(Math.log2((unitsPerRidge * largest) / ridge + 1));
  const count = Math.min(Math.max(wanted, 1), mostPlanes);
  return { count, scale: (2 ** count - 1) / largest };
}
