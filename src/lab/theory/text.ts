/** The values of `theory` for a terminal. */
import { flagOf } from '../../core/naming.js';
import { blocks, grid, paragraph } from '../../core/layout.js';
import type { Argument, Quantity } from './options.js';
import { QUANTITIES, type TheoryValue } from './quantities.js';
import type { TheoryPoint } from './result.js';

const NAMES: Record<Exclude<keyof TheoryValue, 'reason' | 'caveat'>, string> = {
  value: 'value',
  algorithmic: 'for message passing',
  transition: 'transition',
  continuous: 'continuous',
  plateau: 'plateau Q_c',
  plateauGap: '1 - Q_c',
  overlap: 'overlap q',
  breaking: 'parameter c',
  errorRate: 'error rate',
  energy: 'energy',
  entropy: 'entropy',
  instability: 'AT criterion',
  slope: 'its slope in q1',
  pointMass: 'point mass',
  stability: 'stability',
  count: 'labellings',
};

function cell(value: number | string | boolean | null | undefined): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value !== 'number') return value ?? 'none';
  if (Number.isSafeInteger(value)) return String(value);
  const rounded = Number(value.toPrecision(7));
  return Math.abs(value) < 1e-4 || Math.abs(value) > 1e7 ? rounded.toExponential() : String(rounded);
}

/** One point is a list and several are a table, in which a numbered mark points to each remark. */
export function theoryText(quantity: Quantity, points: readonly TheoryPoint[], asked: number): string {
  const { title, takes } = QUANTITIES[quantity];
  const [first] = points;
  const given = (Object.keys(takes) as Argument[]).filter((name) => name in first);
  const varied = given.filter((name) => points.some((point) => point[name] !== first[name]));
  const fixed = given
    .filter((name) => !varied.includes(name))
    .map((name) => `${flagOf(name)} ${first[name]}`);
  const heading = fixed.length > 0 ? `${title}\n  ${fixed.join(' ')}` : title;
  const keys = (Object.keys(NAMES) as (keyof typeof NAMES)[]).filter(
    (key) => key === 'value' || points.some((point) => (point[key] ?? null) !== null),
  );
  const remarks = [...new Set(points.flatMap(({ reason, caveat }) => reason ?? caveat ?? []))];
  if (asked === 1) {
    const rows = keys.map((key) => [NAMES[key], cell(first[key])]);
    return blocks(heading, grid(rows, [0, 1]), ...remarks.map((remark) => paragraph(remark)));
  }
  const rows = points.map((point) => {
    const mark = remarks.indexOf(point.reason ?? point.caveat ?? '') + 1;
    return [
      ...varied.map((name) => String(point[name])),
      ...keys.map((key) => cell(point[key])),
      mark ? `[${mark}]` : '',
    ];
  });
  return blocks(
    heading,
    grid(
      [[...varied.map((name) => flagOf(name).slice(2)), ...keys.map((key) => NAMES[key]), ''], ...rows],
      [],
    ),
    remarks.map((remark, at) => paragraph(`[${at + 1}] ${remark}`)).join('\n'),
    points.length < asked && `Stopped after ${points.length} of ${asked} points.`,
  );
}
