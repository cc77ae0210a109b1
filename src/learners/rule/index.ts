/** The threshold rule on at most k features with the least weight of errors, or of false alarms. */
import { counted } from '../../core/words.js';
import { checkCard, countingViolations } from '../counting/check.js';
import {
  countingFields,
  countingSizes,
  presentCard,
  type CardClass,
  type CountingProof,
} from '../counting/claims.js';
import { measureCard } from '../counting/measure.js';
import { learner, type Claims } from '../learner.js';
import { boundClaim } from './check.js';

type RuleProof = CountingProof & { method: 'rule' };

const claims: Claims<RuleProof> = {
  method: 'rule',
  fields: countingFields,
  present: (model) => presentCard(model, ruleClass(model.proof)),
  checker: {
    violations: (model, dataset) => [
      ...countingViolations(model, dataset, ruleClass(model.proof)),
      ...(model.rules.length > 1 ? [`it has ${model.rules.length} rules`] : []),
    ],
    check: (model, dataset, totals, run) =>
      checkCard(model, dataset, totals, ruleClass(model.proof), (claim, counts) =>
        boundClaim(claim, model, dataset, counts, run),
      ),
  },
  measure: (model, dataset, violations) => measureCard(model, dataset, violations, ruleClass(model.proof)),
  sizes: (model, dataset) =>
    countingSizes(model, dataset, 'most features', model.proof.fanIn, (fanIn) => ({ model: 'rule', fanIn })),
};

function ruleClass({ fanIn }: RuleProof): CardClass {
  return {
    noun: 'rule',
    members: `rule on at most ${counted(fanIn, 'feature')}`,
    others: ', whatever its numbers,',
    hasWholeRouting: true,
  };
}

export const rule = learner({
  kind: 'rule',
  name: 'rule',
  model: { value: 'rule', help: 'the one best rule' },
  options: {},
  takes: ['fanIn', 'classWeight', 'increasing', 'decreasing', 'alternatives', 'checkpoint', 'slurm'],
  searches: ['minRecall', 'missCost'],
  targets: ['binary'],
  isExact: () => true,
  constantProof: () => ({}),
  fit: async (dataset, settings, run) => (await import('./fit.js')).learnRule(dataset, settings, run),
  claims,
});
