/** Runs the benchmarks that docs/internals/benchmarks.md describes. */
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { accuracy, simplest } from './accuracy.js';
import { checklistProofs, checklists, points } from './cards.js';
import { evaluation } from './evaluation.js';
import { graphs, growth } from './hardness.js';
import { learners, reach, sweep, teacher } from './lab.js';
import { plot } from './plot.js';
import { families, gap, optima, proofs, rows, speed, threads } from './proofs.js';
import { reading } from './reading.js';
import { kills, split } from './resume.js';
import { million, scale, tables } from './scale.js';
import { scorecardAccuracy, scorecardGaps, scorecardReach, scorecardSpeed } from './scorecard.js';
import { paper, theory } from './theory.js';
import type { Bench } from './tools.js';
import { large, xgboost } from './xgboost.js';

const benchmarks: Record<string, (bench: Bench) => void | Promise<void>> = {
  optima,
  speed,
  threads,
  proofs,
  families,
  rows,
  gap,
  tables,
  scale,
  million,
  evaluation,
  default: simplest,
  xgboost,
  large,
  accuracy,
  checklists,
  'checklist-proofs': checklistProofs,
  points,
  'scorecard-speed': scorecardSpeed,
  'scorecard-reach': scorecardReach,
  'scorecard-gaps': scorecardGaps,
  'scorecard-accuracy': scorecardAccuracy,
  kills,
  split,
  reading,
  reach,
  learners,
  teacher,
  sweep,
  theory,
  paper,
  graphs,
  growth,
  plot,
};

const [given = '', ...names] = process.argv.slice(2);
const folder = resolve(process.env.INIT_CWD ?? '', given);
if (!existsSync(join(folder, 'data')) || !names.every((name) => Object.hasOwn(benchmarks, name))) {
  console.error(`Usage: npm run bench -- FOLDER [${Object.keys(benchmarks).join(' ')}]`);
  console.error('FOLDER holds data/ and peers/, as docs/internals/benchmarks.md describes.');
  process.exit(2);
}

console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}`);
const scratch = mkdtempSync(join(tmpdir(), 'halfspace-bench-'));
const bench: Bench = { folder, scratch, races: new Map() };
try {
  for (const name of names.length > 0 ? names : Object.keys(benchmarks)) {
    console.log(`\n## ${name}`);
    await benchmarks[name](bench);
  }
} finally {
  rmSync(scratch, { recursive: true });
}
