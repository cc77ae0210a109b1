/** What the plots of a sweep show. */
import { sumOf } from '../../core/numeric/sums.js';
import { counted } from '../../core/words.js';
import type { Chart, Datum, Series } from '../../plot/chart.js';
import { Z95 } from '../../core/numeric/binomial.js';
import { flagsOf, MACHINE_TITLES, titleOf } from '../machines/names.js';
import { soundLimits } from './extrapolate.js';
import type { Point } from './point.js';
import type { Capacity, CapacityResult } from './result.js';
import { coverCurve, errorCurves, freezingCurve, landmarks, timeCurves } from './theory-lines.js';

export const LOAD = 'Load α = P/N';

/** More curves than this cannot be told apart. */
const MOST_CURVES = 10;

function caveatOf(results: readonly CapacityResult[]): string | undefined {
  const missing = sumOf(results.map((result) => result.missing));
  const done = sumOf(results.flatMap(({ points }) => points.map(({ trials }) => trials)));
  return missing > 0 ? `Unfinished run: ${done} of ${counted(done + missing, 'trial')}` : undefined;
}

function heading(result: CapacityResult, subject: string): Pick<Chart, 'title' | 'subtitle' | 'caveat'> {
  const { settings } = result;
  return {
    title: `${titleOf(settings)}: ${subject}`,
    subtitle: flagsOf(settings),
    caveat: caveatOf([result]),
  };
}

export function sizesOf({ capacity }: CapacityResult): number[] {
  return [...new Set(capacity.map(({ n }) => n))];
}

export function timesOf({ capacity }: CapacityResult): number[] {
  return [...new Set(capacity.map(({ maxCycles }) => maxCycles))];
}

function hasTimes(result: CapacityResult): boolean {
  return timesOf(result).length > 1;
}

/** The points of each size and learning time. */
function curvesOf(result: CapacityResult): { label: string; points: Point[] }[] {
  return result.capacity
    .map(({ n, maxCycles }) => ({
      label: `N = ${n}${hasTimes(result) ? `, ${counted(maxCycles, 'cycle')}` : ''}`,
      points: result.points.filter((point) => point.n === n && point.maxCycles === maxCycles),
    }))
    .filter(({ points }) => points.length > 0);
}

/** A quantity against the load that the trials really had. */
function overLoad(result: CapacityResult, measure: (point: Point) => Omit<Datum, 'x'> | undefined): Series[] {
  return curvesOf(result).map(({ label, points }) => ({
    label,
    style: 'measured',
    points: points.flatMap((point) => {
      const datum = measure(point);
      return datum ? { x: point.p / point.n, ...datum } : [];
    }),
  }));
}

/** Theory is drawn only beside a measurement. */
function withTheory(measured: Series[], theory: () => Series[]): Series[] {
  return measured.some(({ points }) => points.length > 0) ? [...measured, ...theory()] : [];
}

function sharedSettings([first, ...others]: readonly CapacityResult[]): object {
  const isShared = ([name, value]: [string, unknown]): boolean =>
    others.every(({ settings }) => settings[name as keyof typeof settings] === value);
  return Object.fromEntries(Object.entries(first.settings).filter(isShared));
}

/** The sweep whose theory is drawn: the first that has measured anything. */
export function firstMeasured(results: readonly CapacityResult[]): CapacityResult {
  return results.find(({ points }) => points.length > 0) ?? results[0];
}

function labelAmong(results: readonly CapacityResult[], { settings }: CapacityResult, label: string): string {
  return results.length > 1 ? `${settings.learner}, ${label}` : label;
}

/** A chart of a quantity against the load, for one sweep or for several that differ in their learner alone. */
export function comparison(
  results: readonly CapacityResult[],
  subject: string,
  measure: Parameters<typeof overLoad>[1],
  theory: () => Series[],
): Omit<Chart, 'y'> {
  const series = results.flatMap((result) =>
    overLoad(result, measure).map((one) => ({ ...one, label: labelAmong(results, result, one.label) })),
  );
  return {
    ...heading(results[0], subject),
    ...(results.length > 1 && {
      title: `${MACHINE_TITLES[results[0].settings.machine]}: ${subject}`,
      subtitle: flagsOf(sharedSettings(results)),
      caveat: caveatOf(results),
    }),
    x: { label: LOAD },
    series: withTheory(series, theory),
  };
}

export function successChart(results: readonly CapacityResult[]): Chart {
  const first = firstMeasured(results);
  const theory = (): Series[] => [
    ...curvesOf(first).flatMap(({ label, points }) =>
      coverCurve(first, points[0].n, labelAmong(results, first, label)),
    ),
    ...landmarks(first, 'upright'),
  ];
  const success = (point: Point): Omit<Datum, 'x'> => ({
    y: point.successRate,
    low: point.successLow,
    high: point.successHigh,
  });
  return {
    ...comparison(results, 'success', success, theory),
    y: { label: 'Share of trials solved, with 95% interval', domain: [0, 1] },
  };
}

function errors(result: CapacityResult, theory: () => Series[]): Chart {
  const series = overLoad(result, ({ errorRate, errorRateError }) => {
    const margin = Z95 * (errorRateError ?? 0);
    return { y: errorRate, low: Math.max(0, errorRate - margin), high: Math.min(1, errorRate + margin) };
  });
  return {
    ...heading(result, 'errors'),
    x: { label: LOAD },
    y: { label: 'Share of patterns not stored, with 95% interval', zero: true },
    series: withTheory(series, theory),
  };
}

/** Enumeration has no learning time. */
function timed(result: CapacityResult, series: Series[]): Series[] {
  return result.settings.learner === 'enumerate' ? [] : series;
}

function time(result: CapacityResult): Chart {
  const series = overLoad(result, ({ medianCycles, medianLow, medianHigh }) =>
    medianCycles
      ? { y: medianCycles, ...(medianLow && { low: medianLow, high: medianHigh ?? Infinity }) }
      : undefined,
  );
  return {
    ...heading(result, 'learning time'),
    x: { label: LOAD },
    y: { label: 'Median cycles to solve, with 95% interval', log: true },
    series: withTheory(timed(result, series), () => timeCurves(result)),
  };
}

/** R(t) as steps from the first cycle on. Logarithmic axes cannot show 0, so a curve ends where R reaches it. */
export function stepsOf({ unsolved, maxCycles }: Point): Datum[] {
  const steps = [{ x: 1, y: 1 }];
  for (const { cycles, fraction } of unsolved)
    steps.push({ x: Math.max(1, cycles), y: fraction || steps.at(-1)!.y });
  return unsolved.at(-1)?.fraction === 0 ? steps : [...steps, { x: maxCycles, y: steps.at(-1)!.y }];
}

/** As the paper's Fig. 7: one curve for each load, at the largest size and the longest learning time. */
function unsolved(result: CapacityResult): Chart {
  const all = curvesOf(result).at(-1);
  const points = all?.points.filter(({ solved }) => solved > 0) ?? [];
  const stride = Math.ceil(points.length / MOST_CURVES);
  const series = points
    .filter((_, at) => (points.length - 1 - at) % stride === 0)
    .map((point): Series => ({ label: `Load α = ${point.alpha}`, style: 'steps', points: stepsOf(point) }));
  return {
    ...heading(result, `unsolved trials at ${all?.label}`),
    x: { label: 'Learning time t, in cycles', log: true },
    y: { label: 'Share of trials still unsolved, R(t)', log: true },
    series: timed(result, series),
  };
}

const CAPACITY = { label: 'Load at 50% success, with 95% interval' };

/** Capacities as data, or none if they share one `x`, as that would show no trend. */
function trend(entries: readonly Capacity[], xOf: (entry: Capacity) => number): Datum[] {
  const points = entries.flatMap((entry) => {
    const { alpha, low, high } = entry;
    return alpha === null ? [] : { x: xOf(entry), y: alpha, low: low ?? 0, high: high ?? Infinity };
  });
  return points.length > 1 ? points : [];
}

function capacityBySize(result: CapacityResult): Chart {
  const series = timesOf(result).flatMap((cycles): Series[] => {
    const label = hasTimes(result) ? counted(cycles, 'cycle') : 'Measured';
    const points = trend(
      result.capacity.filter(({ maxCycles }) => maxCycles === cycles),
      ({ n }) => 1 / n,
    );
    const limit = soundLimits(result.extrapolation).find(({ maxCycles }) => maxCycles === cycles);
    if (!limit) return [{ label, style: 'dots', points }];
    const { alpha, slope, low, high } = limit;
    const line = [
      { x: 0, y: alpha, low, high },
      { x: points[0].x, y: alpha + slope * points[0].x },
    ];
    return [
      { label, style: 'dots', points },
      { label: 'Extrapolation to infinite N', style: 'curve', points: line, colourOf: label },
    ];
  });
  return {
    ...heading(result, 'capacity by size'),
    x: { label: 'Inverse size 1/N', zero: true },
    y: CAPACITY,
    series: withTheory(series, () => landmarks(result, 'level')),
  };
}

function capacityByTime(result: CapacityResult): Chart {
  const series = sizesOf(result).map((size): Series => ({
    label: `N = ${size}`,
    style: 'measured',
    points: trend(
      result.capacity.filter(({ n }) => n === size),
      ({ maxCycles }) => maxCycles,
    ),
  }));
  return {
    ...heading(result, 'capacity by learning time'),
    x: { label: 'Cycles allowed', log: true },
    y: CAPACITY,
    series: withTheory(series, () => landmarks(result, 'level')),
  };
}

/** A sweep's charts, by file name. */
export const CHARTS = {
  'success.svg': (result: CapacityResult) => successChart([result]),
  'errors.svg': (result: CapacityResult) =>
    errors(result, () => [...errorCurves(result), ...freezingCurve(result)]),
  'time.svg': time,
  'unsolved.svg': unsolved,
  'capacity.svg': capacityBySize,
  'capacity-by-time.svg': capacityByTime,
};

/** The same without the theory that is slow to solve. */
export const QUICK_CHARTS: typeof CHARTS = {
  ...CHARTS,
  'errors.svg': (result) => errors(result, () => errorCurves(result)),
};
