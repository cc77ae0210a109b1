/** What the scorecard solver offers. subtree.ts states the problem and the method. */
import { remember } from '../../runtime/remember.js';
import { stopOf, yieldToEvents, type Run } from '../../runtime/run.js';
import { ResumableDriver } from '../resumable.js';
import { packRows, type PackedRows } from './fields.js';
import { Kernel } from './kernel.js';
import { literalOf } from './literals.js';
import { beats } from './order.js';
import type { Scorecard, ScorecardOutcome, ScorecardProblem } from './problem.js';
import { Proof } from './proof.js';
import { Selection, type Cards } from './selection.js';
import { ScorecardSubtree, scorecardSolver } from './subtree.js';
import { layOut, type Layout } from './tree.js';
import { TUNING } from './tuning.js';

export { fitScale } from './scale.js';

export interface ScorecardLimits {
  /** In steps of about a nanosecond. The search then stays on one thread, and ignores the run's deadline. */
  readonly work?: number;
  readonly onProgress?: (outcome: ScorecardOutcome) => void;
}

/** No card has more items than there are, and the kernel counts them in 32 bits. */
function withinItems(problem: ScorecardProblem): ScorecardProblem {
  return { ...problem, maxItems: Math.min(problem.maxItems, problem.items.length) };
}

/** Hands over the cards, with pauses for events, until they end or `isOver`. */
async function collect(
  cards: Cards,
  run: Run,
  take: (card: Scorecard) => void,
  isOver: () => boolean,
): Promise<void> {
  let due = run.now() + TUNING.selectionSlice;
  for (const card of cards) {
    if (card) take(card);
    if (run.now() >= due) {
      await yieldToEvents(run);
      due = run.now() + TUNING.selectionSlice;
    }
    if (isOver()) return;
  }
}

/**
 * Good cards by rising size, each admitted and better than the one before. A size that does not improve is left out.
 * If the run stops, it returns the sizes that it reached.
 */
export function scorecardPath(problem: ScorecardProblem, run: Run): Promise<Scorecard[]> {
  return remember(run, ['scorecard.path', problem], () => selectPath(withinItems(problem), run));
}

async function selectPath(problem: ScorecardProblem, run: Run): Promise<Scorecard[]> {
  const kernel = new Kernel(packRows(problem), problem.maxItems);
  const bySize: Scorecard[] = [];
  const take = (card: Scorecard): void => {
    if (beats(card, bySize[card.items.length])) bySize[card.items.length] = card;
  };
  const isOver = (): boolean => bySize.length > 0 && kernel.work > TUNING.assuredWork && !!stopOf(run);
  await collect(new Selection(problem, kernel).path(), run, take, isOver);
  const path: Scorecard[] = [];
  bySize.forEach((card) => beats(card, path.at(-1)) && path.push(card));
  return path;
}

/** How the convex bound is sought. None of this can make it false. */
interface Approach {
  /** Log odds to start from: an offset, and a weight of its own sign for each item. */
  readonly start?: { readonly offset: number; readonly weights: readonly number[] };
  /** The mean loss by which it may fall short. */
  readonly gap?: number;
  /** Is called before each Newton step, and says whether to take it. */
  readonly goesOn?: () => boolean;
}

function boundAllItems({ items }: ScorecardProblem, rows: PackedRows, approach: Approach = {}): number {
  const { start, gap = TUNING.nodeGap, goesOn = () => true } = approach;
  const kernel = new Kernel(rows, items.length);
  const { exports, total } = kernel;
  kernel.load(
    items.map(({ sign }, item) => literalOf(item, sign)),
    start?.weights.map((weight, item) => weight * (items[item].sign || 1)) ?? [],
    start?.offset ?? kernel.baseOffset,
  );
  exports.mergeRows(0);
  let bound = 0;
  for (let round = 0, before = Infinity; round < TUNING.fitRounds && goesOn(); round++) {
    bound = Math.max(bound, exports.relax(Infinity, -Infinity, gap * total, 1, items.length));
    const value = exports.loss.value + exports.ridge();
    if (!(value < before) || value - bound <= gap * total) break;
    before = value;
  }
  return bound / total || 0;
}

/** No card of any size and any points has a lower loss: that of all items at once, with real weights of their signs. */
export function convexBound(problem: ScorecardProblem, approach?: Approach): number {
  return boundAllItems(problem, packRows(problem), approach);
}

/** A run on one thread whose clock is the kernel's work, so that every pause and the stop are repeatable. */
function byWork(run: Run, kernel: Kernel, work: number): Run {
  return { ...run, now: () => kernel.work / 1e6, deadline: work / 1e6, pool: { ...run.pool, workers: [] } };
}

/** A good card from the heuristics, and the order of the literals, which follows from how they fared. */
async function prepare(
  problem: ScorecardProblem,
  kernel: Kernel,
  run: Run,
  onProgress: ScorecardLimits['onProgress'],
): Promise<{ best?: Scorecard; layout: Layout }> {
  const selection = new Selection(problem, kernel);
  let best: Scorecard | undefined;
  const take = (card: Scorecard): void => {
    if (!beats(card, best)) return;
    best = card;
    onProgress?.({ best, bound: 0, finished: false });
  };
  const isOver = (): boolean => kernel.work > TUNING.assuredWork && !!stopOf(run);
  await collect(selection.path(), run, take, () => best !== undefined && isOver());
  const beamEnd = kernel.work + TUNING.beamWork;
  if (!isOver()) await collect(selection.beam(), run, take, () => kernel.work >= beamEnd || isOver());

  const { residuals } = kernel.sumItems({ literals: [], weights: [], offset: kernel.baseOffset });
  const strengths = isOver() ? new Map<number, number>() : selection.strengths();
  return { best, layout: layOut(problem, strengths, residuals) };
}

/** The best card that meets the constraints, with a bound. Ties go as order.ts says, on any number of threads. */
export async function bestScorecard(
  asked: ScorecardProblem,
  given: Run,
  { work, onProgress }: ScorecardLimits = {},
): Promise<ScorecardOutcome> {
  const problem = withinItems(asked);
  const rows = packRows(problem);
  const kernel = new Kernel(rows, problem.maxItems);
  const run = work === undefined ? given : byWork(given, kernel, work);
  const { best, layout } = await remember(run, ['scorecard.prepare', problem], () =>
    prepare(problem, kernel, run, onProgress),
  );
  const prepared = { problem, rows, layout };
  const subtree = new ScorecardSubtree(prepared, kernel);
  const driver = new ResumableDriver(scorecardSolver, prepared, run, { subtree });
  const roots = driver.open;
  const rootBound = (): number => {
    const isAffordable = rows.positives.length * problem.items.length ** 2 < TUNING.affordableBound;
    if (!isAffordable && stopOf(run)) return 0;
    return Math.max(
      isAffordable ? boundAllItems(problem, rows) : 0,
      ...roots.map((root) => subtree.relaxFully(root)),
    );
  };
  try {
    driver.offer(best);
    return await new Proof(driver, run, onProgress).solve(rootBound);
  } finally {
    driver.close();
  }
}
