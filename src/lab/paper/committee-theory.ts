/** Sections 5 and 7 of the paper: what is calculated of the committee past replica symmetry. */
import { figure } from '../../core/layout.js';
import { line, type Series } from '../../plot/chart.js';
import { LOAD } from '../sweep/charts.js';
import { committeeCapacity, countingEstimate, symmetryBreaking } from '../theory/committee.js';
import { gardnerCapacity } from '../theory/perceptron.js';
import { exact } from './estimate.js';
import type { Evidence } from './evidence.js';
import { near, type Figure, type Test } from './section.js';

function temperatures({ committeePhases }: Evidence): Figure {
  const onset = symmetryBreaking().alpha;
  const transitions = [true, false].flatMap((kind): Series[] => {
    const points = committeePhases
      .filter(({ continuous }) => continuous === kind)
      .map(({ alpha, temperature }) => ({ x: alpha, y: temperature }));
    const label = kind ? 'Continuous transition' : 'Discontinuous, at least this high';
    return points.length > 0 ? [{ label, style: 'measured', points }] : [];
  });
  return {
    name: 'committee-freezing',
    drawing: {
      title: 'The freezing temperature of a committee of 3 branches',
      subtitle: 'The cost of Eq. 9, at infinite N',
      x: { label: LOAD },
      y: { label: 'Freezing temperature T_f', zero: true },
      series: [...transitions, line('upright', `Symmetry breaks at T = 0, ${figure(onset)}`, onset)],
    },
    caption:
      'The paper reports this transition without a figure. Below the curve the dynamics is not ergodic. The transition is continuous if, where replica symmetry becomes unstable, the equations have no solution with Q_c above Q_a.',
  };
}

function loads({ committeeLoads }: Evidence): Figure {
  const series = (label: string, f: (loads: (typeof committeeLoads)[number]) => number): Series => ({
    label,
    style: 'measured',
    points: committeeLoads.map((entry) => ({ x: entry.units, y: f(entry) })),
  });
  return {
    name: 'committee-loads',
    drawing: {
      title: "The committee's loads as it gains branches",
      subtitle: 'Calculated for infinite N',
      x: { label: 'Branches K' },
      y: { label: LOAD, zero: true },
      series: [
        series('Capacity, replica symmetric', ({ units }) => committeeCapacity(units)),
        series('Capacity, one step of breaking', ({ capacity }) => capacity),
        series('Symmetry breaks', ({ onset }) => onset),
        series("The paper's counting estimate", ({ units }) => countingEstimate(units)),
        line('level', "A perceptron's capacity", gardnerCapacity(0)),
      ],
    },
    caption:
      'The paper gives one name, α_p(K), to its counting estimate and to the load at which symmetry breaks, and calculates the second only for 3 branches. Both capacities are upper bounds.',
  };
}

export function breakingFigures(evidence: Evidence): Figure[] {
  return [temperatures(evidence), loads(evidence)];
}

/** The load at which the line through the two lowest freezing temperatures reaches 0. */
function dynamicOnset([first, second]: Evidence['committeePhases']): number | undefined {
  return (
    second &&
    first.alpha -
      (first.temperature * (second.alpha - first.alpha)) / (second.temperature - first.temperature)
  );
}

export function breakingTests({ committeeLoads, committeePhases, plan }: Evidence): Test[] {
  const { units, loads } = plan.committee;
  const [three, most] = [committeeLoads.at(0), committeeLoads.at(-1)];
  const onset = symmetryBreaking().alpha;
  const jumps = committeePhases.filter(({ continuous }) => !continuous);
  return [
    {
      id: 'committee-continuous',
      claim: 'The freezing transition of 3 branches is continuous.',
      paper: 'no jump from Q_a to Q_c',
      measure: `number of loads with a jump, among ${loads.length} from ${loads[0]} to ${loads.at(-1)}`,
      ours: committeePhases.length > 0 ? exact(jumps.length) : undefined,
      accepts: { to: 0 },
    },
    {
      id: 'dynamic-onset',
      claim: 'It sets in at the load at which replica symmetry breaks.',
      paper: 'the same load',
      measure: `load at which T_f reaches 0, by a line through its values at ${loads[0]} and ${loads[1]}`,
      ours: exact(dynamicOnset(committeePhases)),
      accepts: near(onset, 0.005),
    },
    {
      id: 'one-step-capacity',
      claim: "With one step of symmetry breaking, the capacity is above a perceptron's.",
      paper: 'even higher',
      reading: 'The paper gives no value. We take "even higher" to mean above 2.',
      measure: 'capacity of 3 branches with one step of symmetry breaking',
      ours: exact(three?.capacity),
      accepts: { from: 2 },
    },
    {
      id: 'onset-below-perceptron',
      claim: "The load at which symmetry breaks is below a perceptron's capacity.",
      paper: 'well below 2',
      reading: 'The paper says so of the tree committee in general, but may mean only 3 branches.',
      measure: `largest such load for 3 to ${units.at(-1)} branches`,
      ours: three && exact(Math.max(...committeeLoads.map((entry) => entry.onset))),
      accepts: { to: 2 },
    },
    {
      id: 'onset-falls',
      claim: 'That load falls with more branches, as the counting estimate does.',
      paper: 'falls',
      reading: 'The paper does not say so, but calls both loads α_p(K).',
      measure: `change from 3 to ${units.at(-1)} branches`,
      ours: exact(most && most.onset - onset),
      accepts: { to: 0 },
    },
  ];
}
