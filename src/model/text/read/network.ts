/** Reads a printed network or scorecard: its table of points, and the sentences that turn a total into a prediction. */
import type { Label, Output } from '../../schema.js';
import { numericColumns } from '../../unit.js';
import { NUMBER, readClause, type Columns, type ReadScoring, type ReadRule } from './clause.js';
import { joined, labelPattern, linesAfter, type Line } from './text.js';
import { valueText } from '../phrase.js';

const LEGEND = /^add up/i;
/** The cell "if blank" of text from before format 4. A column may be named "no" too, and is then followed by a sign or by "is". */
const IF_BLANK = '(?:(yes|no)\\s+(?![-+<>≤≥]\\s|[<>]|is\\s|or\\s|and\\s))?';

export function readOutput(legend: readonly Line[], labels: Label[] | undefined): Output {
  if (!labels) return { type: 'value' };
  const text = joined(legend);
  const { fail } = legend[0];
  const numbersIn = (pattern: string): number[] | undefined =>
    new RegExp(pattern.replaceAll('\0', `(${NUMBER})`), 'i').exec(text)?.slice(1).map(Number);
  if (labels.length > 2) {
    const each = labels.map((label) => `\0 to ${labelPattern(label)}`).join('(?:,| and) ');
    const shifts = /after adding/i.test(text) ? numbersIn(`after adding ${each}`) : labels.map(() => 0);
    const [scale] = numbersIn('exp\\(\0 ?\\* ?its total') ?? [];
    return {
      type: 'softmax',
      labels,
      ...(scale !== undefined && { scale }),
      shifts: shifts ?? fail('"after adding" must give a number to each label, in their order.'),
    };
  }
  const sentence = `Predict ${valueText(labels.at(-1)!)} if the total is`;
  const [cutoff] =
    numbersIn(`Predict ${labelPattern(labels.at(-1)!)} if the total is \0 or (?:more|less)`) ??
    fail(`this paragraph must say "${sentence} NUMBER or more".`);
  const [sign, form] = text.match(/exp\(-\(\S+ - /) ? [-1, '-'] : [1, '\\+'];
  const [offset, size] = numbersIn(`exp\\(-\\(\0 ${form} \0 ?\\* ?total\\)\\)`) ?? [];
  const falling = /total is \S+ or less/i.test(text);
  if (size !== undefined)
    return {
      type: 'points',
      labels,
      needed: cutoff,
      offset,
      scale: sign * size,
      ...(falling && { falling }),
    };
  if (falling) fail(`this paragraph must say "${sentence} NUMBER or more".`);
  if (text.includes('exp(-total)')) return { type: 'logistic', labels, cutoff };
  if (text.includes('kept from 0 to 1'))
    return { type: 'clipped', labels, ...(cutoff !== 0.5 && { cutoff }) };
  return fail('the sentence on the probability is not as it was printed.');
}

/** The lines of a table after its head, which `lines` start with, and those of the paragraph that follows it. */
export function splitAtLegend(lines: readonly Line[]): [table: Line[], legend: Line[]] {
  const legend = lines.findIndex(({ text }) => LEGEND.test(text));
  if (legend < 0) lines[0].fail('the paragraph "Add up the points ..." must follow this table.');
  return [linesAfter(lines, 0, LEGEND), [lines[legend], ...linesAfter(lines, legend, /^$/)]];
}

/** `lines` start with the head of the table. */
export function readNetwork(
  lines: readonly Line[],
  labels: Label[] | undefined,
  columns: Columns,
): ReadScoring {
  const [table, legend] = splitAtLegend(lines);
  const output = readOutput(legend, labels);
  const scores = output.type === 'softmax' ? output.labels.length : 1;
  const row = new RegExp(`^((?:${NUMBER}\\s+){${scores}})(?:[<>]?([\\d.]+)%\\s+)?${IF_BLANK}(.+)$`, 'i');
  let intercept = Array<number>(scores).fill(0);
  const rules = table.flatMap(({ text, fail }): ReadRule[] => {
    if (text.startsWith('...'))
      fail(
        "the smaller rules were not printed. Give the model's JSON file, or a text that shows all its rules.",
      );
    const [, points, percent, ifBlank, clause] =
      row.exec(text) ??
      fail(`a rule's line must start with ${scores > 1 ? `${scores} numbers, ` : ''}its points.`);
    const weights = points.trim().split(/\s+/).map(Number);
    if (output.type === 'points' && !Number.isSafeInteger(weights[0]))
      fail("a scorecard's points must be whole numbers.");
    if (/^always$/i.test(clause)) {
      intercept = intercept.map((start, at) => start + weights[at]);
      return [];
    }
    const { firesOnBlank = /yes/i.test(ifBlank), ...unit } = readClause(
      clause,
      () => Boolean(ifBlank),
      fail,
      columns,
    );
    if (ifBlank && firesOnBlank !== /yes/i.test(ifBlank))
      fail('"if blank" says the opposite of the rule. Change one of them.');
    const share = Number(percent) <= 100 ? Number(percent) / 100 : undefined;
    return [
      { routed: /yes/i.test(ifBlank) ? numericColumns(unit) : [], ...unit, firesOnBlank, weights, share },
    ];
  });
  return { intercept, rules, output };
}
