/**
 * Fully corrective Construct. Each round refits every output weight within the bound B, then asks the exact
 * search for the unit that best fits the residuals. The same answer proves a lower bound (see dual.ts) on every
 * network of that fan-in and total weight, so the rounds go on until the loss is within the gap of it.
 */
import { scoresOf } from '../../model/score.js';
import { yieldToEvents, type Run } from '../../runtime/run.js';
import type { Dataset } from '../../data/dataset.js';
import { prepareDual } from '../network/dual.js';
import { outputOf, weighedRows, type Learned } from '../learner.js';
import { boundBelow, constantScores, prepareLoss, meanLoss, type Loss } from '../../metrics/loss.js';
import { assemble, openOracle, firingKey } from '../oracle.js';
import { refit, scoresFrom, type Weighted } from './refit.js';
import { TUNING } from '../network/tuning.js';
import type { BoundProof } from '../network/check.js';

interface Settings {
  readonly fanIn: number;
  readonly bound: number;
  readonly gap: number;
}

/** The intercepts of the best constant model. */
function constantModel(loss: Loss): Weighted[] {
  const unit = { conditions: [], terms: [], threshold: 0, firesOnBlank: true };
  const fires = new Uint8Array(loss.shares.length).fill(1);
  return constantScores(loss).map((weight, score) => ({ unit, fires, score, free: true, weight }));
}

/** The weights with the fewest decimal places that keep the loss within `allowed` and their total within B. */
function roundWeights(
  loss: Loss,
  atoms: readonly Weighted[],
  bound: number,
  allowed: number,
): readonly Weighted[] {
  const coarsest = Math.floor(Math.log10(bound));
  for (let place = coarsest - 1; place > coarsest - 15; place--) {
    for (const round of [Math.round, Math.trunc]) {
      const whole = atoms.map(({ weight }) => round(weight / 10 ** place));
      const total = whole.reduce((sum, count, i) => (atoms[i].free ? sum : sum + Math.abs(count)), 0);
      if (!(Number(`${total}e${place}`) <= bound)) continue;
      const rounded = atoms.map((atom, i) => ({ ...atom, weight: Number(`${BigInt(whole[i])}e${place}`) }));
      if (meanLoss(loss, scoresFrom(loss, rounded)) <= allowed) return rounded;
    }
  }
  return atoms;
}

export async function learnCorrective(
  all: Dataset,
  { fanIn, bound, gap }: Settings,
  run: Run,
): Promise<Learned<BoundProof & { method: 'corrective'; gap: number }>> {
  const dataset = weighedRows(all);
  const objective = prepareLoss(dataset);
  const oracle = openOracle(dataset, fanIn, run);
  let atoms: readonly Weighted[] = constantModel(objective);
  let loss = meanLoss(objective, scoresFrom(objective, atoms));
  let lowerBound = 0;
  let stopped: BoundProof['stopped'];
  const firstLoss = loss;

  for (let idle = 0; loss - lowerBound > TUNING.corrective.aim * gap && !stopped;) {
    const before = loss - lowerBound;
    const dual = prepareDual(objective, scoresFrom(objective, atoms));
    let mostOfUnit = 0;
    for (const [score, rowWeights] of dual.rowWeights.entries()) {
      const { unit, fires, upperBound } = await oracle(rowWeights);
      const found = { unit, fires, score, free: false, weight: 0 };
      const pattern = firingKey(found);
      if (!atoms.some((atom) => atom.score === score && firingKey(atom) === pattern))
        atoms = [...atoms, found];
      mostOfUnit = Math.max(mostOfUnit, upperBound);
    }
    lowerBound = Math.max(lowerBound, dual.lowerBound(bound, mostOfUnit));
    if (loss - lowerBound > TUNING.corrective.aim * gap) atoms = refit(objective, atoms, bound, gap / 20);
    atoms = atoms.filter(({ free, weight }) => free || weight !== 0);
    loss = meanLoss(objective, scoresFrom(objective, atoms));

    idle = loss - lowerBound < before ? 0 : idle + 1;
    const fraction = Math.log(firstLoss / Math.max(loss - lowerBound, gap)) / Math.log(firstLoss / gap);
    run.report({ phase: 'closing the gap', fraction: Math.max(fraction, 0) || 0, loss, lowerBound });
    stopped = (await yieldToEvents(run)) ?? (idle >= TUNING.corrective.patience ? 'precision' : undefined);
  }

  // Where the gap was not closed, rounding may widen what is left of it by a hundredth.
  const allowed = lowerBound + Math.max(((1 + TUNING.corrective.aim) / 2) * gap, 1.01 * (loss - lowerBound));
  const weighted = roundWeights(objective, atoms, bound, allowed).map((atom) => ({
    ...atom,
    weights: objective.targets.map((_, score) => (score === atom.score ? atom.weight : 0)),
  }));
  const network = assemble(weighted, objective);
  loss = meanLoss(objective, scoresOf(network, dataset));
  lowerBound = boundBelow(loss, lowerBound);
  const status = loss === 0 ? 'optimal' : 'bounded';
  const proof = { method: 'corrective', fanIn, loss, lowerBound, status, bound, gap } as const;
  // A search that was cut short may close the gap with another network than the one that a checkpoint leads to.
  const isOpen = loss - lowerBound > gap || (run.checkpoint && stopped && stopped !== 'precision');
  return {
    ...network,
    output: outputOf(dataset.target),
    proof: isOpen ? { ...proof, stopped: stopped ?? 'precision' } : proof,
  };
}
