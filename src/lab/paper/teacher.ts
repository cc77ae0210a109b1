/** Learning from a teacher, which the paper calls the most interesting question and leaves aside. */
import { teacherChart } from '../sweep/teacher-chart.js';
import type { CapacityResult } from '../sweep/result.js';
import { generalisationError } from '../theory/teacher.js';
import type { Rule } from '../theory/options.js';
import { averageEstimate, fromError, pointAt, successAt, type Estimate } from './estimate.js';
import type { Evidence } from './evidence.js';
import { largest, near, type Figure, type Test } from './section.js';

export function teacherFigures({ sweeps }: Evidence): Figure[] {
  return [
    {
      name: 'beyond-teacher',
      drawing: {
        ...teacherChart(sweeps.teacher),
        title: 'A perceptron that learns from a teacher',
        subtitle: 'The most stable weights, beside theory at infinite N',
      },
      caption:
        'The labels come from a random perceptron, so every set can be stored. The question is how often the student then disagrees with that teacher on a new pattern.',
    },
    {
      name: 'beyond-binary-teacher',
      drawing: {
        ...teacherChart(sweeps['teacher-binary']),
        title: 'Weights of ±1 that learn from a teacher',
        subtitle: 'Reinforced approximate message passing, at most 200 cycles',
      },
      caption:
        "Between the two loads the patterns determine the teacher's weights, but message passing does not find them at a large N.",
    },
  ];
}

/** By how much the measured error on new patterns exceeds that of a rule, on average over the loads. */
function excessOver(rule: Rule, { points }: CapacityResult): Estimate | undefined {
  return averageEstimate(
    points.map((point) =>
      fromError(
        point.generalisationError! - generalisationError(rule, point.p / point.n),
        point.generalisationErrorError,
        point.trials,
      ),
    ),
  );
}

export function teacherTests({ sweeps: { teacher, 'teacher-binary': binary } }: Evidence): Test[] {
  const paper = 'left open';
  const found = (alpha: number): Pick<Test, 'paper' | 'measure' | 'ours'> => ({
    paper,
    measure: `share of sets that it solves in 200 cycles at a load of ${alpha}, ${largest(binary)}`,
    ours: successAt(pointAt(binary, alpha)),
  });
  return [
    {
      id: 'teacher-stable',
      claim: 'With a teacher, the most stable weights err on new patterns as replica theory says.',
      paper,
      measure: `mean excess of the error over that theory, ${largest(teacher)}`,
      ours: excessOver('max-margin', teacher),
      accepts: near(0, 0.005),
    },
    {
      id: 'teacher-bayes',
      claim: 'That is more than the least error of any student, which is that of Bayes.',
      paper,
      measure: `mean excess of the error over that of Bayes, ${largest(teacher)}`,
      ours: excessOver('bayes', teacher),
      accepts: { from: 0 },
    },
    {
      id: 'teacher-hard',
      claim: 'Between the loads 1.245 and 1.49, message passing misses a teacher with weights of ±1.',
      ...found(1.35),
      accepts: { to: 0.5 },
    },
    { id: 'teacher-easy', claim: 'Above 1.49 it finds the teacher.', ...found(1.65), accepts: { from: 0.5 } },
  ];
}
