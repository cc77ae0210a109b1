/** Section 5 of the paper: the tree committee. */
import { listed } from '../../core/words.js';
import { line, type Chart, type Series } from '../../plot/chart.js';
import { countingEstimate, symmetryBreaking } from '../theory/committee.js';
import { stepsOf, sizesOf } from '../sweep/charts.js';
import { shareInterval } from '../../core/numeric/binomial.js';
import type { Point } from '../sweep/point.js';
import {
  datum,
  difference,
  exact,
  exponentAt,
  medianAt,
  pointAt,
  shareOf,
  successAt,
  unsolvedAfter,
  type Estimate,
} from './estimate.js';
import { breakingFigures, breakingTests } from './committee-theory.js';
import type { Evidence } from './evidence.js';
import { largest, near, type Figure, type Section, type Test } from './section.js';

const DIAGRAM: Figure = {
  name: 'fig6',
  drawing: {
    title: 'Fig. 6. A tree committee with K = 3 branches of M = 5 inputs',
    groups: 3,
    inputs: 5,
    hidden: 1,
    learned: 0,
    labels: [
      'N = KM inputs of ±1',
      'learned weights',
      'K threshold units',
      'fixed weights of 1',
      'output: the majority',
    ],
  },
  caption: 'Each branch is a perceptron on inputs of its own.',
};

/** R(t), within its 95% band. */
export function unsolvedCurve(label: string, point: Point): Series {
  const points = stepsOf(point).map(({ x, y }) => {
    const [low, high] = shareInterval(Math.round(y * point.trials), point.trials);
    return { x, y, low, high };
  });
  return { label, style: 'steps', points };
}

export const UNSOLVED_AXES: Pick<Chart, 'x' | 'y'> = {
  x: { label: 'Learning time t, in cycles', log: true },
  y: { label: 'Share of runs still unsolved, R(t), with 95% band', log: true },
};

/** R(100). */
export function lateShare(point: Point | undefined): Estimate | undefined {
  return point && shareOf(unsolvedAfter(point, 100), point.trials);
}

function unsolved({ sweeps, plan }: Evidence): Figure {
  return {
    name: 'fig7',
    drawing: {
      title: 'Fig. 7. Incomplete learning in a committee of 3 branches',
      subtitle: `${largest(sweeps.unsolved)}, one set of patterns for each load, ${plan.sweeps.unsolved.trials} random orders and starts; gain 1, margin 1/t`,
      ...UNSOLVED_AXES,
      series: [
        ...sweeps.unsolved.points.map((point) => unsolvedCurve(`Committee, α = ${point.alpha}`, point)),
        ...sweeps['unsolved-perceptron'].points.map((point) =>
          unsolvedCurve(`Perceptron, α = ${point.alpha}`, point),
        ),
      ],
    },
    caption:
      'As in the paper, a curve belongs to one set of patterns, and another seed can move it far. The verdicts use new patterns in each run. A curve ends where its last run is solved.',
  };
}

function exponents({ sweeps: { tails } }: Evidence): Figure {
  const points = tails.points.filter(({ alpha }) => alpha === 2);
  const fits = points.map(({ n, trials, tailRuns, tailStart }) =>
    tailRuns === null
      ? `too few at N = ${n}`
      : `${tailRuns} of ${trials} after ${tailStart} cycles at N = ${n}`,
  );
  return {
    name: 'tail-exponent',
    drawing: {
      title: 'The exponent of the tail of R(t)',
      subtitle: 'A load of 2, new patterns in each run; gain 1, margin 1/t; with 95% intervals',
      x: { label: 'Inputs N', log: true },
      y: { label: 'Exponent ν of R(t) ~ t^(−ν)', zero: true },
      series: [
        {
          label: 'Fitted exponent',
          style: 'dots',
          points: points.flatMap((point) => datum(point.n, exponentAt(point))),
        },
        line('level', 'Above this the mean time is finite', 1),
      ],
    },
    caption: `A power law is fitted to the slowest runs, of which those that reach the budget count as unsolved so far. They are ${listed(fits, 'and')}. A thinner tail must be fitted from an earlier time, where R(t) is steeper at every N.`,
  };
}

function tests({ sweeps: { tails, 'committee-large': large } }: Evidence): Test[] {
  const [small] = sizesOf(tails);
  const slow = pointAt(tails, 2, small);
  const estimates = Object.entries({ 3: 1.6, 5: 1.39, 7: 1.25 }).map(([units, value]): Test => ({
    id: `estimate-${units}`,
    claim: `Counting the updates gives a load of ${value} for ${units} branches.`,
    paper: String(value),
    measure: 'result of the same count',
    ours: exact(countingEstimate(Number(units))),
    accepts: near(value, 0.005),
  }));
  return [
    ...estimates,
    {
      id: 'symmetry-breaking',
      claim: 'Replica symmetry breaks at a load of 1.75, to the digits given.',
      paper: '1.75',
      reading: 'The paper says "about", and we hold it to two decimals.',
      measure: "load at which de Almeida and Thouless's criterion is 1",
      ours: exact(symmetryBreaking().alpha),
      accepts: near(1.75, 0.005),
    },
    {
      id: 'committee-median',
      claim: 'At a load of 2 the median time is about 25 cycles (after Priel et al.).',
      paper: '25',
      reading: 'The paper gives no schedule, so we chose one.',
      measure: `median with the gain 1 and the margin 1/t, N = ${small}`,
      ours: medianAt(slow),
      accepts: near(25, 10),
    },
    {
      id: 'light-tail',
      claim: 'Below 1.75, R(t) falls quickly to 0.',
      paper: 'near 0',
      reading: 'We take "rapidly" for 3% after 100 cycles.',
      measure: `unsolved share R(100) at a load of 1.5, N = ${small}`,
      ours: lateShare(pointAt(tails, 1.5, small)),
      accepts: { to: 0.03 },
    },
    {
      id: 'heavy-tail',
      claim: 'Above 1.75, R(t) falls as 1/t or more slowly.',
      paper: '0.1 or more',
      reading: 'The paper gives no schedule and no range of times.',
      measure: `ratio R(1000) / R(100) at a load of 2, N = ${small}`,
      ours: slow && shareOf(unsolvedAfter(slow, 1000), unsolvedAfter(slow, 100)),
      accepts: { from: 0.1 },
    },
    {
      id: 'tail-exponent',
      claim: 'So the mean learning time of Eq. 10 does not exist.',
      paper: 'exponent at most 1',
      reading: 'We fit a power law to the slowest runs, and take it to go on past the budget.',
      measure: `exponent of the tail of R(t) at a load of 2, N = ${small}`,
      ours: exponentAt(slow),
      accepts: { to: 1 },
    },
    {
      id: 'finite-size',
      claim: `N = ${small} is free of drastic finite-size effects.`,
      paper: 'little change',
      reading: 'We take "drastic" for a change of 0.05 in R(100).',
      measure: `fall of R(100) from there to ${largest(tails)}, at a load of 2`,
      ours: difference(lateShare(slow), lateShare(pointAt(tails, 2))),
      accepts: near(0, 0.05),
    },
    {
      id: 'committee-polynomial',
      claim: 'Above 1.75, freezing keeps a large committee from learning without errors in polynomial time.',
      paper: 'not possible as N grows',
      reading: 'We take "not possible" to mean that most large sets stay unsolved.',
      measure: `share of sets that least action solves at a load of 2.5, ${largest(large)}`,
      ours: successAt(pointAt(large, 2.5)),
      accepts: { to: 0.5 },
    },
  ];
}

export function committee(evidence: Evidence): Section {
  return {
    title: 'The tree committee',
    figures: [DIAGRAM, ...breakingFigures(evidence), unsolved(evidence), exponents(evidence)],
    tests: [...tests(evidence), ...breakingTests(evidence)],
  };
}
