/** The default fit on large tables: its CPU time beside XGBoost's, its growth, its silences, and its threads. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { FitResult } from 'halfspace';
import { average } from '../src/core/numeric/sums.js';
import { generated } from './scale.js';
import {
  check,
  COMMAND,
  fitted,
  geometricMean,
  measured,
  median,
  output,
  printHead,
  printRow,
} from './tools.js';
import { tablePath, type Bench } from './tools.js';

const PYTHON = process.env.PEERS_PYTHON;
const PEER = fileURLToPath(new URL('xgboost_seconds.py', import.meta.url));
const INSTALL = `Not measured: XGBoost. Install it, and set PEERS_PYTHON to peers-env/bin/python:
  micromamba create -y -p ./peers-env -c conda-forge python=3.12 pandas scikit-learn "py-xgboost=*=cpu*"`;

/** The program of a fresh process that does for halfspace what `PEER` does for XGBoost. Neither times the loading of code. */
const OURS = `
  import { readFileSync } from 'node:fs';
  import { fit, parseTable } from '${new URL('../dist/index.js', import.meta.url).href}';
  import '${new URL('../dist/learners/simplest/fit.js', import.meta.url).href}';
  const [table, seconds] = [parseTable(readFileSync(process.argv[1])), []];
  while (seconds.length < process.argv[2]) {
    const start = process.cpuUsage();
    await fit(table, { threads: 1 });
    const { user, system } = process.cpuUsage(start);
    seconds.push((user + system) / 1e6);
  }
  console.log(JSON.stringify(seconds));`;

function writeGenerated({ scratch }: Bench, rows: number): string {
  const path = join(scratch, `generated-${rows}.csv`);
  writeFileSync(path, generated(rows, 10));
  return path;
}

/** Each side fits five times in one process, as in a cross-validation, but the million rows only once. */
export function xgboost(bench: Bench): void {
  if (!PYTHON) return console.log(INSTALL);
  const small = ['adult', 'california-housing', 'scores/heloc'].map(
    (name) => [tablePath(bench, name), 5] as const,
  );
  printHead('table', 'XGBoost, CPU s', 'default, CPU s', 'ratio', 'its first fit, CPU s', 'ratio');
  const ratios = [...small, [writeGenerated(bench, 1e6), 1] as const].map(([path, fits]) => {
    const theirs = average(JSON.parse(output(PYTHON, PEER, path, fits)));
    const ours: number[] = JSON.parse(
      output(process.execPath, '--input-type=module', '-e', OURS, path, fits),
    );
    const cells = [average(ours), ours[0]].flatMap((cpu) => [cpu.toFixed(2), (cpu / theirs).toFixed(1)]);
    printRow(basename(path, '.csv'), theirs.toFixed(2), ...cells);
    return { mean: average(ours) / theirs, first: ours[0] / theirs };
  });
  check(
    "CPU time over XGBoost's, geometric mean",
    geometricMean(ratios.map(({ mean }) => mean)),
    'at most',
    4,
  );
  check(
    'the same for the first fit of a process',
    geometricMean(ratios.map(({ first }) => first)),
    'at most',
    4,
  );
}

/** The most seconds for which the command writes no line, from its start to its end. */
async function longestSilence(path: string): Promise<number> {
  const times = [performance.now()];
  const child = spawn(process.execPath, [COMMAND, 'fit', path], { stdio: ['ignore', 'ignore', 'pipe'] });
  child.stderr.on('data', () => times.push(performance.now()));
  await once(child, 'exit');
  times.push(performance.now());
  return Math.max(...times.slice(1).map((time, at) => time - times[at])) / 1000;
}

export async function large(bench: Bench): Promise<void> {
  const [tenth, million] = [1e5, 1e6].map((rows) => writeGenerated(bench, rows));
  printHead('rows', 'rules', 'seconds', 'MB');
  const [small, big] = [tenth, million].map((path) => {
    const run = measured<FitResult>('fit', path);
    printRow(run.rows, run.rules, run.seconds.toFixed(1), Math.round(run.megabytes));
    return run;
  });
  check('peak memory, MB', big.megabytes, 'at most', 600);
  check('time for ten times the rows', big.seconds / small.seconds, 'at most', 11);
  check('longest silence, s', await longestSilence(million), 'at most', 2);

  printHead('table', 'one thread, s', 'two threads, s', 'times faster');
  const [onAdult] = (
    [
      [tablePath(bench, 'adult'), 5],
      [million, 1],
    ] as const
  ).map(([path, runs]) => {
    const [one, two] = [1, 2].map((threads) =>
      median(Array.from({ length: runs }, () => fitted(path, '--threads', threads).seconds)),
    );
    printRow(basename(path, '.csv'), one.toFixed(2), two.toFixed(2), (one / two).toFixed(2));
    return one / two;
  });
  check('two threads on adult, times faster', onAdult, 'at least', 1.6);
}
