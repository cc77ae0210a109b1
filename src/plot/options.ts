/** The options that fit plots to a paper. Each takes one value for all of a command's plots, or one for each by name. */
import { InputError } from '../core/error.js';
import { named } from '../core/naming.js';
import {
  between,
  choice,
  option,
  resolve,
  text,
  unknownName,
  type Given,
  type Kind,
} from '../core/option.js';
import { printable } from '../core/words.js';
import type { Axis, Chart } from './chart.js';

/** By the name of a plot's file without `.svg`, and under `all` for the others. */
type ByPlot<Value> = Readonly<Record<string, Value>>;

function isByPlot(value: unknown): value is ByPlot<unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function byPlot<Value>(value: Value | ByPlot<Value> | undefined): ByPlot<Value | undefined> {
  return isByPlot(value) ? value : { all: value };
}

function perPlot<Value>({ placeholder, expected, accepts, parse }: Kind<Value>): Kind<Value | ByPlot<Value>> {
  return {
    placeholder: `[PLOT=]${placeholder}`,
    expected: `${expected}, for all plots or for each by name`,
    repeats: true,
    accepts: (value): value is Value => Object.values(byPlot(value)).every(accepts),
    parse(typed, earlier) {
      const [, plot = 'all', rest] = /^(?:([a-z][a-z\d-]+)=)?(.*)$/s.exec(typed)!;
      // What cannot be read is kept as it was typed, for the message.
      if (earlier !== undefined && !isByPlot(earlier)) return earlier;
      return accepts(parse(rest)) ? { ...earlier, [plot]: parse(rest) } : typed;
    },
  };
}

const range: Kind<readonly [number, number]> = {
  placeholder: 'FROM:TO',
  expected: 'two numbers, the lower first',
  accepts: (value): value is [number, number] =>
    Array.isArray(value) && value.length === 2 && value.every(Number.isFinite) && value[0] < value[1],
  parse: (typed) => typed.split(':').map((end) => (end.trim() === '' ? NaN : Number(end))),
};

const length = perPlot(between('MM', 30, 1000));
const words = perPlot(text('TEXT'));
const scale = perPlot(choice('linear', 'log'));

export const plotOptions = {
  plotWidth: option(length, 'the width in millimetres, such as 86 for one column of a journal'),
  plotHeight: option(length, 'the height in millimetres (default: to suit the width)'),
  plotTitle: option(words, 'a title in place of ours and the settings under it, or none'),
  xLabel: option(words, 'the label of the horizontal axis'),
  yLabel: option(words, 'the label of the vertical axis'),
  xRange: option(perPlot(range), 'the ends of the horizontal axis'),
  yRange: option(perPlot(range), 'the ends of the vertical axis'),
  xScale: option(scale, 'the scale of the horizontal axis'),
  yScale: option(scale, 'the scale of the vertical axis'),
};

/** The size, title and axes of the lab's plots. docs/reference/lab.md describes them. */
export type PlotOptions = Given<typeof plotOptions>;

const NAMES = Object.keys(plotOptions) as (keyof PlotOptions)[];

function valueFor<Value>(plot: string, given: Value | ByPlot<Value> | undefined): Value | undefined {
  return byPlot(given)[plot] ?? byPlot(given).all;
}

function plotOf(file: string): string {
  return file.replace(/\.svg$/, '');
}

/** Refuses options that cannot apply to the plots among these files. */
export function checkPlotOptions(options: PlotOptions, files: readonly string[]): void {
  resolve(plotOptions, options);
  const plots = files.filter((file) => file.endsWith('.svg')).map(plotOf);
  for (const name of NAMES) {
    const stray = Object.keys(byPlot<unknown>(options[name])).find(
      (key) => key !== 'all' && !plots.includes(key),
    );
    if (stray) throw unknownName(`A plot in ${named(name)} must be`, stray, plots, name);
  }
  for (const axis of ['x', 'y'] as const) {
    const [scale, range] = [`${axis}Scale`, `${axis}Range`] as const;
    const isImpossible = (plot: string): boolean =>
      valueFor(plot, options[scale]) === 'log' && (valueFor(plot, options[range])?.[0] ?? 1) <= 0;
    if (plots.some(isImpossible))
      throw new InputError(`With ${named(scale, 'log')}, ${named(range)} must start above 0.`, {
        code: 'option',
        option: range,
      });
  }
}

/** Refuses the options where no folder is given for the plots. */
export function checkPlotsWritten(options: PlotOptions & { readonly out?: string }): void {
  const idle = NAMES.find((name) => options[name] !== undefined);
  if (idle && options.out === undefined)
    throw new InputError(`${named(idle)} needs ${named('out')}, the folder for the plots.`, {
      code: 'option',
      option: idle,
    });
}

function adjustAxis(own: Axis, axis: 'x' | 'y', plot: string, options: PlotOptions): Axis {
  const domain = valueFor(plot, options[`${axis}Range`]);
  const scale = valueFor(plot, options[`${axis}Scale`]);
  const log = scale ? scale === 'log' : own.log && !(domain && domain[0] <= 0);
  const label = printable(valueFor(plot, options[`${axis}Label`]) ?? own.label);
  if (domain) return { label, log, domain, crops: true };
  return log && !own.log ? { label, log } : { ...own, label, log };
}

/** The title that the options ask for, on the drawing with this file name. */
export function retitled<Drawing extends Pick<Chart, 'title' | 'isUntitled'>>(
  drawing: Drawing,
  file: string,
  options: PlotOptions,
): Drawing {
  const title = valueFor(plotOf(file), options.plotTitle);
  if (title === undefined) return drawing;
  return title === 'none'
    ? { ...drawing, isUntitled: true }
    : { ...drawing, title: printable(title), subtitle: '' };
}

/** The chart with this file name, as the options ask for it. */
export function adjusted(chart: Chart, file: string, options: PlotOptions): Chart {
  const plot = plotOf(file);
  return {
    ...retitled(chart, file, options),
    width: valueFor(plot, options.plotWidth),
    height: valueFor(plot, options.plotHeight),
    x: adjustAxis(chart.x, 'x', plot, options),
    y: adjustAxis(chart.y, 'y', plot, options),
  };
}
