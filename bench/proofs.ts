/** The exact search: its answers, its speed against brute force and on two threads, and the gap that it closes. */
import { join } from 'node:path';
import { check, fitted, geometricMean, halfspace, median, output, printHead, printRow } from './tools.js';
import { readRows, rowsOf, tablePath, type Bench } from './tools.js';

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

const REPEATS = 7;

function ruleSeconds(path: string, fanIn: number, count: number): number {
  return fitted(path, '--model', 'rule', '--fan-in', fanIn, '--threads', count).seconds;
}

export function optima(bench: Bench): void {
  const model = join(bench.scratch, 'rule.json');
  let wrong = 0;
  printHead('table', 'fan-in', 'fewest errors', 'found', 'by predict', 'status', 'seconds');
  for (const [name, counts] of Object.entries(OPTIMA)) {
    const path = tablePath(bench, name);
    const answers = readRows(path).map((row) => Object.values(row).at(-1));
    counts.forEach((count, at) => {
      const { loss, status, seconds } = fitted(
        path,
        '--model',
        'rule',
        '--fan-in',
        at + 2,
        '--threads',
        1,
        '--out',
        model,
      );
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
  const ratios = Object.entries(RACES).map(([name, fanIn]) => {
    const path = tablePath(bench, name);
    const theirs = Number(output(peer, path, fanIn).split(',')[1]);
    const ours = median(Array.from({ length: REPEATS }, () => ruleSeconds(path, fanIn, 1)));
    printRow(name, fanIn, theirs.toFixed(1), ours.toFixed(3), Math.round(theirs / ours));
    return theirs / ours;
  });
  check('times faster, geometric mean', geometricMean(ratios), 'at least', 100);
}

export function threads(bench: Bench): void {
  printHead('table', 'fan-in', 'one thread, s', 'two threads, s', 'times faster');
  const [short, long] = ['phoneme', 'breast-cancer'].map((name) => {
    const runs = Array.from({ length: name === 'phoneme' ? REPEATS : 3 }, () =>
      [1, 2].map((count) => ruleSeconds(tablePath(bench, name), 4, count)),
    );
    const [one, two] = [0, 1].map((at) => median(runs.map((run) => run[at])));
    printRow(name, 4, one.toFixed(2), two.toFixed(2), (one / two).toFixed(2));
    return one / two;
  });
  check('two threads against one on phoneme', short, 'at least', 1.5);
  check('two threads against one on breast-cancer', long, 'at least', 1.5);
}

export function gap(bench: Bench): void {
  const { loss, lowerBound, rules, seconds } = fitted(tablePath(bench, 'pima'), '--bound', 4, '--gap', 0.002);
  printHead('table', 'log loss', 'lower bound', 'rules', 'seconds');
  printRow('pima', loss.toFixed(4), lowerBound.toFixed(4), rules, seconds.toFixed(2));
  check('gap at total weight 4', loss - lowerBound, 'at most', 0.002);
}
