/** What was proven, in sentences that can be read aloud. */
import type { Model, Proof } from '../format.js';
import { counted } from '../words.js';
import { figure, paragraph } from './layout.js';

type Sentences = (string | false | undefined)[];

const STOPS = {
  'time-limit':
    'The time limit ended the fit, and this is the best model found by then. A longer --time-limit may improve the model or the proof.',
  interrupt: 'The fit was interrupted, and this is the best model found by then.',
  precision:
    'The fit stopped at the limit of computer arithmetic: anything better would rest on rounding noise.',
};

function ruleClaims({ proof, training }: Model): Sentences {
  const { fanIn, loss, lowerBound, status } = proof;
  const rules = `rule on at most ${counted(fanIn, 'feature')}`;
  const mistakes = (count: number): string =>
    training.weight ? `mistakes of total weight ${count}` : counted(count, 'mistake');
  if (loss === 0) return ['This rule makes no mistakes on the training rows, so none can do better there.'];
  if (status === 'optimal') {
    return [
      `This is the best possible ${rules}. It makes ${mistakes(loss)} on the training rows, and no other, whatever its numbers, does better.`,
    ];
  }
  return [
    `This rule makes ${mistakes(loss)} on the training rows, and is not proven to be the best.`,
    lowerBound > 0
      ? `Every ${rules} makes at least ${mistakes(lowerBound)}.`
      : `The bound says nothing: a ${rules} that makes no mistakes has not been ruled out.`,
  ];
}

function gapClaim({ gap, loss, lowerBound }: Proof): string | undefined {
  if (gap === undefined) return undefined;
  return `The gap of ${gap} that was asked for was ${loss - lowerBound <= gap ? '' : 'not '}reached.`;
}

function networkClaims({ proof, output }: Model): Sentences {
  const { method, fanIn, loss, lowerBound, bound, steps, guarantee } = proof;
  const measure = output.type === 'value' || method === 'construct' ? 'mean squared error' : 'log loss';
  if (loss === 0) return [`This model's ${measure} on the training rows is 0, so none can do better there.`];
  const start =
    method === 'construct' ? 'counting the points given always' : 'apart from the points given always';
  const own = method === 'network' ? ', as here' : '';
  const rivals =
    `Take any network with any number of rules, each on at most ${counted(fanIn, 'feature')}, ` +
    `whose points add up to at most ${bound}${own} (ignoring signs, and ${start}).`;
  return [
    `This network's ${measure} on the training rows is ${figure(loss)}.`,
    rivals,
    lowerBound > 0
      ? `None has a ${measure} below ${figure(lowerBound, Math.floor)}, so none beats this one by more than ${figure(Math.max(loss - lowerBound, 0), Math.ceil)}.`
      : `The bound says nothing about these: one with a ${measure} of 0 has not been ruled out.`,
    lowerBound === 0 && method === 'network' && 'For a network with a tight proof, give --bound and --gap.',
    gapClaim(proof),
    guarantee !== undefined &&
      `Theorem 26.1 of Anthony and Bartlett guarantees that after ${counted(steps ?? 0, 'step')} Construct is within ${figure(guarantee, Math.ceil)} of the best of them.`,
  ];
}

export function proofText(model: Model): string {
  const { method, stopped } = model.proof;
  const claims = method === 'rule' ? ruleClaims(model) : networkClaims(model);
  const scope =
    'The proof covers the training rows only. "halfspace validate" estimates the quality on new rows.';
  return ['What was proven', stopped && paragraph(STOPS[stopped]), paragraph(...claims), paragraph(scope)]
    .filter(Boolean)
    .join('\n');
}
