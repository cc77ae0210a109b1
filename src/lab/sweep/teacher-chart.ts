/** The plot of a sweep with a teacher. */
import { Z95 } from '../../core/numeric/binomial.js';
import { curve, sampled, type Chart, type Datum, type Series } from '../../plot/chart.js';
import { generalisationError } from '../theory/teacher.js';
import { comparison, firstMeasured } from './charts.js';
import type { Point } from './point.js';
import type { CapacityResult } from './result.js';
import { hasStudents, STUDENTS } from './teacher-theory.js';
import { landmarks, loadsOf } from './theory-lines.js';

export const TEACHER_CHART = 'generalisation.svg';

/** The errors fall as one over the load, so the curves are sampled evenly in its logarithm. */
function studentCurves(result: CapacityResult): Series[] {
  const [least, most] = loadsOf(result);
  // A single load still needs a stretch of each curve.
  const [from, to] = (least < most ? [least, most] : [0.8 * least, 1.2 * most]).map(Math.log);
  const loads = sampled(from, to, 25, Math.exp).map(({ y }) => y);
  return STUDENTS.map(({ rule, label }) =>
    curve(
      label,
      loads.map((x) => ({ x, y: generalisationError(rule, x) })),
    ),
  );
}

function errorAt({ generalisationError: y, generalisationErrorError }: Point): Omit<Datum, 'x'> | undefined {
  const margin = Z95 * (generalisationErrorError ?? 0);
  return y === undefined ? undefined : { y, low: Math.max(0, y - margin), high: Math.min(1, y + margin) };
}

/** Takes one sweep, or several to compare. Without a teacher it has nothing to show. */
export function teacherChart(...results: CapacityResult[]): Chart {
  const first = firstMeasured(results);
  const theory = (): Series[] =>
    hasStudents(first.settings) ? studentCurves(first) : landmarks(first, 'upright');
  return {
    ...comparison(results, 'generalisation', errorAt, theory),
    y: { label: 'Error on new patterns, with 95% interval', zero: true },
  };
}
