/**
 * The search for the next unit. It keeps a list of probes with the gain that each had when last scanned. A step
 * scans the most promising again and some others in turn, improves the best by local moves, and ranks the
 * finalists by their exact gain, which allows for the units that the network already has.
 */
import { permutation, type Random } from '../../numeric/random.js';
import { singleAxis, turn } from './axis.js';
import type { Network } from './network.js';
import { tryOut, type Trial } from './newton.js';
import { DIRECTIONS, probesOfPair, turned } from './probes.js';
import { isDue } from './problem.js';
import { bestSplit, fanInOf, isNumeric, literalOf, type Probe, type Split } from './split.js';

/** Features are ranked by their gains alone, and paired if the product of their ranks is at most this. */
const SCREEN = 200;

/** The single features that a step scans: those that did best last time, and others in turn. */
const SINGLE_LEADERS = 4;
const SINGLE_OTHERS = 10;

/** With fewer rows the bins cost more than the rows do, so only the best single features are cut finely. */
const FINE_ROWS = 2000;

/** A split on two or more features is widened by one of this many leading features. */
const EXTENSIONS = 16;

/** Probes with their last gains, and whose turn it is. */
interface Pool {
  readonly probes: readonly Probe[];
  readonly gains: Float64Array;
  next: number;
}

export interface Effort {
  /** Probes of pairs that are scanned because they did well last time, and because it is their turn. */
  readonly leaders: number;
  readonly others: number;
  /** The best splits that are improved by local moves, and that are ranked exactly. */
  readonly improved: number;
  readonly finalists: number;
  /** How often the angle between neighbouring directions is halved to sharpen a sum. */
  readonly halvings: number;
  /** The factor by which each further feature must raise a unit's gain. */
  readonly featurePrice: number;
}

export interface Search {
  readonly network: Network;
  readonly effort: Effort;
  readonly singles: Pool;
  readonly pairs: Pool;
}

function poolOf(probes: readonly Probe[], random: Random): Pool {
  const shuffled = Array.from(permutation(probes.length, random), (i) => probes[i]);
  return { probes: shuffled, gains: new Float64Array(probes.length), next: 0 };
}

/** Scans every probe once. */
export function* openSearch(network: Network, effort: Effort, random: Random): Generator<void, Search> {
  const { problem } = network;
  const resolution = problem.rows < FINE_ROWS ? 'coarse' : 'fine';
  const singles = poolOf(
    problem.features.map((_, i) => ({ literals: [], axis: singleAxis(problem, i, resolution) })),
    random,
  );
  yield* scanPool(network, singles, 0, Infinity);
  const ranked = largest(singles.gains, Infinity).map((i) => singles.probes[i].axis.features[0]);
  const probes: Probe[] = [];
  for (let i = 0; i < ranked.length && problem.settings.fanIn > 1; i++) {
    for (let j = i; j < ranked.length && (i + 1) * (j + 1) <= SCREEN; j++) {
      probes.push(...probesOfPair(problem, ranked[i], ranked[j]));
      yield;
    }
  }
  const pairs = poolOf(probes, random);
  yield* scanPool(network, pairs, 0, Infinity);
  return { network, effort, singles, pairs };
}

/** A search that starts where this one stands, and leaves it as it is. */
export function forkSearch(search: Search): Search {
  const fork = (pool: Pool): Pool => ({ ...pool, gains: pool.gains.slice() });
  return { ...search, singles: fork(search.singles), pairs: fork(search.pairs) };
}

/** The indices of the largest values, largest first. */
function largest(values: Float64Array, count: number): number[] {
  const best: number[] = [];
  for (let i = 0; i < values.length && count > 0; i++) {
    if (best.length === count && values[i] <= values[best[count - 1]]) continue;
    let place = Math.min(best.length, count - 1);
    for (; place > 0 && values[best[place - 1]] < values[i]; place--) best[place] = best[place - 1];
    best[place] = i;
  }
  return best;
}

function scan({ problem, pairs, ridge }: Network, probe: Probe): Split | undefined {
  return bestSplit(problem, probe, pairs, ridge);
}

function* scanPool(network: Network, pool: Pool, leaders: number, others: number): Generator<void, Split[]> {
  const { probes, gains } = pool;
  const chosen = new Set(largest(gains, leaders));
  for (let i = 0; i < Math.min(others, probes.length); i++) chosen.add(pool.next++ % probes.length);
  const found: Split[] = [];
  for (const index of chosen) {
    const split = scan(network, probes[index]);
    gains[index] = split?.gain ?? 0;
    if (split) found.push(split);
    if (isDue(network.problem)) yield;
  }
  return found;
}

function priced({ effort }: Search, split: Split, gain = split.gain): number {
  return gain / effort.featurePrice ** (fanInOf(split) - 1);
}

function* bestOf(search: Search, start: Split, probes: Iterable<Probe>): Generator<void, Split> {
  let best = start;
  for (const probe of probes) {
    const split = scan(search.network, probe);
    if (split && priced(search, split) > priced(search, best)) best = split;
    if (isDue(search.network.problem)) yield;
  }
  return best;
}

/** Cuts a single number at full resolution, and turns a sum by ever smaller angles while that gains. */
function* sharpen(search: Search, split: Split): Generator<void, Split> {
  const { problem } = search.network;
  const {
    literals,
    axis: { features },
  } = split;
  if (features.length === 1) {
    const axis = singleAxis(problem, features[0]);
    return axis.binning === split.axis.binning ? split : yield* bestOf(search, split, [{ literals, axis }]);
  }
  for (let halving = 1; halving <= search.effort.halvings; halving++) {
    const angle = Math.PI / DIRECTIONS / 2 ** halving;
    for (const feature of features.slice(1)) {
      const axes = [angle, -angle].map((by) => turn(problem, split.axis, feature, by, angle / 2));
      split = yield* bestOf(
        search,
        split,
        axes.filter((axis) => axis !== undefined).map((axis) => ({ literals, axis })),
      );
    }
  }
  return split;
}

/** The probes that add one feature to a split. */
function* extensions({ network: { problem }, singles }: Search, split: Split): Generator<Probe> {
  const { literals, axis } = split;
  for (const index of largest(singles.gains, EXTENSIONS)) {
    const [feature] = singles.probes[index].axis.features;
    if (!isNumeric(axis))
      yield { literals: [...literals, literalOf(split)], axis: singleAxis(problem, feature) };
    else if (problem.features[feature].type === 'category') yield { literals, axis, gate: feature };
    else if (!axis.features.includes(feature)) yield* turned(problem, split, feature);
  }
}

function* improve(search: Search, start: Split): Generator<void, Split> {
  let split = yield* sharpen(search, start);
  while (fanInOf(split) > 1 && fanInOf(split) < search.network.problem.settings.fanIn) {
    const wider = yield* bestOf(search, split, extensions(search, split));
    if (wider === split) break;
    split = yield* sharpen(search, wider);
  }
  return split;
}

/** The best split near one, for the residuals as they now are. */
export function* recut(search: Search, { literals, axis }: Split): Generator<void, Split | undefined> {
  const split = scan(search.network, { literals, axis });
  return split && (yield* improve(search, split));
}

/**
 * The best split found, by its exact gain less the price of its features. A `seed` and its best neighbour
 * compete too, and the seed wins a tie. It needs current slopes.
 */
export function* nextSplit(search: Search, seed?: Split): Generator<void, Trial | undefined> {
  const { network, effort } = search;
  const top = (splits: Split[]): Split[] => splits.sort((a, b) => b.gain - a.gain).slice(0, effort.finalists);
  const singles = top(yield* scanPool(network, search.singles, SINGLE_LEADERS, SINGLE_OTHERS));
  const finalists = top(yield* scanPool(network, search.pairs, effort.leaders, effort.others));
  for (let i = 0; i < Math.min(effort.improved, finalists.length); i++) {
    finalists[i] = yield* improve(search, finalists[i]);
  }
  for (const [i, single] of singles.entries()) singles[i] = yield* sharpen(search, single);
  const neighbour = seed && (yield* recut(search, seed));
  if (neighbour) finalists.push(neighbour);
  let best: Trial | undefined;
  let most = 0;
  for (const split of [...(seed ? [seed] : []), ...singles, ...finalists]) {
    const trial = tryOut(network, split);
    const worth = priced(search, split, trial.gain);
    if (worth > most) [best, most] = [trial, worth];
    if (isDue(network.problem, network.splits.length / 16)) yield;
  }
  return best;
}
