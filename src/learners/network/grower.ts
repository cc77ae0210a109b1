/** What the teacher asks of whatever grows a fold's network, and the way of a small table: one rule at a time. */
import { sumOf } from '../../core/numeric/sums.js';
import type { Steps } from '../../runtime/steps.js';
import { addBest } from './grow.js';
import { lossOn, reset, restore, takeSnapshot, viewOf, type Network, type Snapshot } from './network.js';
import { refresh, settle } from './newton.js';
import { forkSearch, type Search } from './search.js';
import { TUNING, type PathStyle } from './tuning.js';
import type { Address } from './workspace.js';

/** A network on its path, with its weighted sums of the loss on its training rows and on those held out. */
export interface Stage {
  readonly snapshot: Snapshot;
  readonly ridge: number;
  readonly loss: number;
  readonly heldLoss: number;
}

export interface Grower {
  /** The stages of a path, from the constant model on. Each call of `advance` takes at least one step, and at most `room`. */
  start(style: PathStyle): Steps<Stage>;
  advance(room: number): Steps<Stage & { readonly steps: number }>;
  /** Lets a network learn from the rows that it was denied, for some further steps. No path can follow. */
  onAllRows(snapshot: Snapshot, ridge: number, steps: number): Steps<Snapshot>;
}

/** A fold whose rows all have one answer leaves no residual, and a ridge must be positive. */
export const LEAST_RESIDUAL = 1e-9;

function sumSquares(residuals: Float32Array, weights: Float64Array, start: number): number {
  let sum = start;
  for (let row = 0; row < weights.length; row++)
    if (weights[row] > 0) sum += (residuals[row] / weights[row]) * residuals[row];
  return sum;
}

export function meanSquaredResidual(network: Network, weights: Float64Array): number {
  const { outputs } = network.problem;
  let sum = 0;
  for (let output = 0; output < outputs; output++)
    sum = sumSquares(viewOf(network, network.residuals, output), weights, sum);
  return Math.max(sum / (outputs * sumOf(weights)), LEAST_RESIDUAL);
}

export class StepGrower implements Grower {
  #search: Search;
  #style: PathStyle = TUNING.teacher.smooth;
  #leastRidge = 0;

  /** `opening` is the search as it stood at the constant model. */
  constructor(
    private readonly opening: Search,
    private readonly training: Float64Array,
    private readonly heldWeights: Address,
  ) {
    this.#search = opening;
  }

  *start(style: PathStyle): Generator<void, Stage> {
    const { network } = this.opening;
    reset(network, this.training);
    network.ridge = style.ridge * meanSquaredResidual(network, this.training);
    [this.#style, this.#search] = [style, forkSearch(this.opening)];
    this.#leastRidge = TUNING.teacher.leastRidge * network.ridge;
    return yield* this.#conclude();
  }

  *advance(): Generator<void, Stage & { steps: number }> {
    const { network } = this.opening;
    if (network.splits.length >= network.staleAt) this.#retune();
    yield* addBest(this.#search);
    return { ...(yield* this.#conclude()), steps: 1 };
  }

  *onAllRows(snapshot: Snapshot, ridge: number, steps: number): Generator<void, Snapshot> {
    const { network } = this.opening;
    const { space, weights } = network.problem;
    space.floats.set(weights, network.rowWeights / 4);
    network.ridge = ridge;
    yield* restore(network, snapshot);
    const search = forkSearch(this.opening);
    for (let step = 0; step < steps; step++) yield* addBest(search);
    yield* settle(network);
    return takeSnapshot(network);
  }

  #retune(): void {
    const { network } = this.opening;
    network.ridge = Math.max(
      this.#style.ridge * meanSquaredResidual(network, this.training),
      this.#leastRidge,
    );
  }

  *#conclude(): Generator<void, Stage> {
    const { network } = this.opening;
    if (this.#style.settles) {
      this.#retune();
      yield* refresh(network);
      yield* settle(network);
    }
    const heldLoss = lossOn(network, this.heldWeights);
    lossOn(network, network.rowWeights);
    return { snapshot: takeSnapshot(network), ridge: network.ridge, loss: network.loss, heldLoss };
  }
}
