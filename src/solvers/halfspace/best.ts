/**
 * The one hard question: given signed row weights, which unit of fan-in at most k has the largest sum on its
 * positive side?
 */
import type { Frame } from '../../data/column.js';
import type { ProofBase, Unit } from '../../model/schema.js';
import { firing } from '../../model/score.js';
import { stopOf, type Run } from '../../runtime/run.js';
import { searchWithBound } from './rising-bound.js';
import { proveWithin } from './target-bound.js';
import { bestConstant, maxScore, countScore, type Found, type Problem } from './problem.js';
import { Search } from './search.js';
import { buildUnit } from './unit.js';
import { sumWeights } from './weights.js';
import { TUNING } from './tuning.js';

/** A unit with its score, recounted by the model's own scorer. */
interface ScoredUnit {
  readonly unit: Unit;
  readonly fires: Uint8Array;
  readonly score: bigint;
}

export interface BestUnit extends ScoredUnit {
  /** No unit with any real weights scores more. It equals `score` unless `stopped` says why not. */
  readonly upperBound: bigint;
  readonly stopped?: ProofBase['stopped'];
}

/** Told the size of the subsets being searched, the share of them done, the best score and the bound. */
export type OnSearch = (size: number, fraction: number, score: bigint, upperBound: bigint) => void;

/** A bound on every unit's score, as tight as that much of the kernel's work can make it. */
export async function scoreBound(
  problem: Problem,
  fanIn: number,
  work: number,
  run: Run,
  onProgress?: (fraction: number) => void,
): Promise<bigint> {
  const search = new Search(problem, fanIn, run);
  await proveWithin(search, maxScore(problem), run, { work, onProgress });
  return search.upperBound;
}

async function searchInTime(problem: Problem, fanIn: number, run: Run, onSearch?: OnSearch): Promise<Search> {
  const search = new Search(problem, fanIn, run);
  search.keep();
  const onProgress = (): void => {
    const { progress, best, upperBound } = search;
    if (progress) onSearch?.(progress.size, progress.fraction, best.score, upperBound);
  };
  try {
    await searchWithBound(search, problem, fanIn, run, onProgress);
  } finally {
    search.close();
  }
  return search;
}

/** Which of the tied rules on a subset turns up first depends on the threads, so one of them finds it afresh. */
async function canonical(problem: Problem, found: Found, run: Run): Promise<Found> {
  if (found.subset.length === 0 || stopOf(run)) return found;
  const search = new Search(problem, found.subset.length, run, found.subset);
  search.skipUpTo(found.score - 1n);
  await search.advance();
  return search.best.score >= found.score ? search.best : found;
}

function scored(frame: Frame, problem: Problem, found: Found): ScoredUnit {
  const unit = buildUnit(frame, problem, found);
  const fires = firing(unit, frame);
  return { unit, fires, score: countScore(problem, (row) => fires[row] === 1) };
}

/** The unit for what a search found. Under a recall constraint it is the one that misses least, of the equals on that subset. */
async function settled(frame: Frame, problem: Problem, found: Found, run: Run): Promise<ScoredUnit> {
  const { recall } = problem;
  let best = scored(frame, problem, await canonical(problem, found, run));
  while (recall && best.score === found.score) {
    const { fires } = best;
    const spare = -sumWeights(recall.misses, (row) => !fires[row]) - 1n;
    if (spare < 0n) break;
    const stricter = { ...problem, recall: { ...recall, spare } };
    const next = scored(frame, stricter, await canonical(stricter, found, run));
    if (next.score < best.score) break;
    best = next;
  }
  return best.score < 0n ? scored(frame, problem, bestConstant(problem)) : best;
}

/** The best unit on a frame, of which `problem.space` is the coded form. */
export async function bestUnit(
  frame: Frame,
  problem: Problem,
  fanIn: number,
  run: Run,
  onSearch?: OnSearch,
): Promise<BestUnit> {
  let search = await searchInTime(problem, fanIn, run, onSearch);
  const { upperBound } = search;
  // A checkpoint promises one model however the runs fall, so it claims nothing until the ties are settled too.
  const isPending = run.checkpoint !== undefined && search.whole.open.length > 0;
  const settling = run.checkpoint && !isPending ? { ...run, deadline: Infinity } : run;
  let best = await settled(frame, problem, search.best, settling);
  const setAside = new Set<string>();
  while (best.score < search.best.score && setAside.size < TUNING.mostSetAside) {
    setAside.add(search.best.subset.join());
    search = await searchInTime({ ...problem, setAside }, fanIn, run);
    const next = await settled(frame, problem, search.best, run);
    if (next.score > best.score) best = next;
  }
  if (best.score > upperBound)
    throw new Error('The search found a rule that beats its own bound. This is a bug.');
  if (best.score === upperBound && !isPending) return { ...best, upperBound };
  return { ...best, upperBound, stopped: stopOf(run) ?? 'precision' };
}
