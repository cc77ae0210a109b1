/** The generalisation errors of a sweep with a teacher, as a table for a terminal. */
import { blocks, figure, grid, paragraph } from '../../core/layout.js';
import type { CapacityResult } from './result.js';
import { hasStudents, STUDENTS } from './teacher-theory.js';

function share(value: number | null | undefined): string {
  return value?.toFixed(4) ?? '-';
}

export function teacherText({
  settings,
  points,
  transitions,
}: Omit<CapacityResult, 'text' | 'notes'>): string {
  const students = hasStudents(settings) ? STUDENTS : [];
  const hasTimes = points.some(({ maxCycles }) => maxCycles !== points[0].maxCycles);
  const head = ['N', 'load', ...(hasTimes ? ['max cycles'] : []), 'measured', 'standard error'];
  const rows = points.map((point) => [
    ...[point.n, point.alpha, ...(hasTimes ? [point.maxCycles] : [])].map(String),
    ...[
      point.generalisationError,
      point.generalisationErrorError,
      ...students.map(({ key }) => point[key]),
    ].map(share),
  ]);
  const title = `Generalisation error: the share of new patterns that is wrong${students.length > 0 ? ', beside theory at infinite N' : ''}`;
  return blocks(
    `${title}\n${grid([[...head, ...students.map(({ name }) => name)], ...rows], [])}`,
    transitions !== undefined &&
      paragraph(
        `At infinite N, only the teacher's weights store the patterns above a load of ${figure(transitions.perfect)},`,
        `and message passing finds them above ${figure(transitions.algorithmic)}.`,
      ),
  );
}
