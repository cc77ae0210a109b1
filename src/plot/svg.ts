/** Draws a chart as one self-contained SVG. Text enters through the DOM, so it can never become markup. */
import type * as Observable from '@observablehq/plot';
import type { Axis, Chart, Datum, Series } from './chart.js';
import { GAP, INSET, layOut, PIXELS_PER_MM, TICKS, type Block, type Layout } from './layout.js';
import { legendEntries, lookOf } from './looks.js';
import { drawEntry, drawMarks, type Plot } from './marks.js';
import { adjusted, type PlotOptions } from './options.js';

/** The pixels for each number on an axis. */
const TICK_SPACING = { x: 75, y: 48 };

/** Of the title, the subtitle and the caveat. */
const HEADING = [{ fontWeight: 'bold' }, { fill: '#555' }, { fontWeight: 'bold', fill: '#a82a14' }];

/** Programs that set a paper know no `system-ui`. */
const FONTS = 'Helvetica, Arial, sans-serif';

const SVG = 'http://www.w3.org/2000/svg';

/** Plot, and a document for it to draw in. */
export interface PlotContext {
  readonly plot: Plot;
  readonly document: Document;
}

export async function openPlotContext(): Promise<PlotContext> {
  const plot = await import('@observablehq/plot');
  return {
    plot,
    document: globalThis.document ?? (await import('linkedom')).parseHTML('<html></html>').document,
  };
}

function setAttributes(element: Element, attributes: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

/** A drawing as the text of a file, with its title and on white paper. */
export function serialise({ document }: PlotContext, svg: Element, title: string): string {
  const [name, paper] = ['title', 'rect'].map((tag) => document.createElementNS(SVG, tag));
  name.textContent = title;
  setAttributes(paper, { width: '100%', height: '100%', fill: 'white' });
  setAttributes(svg, { xmlns: SVG, role: 'img', color: 'black', 'font-size': '12', 'font-family': FONTS });
  // Plot labels each mark with its kind, such as "dot", which tells a screen reader nothing.
  for (const mark of svg.querySelectorAll('[aria-label]')) mark.setAttribute('aria-hidden', 'true');
  svg.prepend(name, paper);
  return `${svg.outerHTML}\n`;
}

function buildScale({ label, log, zero, domain }: Axis, ticks: number): Observable.ScaleOptions {
  return {
    label,
    labelAnchor: 'center',
    labelArrow: 'none',
    zero,
    domain,
    grid: true,
    inset: 10,
    ...(log ? { type: 'log', tickFormat: '~g', ticks: ticks - 1 } : { type: 'linear', ticks }),
  };
}

function holds({ log, crops, domain }: Axis, value: number): boolean {
  return crops ? value >= domain![0] && value <= domain![1] : !log || value > 0;
}

/** The series that have a point to show. A logarithmic axis shows nothing from 0 down. */
function visibleSeries({ x, y, series }: Pick<Chart, 'x' | 'y' | 'series'>): Series[] {
  const least = series
    .flatMap(({ points }) => points.flatMap(({ y, low = y }) => [y, low]))
    .reduce((least, value) => (value > 0 ? Math.min(least, value) : least), Infinity);
  return series.flatMap((one) => {
    const isShown = (point: Datum): boolean => {
      if (one.style === 'upright') return holds(x, point.x);
      return one.style === 'level' ? holds(y, point.y) : (!x.log || point.x > 0) && (!y.log || point.y > 0);
    };
    // A bar then runs to the frame, and a band as low as any data.
    const bottom = one.style === 'line' || one.style === 'steps' ? least : -Infinity;
    const points = one.points
      .filter(isShown)
      .map((point) => (y.log && (point.low ?? 1) <= 0 ? { ...point, low: bottom } : point));
    return points.length > 0 ? { ...one, points } : [];
  });
}

function lowerSubscripts({ document }: PlotContext, svg: Element, pattern: RegExp): void {
  for (const line of svg.querySelectorAll('text, tspan')) {
    const parts = line.children.length > 0 ? [] : line.textContent.split(pattern);
    if (parts.length < 2) continue;
    line.textContent = parts[0];
    parts.slice(1).forEach((part, at) => {
      const span = document.createElementNS(SVG, 'tspan');
      setAttributes(span, at % 2 ? { dy: -3 } : { dy: 3, 'font-size': '80%' });
      // Some viewers drop a space at the start of a span.
      span.textContent = part.replace(/^ /, '\u00a0');
      line.append(span);
    });
  }
}

function drawInset(
  { plot, document }: PlotContext,
  inset: NonNullable<Chart['inset']>,
  all: Series[],
): Element {
  const { x, y, series } = inset;
  const svg = plot.plot({
    document,
    ...INSET,
    x: { ...buildScale(x, 4), labelOffset: 38 },
    y: { ...buildScale(y, 4), labelOffset: 52 },
    marks: [plot.frame(), series.map((one) => drawMarks(plot, one, lookOf(one, all, inset)))],
  });
  // The rules of Plot's class would size it as a picture of its own.
  svg.removeAttribute('class');
  return svg;
}

/** The heading and the labels of the axes. */
function drawWords(plot: Plot, { frame, heading, xLabel, yLabel }: Layout): Observable.Markish[] {
  const draw = ({ text, ...font }: Block, options: Observable.TextOptions): Observable.Markish =>
    text ? plot.text([text], { lineAnchor: 'top', ...font, ...options }) : null;
  return [
    heading.map(({ block, y }, at) =>
      draw(block, { frameAnchor: 'top-left', dx: GAP - frame.x, dy: y - frame.y, ...HEADING[at] }),
    ),
    draw(xLabel, { frameAnchor: 'bottom', dy: TICKS.bottom + 2 }),
    draw(yLabel, { frameAnchor: 'left', textAnchor: 'middle', rotate: -90, dx: GAP - frame.x }),
  ];
}

export async function chartSvg(chart: Chart): Promise<string> {
  const context = await openPlotContext();
  const { plot, document } = context;
  const { x, y } = chart;
  const series = visibleSeries(chart);
  const inset = chart.inset && visibleSeries(chart.inset).length > 0 ? chart.inset : undefined;
  const entries = legendEntries(series, chart);
  const layout = layOut(
    { ...chart, inset },
    entries.map((entry) => entry.series.label),
  );
  const { width, height, frame, legend, zoom } = layout;
  const ticks = (length: number, spacing: number): number => Math.max(4, Math.floor(length / spacing));
  const svg = plot.plot({
    document,
    width,
    height,
    marginLeft: frame.x,
    marginRight: width - frame.x - frame.width,
    marginTop: frame.y,
    marginBottom: height - frame.y - frame.height,
    x: { ...buildScale(x, ticks(frame.width, TICK_SPACING.x)), label: null },
    y: { ...buildScale(y, ticks(frame.height, TICK_SPACING.y)), label: null },
    marks: [
      plot.frame(),
      drawWords(plot, layout),
      series.map((one) =>
        drawMarks(plot, one, lookOf(one, series, chart), x.crops || y.crops ? 'all' : undefined),
      ),
      entries.map(({ series, look }, at) =>
        drawEntry(plot, series, look, { dx: legend[at].x - frame.x, dy: legend[at].y - frame.y }),
      ),
    ],
  });
  if (inset) {
    const small = drawInset(context, inset, series);
    setAttributes(small, { ...layout.inset });
    svg.append(small);
  }
  if (chart.subscripts) lowerSubscripts(context, svg, chart.subscripts);
  const millimetres = (pixels: number): string => `${Number((pixels / zoom / PIXELS_PER_MM).toFixed(2))}mm`;
  if (chart.width || chart.height)
    setAttributes(svg, { width: millimetres(width), height: millimetres(height) });
  return serialise(context, svg, chart.title);
}

/** The SVG of each chart that has something to show, by the name of its file. */
export async function chartFiles(
  charts: Record<string, Chart>,
  options: PlotOptions,
): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  for (const [name, chart] of Object.entries(charts))
    if (chart.series.some(({ points }) => points.length > 0))
      files[name] = await chartSvg(adjusted(chart, name, options));
  return files;
}
