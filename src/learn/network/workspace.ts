/** The kernel and its memory. Growing the memory detaches its views, so arrays are kept as addresses. */
import binary from '../../kernels/network.js';
import { InputError } from '../../model/error.js';
import { kernelLoader } from '../../numeric/wasm.js';

export type Address = number;

type Routine = (...parameters: (number | boolean)[]) => number;

/** The functions of kernels/network, which documents them. */
export type Kernel = { readonly memory: WebAssembly.Memory } & Record<
  | 'addOuter'
  | 'bestCut'
  | 'combine'
  | 'exclude'
  | 'firstFree'
  | 'logLoss'
  | 'mark'
  | 'multiply'
  | 'project'
  | 'restrict'
  | 'squaredLoss'
  | 'sumWhere',
  Routine
>;

const loadKernel = kernelLoader<Kernel>(binary);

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

function viewsOf({ memory: { buffer } }: Kernel): Omit<Workspace, 'kernel' | 'rows' | 'free' | 'work'> {
  return {
    bytes: new Uint8Array(buffer),
    integers: new Int32Array(buffer),
    floats: new Float32Array(buffer),
    doubles: new Float64Array(buffer),
  };
}

export function padded(count: number): number {
  return 16 * Math.ceil(count / 16);
}

export function openWorkspace(rows: number): Workspace {
  const kernel = loadKernel();
  return { kernel, rows: padded(rows), work: 0, free: padded(kernel.firstFree()), ...viewsOf(kernel) };
}

/** Reserves zeroed bytes for as long as the workspace lives. */
export function allocate(space: Workspace, bytes: number): Address {
  const address = space.free;
  space.free += padded(bytes);
  if (space.free > MOST_BYTES) {
    throw new InputError(
      'This table needs more than 2 GB for a network. Use fewer rows, columns or classes.',
    );
  }
  const held = space.bytes.length;
  if (space.free > held) {
    // Pages cost nothing until they are touched, but each growth has a fixed price.
    space.kernel.memory.grow(Math.ceil((Math.min(2 * space.free, MOST_BYTES) - held) / PAGE));
    Object.assign(space, viewsOf(space.kernel));
  }
  return address;
}

export function floatsAt(space: Workspace, address: Address, count: number): Float32Array {
  return space.floats.subarray(address / 4, address / 4 + count);
}

export function doublesAt(space: Workspace, address: Address, count: number): Float64Array {
  return space.doubles.subarray(address / 8, address / 8 + count);
}

export function storeFloats(space: Workspace, values: ArrayLike<number>, count = space.rows): Address {
  const address = allocate(space, 4 * count);
  space.floats.set(values, address / 4);
  return address;
}

export function storeCodes(space: Workspace, codes: Uint8Array): Address {
  const address = allocate(space, space.rows);
  space.bytes.set(codes, address);
  return address;
}
