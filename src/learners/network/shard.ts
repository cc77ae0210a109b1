/**
 * One thread's rows of a large table, and every pass that a round makes over them. They lie in blocks that fit the
 * processor's cache. The blocks depend on the table alone, and an answer is either exact or given block by block, so
 * its total is the same however the blocks are shared out.
 */
import { planeBytes, SUMMARY, type Planes } from './planes.js';
import { encode, type Recipe, type StoredColumn, type Stretch } from './recipes.js';
import { allocate, lossRoutine, storeFloats, type Address, type Workspace } from './workspace.js';
import type { Task } from '../../model/schema.js';

/** What every shard of one network has in common. */
export interface Shape {
  readonly task: Task;
  readonly outputs: number;
  /** The units that there is room for, the intercept and those on trial included. */
  readonly slots: number;
  /** The most cells, over all outputs, that the histograms of one request may have. */
  readonly cells: number;
}

/** A block's floats by row, padded. `start` is the number of its first row in the table. */
export interface BlockRows {
  readonly start: number;
  /** By output and row. */
  readonly targets: Float32Array;
  readonly weights: Float32Array;
  /** The same with 0 for the rows held out. */
  readonly training: Float32Array;
}

export type Question =
  /** Sets the weights by output and slot. Its sums are a summary, two losses, and the slopes by output and slot. */
  | { readonly kind: 'score'; readonly weights: readonly Float64Array[]; readonly holdsOut: boolean }
  /** Its counts are the probes' histograms, by probe and output, in units of 1 / `scales` of residual and curvature. */
  | { readonly kind: 'tally'; readonly probes: readonly Recipe[]; readonly scales: readonly number[] }
  /**
   * Its counts are the overlaps of the slots from `first` to below `end` with those up to their own, by output, slot
   * and slot. Its sums are those slots' slopes. `freeze` first fixes the curvatures anew.
   */
  | { readonly kind: 'overlap'; readonly first: number; readonly end: number; readonly freeze?: Planes };

/** A question, and the units that are to be put in some slots before it. */
export type Request = Question & { readonly marks: readonly (readonly [slot: number, split: Recipe])[] };

export interface Answer {
  /** By block. */
  readonly sums: Float64Array[];
  /** Over all the blocks. It is a view of the kernel's memory, good until the next request. */
  readonly counts: Int32Array | Float64Array;
}

/** The places in the sums of an answer to `score`, after those of the summary. */
export const [LOSS, HELD_LOSS, SLOPES] = [SUMMARY.length, SUMMARY.length + 1, SUMMARY.length + 2];

interface Block extends Stretch {
  readonly start: number;
  readonly targets: Address;
  readonly weights: Address;
  readonly training: Address;
  readonly held: Address;
  /** One bit a row, by slot. */
  readonly bits: Address;
  /** By output and row: floats, and the two packed into words. */
  readonly residuals: Address;
  readonly curvatures: Address;
  readonly packed: Address;
  /** By output, the planes of the frozen curvatures. */
  readonly planes: Address;
}

export class Shard {
  readonly #blocks: Block[];
  /** Scratch: floats by output and row of one block, doubles by slot, and the counts of an answer. */
  readonly #scores: Address;
  readonly #vector: Address;
  readonly #counts: Address;
  #planes = 0;
  #isPacked = false;

  /** `columns` start at the first row of the first block. */
  constructor(
    private readonly space: Workspace,
    private readonly shape: Shape,
    columns: readonly StoredColumn[],
    blocks: readonly BlockRows[],
  ) {
    const { outputs, slots, cells } = shape;
    const most = Math.max(...blocks.map(({ weights }) => weights.length));
    const scratch = {
      codes: allocate(space, most),
      terms: allocate(space, 8 * columns.length),
      floats: allocate(space, 4 * most),
    };
    this.#scores = allocate(space, 4 * outputs * most);
    this.#vector = allocate(space, 8 * slots);
    this.#counts = allocate(space, 8 * Math.max(cells, outputs * slots * slots));
    this.#blocks = blocks.map(({ start, targets, weights, training }) => {
      const rows = weights.length;
      const store = (values: Float32Array): Address => storeFloats(space, values, values.length);
      const [bits, held] = [allocate(space, (slots * rows) / 8), store(weights)];
      space.bytes.fill(255, bits, bits + rows / 8);
      for (let row = 0; row < rows; row++) space.floats[held / 4 + row] -= training[row];
      return {
        start,
        rows,
        columns: columns.map(({ address, width }) => address + width * (start - blocks[0].start)),
        scratch,
        targets: store(targets),
        weights: store(weights),
        training: store(training),
        held,
        bits,
        residuals: allocate(space, 4 * outputs * rows),
        curvatures: allocate(space, 4 * outputs * rows),
        packed: allocate(space, 8 * outputs * rows),
        planes: allocate(space, outputs * planeBytes(rows)),
      };
    });
  }

  /** It yields after each block. */
  *answer(request: Request): Generator<void, Answer> {
    const { space } = this;
    const counts = this.#clearCounts(request);
    const sums: Float64Array[] = [];
    if (request.kind === 'overlap') this.#planes = request.freeze?.count ?? this.#planes;
    for (const block of this.#blocks) {
      for (const [slot, split] of request.marks) {
        const bits = block.bits + (slot * block.rows) / 8;
        space.kernel.mark(encode(space, block, split), split[1], split[2], split[3], bits, block.rows);
      }
      if (request.kind === 'score') sums.push(this.#score(block, request.weights, request.holdsOut));
      else if (request.kind === 'tally') this.#tally(block, request.probes, request.scales);
      else sums.push(this.#overlap(block, request.first, request.end, request.freeze));
      yield;
    }
    if (request.kind !== 'overlap') this.#isPacked = request.kind === 'tally';
    return { sums, counts };
  }

  #clearCounts(request: Request): Answer['counts'] {
    const [{ integers, doubles }, { outputs }, start] = [this.space, this.shape, this.#counts];
    if (request.kind === 'overlap')
      return doubles
        .subarray(start / 8, start / 8 + outputs * (request.end - request.first) * request.end)
        .fill(0);
    const cells = request.kind === 'tally' ? request.probes.reduce((sum, probe) => sum + probe[3], 0) : 0;
    return integers.subarray(start / 4, start / 4 + 2 * outputs * cells).fill(0);
  }

  /** Writes the slopes of some slots, by output, from a place in `sums` on. */
  #sumSlopes(
    { bits, residuals, rows }: Block,
    first: number,
    end: number,
    sums: Float64Array,
    place: number,
  ): void {
    const [{ kernel, doubles }, vector, count] = [this.space, this.#vector, end - first];
    for (let output = 0; output < this.shape.outputs; output++) {
      kernel.sumWhere(bits + (first * rows) / 8, count, residuals + 4 * output * rows, vector, rows);
      sums.set(doubles.subarray(vector / 8, vector / 8 + count), place + output * count);
    }
  }

  #score(block: Block, weights: readonly Float64Array[], holdsOut: boolean): Float64Array {
    const [{ kernel, floats, doubles }, { task, outputs }] = [this.space, this.shape];
    const { bits, targets, residuals, curvatures, packed, rows } = block;
    const [size, vector, scores] = [weights[0].length, this.#vector, this.#scores];
    weights.forEach((own, output) => {
      floats.set(own, vector / 4);
      kernel.combine(bits, size, vector, scores + 4 * output * rows, rows);
    });
    const lossOn = (rowWeights: Address): number =>
      lossRoutine(kernel, task)(scores, targets, rowWeights, residuals, curvatures, packed, outputs, rows);
    const sums = new Float64Array(SLOPES + outputs * size);
    const rowWeights = holdsOut ? block.training : block.weights;
    sums[HELD_LOSS] = holdsOut ? lossOn(block.held) : 0;
    sums[LOSS] = lossOn(rowWeights);
    kernel.summarise(residuals, curvatures, rowWeights, vector, outputs, rows);
    sums.set(doubles.subarray(vector / 8, vector / 8 + SUMMARY.length));
    this.#sumSlopes(block, 0, size, sums, SLOPES);
    return sums;
  }

  #tally(block: Block, probes: readonly Recipe[], scales: readonly number[]): void {
    const { space } = this;
    const [{ kernel }, { outputs }] = [space, this.shape];
    const { columns, residuals, curvatures, packed, rows } = block;
    if (!this.#isPacked) kernel.pack(residuals, curvatures, scales[0], scales[1], packed, outputs * rows);
    let table = this.#counts;
    for (const probe of probes) {
      const codes = encode(space, block, probe);
      for (let output = 0; output < outputs; output++, table += 8 * probe[3]) {
        const own = packed + 8 * output * rows;
        if (probe[2] > 0) kernel.tallyGated(table, own, codes, columns[probe[1]], probe[0] + 2, rows);
        else kernel.tally(table, own, codes, rows);
      }
    }
  }

  #overlap(block: Block, first: number, end: number, freeze: Planes | undefined): Float64Array {
    const [{ kernel }, { outputs }] = [this.space, this.shape];
    const { start, bits, curvatures, scratch, rows } = block;
    for (let output = 0; output < outputs; output++) {
      const planes = block.planes + output * planeBytes(rows);
      if (freeze)
        kernel.splitPlanes(curvatures + 4 * output * rows, freeze.scale, start, planes, freeze.count, rows);
      for (let slot = first; slot < end; slot++) {
        const counts = this.#counts + 8 * end * (output * (end - first) + slot - first);
        kernel.countShared(
          bits,
          slot + 1,
          bits + (slot * rows) / 8,
          planes,
          this.#planes,
          1,
          scratch.codes,
          counts,
          rows,
        );
      }
    }
    const sums = new Float64Array(outputs * (end - first));
    this.#sumSlopes(block, first, end, sums, 0);
    return sums;
  }
}
