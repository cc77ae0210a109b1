/** Runs the learner that the settings ask for. Each is loaded on first use, with its kernels. */
import { InputError } from '../model/error.js';
import type { Run } from '../parallel/run.js';
import type { Dataset } from '../table/dataset.js';
import { soundsPositive } from '../table/target.js';
import type { Learned } from './learner.js';
import type { Settings } from './options.js';
import { methodOf } from './plan.js';

/** The model of a target that never varies, where there is nothing to learn. */
function constantModel({ target }: Dataset, settings: Settings): Learned | undefined {
  const { task, labels, values } = target;
  const { fanIn, bound, positive } = settings;
  const method = methodOf(settings);
  const proof = {
    method,
    fanIn,
    loss: 0,
    lowerBound: 0,
    status: 'optimal',
    ...(method !== 'rule' && { bound: bound ?? 0 }),
  } as const;
  if (labels.length === 1) {
    const risk = +(positive !== undefined || soundsPositive(labels[0]));
    return {
      intercept: [0],
      rules: [],
      output: { type: 'count', labels: [...labels], needed: 1, risks: [risk] },
      proof,
    };
  }
  // Construct has no free intercept, so it may be unable to reach the constant.
  if (task !== 'regression' || method === 'construct' || values.some((value) => value !== values[0]))
    return undefined;
  return { intercept: [values[0]], rules: [], output: { type: 'value' }, proof };
}

type Unproven = Omit<Learned, 'proof'> & Pick<Learned['proof'], 'stopped'>;

function growNetwork(): Promise<Omit<Learned, 'proof'>> {
  throw new InputError('The default network is not built yet. Give --model rule, or --bound and --gap.');
}

export async function learn(dataset: Dataset, settings: Settings, run: Run): Promise<Learned> {
  const constant = constantModel(dataset, settings);
  if (constant) return constant;
  const { fanIn, bound, steps, gap } = settings;
  switch (methodOf(settings)) {
    case 'rule':
      return (await import('./rule.js')).learnRule(dataset, { fanIn }, run);
    case 'construct':
      return (await import('./construct.js')).learnConstruct(
        dataset,
        { fanIn, bound: bound!, steps: steps! },
        run,
      );
    case 'corrective':
      return (await import('./corrective.js')).learnCorrective(
        dataset,
        { fanIn, bound: bound!, gap: gap! },
        run,
      );
    case 'network': {
      const network = await growNetwork();
      return (await import('./bound.js')).proveNetwork(dataset, network, { fanIn }, run);
    }
  }
}

/** The same model as `learn` gives, without the work of a proof where that can be left out. */
export async function learnUnproven(dataset: Dataset, settings: Settings, run: Run): Promise<Unproven> {
  if (methodOf(settings) === 'network' && !constantModel(dataset, settings)) return growNetwork();
  const { proof, ...learned } = await learn(dataset, settings, run);
  return { ...learned, stopped: proof.stopped };
}
