import { DOMParser } from 'linkedom';
import { expect, test } from 'vitest';
import { chartSvg } from '../../src/plot/svg.js';

test('error bars stand where their data say on a logarithmic axis, and an open one runs to the frame', async () => {
  const points = [
    { x: 1, y: 10, low: 1, high: 100 },
    { x: 2, y: 20, low: 10, high: 100 },
    { x: 4, y: 30, low: 10, high: Infinity },
  ];
  const series = [{ label: 'Only', style: 'measured' as const, points }];
  const text = await chartSvg({
    title: 'Title',
    x: { label: 'Across' },
    y: { label: 'Up', log: true },
    series,
  });
  const svg = new DOMParser().parseFromString(text, 'image/svg+xml');
  const bars = [...svg.querySelectorAll('[aria-label=rule] line')].map((line) => {
    const [x, from, to] = ['x1', 'y1', 'y2'].map((name) => Number(line.getAttribute(name)));
    return { x, top: Math.min(from, to), length: Math.abs(to - from) };
  });
  expect(bars[0].length / bars[1].length).toBeCloseTo(2, 6);
  expect((bars[2].x - bars[1].x) / (bars[1].x - bars[0].x)).toBeCloseTo(2, 6);
  expect(bars[2].top).toBe(Number(svg.querySelector('[aria-label=frame]').getAttribute('y')));
  const words = [...svg.querySelectorAll('text')].map(({ textContent }) => textContent);
  expect(words).toEqual(expect.arrayContaining(['Title', 'Across', 'Up', 'Only']));
  expect(svg.documentElement.getAttribute('xmlns')).toBe('http://www.w3.org/2000/svg');
});
