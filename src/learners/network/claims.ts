/** The claim of every learner of networks: no network within a fan-in and a total weight has a loss below the bound. */
import * as v from 'valibot';
import { figure } from '../../core/layout.js';
import { counted, listed } from '../../core/words.js';
import { finite } from '../../data/columns/spec.js';
import type { Presentation } from '../../model/text/print/presentation.js';
import { scopeSentences } from '../../model/text/print/proof.js';
import { requirementsOf, withoutCutoff } from '../constraints.js';
import type { Claims, Proven } from '../learner.js';
import { checkNetwork, networkViolations, type BoundProof, type NetworkClass } from './check.js';
import { measureNetwork } from './measure.js';

/** `bound` is the sum of the sizes of the weights up to which `lowerBound` holds. */
export const boundFields = { bound: v.optional(finite) };

/** A bound below this share of the loss is not worth a paragraph. */
const USELESS = 0.05;

function presentNetwork(model: Proven<BoundProof>, own: NetworkClass): Presentation {
  const { output, proof } = model;
  const { fanIn, loss, lowerBound, bound } = proof;
  const lossName = output.type === 'value' || own.boundsIntercept ? 'mean squared error' : 'log loss';
  const clauses = requirementsOf(withoutCutoff(proof)).map(({ clause }) => clause);
  const constraints = clauses.length > 0 && `It ${listed(clauses, 'and')}.`;
  if (loss === 0) {
    const claims = [
      `This model's ${lossName} on the training rows is 0, so none can do better there.`,
      constraints,
    ];
    return { claims, seeksOptimum: false, lossName };
  }
  if (own.boundIsOwn && bound === 0) {
    const claims = ['Nothing is proven about whether a model with rules could do better.', constraints];
    return { claims, provesNothing: true, seeksOptimum: false, lossName };
  }
  if (own.boundIsOwn && lowerBound < USELESS * loss) {
    const claims = [
      `The bound says ${lowerBound > 0 ? 'almost ' : ''}nothing about better networks.`,
      constraints,
    ];
    const advice = 'For a tight proof, give --bound and --gap.';
    return { claims, advice, provesNothing: true, seeksOptimum: false, lossName };
  }
  const start = `${own.boundsIntercept ? 'counting' : 'apart from'} the points given always`;
  const claims = [
    `This ${proof.method === 'scorecard' ? 'card' : 'network'}'s ${lossName} on the training rows is ${figure(loss)}.`,
    constraints,
    `Take any network with any number of rules, each on at most ${counted(fanIn, 'feature')},`,
    `whose ${'scale' in output ? 'log odds' : 'points'} add up to at most ${bound}${own.boundIsOwn ? ', as here' : ''} (ignoring signs, and ${start}).`,
    lowerBound > 0
      ? `None has a ${lossName} below ${figure(lowerBound, Math.floor)}, so none beats this one by more than ${figure(Math.max(loss - lowerBound, 0), Math.ceil)}.`
      : `The bound says nothing about these: one with a ${lossName} of 0 has not been ruled out.`,
    own.remark,
    own.guarantee,
    ...(lowerBound > 0 || own.guarantee ? scopeSentences(model, own.hasWholeRouting) : []),
  ];
  return { claims, seeksOptimum: false, lossName };
}

/** `classOf` says how the class of a learner's proof differs from the others'. */
export function networkClaims<P extends BoundProof>(
  method: P['method'],
  fields: v.ObjectEntries,
  classOf: (model: Proven<P>) => NetworkClass,
): Claims<P> {
  return {
    method,
    fields,
    present: (model) => presentNetwork(model, classOf(model)),
    checker: {
      violations: (model, dataset) => networkViolations(model, dataset, classOf(model)),
      check: (model, dataset, totals) =>
        Promise.resolve(checkNetwork(model, dataset, totals, classOf(model))),
    },
    measure: (model, dataset, violations) => measureNetwork(model, dataset, violations, classOf(model)),
  };
}
