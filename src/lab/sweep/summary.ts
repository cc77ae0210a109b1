/** From a sweep's trials to its result. */
import { counted } from '../../core/words.js';
import { sumOf } from '../../core/numeric/sums.js';
import { fitCrossing } from './crossing.js';
import { extrapolate, measuredSizes } from './extrapolate.js';
import { summarisePoint, type Point } from './point.js';
import { solveTransitions, studentErrors } from './teacher-theory.js';
import { sweepText } from './text.js';
import {
  abandonedPlaces,
  distinctLoads,
  hasCapacity,
  missingPlaces,
  patternCount,
  trialsAt,
  type Grid,
  type SweepSettings,
  type Trials,
} from './sweep.js';
import type { Capacity, CapacityResult, Unfinished } from './result.js';
import { named } from '../../core/naming.js';

function estimateCapacity(n: number, maxCycles: number, all: readonly Point[]): Capacity {
  const points = all.filter((point) => point.n === n && point.maxCycles === maxCycles);
  const crossing = fitCrossing(points.map(({ p, trials, solved }) => ({ load: p / n, trials, solved })));
  return { n, maxCycles, ...(crossing ?? { alpha: null, low: null, high: null }) };
}

/** `reason` is the status if trials are missing. */
export function summarise(
  { settings, grid, trials }: { settings: SweepSettings; grid: Grid; trials: Trials },
  reason: Unfinished,
  remarks: readonly string[],
): CapacityResult {
  const curves = grid.maxCycles.flatMap((maxCycles) => grid.n.map((n) => ({ n, maxCycles })));
  const points = curves.flatMap((curve) =>
    distinctLoads(curve.n, grid.alpha).flatMap((alpha) => {
      const site = { ...curve, p: patternCount(curve.n, alpha) };
      const finished = trialsAt(site, grid, trials);
      return finished.length > 0
        ? { ...summarisePoint(site, alpha, finished), ...studentErrors(settings, site.p / site.n) }
        : [];
    }),
  );
  const capacity = curves.map(({ n, maxCycles }) =>
    estimateCapacity(n, maxCycles, hasCapacity(settings) ? points : []),
  );
  const extrapolation = grid.maxCycles.flatMap((maxCycles) => {
    const sizes = measuredSizes(capacity.filter((entry) => entry.maxCycles === maxCycles));
    const limit = sizes.length > 1 && extrapolate(sizes);
    return limit ? { maxCycles, ...limit } : [];
  });
  const missing = missingPlaces(grid, trials).length;
  const undecided = sumOf(points.map((point) => point.undecided ?? 0));
  const transitions = solveTransitions(settings);
  const hasEstimate = settings.machine === 'coding' && !settings.teacher && !settings.margin;
  const figures = {
    settings,
    status: missing > 0 ? reason : ('complete' as const),
    missing,
    points,
    capacity,
    extrapolation,
    ...(hasEstimate && { estimate: (2 * settings.units!) / settings.fieldSize! }),
    ...(transitions && { transitions }),
  };
  const abandoned = abandonedPlaces(settings, grid, trials).length;
  const doubts = [
    undecided > 0 &&
      `max-margin left ${counted(undecided, 'trial')} undecided, which count as unsolved. More ${named('maxCycles')} may decide them.`,
    abandoned > 0 &&
      `An earlier release gave up on ${counted(abandoned, 'trial')} before the last cycle. Such a trial counts as unsolved until lab capacity has run it again.`,
  ];
  return {
    ...figures,
    text: sweepText(figures),
    notes: [...remarks, ...doubts.filter((note) => note !== false)],
  };
}
