/** The threshold rule on at most k features with the least weight of wrong rows. */
import { numberOf } from '../numeric/decimal.js';
import { scaleToIntegers } from '../numeric/integers.js';
import type { Run } from '../parallel/run.js';
import { bestUnit } from '../search/best.js';
import { spaceOf } from '../search/features.js';
import { exactWeights, perfectScore } from '../search/weights.js';
import type { Dataset } from '../table/dataset.js';
import { weighedRows, type Learned } from './learner.js';

/** The weighted share of positives where the rule does not fire and where it does. An empty side has the other's. */
function risksOf({ rows, target, weights }: Dataset, fires: Uint8Array): number[] {
  const totals = [0, 0];
  const positives = [0, 0];
  for (let row = 0; row < rows; row++) {
    totals[fires[row]] += weights.values[row];
    positives[fires[row]] += weights.values[row] * target.values[row];
  }
  return [0, 1]
    .map((side) => (totals[side] > 0 ? side : 1 - side))
    .map((side) => positives[side] / totals[side]);
}

/** With positives weighted up and negatives down, a unit's loss is the weight of all positives less its score. */
export async function learnRule(all: Dataset, { fanIn }: { fanIn: number }, run: Run): Promise<Learned> {
  const dataset = weighedRows(all);
  const { integers, places } = scaleToIntegers(dataset.weights.values, dataset.weights.typed);
  const weights = exactWeights(
    integers.map((weight, row) => (dataset.target.values[row] ? weight : -weight)),
  );
  const perfect = perfectScore(weights);
  const lossAt = (score: bigint): number => numberOf({ digits: perfect - score, exponent: -places });

  const problem = { space: spaceOf(dataset, run), weights };
  const best = await bestUnit(dataset, problem, fanIn, run, (size, fraction, score, upperBound) => {
    const phase = `searching rules on ${size} ${size === 1 ? 'feature' : 'features'}`;
    run.report({ phase, fraction, loss: lossAt(score), lowerBound: lossAt(upperBound) });
  });
  const { unit, fires, stopped } = best;
  const isConstant = !fires.includes(1 - fires[0]);
  return {
    intercept: [isConstant ? fires[0] : 0],
    rules: isConstant ? [] : [{ ...unit, weights: [1] }],
    output: { type: 'count', labels: [...dataset.target.labels], needed: 1, risks: risksOf(dataset, fires) },
    proof: {
      method: 'rule',
      fanIn,
      loss: lossAt(best.score),
      lowerBound: lossAt(best.upperBound),
      ...(stopped ? { status: 'bounded', stopped } : { status: 'optimal' }),
    },
  };
}
