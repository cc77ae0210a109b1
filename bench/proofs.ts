/** The exact search: its answers, its speed, its reach and growth, and the gap that it closes. */
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { FitResult } from 'halfspace';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { average } from '../src/core/numeric/sums.js';
import { COMMAND, check, fitted, geometricMean, halfspace, measured, median, output } from './tools.js';
import { printHead, printRow, readRows, rowsOf, speedUps, tablePath, type Bench } from './tools.js';

/** The fewest errors at fan-in 2, 3 and 4, as a separate implementation proved them. */
const OPTIMA = {
  haberman: [69, 66],
  banknote: [151, 7, 7],
  pima: [172, 161, 157],
  'breast-cancer': [20, 12],
  ionosphere: [38, 31],
  phoneme: [1227, 1191, 1179],
  'german-credit': [269, 252],
};

const RACES = { haberman: 3, banknote: 2, pima: 2, 'breast-cancer': 2 };

const REACHES = { 'breast-cancer': 4, 'german-credit': 4, adult: 3, 'scores/heart-cleveland': 5 };

const REPEATS = 7;

function ruleOptions(fanIn: number, threads: number): (string | number)[] {
  return ['--model', 'rule', '--fan-in', fanIn, '--threads', threads];
}

function ruleSeconds(path: string, fanIn: number, threads: number): number {
  return fitted(path, ...ruleOptions(fanIn, threads)).seconds;
}

/** Writes a table whose rows are drawn from one seeded stream of numbers in [0, 1). The last cell is the target. */
function generate(
  { scratch }: Bench,
  rows: number,
  draw: (random: () => number) => (string | number)[],
): string {
  const stream = xoroshiro128plus(1);
  stream.jump();
  const cells = Array.from({ length: rows }, () => draw(() => uniformFloat64(stream)));
  const path = join(scratch, 'generated.csv');
  writeFileSync(path, [cells[0].map((_, at) => `x${at}`), ...cells].join('\n'));
  return path;
}

/** Numbers of four decimals, then a label that follows the first two through much noise. */
function noisyRow(random: () => number, columns: number): number[] {
  const numbers = Array.from({ length: columns }, () => Number((100 * (random() + random())).toFixed(4)));
  return [...numbers, +(numbers[0] - numbers[1] / 2 + 150 * (random() - random()) > 50)];
}

/** The two kinds of table that are slow at fan-in 4. */
const FAMILIES: Record<string, (random: () => number) => (string | number)[]> = {
  'random labels over levels and small integers': (random) => [
    ...[3, 4, 5, 6, 8, 10].map((values) => Math.floor(values * random())),
    ...[2, 3].map((levels) => 'abc'[Math.floor(levels * random())]),
    +(random() < 0.5),
  ],
  'a column is a rounded sum of two others': (random) => {
    const row = noisyRow(random, 4);
    return [(row[0] + row[1]).toFixed(2), ...row];
  },
  'a column is their sum in doubles': (random) => {
    const row = noisyRow(random, 4);
    return [row[0] + row[1], ...row];
  },
};

export function optima(bench: Bench): void {
  const model = join(bench.scratch, 'rule.json');
  let wrong = 0;
  printHead('table', 'fan-in', 'fewest errors', 'found', 'by predict', 'status', 'seconds');
  for (const [name, counts] of Object.entries(OPTIMA)) {
    const path = tablePath(bench, name);
    const answers = readRows(path).map((row) => Object.values(row).at(-1));
    counts.forEach((count, at) => {
      const { loss, status, seconds } = fitted(path, ...ruleOptions(at + 2, 1), '--out', model);
      const predictions = rowsOf(halfspace('predict', model, path));
      const errors = answers.filter((answer, row) => predictions[row].prediction !== answer).length;
      wrong += +(loss !== count || errors !== count || status !== 'optimal');
      printRow(name, at + 2, count, loss, errors, status, seconds.toFixed(2));
    });
  }
  check('optima not reproduced', wrong, 'at most', 0);
}

export function speed(bench: Bench): void {
  const peer = join(bench.scratch, 'reference');
  output('g++', '-O2', '-o', peer, join(bench.folder, 'peers', 'exact_reference.cpp'));
  printHead('table', 'fan-in', 'brute force, s', 'halfspace, s', 'times faster');
  const races = Object.entries(RACES).map(([name, fanIn]) => {
    const path = tablePath(bench, name);
    const theirs = Number(output(peer, path, fanIn).split(',')[1]);
    const ours = median(Array.from({ length: REPEATS }, () => ruleSeconds(path, fanIn, 1)));
    printRow(name, fanIn, theirs.toFixed(1), ours.toFixed(3), Math.round(theirs / ours));
    return { theirs, ours };
  });
  const ratios = speedUps(bench, 'rule, against brute force in C++', races);
  check('times faster, geometric mean', geometricMean(ratios), 'at least', 250);
}

/** Two fits at once, each on one thread, show how much a second core of this machine can give. */
export async function threads(bench: Bench): Promise<void> {
  const path = tablePath(bench, 'ionosphere');
  const words = [COMMAND, 'fit', path, '--json', ...ruleOptions(4, 1).map(String)];
  const start = async (): Promise<number> =>
    JSON.parse((await promisify(execFile)(process.execPath, words)).stdout).seconds;
  const runs: number[][] = [];
  while (runs.length < 5)
    runs.push([
      ruleSeconds(path, 4, 1),
      ruleSeconds(path, 4, 2),
      average(await Promise.all([start(), start()])),
    ]);
  const [one, two, both] = [0, 1, 2].map((at) => median(runs.map((run) => run[at])));
  printHead('one thread, s', 'two threads, s', 'times faster', 'two processes, s');
  printRow(...[one, two, one / two, both].map((figure) => figure.toFixed(2)));
  check('two threads against one', one / two, 'at least', 1.8);
}

export function proofs(bench: Bench): void {
  printHead('table', 'fan-in', 'fewest errors', 'status', 'seconds');
  const unproven = Object.entries(REACHES).filter(([name, fanIn]) => {
    const { loss, status, seconds } = fitted(tablePath(bench, name), ...ruleOptions(fanIn, 2));
    printRow(name, fanIn, loss, status, seconds.toFixed(2));
    return status !== 'optimal';
  });
  check('not proven within the default time limit', unproven.length, 'at most', 0);
}

export function families(bench: Bench): void {
  printHead('table', 'rows', 'errors', 'bound', 'status', 'seconds');
  for (const [name, draw] of Object.entries(FAMILIES)) {
    for (const rows of [300, 1000]) {
      const result = fitted(generate(bench, rows, draw), ...ruleOptions(4, 2), '--time-limit', 20);
      const { loss, lowerBound, status, stopped, seconds } = result;
      printRow(name, rows, loss, lowerBound, stopped ?? status, seconds.toFixed(2));
    }
  }
}

export function rows(bench: Bench): void {
  printHead('rows', 'fan-in', 'errors', 'status', 'seconds', 'MB');
  for (const count of [1e4, 1e5, 1e6]) {
    const path = generate(bench, count, (random) => noisyRow(random, 4));
    for (const fanIn of [2, 3]) {
      const { loss, status, seconds, megabytes } = measured<FitResult>('fit', path, ...ruleOptions(fanIn, 1));
      printRow(count.toLocaleString('en'), fanIn, loss, status, seconds.toFixed(2), Math.round(megabytes));
    }
  }
}

export function gap(bench: Bench): void {
  const { loss, lowerBound, rules, seconds } = fitted(tablePath(bench, 'pima'), '--bound', 4, '--gap', 0.002);
  printHead('table', 'log loss', 'lower bound', 'rules', 'seconds');
  printRow('pima', loss.toFixed(4), lowerBound.toFixed(4), rules, seconds.toFixed(2));
  check('gap at total weight 4', loss - lowerBound, 'at most', 0.002);
}
