/** The time and memory of `fit` with no options: on every table, and as a table grows tenfold. */
import { readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { FitResult } from 'halfspace';
import Papa from 'papaparse';
import { randomStream } from '../src/numeric/random.js';
import { check, measured, printHead, printRow, readRows, tablePath, type Bench, type Row } from './tools.js';

const GROWTH = 10;

/** The work of a step grows with the cells, and this much more is put down to caches and noise. */
const SLACK = 1.25;

export function tables(bench: Bench): void {
  printHead('table', 'rows', 'rules', 'training loss', 'lower bound', 'seconds', 'MB');
  const files = readdirSync(join(bench.folder, 'data')).filter((file) => file.endsWith('.csv'));
  const peaks = files.map((file) => {
    const name = basename(file, '.csv');
    const { rows, rules, loss, lowerBound, seconds, megabytes } = measured<FitResult>(
      'fit',
      tablePath(bench, name),
    );
    printRow(
      name,
      rows,
      rules,
      loss.toPrecision(3),
      lowerBound.toPrecision(3),
      seconds.toFixed(1),
      Math.round(megabytes),
    );
    return megabytes;
  });
  check('peak memory, MB', Math.max(...peaks), 'at most', 1000);
}

/** 5,000 rows of uniform columns. The first ten decide the label, through five kinked effects of pairs. */
function wideTable(columns: number): Row[] {
  const random = randomStream(columns);
  return Array.from({ length: 5000 }, () => {
    const x = Array.from({ length: columns }, () => 2 * random() - 1);
    const score = [0, 2, 4, 6, 8].reduce((sum, i) => sum + Math.max(x[i] + x[i + 1], 0), -1.7);
    const y = +(random() < 1 / (1 + Math.exp(-2 * score)));
    return { ...Object.fromEntries(x.map((value, i) => [`x${i}`, value.toFixed(3)])), y: String(y) };
  });
}

export function scale(bench: Bench): void {
  const adult = readRows(tablePath(bench, 'adult'));
  const pairs = {
    rows: [adult, Array.from({ length: GROWTH }, () => adult).flat()],
    columns: [wideTable(50), wideTable(50 * GROWTH)],
  };
  for (const [name, pair] of Object.entries(pairs)) {
    printHead('rows', 'columns', 'rules', 'seconds', 'MB');
    const [small, large] = pair.map((rows) => {
      const path = join(bench.scratch, 'table.csv');
      writeFileSync(path, Papa.unparse(rows));
      const run = measured<FitResult>('fit', path, '--threads', 1);
      printRow(
        run.rows,
        Object.keys(rows[0]).length - 1,
        run.rules,
        run.seconds.toFixed(1),
        Math.round(run.megabytes),
      );
      return run;
    });
    // Copies of a row let validation ask for more rules, and each rule is a pass over the table.
    const work = GROWTH * Math.max(large.rules / small.rules, 1);
    check(`time over work at ten times the ${name}`, large.seconds / small.seconds / work, 'at most', SLACK);
    check(`memory at ten times the ${name}`, large.megabytes / small.megabytes, 'at most', GROWTH);
  }
}
