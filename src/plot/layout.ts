/** Where the parts of a chart stand. Lengths are in pixels, of which an inch has 96, so that text has 9 points. */
import type { Chart } from './chart.js';
import { LINE_HEIGHT, SAMPLE_WIDTH } from './marks.js';
import { CHARACTER_WIDTH, linesOf, textWidth } from './text.js';

export const PIXELS_PER_MM = 96 / 25.4;

export const INSET = {
  width: 280,
  height: 240,
  marginLeft: 58,
  marginRight: 8,
  marginTop: 8,
  marginBottom: 46,
};

/** Its width by default, the least beside which the legend stands, its height by default, and its least side. */
const FRAME = { width: 560, beside: 380, aspect: 0.65, height: 200, least: 120 };

/** Around the picture, and between its parts. */
export const GAP = 8;

/** What the numbers of an axis take. */
export const TICKS = { left: 46, bottom: 26 };

const LEADING = 1.25;

/** Text, with its lines joined by line breaks. */
export interface Block {
  readonly text: string;
  readonly fontSize: number;
  readonly lineHeight: number;
}

/** From the top left of the picture. */
interface Place {
  readonly x: number;
  readonly y: number;
}

export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly frame: Place & { readonly width: number; readonly height: number };
  /** The title, the subtitle and the caveat, each with the y of its top. */
  readonly heading: readonly { readonly block: Block; readonly y: number }[];
  readonly xLabel: Block;
  readonly yLabel: Block;
  /** The left end of each entry. */
  readonly legend: readonly Place[];
  readonly inset: Place;
  /** The pixels that are printed as one. Above 1, the text is smaller than usual. */
  readonly zoom: number;
}

function wrap(text: string, fontSize: number, width: number): Block {
  const most = Math.max(1, Math.floor((width / CHARACTER_WIDTH) * (12 / fontSize)));
  return { text: linesOf(text, most).join('\n'), fontSize, lineHeight: LEADING };
}

function heightOf({ text, fontSize }: Block): number {
  return text ? Math.ceil(text.split('\n').length * fontSize * LEADING) : 0;
}

/** Entries side by side, in as many rows as they need. */
function flow(widths: readonly number[], room: number): Place[] {
  let [x, y] = [0, 0];
  return widths.map((width) => {
    if (x > 0 && x + width > room) [x, y] = [0, y + LINE_HEIGHT];
    x += width;
    return { x: x - width, y };
  });
}

function stackHeading(
  { title, subtitle = '', caveat = '', isUntitled }: Chart,
  width: number,
): Layout['heading'] {
  // Bold letters are a tenth wider.
  const blocks = [
    wrap(isUntitled ? '' : title, 14, width / 1.1),
    wrap(isUntitled ? '' : subtitle, 11, width),
    wrap(caveat, 12, width / 1.1),
  ];
  let y = GAP;
  return blocks.map((block) => {
    y += heightOf(block);
    return { block, y: y - heightOf(block) };
  });
}

/** Undefined if the frame would be too small, or the legend cut off. */
function tryLayout(chart: Chart, labels: readonly string[], zoom: number): Layout | undefined {
  const pixels = (length?: number): number | undefined => length && length * PIXELS_PER_MM * zoom;
  const entries = labels.map((label) => SAMPLE_WIDTH + 2 * GAP + textWidth(label));
  const insetHeight = chart.inset ? INSET.height : 0;
  const side = Math.ceil(Math.max(0, ...entries, chart.inset ? INSET.width : 0));
  const usualLeft = GAP + 12 * LEADING + TICKS.left;
  const width = pixels(chart.width) ?? usualLeft + FRAME.width + side + 2 * GAP;
  const isBeside = width - usualLeft - side - 2 * GAP >= FRAME.beside;
  const right = width - 2 * GAP - (isBeside ? side : 0);

  const heading = stackHeading(chart, width - 2 * GAP);
  const headingEnd = heading.at(-1)!.y + heightOf(heading.at(-1)!.block);
  const top = headingEnd + (headingEnd > GAP ? GAP : 0);
  const xLabel = wrap(chart.x.label, 12, right - usualLeft);
  const axisHeight = TICKS.bottom + heightOf(xLabel) + GAP;
  const rows = flow(entries, isBeside ? 0 : width - GAP);
  const legendHeight = (rows.at(-1)?.y ?? -LINE_HEIGHT) + LINE_HEIGHT;
  const bottom = axisHeight + (isBeside ? 0 : legendHeight + insetHeight + GAP / 2);
  const leastHeight = Math.max(FRAME.least, isBeside ? legendHeight + insetHeight - axisHeight : 0);
  const usualHeight = Math.max(Math.round(FRAME.aspect * (right - usualLeft)), FRAME.height, leastHeight);
  const height = pixels(chart.height) ?? top + usualHeight + bottom;

  const frameHeight = height - top - bottom;
  const yLabel = wrap(chart.y.label, 12, frameHeight + 4 * GAP);
  const left = GAP + heightOf(yLabel) + TICKS.left;
  if (frameHeight < leastHeight || right - left < FRAME.least || side > width) return undefined;
  const corner = isBeside ? { x: right + 1.5 * GAP, y: top } : { x: GAP, y: top + frameHeight + axisHeight };
  return {
    width,
    height,
    frame: { x: left, y: top, width: right - left, height: frameHeight },
    heading,
    xLabel,
    yLabel,
    legend: rows.map(({ x, y }) => ({ x: corner.x + x, y: corner.y + y + LINE_HEIGHT / 2 })),
    inset: { x: corner.x, y: height - INSET.height },
    zoom,
  };
}

/**
 * The legend, with these labels, stands beside the frame if there is room and otherwise under it. A chart gets the
 * size that it asks for: if that is too small for its text, the text shrinks.
 */
export function layOut(chart: Chart, labels: readonly string[]): Layout {
  for (let zoom = 1; ; zoom *= 1.04) {
    const layout = tryLayout(chart, labels, zoom);
    if (layout) return layout;
  }
}
