/** The capacity lab: what its learners reach, and their speed against the same loops in C. */
import { cpus, devNull } from 'node:os';
import { join } from 'node:path';
import { capacity, type CapacityOptions, type CapacityResult, type Machine, type Point } from 'halfspace/lab';
import {
  check,
  geometricMean,
  halfspace,
  measured,
  median,
  output,
  printHead,
  printRow,
  speedUps,
  timed,
  type Bench,
} from './tools.js';

/** Each takes about as many seconds. */
const RACES = [
  { machine: 'perceptron', learner: 'adatron', n: 1000, alpha: 1.8, trials: 400 },
  { machine: 'binary', learner: 'anneal', n: 257, alpha: 0.74, trials: 1000 },
  { machine: 'binary', learner: 'ramp', n: 1001, alpha: 0.72, trials: 100 },
] as const;

/** The two take turns, and the round with the median ratio counts, as a shared processor's speed drifts. */
const ROUNDS = 3;

/** One point of a sweep on one thread of a fresh process. */
function trialsOf(
  machine: Machine,
  learner: string,
  n: number,
  alpha: number,
  trials: number,
): Point & { megabytes: number } {
  const options = ['--learner', learner, '--n', n, '--alpha', alpha, '--trials', trials, '--threads', 1];
  const { points, megabytes, cpu } = measured<CapacityResult>('lab', 'capacity', machine, ...options);
  const [point] = points;
  const solved = `${point.solved} of ${trials}`;
  printRow(machine, learner, n, alpha, solved, (cpu / trials).toPrecision(2), Math.round(megabytes));
  return { ...point, megabytes };
}

export function reach(): void {
  printHead('machine', 'learner', 'N', 'load', 'solved', 'CPU s a trial', 'MB');
  const ramp = trialsOf('binary', 'ramp', 1001, 0.72, 100);
  const committee = trialsOf('committee', 'least-action', 600, 2.5, 100);
  const enumeration = trialsOf('binary', 'enumerate', 31, 0.8, 100);
  const large = trialsOf('binary', 'ramp', 10_001, 0.7, 2);
  check('share that ramp solves', ramp.successRate, 'at least', 0.6);
  check('share that the committee solves', committee.successRate, 'at least', 0.9);
  // At odd N each of the 2^N weight vectors stores a pattern with the probability 1/2.
  const expected = 2 ** (enumeration.n - enumeration.p);
  const misfit = Math.abs(Math.log2(enumeration.meanSolutions! / expected));
  check('enumerated solutions against 2^(N - P), in bits', misfit, 'at most', 1);
  check('memory at N = 10,001, MB', large.megabytes, 'at most', 300);
}

async function setsPerSecond(machine: Machine, options: CapacityOptions): Promise<number> {
  const { points, cpu } = await timed(() => capacity(machine, { ...options, threads: 1 }));
  return points[0].solved / cpu;
}

/** The processor, with the widest vectors that the C may use on it. WebAssembly has 128 bits everywhere. */
function nameProcessor(): string {
  const macros = output('gcc', '-march=native', '-dM', '-E', '-x', 'c', devNull);
  const vectors = Object.entries({ __AVX512F__: 'AVX-512', __AVX2__: 'AVX2', __ARM_NEON: 'Neon' });
  const widest = vectors.find(([macro]) => macros.includes(macro))?.[1];
  return `${cpus()[0].model.trim()}${widest ? ` with ${widest}` : ''}`;
}

export async function learners(bench: Bench): Promise<void> {
  const peer = join(bench.scratch, 'learners');
  const source = join(bench.folder, 'peers', 'lab_baseline.c');
  output('gcc', '-O3', '-march=native', '-ffast-math', '-o', peer, source, '-lm');
  const processor = nameProcessor();
  printHead('learner', 'N', 'load', 'C, sets a second', 'halfspace', 'ratio', 'processor');
  const races = [];
  for (const { machine, ...options } of RACES) {
    const { learner, n, alpha, trials } = options;
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      const [solved, , seconds] = output(peer, learner, n, alpha, trials).split(',').slice(4).map(Number);
      rounds.push({ solved, seconds, theirs: solved / seconds, ours: await setsPerSecond(machine, options) });
    }
    const { solved, seconds, theirs, ours } = rounds.sort((a, b) => a.ours / a.theirs - b.ours / b.theirs)[
      ROUNDS >> 1
    ];
    printRow(learner, n, alpha, theirs.toFixed(1), ours.toFixed(1), (ours / theirs).toFixed(2), processor);
    races.push({ theirs: seconds, ours: solved / ours });
  }
  const ratios = speedUps(bench, 'lab learners, against C', races);
  check('speed against C, geometric mean', geometricMean(ratios), 'at least', 1.6);
  check('speed against C, the least ratio', Math.min(...ratios), 'at least', 1.2);
}

/** Learning from a teacher, against theory. */
export async function teacher(): Promise<void> {
  const stable = { teacher: true, learner: 'max-margin', n: 400, alpha: [1, 2, 5], trials: 60 } as const;
  printHead('load', 'max-margin at N = 400', 'standard error', 'theory');
  const misfits = (await capacity('perceptron', stable)).points.map((point) => {
    const figures = [point.generalisationError!, point.generalisationErrorError!, point.maxMarginError!];
    printRow(point.alpha, ...figures.map((value) => value.toFixed(4)));
    return Math.abs(figures[0] - figures[2]) / figures[1];
  });
  check('generalisation against theory, standard errors', Math.max(...misfits), 'at most', 3);

  const binary = { teacher: true, n: 2001, alpha: [1.3, 1.4, 1.5, 1.6, 1.7], trials: 20, maxCycles: 300 };
  printHead('load', 'teachers found', 'generalisation error');
  for (const { alpha, solved, trials, generalisationError } of (await capacity('binary', binary)).points)
    printRow(alpha, `${solved} of ${trials}`, generalisationError!.toFixed(3));
}

/** Six points, whose trials take from a fraction of a millisecond to a few hundredths of a second. */
const LONG_SWEEP = 'binary --learner anneal --n 129,257 --alpha 0.6,0.7,0.8 --trials 2000'.split(' ');
const SWEEP_RUNS = 3;

/** From the start of a fresh process to its exit. */
function sweepSeconds(threads: number): number {
  const start = performance.now();
  halfspace('lab', 'capacity', ...LONG_SWEEP, '--threads', threads, '--json');
  return (performance.now() - start) / 1000;
}

export function sweep(): void {
  printHead('one thread, s', 'two threads, s', 'times faster');
  const ratios = Array.from({ length: SWEEP_RUNS }, () => {
    const [one, two] = [1, 2].map(sweepSeconds);
    printRow(one.toFixed(1), two.toFixed(1), (one / two).toFixed(2));
    return one / two;
  });
  check('two threads against one, median', median(ratios), 'at least', 1.8);
}
