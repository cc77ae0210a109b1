/** A sweep's result as tables for a terminal. */
import { blocks, figure, grid, paragraph, percent } from '../../core/layout.js';
import { counted } from '../../core/words.js';
import { flagsOf, titleOf } from '../machines/names.js';
import { LEAST_SIZES, measuredSizes, soundLimits } from './extrapolate.js';
import type { Point } from './point.js';
import type { Capacity, CapacityResult, Unfinished } from './result.js';
import { hasCapacity } from './sweep.js';
import { teacherText } from './teacher-text.js';

type Figures = Omit<CapacityResult, 'text' | 'notes'>;

export const WHY_MISSING: Record<Unfinished, string> = {
  'time-limit': 'the time limit was reached',
  interrupt: 'the run was interrupted',
  queued: 'Slurm is still at work',
  incomplete: 'their run has not finished, or ended early',
};

export const CAPACITY_TITLE = 'Load at 50% success, with its 95% interval';

/** Four digits, for the usual loads. */
function load(value: number | null): string {
  return value === null ? '?' : value.toFixed(Math.abs(value) < 1 ? 4 : 3);
}

function pointsTable({ points, settings }: Figures): string {
  const columns: [string, (point: Point) => string][] = [
    ['N', ({ n }) => String(n)],
    ['load', ({ alpha }) => String(alpha)],
    ['solved', ({ solved, trials }) => `${solved}/${trials}`],
    ['95% interval', ({ successLow, successHigh }) => `${percent(successLow)} to ${percent(successHigh)}`],
    ['error rate', ({ errorRate }) => percent(errorRate, 3)],
  ];
  if (settings.learner === 'enumerate')
    columns.push(['mean solutions', (point) => figure(point.meanSolutions ?? 0)]);
  else {
    columns.push(
      ['median cycles', ({ medianCycles }) => String(medianCycles ?? '-')],
      ['mean cycles', (point) => `${point.meanIsLowerBound ? '>= ' : ''}${figure(point.meanCycles)}`],
      ['max cycles', ({ maxCycles }) => String(maxCycles)],
    );
  }
  return grid(
    [columns.map(([name]) => name), ...points.map((point) => columns.map(([, cell]) => cell(point)))],
    [],
  );
}

/** Why a curve has no 50% point. */
function lack({ n, maxCycles }: Capacity, all: readonly Point[]): string {
  const points = all.filter((point) => point.n === n && point.maxCycles === maxCycles);
  if (points.length === 0) return 'no trials yet';
  if (points.every(({ successRate }) => successRate > 0.5))
    return `not reached: try loads above ${points.at(-1)!.alpha}`;
  if (points.every(({ successRate }) => successRate < 0.5))
    return `not reached: try loads below ${points[0].alpha}`;
  return 'unclear: try more loads or trials';
}

/** Each size, with its load at 50% success or the reason that it has none. */
export function capacityCells({ capacity, extrapolation, points }: Figures): string[][] {
  const hasTimes = capacity.some(({ maxCycles }) => maxCycles !== capacity[0].maxCycles);
  const row = (
    size: string,
    { maxCycles, alpha, low, high }: Omit<Capacity, 'n'>,
    otherwise = '',
  ): string[] => [
    `${size}${hasTimes ? `, ${counted(maxCycles, 'cycle')}` : ''}`,
    alpha === null ? otherwise : `${load(alpha)}  (${load(low)} to ${load(high)})`,
  ];
  const limits = [...new Set(capacity.map(({ maxCycles }) => maxCycles))].flatMap((maxCycles) => {
    const sizes = measuredSizes(capacity.filter((entry) => entry.maxCycles === maxCycles)).length;
    const limit = soundLimits(extrapolation).find((entry) => entry.maxCycles === maxCycles);
    const reason =
      sizes < LEAST_SIZES
        ? `not estimated: it needs ${LEAST_SIZES} sizes with an interval`
        : 'not estimated: try sizes further apart, or more trials';
    const none = { maxCycles, alpha: null, low: null, high: null };
    return sizes > 1 ? [row('N infinite, by a line in 1/N', limit ?? none, reason)] : [];
  });
  return [...capacity.map((entry) => row(`N = ${entry.n}`, entry, lack(entry, points))), ...limits];
}

export function sweepText(figures: Figures): string {
  const { settings, status, missing, points, estimate } = figures;
  return blocks(
    `${titleOf(settings)}\n  ${flagsOf(settings)}`,
    points.length > 0 && pointsTable(figures),
    points.length > 0 && !!settings.teacher && teacherText(figures),
    points.length > 0 &&
      hasCapacity(settings) &&
      `${CAPACITY_TITLE}\n${grid(capacityCells(figures), [0, 1])}`,
    estimate !== undefined && paragraph(`Independent hidden units would give 2K/M = ${figure(estimate)}.`),
    status !== 'complete' && `Incomplete: ${counted(missing, 'trial')} missing, as ${WHY_MISSING[status]}.`,
  );
}
