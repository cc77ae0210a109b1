/** Section 6 of the paper: the coding machine. */
import { figure } from '../../core/layout.js';
import { line, sampled, type Series } from '../../plot/chart.js';
import { codingCapacity } from '../theory/perceptron.js';
import { sizesOf } from '../sweep/charts.js';
import type { CapacityResult } from '../sweep/result.js';
import { capacityAt, datum } from './estimate.js';
import type { Evidence } from './evidence.js';
import { near, type Figure, type Section, type Test } from './section.js';

const DIAGRAM: Figure = {
  name: 'fig8',
  drawing: {
    title: 'Fig. 8. A coding machine with L = 4 fields of M = 2 inputs',
    groups: 4,
    inputs: 2,
    hidden: 4,
    learned: 1,
    labels: [
      'N = LM inputs of ±1',
      'fixed weights',
      'K = 2ᴹ units for each field',
      'learned weights',
      'output: a threshold unit',
    ],
  },
  caption: 'In each field one hidden unit is active: the one that stands for its pattern of signs.',
};

function seriesOf(sweep: CapacityResult): Series[] {
  const [size, sizes] = [sweep.settings.fieldSize!, sizesOf(sweep)];
  const label = `Fields of M = ${size} inputs`;
  const rank = sampled(Math.log(sizes[0] / size), Math.log(sizes.at(-1)! / size), 40, (log) =>
    codingCapacity(size, Math.exp(log)),
  );
  return [
    { label, style: 'measured', points: sizes.flatMap((n) => datum(n / size, capacityAt(sweep, n))) },
    { ...line('level', 'Limit of many fields', codingCapacity(size)), colourOf: label },
    {
      label: "Cover's capacity at the code's rank",
      style: 'curve',
      points: rank.map(({ x, y }) => ({ x: Math.exp(x), y })),
      colourOf: label,
    },
  ];
}

function buildTest(
  id: string,
  claim: string,
  how: string,
  sweep: CapacityResult,
  n = sizesOf(sweep).at(-1)!,
): Test {
  const size = sweep.settings.fieldSize!;
  const target = codingCapacity(size);
  const measure = `load at which half of the sets ${how}, with ${n / size} fields of ${size} inputs`;
  return {
    id,
    claim,
    paper: figure(target),
    measure,
    ours: capacityAt(sweep, n),
    accepts: near(target, 0.05 * target),
  };
}

export function coding({ sweeps }: Evidence): Section {
  const { 'coding-2': two, 'coding-3': three, 'coding-adatron': learned } = sweeps;
  const capacity: Figure = {
    name: 'eq11',
    drawing: {
      title: "Eq. 11. The coding machine's capacity",
      subtitle: 'One-hot code; whether a set can be stored is decided exactly; with 95% intervals',
      x: { label: 'Receptive fields L', log: true },
      y: { label: 'Load at 50% success' },
      series: [two, three].flatMap(seriesOf),
    },
    caption:
      'Eq. 11 is the limit of many fields. With few, patterns repeat and their codes are not in general position.',
  };
  const tests = [
    buildTest('coding-2', 'Eq. 11 gives the capacity for M = 2.', 'can be stored', two),
    buildTest('coding-3', 'Eq. 11 gives the capacity for M = 3.', 'can be stored', three),
    {
      ...buildTest(
        'coding-small',
        'Eq. 11, which names no size, holds for the machine of Fig. 8.',
        'can be stored',
        two,
        8,
      ),
      reading: 'The paper may mean only the limit of many fields.',
    },
    {
      ...buildTest(
        'coding-polynomial',
        'A polynomial rule reaches that capacity.',
        'are solved by the adatron',
        learned,
      ),
      reading: 'We take 1000 cycles for polynomial time.',
    },
  ];
  return { title: 'The coding machine', figures: [DIAGRAM, capacity], tests };
}
