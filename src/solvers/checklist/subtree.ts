/** The checklist search as a solver for the driver, and the host's side of kernels/checklist. */
import binary from '../../kernels/checklist.js';
import { sumOf } from '../../core/numeric/sums.js';
import { kernelLoader } from '../../core/numeric/wasm.js';
import type { Budget, Expansion, Solver, SubtreeSolver } from '../solver.js';
import { cellMaker, rootCells, type Cell } from './cells.js';
import { MOST_ITEMS, nodeAt } from './forest.js';
import { createMixingBound } from './mixing.js';
import { beats, recount, totalCost, type Checklist, type Counted, type Problem } from './problem.js';
import { packLayers } from './rows.js';
import { TUNING } from './tuning.js';

interface Exports {
  readonly memory: WebAssembly.Memory;
  readonly work: { value: number };
  take(bytes: number): number;
  setPlanes(address: number, positiveWords: number, words: number): void;
  setLayers(address: number, positiveLayers: number, layers: number): void;
  setNodes(address: number): void;
  setConstraints(mostMisses: number, inputs: number, excludedSets: number, length: number): void;
  setHistogram(ranks: number, costs: number, isSplit: boolean, mostEntries: number, size: number): void;
  setChoices(rankCosts: number, positiveCost: number, mostEntries: number, size: number): void;
  setBounds(droppedBits: number, mostEntries: number, weighedShare: number, mixingFrom: number): void;
  setLimit(loss: number, incumbentSize: number, incumbentMisses: number): void;
  incumbentAddress(): number;
  cellAddress(): number;
  open(cells: number, length: number): void;
  run(steps: number): number;
  weighItems(items: number, faults: number): void;
}

const CELL = 3 + MOST_ITEMS;
/** The kernel's costs pass through doubles, so they may sum to this. */
const TOTAL = 2n ** 52n;
/** A histogram's costs sum to a number of at most this many bits, so that their differences fit in its lanes. */
const HISTOGRAM_BITS = 30;

const instantiate = kernelLoader<Exports>(binary);

export class ChecklistSubtree implements SubtreeSolver<bigint, Cell, Counted> {
  /** The kernel's costs are the rows' in multiples of this, rounded down. */
  readonly unit: bigint;
  readonly #totalCost: bigint;
  readonly #kernel: Exports;
  readonly #faults: number;
  readonly #makeCell: ReturnType<typeof cellMaker>;
  #stack = { address: 0, capacity: 0 };
  #best?: Counted;
  #limit = 0n;

  constructor(private readonly problem: Problem) {
    const { items, packed, forest, spare, excludedSets } = problem;
    this.#totalCost = totalCost(problem);
    const unit = (this.unit = this.#totalCost / TOTAL + 1n);
    const columnsAtHand = (): number[] => [
      ...new Set(this.#atHand().items.map((node) => nodeAt(forest, node).column)),
    ];
    const host = {
      found: () => this.#found(),
      mixing: (limit: number): number => mixing(columnsAtHand(), limit),
    };
    const kernel = (this.#kernel = instantiate({ host }));
    const mixing = createMixingBound(problem, unit, kernel.work);
    const positive = packLayers(packed, unit, 0, packed.positives);
    const layers = BigUint64Array.from(
      positive.concat(packLayers(packed, unit, packed.positives, packed.rows.length)),
    );
    const sets = Int32Array.from(excludedSets.flatMap((columns) => [...columns, -1]));
    kernel.setPlanes(this.#store(forest.planes) + 4 * forest.words, packed.positives / 64, forest.words / 2);
    kernel.setLayers(this.#store(layers), positive.length / 3, layers.length / 3);
    kernel.setNodes(this.#store(forest.nodes));
    kernel.setConstraints(
      spare === undefined ? -1 : Number(spare / unit),
      this.#store(Int32Array.from(problem.columns, ({ input }) => input)),
      this.#store(sets),
      sets.length,
    );
    this.#setBounds();
    this.#faults = kernel.take(16 * items.length) >>> 0;
    this.#makeCell = cellMaker(forest);
  }

  /** The work done so far, in steps of about a nanosecond. */
  get work(): number {
    return this.#kernel.work.value;
  }

  /** For each item, the misses and then the false alarms that it would give in place of a checklist's first. */
  weighItems({ items, needed }: Checklist): Float64Array {
    const { length } = this.problem.items;
    this.#ints(this.#kernel.cellAddress(), CELL).set([0, items.length, 1 << needed, ...items]);
    this.#kernel.weighItems(length, this.#faults);
    return new Float64Array(this.#kernel.memory.buffer, this.#faults, 2 * length);
  }

  expand(
    cells: readonly Cell[],
    incumbent: Counted | undefined,
    { target, isSpent }: Budget<bigint>,
  ): Expansion<bigint, Cell, Counted> {
    const [kernel, before] = [this.#kernel, this.work];
    // Along a path, each slot and each M leaves behind at most a cell for each node of the tree.
    const capacity = cells.length + 2 * this.problem.size * this.problem.forest.root.reach;
    if (capacity > this.#stack.capacity)
      this.#stack = { address: kernel.take(8 * CELL * capacity), capacity: 2 * capacity };
    const stack = this.#ints(this.#stack.address, CELL * capacity);
    cells.forEach(({ needed, slots }, at) => stack.set([0, slots.length, needed, ...slots], CELL * at));
    [this.#best, this.#limit] = [incumbent, target === undefined ? this.#totalCost : target - 1n];
    this.#setLimit();
    kernel.open(this.#stack.address, cells.length);
    let length = kernel.run(TUNING.stride);
    while (length > 0 && !isSpent(this.work - before)) length = kernel.run(TUNING.stride);

    const open: Cell[] = [];
    for (let start = 0; start < CELL * length; start += CELL) {
      const slots: number[] = [];
      while (slots.length < stack[start + 1]) slots.push(stack[start + 3 + slots.length]);
      open.push(this.#makeCell(stack[start + 2], slots));
    }
    return { found: this.#best, open, closedBound: target, work: this.work - before };
  }

  /** Gives the kernel what its histograms need, and tells it where each bound is worth its work. */
  #setBounds(): void {
    const { columns, packed, spare, size } = this.problem;
    const bits = Math.max((this.#totalCost / this.unit).toString(2).length - HISTOGRAM_BITS, 0);
    const unit = this.unit << BigInt(bits);
    const costs = Int32Array.from(packed.costs, (cost) => Number(cost / unit));
    const isNegative = (row: number): boolean => row >= packed.positives;
    const rankCosts = columns.map(({ bins, count }) => {
      const sums = new Int32Array(2 * count);
      for (let row = 0; row < bins.length; row++) sums[2 * bins[row] + +isNegative(row)] += costs[row];
      return sums;
    });
    const storeAll = (arrays: Int32Array[]): number =>
      this.#store(Int32Array.from(arrays, (array) => this.#store(array)));
    const signed = this.#store(costs.map((cost, row) => (isNegative(row) ? cost : -cost)));
    const entries = Math.min(
      Math.max(TUNING.entriesPerRow * costs.length, TUNING.fewestEntries),
      TUNING.mostEntries,
    );
    const mixingFrom = costs.length < TUNING.fewestMixingRows ? Infinity : TUNING.mixingRatio * costs.length;
    const kernel = this.#kernel;
    kernel.setHistogram(
      storeAll(columns.map(({ bins }) => bins)),
      signed,
      spare !== undefined,
      entries,
      size,
    );
    kernel.setChoices(storeAll(rankCosts), sumOf(costs.subarray(0, packed.positives)), entries, size);
    kernel.setBounds(bits, entries, TUNING.weighedShare, mixingFrom);
  }

  /** The kernel breaks ties itself only where its costs are exact. An incumbent of too many items loses them all. */
  #setLimit(): void {
    const best = this.#best && this.#best.loss <= this.#limit ? this.#best : undefined;
    const size = best && this.unit === 1n ? best.items.length : MOST_ITEMS + 1;
    this.#ints(this.#kernel.incumbentAddress(), MOST_ITEMS).set(best?.items ?? []);
    this.#kernel.setLimit(
      Number((best?.loss ?? this.#limit) / this.unit),
      size,
      Number((best?.misses ?? 0n) / this.unit),
    );
  }

  /** The kernel's cell, with nodes for items, and with the largest M that is open. */
  #atHand(): Checklist {
    const cell = this.#ints(this.#kernel.cellAddress(), CELL);
    return { items: [...cell.subarray(3, 3 + cell[1])], needed: 31 - Math.clz32(cell[2]) };
  }

  #found(): void {
    const counted = recount(this.problem, this.#atHand());
    if (!counted || !beats(counted, this.#best)) return;
    this.#best = counted;
    this.#setLimit();
  }

  #ints(address: number, length: number): Int32Array {
    return new Int32Array(this.#kernel.memory.buffer, address >>> 0, length);
  }

  #store({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const address = this.#kernel.take(byteLength) >>> 0;
    new Uint8Array(this.#kernel.memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), address);
    return address;
  }
}

export const checklistSolver: Solver<Problem, bigint, Cell, Counted> = {
  name: 'checklist',
  soloTime: TUNING.soloTime,
  root: rootCells,
  start: (problem) => new ChecklistSubtree(problem),
  loss: ({ loss }) => loss,
  precedes: beats,
};
