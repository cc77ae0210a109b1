/** Draws docs/internals/speed.svg from the races of the benchmarks that ran before it. */
import { writeFileSync } from 'node:fs';
import { curve } from '../src/plot/chart.js';
import { chartSvg } from '../src/plot/svg.js';
import type { Bench } from './tools.js';

export async function plot({ races }: Bench): Promise<void> {
  if (races.size === 0) throw new Error('Name speed, scorecard-speed, accuracy or learners before plot.');
  const seconds = [...races.values()].flat().map(({ theirs }) => theirs);
  const even = [Math.min(...seconds), Math.max(...seconds)].map((x) => ({ x, y: 1 }));
  const chart = await chartSvg({
    title: 'halfspace against its peers',
    subtitle: 'One dot for each table or learner, on one thread',
    x: { label: "the peer's seconds", log: true },
    y: { label: 'times faster', log: true },
    series: [
      ...[...races].map(([label, times]) => ({
        label,
        style: 'dots' as const,
        points: times.map(({ theirs, ours }) => ({ x: theirs, y: theirs / ours })),
      })),
      curve('as fast as the peer', even, 'none'),
    ],
  });
  writeFileSync(new URL('../docs/internals/speed.svg', import.meta.url), chart);
}
