/** The host's side of kernels/search: loads a space, and opens one subset of features at a time. */
import binary from '../../kernels/search.js';
import { echelon } from '../../core/numeric/integers.js';
import { kernelLoader } from '../../core/numeric/wasm.js';
import { MAX_FAN_IN, integerAt, type Halfspace } from './features.js';
import type { Problem } from './problem.js';
import { packStakes } from './recall.js';
import { Witness } from './witness.js';
import { TUNING } from './tuning.js';

interface Exports {
  readonly memory: WebAssembly.Memory;
  readonly work: { readonly value: number };
  readonly abandoned: { value: number };
  take(bytes: number): number;
  startLevels(rows: number): void;
  sortByLevel(codes: number, rows: number, levels: number): number;
  keepPrefix(): void;
  boundWithLevel(list: number, level: number, sign: number): number;
  setRows(rows: number, weights: number, rounded: boolean, stakes: number): void;
  setHandover(points: number): void;
  setAxis(axis: number, codes: number, integers: number, distinct: number, level: number, sign: number): void;
  gather(axes: number, order: number): number;
  place(): number;
  pointRows(): number;
  measure(points: number): void;
  looksDependent(): number;
  dropAxis(axis: number): void;
  shearMatrix(): number;
  setCutoff(score: number): void;
  setBudgets(misses: number, alarms: number): void;
  prepare(boxes: boolean, discreteAxes: number): void;
  openAll(bound: number): void;
  strataExcess(): number;
  packedAddress(): number;
  openPacked(): void;
  packOldest(): number;
  rewind(): void;
  packNext(): number;
  run(steps: number): number;
}

/** An open cell of one subset, as the kernel packs it, with its bound in coarse weights. */
export interface PackedCell {
  readonly words: Int32Array;
  readonly bound: number;
  /** The most axes that made strata when the subset was prepared. */
  readonly discrete: number;
}

/** The most values of an axis that makes strata. Tests force the boxes on tables so small that every axis has few. */
const DISCRETE_VALUES = { auto: TUNING.discreteValues, strata: 4, plain: 0, never: 0 };

/** The points from which boxes pay. A feature with few values lays them in flats, which suit the cones. */
function fewestForBoxes(distinct: readonly number[]): number {
  return distinct.reduce<number>(
    (points, values) => points * (values <= 2 ? 6 : values <= 10 ? 2 : 1),
    TUNING.boxPoints,
  );
}

const instantiate = kernelLoader<Exports>(binary);

/**
 * Called when the kernel has a rule that beats its cutoff, with a score in coarse weights that the rule reaches.
 * Returns the new cutoff. The halfspace is costly, and can be asked for later or never.
 */
export type OnImproved = (score: number, halfspace: () => Halfspace) => number;

export class Kernel {
  readonly #exports: Exports;
  /** Where each column's arrays lie in the kernel's memory. `order` is by rank, or as `sortByLevel` lists it. */
  readonly #addresses: { codes: number; integers: number; order: number }[];
  /** The features that `boundWith` last had, and the sign of their last axis. */
  #prefix?: { features: readonly number[]; sign: number };
  /** The gathered subset, and its features in the order of the kernel's axes. */
  #subset: readonly number[] = [];
  #axes: number[] = [];
  /** Once that subset is prepared, the most axes that make its strata. */
  #discrete?: number;
  #witness?: Witness;

  constructor(
    private readonly problem: Problem,
    onImproved: OnImproved,
  ) {
    const { space, weights, recall, boxes } = problem;
    const witness = (): Witness => (this.#witness ??= this.#newWitness());
    this.#exports = instantiate({
      host: {
        exactSign: (serial: number, basis: number, plane: number) => witness().sign(serial, basis, plane),
        witnessRay: (basis: number, orientation: number) => witness().addRay(basis, orientation),
        witnessVector: (plane: number) => witness().addVector(plane),
        improved: (score: number) => onImproved(score, witness().finish()),
      },
    });
    const kernel = this.#exports;
    this.#addresses = space.columns.map(({ codes, ranking, levels = 0 }) => {
      const address = this.#store(codes);
      return {
        codes: address,
        integers: ranking ? this.#store(ranking.integers) : 0,
        order: ranking ? this.#store(ranking.order) : kernel.sortByLevel(address, space.rows, levels),
      };
    });
    const [coarse, stakes] = [this.#store(weights.coarse), recall ? this.#store(packStakes(recall)) : 0];
    kernel.setHandover(boxes === 'plain' || boxes === 'strata' ? 1 : TUNING.handoverPoints);
    kernel.startLevels(space.rows);
    kernel.setRows(space.rows, coarse, weights.exact !== undefined, stakes);
  }

  /** Under a recall constraint, only rules within these coarse weights of misses and of false alarms are looked for. */
  setBudgets(misses: number, alarms: number): void {
    this.#exports.setBudgets(misses, alarms);
  }

  /** The work done so far, in steps of about a nanosecond. */
  get work(): number {
    return this.#exports.work.value;
  }

  /** The largest bound of a cell that the kernel could not split. */
  get abandoned(): number {
    return this.#exports.abandoned.value;
  }

  /** Drops any open cells, merges the rows on a subset, and returns a bound on its scores. */
  gather(subset: readonly number[]): number {
    const { features } = this.problem.space;
    // The richest numeric feature goes last, for the best bound.
    const richness = (index: number): number => (features[index].level < 0 ? features[index].distinct : 0);
    this.#subset = subset;
    this.#axes = subset.toSorted((a, b) => richness(a) - richness(b));
    this.#discrete = this.#witness = undefined;
    let order = 0;
    this.#axes.forEach((index, axis) => {
      const { column, level, distinct } = features[index];
      const addresses = this.#addresses[column];
      this.#exports.setAxis(axis, addresses.codes, addresses.integers, distinct, level, this.#signOf(index));
      if (level < 0) order = addresses.order;
    });
    return this.#exports.gather(subset.length, order);
  }

  /** What `gather` returns for a prefix and a level, far sooner if the last call had the same array as its prefix. */
  boundWith(prefix: readonly number[], feature: number): number {
    if (this.#prefix?.features !== prefix) {
      if (this.#subset !== prefix || this.#discrete !== undefined) this.gather(prefix);
      this.#exports.keepPrefix();
      this.#prefix = { features: prefix, sign: prefix.length > 0 ? this.#signOf(this.#axes.at(-1)!) : 0 };
    }
    const { column, level } = this.problem.space.features[feature];
    return this.#exports.boundWithLevel(this.#addresses[column].order, level, this.#prefix.sign);
  }

  /** Opens all cells of a subset, unless its bound is at most `cutoff`. True if it did. */
  openAll(subset: readonly number[], cutoff: number): boolean {
    const kernel = this.#exports;
    // Strata that can fit noise far past the cutoff are slow to bring down to it, so fewer are tried.
    for (let discrete = MAX_FAN_IN; ; discrete = this.#discrete! - 1) {
      const bound = this.gather(subset);
      if (bound <= cutoff) return false;
      this.#prepare(discrete);
      kernel.setCutoff(cutoff);
      kernel.openAll(bound);
      if (this.#discrete === 0 || kernel.strataExcess() <= TUNING.mostExcess) return true;
    }
  }

  /** Opens one cell of a subset, unless its bound is at most `cutoff`. True if it did. */
  openCell(subset: readonly number[], { words, bound, discrete }: PackedCell, cutoff: number): boolean {
    if (bound <= cutoff) return false;
    if (discrete !== this.#discrete || subset.join() !== this.#subset.join()) {
      this.gather(subset);
      this.#prepare(discrete);
    }
    this.#exports.setCutoff(cutoff);
    this.#packed(words.length).set(words);
    this.#exports.openPacked();
    return true;
  }

  /** Searches the open cells for scores above `cutoff`, for about `steps` of work. True if some are still open. */
  run(cutoff: number, steps: number): boolean {
    this.#exports.setCutoff(cutoff);
    return this.#exports.run(steps) !== 0;
  }

  /** Gives up the largest open cell for another thread to search, if one can be spared. */
  spare(): PackedCell | undefined {
    return this.#readCell(this.#exports.packOldest());
  }

  /** Cells that cover what is left of the open ones. */
  listOpen(): PackedCell[] {
    const cells: PackedCell[] = [];
    this.#exports.rewind();
    for (let cell; (cell = this.#readCell(this.#exports.packNext()));) cells.push(cell);
    return cells;
  }

  #readCell(length: number): PackedCell | undefined {
    const words = length > 0 ? this.#packed(length).slice() : undefined;
    return words && { words, bound: words[1], discrete: this.#discrete! };
  }

  /** Lays out the gathered subset. Nothing but the problem and `mostDiscrete` bears on that, so a cell means the same anywhere. */
  #prepare(mostDiscrete: number): void {
    const kernel = this.#exports;
    const points = kernel.place();
    kernel.measure(points);
    if (kernel.looksDependent()) this.#dropDependentAxes(points);
    const { space, boxes = 'auto' } = this.problem;
    const distinct = this.#axes.map((feature) => space.features[feature].distinct);
    // The last axis is always left to the boxes.
    let discrete = 0;
    while (
      discrete < Math.min(mostDiscrete, distinct.length - 1) &&
      distinct[discrete] <= DISCRETE_VALUES[boxes]
    )
      discrete++;
    const pays = points > fewestForBoxes(distinct.slice(discrete));
    kernel.prepare(boxes === 'auto' ? pays : boxes !== 'never', discrete);
    this.#discrete = discrete;
  }

  #signOf(feature: number): number {
    const { column, level } = this.problem.space.features[feature];
    return level < 0 ? (this.problem.signs?.[column] ?? 0) : 0;
  }

  #packed(length: number): Int32Array {
    return new Int32Array(this.#exports.memory.buffer, this.#exports.packedAddress(), length);
  }

  #store(array: Int32Array | Float64Array): number {
    const address = this.#exports.take(array.byteLength) >>> 0;
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    new Uint8Array(this.#exports.memory.buffer).set(bytes, address);
    return address;
  }

  /** An axis that is an affine function of others, of free sign, adds no halfspace, only endless ways to write each. */
  #dropDependentAxes(points: number): void {
    const { space } = this.problem;
    const all = this.#axes;
    const axes = all.toSorted((a, b) => Math.abs(this.#signOf(a)) - Math.abs(this.#signOf(b)));
    const rows = new Int32Array(this.#exports.memory.buffer, this.#exports.pointRows() >>> 0, points);
    function* lifted(): Generator<bigint[]> {
      for (const row of rows) yield [1n, ...axes.map((feature) => integerAt(space, feature, row))];
    }
    const independent = echelon(lifted(), axes.length + 1).map(({ column }) => axes[column - 1]);
    // The free axes come first, so they determine every axis that precedes all independent ones of fixed sign.
    const end = axes.findIndex((feature) => independent.includes(feature) && this.#signOf(feature) !== 0);
    this.#axes = all.filter(
      (feature) => independent.includes(feature) || (end >= 0 && axes.indexOf(feature) > end),
    );
    for (let axis = all.length - 1; axis >= 0; axis--)
      if (!this.#axes.includes(all[axis])) this.#exports.dropAxis(axis);
    this.#exports.measure(points);
  }

  #newWitness(): Witness {
    const { memory } = this.#exports;
    const shears = new Float64Array(memory.buffer, this.#exports.shearMatrix(), MAX_FAN_IN ** 2).slice();
    return new Witness(memory, this.problem.space, this.#subset, this.#axes, shears);
  }
}
