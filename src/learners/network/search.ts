/**
 * The search for the next unit. It keeps a list of probes with the gain that each had when last scanned. A step
 * scans the most promising again and some others in turn, improves the best by local moves, and ranks the
 * finalists by their exact gain, which allows for the units that the network already has.
 *
 * The moves are written as `Scans`, which ask for probes to be scanned. So they serve a small table, where each scan is
 * made at once, and a large one, where many go to the threads together.
 */
import { permutation, type Random } from '../../core/numeric/random.js';
import { singleAxis } from './axis.js';
import { BATCH, type Network } from './network.js';
import { exactGain, tryOut } from './newton.js';
import { keepTrial } from './overlaps.js';
import { turnSlightly, probePair, takesConditions, turned } from './probes.js';
import { isDue } from './problem.js';
import { bestSplit, fanInOf, isNumeric, literalOf, probeOf } from './split.js';
import { TUNING, type Effort } from './tuning.js';
import type { Probe, Split } from './units.js';

/** Work that yields some probes, and is resumed with the best split of each, where any gains. */
export type Scans<Result> = Generator<readonly Probe[], Result, readonly (Split | undefined)[]>;

/** Probes with their last gains, and whose turn it is. */
interface Pool {
  readonly probes: readonly Probe[];
  readonly gains: Float64Array;
  next: number;
}

export interface Search {
  readonly network: Network;
  readonly effort: Effort;
  readonly singles: Pool;
  readonly pairs: Pool;
}

function shuffleProbes(probes: readonly Probe[], random: Random): Pool {
  const shuffled = Array.from(permutation(probes.length, random), (i) => probes[i]);
  return { probes: shuffled, gains: new Float64Array(probes.length), next: 0 };
}

/** Does the scans that some work asks for, on a network's own residuals. */
function* perform<Result>({ problem, pairs, ridge }: Network, scans: Scans<Result>): Generator<void, Result> {
  for (let step = scans.next([]); ;) {
    if (step.done) return step.value;
    const found = [];
    for (const probe of step.value) {
      found.push(bestSplit(problem, probe, pairs, ridge));
      if (isDue(problem)) yield;
    }
    step = scans.next(found);
  }
}

/** Some independent work side by side, so that its probes are asked for together. */
function* together<Result>(all: readonly Scans<Result>[]): Scans<Result[]> {
  const steps = all.map((scans) => scans.next([]));
  while (steps.some(({ done }) => !done)) {
    const probes: Probe[] = [];
    for (const step of steps) if (!step.done) for (const probe of step.value) probes.push(probe);
    const found = yield probes;
    let start = 0;
    steps.forEach((step, at) => {
      if (!step.done) steps[at] = all[at].next(found.slice(start, (start += step.value.length)));
    });
  }
  return steps.map(({ value }) => value as Result);
}

export function openSearch(network: Network, effort: Effort, random: Random): Generator<void, Search> {
  return perform(network, planSearch(network, effort, random));
}

/** Lists the probes, and scans each once. */
export function* planSearch(network: Network, effort: Effort, random: Random): Scans<Search> {
  const { problem } = network;
  const resolution = problem.rows < TUNING.search.fineRows ? 'coarse' : 'fine';
  const singles = shuffleProbes(
    problem.features.map((_, i) => probeOf([], singleAxis(problem, i, resolution))),
    random,
  );
  yield* scanPool(singles, 0, Infinity, 0);
  const ranked = largest(singles.gains, Infinity).map((i) => singles.probes[i].axis.features[0]);
  const probes: Probe[] = [];
  for (let i = 0; i < ranked.length && problem.settings.fanIn > 1; i++) {
    for (let j = i; j < ranked.length && (i + 1) * (j + 1) <= TUNING.search.screen; j++)
      probes.push(...probePair(problem, ranked[i], ranked[j]));
  }
  const pairs = shuffleProbes(probes, random);
  yield* scanPool(pairs, 0, Infinity, 0);
  return { network, effort, singles, pairs };
}

/** A search that starts where this one stands, and leaves it as it is. */
export function forkSearch(search: Search, effort = search.effort): Search {
  const fork = ({ probes, gains, next }: Pool): Pool => ({ probes, gains: gains.slice(), next });
  return { network: search.network, effort, singles: fork(search.singles), pairs: fork(search.pairs) };
}

/** The indices of the largest values, largest first. */
function largest(values: Float64Array, count: number): number[] {
  const best: number[] = [];
  if (count === 0) return best;
  let least = -Infinity;
  for (let i = 0; i < values.length; i++) {
    if (values[i] <= least) continue;
    let place = Math.min(best.length, count - 1);
    for (; place > 0 && values[best[place - 1]] < values[i]; place--) best[place] = best[place - 1];
    best[place] = i;
    if (best.length === count) least = values[best[count - 1]];
  }
  return best;
}

/** The indices of the probes that did best last time, and then of those whose turn it is. */
function choose(pool: Pool, leaders: number, others: number): number[] {
  const { length } = pool.probes;
  const leading = largest(pool.gains, leaders);
  const chosen = leading.slice();
  for (let i = 0; i < Math.min(others, length); i++) {
    const index = pool.next++ % length;
    if (!leading.includes(index)) chosen.push(index);
  }
  return chosen;
}

/** Puts a split in its place in a list of the `count` that gain most, after those that gain as much. */
function rank(top: Split[], split: Split, count: number): void {
  let place = top.length;
  for (; place > 0 && top[place - 1].gain < split.gain; place--)
    if (place < count) top[place] = top[place - 1];
  if (place < count) top[place] = split;
}

/** Scans some probes of a pool, and returns the `count` best splits. */
function* scanPool(pool: Pool, leaders: number, others: number, count: number): Scans<Split[]> {
  const chosen = choose(pool, leaders, others);
  const found = yield chosen.map((index) => pool.probes[index]);
  const top: Split[] = [];
  found.forEach((split, at) => {
    pool.gains[chosen[at]] = split ? split.gain : 0;
    if (split) rank(top, split, count);
  });
  return top;
}

/** A gain less the price of a split's features. */
export function priced({ effort }: Search, split: Split, gain = split.gain): number {
  return gain / effort.featurePrice ** (fanInOf(split) - 1);
}

/** The best split of some probes if that is worth more than the one in hand, or else that one. */
function* better(search: Search, best: Split, probes: readonly Probe[]): Scans<Split> {
  for (const split of yield probes) if (split && priced(search, split) > priced(search, best)) best = split;
  return best;
}

/** Cuts a single number at full resolution. */
function* cutFinely(search: Search, split: Split): Scans<Split> {
  const { problem } = search.network;
  const feature = split.axis.features[0];
  if (split.axis.binning === problem.features[feature].fine) return split;
  return yield* better(search, split, [probeOf(split.literals, singleAxis(problem, feature))]);
}

/** Cuts a single number finely, and turns a sum by ever smaller angles while that gains. */
function* sharpen(search: Search, split: Split): Scans<Split> {
  const { problem } = search.network;
  const { literals } = split;
  const { length } = split.axis.features;
  if (length === 1) return yield* cutFinely(search, split);
  for (let halvings = 1; halvings <= search.effort.halvings; halvings++) {
    for (let place = 1; place < length; place++) {
      const probes = turnSlightly(problem, split.axis, place, halvings).map((axis) =>
        probeOf(literals, axis),
      );
      split = yield* better(search, split, probes);
    }
  }
  return split;
}

/** The probes that add one feature to a split. */
function* extensions({ network: { problem }, singles }: Search, split: Split): Generator<Probe> {
  const { literals, axis } = split;
  for (const index of largest(singles.gains, TUNING.search.extensions)) {
    const [feature] = singles.probes[index].axis.features;
    if (!takesConditions(problem.features[feature])) continue;
    if (!isNumeric(axis)) yield probeOf([...literals, literalOf(split)], singleAxis(problem, feature));
    else if (problem.features[feature].type === 'category') yield probeOf(literals, axis, feature);
    else if (!axis.features.includes(feature)) yield* turned(problem, split, feature);
  }
}

/** Drops each condition that does not earn its price. */
function* narrow(search: Search, split: Split): Scans<Split> {
  for (let at = split.literals.length - 1; at >= 0; at--)
    split = yield* better(search, split, [probeOf(split.literals.toSpliced(at, 1), split.axis)]);
  return split;
}

function* improve(search: Search, start: Split): Scans<Split> {
  let split = yield* sharpen(search, start);
  while (fanInOf(split) > 1 && fanInOf(split) < search.network.problem.settings.fanIn) {
    const wider = yield* better(search, split, [...extensions(search, split)]);
    if (wider === split) break;
    split = yield* sharpen(search, wider);
  }
  return split;
}

function* polish(search: Search, split: Split, isImproved: boolean): Scans<Split> {
  return yield* narrow(search, isImproved ? yield* improve(search, split) : split);
}

/** The best split near one, for the residuals as they now are. */
export function* recut(search: Search, { literals, axis }: Split): Generator<void, Split | undefined> {
  const { problem, pairs, ridge } = search.network;
  const split = bestSplit(problem, probeOf(literals, axis), pairs, ridge);
  return split && (yield* perform(search.network, improve(search, split)));
}

/** The finalists for the next `width` units. */
export function* propose(search: Search, width: number): Scans<Split[]> {
  const { leaders, others, improved, finalists } = search.effort;
  const { singleLeaders, singleOthers } = TUNING.search;
  const wider = (count: number): number => Math.round(count * width ** TUNING.rounds.searchGrowth);
  const [singles, pairs] = yield* together([
    scanPool(search.singles, wider(singleLeaders), wider(singleOthers), width * finalists),
    scanPool(search.pairs, wider(leaders), wider(others), width * finalists),
  ]);
  return yield* together([
    ...singles.map((split) => cutFinely(search, split)),
    ...pairs.map((split, at) => polish(search, split, at < width * improved)),
  ]);
}

/**
 * The best split found, by its exact gain less the price of its features. A `seed` and its best neighbour
 * compete too, and the seed wins a tie. It needs current slopes, and keeps the trial of what it returns.
 */
export function* nextSplit(search: Search, seed?: Split): Generator<void, Split | undefined> {
  const { network } = search;
  const splits = yield* perform(network, propose(search, 1));
  const neighbour = seed && (yield* recut(search, seed));
  if (seed) splits.unshift(seed);
  if (neighbour) splits.push(yield* perform(network, narrow(search, neighbour)));
  let best: Split | undefined;
  let most = 0;
  for (let i = 0; i < splits.length; i++) {
    const place = i % BATCH;
    if (place === 0) tryOut(network, splits.slice(i, i + BATCH));
    const worth = priced(search, splits[i], exactGain(network, splits[i], place));
    if (worth > most) {
      best = splits[i];
      most = worth;
      keepTrial(network, place);
    }
    if (isDue(network.problem, network.splits.length / 16)) yield;
  }
  return best;
}
