/** A sweep's result as tidy tables and plots. */
import type { Chart } from '../../plot/chart.js';
import { checkPlotOptions, type PlotOptions } from '../../plot/options.js';
import { chartFiles } from '../../plot/svg.js';
import { CHARTS, successChart } from './charts.js';
import { toCsv } from '../csv.js';
import { soundLimits } from './extrapolate.js';
import type { CapacityResult } from './result.js';
import type { SweepSettings } from './sweep.js';
import { TEACHER_CHART, teacherChart } from './teacher-chart.js';

/** One observation a row. The machine and the learner are on each, so that tables can be stacked. */
const TABLES = {
  'points.csv': ({ points }) =>
    points.map((point) => Object.fromEntries(Object.entries(point).filter(([name]) => name !== 'unsolved'))),
  'capacity.csv': ({ capacity, extrapolation }) => [
    ...capacity,
    ...soundLimits(extrapolation).map(({ maxCycles, alpha, low, high }) => ({
      n: 'Inf',
      maxCycles,
      alpha,
      low,
      high,
    })),
  ],
  'unsolved.csv': ({ points }) =>
    points.flatMap(({ n, alpha, maxCycles, unsolved }) =>
      [{ cycles: 0, fraction: 1 }, ...unsolved].map((step) => ({ n, alpha, maxCycles, ...step })),
    ),
} satisfies Record<string, (result: CapacityResult) => readonly object[]>;

/** The CSV tables of some sweeps, stacked, by file name. */
export function sweepTables(results: readonly CapacityResult[]): Record<string, string> {
  const stacked = (rowsOf: (result: CapacityResult) => readonly object[]): object[] =>
    results.flatMap((result) => {
      const { machine, learner } = result.settings;
      return rowsOf(result).map((row) => ({ machine, learner, ...row }));
    });
  return Object.fromEntries(Object.entries(TABLES).map(([name, rowsOf]) => [name, toCsv(stacked(rowsOf))]));
}

/** The charts on which sweeps of several learners are compared, by file name. */
export function comparisonCharts(results: readonly CapacityResult[]): Record<string, Chart> {
  return {
    ...(results[0].settings.teacher && { [TEACHER_CHART]: teacherChart(...results) }),
    'success.svg': successChart(results),
  };
}

export const FILE_NAMES = [...Object.keys(TABLES), ...Object.keys(CHARTS), TEACHER_CHART];

/** The files that a sweep may write. Any other in its folder is the user's. */
export function ownFiles({ teacher }: SweepSettings): string[] {
  return FILE_NAMES.filter((name) => teacher || name !== TEACHER_CHART);
}

/**
 * The CSV tables and SVG plots of a sweep, by file name: what `out` writes. A plot with nothing to show is left out.
 *
 * @example
 * const { 'success.svg': svg } = await capacityFiles(result, { plotWidth: 86, plotTitle: 'none' });
 */
export async function capacityFiles(
  result: CapacityResult,
  options: PlotOptions = {},
): Promise<Record<string, string>> {
  checkPlotOptions(options, FILE_NAMES);
  return sweepFiles(result, CHARTS, options);
}

/** `capacityFiles`, with a choice of the charts. */
export async function sweepFiles(
  result: CapacityResult,
  charts: typeof CHARTS,
  options: PlotOptions,
): Promise<Record<string, string>> {
  const made = Object.entries({ ...charts, [TEACHER_CHART]: teacherChart }).map(
    ([name, chartOf]) => [name, chartOf(result)] as const,
  );
  return { ...sweepTables([result]), ...(await chartFiles(Object.fromEntries(made), options)) };
}
