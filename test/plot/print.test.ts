/** Charts as they come out on paper. */
import fc from 'fast-check';
import { DOMParser } from 'linkedom';
import { expect, test } from 'vitest';
import { curve, line, sampled, type Chart, type Series } from '../../src/plot/chart.js';
import { layOut } from '../../src/plot/layout.js';
import { COLOURS } from '../../src/plot/marks.js';
import { checkPlotOptions, plotOptions } from '../../src/plot/options.js';
import { panelSvg } from '../../src/plot/panel.js';
import { chartFiles, openPlotContext } from '../../src/plot/svg.js';
import { runs } from '../property.js';

const points = [0, 1, 10, 100].map((y, x) => ({ x, y }));

function chartWith(series: Series[], more = {}): Chart {
  return {
    title: 'Title',
    subtitle: 'Settings',
    x: { label: 'Across' },
    y: { label: 'Up' },
    series,
    ...more,
  };
}

async function draw(chart: Chart, options = {}) {
  const text = (await chartFiles({ 'one.svg': chart }, options))['one.svg'];
  expect(text).not.toMatch(/NaN|Infinity/);
  const svg = new DOMParser().parseFromString(text, 'image/svg+xml');
  const all = (selector) => [...svg.querySelectorAll(selector)];
  return { root: svg.documentElement, all, words: all('text').map(({ textContent }) => textContent) };
}

const valuesOf = (elements, name) => elements.map((element) => element.getAttribute(name));

test('the first five colours are five greys', () => {
  const lightness = (colour) => {
    const [red, green, blue] = [1, 3, 5]
      .map((at) => parseInt(colour.slice(at, at + 2), 16) / 255)
      .map((value) => (value > 0.04045 ? ((value + 0.055) / 1.055) ** 2.4 : value / 12.92));
    return 116 * Math.cbrt(0.2126 * red + 0.7152 * green + 0.0722 * blue) - 16;
  };
  const greys = COLOURS.slice(0, 5)
    .map(lightness)
    .sort((a, b) => a - b);
  for (let at = 1; at < greys.length; at++) expect(greys[at] - greys[at - 1]).toBeGreaterThan(12);
});

test.each(['measured', 'steps', 'line'] as const)(
  'of equal %s series, each shows around the next',
  async (style) => {
    const { all } = await draw(chartWith(['a', 'b', 'c'].map((label) => ({ label, style, points }))));
    const [first, second, third] = valuesOf(all('[aria-label=line]'), 'stroke-width').map(Number);
    expect(Math.min(first - second, second - third)).toBeGreaterThanOrEqual(2);
    const markers = all('[aria-label=dot]').slice(0, 3);
    expect(valuesOf(markers, 'fill')).toEqual(['none', 'none', 'none']);
    expect(new Set(markers.map(({ firstChild }) => firstChild.getAttribute('d'))).size).toBe(3);
  },
);

test("in a report's picture too, a curve is wider only if another runs along it", async () => {
  const along = (label, count, lift): Series => ({
    label,
    style: 'line',
    points: sampled(0, 1, count, (x) => x + lift),
  });
  const series = [along('hidden', 7, 0), along('apart', 7, 0.1), along('hiding', 4, 0.001)];
  const text = panelSvg(await openPlotContext(), {
    ...chartWith(series),
    x: { label: '' },
    y: { label: '' },
  });
  const lines = new DOMParser()
    .parseFromString(text, 'image/svg+xml')
    .querySelectorAll('[aria-label=line] > g');
  expect(valuesOf([...lines], 'stroke-width')).toEqual(['4', '1.5', '1.5']);
});

test('each line of theory has dashes of its own', async () => {
  const theory = [curve('a', points), curve('b', points), line('upright', 'c', 1), line('level', 'd', 5)];
  const { all } = await draw(chartWith(theory));
  expect(new Set(valuesOf(all('[aria-label=vector]'), 'stroke-dasharray')).size).toBe(4);
});

test('a chart of any size has the shape asked for, and holds its frame and legend apart', () => {
  const length = fc.option(fc.integer({ min: 30, max: 1000 }), { nil: undefined });
  const labels = fc.array(fc.string({ maxLength: 60 }), { minLength: 1, maxLength: 25 });
  fc.assert(
    fc.property(length, length, labels, fc.lorem({ maxCount: 30 }), (width, height, labels, title) => {
      const layout = layOut(chartWith([], { width, height, title }), labels);
      const { frame, legend, zoom } = layout;
      if (width) expect((layout.width / zoom / 96) * 25.4).toBeCloseTo(width, 9);
      if (height) expect((layout.height / zoom / 96) * 25.4).toBeCloseTo(height, 9);
      expect(Math.min(frame.width, frame.height)).toBeGreaterThan(100);
      for (const [at, { x, y }] of legend.entries()) {
        expect(x > frame.x + frame.width || y > frame.y + frame.height + 40).toBe(true);
        expect([x + 6 * labels[at].length < layout.width, y < layout.height]).toEqual([true, true]);
      }
    }),
    runs(200),
  );
});

test('options set the size, the title and the labels, and never hide a caveat', async () => {
  const chart = chartWith([{ label: 'a', style: 'measured', points }], { caveat: 'Unfinished' });
  const options = { plotWidth: { all: 86, other: 50 }, plotHeight: 60, xLabel: { one: '<b>Load</b>' } };
  const { root, words } = await draw(chart, { ...options, plotTitle: 'Mine' });
  expect(['width', 'height'].map((side) => root.getAttribute(side))).toEqual(['86mm', '60mm']);
  const wording = (words) => words.filter((word) => /[a-z]{2}/i.test(word));
  expect(wording(words)).toEqual(['Mine', 'Unfinished', '<b>Load</b>', 'Up']);
  expect(wording((await draw(chart, { plotTitle: 'none' })).words)).toEqual(['Unfinished', 'Across', 'Up']);
});

test('a range cuts the series off at the frame, and a logarithmic axis leaves out 0', async () => {
  const barred = points.map((point) => ({ ...point, low: 0, high: 200 }));
  const series: Series[] = [{ label: 'a', style: 'measured', points: barred }, line('upright', 'Far', 9)];
  const { all, words } = await draw(chartWith(series, { y: { label: 'Up', zero: true } }), {
    xRange: [1, 2],
    yScale: 'log',
  });
  const dots = all('[aria-label=dot]')[0];
  const [a, b, c, ...others] = valuesOf([...dots.querySelectorAll('circle')], 'cy').map(Number);
  expect([(a - b) / (b - c), others]).toEqual([expect.closeTo(1, 6), []]);
  expect(dots.closest('[clip-path]')).not.toBeNull();
  expect(words).toEqual(expect.arrayContaining(['1.0', '2.0']));
  expect(words).not.toContain('Far');
});

test('a flag may be repeated, for all plots and for one', () => {
  const typed = (name, ...texts) =>
    texts.reduce((earlier, text) => plotOptions[name].kind.parse(text, earlier), undefined);
  expect(typed('xRange', '-1:2', 'by-time=3:4')).toEqual({ all: [-1, 2], 'by-time': [3, 4] });
  expect(typed('plotTitle', 'N=100', 'one=a=b')).toEqual({ all: 'N=100', one: 'a=b' });
  expect(typed('xRange', '2:1', 'one=3:4')).toBe('2:1');
});

test.each([
  [{ plotWidth: 5 }, /`plotWidth` must be a number from 30 to 1000/],
  [{ xRange: { one: [2, 1] } }, /two numbers, the lower first/],
  [{ plotTitle: { onne: 'Mine' } }, /nearest is "one"/],
  [{ yScale: 'log', yRange: { two: [0, 1] } }, /`yRange` must start above 0/],
])('%j is refused', (options: any, message) =>
  expect(() => checkPlotOptions(options, ['one.svg', 'two.svg', 'onne.csv'])).toThrow(message),
);
