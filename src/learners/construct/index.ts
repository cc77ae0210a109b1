/** Construct, of Anthony and Bartlett's chapter 26, step for step. */
import * as v from 'valibot';
import { figure } from '../../core/layout.js';
import { named } from '../../core/naming.js';
import { choice, option, whole } from '../../core/option.js';
import { counted } from '../../core/words.js';
import { finite } from '../../data/columns/spec.js';
import { chooseBound } from '../bound.js';
import { learner, type ProofOf } from '../learner.js';
import { boundFields, networkClaims } from '../network/claims.js';

/** `guarantee` is the most by which the loss after `steps` steps exceeds the best, by Theorem 26.1. */
const fields = { ...boundFields, steps: v.optional(finite), guarantee: v.optional(finite) };

export const construct = learner({
  kind: 'construct',
  name: 'construct',
  choice: { isMade: ({ method }) => method === 'construct', words: () => named('method', 'construct') },
  options: {
    method: option(choice('construct'), "the book's Construct, step for step; needs --steps"),
    steps: option(whole('K', 1), 'the number of steps of Construct'),
  },
  takes: ['fanIn', 'bound', 'checkpoint'],
  needs: ['steps'],
  targets: ['binary', 'regression'],
  isExact: () => true,
  // It has no free intercept, so it may be unable to reach a constant number.
  constantProof: ({ bound = 0 }, task) => (task === 'regression' ? undefined : { bound }),
  async fit(dataset, { fanIn, bound: given, steps }, run) {
    const { bound, notes } = chooseBound(dataset, given, { usual: 2, boundsIntercept: true });
    const { learnConstruct } = await import('./fit.js');
    return { ...(await learnConstruct(dataset, { fanIn, bound, steps: steps! }, run)), notes };
  },
  claims: networkClaims<ProofOf<'construct', typeof fields>>(
    'construct',
    fields,
    ({ proof: { steps = 0, guarantee } }) => ({
      hasWholeRouting: true,
      boundsIntercept: true,
      guarantee:
        guarantee === undefined
          ? undefined
          : `Theorem 26.1 of Anthony and Bartlett guarantees that after ${counted(steps, 'step')} Construct is within ${figure(guarantee, Math.ceil)} of the best of them.`,
    }),
  ),
});
