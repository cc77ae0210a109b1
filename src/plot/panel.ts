/** A small picture, for a page or as a file of its own. */
import type * as Observable from '@observablehq/plot';
import type { Datum, Series } from './chart.js';
import { COLOURS, drawMarks, hasDots, LINE_HEIGHT, type Look, type Plot } from './marks.js';
import { serialise, type PlotContext } from './svg.js';
import { linesOf, short, textWidth } from './text.js';
import { countHiding } from './ties.js';

export interface Ruler {
  readonly label: string;
  readonly domain?: readonly [number, number];
  /** Names for the stretches from 0 to 1, from 1 to 2, and so on. */
  readonly names?: readonly string[];
  /** The names of other pictures, for which it leaves room too, so that their frames are as wide as its own. */
  readonly alongside?: readonly string[];
  /** `time` is in milliseconds since 1970, and `share` runs from 0 to 1. */
  readonly kind?: 'time' | 'share' | 'whole';
}

export interface Box {
  readonly x1: number;
  readonly x2: number;
  readonly y1: number;
  readonly y2: number;
}

export interface Tile extends Box {
  readonly colour: string;
  readonly opacity?: number;
  /** What its colour stands for. */
  readonly value?: number;
}

export type Legend = readonly (readonly [colour: string, meaning: string])[];

export interface Panel {
  readonly title: string;
  readonly x: Ruler;
  readonly y: Ruler;
  readonly tiles?: readonly Tile[];
  readonly series?: readonly Series[];
  /** Dots, with bars that run along x. */
  readonly dots?: readonly Datum[];
  /** Words beside a point, on its side away from 0. */
  readonly labels?: readonly { readonly x: number; readonly y: number; readonly text: string }[];
  /** Black strokes, and faint ones behind the rest, each from (x1, y1) to (x2, y2). */
  readonly strokes?: readonly Box[];
  readonly guides?: readonly Box[];
  /** Of the whole picture, in pixels. */
  readonly width?: number;
}

/** In pixels. */
const FRAME = { width: 290, height: 210 };
const NAME_HEIGHT = 15;
/** In characters, apart from the most `lines` of a name. */
const LONGEST = { name: 24, label: 44, heading: 46, lines: 4 };

const DASHES: Partial<Record<Series['style'], string>> = { curve: '5 4', upright: '1 3', level: '1 3' };
const SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'star', 'cross', 'wye'] as const;

function tickText(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return value.toExponential();
  return value
    .toLocaleString('en', { maximumSignificantDigits: 7, notation: size >= 1e4 ? 'compact' : 'standard' })
    .replace('-', '−');
}

function buildScale({ label, domain, names, kind }: Ruler, lines: number): Observable.ScaleOptions {
  const titled = { label: short(label, LONGEST.label), labelAnchor: 'center', labelArrow: 'none' } as const;
  if (names) {
    const tickFormat = (at: number): string => linesOf(names[Math.floor(at)], LONGEST.name, lines).join('\n');
    return {
      ...titled,
      domain: [0, names.length],
      ticks: names.map((_, at) => at + 0.5),
      tickFormat,
      tickSize: 0,
    };
  }
  if (kind === 'time')
    return { ...titled, type: 'utc', domain: domain?.map((time) => new Date(time)), ticks: 4 };
  const formats = {
    share: (share: number): string => `${Number((100 * share).toPrecision(6))}%`,
    whole: (count: number): string => (count % 1 ? '' : tickText(count)),
  };
  return {
    ...titled,
    type: 'linear',
    domain,
    ticks: 5,
    nice: !domain,
    inset: domain && kind !== 'share' ? 0 : 6,
    tickFormat: kind ? formats[kind] : tickText,
  };
}

/** A panel's legend shows colours alone, in the order of the series. */
function plainLook(series: Series, all: readonly Series[]): Look {
  const { label, colourOf = label, style, points } = series;
  const owners = all.filter((other) => !other.colourOf);
  const depth = countHiding(series, owners, { x: {}, y: {} });
  const at = owners.findIndex((other) => other.label === colourOf);
  const colour = at < 0 ? 'black' : COLOURS[at % COLOURS.length];
  return {
    line: { stroke: colour, strokeWidth: 1.5 + 2.5 * depth, strokeDasharray: DASHES[style] },
    marker: { fill: colour, symbol: SYMBOLS[at % SYMBOLS.length], r: 3.5 + 2 * depth },
    marked: hasDots(series) ? points : [],
  };
}

function marksIn(
  plot: Plot,
  { tiles = [], series = [], dots = [], labels = [], strokes = [], guides = [] }: Panel,
): Observable.Markish[] {
  const ends = { x1: 'x1', x2: 'x2', y1: 'y1', y2: 'y2' };
  return [
    plot.link(guides, { ...ends, stroke: '#999', strokeDasharray: '3 3', clip: true }),
    plot.rect(tiles, {
      ...ends,
      fill: 'colour',
      fillOpacity: ({ opacity = 1 }: Tile) => opacity,
      shapeRendering: 'crispEdges',
    }),
    ...series.flatMap((one) => drawMarks(plot, one, plainLook(one, series), 'line')),
    plot.ruleY(
      dots.filter(({ low }) => low !== undefined),
      { y: 'y', x1: 'low', x2: 'high', stroke: COLOURS[0], strokeWidth: 1.5 },
    ),
    plot.dot(dots, { x: 'x', y: 'y', fill: COLOURS[0], r: 3.5 }),
    ...[1, -1].map((side) =>
      plot.text(
        labels.filter(({ x }) => x < 0 === side < 0),
        {
          x: 'x',
          y: 'y',
          text: 'text',
          dx: 4 * side,
          textAnchor: side > 0 ? 'start' : 'end',
          fill: 'black',
          stroke: 'white',
        },
      ),
    ),
    plot.link(strokes, { ...ends, stroke: 'black', strokeWidth: 2, strokeLinecap: 'square', clip: true }),
    plot.frame({ stroke: '#777' }),
  ];
}

/** A title above the frame and a legend under it, which start at the picture's left edge. */
function surroundings(
  plot: Plot,
  title: string[],
  legend: Legend,
  left: number,
  below: number,
): Observable.Markish[] {
  const start = { textAnchor: 'start', dx: 8 - left } as const;
  return [
    plot.text([title.join('\n')], {
      ...start,
      frameAnchor: 'top-left',
      dy: -8,
      lineAnchor: 'bottom',
      fontWeight: 'bold',
      lineHeight: 1.25,
    }),
    ...legend.flatMap(([colour, meaning], at) => {
      const place = { frameAnchor: 'bottom-left', dy: below + (at + 0.5) * LINE_HEIGHT } as const;
      return [
        plot.dot([0], { ...place, dx: 13 - left, symbol: 'square', r: 4.5, fill: colour }),
        plot.text([short(meaning, LONGEST.heading)], {
          ...start,
          ...place,
          dx: 24 - left,
          lineAnchor: 'middle',
        }),
      ];
    }),
  ];
}

/** With a `legend`, even an empty one, it stands alone. Otherwise a page gives it its title and its legend. */
export function panelSvg(context: PlotContext, panel: Panel, legend?: Legend): string {
  const { plot, document } = context;
  const { x, y } = panel;
  const namesOf = (names: readonly string[] = [], lines = LONGEST.lines): string[][] =>
    names.map((name) => linesOf(name, LONGEST.name, lines));
  const widthOf = (names: string[][]): number => Math.max(0, ...names.flat().map(textWidth));
  const [across, upright] = [namesOf(x.names, 1), namesOf(y.names)];
  const isSlanted = across.length * widthOf(across) > FRAME.width - 60;
  // Names without a label are those of bars, which need no more height than their lines.
  const isList = y.names && !y.label;
  const marginLeft = (isList ? 18 : 28) + (y.names ? widthOf([...upright, ...namesOf(y.alongside)]) : 36);
  const marginBottom = 32 + (isSlanted ? 0.65 * widthOf(across) : 0) + (x.kind === 'time' ? 20 : 10);
  const pitch = NAME_HEIGHT * Math.max(...upright.map(({ length }) => length), 1) + (isList ? 9 : 0);
  const title = legend ? linesOf(panel.title, LONGEST.heading) : [];
  const [marginTop, legendHeight] = [
    8 + (legend ? 6 : 0) + NAME_HEIGHT * title.length,
    LINE_HEIGHT * (legend?.length ?? 0),
  ];
  const svg = plot.plot({
    document,
    width: panel.width ?? FRAME.width + 80,
    height:
      marginTop + Math.max(isList ? 0 : FRAME.height, pitch * upright.length) + marginBottom + legendHeight,
    marginLeft,
    marginBottom: marginBottom + legendHeight,
    marginTop,
    marginRight: 20,
    x: { ...buildScale(x, 1), labelOffset: marginBottom - 6, tickRotate: isSlanted ? -40 : 0 },
    y: { ...buildScale(y, LONGEST.lines), labelOffset: marginLeft - 3, reverse: Boolean(y.names) },
    color: { type: 'identity' },
    opacity: { type: 'identity' },
    marks: [marksIn(plot, panel), legend && surroundings(plot, title, legend, marginLeft, marginBottom)],
  });
  // A hundredth of a pixel is enough, and halves the size of a page.
  for (const element of svg.querySelectorAll('rect, path, circle')) {
    for (const { name, value } of [...element.attributes])
      element.setAttribute(name, value.replace(/(\.\d\d)\d+(?![\de])/g, '$1'));
  }
  return serialise(context, svg, panel.title);
}
