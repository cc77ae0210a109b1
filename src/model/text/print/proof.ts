/** What was proven, in sentences that can be read aloud. */
import type { Model } from '../../schema.js';
import { columnsOf, numberSpecs } from '../../unit.js';
import { cutText, nameText, quantityText } from '../phrase.js';
import { isEdited } from '../../checksum.js';
import { counted, listed } from '../../../core/words.js';
import { paragraph } from '../../../core/layout.js';
import type { Presentation, Sentences } from './presentation.js';

const STOPS = {
  'time-limit':
    'The time limit ended the fit, and this is the best model found by then. A longer time limit may improve the model or the proof.',
  interrupt: 'The fit was interrupted, and this is the best model found by then.',
  queued: 'The search was left to tasks on Slurm, and this is the best model found so far.',
  precision:
    'The fit stopped at the limit of computer arithmetic: anything better would rest on rounding noise.',
};

/** What limits the rules on several features that a proof covers. */
export function scopeSentences(model: Model, hasWholeRouting?: boolean): Sentences {
  if (model.proof.fanIn === 1) return [];
  const specs = [...numberSpecs(model).values()];
  const infinite = specs.filter((spec) => spec.infinite).map(({ name }) => nameText(name));
  const missing = specs.some(({ special }) => special)
    ? 'a missing number or a special code'
    : 'a missing number';
  return [
    hasWholeRouting &&
      specs.some(({ blanks }) => blanks) &&
      `In all these rules, ${missing} decides the whole answer, one way or the other.`,
    infinite.length > 0 &&
      `Because of infinite values, the proof covers ${listed(infinite, 'and')} only in rules with no other feature.`,
  ];
}

/** Whether the training rows all had one answer. */
export function hadNothingToLearn({ rules, output, proof }: Model): boolean {
  return rules.length === 0 && (output.type === 'value' ? proof.loss === 0 : output.labels.length === 1);
}

/** What holds of a model, without a word on which command to run next. */
export function claimParagraphs(model: Model, { claims }: Presentation): string[] {
  const [{ stopped }, own] = [model.proof, claims.filter(Boolean).join(' ')];
  if (model.recalibration) {
    if (isEdited(model)) return ['Nothing: the model was edited, and its risks were recalibrated.'];
    return [
      `Nothing is proven about the recalibrated risks. Of the model as it was fitted, on its training rows: ${own}`,
    ];
  }
  if (isEdited(model)) return ['Nothing yet: the rules were edited after they were measured.'];
  if (hadNothingToLearn(model))
    return ['Nothing: the target never varies in the training rows, so there was nothing to learn.'];
  return [...(stopped ? [STOPS[stopped]] : []), own];
}

export function proofParagraphs(model: Model, presentation: Presentation): string[] {
  const { isBrief, provesNothing, advice } = presentation;
  const paragraphs = claimParagraphs(model, presentation);
  const endingIn = (sentence: string): string[] => paragraphs.with(-1, `${paragraphs.at(-1)} ${sentence}`);
  if (model.recalibration) return paragraphs;
  if (isEdited(model))
    return endingIn(
      '"halfspace evaluate" on the training table says what the edit costs, and its --out saves the model with new figures.',
    );
  if (advice) return endingIn(advice);
  const scope =
    'The proof covers the training rows only. "halfspace validate" estimates the quality on new rows.';
  return isBrief || provesNothing || hadNothingToLearn(model) ? paragraphs : [...paragraphs, scope];
}

export function proofText(model: Model, presentation: Presentation): string {
  return ['What was proven', ...proofParagraphs(model, presentation).map((text) => paragraph(text))].join(
    '\n',
  );
}

export const CUTS_TITLE = 'Cuts that the proof covers';
/** With more numeric columns than this, only the cuts of those in use are printed, unless all are asked for. */
const MANY_COLUMNS = 20;

export function cutsText(model: Model, all: boolean): string | false {
  const { cuts = [] } = model.proof;
  const [used, numbers] = [columnsOf(model.rules), numberSpecs(model)];
  const shown = cuts.filter(({ column }) => all || cuts.length <= MANY_COLUMNS || used.includes(column));
  const lines = shown.map(({ column, cuts }) => {
    const spec = numbers.get(column);
    const texts = cuts.map((cut) => (spec?.dates ? cutText(cut, spec) : cut));
    return `\n  ${spec?.dates ? nameText(column) : quantityText(column, spec)}: ${texts.join(', ') || 'none'}`;
  });
  const more =
    shown.length < cuts.length
      ? `\n  ... and those of ${counted(cuts.length - shown.length, 'more column')}. --all prints them.`
      : '';
  return (
    cuts.length > 0 &&
    `${CUTS_TITLE}, beside every level and whether a number is missing${lines.join('')}${more}`
  );
}
