/** How long the theory takes, and the reproduction of the paper. */
import { join } from 'node:path';
import type { ReproduceResult } from 'halfspace/lab';
import { check, halfspace, printHead, printRow, type Bench } from './tools.js';

/** Each quantity, where its solver is slowest, and the freezing temperature at a usual place too. */
const QUESTIONS = [
  'gardner',
  'cover --n 500000000 --p 1000000000',
  'stimulus-density --h 1',
  'binary-entropy --alpha 100 --kappa 3 --temperature 0.005',
  'binary-capacity --kappa 10',
  'zero-entropy-temperature --alpha 100 --kappa 3',
  'clipped-density --alpha 0.52 --h 1',
  'clipped-error --alpha 0.52',
  'freezing-temperature --alpha 0.52 --kappa 0.5',
  'freezing-temperature --alpha 2 --kappa 3 --power 1',
  'committee-capacity --units 9999',
  'committee-overlap --alpha 2.1',
  'committee-rsb',
  'committee-estimate --units 9999',
  'coding-capacity',
];

/** What a command prints, and the seconds from its start to its end. */
function clocked(...words: string[]): [printed: string, seconds: number] {
  const start = performance.now();
  return [halfspace(...words), (performance.now() - start) / 1000];
}

export function theory(): void {
  printHead('lab theory', 'seconds');
  const times = QUESTIONS.map((question) => {
    const [, seconds] = clocked('lab', 'theory', ...question.split(' '));
    printRow(question, seconds.toFixed(2));
    return seconds;
  });
  check('the slowest value, seconds', Math.max(...times), 'at most', 2);
}

export function paper({ scratch }: Bench): void {
  const [printed, seconds] = clocked(
    'lab',
    'reproduce',
    '--out',
    join(scratch, 'paper'),
    '--threads',
    '2',
    '--json',
  );
  console.log((JSON.parse(printed) as ReproduceResult).text);
  check('lab reproduce on two threads, seconds', seconds, 'at most', 300);
}
