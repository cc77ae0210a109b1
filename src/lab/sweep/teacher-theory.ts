/** What theory expects of a sweep with a teacher, at infinite N. */
import { marginOf } from '../machines/settings.js';
import { binaryTeacher, generalisationError } from '../theory/teacher.js';
import type { Point } from './point.js';
import type { SweepSettings } from './sweep.js';

/** The students of a perceptron, by their keys in a point. */
export const STUDENTS = [
  { key: 'gibbsError', rule: 'gibbs', name: 'Gibbs', label: 'Gibbs: typical weights without errors' },
  { key: 'bayesError', rule: 'bayes', name: 'Bayes', label: 'Bayes: the least error possible' },
  { key: 'maxMarginError', rule: 'max-margin', name: 'most stable', label: 'Maximal stability' },
] as const;

/** A committee of one branch is a perceptron. */
export function hasStudents({ teacher, machine, units }: SweepSettings): boolean {
  return !!teacher && (machine === 'perceptron' || (machine === 'committee' && units === 1));
}

/** Their generalisation errors at a load. */
export function studentErrors(settings: SweepSettings, load: number): Partial<Point> {
  const students = hasStudents(settings) ? STUDENTS : [];
  return Object.fromEntries(students.map(({ key, rule }) => [key, generalisationError(rule, load)]));
}

/** The two loads of a binary teacher. They are those of learning without a margin. */
export function solveTransitions(settings: SweepSettings): ReturnType<typeof binaryTeacher> | undefined {
  return settings.teacher && settings.machine === 'binary' && marginOf(settings) === 0
    ? binaryTeacher()
    : undefined;
}
