/** The marks of a series, and of its entry in a legend. */
import type * as Observable from '@observablehq/plot';
import type { Datum, Series } from './chart.js';

export type Plot = typeof Observable;

/**
 * Hues after Okabe and Ito's, which the colour-blind can tell apart. The first five differ in lightness (CIE L*) by
 * at least 12, so that they are five greys in print.
 */
export const COLOURS = [
  '#004f8f',
  '#e67200',
  '#00805c',
  '#570a38',
  '#70bfee',
  '#7b4aa8',
  '#c9a000',
  '#000000',
  '#c4609a',
  '#777777',
];

/** In pixels. */
export const LINE_HEIGHT = 18;
export const SAMPLE_WIDTH = 30;

/** A legend's sample of a line. */
const STROKE: Observable.VectorShapeImplementation = {
  draw(path, length) {
    path.moveTo(0, 0);
    path.lineTo(0, -length);
  },
};

/** How a series is drawn. */
export interface Look {
  readonly line: { readonly stroke: string; readonly strokeWidth: number; readonly strokeDasharray?: string };
  readonly marker: Observable.DotOptions;
  /** The points that get the marker. */
  readonly marked: readonly Datum[];
}

export function hasDots({ style }: Series): boolean {
  return style === 'measured' || style === 'dots';
}

/** An infinite end has no tick, and runs to the frame. */
function drawBars(plot: Plot, bars: Datum[], stroke: string, clip: boolean): Observable.Markish[] {
  return [true, false].flatMap((hasHigh) =>
    [true, false].map((hasLow) =>
      plot.ruleX(
        bars.filter(({ low, high }) => Number.isFinite(low) === hasLow && Number.isFinite(high) === hasHigh),
        {
          x: 'x',
          y1: hasHigh ? 'high' : null,
          y2: hasLow ? 'low' : null,
          markerStart: hasHigh && 'tick',
          markerEnd: hasLow && 'tick',
          stroke,
          clip,
        },
      ),
    ),
  );
}

/** `clip` says what ends at the frame. */
export function drawMarks(
  plot: Plot,
  { style, points }: Series,
  { line, marker, marked }: Look,
  clip?: 'line' | 'all',
): Observable.Markish[] {
  const rest = { clip: clip === 'all' };
  if (style === 'upright') return [plot.ruleX(points, { x: 'x', ...line, ...rest })];
  if (style === 'level') return [plot.ruleY(points, { y: 'y', ...line, ...rest })];
  const curve = style === 'steps' ? 'step-after' : 'linear';
  const bars = points.filter(({ low, high }) => low !== undefined && low !== high);
  const band = { x: 'x', y1: 'low', y2: 'high', fill: line.stroke, fillOpacity: 0.15, curve } as const;
  return [
    style === 'line' || style === 'steps'
      ? plot.areaY(bars, { ...band, ...rest })
      : drawBars(plot, bars, line.stroke, rest.clip),
    style === 'dots' ? null : plot.line(points, { x: 'x', y: 'y', curve, clip: Boolean(clip), ...line }),
    plot.dot(marked, { x: 'x', y: 'y', ...marker, ...rest }),
  ];
}

/** Plot's own legends are HTML, so an entry is drawn with marks. It starts at `dx`, `dy` from the frame's top left. */
export function drawEntry(
  plot: Plot,
  { label, style }: Series,
  { line, marker, marked }: Look,
  { dx, dy }: { dx: number; dy: number },
): Observable.Markish[] {
  const middle = { frameAnchor: 'top-left', dx: dx + SAMPLE_WIDTH / 2, dy } as const;
  const sample = { length: SAMPLE_WIDTH, rotate: 90, shape: STROKE, strokeLinecap: 'butt' };
  return [
    style === 'dots' ? null : plot.vector([0], { ...middle, ...sample, ...line }),
    marked.length > 0 ? plot.dot([0], { ...middle, ...marker }) : null,
    plot.text([label], { ...middle, dx: dx + SAMPLE_WIDTH + 6, textAnchor: 'start', lineAnchor: 'middle' }),
  ];
}
