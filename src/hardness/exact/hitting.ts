/**
 * Is there a set of items, within a budget, that meets every core? The items are the points that a perceptron
 * gets wrong, which cost their number of rows, and the columns that it uses, which cost 1 of another budget.
 *
 * The search is depth first, in whole numbers, and cores arrive while it runs. A branch that fails for some cores
 * fails for more, so none is visited twice.
 */
import type { Work } from './work.js';

/** An item is undecided, chosen or ruled out. */
export const [FREE, IN] = [0, 1];
const OUT = 2;

export interface Items {
  /** The points' costs, and then 1 for each column. */
  readonly costs: Int32Array;
  readonly points: number;
  /** Each lists its items in rising order. The list only grows. */
  readonly cores: readonly Int32Array[];
}

/** A node of the search. */
interface Node {
  /** The cores that no chosen item meets, among the first `seen`. */
  open: Int32Array[];
  seen: number;
  /** The item that was chosen for the child, and the length of the trail before that. */
  branch?: { readonly item: number; readonly mark: number };
}

/** About the steps for one item of one open core in one pass. */
const VISIT = 6;

export class HittingSearch {
  /** FREE, IN or OUT, by item. */
  readonly states: Uint8Array;
  /** What is left of the budgets, for points and for columns. */
  readonly left: number[];
  readonly #trail: number[] = [];
  /** By item: its cost less what the packing has used of it, and the weight of its open cores. */
  readonly #spare: Int32Array;
  readonly #scores: Float64Array;
  #steps = 0;

  /** `onRoot` is told how much of the budget for points is sure to be spent. */
  constructor(
    private readonly items: Items,
    private readonly budgets: readonly [points: number, columns: number],
    private readonly onRoot: (spent: number) => void,
  ) {
    this.states = new Uint8Array(items.costs.length);
    this.left = [...budgets];
    this.#spare = new Int32Array(items.costs.length);
    this.#scores = new Float64Array(items.costs.length);
  }

  /** True if `accept` took a set, and false if there is none. Where it does not, it must add a core that the set misses. */
  *run(accept: () => Work<boolean>): Work<boolean> {
    const path: Node[] = [{ open: [], seen: 0 }];
    while (path.length > 0) {
      const node = path.at(-1)!;
      if (node.branch) this.#giveUp(node, node.branch);
      const isAlive = this.#propagate(node) && this.#pack(node, path.length === 1);
      yield this.#steps + this.states.length;
      this.#steps = 0;
      if (!isAlive) path.pop();
      else if (node.open.length === 0) {
        if (yield* accept()) return true;
      } else {
        node.branch = { item: this.#busiest(), mark: this.#trail.length };
        this.#set(node.branch.item, IN);
        path.push({ open: node.open, seen: node.seen });
      }
    }
    return false;
  }

  #kindOf(item: number): number {
    return item < this.items.points ? 0 : 1;
  }

  #isAvailable(item: number): boolean {
    return this.states[item] === FREE && this.items.costs[item] <= this.left[this.#kindOf(item)];
  }

  #set(item: number, state: number): void {
    this.states[item] = state;
    this.#trail.push(item);
    if (state === IN) this.left[this.#kindOf(item)] -= this.items.costs[item];
  }

  /**
   * No set holds the item. Then none holds an item that costs no less and lies only in cores of the first, since
   * it could be swapped for that one. This is judged only now, by all the cores that the failure rests on.
   */
  #giveUp(node: Node, { item, mark }: NonNullable<Node['branch']>): void {
    const { costs } = this.items;
    for (const undone of this.#trail.splice(mark)) {
      if (this.states[undone] === IN) this.left[this.#kindOf(undone)] += costs[undone];
      this.states[undone] = FREE;
    }
    node.branch = undefined;
    this.#refresh(node);
    const isElsewhere = this.#spare.fill(0);
    for (const core of node.open) if (!core.includes(item)) for (const other of core) isElsewhere[other] = 1;
    for (const core of node.open) {
      if (!core.includes(item)) continue;
      for (const other of core) {
        const isAlike = this.#kindOf(other) === this.#kindOf(item) && costs[other] >= costs[item];
        if (isAlike && !isElsewhere[other] && this.states[other] === FREE) this.#set(other, OUT);
      }
    }
  }

  #refresh(node: Node): void {
    const { states } = this;
    const open: Int32Array[] = [];
    const keepIfOpen = (core: Int32Array): void => {
      this.#steps += 4 * VISIT * core.length;
      for (let at = 0; at < core.length; at++) if (states[core[at]] === IN) return;
      open.push(core);
    };
    node.open.forEach(keepIfOpen);
    while (node.seen < this.items.cores.length) keepIfOpen(this.items.cores[node.seen++]);
    node.open = open;
  }

  /** Takes each item that is the last hope of a core, and sorts the cores by their hopes. False if one has none. */
  #propagate(node: Node): boolean {
    for (let isSettled = false; !isSettled;) {
      this.#refresh(node);
      isSettled = true;
      const bySize: Int32Array[][] = [];
      for (const core of node.open) {
        let [size, last, isMet] = [0, -1, false];
        for (let at = 0; at < core.length; at++) {
          if (this.#isAvailable(core[at])) [size, last] = [size + 1, core[at]];
          else isMet ||= this.states[core[at]] === IN;
        }
        if (isMet) continue;
        if (size === 0) return false;
        if (size > 1) (bySize[size] ??= []).push(core);
        else {
          this.#set(last, IN);
          isSettled = false;
        }
      }
      if (isSettled) node.open = bySize.flat();
    }
    return true;
  }

  /**
   * A lower bound by packing: each core in turn takes the most that all its items have to spare, and any set
   * costs at least the total. The cores that only points can meet go first, for a bound on the points alone.
   */
  #pack({ open }: Node, isRoot: boolean): boolean {
    const [spare, scores] = [this.#spare, this.#scores.fill(0)];
    spare.set(this.items.costs);
    const take = (core: Int32Array): number => {
      let [least, size] = [Infinity, 0];
      for (let at = 0; at < core.length; at++) {
        if (this.#isAvailable(core[at])) [least, size] = [Math.min(least, spare[core[at]]), size + 1];
      }
      for (let at = 0; at < core.length; at++) {
        if (!this.#isAvailable(core[at])) continue;
        spare[core[at]] -= least;
        scores[core[at]] += 1 / size ** 2;
      }
      return least;
    };
    const hasColumn = (core: Int32Array): boolean =>
      this.left[1] > 0 && core[core.length - 1] >= this.items.points;
    let total = 0;
    for (const core of open) if (!hasColumn(core)) total += take(core);
    if (isRoot) this.onRoot(Math.min(this.budgets[0] - this.left[0] + total, this.budgets[0] + 1));
    if (total > this.left[0]) return false;
    for (const core of open) if (hasColumn(core)) total += take(core);
    return total <= this.left[0] + this.left[1];
  }

  #busiest(): number {
    const [scores, { costs }] = [this.#scores, this.items];
    let best = 0;
    for (let item = 1; item < scores.length; item++)
      if (scores[item] * costs[best] > scores[best] * costs[item]) best = item;
    return best;
  }
}
