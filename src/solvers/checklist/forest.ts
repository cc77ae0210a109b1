/** The tree of items that kernels/checklist searches, with the planes of its nodes. */
import { InputError } from '../../core/error.js';
import { named } from '../../core/naming.js';
import { sumOf } from '../../core/numeric/sums.js';
import { axisFields, halve, joinAxes, type Arranged, type Axis, type Group } from './axis.js';
import type { Binned } from './items.js';
import type { Packed } from './rows.js';

/** The most items in a checklist: the kernel counts in four bits and a carry. */
export const MOST_ITEMS = 16;
const MOST_CANDIDATES = 1e6;
const MOST_PLANE_BYTES = 250e6;

interface Node {
  readonly index: number;
  readonly children?: readonly [Node, Node];
  readonly fewest: number;
  readonly most: number;
  readonly column: number;
  readonly items: number;
  readonly firstItem: number;
  readonly firstPlane: number;
  /** The leaves under it if it is one column's. Else those of its largest column, and 2 for each level above that. */
  readonly reach: number;
  readonly axis?: Axis;
}

/** The numbers that describe a node, as the kernel's `Node`. */
const FIELDS = 13;

export interface Forest {
  readonly nodes: Int32Array;
  /** A plane that is right everywhere, then the items' planes, then those of the other nodes. */
  readonly planes: Int32Array;
  /** The 32-bit words in a plane. */
  readonly words: number;
  readonly root: Pick<Node, 'index' | 'fewest' | 'most' | 'reach'>;
}

type PlaneAt = (index: number) => Int32Array;

function ones(word: number): number {
  word -= (word >>> 1) & 0x55555555;
  word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
  return Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The nodes, children before parents. Like items are neighbours, so that their nodes' planes are tight. */
function growNodes(
  binned: readonly Binned[],
  arranged: readonly (Arranged | undefined)[],
  required: readonly number[],
  size: number,
): Node[] {
  const nodes = Array<Node>(sumOf(arranged.map((own) => own?.axes.length ?? 0)));
  let [items, planes] = [0, nodes.length];
  const join = (left: Node, right: Node, capacity = size): Node => {
    const most = Math.min(left.most + right.most, capacity);
    const column = left.column === right.column ? left.column : -1;
    planes += column < 0 ? 0 : most;
    return (nodes[nodes.length] = {
      index: nodes.length,
      children: [left, right],
      fewest: left.fewest + right.fewest,
      most,
      column,
      items: left.items + right.items,
      firstItem: Math.min(left.firstItem, right.firstItem),
      firstPlane: column < 0 ? -1 : planes - most,
      reach: column < 0 ? 2 + Math.max(left.reach, right.reach) : left.reach + right.reach,
      axis: column < 0 ? undefined : joinAxes(left.axis, right.axis),
    });
  };
  const byInput = new Map<number, Node[]>();
  binned.forEach(({ input, families, cuts }, column) => {
    if (!arranged[column]) return;
    const { tree, axes } = arranged[column];
    const capacity = cuts || families.length === 1 ? 1 : size;
    const grow = (group: Group): Node => {
      if (typeof group !== 'number') return join(grow(group[0]), grow(group[1]), capacity);
      const [index, axis] = [items + group, axes[group]];
      const leaf = {
        index,
        fewest: 0,
        most: 1,
        column,
        items: 1,
        firstItem: index,
        firstPlane: index,
        reach: 1,
        axis,
      };
      return (nodes[index] = leaf);
    };
    byInput.set(input, [...(byInput.get(input) ?? []), grow(tree)]);
    items += axes.length;
  });
  const tops = Array.from(byInput, ([input, own]) => {
    const top = halve(own, join);
    return (nodes[top.index] = { ...top, fewest: +required.includes(input) });
  });
  halve(tops, join);
  return nodes;
}

/** Writes the planes of one column's items, from plane `first` on. */
function markItems(
  { bins, cuts, families }: Binned,
  { rows, positives }: Packed,
  planeAt: PlaneAt,
  first: number,
): void {
  const words = rows.length / 32;
  const items = families.flat();
  // Set 0 has the missing values, and set b + 1 the rows of bin b: for numbers, then also of the bins above.
  const count = items.reduce((most, { bin }) => Math.max(most, bin), cuts?.length ?? 0) + 2;
  const sets = new Int32Array(count * words);
  rows.forEach((row, at) => (sets[(bins[row] + 1) * words + (at >> 5)] |= 1 << at));
  for (let at = sets.length - words - 1; cuts && at >= words; at--) sets[at] |= sets[at + words];
  items.forEach(({ bin, negated, onMissing }, at) => {
    const plane = planeAt(first + at);
    for (let word = 0; word < words; word++) {
      const holds =
        ((sets[(bin + 1) * words + word] ^ -Number(negated)) & ~sets[word]) |
        (sets[word] & -Number(onMissing));
      plane[word] = 32 * word < positives ? holds : ~holds;
    }
  });
}

/** Some j items of a node are right where i are on the left and j - i on the right. */
function markNode({ children, most, firstPlane }: Node, planes: Int32Array, words: number): void {
  const [left, right] = children!;
  const start = (node: Node, count: number): number => (count ? node.firstPlane + count : 0) * words;
  for (let count = 1; count <= most; count++) {
    const own = (firstPlane + count) * words;
    for (let toLeft = Math.max(count - right.most, 0); toLeft <= Math.min(count, left.most); toLeft++) {
      const [a, b] = [start(left, toLeft), start(right, count - toLeft)];
      for (let word = 0; word < words; word++) planes[own + word] |= planes[a + word] & planes[b + word];
    }
  }
}

/** A node as the kernel has it. Its children are -1 if it is a leaf, and its column if it spans several. */
export function nodeAt(
  { nodes }: Forest,
  index: number,
): Record<'left' | 'right' | 'fewest' | 'most' | 'column' | 'items', number> {
  const [left, right, fewest, most, column, items] = nodes.subarray(FIELDS * index);
  return { left, right, fewest, most, column, items };
}

/** Refuses a search whose planes would not fit. An item has one, and there are about as many other nodes. */
export function checkRoom(items: number, rows: number): void {
  if (items <= MOST_CANDIDATES && (items * rows) / 4 <= MOST_PLANE_BYTES) return;
  throw new InputError(
    `There are ${items} possible items on ${rows} distinct rows, which is past the limit for a checklist. Lower ${named('quantiles')}, or ${named('ignore')} some columns.`,
    { code: 'limit', option: 'quantiles' },
  );
}

/** `required` are the inputs that must have an item, and `size` the most in a checklist. */
export function buildForest(
  binned: readonly Binned[],
  arranged: readonly (Arranged | undefined)[],
  packed: Packed,
  required: readonly number[],
  size: number,
): Forest {
  const all = growNodes(binned, arranged, required, size);
  const root = all.at(-1) ?? { index: -1, fewest: 0, most: 0, reach: 0 };
  const words = packed.rows.length / 32;
  const count = all.reduce((sum, { column, most }) => sum + (column < 0 ? 0 : most), 0);
  const planes = new Int32Array((1 + count) * words).fill(-1, 0, words);
  const planeAt: PlaneAt = (index) => planes.subarray((index + 1) * words, (index + 2) * words);
  let first = 0;
  binned.forEach((column, at) => {
    if (arranged[at]) markItems(column, packed, planeAt, first);
    first += arranged[at]?.axes.length ?? 0;
  });
  const nodes = new Int32Array(FIELDS * all.length);
  // By node, the rows on which each of its items is right, summed over those items.
  const rightRows = new Float64Array(all.length);
  const widthOf = (node: Node): number => {
    const { index, children, firstPlane, items } = node;
    if (children) markNode(node, planes, words);
    const right = planeAt(firstPlane).reduce((sum, word) => sum + ones(word), 0);
    rightRows[index] = children ? rightRows[children[0].index] + rightRows[children[1].index] : right;
    return Math.round(right - rightRows[index] / items);
  };
  for (const node of all) {
    const { index, children, fewest, most, column, items, firstItem, firstPlane, axis } = node;
    const [left, right] = children?.map((child) => child.index) ?? [-1, -1];
    const width = column < 0 ? 2 ** 31 - 1 : widthOf(node);
    const fields = axisFields(children && axis);
    nodes.set(
      [left, right, fewest, most, column, items, firstItem, firstPlane, width, ...fields],
      FIELDS * index,
    );
  }
  const { index, fewest, most, reach } = root;
  return { nodes, planes, words, root: { index, fewest, most, reach } };
}
