/** Adds to a fitted network what can be proven about it for a fixed amount of work. */
import { markUnits, scoreFrame } from '../../model/marks.js';
import { watchSteps } from '../../runtime/steps.js';
import { stopOf, type Run } from '../../runtime/run.js';
import { scoreBound } from '../../solvers/halfspace/best.js';
import { MAX_FAN_IN, encodeFrame } from '../../solvers/halfspace/features.js';
import { perfectScore, realWeights } from '../../solvers/halfspace/weights.js';
import { sumOf } from '../../core/numeric/sums.js';
import type { CategoryColumn, Frame, NumberColumn } from '../../data/column.js';
import type { Dataset } from '../../data/dataset.js';
import { prepareDual } from './dual.js';
import type { Learned, Unproven } from '../learner.js';
import { boundBelow, prepareLoss, meanLoss, totalWeight } from '../../metrics/loss.js';
import { TUNING } from './tuning.js';
import type { BoundProof } from './check.js';

const PROVING = 'proving a bound';

/** The search's budget. Fitting passes over the rows once for each rule, inner fold and candidate column. */
function budget({ rows, columns }: Dataset, rules: number): number {
  const { extraRules, extraColumns, leastWork } = TUNING.bound;
  return Math.max((rules + extraRules) * rows * (columns.length + extraColumns), leastWork);
}

/** Whether a number is missing, as a category. */
function indicator({ name, values }: NumberColumn): CategoryColumn {
  const codes = Int32Array.from(values, (value) => +Number.isNaN(value));
  return { type: 'category', name, levels: ['present', null], codes };
}

/**
 * Frames whose best units in the exact search together bound any unit of a network, each with its share of the work.
 *
 * In the exact search a missing number decides the whole unit, but a network's unit asks its conditions first. Let L
 * be the unit with its comparison replaced by its answer for a missing number, and u the rows that reach the comparison
 * with every number present and get the other answer. The unit is L + u or L - u. Both L and u are units of the
 * exact search with no larger fan-in, once "is missing" is a category, and L uses categories alone.
 */
function coveringFrames({ rows, columns }: Frame, fanIn: number): { frame: Frame; share: number }[] {
  const indicators = columns.flatMap((column) =>
    fanIn > 1 && column.type === 'number' && column.values.includes(NaN) ? indicator(column) : [],
  );
  const all = [...columns, ...indicators];
  if (indicators.length === 0) return [{ frame: { rows, columns }, share: 1 }];
  return [
    { frame: { rows, columns: all }, share: 1 },
    {
      frame: { rows, columns: all.filter(({ type }) => type === 'category') },
      share: TUNING.bound.conditionWork,
    },
  ];
}

/** D, which bounds every unit's sum of the row weights. Stopping early only makes it larger. */
async function boundUnitSums(
  dataset: Dataset,
  rowWeights: readonly Float64Array[],
  { fanIn, bound, work }: { fanIn: number; bound: number; work: number },
  run: Run,
): Promise<number> {
  const frames = bound > 0 && fanIn <= MAX_FAN_IN && !stopOf(run) ? coveringFrames(dataset, fanIn) : [];
  const searches = frames.map(({ frame, share }) => ({ space: encodeFrame(frame, run), share }));
  const onStep = watchSteps(PROVING, run.report);
  let most = 0;
  for (const [index, real] of rowWeights.entries()) {
    run.report({ phase: PROVING, fraction: index / rowWeights.length });
    const weights = realWeights(real);
    // The sum of -u is that of its complement, less that of all the rows.
    let score = searches.length > 1 ? Math.max(-sumOf(weights.coarse), 0) : 0;
    for (const [at, { space, share }] of searches.entries())
      score += Number(
        await scoreBound({ space, weights }, fanIn, (share * work) / rowWeights.length, run, (fraction) =>
          onStep((index + (at + fraction) / searches.length) / rowWeights.length),
        ),
      );
    const least = Math.min(searches.length > 0 ? score : Infinity, Number(perfectScore(weights)));
    most = Math.max(most, least * weights.step);
  }
  return most;
}

interface Scope {
  readonly fanIn: number;
  /** The most total weight of the networks that are covered. Default: the network's own. */
  readonly bound?: number;
  /** If the search over several features would get more work than this, the bound is 0 instead. */
  readonly mostWork?: number;
}

export async function proveNetwork(
  dataset: Dataset,
  { stopped: fitStopped, ...network }: Unproven,
  { fanIn, bound = totalWeight(network.rules), mostWork = Infinity }: Scope,
  run: Run,
): Promise<Learned<BoundProof & { method: 'network' }>> {
  const objective = prepareLoss(dataset);
  const scores = scoreFrame(
    network,
    dataset,
    markUnits(network.rules, dataset, watchSteps('scoring the rules', run.report)),
  );
  const loss = meanLoss(objective, scores);
  const work = budget(dataset, network.rules.length);
  let lowerBound = 0;
  if (fanIn === 1 || bound === 0 || work <= mostWork) {
    const dual = prepareDual(objective, scores);
    const mostOfUnit = await boundUnitSums(dataset, dual.rowWeights, { fanIn, bound, work }, run);
    lowerBound = boundBelow(loss, dual.lowerBound(bound, mostOfUnit));
  }
  const stopped = fitStopped ?? stopOf(run);
  const status = loss === 0 ? 'optimal' : 'bounded';
  return {
    ...network,
    proof: { method: 'network', fanIn, loss, lowerBound, status, bound, ...(stopped && { stopped }) },
  };
}
