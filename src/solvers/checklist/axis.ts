/** One column's items as a binary tree of groups, most of which can be an axis of kernels/checklist/histogram.ts. */
import type { Binned, Item } from './items.js';

/** Kept equal to the flags in kernels/checklist/tree.ts. */
const [PLAIN, COMPLEMENT, CUMULATIVE] = [1, 2, 4];

/**
 * The tests "rank is j" or, if they are cumulative, "rank is at most j", for each j from `from` up to but not
 * including `to`. The flags say whether the items are these tests, their complements, or both.
 */
export interface Axis {
  readonly from: number;
  readonly to: number;
  readonly flags: number;
  /** Whether rank 0, of the missing numbers, counts as the highest. */
  readonly wraps: boolean;
}

/** An item's place in its column, or two groups. */
export type Group = number | readonly [Group, Group];

export interface Arranged {
  readonly tree: Group;
  /** For each item, the axis of it alone. */
  readonly axes: readonly Axis[];
  /** Numbers the bins from 0, so that each group's are neighbours. */
  readonly rankOf: (bin: number) => number;
  readonly ranks: number;
}

/** A balanced tree of some things. */
export function halve<T>(all: readonly T[], join: (left: T, right: T) => T): T {
  const half = all.length >> 1;
  return half === 0 ? all[0] : join(halve(all.slice(0, half), join), halve(all.slice(half), join));
}

const pair = (left: Group, right: Group): Group => [left, right];

/** Items that order the missing numbers alike are together, and among those the ones of one direction. */
function arrangeCuts({ bins, cuts, families }: Binned): Arranged {
  const [items, hasMissing] = [families.flat(), bins.includes(-1)];
  const axes = items.map(({ bin, negated, onMissing }) => ({
    from: bin,
    to: bin + 1,
    flags: CUMULATIVE | (negated ? PLAIN : COMPLEMENT),
    wraps: hasMissing && negated !== onMissing,
  }));
  const places = [...items.keys()].sort((a, b) => items[a].bin - items[b].bin);
  const joinAll = (groups: (Group | undefined)[]): Group | undefined =>
    halve(
      groups.filter((group) => group !== undefined),
      pair,
    );
  const run = (wraps: boolean, negated: boolean): Group | undefined =>
    joinAll(places.filter((at) => axes[at].wraps === wraps && items[at].negated === negated));
  const tree = joinAll([false, true].map((wraps) => joinAll([run(wraps, false), run(wraps, true)])))!;
  return { tree, axes, rankOf: (bin) => bin + 1, ranks: cuts!.length + 2 };
}

/** Huffman's tree, in which the rare levels stay together. */
function gatherLevels(levels: readonly Item[], bins: Int32Array): Group {
  const counts = new Map<number, number>();
  for (const bin of bins) counts.set(bin, (counts.get(bin) ?? 0) + 1);
  const leaves = levels
    .map(({ bin }, at): { group: Group; rows: number } => ({ group: at, rows: counts.get(bin)! }))
    .sort((a, b) => b.rows - a.rows);
  const joined: typeof leaves = [];
  const rarest = (): (typeof leaves)[number] =>
    (leaves.at(-1)?.rows ?? Infinity) <= (joined[0]?.rows ?? Infinity) ? leaves.pop()! : joined.shift()!;
  while (leaves.length + joined.length > 1) {
    const [a, b] = [rarest(), rarest()];
    joined.push({ group: [a.group, b.group], rows: a.rows + b.rows });
  }
  return rarest().group;
}

function arrangeLevels({ bins, families }: Binned): Arranged {
  const [levels, negations] = families;
  const plain = gatherLevels(levels, bins);
  const ranks = new Map<number, number>();
  /** Ranks the levels from left to right, and gives the same tree of their negations. */
  const negate = (group: Group): Group => {
    if (typeof group !== 'number') return [negate(group[0]), negate(group[1])];
    ranks.set(levels[group].bin, ranks.size);
    return levels.length + group;
  };
  const negated = negate(plain);
  const axes = families.flat().map(({ bin, negated }) => {
    const rank = ranks.get(bin)!;
    // Of two levels, each is the other's complement.
    return negations
      ? { from: rank, to: rank + 1, flags: negated ? COMPLEMENT : PLAIN, wraps: false }
      : { from: 0, to: 1, flags: CUMULATIVE | (rank ? COMPLEMENT : PLAIN), wraps: false };
  });
  return {
    tree: negations ? [plain, negated] : plain,
    axes,
    rankOf: (bin) => ranks.get(bin)!,
    ranks: ranks.size,
  };
}

/** The column must have an item. */
export function arrangeItems(column: Binned): Arranged {
  return column.cuts ? arrangeCuts(column) : arrangeLevels(column);
}

/** The axis whose items are just those of two others of one column, if there is one. */
export function joinAxes(a: Axis | undefined, b: Axis | undefined): Axis | undefined {
  if (!a || a.wraps !== b?.wraps) return undefined;
  if (a.from === b.from && a.to === b.to) return { ...a, flags: a.flags | b.flags };
  return a.flags === b.flags && a.to === b.from ? { ...a, to: b.to } : undefined;
}

/**
 * The length, shift, start and flags that the kernel takes. A row's position is its rank less the shift, as an unsigned
 * number, then less the start, and kept between 0 and the length.
 */
export function axisFields(axis: Axis | undefined): number[] {
  if (!axis) return [0, 0, 0, 0];
  const { from, to, flags, wraps } = axis;
  return flags & CUMULATIVE ? [to - from, +wraps, from - +wraps, flags] : [to - from, from, 0, flags];
}
