/** Finds the curves that others would hide. Each is drawn wider than those, and shows as their border. */
import type { Axis, Datum, Series } from './chart.js';

/** A share of the data's extent, about the width of a line. */
const NEAR = 0.005;

/** A curve is hidden if, of up to `tested` of its points, no more than the share `apart` lie off the other. */
const POINTS = { tested: 20, apart: 0.1 };

export type Scales = Readonly<Record<'x' | 'y', Pick<Axis, 'log'>>>;

function distanceToSegment({ x, y }: Datum, from: Datum, to: Datum): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = Math.min(Math.max(((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy) || 0, 0), 1);
  return Math.hypot(x - from.x - along * dx, y - from.y - along * dy);
}

/** Each series' points as they are drawn, in units of the extent of them all. */
function normalise(all: readonly Series[], scales: Scales): Datum[][] {
  const [x, y] = (['x', 'y'] as const).map((axis) => {
    const place = (point: Datum): number => (scales[axis].log ? Math.log(point[axis]) : point[axis]);
    const places = all.flatMap(({ points }) => points.map(place));
    const extent =
      places.reduce((a, b) => Math.max(a, b), -Infinity) - places.reduce((a, b) => Math.min(a, b), Infinity);
    return (point: Datum): number => place(point) / (extent || 1);
  });
  return all.map(({ points }) => points.map((point) => ({ x: x(point), y: y(point) })));
}

/** How many of the series of its style after this one, which are drawn over it, would hide it. */
export function countHiding(series: Series, others: readonly Series[], scales: Scales): number {
  const all = others.filter(({ style }) => style === series.style);
  if (!all.includes(series)) return 0;
  const [own, ...later] = normalise(all, scales).slice(all.indexOf(series));
  const tested = own.filter((_, at) => at % Math.ceil(own.length / POINTS.tested) === 0);
  return later.filter((curve) => {
    const isApart = (point: Datum): boolean =>
      !curve.some((from, at) => distanceToSegment(point, from, curve[at + 1] ?? from) <= NEAR);
    return tested.filter(isApart).length <= POINTS.apart * tested.length;
  }).length;
}
