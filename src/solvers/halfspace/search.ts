/** The driver of a rule search, read in scores. */
import { InputError } from '../../core/error.js';
import { sumOf } from '../../core/numeric/sums.js';
import type { Run } from '../../runtime/run.js';
import { ResumableDriver } from '../resumable.js';
import { MAX_FAN_IN } from './features.js';
import { countSubsets, type RuleNode } from './plan.js';
import { bestConstant, maxScore, type Found, type Problem } from './problem.js';
import { ruleSolver, type Question } from './subtree.js';

export class Search extends ResumableDriver<Question, bigint, RuleNode, Found> {
  readonly #question: Question;
  /** A bound on every score that was proven by other means. */
  #proven: bigint;

  /** With `firstOn` it searches that subset alone, and on one thread, up to the first rule that beats the target. */
  constructor(problem: Problem, fanIn: number, run: Run, firstOn?: readonly number[]) {
    const question = { ...problem, largest: Math.min(fanIn, problem.space.features.length), firstOn };
    if (question.largest > MAX_FAN_IN) {
      const message = `The exact search takes a fan-in of at most ${MAX_FAN_IN}, not ${fanIn}.`;
      throw new InputError(message, { code: 'limit', option: 'fanIn' });
    }
    super(ruleSolver, question, run, { mostWorkers: firstOn ? 0 : Infinity });
    [this.#question, this.#proven] = [question, maxScore(problem)];
    this.offer(bestConstant(problem));
  }

  /** The best rule found, at first the better constant one. */
  get best(): Found {
    return this.incumbent!;
  }

  /** From now on, scores up to this are not looked for. */
  skipUpTo(score: bigint): void {
    if (score > -(this.target ?? 0n)) this.target = -score;
  }

  /** Goes on from the run's checkpoint, if it has one, and keeps the search and its bound there. */
  keep(): void {
    this.tighten(this.resume(() => this.#proven) ?? this.#proven);
  }

  /** Takes it as proven that no rule scores more. */
  tighten(upperBound: bigint): void {
    if (upperBound < this.#proven) this.#proven = upperBound;
  }

  /** No rule scores more. Unless it is tightened, it is the trivial bound until the last subset has been begun. */
  get upperBound(): bigint {
    if (!this.#question.space.complete) return maxScore(this.#question);
    const { bound, target = 0n } = this;
    const own = -(bound! < target ? bound! : target);
    return own < this.#proven ? own : this.#proven;
  }

  /** The number of subsets not yet begun. */
  get remaining(): number {
    return this.#count(this.open);
  }

  /** The size of the subsets being searched, and the share of them that has been begun. */
  get progress(): { size: number; fraction: number } | undefined {
    const nodes = this.open.filter((node) => 'round' in node);
    const round = nodes[0]?.round;
    return round && { size: round.size, fraction: Math.max(1 - (this.#count(nodes) + 1) / round.count, 0) };
  }

  #count(nodes: readonly RuleNode[]): number {
    const { space, largest } = this.#question;
    return sumOf(nodes.map((node) => countSubsets(node, space.features.length, largest)));
  }
}
