/** One number of a model that a person may change, and how what they type for it is read. */
import { lastPlace } from '../../core/numeric/decimal.js';
import { dateText, dateValue } from '../../data/columns/clock.js';
import type { NumberSpec } from '../../data/columns/spec.js';

/** What was typed, by the place of its slot. */
export type Edits = Readonly<Record<string, string>>;

export interface Slot {
  /** Tells it from the model's other slots. */
  readonly place: string;
  /** The number that the model has there. */
  readonly value: number;
  /** Where the number stands for a date or an ordered level. */
  readonly spec?: Pick<NumberSpec, 'dates' | 'ordered'>;
  readonly isWhole?: boolean;
  readonly ends?: readonly [least: number, most: number];
}

/** Gives a slot's number after the edits. One that cannot be read stays as it was, and `refuse` is told why. */
export interface SlotReader {
  read(slot: Slot): number;
  refuse(slot: Slot, problem: string): void;
}

/** Whole totals stay exact, and the squares of other numbers finite. */
const LARGEST = { whole: 1e9, other: 1e100 };

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** The comma of 1,250 may be a decimal mark or stand between thousands. */
const GROUPED = /^[-+]?[1-9]\d{0,2},\d{3}$/;

/** The text with a decimal point, if it is a number whose comma can only be a decimal mark. */
export function withDecimalPoint(text: string): string {
  const bare = text.trim();
  return /^[-+]?\d*,\d+$/.test(bare) && !GROUPED.test(bare) ? bare.replace(',', '.') : text;
}

/** The number that some text stands for in a slot or, as a sentence, why there is none. A level is typed as its rank. */
export function readTyped(typed: string, { spec, isWhole, ends }: Partial<Slot>): number | string {
  const text = withDecimalPoint(typed.replace('−', '-')).trim();
  if (spec?.dates) {
    const value = dateValue(text, spec.dates);
    return Number.isNaN(value) ? 'Write a date such as 2024-03-31.' : value;
  }
  if (GROUPED.test(text)) return `Write ${text.replace(',', '')} or ${text.replace(',', '.')}.`;
  const value = NUMBER.test(text) ? Number(text) + 0 : NaN;
  if (Number.isNaN(value) || (isWhole && value % 1)) return `Write a ${isWhole ? 'whole ' : ''}number.`;
  if (ends && (value < ends[0] || value > ends[1])) return `Write a number from ${ends[0]} to ${ends[1]}.`;
  return Math.abs(value) > LARGEST[isWhole ? 'whole' : 'other'] ? 'This number is too large.' : value;
}

/** What is typed for a number of this slot. */
export function slotText({ spec }: Partial<Slot>, value: number): string {
  return (spec?.dates && dateText(value, spec.dates)) ?? String(value);
}

/** The number one step up or down, in the last decimal place that the model has in this slot. */
export function stepSlot(slot: Slot, from: number, direction: 1 | -1): number {
  const place = Math.min(lastPlace(slot.value), lastPlace(from), 0);
  return Number((from + direction * 10 ** place).toFixed(Math.min(-place, 100))) + 0;
}

/** `problems` gains a sentence for the place of each edit that is refused. */
export function slotReader(edits: Edits, problems: Record<string, string>): SlotReader {
  const refuse: SlotReader['refuse'] = ({ place }, problem) => void (problems[place] ??= problem);
  return {
    refuse,
    read(slot) {
      const found = slot.place in edits ? readTyped(edits[slot.place], slot) : slot.value;
      if (typeof found === 'number') return found;
      refuse(slot, found);
      return slot.value;
    },
  };
}
