/** The nodes of the rule search, and the order of its subsets, which decides how soon good rules turn up but not which wins. */
import type { Node } from '../solver.js';
import { binomial } from './combinations.js';
import type { PackedCell } from './kernel.js';
import { TUNING } from './tuning.js';

/** Prefixes that scouting has extended by every feature. Those subsets have had nodes, so later rounds pass over them. */
type Scouted = readonly (readonly number[])[];

/** Subsets of one size. They are all closed before the next round is planned, and `count` says how many they are. */
interface Round {
  readonly size: number;
  readonly count: number;
  readonly scouted?: Scouted;
}

/** The subsets that extend `prefix` by `order[i]`, for `from` <= i < `to`, and then by features later in that order. */
export interface Range extends Node<bigint> {
  readonly round: Round;
  readonly prefix: readonly number[];
  readonly order: Int32Array;
  readonly from: number;
  readonly to: number;
}

/** One subset whose search has begun, or one cell of it. */
export interface Subset extends Node<bigint> {
  readonly round: Round;
  readonly subset: readonly number[];
  readonly cell?: PackedCell;
}

/** A round that is still to be planned, and all after it. Scouting grows the best subset, and then swaps a feature. */
export interface Stage extends Node<bigint> {
  readonly waits: true;
  readonly stage: 'all' | 'grow' | 'swap';
  readonly size: number;
  readonly scouted: Scouted;
}

/** A node's bound is minus the largest score that a rule in it may have. */
export type RuleNode = Range | Subset | Stage;

export function stageNode(stage: Stage['stage'], size: number, bound: bigint, scouted: Scouted = []): Stage {
  return { bound, priority: -1, waits: true, stage, size, scouted };
}

export function wasScouted({ scouted = [] }: Round, subset: readonly number[]): boolean {
  return scouted.some(
    (prefix) => prefix.length + 1 === subset.length && prefix.every((feature) => subset.includes(feature)),
  );
}

/** The subsets that add one of `others` to one of the prefixes. */
export function extensions(
  prefixes: readonly (readonly number[])[],
  others: readonly number[],
  bound: bigint,
  scouted?: Scouted,
): Range[] {
  const orders = prefixes.map((prefix) =>
    Int32Array.from(others.filter((feature) => !prefix.includes(feature))),
  );
  const round = { size: prefixes[0].length + 1, count: prefixes.length * orders[0].length, scouted };
  return orders
    .map((order, at) => ({
      bound,
      priority: 0,
      round,
      prefix: prefixes[at],
      order,
      from: 0,
      to: order.length,
    }))
    .reverse();
}

/**
 * The next stage and the ranges of this one, given all features in the order to try them and the best subset so far. Every subset of up to `largest` features
 * comes by size, beginning with those that extend the best. On a wide table the best single feature is first grown a
 * feature at a time, with swaps, so that a search that cannot finish has still tried the promising subsets.
 */
export function planRound(
  { stage, size, bound, scouted }: Stage,
  all: readonly number[],
  largest: number,
  best: readonly number[],
): RuleNode[] {
  const instead = (other: Stage['stage'], otherSize: number): RuleNode[] =>
    planRound(stageNode(other, otherSize, bound, scouted), all, largest, best);
  if (stage === 'grow') {
    if (size > largest || best.length !== size - 1) return instead('all', 2);
    return [stageNode('swap', size, bound, [...scouted, best]), ...extensions([best], all, bound, scouted)];
  }
  if (stage === 'swap') {
    if (best.length < 2) return instead('grow', size + 1);
    const shorter = best.map((_, place) => best.toSpliced(place, 1));
    return [
      stageNode('grow', size + 1, bound, [...scouted, ...shorter]),
      ...extensions(shorter, all, bound, scouted),
    ];
  }
  const [order, count] = [Int32Array.from(new Set([...best, ...all])), all.length];
  const scouts = size === 1 && binomial(count, largest) > TUNING.scoutingRatio * count * largest;
  const round = { size, count: binomial(count, size), scouted };
  return [
    ...(size < largest ? [stageNode(scouts ? 'grow' : 'all', size + 1, bound, scouted)] : []),
    { bound, priority: 0, round, prefix: [], order, from: 0, to: count - size + 1 },
  ];
}

/** Halves a range, or fixes its next feature if only one is left. The earlier part comes last. */
export function splitRange({ bound, priority, round, prefix, order, from, to }: Range): Range[] {
  const part = (prefix: readonly number[], from: number, to: number): Range => ({
    bound,
    priority: priority + 1,
    round,
    prefix,
    order,
    from,
    to,
  });
  const middle = (from + to) >> 1;
  if (middle > from) return [part(prefix, middle, to), part(prefix, from, middle)];
  return [part([...prefix, order[from]], from + 1, order.length - (round.size - prefix.length - 2))];
}

/** The number of a node's subsets that have not been begun. Rounds of scouting count only once they are planned. */
export function countSubsets(node: RuleNode, features: number, largest: number): number {
  if ('subset' in node) return 0;
  if ('order' in node) {
    const { round, prefix, order, from, to } = node;
    const left = round.size - prefix.length;
    return binomial(order.length - from, left) - binomial(order.length - to, left);
  }
  let count = 0;
  for (let size = node.stage === 'all' ? node.size : 2; size <= largest; size++)
    count += binomial(features, size);
  return count;
}
