/** A network that is grown with the exact search until its loss is proven within a gap of the best. */
import * as v from 'valibot';
import { named } from '../../core/naming.js';
import { option, positive } from '../../core/option.js';
import { finite } from '../../data/columns/spec.js';
import { chooseBound } from '../bound.js';
import { learner, type ProofOf } from '../learner.js';
import { boundFields, networkClaims } from '../network/claims.js';

const fields = { ...boundFields, gap: v.optional(finite) };

export const corrective = learner({
  kind: 'network',
  name: 'corrective',
  choice: { isMade: ({ gap }) => gap !== undefined, words: () => named('gap') },
  options: {
    gap: option(positive('G'), 'grow a network until its loss is proven within G of the best within --bound'),
  },
  takes: ['fanIn', 'bound', 'checkpoint'],
  targets: ['binary', 'multiclass', 'regression'],
  isExact: () => true,
  constantProof: ({ bound = 0 }) => ({ bound }),
  async fit(dataset, { fanIn, bound: given, gap }, run) {
    const { bound, notes } = chooseBound(dataset, given, { usual: 4 });
    const { learnCorrective } = await import('./fit.js');
    return { ...(await learnCorrective(dataset, { fanIn, bound, gap: gap! }, run)), notes };
  },
  claims: networkClaims<ProofOf<'corrective', typeof fields>>(
    'corrective',
    fields,
    ({ proof: { gap, loss, lowerBound } }) => ({
      hasWholeRouting: true,
      remark:
        gap === undefined
          ? undefined
          : `The gap of ${gap} that was asked for was ${loss - lowerBound <= gap ? '' : 'not '}reached.`,
    }),
  ),
});
