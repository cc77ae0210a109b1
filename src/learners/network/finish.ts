/** Turns a snapshot into the model that is printed: worded rules with short weights, grouped by column. */
import type { Output, Rule, Scoring, Unit } from '../../model/schema.js';
import { markUnits, scoreFrame } from '../../model/marks.js';
import { sumMarked } from '../../core/numeric/chunks.js';
import { inStages, type OnStep } from '../../runtime/steps.js';
import { addMultiple, weightedSum } from '../../core/numeric/sums.js';
import { outputOf } from '../learner.js';
import {
  constantScores,
  ruleImportance,
  prepareLoss,
  meanLoss,
  meanOver,
  predictions,
  type Loss,
} from '../../metrics/loss.js';
import type { Dataset } from '../../data/dataset.js';
import type { Snapshot } from './network.js';
import { groupByColumn } from '../order.js';
import type { Problem } from './problem.js';
import { wordSplit } from './wording.js';
import { TUNING } from './tuning.js';

function fromUnits(units: number, place: number): number {
  return Number(`${BigInt(units)}e${place}`);
}

function roundTo(value: number, place: number): number {
  return fromUnits(Math.round(value / 10 ** place), place);
}

/** Written out, since a spread would give each rule a hidden class of its own, and slow every row of the scorer. */
function ruleOf({ conditions, terms, threshold, firesOnBlank }: Unit, weights: number[]): Rule {
  return { conditions, terms, threshold, firesOnBlank, weights };
}

/** Each feature's share of the sizes of the weights. */
function weighFeatures({ features }: Problem, { splits, weights }: Snapshot): Float64Array {
  const strengths = new Float64Array(features.length);
  splits.forEach(({ literals, axis }, index) => {
    const own = [...literals.map(({ feature }) => feature), ...axis.features];
    const size = Math.hypot(...weights.map((row) => row[index + 1]));
    for (const feature of own) strengths[feature] += size / own.length;
  });
  return strengths;
}

/** The rules in the target's units. Splits with one wording are merged. */
function wordedRules(problem: Problem, snapshot: Snapshot, onStep: OnStep): Rule[] {
  const { splits, weights } = snapshot;
  const strengths = weighFeatures(problem, snapshot);
  const sums = new Float64Array(problem.dataset.rows);
  const rules = new Map<string, Rule>();
  splits.forEach((split, index) => {
    onStep(index / splits.length);
    const worded = wordSplit(problem, split, strengths, sums);
    if (!worded) return;
    const key = JSON.stringify(worded.unit);
    const scale = worded.flipped ? -problem.spread : problem.spread;
    const before = rules.get(key)?.weights ?? [];
    rules.set(
      key,
      ruleOf(
        worded.unit,
        weights.map((row, s) => scale * row[index + 1] + (before[s] ?? 0)),
      ),
    );
  });
  return [...rules.values()];
}

/** The intercepts at which the mean prediction is the mean of the target, so that the rates are the real ones. */
function fitIntercept(loss: Loss, sums: readonly Float64Array[]): number[] {
  const wanted = constantScores(loss);
  let intercept = sums.map((sum, s) => wanted[s] - weightedSum(sum, loss.shares));
  const scores = sums.map(({ length }) => new Float64Array(length));
  for (let round = 0; round < TUNING.finish.interceptRounds && loss.kind !== 'squared'; round++) {
    const predicted = predictions(loss, shift(scores, sums, intercept));
    const steps = predicted.map((p, s) => {
      const slope = meanOver(loss, (row) => loss.targets[s][row] - p[row]);
      const curvature = meanOver(loss, (row) => p[row] * (1 - p[row]));
      // Softmax classes move against each other, which can double the effect of their steps.
      return Math.max(-1, Math.min(slope / curvature || 0, 1)) / (sums.length > 1 ? 2 : 1);
    });
    intercept = intercept.map((start, s) => start + steps[s]);
    if (steps.every((step) => Math.abs(step) < 10 ** TUNING.finish.oddsPlace / 20)) break;
  }
  return intercept;
}

/** Fills the scores with some sums and their intercepts. */
function shift(
  scores: Float64Array[],
  sums: readonly Float64Array[],
  intercept: readonly number[],
): Float64Array[] {
  scores.forEach((own, s) => addMultiple(own.fill(intercept[s]), 1, sums[s]));
  return scores;
}

/**
 * Rounds intercepts to finer places than the weights have, each to an ending of its own other than 0. Then no
 * score equals the cutoff or another label's score on paper, where doubles could break the tie either way.
 */
function untied(intercept: readonly number[]): number[] {
  const digits = String(intercept.length).length;
  const endings = new Set([0]);
  const endingOf = (units: number): number => ((units % 10 ** digits) + 10 ** digits) % 10 ** digits;
  return intercept.map((start) => {
    let units = Math.round(start / 10 ** (TUNING.finish.oddsPlace - digits));
    while (endings.has(endingOf(units))) units++;
    endings.add(endingOf(units));
    return fromUnits(units, TUNING.finish.oddsPlace - digits);
  });
}

/** Balanced labels move only the point where the predicted label changes, by the log of the real rates. */
export function balancedOutput({ target }: Dataset, loss: Loss): Output {
  const output = outputOf(target);
  const rates = constantScores(loss).map((log, s) =>
    meanOver(loss, (row) => loss.targets[s][row]) % 1 > 0 ? roundTo(log, TUNING.finish.oddsPlace) : 0,
  );
  if (output.type === 'logistic') return { ...output, cutoff: rates[0] };
  return output.type === 'softmax' ? { ...output, shifts: rates.map((rate) => 0 - rate) } : output;
}

/** The model of a snapshot or, without one, the best constant. */
export function finish(
  dataset: Dataset,
  balanced: boolean,
  draft?: { problem: Problem; snapshot: Snapshot },
  onStep?: OnStep,
): Scoring {
  const [onWorded, onMarked] = inStages(2, onStep);
  const loss = prepareLoss(dataset);
  const exact = draft ? wordedRules(draft.problem, draft.snapshot, onWorded) : [];
  const marks = markUnits(exact, dataset, onMarked);
  const zeros = loss.targets.map(() => 0);
  let place = TUNING.finish.oddsPlace;
  if (loss.kind === 'squared') {
    const [constant, fitted] = [0, exact.length].map((size) => {
      const own = scoreFrame(
        { intercept: zeros, rules: exact.slice(0, size) },
        dataset,
        marks.slice(0, size),
      );
      return Math.sqrt(meanLoss(loss, shift([new Float64Array(dataset.rows)], own, fitIntercept(loss, own))));
    });
    place = Math.floor(
      Math.log10(TUNING.finish.stepPerError * Math.max(fitted, TUNING.finish.leastError * constant)),
    );
  }
  const [counts, shares] = [new Float64Array(dataset.rows).fill(1), loss.shares].map((own) =>
    sumMarked(own, marks),
  );
  const ranked = exact.flatMap((rule, at) => {
    const weights = rule.weights.map((weight) => roundTo(weight, place));
    if (counts[at] === 0 || counts[at] === dataset.rows || weights.every((weight) => weight === 0)) return [];
    return { rule: ruleOf(rule, weights), importance: ruleImportance(shares[at], weights), fires: marks[at] };
  });
  const sums = scoreFrame(
    { intercept: zeros, rules: ranked.map(({ rule }) => rule) },
    dataset,
    ranked.map(({ fires }) => fires),
  );
  const intercept = fitIntercept(loss, sums);
  return {
    intercept: loss.kind === 'squared' ? [roundTo(intercept[0], place)] : untied(intercept),
    rules: groupByColumn(ranked),
    output: balanced ? balancedOutput(dataset, loss) : outputOf(dataset.target),
  };
}
