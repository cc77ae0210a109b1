/**
 * The search for the best scorecard, as a solver for the driver.
 *
 * With items x_i, whole points p_i from -P to P of which at most K are not 0, a scale s > 0 and an offset b, minimise
 *
 *     F = Σ_j w_j logloss(b + Σ_i s p_i x_ij, y_j) + ½ Σ_i (s p_i)².
 *
 * A node (tree.ts) gives some groups of signed items a count each. For any probabilities q whose residuals
 * w_j (y_j - q_j) sum to 0, let g_i be the sum of the residuals where item i holds, times its sign. By Fenchel's
 * inequality no card of the node has an F below
 *
 *     Σ_j w_j entropy(q_j) - ½ Σ_groups (the sum of the `count` largest max(g_i, 0)² in the group).
 *
 * The best q is that of the perspective relaxation: all the node's items at once, with real weights, and in each group
 * the squared k-support norm (Argyriou, Foygel and Srebro, 2012) in place of the ridge. The kernel takes Newton steps
 * toward it on merged rows, from the parent's weights, until the bound closes the node or the fit shows that it cannot.
 * At a leaf the items are fixed, and points.ts settles the whole numbers.
 */
import type { Budget, Expansion, Node, Solver, SubtreeSolver } from '../solver.js';
import type { PackedRows } from './fields.js';
import { Kernel } from './kernel.js';
import { TOLERANCE, beats, cutoffFor, grade } from './order.js';
import { PointSearch, firstCursor, type Cursor, type Judge } from './points.js';
import type { Scorecard, ScorecardProblem } from './problem.js';
import { fitScale } from './scale.js';
import { Tree, isLeaf, sizeOf, type Choice, type Group, type Layout, type Support } from './tree.js';
import { TUNING } from './tuning.js';

export interface Prepared {
  readonly problem: ScorecardProblem;
  readonly rows: PackedRows;
  readonly layout: Layout;
}

/** A relaxed fit, with its log loss if that is known. */
interface Start extends Support {
  readonly offset?: number;
  readonly loss?: number;
}

/** Its bound is a grade, and its priority its depth. */
export interface CardNode extends Node<number> {
  readonly choice: Choice;
  readonly start: Start;
  /** At a leaf whose points were begun. */
  readonly cursor?: Cursor;
}

function rootNodes({ problem, layout }: Prepared): CardNode[] {
  const choice = new Tree(problem, layout).root;
  return choice ? [{ bound: 0, priority: 0, choice, start: { positions: [], weights: [] } }] : [];
}

export class ScorecardSubtree implements SubtreeSolver<number, CardNode, Scorecard> {
  readonly #problem: ScorecardProblem;
  readonly #layout: Layout;
  readonly #tree: Tree;
  #best?: Scorecard;
  /** The target bound as a loss, and whether anything was closed for it alone. */
  #target = Infinity;
  #isTargetUsed = false;

  constructor(
    { problem, rows, layout }: Prepared,
    private readonly kernel = new Kernel(rows, problem.maxItems),
  ) {
    [this.#problem, this.#layout, this.#tree] = [problem, layout, new Tree(problem, layout)];
  }

  expand(
    nodes: readonly CardNode[],
    incumbent: Scorecard | undefined,
    { target, isSpent }: Budget<number>,
  ): Expansion<number, CardNode, Scorecard> {
    const { kernel } = this;
    const before = kernel.work;
    [this.#best, this.#target, this.#isTargetUsed] = [incumbent, (target ?? Infinity) * TOLERANCE, false];
    const judge: Judge = {
      cutoff: (size, largest) => this.#cutoff(size, largest),
      offer: (items, points) => this.#offer(items, points),
      isSpent: () => isSpent(kernel.work - before),
      margin: 1e-11 + 2 * Number.EPSILON * this.#problem.labels.length,
    };
    const open = [...nodes];
    do open.push(...this.#visit(open.pop()!, judge));
    while (open.length > 0 && !judge.isSpent());
    return {
      found: this.#best,
      open,
      closedBound: this.#isTargetUsed ? target : undefined,
      work: kernel.work - before,
    };
  }

  /** The bound of a node whose relaxation is solved to the end, as a loss. */
  relaxFully({ choice, start }: CardNode): number {
    const { exports, total } = this.kernel;
    this.#load(groupsOf(choice), start);
    exports.mergeRows(TUNING.mergedShare);
    return (
      exports.relax(Infinity, -Infinity, TUNING.rootGap * total, TUNING.fitRounds, TUNING.rootEntering) /
        total || 0
    );
  }

  #cutoff(size: number, largest: number): number {
    const cutoff = cutoffFor(this.#best, size, largest);
    this.#isTargetUsed ||= this.#target < cutoff;
    return Math.min(cutoff, this.#target);
  }

  #offer(items: number[], points: number[]): void {
    const card = fitScale(this.#problem, items, points);
    this.kernel.spend(this.#problem.labels.length * (20 + items.length));
    if (beats(card, this.#best)) this.#best = card;
  }

  /** Closes a node, or returns those that take its place. */
  #visit(node: CardNode, judge: Judge): CardNode[] {
    const { exports, total } = this.kernel;
    const { choice } = node;
    const cutoff = this.#cutoff(sizeOf(choice), 0);
    this.kernel.spend(TUNING.nodeWork);
    if (node.bound * TOLERANCE >= cutoff) return [];
    if (node.cursor) return this.#settlePoints(node, node.cursor, judge);
    const groups = groupsOf(choice);
    if (groups.length === 0) {
      this.#offer([], []);
      return [];
    }
    const isFixed = isLeaf(choice);
    const literals = isFixed
      ? groups.flatMap(({ from, to }) => [...this.#layout.literals.subarray(from, to)])
      : [];
    if (!this.#tree.agree(literals)) return [];

    let { bound, start } = node;
    const isUnchanged = this.#load(groups, start);
    if (isFixed || !isUnchanged || !((start.loss ?? Infinity) + exports.ridge() < cutoff * total)) {
      exports.mergeRows(TUNING.mergedShare);
      const reached = isFixed
        ? exports.relax(cutoff * total, -Infinity, TUNING.leafGap, TUNING.fitRounds, literals.length)
        : exports.relax(
            cutoff * total,
            cutoff * total,
            TUNING.nodeGap * total,
            TUNING.nodeRounds,
            TUNING.entering,
          );
      bound = Math.max(bound, grade(reached / total || 0));
      if (bound * TOLERANCE >= cutoff) return [];
      start = this.#read(groups);
    }
    if (!isFixed) {
      const priority = node.priority + 1;
      return this.#tree.branch(choice, start).map((child) => ({ bound, priority, choice: child, start }));
    }
    const weights = Array.from(this.kernel.node.weights.subarray(0, literals.length));
    const fit = { literals, weights, offset: start.offset!, value: start.loss! + exports.ridge() };
    return this.#settlePoints({ ...node, bound }, firstCursor(fit), judge);
  }

  #settlePoints(node: CardNode, from: Cursor, judge: Judge): CardNode[] {
    const cursor = new PointSearch(this.kernel, from, this.#problem.maxPoints, judge).run(
      node.bound * TOLERANCE,
    );
    return cursor ? [{ ...node, cursor }] : [];
  }

  /**
   * Writes a node for the kernel. The weight of a cut that it no longer allows goes to the nearest one in that run.
   * True if it allows every literal of the start.
   */
  #load(groups: readonly Group[], { positions, weights, offset = this.kernel.baseOffset }: Start): boolean {
    const { node } = this.kernel;
    const { literals, runEnds } = this.#layout;
    let length = 0;
    groups.forEach(({ from, to, count }, index) => {
      for (let position = from; position < to; position++) {
        node.literals[length] = literals[position];
        node.weights[length++] = 0;
      }
      node.ends[index] = length;
      node.counts[index] = count;
    });
    let isUnchanged = true;
    positions.forEach((position, at) => {
      let [nearest, distance] = [-1, Infinity];
      for (let index = 0; index < groups.length && distance > 0; index++) {
        const { from, to } = groups[index];
        const own = Math.min(Math.max(position, from), to - 1);
        if (runEnds[own] !== runEnds[position] || Math.abs(own - position) >= distance) continue;
        nearest = node.ends[index] - (to - own);
        distance = Math.abs(own - position);
      }
      if (distance === 0 || (nearest >= 0 && this.#tree.isCut(position)))
        node.weights[nearest] += weights[at];
      isUnchanged &&= distance === 0;
    });
    this.kernel.exports.setNode(groups.length, offset);
    return isUnchanged;
  }

  #read(groups: readonly Group[]): Start {
    const { node, exports } = this.kernel;
    const [positions, weights]: number[][] = [[], []];
    let at = 0;
    for (const { from, to } of groups) {
      for (let position = from; position < to; position++, at++) {
        if (node.weights[at] === 0) continue;
        positions.push(position);
        weights.push(node.weights[at]);
      }
    }
    return { positions, weights, offset: exports.offset.value, loss: exports.loss.value };
  }
}

function groupsOf({ groups, tail }: Choice): readonly Group[] {
  return tail ? [...groups, tail] : groups;
}

/** The logarithm of the ways to take its items from its groups. */
function logSize({ choice }: CardNode): number {
  let size = 0;
  for (const { from, to, count } of groupsOf(choice))
    for (let taken = 0; taken < count; taken++)
      size += Math.log(Math.max((to - from - taken) / (taken + 1), 1));
  return size;
}

export const scorecardSolver: Solver<Prepared, number, CardNode, Scorecard> = {
  name: 'scorecard',
  soloTime: TUNING.soloTime,
  root: rootNodes,
  start: (prepared) => new ScorecardSubtree(prepared),
  size: (_, node) => logSize(node),
  loss: ({ loss }) => grade(loss),
  precedes: beats,
};
