/** The checklist "at least M of these N items" with the least weight of errors, or of false alarms. */
import { counted } from '../../core/words.js';
import { searched } from '../../verify/claim.js';
import { checkCard, countingViolations } from '../counting/check.js';
import { countingSizes, presentCard, type CardClass } from '../counting/claims.js';
import { measureCard } from '../counting/measure.js';
import { requestCuts } from '../cuts/given.js';
import { learner, type Claims } from '../learner.js';
import { DEFAULTS } from '../options.js';
import { checklistViolations } from './check.js';
import { checklistFields, type ChecklistProof } from './proof.js';

function checklistClass({ maxRules = 0, cuts, provenUpTo }: ChecklistProof): CardClass {
  return {
    noun: 'checklist',
    members: `checklist of at most ${counted(maxRules, 'item')}`,
    others: cuts?.length ? ' on the cuts below' : '',
    partial: provenUpTo
      ? `None with at most ${counted(provenUpTo, 'item')} does better than this one.`
      : undefined,
  };
}

const claims: Claims<ChecklistProof> = {
  method: 'checklist',
  fields: checklistFields,
  present(model) {
    const { rules, output } = model;
    const title =
      rules.length > 0 && output.type === 'count'
        ? `Checklist (${output.needed} of ${rules.length})`
        : undefined;
    return { ...presentCard(model, checklistClass(model.proof)), title };
  },
  checker: {
    violations: (model, dataset) => [
      ...countingViolations(model, dataset, checklistClass(model.proof)),
      ...checklistViolations(model, dataset),
    ],
    check: (model, dataset, totals) =>
      checkCard(model, dataset, totals, checklistClass(model.proof), (claim) =>
        Promise.resolve(searched(claim)),
      ),
  },
  measure: (model, dataset, violations) =>
    measureCard(model, dataset, violations, checklistClass(model.proof)),
  sizes: (model, dataset) =>
    countingSizes(model, dataset, 'most items', model.proof.maxRules ?? 1, (maxRules) => ({
      model: 'checklist',
      maxRules,
      cuts: requestCuts(model),
    })),
};

export const checklist = learner({
  kind: 'checklist',
  name: 'checklist',
  model: { value: 'checklist', help: 'the best "at least M of these N items"' },
  options: {},
  takes: [
    'maxRules',
    'classWeight',
    'increasing',
    'decreasing',
    'require',
    'alternatives',
    'quantiles',
    'cuts',
    'checkpoint',
    'slurm',
  ],
  searches: ['minRecall', 'missCost'],
  fanIn: 1,
  targets: ['binary'],
  isExact: () => true,
  constantProof: () => ({}),
  async fit(dataset, settings, run) {
    const { learnChecklist } = await import('./fit.js');
    return learnChecklist(
      dataset,
      { ...settings, maxRules: settings.maxRules ?? DEFAULTS.checklistItems },
      run,
    );
  },
  claims,
});
