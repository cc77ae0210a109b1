/** Section 2 of the paper: the perceptron. */
import { tail } from '../../core/numeric/normal.js';
import { sampled } from '../../plot/chart.js';
import { adatronTime, bestStability } from '../theory/perceptron.js';
import { LOAD } from '../sweep/charts.js';
import { TIME_LAW } from '../sweep/theory-lines.js';
import { averageEstimate, capacityAt, combined, meanOf, medianAt, pointAt, through } from './estimate.js';
import type { Evidence } from './evidence.js';
import { CLIPPING_LOAD } from './plan.js';
import { byLoad, largest, near, type Figure, type Section, type Test } from './section.js';

function learningTime({ sweeps }: Evidence): Figure {
  return {
    name: 'eq5',
    drawing: {
      title: "Eq. 5. The adatron's median learning time",
      subtitle: `${largest(sweeps['time-plain'])}, with 95% intervals`,
      x: { label: LOAD },
      y: { label: 'Median learning time, in cycles', log: true },
      series: [
        byLoad('Schedule fitted to the law', sweeps['time-fitted'].points, medianAt),
        byLoad('Gain 1, margin 1/t', sweeps['time-plain'].points, medianAt),
        { label: TIME_LAW, style: 'curve', points: sampled(0.45, 1.85, 100, adatronTime) },
      ],
    },
    caption:
      'The paper does not give the gain and the margin of its Eq. 4. One schedule here was fitted to Eq. 5, so only the other is an independent test of its form. The constant depends on the schedule.',
  };
}

function tests({ sweeps, plan, clipping }: Evidence): Test[] {
  const kappa = bestStability(CLIPPING_LOAD);
  const atCapacity = `at a load of ${CLIPPING_LOAD}, N = ${plan.clipping.n}`;
  const loads = [plan.sweeps['time-fitted'].alpha].flat();
  const logTime = (alpha: number): ReturnType<typeof through> =>
    through(medianAt(pointAt(sweeps['time-plain'], alpha)), Math.log);
  return [
    {
      id: 'perceptron-capacity',
      claim: 'A perceptron stores two patterns for each weight (Eq. 2).',
      paper: '2',
      measure: `load at which half of the sets can be stored, ${largest(sweeps.gardner)}`,
      ours: capacityAt(sweeps.gardner),
      accepts: near(2, 0.1),
    },
    {
      id: 'stability',
      claim: 'Eq. 2 also gives the best stability at a lower load.',
      paper: kappa.toFixed(3),
      measure: `best stability ${atCapacity}`,
      ours: meanOf(clipping.map(({ stability }) => stability)),
      accepts: near(kappa, 0.05),
    },
    {
      id: 'point-mass',
      claim: 'At capacity, the share Φ(κ) of the stimuli lies at κ (Eq. 3).',
      paper: tail(-kappa).toFixed(3),
      measure: `share at the least stimulus ${atCapacity}`,
      ours: meanOf(clipping.map(({ atMargin }) => atMargin)),
      accepts: near(tail(-kappa), 0.02),
    },
    {
      id: 'perceptron-polynomial',
      claim: 'A polynomial rule reaches that capacity.',
      paper: '2',
      reading: 'We take 1000 cycles for polynomial time.',
      measure: `load at which the adatron solves half of the sets in 1000 cycles, ${largest(sweeps.adatron)}`,
      ours: capacityAt(sweeps.adatron),
      accepts: near(2, 0.1),
    },
    {
      id: 'time-form',
      claim: 'The median learning time grows as 1 / (2 − α) (Eq. 5).',
      paper: 'exponent 1',
      reading: 'The paper gives no gain and no margin, so we chose them.',
      measure: 'exponent between the loads 1 and 1.8, with the gain 1 and the margin 1/t',
      ours: combined([
        [1 / Math.log(5), logTime(1.8)],
        [-1 / Math.log(5), logTime(1)],
      ]),
      accepts: near(1, 0.3),
    },
    {
      id: 'time-constant',
      claim: 'Some schedule gives the constant of Eq. 5.',
      paper: '5.5',
      reading: 'The paper gives no schedule, so we ask only that one exists.',
      measure: 'mean of (2 − α) times the median, with the schedule that was fitted to it',
      ours: averageEstimate(
        loads.map((alpha) =>
          through(medianAt(pointAt(sweeps['time-fitted'], alpha)), (time) => time * (2 - alpha)),
        ),
      ),
      accepts: near(5.5, 1),
    },
  ];
}

export function perceptron(evidence: Evidence): Section {
  return { title: 'The perceptron', figures: [learningTime(evidence)], tests: tests(evidence) };
}
