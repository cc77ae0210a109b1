/** A model for a person: its rules, then how good it is, then what was proven. */
import type { Model } from '../format.js';
import { option, toggle, type Given } from '../option.js';
import { nameText, valueText } from '../phrase.js';
import { counted } from '../words.js';
import { blocks } from './layout.js';
import { proofText } from './proof.js';
import { qualityTable, validationText } from './quality.js';
import { rulesText } from './rules.js';

export const showOptions = {
  all: option(toggle, 'print every rule of a long model', false),
};

/** The options of `show`. docs/commands.md describes them. */
export type ShowOptions = Given<typeof showOptions>;

/** "768 rows", or "768 rows weighted by visits". */
export function rowsText(rows: number, weight: string | undefined): string {
  return `${counted(rows, 'row')}${weight === undefined ? '' : ` weighted by ${nameText(weight)}`}`;
}

function title({ target, rules, output, proof, training }: Model, targetRemark: string): string {
  const learned = proof.method === 'rule' ? 'Rule' : `Network of ${counted(rules.length, 'rule')}`;
  const kind = rules.length === 0 ? 'Constant model' : learned;
  const positive =
    'labels' in output && output.labels.length === 2
      ? ` The positive label is ${valueText(output.labels[1])}.`
      : '';
  return `${kind} for ${nameText(target)}${targetRemark}, from ${rowsText(training.rows, training.weight)}.${positive}`;
}

/** `targetRemark` follows the target's name in the title. */
export function modelText(model: Model, all: boolean, targetRemark = ''): string {
  const { quality, constant } = model.training;
  return blocks(
    title(model, targetRemark),
    rulesText(model, all),
    `On the training rows\n${qualityTable(model, quality, constant)}`,
    validationText(model),
    proofText(model),
  );
}
