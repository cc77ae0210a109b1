/** Section 3 of the paper: dynamic mean-field theory, and the freezing of Q(t). */
import { figure, withError } from '../../core/layout.js';
import { line, type Datum, type Series } from '../../plot/chart.js';
import { replicaState } from '../theory/replica.js';
import { relaxation, type Relaxation } from '../dynamics/relaxation.js';
import { costName } from './binary-figures.js';
import { datum, difference, fromError, meanOf, type Estimate } from './estimate.js';
import { phaseAt, type Curves, type Evidence, type Phase } from './evidence.js';
import { COMMITTEE_MOTION, HEATS, TRANSITIONS } from './plan.js';
import { near, type Figure, type Section, type Test } from './section.js';

function valueAt(curves: Curves | undefined, step: number): Estimate | undefined {
  return curves && meanOf(curves.runs.map((run) => run.at(step)!));
}

function pointsOf(curves: Curves | undefined, isShown: (step: number) => boolean = () => true): Datum[] {
  return (
    curves?.times.flatMap((time, step) => (isShown(step) ? datum(time, valueAt(curves, step)) : [])) ?? []
  );
}

/** Every step at first, then thirty for each factor of ten. */
function isOnLogScale(step: number): boolean {
  return step > 0 && Math.floor(30 * Math.log10(step)) > Math.floor(30 * Math.log10(step - 1));
}

function overlapAt(phase: Phase, heat: number): number {
  return replicaState(phase.alpha, { ...phase, temperature: heat * phase.temperature })!.overlap;
}

function lawText(law: Relaxation | null | undefined): string {
  if (!law) return '';
  const time = law.time === null ? 'not resolved' : `= ${withError(law.time, law.timeError)} sweeps`;
  return ` At ${HEATS[0]} T_f the law of section 3 has the plateau ${withError(law.plateau, law.plateauError)}, t₀ ${time} and ν = ${withError(law.exponent, law.exponentError)} (standard errors).`;
}

function transitionFigure(
  { phases, relaxing, plan }: Evidence,
  row: number,
  law: Relaxation | null | undefined,
): Figure {
  const phase = phaseAt(phases, TRANSITIONS[row]);
  const series = HEATS.flatMap((heat, at): Series[] => {
    const label = `Temperature ${heat} T_f`;
    const limit =
      phase && heat > 1
        ? [{ ...line('level', 'Overlap Q_a of replica theory', overlapAt(phase, heat)), colourOf: label }]
        : [];
    return [{ label, style: 'line', points: pointsOf(relaxing[row][at], isOnLogScale) }, ...limit];
  });
  return {
    name: `fig1${'ab'[row]}`,
    drawing: {
      title: `Fig. 1${'ab'[row]}. Q(t) above and below a ${phase?.transition ?? 'freezing'} transition`,
      subtitle: `Binary perceptron, α = ${TRANSITIONS[row].alpha}, the cost ${costName(TRANSITIONS[row])}, N = ${plan.relaxing.n}${phase ? `, T_f = ${figure(phase.temperature)}` : ''}`,
      x: { label: 'Time t, in sweeps', log: true },
      y: { label: 'Correlation Q(t), with 95% band' },
      series: phase ? [...series, line('level', 'Plateau Q_c at freezing', phase.plateau)] : [],
    },
    caption: `The paper sketches these curves. Here they are simulated by single flips, and averaged over the second half of a run from a random start. Above T_f, Q(t) falls to the replica overlap Q_a. Below it the weights do not reach equilibrium, and Q(t) depends on their age. A finite N rounds the transition, so the plateau that a discontinuous one has just above T_f is only a shoulder.${lawText(law)}`,
  };
}

function meanFieldFigure({ meanField: [simulated, solved], plan }: Evidence): Figure {
  return {
    name: 'mean-field',
    drawing: {
      title: 'Dynamic mean-field theory against a simulation',
      subtitle: `Tree committee of 3 branches, α = ${COMMITTEE_MOTION.alpha}, T = ${COMMITTEE_MOTION.temperature}, κ = ${COMMITTEE_MOTION.kappa}, with 95% intervals`,
      x: { label: 'Time t' },
      y: { label: 'Correlation Q(t, 0) with the start' },
      series: [
        { label: 'Theory, N infinite', style: 'line', points: pointsOf(solved) },
        {
          label: `Simulation, N = ${plan.meanField.n}`,
          style: 'dots',
          points: pointsOf(simulated, (step) => step % 5 === 0),
        },
      ],
    },
    caption:
      'The paper solves the theory only in equilibrium. This is its solution from a random start, which is what learning needs.',
  };
}

function tests(
  { phases, relaxing: [[hot, , cold]], meanField }: Evidence,
  law: Relaxation | null | undefined,
): Test[] {
  const phase = phaseAt(phases, TRANSITIONS[0]);
  const [warm, frozen] = [HEATS[0], HEATS[2]].map((heat) => (phase ? overlapAt(phase, heat) : 0));
  return [
    {
      id: 'mean-field',
      claim: 'Mean-field theory is exact for large N.',
      paper: 'no difference',
      measure: "lead of the theory over a simulation, in the committee's last Q(t, 0)",
      ours: difference(valueAt(meanField[1], -1), valueAt(meanField[0], -1)),
      accepts: near(0, 0.02),
    },
    {
      id: 'relaxes',
      claim: 'Above T_f, Q(t) relaxes to the equilibrium overlap.',
      paper: 'Q_a',
      reading: 'We take the limit of Q(t) for the replica overlap, with a cost of our choice.',
      measure: `fitted plateau less Q_a, at ${HEATS[0]} T_f in Fig. 1a`,
      ours: law ? fromError(law.plateau - warm, law.plateauError, hot!.runs.length) : undefined,
      accepts: near(0, 0.03),
    },
    {
      id: 'freezes',
      claim: 'Below T_f, Q(t) stays far above it.',
      paper: 'Q_c > Q_a',
      reading: 'The paper only sketches this. We ask that half of the fall is missing.',
      measure: `share of the fall to Q_a that is still missing after a quarter of the run, at ${HEATS[2]} T_f in Fig. 1a`,
      ours: cold && meanOf(cold.runs.map((run) => (run[run.length >> 1] - frozen) / (1 - frozen))),
      accepts: { from: 0.5 },
    },
  ];
}

export function relaxing(evidence: Evidence): Section {
  const laws = evidence.relaxing.map(([hot]) => hot && relaxation(hot.times, hot.runs));
  const figures = laws.map((law, row) => transitionFigure(evidence, row, law));
  return {
    title: 'Dynamic mean-field theory',
    figures: [...figures, meanFieldFigure(evidence)],
    tests: tests(evidence, laws[0]),
  };
}
