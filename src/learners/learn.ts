/** Runs a learner on a dataset. */
import { named } from '../core/naming.js';
import { constantAnswer, type Dataset } from '../data/dataset.js';
import { featureDataset } from '../data/features.js';
import { soundsPositive } from '../data/target.js';
import { stopOf, type Run } from '../runtime/run.js';
import { storeConstraints } from './constraints.js';
import { heldOutRates, refitOnFolds } from './cutoff/heldout.js';
import { needsCutoff, withCutoff } from './cutoff/place.js';
import { withRoundCut } from './cuts/rounding.js';
import { weighedRows, type Learned, type Learner, type Unproven } from './learner.js';
import type { Settings } from './options.js';

interface Job {
  readonly learner: Learner;
  readonly settings: Settings;
}

/** The model of a target that never varies, where there is nothing to learn. */
function constantModel(dataset: Dataset, { learner, settings }: Job): Learned | undefined {
  const { task, labels } = dataset.target;
  const answer = constantAnswer(dataset);
  const isConstant = task === 'regression' ? answer !== undefined : labels.length === 1;
  const own = isConstant && learner.constantProof(settings, task);
  if (!own) return undefined;
  const proof = {
    method: learner.claims.method,
    fanIn: settings.fanIn,
    loss: 0,
    lowerBound: 0,
    status: 'optimal',
    ...own,
  } as const;
  if (task === 'regression') return { intercept: [answer!], rules: [], output: { type: 'value' }, proof };
  const risk = +(settings.positive !== undefined || soundsPositive(labels[0]));
  return {
    intercept: [0],
    rules: [],
    output: { type: 'count', labels: [...labels], needed: 1, risks: [risk] },
    proof,
  };
}

/** The model with its cutoff, with the constraints in its proof, and with cuts that can be named, unless its proof lists them. */
function finished(learned: Learned, dataset: Dataset, settings: Settings): Learned {
  const { rules, proof, alternatives } = learned;
  return {
    ...withCutoff(learned, dataset, settings),
    rules: proof.cuts ? rules : rules.map((rule) => withRoundCut(rule, dataset)),
    proof: { ...proof, ...storeConstraints(settings) },
    alternatives: alternatives?.map((other) => finished(other, dataset, settings)),
  };
}

async function learnOnce(dataset: Dataset, job: Job, run: Run): Promise<Learned> {
  const { learner, settings } = job;
  return (
    constantModel(dataset, job) ??
    finished(await learner.fit(featureDataset(dataset), settings, run), dataset, settings)
  );
}

/**
 * The model that `learn` gives for each of some rising `maxRules`, without the work of a proof where that can be left
 * out. If the run stops, the list ends with the model that was under way.
 */
export async function learnEach(
  dataset: Dataset,
  job: Job,
  sizes: readonly number[],
  run: Run,
): Promise<Unproven[]> {
  const { learner, settings } = job;
  if (learner.fitUnproven && !constantModel(dataset, job)) {
    const models = await learner.fitUnproven(featureDataset(dataset), settings, sizes, run);
    return models.map((model) => withCutoff(model, dataset, settings));
  }
  const { proof, ...learned } = await learnOnce(dataset, job, run);
  return sizes.map(() => ({ ...learned, stopped: proof.stopped }));
}

/** The learner's model. If it was given a cutoff, its validation says how that does on held-out rows. */
export async function learn(all: Dataset, job: Job, run: Run): Promise<Learned> {
  const { settings } = job;
  const learned = await learnOnce(all, job, run);
  if (!needsCutoff(learned.output, settings)) return learned;
  const dataset = weighedRows(all);
  const report: Run['report'] = ({ fraction }) => run.report({ phase: 'testing the cutoff', fraction });
  const refit = async (rows: Dataset): Promise<Unproven> =>
    (await learnEach(rows, job, [settings.maxRules ?? Infinity], { ...run, report }))[0];
  const { validation, folds } =
    learned.folds || stopOf(run) ? learned : ((await refitOnFolds(dataset, settings.seed, refit)) ?? learned);
  if (validation && folds)
    return { ...learned, validation: { ...validation, rates: heldOutRates(dataset, folds, settings) } };
  const reason = stopOf(run)
    ? `the fit was stopped. Give it a longer ${named('timeLimit')}`
    : 'there are too few rows';
  return {
    ...learned,
    notes: [...(learned.notes ?? []), `The cutoff was not tested on held-out rows, because ${reason}.`],
  };
}
