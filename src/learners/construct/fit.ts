/** Construct over the class {+B h, -B h} of threshold units h, with the exact search as its learner (Theorem 26.6). */
import { sumError } from '../../core/numeric/sums.js';
import { scoresOf } from '../../model/score.js';
import { yieldToEvents, stopOf, type Run } from '../../runtime/run.js';
import type { Dataset } from '../../data/dataset.js';
import { construct, type BaseFit } from './convex.js';
import { weighedRows, type Learned } from '../learner.js';
import { boundBelow, prepareLoss, meanLoss, meanOver } from '../../metrics/loss.js';
import { assemble, openOracle, type Answer } from '../oracle.js';
import type { BoundProof } from '../network/check.js';

interface Settings {
  readonly fanIn: number;
  readonly bound: number;
  readonly steps: number;
}

type Member = Answer & { readonly sign: number };

/** Squared loss, no free intercept. A binary target counts as 0 and 1. */
export async function learnConstruct(
  all: Dataset,
  { fanIn, bound, steps }: Settings,
  run: Run,
): Promise<Learned<BoundProof & { method: 'construct'; steps: number; guarantee: number }>> {
  const dataset = weighedRows(all);
  const objective = prepareLoss(dataset, 'squared');
  const { shares, targets } = objective;
  const [y] = targets;
  const oracle = openOracle(dataset, fanIn, run);

  /** The member s B h with the largest mean of gain(s B, row) over the rows where h fires, and a bound on all. */
  async function bestMember(gain: (value: number, row: number) => number): Promise<Member> {
    const plus = await oracle(shares.map((share, row) => share * gain(bound, row)));
    const minus = await oracle(shares.map((share, row) => share * gain(-bound, row)));
    const upperBound = Math.max(plus.upperBound, minus.upperBound);
    return plus.sum >= minus.sum ? { ...plus, upperBound, sign: 1 } : { ...minus, upperBound, sign: -1 };
  }

  const ending = new AbortController();
  let done = 0;
  // |t - g|^2 = |t|^2 - the mean of 2 g t - g^2, to which only the rows where h fires add.
  async function nearest(t: Float64Array): Promise<BaseFit<Member>> {
    const member = await bestMember((g, row) => 2 * g * t[row] - g * g);
    const values = Float64Array.from(member.fires, (fires) => member.sign * bound * fires);
    const share = 2 / (++done + 1);
    const loss = meanOver(objective, (row) => (share * (t[row] - values[row])) ** 2);
    run.report({ phase: 'constructing', fraction: done / steps, loss });
    if (await yieldToEvents(run)) ending.abort();
    return { member, values, miss: Math.max(member.upperBound - member.sum, 0) };
  }

  run.report({ phase: 'constructing', fraction: 0 });
  const { members, guarantee: exactGuarantee } = await construct(y, nearest, {
    bound,
    steps,
    signal: ending.signal,
  });
  // Merging whole step numbers, and scaling last, lets opposite steps cancel exactly.
  const counted = assemble(
    members.map(({ member }, index) => ({ ...member, weights: [member.sign * (index + 1)] })),
    objective,
  );
  const scale = (counts: number[]): number[] =>
    counts.map((count) => Number((count * bound * members[0].weight).toPrecision(15)));
  const network = {
    intercept: scale(counted.intercept),
    rules: counted.rules.map((rule) => ({ ...rule, weights: scale(rule.weights) })),
  };
  const [f] = scoresOf(network, dataset);
  const loss = meanLoss(objective, [f]);

  // Theorem 26.1 is about exact steps. Rounding the gains, the iterates and the weights costs at most this much more.
  const error = sumError(dataset.rows + members.length);
  const guarantee =
    exactGuarantee + 32 * error * bound * meanOver(objective, (row) => Math.abs(y[row]) + bound);
  // For any r, (y - g)² >= r (2 y - r) - 2 r g, and the mean of the last term is largest at a member of the class.
  const r = y.map((value, row) => value - f[row]);
  const steepest = await bestMember((g, row) => 2 * r[row] * g);
  const tangent = meanOver(objective, (row) => r[row] * (2 * y[row] - r[row])) - steepest.upperBound;
  const doubt = 4 * error * meanOver(objective, (row) => Math.abs(r[row]) * (Math.abs(y[row]) + bound));
  const lowerBound = boundBelow(loss, Math.max(tangent - doubt, (1 - error) * loss - guarantee, 0));
  const stopped = stopOf(run);
  const { task, labels } = dataset.target;
  return {
    ...network,
    output: task === 'regression' ? { type: 'value' } : { type: 'clipped', labels: [...labels] },
    proof: {
      method: 'construct',
      fanIn,
      loss,
      lowerBound,
      status: loss === 0 ? 'optimal' : 'bounded',
      bound,
      steps: members.length,
      guarantee,
      ...(stopped && { stopped }),
    },
  };
}
