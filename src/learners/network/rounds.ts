/**
 * Grows the network of a large table in rounds. Bringing the weights up to date costs rows × rules, so a round adds
 * several rules for that price: it scans many probes once, and takes finalists by their exact gain, each given those
 * taken before it. Every pass over the rows is a question to the shards.
 */
import type { Random } from '../../core/numeric/random.js';
import { addMultiple, sumOf, weightedSum } from '../../core/numeric/sums.js';
import type { Worker } from '../../runtime/pool.js';
import type { Steps } from '../../runtime/steps.js';
import { Factor, type Overlaps } from './factor.js';
import { LEAST_RESIDUAL, type Grower, type Stage } from './grower.js';
import { BATCH, constantWeights, type Network, type Snapshot } from './network.js';
import { choosePlanes, SUMMARY } from './planes.js';
import type { Problem } from './problem.js';
import { writeProbe, type Recipe } from './recipes.js';
import { forkSearch, planSearch, priced, propose, type Scans, type Search } from './search.js';
import { HELD_LOSS, LOSS, SLOPES } from './shard.js';
import { addBlocks, Shards } from './shards.js';
import { isNumeric, readSplit, signOf } from './split.js';
import { TUNING, type PathStyle } from './tuning.js';
import type { Probe, Split } from './units.js';

/** The sizes of the packed residuals sum to this, as do the curvatures. The other half of 31 bits is for their rounding. */
const PACKED_TOTAL = 2 ** 30;

/** A network, and what the shards found of it. */
interface State {
  readonly snapshot: Snapshot;
  /** The total of their answers to `score`. */
  readonly sums: Float64Array;
}

export class RoundGrower implements Grower {
  readonly #problem: Problem;
  readonly #shards: Shards;
  readonly #factor: Factor;
  /** The weight of the training rows, and whether every curvature is 0 or 1. */
  readonly #total: number;
  readonly #isBinary: boolean;
  /** The search at the constant model, and as it stands. */
  #opening!: Search;
  #search!: Search;
  #state!: State;
  #style: PathStyle = TUNING.teacher.smooth;
  #holdsOut = true;
  #ridge = 0;
  #leastRidge = 0;
  /** What a count of overlaps is worth, and the size from which the factor counts as stale. */
  #unit = 1;
  #staleAt = 0;

  constructor(
    private readonly network: Network,
    private readonly training: Float64Array,
    workers: readonly Worker[],
  ) {
    const onTrial = 2 * TUNING.teacher.effort.finalists * TUNING.rounds.widest;
    const slots = network.slots + onTrial + BATCH;
    this.#problem = network.problem;
    this.#total = sumOf(training);
    const { dataset, weights } = this.#problem;
    this.#isBinary = dataset.target.task === 'regression' && weights.every((weight) => weight === 1);
    this.#shards = new Shards(this.#problem, training, slots, workers);
    this.#factor = new Factor(this.#problem, slots, onTrial);
  }

  /** Scans every probe once. It must come first. */
  *open(random: Random): Steps<this> {
    yield* this.start(TUNING.teacher.smooth);
    this.#opening = yield* this.#perform(planSearch(this.network, TUNING.teacher.effort, random));
    return this;
  }

  *start(style: PathStyle): Steps<Stage> {
    const weights = constantWeights(this.#problem, this.training).map((own) => Float64Array.of(own));
    yield* this.#score({ splits: [], weights });
    [this.#style, this.#staleAt, this.#leastRidge] = [style, 0, 0];
    this.#retune();
    this.#leastRidge = TUNING.teacher.leastRidge * this.#ridge;
    this.#search = this.#opening && forkSearch(this.#opening);
    return this.#stage;
  }

  *advance(room: number): Steps<Stage & { steps: number }> {
    if (this.#isStale) this.#retune();
    const steps = yield* this.#round(room);
    if (this.#style.settles) {
      this.#retune();
      this.#staleAt = 0;
      yield* this.#settle();
    }
    return { ...this.#stage, steps };
  }

  *onAllRows(snapshot: Snapshot, ridge: number, steps: number): Steps<Snapshot> {
    [this.#holdsOut, this.#ridge, this.#staleAt] = [false, ridge, 0];
    yield* this.#score(snapshot);
    for (let left = steps; left > 0;) left -= yield* this.#round(left);
    yield* this.#settle();
    return this.#state.snapshot;
  }

  get #stage(): Stage {
    const { snapshot, sums } = this.#state;
    return { snapshot, ridge: this.#ridge, loss: sums[LOSS], heldLoss: sums[HELD_LOSS] };
  }

  get #isStale(): boolean {
    return this.#state.snapshot.splits.length >= this.#staleAt;
  }

  get #objective(): number {
    const { snapshot, sums } = this.#state;
    const squares = snapshot.weights.map((own) => weightedSum(own, own) - own[0] ** 2);
    return sums[LOSS] + (this.#ridge * sumOf(squares)) / 2;
  }

  #retune(): void {
    const mean = this.#state.sums[SUMMARY.squares] / (this.#problem.outputs * this.#total);
    this.#ridge = Math.max(this.#style.ridge * Math.max(mean, LEAST_RESIDUAL), this.#leastRidge);
  }

  *#score(snapshot: Snapshot): Steps<void> {
    const { splits, weights } = snapshot;
    const answer = yield* this.#shards.ask({ kind: 'score', weights, holdsOut: this.#holdsOut }, splits);
    const sums = addBlocks(answer);
    sums[SUMMARY.largest] = Math.max(...answer.sums.map((own) => own[SUMMARY.largest]));
    this.#state = { snapshot, sums };
  }

  /** The best split of each probe. As many go in one request as its histograms have room for. */
  *#scan(probes: readonly Probe[]): Steps<(Split | undefined)[]> {
    const problem = this.#problem;
    const { space, outputs, scratch } = problem;
    const { sums } = this.#state;
    const scales = [SUMMARY.sizes, SUMMARY.curvature].map((at) =>
      Math.fround(PACKED_TOTAL / Math.max(sums[at], LEAST_RESIDUAL)),
    );
    const found: (Split | undefined)[] = [];
    while (found.length < probes.length) {
      const recipes: Recipe[] = [];
      for (let at = found.length, cells = 0; at < probes.length; at++) {
        const recipe = writeProbe(problem, probes[at]);
        if ((cells += outputs * recipe[3]) > this.#shards.shape.cells) break;
        recipes.push(recipe);
      }
      const { counts } = yield* this.#shards.ask({ kind: 'tally', probes: recipes, scales });
      let table = counts.byteOffset;
      for (const recipe of recipes) {
        const probe = probes[found.length];
        const { axis } = probe;
        const gain = space.kernel.bestCutOfTally(
          table,
          1 / scales[0],
          1 / scales[1],
          outputs,
          recipe[0],
          isNumeric(axis),
          recipe[2],
          axis.direction,
          this.#ridge,
          scratch.table,
          scratch.answer,
        );
        found.push(readSplit(problem, probe, gain));
        table += 8 * outputs * recipe[3];
      }
    }
    return found;
  }

  *#perform<Result>(scans: Scans<Result>): Steps<Result> {
    let step = scans.next([]);
    while (!step.done) step = scans.next(yield* this.#scan(step.value));
    return step.value;
  }

  /** Readies the factor for a Newton step from the current weights. */
  *#prepareFactor(): Steps<void> {
    const { snapshot, sums } = this.#state;
    const end = snapshot.splits.length + 1;
    if (this.#isStale) {
      const freeze = choosePlanes(sums, this.#ridge, this.#isBinary);
      const { counts } = yield* this.#shards.ask({ kind: 'overlap', first: 0, end, freeze });
      this.#unit = 1 / freeze.scale;
      yield* this.#factor.rebuild({ counts, first: 0, end, unit: this.#unit }, this.#ridge);
      this.#staleAt = TUNING.newton.staleGrowth * (end - 1) + 0.5;
    }
    this.#factor.setSlopes(
      snapshot.weights.map((weights, output) => {
        const slopes = sums.slice(SLOPES + output * end, SLOPES + (output + 1) * end);
        addMultiple(slopes.subarray(1), -this.#ridge, weights.subarray(1));
        return slopes;
      }),
    );
  }

  /** Up to `width` finalists, each the best given those before it, for as long as they gain nearly as much as the first. */
  #select(finalists: readonly Split[], overlaps: Overlaps, width: number): Split[] {
    const left = new Set(finalists.keys());
    const taken: Split[] = [];
    for (let least = 0; taken.length < width;) {
      let [best, most] = [-1, least];
      for (const place of left) {
        const worth = priced(
          this.#search,
          finalists[place],
          this.#factor.gain(place, signOf(finalists[place])),
        );
        if (worth > most) [best, most] = [place, worth];
      }
      if (best < 0) break;
      left.delete(best);
      this.#factor.take(overlaps, best, left);
      if (taken.push(finalists[best]) === 1) least = TUNING.rounds.leastShare * most;
    }
    return taken;
  }

  /** Adds some rules, more as the network grows, and takes a Newton step. Returns the steps that it counts as. */
  *#round(room: number): Steps<number> {
    const { growth, widest } = TUNING.rounds;
    const { splits } = this.#state.snapshot;
    const width = this.#style.settles
      ? 1
      : Math.max(Math.min(Math.floor(growth * splits.length), widest, room), 1);
    yield* this.#prepareFactor();
    const finalists = yield* this.#perform(propose(this.#search, width));
    const [first, end] = [splits.length + 1, splits.length + 1 + finalists.length];
    const answer = yield* this.#shards.ask({ kind: 'overlap', first, end }, [...splits, ...finalists]);
    const overlaps = { counts: answer.counts, first, end, unit: this.#unit };
    this.#factor.tryOut(overlaps, addBlocks(answer));
    const taken = this.#select(finalists, overlaps, width);
    yield* this.#step([...splits, ...taken]);
    return Math.max(taken.length, 1);
  }

  /**
   * The factor's Newton step for some splits that start with the network's own, halved until the objective falls. A
   * split whose weight comes to break a monotone column is dropped. Returns by how much the objective fell.
   */
  *#step(splits: Split[]): Steps<number> {
    const { outputs } = this.#problem;
    const [before, start, steps] = [this.#objective, this.#state.snapshot.weights, this.#factor.solve()];
    let length = outputs > 1 ? (outputs - 1) / outputs : 1;
    for (let halvings = 0; halvings <= TUNING.newton.halvings; halvings++, length /= 2) {
      const share = halvings < TUNING.newton.halvings ? length : 0;
      const weights = steps.map((own, output) =>
        own.map((step, slot) => (start[output][slot] ?? 0) + share * step),
      );
      yield* this.#score({ splits, weights });
      const rise = this.#objective / before - 1;
      if (!(rise > TUNING.newton.rounding)) break;
      if (rise > TUNING.newton.overshoot) this.#staleAt = 0;
    }
    const { weights } = this.#state.snapshot;
    const isKept = (slot: number): boolean =>
      slot === 0 || !(signOf(splits[slot - 1]) * weights[0][slot] < 0);
    const kept = splits.filter((_, index) => isKept(index + 1));
    if (kept.length < splits.length) {
      this.#staleAt = 0;
      yield* this.#score({
        splits: kept,
        weights: weights.map((own) => own.filter((_, slot) => isKept(slot))),
      });
    }
    return before - this.#objective;
  }

  /** Newton's method until the weights are the best for these splits. */
  *#settle(): Steps<void> {
    for (let step = 1; step <= TUNING.newton.mostSteps; step++) {
      if (step % TUNING.newton.stepsPerRefresh === 0) this.#staleAt = 0;
      yield* this.#prepareFactor();
      const { splits } = this.#state.snapshot;
      const fall = yield* this.#step(splits);
      if (
        this.#state.snapshot.splits.length === splits.length &&
        fall < TUNING.newton.settled * this.#objective
      )
        break;
    }
  }
}
