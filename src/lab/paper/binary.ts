/** Section 4 of the paper: the binary perceptron. */
import { clippedError } from '../theory/perceptron.js';
import { capacityState } from '../theory/replica.js';
import { sizesOf } from '../sweep/charts.js';
import { soundLimits } from '../sweep/extrapolate.js';
import { binaryFigures, costName, phasesOf, reachedShares } from './binary-figures.js';
import {
  averageEstimate,
  capacityAt,
  difference,
  errorAt,
  exact,
  meanOf,
  pointAt,
  successAt,
} from './estimate.js';
import { phaseAt, type Evidence, type Phase } from './evidence.js';
import { CLIPPING_LOAD, COST, COSTS } from './plan.js';
import { largest, near, type Section, type Test } from './section.js';

function capacityTests({ sweeps: { enumeration } }: Evidence): Test[] {
  const [limit] = soundLimits(enumeration.extrapolation);
  return [
    {
      id: 'binary-capacity',
      claim: 'Replica theory gives the capacity 0.833.',
      paper: '0.833',
      measure: 'load at which the entropy vanishes',
      ours: exact(capacityState(0).alpha),
      accepts: near(0.833, 0.001),
    },
    {
      id: 'enumeration',
      claim: 'Exact enumeration extrapolates to it.',
      paper: '0.833',
      reading: 'The paper does not say how to extrapolate.',
      measure: `50% load by a line in 1/N, from sizes up to ${largest(enumeration)}`,
      ours: limit && { value: limit.alpha, low: limit.low, high: limit.high },
      accepts: near(0.833, 0.05),
    },
  ];
}

function clippingTests({ sweeps: { clipped }, clipping, plan }: Evidence): Test[] {
  const literal = clippedError(CLIPPING_LOAD, { signal: 1, noise: Math.sqrt(0.4) });
  return [
    {
      id: 'clipping-noise',
      claim: 'Clipping adds noise of the variance 0.4, to one digit.',
      paper: '0.4',
      reading: 'We take its "width" for a variance.',
      measure: `variance of the part of sign W that is uncorrelated with W, N = ${plan.clipping.n}`,
      ours: meanOf(clipping.map(({ noise }) => noise)),
      accepts: near(0.4, 0.05),
    },
    {
      id: 'clipping-recipe',
      claim: 'Eq. 3, blurred by that noise and not rescaled, gives the clipped error.',
      paper: `${literal.toFixed(3)}, by that recipe`,
      reading: 'We follow its words, which mention no rescaling of Eq. 3.',
      measure: `error rate at a load of ${CLIPPING_LOAD}, ${largest(clipped)}`,
      ours: errorAt(pointAt(clipped, CLIPPING_LOAD)),
      accepts: near(literal, 0.2 * literal),
    },
  ];
}

function freezingTests(evidence: Evidence): Test[] {
  const { phases, plan, sweeps } = evidence;
  const least = (some: readonly Phase[], f: (phase: Phase) => number): ReturnType<typeof exact> =>
    exact(some.length > 0 ? Math.min(...some.map(f)) : undefined);
  const grid = `${COSTS.length} costs at loads from ${plan.loads[0]} to ${plan.loads.at(-1)}`;
  const gains = sweeps.annealed.points.flatMap(
    (point) =>
      difference(exact(phaseAt(phases, { alpha: point.alpha, ...COST })?.errorRate), errorAt(point)) ?? [],
  );
  return [
    {
      id: 'freezing-positive',
      claim: 'The dynamics freezes at a temperature above 0, at every load.',
      paper: 'T_f > 0',
      reading: 'The paper names no cost, so we chose three.',
      measure: `least T_f of ${grid}`,
      ours: least(phases, ({ temperature }) => temperature),
      accepts: { from: 1e-12 },
    },
    {
      id: 'discontinuous',
      claim: 'That transition is discontinuous at every load.',
      paper: 'Q_c > Q_a',
      reading: 'The paper names no cost and may mean only one. We ask it of three.',
      measure: `least Q_c − Q_a of ${grid}`,
      ours: least(phases, ({ freedom, plateauGap }) => freedom - plateauGap),
      accepts: { from: 0.001 },
    },
    {
      id: 'freezing-first',
      claim: 'The dynamics freezes before the entropy vanishes (Fig. 4).',
      paper: 'T_f > T_S=0',
      reading: 'The paper names no cost, so we chose three.',
      measure: `least T_f − T_S=0 of ${grid}`,
      ours: least(
        phases.filter(({ zeroEntropy }) => zeroEntropy),
        ({ temperature, zeroEntropy }) => temperature - zeroEntropy!,
      ),
      accepts: { from: 0 },
    },
    {
      id: 'cooling',
      claim: 'Cooling below T_f hardly lowers the error.',
      paper: 'very little',
      reading: 'We take "very little" for 3% of the patterns, with a cost of our choice.',
      measure: `largest fall from the error rate at T_f to that of annealing, over the loads of Fig. 3, ${largest(sweeps.annealed)}`,
      ours: gains.sort((a, b) => a.value - b.value).at(-1),
      accepts: { to: 0.03 },
    },
    {
      id: 'beats-clipping',
      claim: 'The error at T_f is below that of clipping (Fig. 3).',
      paper: 'lower',
      reading: 'The paper names no cost, so we chose one.',
      measure: `least lead over clipping, with the cost ${costName(COST)}`,
      ours: least(phasesOf(evidence, COST), ({ alpha, errorRate }) => clippedError(alpha) - errorRate),
      accepts: { from: 0 },
    },
  ];
}

function timeTests(evidence: Evidence): Test[] {
  const { 'learning-time': timed, 'messages-large': messages } = evidence.sweeps;
  const [sizes, reached] = [sizesOf(timed), reachedShares(evidence)];
  return [
    {
      id: 'annealing-size',
      claim: 'In a fixed time, annealing stores less at larger N (Fig. 5).',
      paper: 'falls',
      reading: 'The paper gives no cost and no cooling schedule.',
      measure: `change of the 50% load from N = ${sizes[1]} to ${largest(timed)}, in 1000 sweeps`,
      ours: difference(capacityAt(timed, sizes.at(-1), 1000), capacityAt(timed, sizes[1], 1000)),
      accepts: { to: 0 },
    },
    {
      id: 'collapse',
      claim: 'The share of the capacity that it reaches depends on N / ln τ alone.',
      paper: 'one curve',
      reading: 'We take the inset of Fig. 5 for a scaling law, with a cost of our choice.',
      measure: 'mean change of Z from (N, τ) to (2N, τ²), which keeps N / ln τ; it depends on the cost',
      ours: averageEstimate(
        [10, 100].flatMap((time) =>
          sizes.slice(1).map((n, at) => difference(reached(n, time * time), reached(sizes[at], time))),
        ),
      ),
      accepts: near(0, 0.03),
    },
    {
      id: 'binary-polynomial',
      claim: 'No polynomial rule learns without errors.',
      paper: 'errors at every load',
      reading: 'The paper says so of any rule, but argues only for thermal dynamics.',
      measure: `share of sets that message passing solves in 200 cycles at a load of 0.65, ${largest(messages)}`,
      ours: successAt(pointAt(messages, 0.65)),
      accepts: { to: 0.5 },
    },
  ];
}

export function binary(evidence: Evidence): Section {
  const tests = [capacityTests, clippingTests, freezingTests, timeTests].flatMap((part) => part(evidence));
  return { title: 'The binary perceptron', figures: binaryFigures(evidence), tests };
}
