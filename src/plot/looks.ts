/**
 * How a chart's series are told apart without colour, and stay visible where they coincide. Measurements have open
 * markers of different shapes, and theory has different dashes.
 */
import type { Datum, Series } from './chart.js';
import { COLOURS, hasDots, type Look } from './marks.js';
import { countHiding, type Scales } from './ties.js';

const SYMBOLS = [
  'circle',
  'square',
  'triangle',
  'diamond',
  'times',
  'star',
  'plus',
  'wye',
  'asterisk',
] as const;

const DOTTED = ['1.5 3', '1.5 3 7 3', '1.5 3 1.5 3 7 3', '1.5 7'];
const DASHES: Partial<Record<Series['style'], readonly string[]>> = {
  curve: ['5 4', '12 4', '10 3 3 3', '3 7', '12 3 3 3 3 3'],
  upright: DOTTED,
  level: DOTTED,
};

/** On a line without dots, if there are others like it. */
const MARKERS = 5;

function isSolid(series: Series): boolean {
  return !(series.style in DASHES);
}

/** The series that have a colour and a symbol of their own. Other theory is black. */
function ownersIn(all: readonly Series[]): Series[] {
  return all.filter((series) => isSolid(series) && !series.colourOf);
}

/** A few of a line's points, evenly along the axis or among its steps. Each `phase`, from 0 to 1, picks others. */
function sparse({ style, points }: Series, { log }: Scales['x'], phase: number): Datum[] {
  const places = points.map(({ x }, at) => (style === 'steps' ? at : log ? Math.log(x) : x));
  const stride = (places.at(-1)! - places[0]) / MARKERS;
  const picked = Array.from({ length: MARKERS }, (_, at) =>
    places.findIndex((place) => place >= places[0] + (at + phase) * stride),
  );
  return [...new Set(picked)].map((at) => points[at]);
}

function dashesOf({ label, style }: Series, all: readonly Series[]): string | undefined {
  const patterns = DASHES[style];
  const labels = new Set(all.filter((series) => DASHES[series.style] === patterns).map(({ label }) => label));
  return patterns?.[[...labels].indexOf(label) % patterns.length];
}

/** `all` are the series of the legend, and `scales` those on which this one is drawn. */
export function lookOf(series: Series, all: readonly Series[], scales: Scales): Look {
  const owners = ownersIn(all);
  const at = owners.findIndex(({ label }) => label === (series.colourOf ?? series.label));
  const stroke = at < 0 ? 'black' : COLOURS[at % COLOURS.length];
  const lines = owners.filter((owner) => !hasDots(owner));
  const needsMarkers = lines.length > 1 && lines.includes(owners[at]) && DASHES[series.style] !== DOTTED;
  const phase = (lines.indexOf(owners[at]) + 0.5) / lines.length;
  const depth = countHiding(series, owners, scales);
  return {
    line: {
      stroke,
      strokeWidth: (isSolid(series) ? 1.5 : 1.2) + 2.5 * depth,
      strokeDasharray: dashesOf(series, all),
    },
    marker: {
      stroke,
      strokeWidth: 1.4,
      symbol: SYMBOLS[Math.max(at, 0) % SYMBOLS.length],
      r: 3.6 + 2 * depth,
    },
    marked: hasDots(series) ? series.points : needsMarkers ? sparse(series, scales.x, phase) : [],
  };
}

/** Series with one label share an entry of the legend, which is black. Those entries come last. */
export function legendEntries(all: readonly Series[], scales: Scales): { series: Series; look: Look }[] {
  const isShared = ({ label }: Series): boolean => all.filter((series) => series.label === label).length > 1;
  return all
    .filter(({ label }, at) => all.findIndex((other) => other.label === label) === at)
    .sort((a, b) => +isShared(a) - +isShared(b))
    .map((series) => ({
      series,
      look: lookOf(isShared(series) ? { ...series, colourOf: '' } : series, all, scales),
    }));
}
