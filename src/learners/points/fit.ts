/** Rounds the network of a size to small whole points. */
import type { Rule } from '../../model/schema.js';
import { columnsOf } from '../../model/unit.js';
import { firing, scoresOf } from '../../model/score.js';
import { gcd } from '../../core/numeric/integers.js';
import { weightedSum } from '../../core/numeric/sums.js';
import { createPacer } from '../../runtime/pace.js';
import type { Run } from '../../runtime/run.js';
import { truthOf, type Dataset } from '../../data/dataset.js';
import { proveNetwork } from '../network/bound.js';
import { binColumns, requiredInput, unitOfItem } from '../checklist/items.js';
import { checkRequired, signOf } from '../constraints.js';
import { weighedRows, type Learned, type Unproven } from '../learner.js';
import {
  constantScores,
  inLogOdds,
  prepareLoss,
  meanOver,
  predictions,
  ruleImportance,
} from '../../metrics/loss.js';
import { DEFAULTS, type Settings } from '../options.js';
import { groupByColumn, type Ranked } from '../order.js';
import { bestPoints, calibrated, groupByPattern, plattTargets } from './search.js';
import type { BoundProof } from '../network/check.js';
import { learnSizes } from '../network/fit.js';
import { networkSettings } from '../network/settings.js';

/** The digits of the printed scale, and the decimal places of the offset. */
const SCALE_DIGITS = 3;
const OFFSET_PLACES = 2;

/** The item on a column that best fits what a network leaves unexplained, with the weight of one Newton step. */
function bestItem(dataset: Dataset, network: Unproven, name: string, settings: Settings): Rule {
  const input = { ...dataset, columns: dataset.columns.filter((column) => column.name === name) };
  const binned = binColumns(input, settings, []);
  requiredInput(input, binned, name);
  const loss = prepareLoss(dataset);
  const [risks] = predictions(loss, scoresOf(network, dataset));
  const curvatureAt = (row: number): number => risks[row] * (1 - risks[row]) + 1e-9;
  const whole = meanOver(loss, curvatureAt);
  const candidates = binned
    .flatMap(({ families }) => families.flat())
    .map((item) => {
      const unit = unitOfItem(input.columns[item.column], binned[item.column], item);
      const fires = firing(unit, dataset);
      const slope = meanOver(loss, (row) => fires[row] * (loss.targets[0][row] - risks[row]));
      const own = meanOver(loss, (row) => fires[row] * curvatureAt(row));
      const step = slope / (own * (1 - own / whole));
      // The items of a monotone column run its way, so their points must be positive. So may any item's or its negation's.
      return { rule: { ...unit, weights: [Math.max(step, 1e-3)] }, gain: step * Math.abs(slope) };
    });
  return candidates.reduce((a, b) => (b.gain > a.gain ? b : a)).rule;
}

/** The rules, most important first. */
function rankRules(dataset: Dataset, rules: readonly Rule[]): Ranked[] {
  const loss = prepareLoss(dataset);
  return rules
    .map((rule) => ({
      rule,
      importance: ruleImportance(weightedSum(firing(rule, dataset), loss.shares), rule.weights),
    }))
    .sort((a, b) => b.importance - a.importance);
}

/** The network's rules and an item on each required column that it lacks. The least important rules make room. */
function withRequired(
  dataset: Dataset,
  network: Unproven,
  settings: Settings & { maxRules: number },
): Rule[] {
  const { require = [], maxRules } = settings;
  const lacking = (rules: readonly Rule[]): string[] =>
    require.filter((name) => !columnsOf(rules).includes(name));
  const kept = rankRules(dataset, network.rules).map(({ rule }) => rule);
  while (kept.length + lacking(kept).length > maxRules) {
    const spare = kept.findLastIndex(
      (_, at) => lacking(kept.toSpliced(at, 1)).length === lacking(kept).length,
    );
    kept.splice(spare, 1);
  }
  return [...kept, ...lacking(kept).map((name) => bestItem(dataset, network, name, settings))];
}

export async function learnPoints(all: Dataset, settings: Settings, run: Run): Promise<Unproven> {
  const { require = [], points: most, classWeight, maxRules = DEFAULTS.pointsRules } = settings;
  checkRequired(require, maxRules, 'rule');
  const [network] = await learnSizes(all, networkSettings(settings), [maxRules], run);
  const dataset = weighedRows(all);
  const rules = withRequired(dataset, network, { ...settings, maxRules });
  const weights = rules.map((rule) => rule.weights[0]);
  const isMonotone = rules.map(({ terms }) =>
    terms.some(({ column, coefficient }) => coefficient * signOf(settings, column) !== 0),
  );
  const holders = require.map((name) =>
    [...rules.keys()].filter((at) => columnsOf([rules[at]]).includes(name)),
  );
  const admits = (points: readonly number[]): boolean =>
    points.every((own, at) => !isMonotone[at] || own * weights[at] >= 0) &&
    holders.every((own) => own.some((at) => points[at] !== 0));
  const fires = rules.map((rule) => firing(rule, dataset));
  const labels = plattTargets(truthOf(dataset));
  const [risks] = predictions(prepareLoss(dataset), scoresOf(network, dataset));
  // The network holds its weights back, to predict new rows. Points that aimed at the labels alone would undo that.
  const blend = labels.map((label, row) => (label + risks[row]) / 2);
  const [patterns, observed] = [blend, labels].map((targets) =>
    groupByPattern(fires, targets, dataset.weights.values),
  );
  const pace = createPacer(run, (fraction) => run.report({ phase: 'searching for whole points', fraction }));
  const { result, stop } = await pace(bestPoints(patterns, weights, most!, admits));

  const common = Number(result.points.map(BigInt).reduce(gcd, 0n)) || 1;
  const fitted = calibrated(
    observed,
    result.points.map((own) => own / common),
  );
  const [offset, scale] = [fitted.offset.toFixed(OFFSET_PLACES), fitted.scale.toPrecision(SCALE_DIGITS)].map(
    (text) => Number(text) + 0,
  );
  const [cutoff] = classWeight ? constantScores(prepareLoss(dataset)) : [0];
  const needed = Math.ceil((cutoff - offset) / scale) + 0;
  return {
    intercept: [0],
    rules: groupByColumn(
      rankRules(
        dataset,
        rules.flatMap((rule, at) => (fitted.points[at] ? { ...rule, weights: [fitted.points[at]] } : [])),
      ),
    ),
    output: { type: 'points', labels: [...dataset.target.labels], needed, offset, scale },
    stopped: network.stopped ?? stop,
  };
}

export async function provePoints(
  dataset: Dataset,
  { stopped, ...scorecard }: Unproven,
  { fanIn, points }: Settings,
  run: Run,
): Promise<Learned<BoundProof & { method: 'network'; points?: number }>> {
  const { proof } = await proveNetwork(dataset, { ...inLogOdds(scorecard), stopped }, { fanIn }, run);
  return { ...scorecard, proof: { ...proof, points } };
}
