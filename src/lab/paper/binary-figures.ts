/** Figs. 2 to 5 of the paper: the binary perceptron. */
import { density, tail } from '../../core/numeric/normal.js';
import { average } from '../../core/numeric/sums.js';
import { curve, line, sampled, type Datum, type Series } from '../../plot/chart.js';
import type { Cost } from '../theory/cost.js';
import { bestStability, clippedDensity, clippedError } from '../theory/perceptron.js';
import { capacityState, zeroEntropy } from '../theory/replica.js';
import { LOAD, sizesOf, timesOf } from '../sweep/charts.js';
import { binsOf } from './clipping.js';
import { capacityAt, datum, errorAt, meanOf, through, type Estimate } from './estimate.js';
import type { Evidence, Phase } from './evidence.js';
import { CLIPPING_LOAD, COST, COSTS } from './plan.js';
import { byLoad, largest, type Figure } from './section.js';

const MOST_LOAD = 1.4;

export function costName({ power, kappa }: Cost): string {
  return `r = ${power}, κ = ${kappa}`;
}

export function phasesOf({ phases }: Evidence, { kappa, power }: Cost): Phase[] {
  return phases.filter((phase) => phase.kappa === kappa && phase.power === power);
}

/** The ground state of the cost that counts errors. The loads crowd near the capacity, where T_S=0 is steep. */
function groundStates(): { alpha: number; temperature: number; errorRate: number }[] {
  const capacity = capacityState(0).alpha;
  const loads = sampled(0.1, 1, 10, (x) => capacity + (MOST_LOAD - capacity) * x ** 3);
  const states = loads.map(({ y }) => zeroEntropy(y, { kappa: 0, power: 0 })!);
  return [{ alpha: capacity, temperature: 0, errorRate: 0 }, ...states];
}

function stimuli({ clipping, plan }: Evidence): Figure {
  const kappa = bestStability(CLIPPING_LOAD);
  const { width, centres } = binsOf(plan.clipping.n);
  const measured = (label: string, name: 'real' | 'clipped', from: number): Series => ({
    label,
    style: 'dots',
    points: centres.flatMap((h, bin) => {
      const estimate = meanOf(clipping.map((trial) => trial[name][bin]));
      return h > from
        ? datum(
            h,
            through(estimate, (value) => Math.max(0, value)),
          )
        : [];
    }),
  });
  const [real, clipped] = ['Perceptron, measured', 'Clipped, measured'];
  return {
    name: 'fig2',
    drawing: {
      title: 'Fig. 2. The stimuli of random, most stable and clipped weights',
      subtitle: `α = ${CLIPPING_LOAD}, N = ${plan.clipping.n}, with 95% intervals`,
      x: { label: 'Stimulus h' },
      y: { label: 'Density P(h)', zero: true },
      series: [
        measured(real, 'real', kappa + width / 2),
        {
          label: 'Perceptron, theory',
          style: 'line',
          points: sampled(kappa, 3.5, 60, density),
          colourOf: real,
        },
        { ...line('upright', `Its point mass of ${tail(-kappa).toFixed(3)}`, kappa), colourOf: real },
        measured(clipped, 'clipped', -Infinity),
        {
          label: 'Clipped, theory',
          style: 'line',
          points: sampled(-2, 3.5, 120, (h) => clippedDensity(CLIPPING_LOAD, h)),
          colourOf: clipped,
        },
        curve('Random weights', sampled(-2, 3.5, 120, density)),
      ],
    },
    caption:
      'Clipping scales a stimulus by √(2/π) and adds noise of the variance 1 − 2/π. The tail below h = 0 is the errors.',
  };
}

function errors(evidence: Evidence, ground: ReturnType<typeof groundStates>): Figure {
  const { clipped, annealed } = evidence.sweeps;
  const [clipping, annealing] = [`Clipped, ${largest(clipped)}`, `Annealed, ${largest(annealed)}`];
  return {
    name: 'fig3',
    drawing: {
      title: "Fig. 3. The binary perceptron's error rate",
      subtitle: `The dynamics has the cost ${costName(COST)}. Measurements have 95% intervals.`,
      x: { label: LOAD },
      y: { label: 'Share of patterns not stored', zero: true },
      series: [
        byLoad(clipping, clipped.points, errorAt),
        curve(
          'Clipped, theory',
          sampled(0.1, MOST_LOAD, 60, (load) => clippedError(load)),
          clipping,
        ),
        byLoad(annealing, annealed.points, errorAt),
        curve(
          'Dynamics at the freezing temperature',
          phasesOf(evidence, COST).map(({ alpha, errorRate }) => ({ x: alpha, y: errorRate })),
          annealing,
        ),
        {
          label: 'Ground state, replica theory',
          style: 'line',
          points: [{ x: 0.1, y: 0 }, ...ground.map(({ alpha, errorRate }) => ({ x: alpha, y: errorRate }))],
        },
      ],
    },
    caption:
      'A stimulus h below κ costs (κ − h) to the power r. The paper does not state its cost, and the error at T_f depends on it by orders of magnitude.',
  };
}

function temperatures(evidence: Evidence, ground: ReturnType<typeof groundStates>): Figure {
  const series = COSTS.flatMap((cost): Series[] => {
    const [label, phases] = [`Freezing, ${costName(cost)}`, phasesOf(evidence, cost)];
    const frozen = phases.flatMap(({ alpha, zeroEntropy }) =>
      zeroEntropy ? { x: alpha, y: zeroEntropy } : [],
    );
    return [
      {
        label,
        style: 'line',
        points: phases.map(({ alpha, temperature }) => ({ x: alpha, y: temperature })),
      },
      curve('Zero entropy, the same cost', [{ x: capacityState(cost.kappa).alpha, y: 0 }, ...frozen], label),
    ];
  });
  return {
    name: 'fig4',
    drawing: {
      title: 'Fig. 4. The freezing temperature, and that of zero entropy',
      subtitle: 'Binary perceptron, N infinite',
      x: { label: LOAD },
      y: { label: 'Temperature T, in units of the cost', zero: true },
      series: [
        ...series,
        curve(
          'Zero entropy, r = 0, κ = 0',
          ground.map(({ alpha, temperature }) => ({ x: alpha, y: temperature })),
        ),
      ],
    },
    caption:
      'The dynamics freezes at T_f, and the entropy vanishes at T_S=0. The cost r = 0, for which Krauth and Mézard gave T_S=0, has no finite T_f.',
  };
}

/** Z of the inset. α(N, ∞) is the replica capacity plus b / N, with b fitted to the enumerations. */
export function reachedShares({ sweeps }: Evidence): (n: number, time: number) => Estimate | undefined {
  const limit = capacityState(0).alpha;
  const excesses = sweeps.enumeration.capacity.flatMap(({ n, alpha }) =>
    alpha === null ? [] : n * (alpha - limit),
  );
  return (n, time) => {
    const reached = excesses.length > 0 ? capacityAt(sweeps['learning-time'], n, time) : undefined;
    return through(reached, (load) => load / (limit + average(excesses) / n));
  };
}

function capacities(evidence: Evidence): Figure {
  const sweep = evidence.sweeps['learning-time'];
  const times = timesOf(sweep);
  const reached = reachedShares(evidence);
  const bySize = (at: (n: number, time: number) => Datum[]): Series[] =>
    sizesOf(sweep).map((n) => ({
      label: `N = ${n}`,
      style: 'measured',
      points: times.flatMap((time) => at(n, time)),
    }));
  return {
    name: 'fig5',
    drawing: {
      title: "Fig. 5. The binary perceptron's capacity by size and learning time",
      subtitle: `Simulated annealing with the cost ${costName(sweep.settings as Cost)}, with 95% intervals`,
      x: { label: 'Learning time τ, in sweeps', log: true },
      y: { label: 'Load at 50% success, α(N, τ)' },
      series: [
        ...bySize((n, time) => datum(time, capacityAt(sweep, n, time))),
        { ...line('level', 'Replica capacity', capacityState(0).alpha), colourOf: 'none' },
      ],
      inset: {
        x: { label: 'x = N / ln τ', log: true },
        y: { label: 'Z = α(N, τ) / α(N, ∞)' },
        series: bySize((n, time) => datum(n / Math.log(time), reached(n, time))),
      },
    },
    caption: `α(N, ∞) is the replica capacity plus b/N, with b fitted to exact enumerations up to ${largest(evidence.sweeps.enumeration)}; the inset leaves out its error. If the learning time entered only through N / ln τ, the inset would be one curve.`,
  };
}

export function binaryFigures(evidence: Evidence): Figure[] {
  const ground = groundStates();
  return [stimuli(evidence), errors(evidence, ground), temperatures(evidence, ground), capacities(evidence)];
}
