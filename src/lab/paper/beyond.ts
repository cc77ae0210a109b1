/** What goes past the paper: learning without errors where it expects none, and from a teacher. */
import { listed } from '../../core/words.js';
import type { Chart, Series } from '../../plot/chart.js';
import { LOAD, sizesOf } from '../sweep/charts.js';
import type { Point } from '../sweep/point.js';
import type { CapacityResult } from '../sweep/result.js';
import { landmarks } from '../sweep/theory-lines.js';
import { oneStepPerceptron } from '../theory/one-step.js';
import { gardnerCapacity } from '../theory/perceptron.js';
import { lateShare, UNSOLVED_AXES, unsolvedCurve } from './committee.js';
import { capacityAt, difference, exact, exponentAt, pointAt, successAt } from './estimate.js';
import type { Evidence } from './evidence.js';
import { byLoad, largest, near, type Figure, type Section, type Test } from './section.js';
import { teacherFigures, teacherTests } from './teacher.js';

function success(title: string, subtitle: string, sweep: CapacityResult): Chart {
  const series = sizesOf(sweep).map((n): Series => ({
    ...byLoad(
      `N = ${n}`,
      sweep.points.filter((point) => point.n === n),
      successAt,
    ),
    style: 'measured',
  }));
  return {
    title,
    subtitle,
    x: { label: LOAD },
    y: { label: 'Share of sets solved, with 95% interval', domain: [0, 1] },
    series: sweep.points.length > 0 ? [...series, ...landmarks(sweep, 'upright')] : [],
  };
}

/** The evidence for polynomial time: what a fixed number of cycles achieves at each N. */
function growthText({ points }: CapacityResult, measure: string, of: (point: Point) => string): string {
  if (points.length === 0) return '';
  const [{ alpha, maxCycles }] = points;
  const values = points.map((point) => `${of(point)} at N = ${point.n}`);
  return ` A cycle takes about N² steps. At a load of ${alpha} and with at most ${maxCycles} cycles, ${measure} ${listed(values, 'and')}.`;
}

/** Message passing stretches its schedule over the cycles that it has, so its median time would say nothing. */
function solvedText(sweep: CapacityResult): string {
  return growthText(sweep, 'the sets solved are', ({ solved, trials }) => `${solved} of ${trials}`);
}

function cyclesText(sweep: CapacityResult): string {
  return growthText(sweep, 'the median time is', ({ medianCycles }) => `${medianCycles ?? 'not reached'}`);
}

function figures({ sweeps }: Evidence): Figure[] {
  return [
    {
      name: 'beyond-binary',
      drawing: success(
        'Weights of ±1, learned without errors',
        'Reinforced approximate message passing, at most 1000 cycles',
        sweeps.messages,
      ),
      caption: `Message passing is no thermal dynamics, so freezing does not bind it.${solvedText(sweeps['messages-large'])}`,
    },
    {
      name: 'beyond-committee',
      drawing: success(
        'A committee of 3 branches, learned far above 1.75',
        'Least action with the gain 2 and the margin t^(−3/4), at most 1000 cycles',
        sweeps.committee,
      ),
      caption: `Symmetry breaking keeps a dynamics from visiting all solutions, but not from finding one.${cyclesText(sweeps['committee-large'])}`,
    },
    {
      name: 'beyond-tails',
      drawing: {
        title: 'The tails of Fig. 7 as N grows',
        subtitle: 'A load of 2, new patterns in each run; gain 1, margin 1/t',
        ...UNSOLVED_AXES,
        series: sweeps.tails.points
          .filter(({ alpha }) => alpha === 2)
          .map((point) => unsolvedCurve(`N = ${point.n}`, point)),
      },
      caption: 'The learner and the load are those of Fig. 7. A curve ends where its last run is solved.',
    },
  ];
}

function tests({ sweeps: { messages, committee, tails }, committeeLoads }: Evidence): Test[] {
  const [small] = sizesOf(tails);
  const fitted = tails.points.findLast((point) => point.alpha === 2 && point.n > small && exponentAt(point));
  return [
    {
      id: 'beyond-binary',
      claim: 'Weights of ±1 can be learned without errors up to a load near 0.74.',
      paper: 'at no load',
      measure: `50% load of message passing in 1000 cycles, ${largest(messages)}`,
      ours: capacityAt(messages),
      accepts: near(0.74, 0.03),
    },
    {
      id: 'beyond-committee',
      claim: 'A committee can be learned without errors well above 1.75.',
      paper: 'up to 1.75',
      measure: `50% load of least action in 1000 cycles, ${largest(committee)}`,
      ours: capacityAt(committee),
      accepts: { from: 2.25 },
    },
    {
      id: 'beyond-one-step',
      claim: 'It is not learned above its capacity with one step of symmetry breaking.',
      paper: 'no value',
      measure: `lead of that capacity over the same 50% load, ${largest(committee)}`,
      ours: difference(exact(committeeLoads.at(0)?.capacity), capacityAt(committee)),
      accepts: { from: 0 },
    },
    {
      id: 'beyond-negative-margin',
      claim: 'At a negative margin, symmetry breaking lowers the capacity of Eq. 2.',
      paper: 'only positive margins',
      measure: 'capacity with one step of symmetry breaking at κ = −1, as a share of Eq. 2',
      ours: exact(oneStepPerceptron(-1).alpha / gardnerCapacity(-1)),
      accepts: { to: 0.99 },
    },
    {
      id: 'beyond-tails',
      claim: 'The tails of Fig. 7 vanish as N grows.',
      paper: 'R(t) stays above 0',
      measure: `unsolved share R(100) at a load of 2, ${largest(tails)}`,
      ours: lateShare(pointAt(tails, 2)),
      accepts: { to: 0.03 },
    },
    {
      id: 'beyond-exponent',
      claim: 'At a larger N, the times of the slowest runs have a steeper tail.',
      paper: 'no dependence on N',
      measure: `rise of the exponent at a load of 2, from N = ${small} to ${fitted ? `N = ${fitted.n}, ` : ''}the largest size with a tail`,
      ours: difference(exponentAt(fitted), exponentAt(pointAt(tails, 2, small))),
      accepts: { from: 0 },
    },
  ];
}

export function beyond(evidence: Evidence): Section {
  return {
    title: 'Past the paper: our own claims',
    isOurs: true,
    figures: [...figures(evidence), ...teacherFigures(evidence)],
    tests: [...tests(evidence), ...teacherTests(evidence)],
  };
}
