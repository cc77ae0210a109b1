/** The result of `store` in words. */
import { blocks, figure, paragraph } from '../../core/layout.js';
import { counted } from '../../core/words.js';
import { flagsOf, titleOf } from './names.js';
import type { StoreResult } from './store-result.js';
import { named } from '../../core/naming.js';

type Figures = Omit<StoreResult, 'text' | 'notes'>;

const MOST_WEIGHTS_SHOWN = 200;

function outcome(
  { p, n, solved, errors, cycles, stopped, stability, settings }: Figures,
  kappa: number,
): string {
  const all = `${counted(p, 'pattern')} of ${counted(n, 'input')}`;
  const time = settings.learner === 'enumerate' ? '' : ` after ${counted(cycles, 'cycle')}`;
  const goal = kappa !== 0 ? ` with a stability above ${kappa}` : '';
  return paragraph(
    solved
      ? `Solved${time}: the weights store all ${all}${goal}.`
      : `Not solved${time}: the weights store ${p - errors} of the ${all}${goal}.`,
    stability > Math.min(0, kappa) && `Their stability is ${figure(stability)}.`,
    stopped && `${stopped === 'interrupt' ? 'Ctrl-C' : 'The time limit'} cut the search short.`,
  );
}

function proof(
  { storable, witness, solutions, errors, n, settings }: Figures,
  kappa: number,
): string | false {
  if (solutions)
    return `Of the 2^${n} weight vectors, ${solutions} ${solutions === 1 ? 'is a solution' : 'are solutions'}.`;
  if (solutions === 0)
    return `None of the 2^${n} weight vectors makes fewer than ${counted(errors, 'error')}.`;
  if (!witness) {
    const decides = {
      perceptron: kappa >= 0 && 'max-margin',
      coding: kappa >= 0 && 'max-margin',
      binary: n <= 40 && 'enumerate',
      committee: false,
    };
    const learner = decides[settings.machine];
    const advice =
      learner && learner !== settings.learner ? ` ${named('learner', String(learner))} decides that.` : '';
    return !storable && `Other weights may store them all.${advice}`;
  }
  const bound = `No weights have a stability above ${Number(figure(witness.bound, Math.ceil)).toPrecision(4)}`;
  if (storable !== false)
    return storable ? `${bound}.` : `${bound}, which leaves open whether any store them all.`;
  if (witness.bound <= kappa) return `${bound}, so none store them all.`;
  const mixed = counted(witness.multipliers.filter(Boolean).length, 'pattern');
  return `No weights store them all: a mixture of ${mixed}, each times its label, cancels to within rounding. --json gives its shares.`;
}

export function storeText(figures: Figures, kappa: number): string {
  const { settings, weights } = figures;
  const [flags, proven] = [flagsOf(settings), proof(figures, kappa)];
  const shown =
    weights.length > MOST_WEIGHTS_SHOWN ? `--json prints all ${weights.length}.` : weights.join(' ');
  return blocks(
    `${titleOf(settings)}${flags && ` (${flags})`}`,
    outcome(figures, kappa),
    proven && paragraph(proven),
    `Weights\n${paragraph(shown)}`,
  );
}
