/**
 * The Newton step of a network that grows in rounds, and the exact worth of the units on trial. For each output it
 * keeps L, the Cholesky factor of the Hessian, and u = L⁻¹ s for the slopes s. A unit on trial with overlaps o has
 * z = L⁻¹ o. It leaves the curvature d² = its own + ridge - z·z and the slope e = its own - z·u unexplained, and so
 * gains e² / d². Taking it adds the row (z, d) to L, and one more entry to u and to every other z.
 */
import type { Problem } from './problem.js';
import { TUNING } from './tuning.js';
import { allocate, type Address } from './workspace.js';

/** A table of overlaps as a shard gives it, for the slots from `first` to below `end`, and what a count in it is worth. */
export interface Overlaps {
  readonly counts: Int32Array | Float64Array;
  readonly first: number;
  readonly end: number;
  readonly unit: number;
}

function rowOf({ counts, first, end }: Overlaps, output: number, slot: number): Overlaps['counts'] {
  return counts.subarray(end * (output * (end - first) + slot - first));
}

export class Factor {
  /** The slots that L covers. */
  #size = 0;
  /** Doubles by output: L, u, and z by place on trial. */
  readonly #memory: Address;
  readonly #rows: number;
  /** By place on trial and output: d² and e. */
  #curvatures: Float64Array[] = [];
  #slopes: Float64Array[] = [];
  #ridge = 0;

  constructor(
    private readonly problem: Problem,
    private readonly slots: number,
    mostOnTrial: number,
  ) {
    this.#rows = slots + 1 + mostOnTrial;
    this.#memory = allocate(problem.space, 8 * problem.outputs * this.#rows * slots);
  }

  #row(output: number, row: number): Address {
    return this.#memory + 8 * this.slots * (output * this.#rows + row);
  }

  #u(output: number): Address {
    return this.#row(output, this.slots);
  }

  #z(output: number, place: number): Address {
    return this.#row(output, this.slots + 1 + place);
  }

  /** Writes L⁻¹ o for a slot's overlaps with the slots that L covers, and returns d². */
  #regress(overlaps: Overlaps, output: number, slot: number, z: Address): number {
    const [{ kernel, doubles }, size, own] = [this.problem.space, this.#size, rowOf(overlaps, output, slot)];
    for (let at = 0; at < size; at++) doubles[z / 8 + at] = overlaps.unit * own[at];
    kernel.solveLower(this.#row(output, 0), this.slots, size, z);
    const left = Math.max(overlaps.unit * own[slot] - kernel.dot(z, z, size), 0);
    return left + (slot === 0 ? TUNING.newton.interceptRidge : this.#ridge);
  }

  /** Makes L anew from the overlaps of all the slots. It yields after each. */
  *rebuild(overlaps: Overlaps, ridge: number): Generator<void, void> {
    const { space, outputs } = this.problem;
    this.#ridge = ridge;
    for (this.#size = 0; this.#size < overlaps.end; this.#size++) {
      for (let output = 0; output < outputs; output++) {
        const row = this.#row(output, this.#size);
        space.doubles[row / 8 + this.#size] = Math.sqrt(this.#regress(overlaps, output, this.#size, row));
      }
      yield;
    }
  }

  /** `slopes` is minus the gradient of the objective, by output and slot. */
  setSlopes(slopes: readonly Float64Array[]): void {
    const { kernel, doubles } = this.problem.space;
    slopes.forEach((own, output) => {
      doubles.set(own, this.#u(output) / 8);
      kernel.solveLower(this.#row(output, 0), this.slots, this.#size, this.#u(output));
    });
  }

  /** Puts the slots after those of L on trial. Their `slopes` are by output and place. */
  tryOut(overlaps: Overlaps, slopes: Float64Array): void {
    const { space, outputs } = this.problem;
    const places = [...Array(overlaps.end - overlaps.first).keys()];
    const byOutput = (of: (output: number) => number): Float64Array =>
      new Float64Array(outputs).map((_, output) => of(output));
    this.#curvatures = places.map((place) =>
      byOutput((output) => this.#regress(overlaps, output, overlaps.first + place, this.#z(output, place))),
    );
    this.#slopes = places.map((place) =>
      byOutput(
        (output) =>
          slopes[output * places.length + place] -
          space.kernel.dot(this.#z(output, place), this.#u(output), this.#size),
      ),
    );
  }

  /** Twice the fall in the objective from taking a unit on trial, whose weight must have this sign unless it is 0. */
  gain(place: number, sign: number): number {
    return this.#slopes[place].reduce(
      (sum, slope, output) => sum + (slope * sign >= 0 ? slope ** 2 / this.#curvatures[place][output] : 0),
      0,
    );
  }

  /** Gives the next slot to a unit on trial, and brings the `others` up to date. */
  take(overlaps: Overlaps, place: number, others: Iterable<number>): void {
    const [{ space, outputs }, size] = [this.problem, this.#size++];
    const { kernel, doubles } = space;
    for (let output = 0; output < outputs; output++) {
      const [row, z] = [this.#row(output, size), this.#z(output, place)];
      const pivot = Math.sqrt(this.#curvatures[place][output]);
      const slope = this.#slopes[place][output] / pivot;
      doubles.copyWithin(row / 8, z / 8, z / 8 + size);
      doubles[row / 8 + size] = pivot;
      doubles[this.#u(output) / 8 + size] = slope;
      for (const other of others) {
        const [later, earlier] = [Math.max(place, other), Math.min(place, other)];
        const shared =
          overlaps.unit * rowOf(overlaps, output, overlaps.first + later)[overlaps.first + earlier];
        const entry = (shared - kernel.dot(this.#z(output, other), z, size)) / pivot;
        doubles[this.#z(output, other) / 8 + size] = entry;
        this.#curvatures[other][output] = Math.max(this.#curvatures[other][output] - entry ** 2, this.#ridge);
        this.#slopes[other][output] -= entry * slope;
      }
    }
  }

  /** The Newton step, by output and slot. It uses up the slopes. */
  solve(): Float64Array[] {
    const { space, outputs } = this.problem;
    return Array.from({ length: outputs }, (_, output) => {
      const u = this.#u(output);
      space.kernel.solveUpper(this.#row(output, 0), this.slots, this.#size, u);
      return space.doubles.slice(u / 8, u / 8 + this.#size);
    });
  }
}
