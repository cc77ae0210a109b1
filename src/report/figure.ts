/** A report's pictures as plain data, their colours, and their markup. */
import type { Cell } from '../data/cell.js';
import type { Model } from '../model/schema.js';
import { nameText, valueText } from '../model/text/phrase.js';
import { COLOURS } from '../plot/marks.js';
import { panelSvg, type Legend, type Panel, type Tile } from '../plot/panel.js';
import type { PlotContext } from '../plot/svg.js';
import { html, type Markup } from './html.js';

export interface Figure extends Panel {
  readonly caption?: string;
  readonly legend?: Legend;
  /** What its files are named after, where the title is the user's text. */
  readonly name?: string;
  /** The head and the lines of its CSV. Without them that has the series or, given what their values `measure`, the tiles. */
  readonly numbers?: Cell[][];
  readonly measure?: string;
}

export const [LOW, HIGH] = COLOURS;

/** The colour that lies a share of the way from `middle` to `HIGH` or, for a negative share, to `LOW`. */
export function blend(share: number, middle: string): string {
  const channel = (colour: string, at: number): number => parseInt(colour.slice(at, at + 2), 16);
  const [end, part] = [share < 0 ? LOW : HIGH, Math.min(Math.abs(share), 1) || 0];
  const channels = [1, 3, 5].map((at) =>
    Math.round(channel(middle, at) * (1 - part) + channel(end, at) * part),
  );
  return `#${channels.map((value) => value.toString(16).padStart(2, '0')).join('')}`;
}

/** The labels of a model with more than two, as far as there are colours for them, and a count of the others. */
export function labelLegend({ output }: Model): [string, string][] {
  if (output.type !== 'softmax') return [];
  const legend = output.labels
    .slice(0, COLOURS.length)
    .map((label, at): [string, string] => [COLOURS[at], valueText(label)]);
  const others = output.labels.length - legend.length;
  return others > 0 ? [...legend, ['transparent', `and ${others} more, which have no colour`]] : legend;
}

/** A name for each score: the labels, or `single` where there is one score. */
export function labelNames({ output }: Model, single: string): string[] {
  return output.type === 'softmax' ? output.labels.map(valueText) : [single];
}

/** Bars from 0 along an axis of names, each with a value for each score. `colourOf` is for a lone score. */
export function barTiles(
  values: readonly (readonly number[])[],
  colourOf: (value: number) => string,
): Tile[] {
  return values.flatMap((all, at) =>
    all.slice(0, COLOURS.length).map((value, score, own): Tile => {
      const [y1, y2] = [score, score + 1].map((step) => at + 0.15 + (0.7 * step) / own.length);
      return { x1: 0, x2: value, y1, y2, colour: own.length > 1 ? COLOURS[score] : colourOf(value) };
    }),
  );
}

/** What a model's score counts. */
export function scoreText({ output, rules, target }: Model): string {
  if (output.type === 'count') return rules.length > 1 ? 'items that hold' : 'share flagged';
  return {
    value: nameText(target),
    points: 'points',
    clipped: 'probability',
    logistic: 'log odds',
    softmax: 'points',
  }[output.type];
}

export function figuresOf(context: PlotContext, figures: readonly Figure[]): Markup {
  const one = (figure: Figure): Markup =>
    html`<figure>
      <h3>${figure.title}</h3>
      ${{ markup: panelSvg(context, figure) }}
      <figcaption>
        ${figure.legend?.map(([colour, meaning]) => html`<span class="key"><span style="color: ${colour}">■</span> ${meaning}</span> `)}
        ${figure.caption && html`<small>${figure.caption}</small>`}
      </figcaption>
    </figure>`;
  return html`<div class="figures${figures.length === 1 && figures[0].strokes && ' alone'}">
    ${figures.map(one)}
  </div>`;
}
