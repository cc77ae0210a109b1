/** The machines' WebAssembly kernel: its functions, and an instance on loan. kernels/machines explains them. */
import binary from '../../kernels/machines.js';
import type { Random } from '../../core/numeric/random.js';
import { kernelLoader } from '../../core/numeric/wasm.js';

type Address = number;

interface Global {
  readonly value: number;
}

export interface Kernel {
  readonly memory: WebAssembly.Memory;
  take(bytes: number): Address;
  release(mark: Address): void;
  seed(high: number, low: number): void;
  shuffle(items: Address, length: number): void;

  openRows(layout: number, rows: Address, count: number, width: number, rowBytes: number): void;
  readonly order: Global;

  startBranches(branches: number, required: Address, isRandom: boolean): Address;
  leastAction(gain: number, margin: number): void;
  rosenblatt(): void;
  langevin(margin: number, power: number, temperature: number, step: number): void;
  branchErrors(limit: number): number;
  allStimuli(into: Address): void;

  startMessages(keepsMessages: boolean, thresholds: Address): Address;
  ampSweep(reinforcement: number): void;
  bpSweep(reinforcement: number): void;
  signErrors(limit: number): number;

  startAnneal(margin: number, power: number, thresholds: Address): Address;
  annealSweep(temperature: number): number;

  startGlauber(margin: number, power: number): Address;
  glauber(count: number, temperature: number): void;
  glauberSums(): Address;

  project(history: Address, count: number, length: number, vector: Address, sums: Address): void;
  combine(history: Address, count: number, length: number, vector: Address, factors: Address): void;
  fillGaussian(vector: Address, count: number): void;

  startEnumeration(table: Address, inputs: number, stride: number, isWide: boolean): Address;
  enumerate(prefix: number, fixed: number): void;
  readonly solutions: Global;
  readonly fewestErrors: Global;

  startHull(): void;
  growCorral(): number;
  readonly hullPoint: Global;
  readonly hullMultipliers: Global;
}

const instantiate = kernelLoader<Kernel>(binary);

/** A new instance costs more than a small trial, so the last one is kept until its memory is wanted. */
let spare: WeakRef<Kernel> | undefined;

/** Lends an empty kernel to some work, seeded from a stream. */
export function* withKernel<Result>(
  random: Random,
  work: (kernel: Kernel) => Generator<number, Result, boolean>,
): Generator<number, Result, boolean> {
  const kernel = spare?.deref() ?? instantiate();
  spare = undefined;
  const bottom = kernel.take(0);
  kernel.seed(random() * 2 ** 32, random() * 2 ** 32);
  const result = yield* work(kernel);
  kernel.release(bottom);
  spare = new WeakRef(kernel);
  return result;
}

interface ArrayType<View> {
  new (buffer: ArrayBuffer, offset: number, length: number): View;
  readonly BYTES_PER_ELEMENT: number;
}

/** A window on the kernel's memory. It is void once the kernel has taken more. */
export function view<View>(kernel: Kernel, type: ArrayType<View>, address: Address, length: number): View {
  return new type(kernel.memory.buffer, address, length);
}

/** Takes cleared space in the kernel. Its address is the view's `byteOffset`. */
export function allocate<View>(kernel: Kernel, type: ArrayType<View>, length: number): View {
  const address = kernel.take(length * type.BYTES_PER_ELEMENT);
  view(kernel, Uint8Array, address, length * type.BYTES_PER_ELEMENT).fill(0);
  return view(kernel, type, address, length);
}
