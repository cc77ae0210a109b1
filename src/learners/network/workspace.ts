/** The kernel and its memory. Growing the memory detaches its views, so arrays are kept as addresses. */
import binary from '../../kernels/network.js';
import { InputError } from '../../core/error.js';
import { kernelLoader } from '../../core/numeric/wasm.js';
import type { Task } from '../../model/schema.js';
import { TUNING } from './tuning.js';

export type Address = number;

type Routine = (...parameters: (number | boolean)[]) => number;

/** The functions of kernels/network, which documents them. */
type Kernel = { readonly memory: WebAssembly.Memory } & Record<
  | 'addDistances'
  | 'addOuter'
  | 'bestCut'
  | 'bestCutOfTally'
  | 'combine'
  | 'countShared'
  | 'dot'
  | 'exclude'
  | 'firstFree'
  | 'logisticLoss'
  | 'mark'
  | 'markOnes'
  | 'multiply'
  | 'pack'
  | 'project'
  | 'release'
  | 'softmaxLoss'
  | 'solveLower'
  | 'solveUpper'
  | 'splitPlanes'
  | 'squaredLoss'
  | 'summarise'
  | 'sumOverlaps'
  | 'sumWhere'
  | 'tally'
  | 'tallyGated',
  Routine
>;

const loadKernel = kernelLoader<Kernel>(binary);

export function lossRoutine(kernel: Kernel, task: Task): Routine {
  if (task === 'regression') return kernel.squaredLoss;
  return task === 'binary' ? kernel.logisticLoss : kernel.softmaxLoss;
}

const PAGE = 65536;

/** Addresses cross into the kernel as signed 32-bit integers. */
const MOST_BYTES = 2 ** 31 - PAGE;

export interface Workspace {
  readonly kernel: Kernel;
  /** The rows that each feature has room for, a multiple of 16. */
  readonly rows: number;
  free: Address;
  /** The rows passed over since the last turn (see `isDue`). */
  work: number;
  /** Views of the whole memory, good until the next allocation. */
  bytes: Uint8Array;
  integers: Int32Array;
  floats: Float32Array;
  doubles: Float64Array;
}

function renewViews(space: Workspace): void {
  const { buffer } = space.kernel.memory;
  space.bytes = new Uint8Array(buffer);
  space.integers = new Int32Array(buffer);
  space.floats = new Float32Array(buffer);
  space.doubles = new Float64Array(buffer);
}

export function padded(count: number): number {
  return 16 * Math.ceil(count / 16);
}

/** A new memory costs a full garbage collection, so a small one is kept for the next fit until it is wanted. */
let spare: { kernel: WeakRef<Kernel>; used: Address } | undefined;

export function openWorkspace(rows: number): Workspace {
  const kept = spare?.kernel.deref();
  if (kept) new Uint8Array(kept.memory.buffer).fill(0, kept.firstFree(), spare!.used);
  const kernel = kept ?? loadKernel();
  spare = undefined;
  const space: Workspace = {
    kernel,
    rows: padded(rows),
    free: padded(kernel.firstFree()),
    work: 0,
    bytes: new Uint8Array(),
    integers: new Int32Array(),
    floats: new Float32Array(),
    doubles: new Float64Array(),
  };
  renewViews(space);
  return space;
}

/** Ends the use of a workspace, and of all that lies in it. */
export function closeWorkspace({ kernel, free }: Workspace): void {
  if (free <= TUNING.memory.spareBytes) spare = { kernel: new WeakRef(kernel), used: free };
}

/** Reserves zeroed bytes for as long as the workspace lives. */
export function allocate(space: Workspace, bytes: number): Address {
  const address = space.free;
  space.free += padded(bytes);
  if (space.free > MOST_BYTES) {
    throw new InputError(
      'This table needs more than 2 GB for a network. Use fewer rows, columns or classes.',
      { code: 'limit' },
    );
  }
  const held = space.bytes.length;
  if (space.free > held) {
    // Pages cost nothing until they are touched, but each growth has a fixed price.
    space.kernel.memory.grow(Math.ceil((Math.min(2 * space.free, MOST_BYTES) - held) / PAGE));
    renewViews(space);
  }
  return address;
}

export function floatsAt(space: Workspace, address: Address, count: number): Float32Array {
  return space.floats.subarray(address / 4, address / 4 + count);
}

export function storeFloats(space: Workspace, values: ArrayLike<number>, count = space.rows): Address {
  const address = allocate(space, 4 * count);
  space.floats.set(values, address / 4);
  return address;
}

export function storeCodes(space: Workspace, codes: ArrayLike<number>, count = space.rows): Address {
  const address = allocate(space, count);
  space.bytes.set(codes, address);
  return address;
}
