/** Draws a chart as one self-contained SVG. Text enters through the DOM, so it can never become markup. */
import type * as Observable from '@observablehq/plot';
import type { Axis, Chart, Series } from './chart.js';

type Plot = typeof Observable;

/** Okabe and Ito's colours, which the colour-blind can tell apart, without their yellow, and three more. */
const COLOURS = [
  '#0072b2',
  '#d55e00',
  '#009e73',
  '#cc79a7',
  '#e69f00',
  '#56b4e9',
  '#000000',
  '#882255',
  '#999933',
  '#777777',
];
const SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'star', 'cross', 'wye'] as const;

/** Lengths in pixels. The legend stands to the right of the frame. */
const FRAME = { width: 560, height: 360 };
const MARGIN = { left: 72, top: 64, bottom: 52 };
const LINE_HEIGHT = 18;
const CHARACTER_WIDTH = 7;

const DASHES = '5 4';
const SVG = 'http://www.w3.org/2000/svg';

/** A legend's sample of a line. */
const STROKE: Observable.VectorShapeImplementation = {
  draw(path, length) {
    path.moveTo(0, 0);
    path.lineTo(0, -length);
  },
};

interface Look {
  readonly colour: string;
  readonly symbol: (typeof SYMBOLS)[number];
}

function lookOf({ label, colourOf = label }: Series, all: readonly Series[]): Look {
  const at = all.filter((series) => !series.colourOf).findIndex((series) => series.label === colourOf);
  return { colour: COLOURS[at % COLOURS.length], symbol: SYMBOLS[at % SYMBOLS.length] };
}

function hasDots({ style }: Series): boolean {
  return style === 'measured' || style === 'dots';
}

function marksOf(plot: Plot, series: Series, { colour, symbol }: Look): Observable.Markish[] {
  const { style, points } = series;
  const bars = points.filter(({ low, high }) => low !== undefined && low !== high);
  const [closed, open] = [false, true].map((isOpen) =>
    bars.filter(({ high }) => (high === Infinity) === isOpen),
  );
  return [
    plot.ruleX(closed, { x: 'x', y1: 'low', y2: 'high', stroke: colour, marker: 'tick' }),
    plot.ruleX(open, { x: 'x', y1: null, y2: 'low', stroke: colour, markerEnd: 'tick' }),
    style === 'dots'
      ? null
      : plot.line(points, {
          ...{ x: 'x', y: 'y', stroke: colour, curve: style === 'steps' ? 'step-after' : 'linear' },
          strokeDasharray: style === 'curve' ? DASHES : undefined,
        }),
    hasDots(series) ? plot.dot(points, { x: 'x', y: 'y', fill: colour, symbol, r: 3.5 }) : null,
  ];
}

/** Plot's own legends are HTML, so this one is drawn with marks. */
function legendOf(plot: Plot, all: readonly Series[]): Observable.Markish[] {
  const entries = all.filter(({ label }, at) => all.findIndex((other) => other.label === label) === at);
  return entries.flatMap((series, at) => {
    const { colour, symbol } = lookOf(series, all);
    const place = { frameAnchor: 'top-right', dy: 8 + at * LINE_HEIGHT } as const;
    const stroke = series.colourOf && entries.length < all.length ? 'currentColor' : colour;
    return [
      hasDots(series)
        ? plot.dot([0], { ...place, dx: 28, fill: colour, symbol, r: 3.5 })
        : plot.vector([0], {
            ...{ ...place, dx: 28, length: 22, rotate: 90, shape: STROKE, stroke },
            strokeDasharray: series.style === 'curve' ? DASHES : undefined,
          }),
      plot.text([series.label], { ...place, dx: 46, textAnchor: 'start', lineAnchor: 'middle' }),
    ];
  });
}

function scaleOf({ label, log, zero, domain }: Axis): Observable.ScaleOptions {
  return {
    ...{ label, labelAnchor: 'center', labelArrow: 'none', zero, domain, grid: true, inset: 10 },
    ...(log ? { type: 'log', tickFormat: '~g', ticks: 6 } : { type: 'linear', ticks: 7 }),
  };
}

function setAttributes(element: Element, attributes: Record<string, string>): void {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

export async function chartSvg({ title, subtitle = '', x, y, series: given }: Chart): Promise<string> {
  const plot = await import('@observablehq/plot');
  const document = globalThis.document ?? (await import('linkedom')).parseHTML('<html></html>').document;
  const series = given.filter(({ points }) => points.length > 0);
  const marginRight = 60 + CHARACTER_WIDTH * Math.max(...series.map(({ label }) => label.length));
  const heading = { frameAnchor: 'top-left', textAnchor: 'start', dx: 12 - MARGIN.left } as const;
  const svg = plot.plot({
    document,
    width: MARGIN.left + FRAME.width + marginRight,
    height: MARGIN.top + Math.max(FRAME.height, LINE_HEIGHT * series.length) + MARGIN.bottom,
    ...{ marginLeft: MARGIN.left, marginRight, marginTop: MARGIN.top, marginBottom: MARGIN.bottom },
    x: { ...scaleOf(x), labelOffset: 42 },
    y: { ...scaleOf(y), labelOffset: 60 },
    marks: [
      plot.frame(),
      plot.text([title], { ...heading, dy: 10 - MARGIN.top, fontSize: 15, fontWeight: 'bold' }),
      plot.text([subtitle], { ...heading, dy: 32 - MARGIN.top, fontSize: 11, fill: '#555', lineWidth: 58 }),
      ...series.flatMap((one) => marksOf(plot, one, lookOf(one, series))),
      ...legendOf(plot, series),
    ],
  });
  const [name, paper] = ['title', 'rect'].map((tag) => document.createElementNS(SVG, tag));
  name.textContent = title;
  setAttributes(paper, { width: '100%', height: '100%', fill: 'white' });
  setAttributes(svg, { xmlns: SVG, role: 'img', color: 'black', 'font-size': '12' });
  svg.prepend(name, paper);
  return `${svg.outerHTML}\n`;
}
