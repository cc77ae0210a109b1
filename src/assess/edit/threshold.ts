/** The thresholds of a rule, a checklist or a network, as they are printed. */
import { justAbove } from '../../core/numeric/decimal.js';
import type { Frame } from '../../data/column.js';
import type { Model, Rule } from '../../model/schema.js';
import { sumTerms } from '../../model/score.js';
import { comparisonOf, nameText, sumText, termText, type Comparison } from '../../model/text/phrase.js';
import { numberSpecs } from '../../model/unit.js';
import type { Slot, SlotReader } from './slot.js';

export interface ThresholdSlot extends Slot {
  /** The index of its rule. */
  readonly rule: number;
  readonly comparison: Comparison;
  /** What stands before the number: "glucose + 3*bmi >". */
  readonly lead: string;
}

/** A rule that only asks about levels or missing values has none. */
export function thresholdSlots(model: Model): ThresholdSlot[] {
  const numbers = numberSpecs(model);
  return model.rules.flatMap((unit, rule) => {
    const comparison = comparisonOf(unit, numbers);
    if (typeof comparison === 'boolean') return [];
    const { terms, relation, cut, label } = comparison;
    const spec = label === undefined ? undefined : numbers.get(terms[0].column);
    const sum = spec ? nameText(spec.name) : sumText(terms, (term) => termText(term, numbers));
    return { place: `threshold ${rule}`, value: cut, spec, rule, comparison, lead: `${sum} ${relation}` };
  });
}

/** A unit fires from its stored threshold up, so "<=" is stored negated, and a strict cut as the next double. */
export function editThresholds(model: Model, reader: SlotReader): Rule[] {
  const rules = [...model.rules];
  for (const slot of thresholdSlots(model)) {
    const [cut, { relation }] = [reader.read(slot), slot.comparison];
    const signed = relation.startsWith('<') ? 0 - cut : cut;
    const threshold = relation.endsWith('=') ? signed : justAbove(signed);
    if (cut !== slot.value) rules[slot.rule] = { ...rules[slot.rule], threshold };
  }
  return rules;
}

/** The model's own threshold and each sum that a row has, rising, so that a step to the next passes one value. */
export function thresholdStops({ comparison, value }: ThresholdSlot, frame: Frame): Float64Array {
  const { terms } = comparison;
  const sums = sumTerms(terms, frame).filter(Number.isFinite);
  // A sum of products is off in its last digits.
  const isExact = terms.length === 1 && terms[0].coefficient === 1;
  const onPaper = isExact ? sums : sums.map((sum) => Number(sum.toPrecision(13)));
  return Float64Array.from(new Set([value, ...onPaper])).sort();
}
