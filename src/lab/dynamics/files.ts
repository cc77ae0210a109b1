/** The result of `dynamics` as tidy tables and plots. */
import type { Chart, Datum, Series } from '../../plot/chart.js';
import { checkPlotOptions, type PlotOptions } from '../../plot/options.js';
import { chartFiles } from '../../plot/svg.js';
import { toCsv } from '../csv.js';
import { meanInterval } from '../sweep/intervals.js';
import type { DynamicsResult, Observables } from './summary.js';
import { headingOf, progressText } from './text.js';

/** A curve against time, within the 95% band of its mean. */
function curveOf(result: DynamicsResult, pick: (from: Observables) => readonly number[], start = 0): Datum[] {
  const errors = result.standardErrors && pick(result.standardErrors);
  return pick(result).map((y, at) => {
    const [low, high] = errors ? meanInterval(y, errors[at], result.trials) : [];
    return { x: result.time[start + at], y, low, high };
  });
}

function chartOf(result: DynamicsResult, subject: string, y: string, series: Series[]): Chart {
  const { settings, standardErrors } = result;
  const done = progressText(result);
  const { title, subtitle } = headingOf(settings);
  const label = standardErrors ? `${y}, with 95% band` : y;
  const x = { label: settings.machine === 'binary' ? 'Time t, in sweeps' : 'Time t' };
  return {
    title: `${title}: ${subject}`,
    subtitle,
    caveat: done && `Unfinished run: ${done}`,
    x,
    y: { label, zero: true },
    series,
  };
}

/** A two-time function after four times s. The response starts a step later, as it is 0 at t = s. */
function afterTimes(result: DynamicsResult, name: 'correlation' | 'response'): Series[] {
  const starts = new Set([0, 1, 2, 3].map((quarter) => Math.floor((quarter * (result.time.length - 1)) / 4)));
  return [...starts].map((s) => {
    const first = name === 'response' ? s + 1 : s;
    const points = curveOf(result, (from) => from[name]?.slice(first).map((row) => row[s]) ?? [], first);
    return { label: `From time s = ${result.time[s]}`, style: 'line', points };
  });
}

function buildCharts(result: DynamicsResult): Record<string, Chart> {
  const fitted = result.relaxation?.fitted.map(({ time, value }) => ({ x: time, y: value })) ?? [];
  const lagged = chartOf(result, 'relaxation', 'Correlation Q(t)', [
    { label: 'Measured', style: 'line', points: curveOf(result, ({ lagged = [] }) => lagged).slice(1) },
    { label: 'Fitted law', style: 'curve', points: fitted },
  ]);
  return {
    'energy.svg': chartOf(result, 'energy and errors', 'Per pattern', [
      { label: 'Energy', style: 'line', points: curveOf(result, ({ energy }) => energy) },
      { label: 'Error rate', style: 'line', points: curveOf(result, ({ errorRate }) => errorRate) },
    ]),
    'correlation.svg': chartOf(
      result,
      'correlation',
      'Correlation Q(t, s)',
      afterTimes(result, 'correlation'),
    ),
    'response.svg': chartOf(result, 'response', 'Response R(t, s)', afterTimes(result, 'response')),
    'relaxation.svg': { ...lagged, x: { ...lagged.x, log: true }, y: { ...lagged.y, zero: false } },
  };
}

/** Of a longer run the two-time table has only every few steps, so that it stays one that people can open. */
const TWO_TIME_STEPS = 200;

function buildTables(result: DynamicsResult): Record<string, object[]> {
  const { time, standardErrors: errors, lagged = [] } = result;
  const stride = Math.max(1, Math.ceil((time.length - 1) / TWO_TIME_STEPS));
  const steps = time.flatMap((_, step) => (step % stride ? [] : step));
  return {
    'steps.csv': time.map((t, step) => ({
      step,
      t,
      energy: result.energy[step],
      energyError: errors?.energy[step],
      errorRate: result.errorRate[step],
      errorRateError: errors?.errorRate[step],
    })),
    'two-time.csv': steps.flatMap((t, at) =>
      steps.slice(0, at + 1).map((s) => ({
        t: time[t],
        s: time[s],
        correlation: result.correlation[t][s],
        correlationError: errors?.correlation[t][s],
        ...(result.response && { response: result.response[t][s], responseError: errors?.response?.[t][s] }),
      })),
    ),
    'lagged.csv': lagged.map((correlation, lag) => ({
      t: time[lag],
      correlation,
      correlationError: errors?.lagged?.[lag],
    })),
  };
}

export const DYNAMICS_FILES = [
  'steps.csv',
  'two-time.csv',
  'lagged.csv',
  'energy.svg',
  'correlation.svg',
  'response.svg',
  'relaxation.svg',
];

/** The CSV tables and SVG plots of a dynamics, by file name: what `out` writes. An empty one is left out. */
export async function dynamicsFiles(
  result: DynamicsResult,
  options: PlotOptions = {},
): Promise<Record<string, string>> {
  checkPlotOptions(options, DYNAMICS_FILES);
  const files: Record<string, string> = {};
  for (const [name, rows] of Object.entries(buildTables(result)))
    if (rows.length > 0) files[name] = toCsv(rows);
  return { ...files, ...(await chartFiles(buildCharts(result), options)) };
}
