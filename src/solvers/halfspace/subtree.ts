/** The rule search as a solver for the driver: one thread walks through subsets, and the kernel searches each. */
import type { Budget, Expansion, Solver, SubtreeSolver } from '../solver.js';
import { classifyRows, type Halfspace } from './features.js';
import { Kernel, type PackedCell } from './kernel.js';
import { LevelBounds } from './levels.js';
import { countSubsets, extensions, planRound, splitRange, stageNode, wasScouted } from './plan.js';
import type { Range, RuleNode, Stage, Subset } from './plan.js';
import { UNBEATABLE, scoreBothRoutings, boundOf, coarseCutoff, maxScore, precedes } from './problem.js';
import type { Found, Problem, Scored } from './problem.js';
import { budgetsOf } from './recall.js';
import { Screen } from './screen.js';
import { TUNING } from './tuning.js';

/** A problem, and the subsets to search. */
export interface Question extends Problem {
  /** The largest size of a subset. It is at most the number of features. */
  readonly largest: number;
  /** Searches only this subset, and only until the first rule that beats the target. */
  readonly firstOn?: readonly number[];
}

class RuleSubtree implements SubtreeSolver<bigint, RuleNode, Found> {
  readonly #kernel: Kernel;
  readonly #levels: LevelBounds;
  #screen?: Screen;
  readonly #perfect: bigint;
  /** What a rule must beat: the incumbent, or the target bound with no subset. */
  #toBeat: Scored = { score: 0n, subset: [] };
  #witness?: () => Halfspace;
  /** The subset whose cells are on the kernel's stack. */
  #held?: Subset;
  #reportedWork = 0;

  constructor(private readonly question: Question) {
    this.#kernel = new Kernel(question, (score, witness) => this.#improve(score, witness));
    this.#levels = new LevelBounds(question, this.#kernel);
    this.#perfect = maxScore(question);
  }

  expand(
    nodes: readonly RuleNode[],
    incumbent: Found | undefined,
    { target, wanted, isSpent }: Budget<bigint>,
  ): Expansion<bigint, RuleNode, Found> {
    const [kernel, open, best] = [this.#kernel, [...nodes], incumbent!];
    this.#toBeat = target !== undefined && -target >= best.score ? { score: -target, subset: [] } : best;
    if (open.length === 1 && 'stage' in open[0]) open.push(...this.#plan(open.pop() as Stage, best));
    do {
      const next = open.at(-1);
      if (this.#held) {
        if (!kernel.run(this.#cutoffFor(this.#held.subset), TUNING.stride)) this.#held = undefined;
      } else if (!next || 'stage' in next) break;
      else this.#takeNext(open, best);
    } while (!isSpent(this.#work - this.#reportedWork));
    this.#spread(open, wanted);
    const held = this.#held ? kernel.listOpen().map((cell) => this.#nodeFor(cell)) : [];
    if (held.length === 0) this.#held = undefined;

    const found = this.#witness && { ...this.#witness(), score: this.#toBeat.score };
    const work = this.#work - this.#reportedWork;
    [this.#witness, this.#reportedWork] = [undefined, this.#work];
    const givenUp = this.question.firstOn ? -this.#perfect : this.#boundFor(kernel.abandoned);
    return {
      found,
      open,
      held: held.reverse(),
      closedBound: target !== undefined && target < givenUp ? target : givenUp,
      work,
    };
  }

  get #work(): number {
    return this.#kernel.work + (this.#screen?.work ?? 0);
  }

  #boundFor(coarseScore: number): bigint {
    const score = boundOf(this.question, coarseScore);
    return score < this.#perfect ? -score : -this.#perfect;
  }

  #nodeFor(cell: PackedCell): Subset {
    const [held, bound] = [this.#held!, this.#boundFor(cell.bound)];
    return { ...held, bound: bound > held.bound ? bound : held.bound, cell };
  }

  /** A perfect rule can only lose to one that is as small, so the search ends at the first larger round. */
  #plan(stage: Stage, best: Found): RuleNode[] {
    const nodes = planRound(stage, this.#levels.order, this.question.largest, best.subset);
    const { score, subset } = this.#toBeat;
    return score >= this.#perfect && (nodes.at(-1) as Range).round.size > subset.length ? [] : nodes;
  }

  /** Takes one step on the last node: closes some of its first subsets, splits it, or begins a subset. */
  #takeNext(open: RuleNode[], incumbent: Found): void {
    const node = open.pop() as Range | Subset;
    if ('subset' in node) return this.#begin(node, node.subset, node.cell);
    const { bound, priority, round, prefix, order, to } = node;
    const { score, subset: leading } = this.#toBeat;
    // A subset that is no larger than the leading one may win a tie.
    const cutoff = coarseCutoff(this.question, round.size <= leading.length ? score - 1n : score);
    const from = this.#levels.firstUnbounded(node, cutoff);
    const rest = (from: number): Range[] =>
      from < to ? [{ bound, priority, round, prefix, order, from, to }] : [];
    if (from > node.from) open.push(...rest(from));
    else if (prefix.length + 1 < round.size) open.push(...splitRange(node));
    else {
      open.push(...rest(from + 1));
      const subset = [...prefix, order[from]].sort((a, b) => a - b);
      if (this.#isPassedOver(subset) || wasScouted(round, subset)) return;
      const screen = round.count >= TUNING.screenedSubsets && (this.#screen ??= new Screen(this.question));
      if (!screen || !screen.rulesOut(subset, this.#cutoffFor(subset), incumbent)) this.#begin(node, subset);
    }
  }

  /** Makes open nodes for other threads: halves of ranges, or failing that the kernel's largest cells. */
  #spread(open: RuleNode[], wanted: number): void {
    for (let count = open.filter(({ waits }) => !waits).length; count < wanted; count++) {
      const at = open.findIndex((node) => 'order' in node && node.to - node.from > 1);
      const cell = at < 0 && this.#held && this.#kernel.spare();
      if (cell) open.push(this.#nodeFor(cell));
      else if (at >= 0) open.splice(at, 1, ...splitRange(open[at] as Range));
      else return;
    }
  }

  /** The largest coarse score that cannot win from this subset. It also sets the budgets of a recall constraint. */
  #cutoffFor(subset: readonly number[]): number {
    const { recall, firstOn } = this.question;
    const { score, subset: leading } = this.#toBeat;
    if (firstOn && leading.length > 0) return UNBEATABLE;
    const cutoff = precedes(subset, leading) ? score - 1n : score;
    if (recall) this.#kernel.setBudgets(...budgetsOf(recall, cutoff));
    return coarseCutoff(this.question, cutoff);
  }

  #isPassedOver(subset: readonly number[]): boolean {
    const { space, setAside, excludedSets } = this.question;
    if (subset.length > 1 && subset.some((feature) => space.features[feature].solitary)) return true;
    const uses = (input: number): boolean =>
      subset.some((feature) => space.inputs[space.features[feature].column] === input);
    return Boolean(setAside?.has(subset.join()) || excludedSets?.some((inputs) => inputs.every(uses)));
  }

  #begin({ bound, priority, round }: Range | Subset, subset: readonly number[], cell?: PackedCell): void {
    const [kernel, cutoff] = [this.#kernel, this.#cutoffFor(subset)];
    if (cell ? kernel.openCell(subset, cell, cutoff) : kernel.openAll(subset, cutoff))
      this.#held = { bound, priority: priority + 1, round, subset };
  }

  #improve(coarseScore: number, witness: () => Halfspace): number {
    const { space, weights, recall } = this.question;
    const { subset } = this.#held!;
    let score = BigInt(coarseScore);
    if (weights.exact || recall) {
      const [quiet, firing] = scoreBothRoutings(this.question, classifyRows(space, witness()));
      score = quiet > firing ? quiet : firing;
    }
    if (score > this.#toBeat.score || (score === this.#toBeat.score && precedes(subset, this.#toBeat.subset)))
      [this.#toBeat, this.#witness] = [{ score, subset }, witness];
    return this.#cutoffFor(subset);
  }
}

/** The driver minimises, so a rule's loss is minus its score. It must be offered a first incumbent. */
export const ruleSolver: Solver<Question, bigint, RuleNode, Found> = {
  name: 'rule',
  soloTime: TUNING.soloTime,
  root(question) {
    const [{ firstOn, largest }, bound] = [question, -maxScore(question)];
    if (firstOn) return extensions([firstOn.slice(1)], [firstOn[0]], bound);
    return largest > 0 ? [stageNode('all', 1, bound)] : [];
  },
  start: (question) => new RuleSubtree(question),
  // Cells come after all subsets, and of those the ones that may score most come first.
  size: ({ space, largest }, node) =>
    'subset' in node ? 1 / Number(node.bound - 1n) : countSubsets(node, space.features.length, largest),
  loss: ({ score }) => -score,
  precedes: (a, b) => precedes(a.subset, b.subset),
};
