/** Reads a printed rule, checklist or constant, with its chances. */
import type { Label, Rule, Scoring } from '../format.js';
import { numericColumns, valueText } from '../phrase.js';
import { percent } from '../print/layout.js';
import { counted } from '../words.js';
import { NUMBER, readClause } from './clause.js';
import { joined, linesAfter, literal, type Line } from './text.js';

const ROW =
  /^(the rule holds|it does not|\d+)\s+(?:(?:\S+\s+)*?(\S+)\s+(\S+)\s+|\S+\s+)??([<>]?[\d.]+%)(?:\s+\S+ to \S+)?$/i;

/** A printed chance. The counts that it came from give it in full, unless it was edited. */
function chanceOf(printed: string, positives?: string, weight?: string): number {
  const share = Number(positives) / Number(weight);
  return percent(share) === printed ? share : Math.min(Number(printed.replace(/[<>%]/g, '')) / 100, 1);
}

/** The chance for each count up to `most`. A count that the table lacks takes the nearest one's. */
function readRisks(lines: readonly Line[], start: Line, most: number): number[] {
  const known = lines.flatMap(({ text }) => {
    const [, name, weight, positives, printed] = ROW.exec(text) ?? [];
    return name
      ? {
          count: /^\d/.test(name) ? Number(name) : +/^the/i.test(name),
          risk: chanceOf(printed, positives, weight),
        }
      : [];
  });
  const [, printed, positives, weight] =
    new RegExp(`([<>]?[\\d.]+%)(?: \\((${NUMBER}) of (${NUMBER})\\))?\\.`).exec(joined(lines)) ?? [];
  if (known.length === 0 && printed) known.push({ count: 0, risk: chanceOf(printed, positives, weight) });
  if (known.length === 0 || known.some(({ risk }) => !(risk >= 0)))
    start.fail('the chances that were printed under the rule are missing or damaged.');
  return Array.from(
    { length: most + 1 },
    (_, count) =>
      known.reduce((a, b) => (Math.abs(b.count - count) < Math.abs(a.count - count) ? b : a)).risk,
  );
}

/** The index of the label that a pattern has in place of LABEL, with the pattern's later groups. */
function matchLabel(
  text: string,
  pattern: string,
  labels: readonly Label[],
): [number, ...string[]] | undefined {
  // The exact case first, as two labels may differ in nothing else.
  for (const flags of ['', 'i']) {
    for (const [index, label] of labels.entries()) {
      const match = new RegExp(
        pattern.replace('LABEL', () => literal(valueText(label))),
        flags,
      ).exec(text);
      if (match) return [index, ...match.slice(1)];
    }
  }
  return undefined;
}

function readSingle(start: Line, clause: string, rest: readonly Line[], labels: readonly Label[]): Rule {
  const whenever = rest.find(({ text }) => /^whenever /i.test(text));
  const [onBlank] =
    (whenever &&
      (matchLabel(whenever.text, 'predict LABEL\\.?$', labels) ??
        whenever.fail('it must end with one of the two labels.'))) ??
    [];
  const unit = readClause(clause, () => whenever !== undefined, start.fail);
  const firesOnBlank = unit.firesOnBlank ?? onBlank === 1;
  if (whenever && firesOnBlank !== (onBlank === 1))
    whenever.fail('this says the opposite of the rule about blanks. Change one of them.');
  const rule = { ...unit, firesOnBlank, weights: [1] };
  return numericColumns(rule).length > 0 ? rule : { ...rule, firesOnBlank: false };
}

/** `lines` start with "Predict" or "Always predict". `numbers` are columns that are known to be numeric. */
export function readCard(
  lines: readonly Line[],
  labels: Label[],
  loneRisk: number,
  numbers: readonly string[],
): Scoring {
  const [start] = lines;
  const [always] = matchLabel(joined(lines), '^Always predict LABEL(?:\\.(?: |$)|$)', labels) ?? [];
  if (always !== undefined) {
    const risks = labels.length > 1 ? readRisks(lines, start, 1) : [loneRisk];
    return { intercept: [always], rules: [], output: { type: 'count', labels, needed: 1, risks } };
  }
  const positive = valueText(labels.at(-1)!);
  const [label, clause] = matchLabel(start.text, '^Predict\\s+LABEL\\s+if\\s+(.*)$', labels) ?? [];
  if (label !== 1)
    start.fail(
      `it must read "Predict ${positive} if ...", with the positive label, or "Always predict LABEL."`,
    );
  const items = linesAfter(lines, 0, /^otherwise predict /i);
  const [otherwise, ...rest] = lines
    .slice(1)
    .filter(({ text }) => text)
    .slice(items.length);
  if (!otherwise || matchLabel(otherwise.text, '^Otherwise predict LABEL\\.?$', labels)?.[0] !== 0)
    (otherwise ?? start).fail(`the rule must end with the line "Otherwise predict ${valueText(labels[0])}."`);
  const [, needed, size] = /^at least (\d+) of these (\d+) items?(?: holds?)?:?$/i.exec(clause!) ?? [];
  if (!needed) items[0]?.fail('a rule must be on one line, with "Otherwise predict" on the next.');
  else if (Number(size) !== items.length)
    start.fail(`it speaks of ${counted(Number(size), 'item')}, but the list has ${items.length}.`);
  else if (Number(needed) < 1 || Number(needed) > items.length)
    start.fail(`the count to reach must be from 1 to ${items.length}.`);
  const rules = needed
    ? items.map(({ text, fail }): Rule => {
        const unit = readClause(
          text.replace(/^(\[[ x]?\]|[-*•] )\s*/i, ''),
          (name) => numbers.includes(name),
          fail,
        );
        return { firesOnBlank: false, ...unit, weights: [1] };
      })
    : [readSingle(start, clause!, rest, labels)];
  return {
    intercept: [0],
    rules,
    output: {
      type: 'count',
      labels,
      needed: Number(needed ?? 1),
      risks: readRisks(rest, start, rules.length),
    },
  };
}
