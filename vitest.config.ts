import { defineConfig } from 'vitest/config';

/** What needs a browser, Slurm or a database, and what searches or simulates at length: `npm run test:slow`. */
const SLOW = [
  'test/**/*.slow.test.ts',
  'test/cli/{hardness,lab,models,shipping,theory}.test.ts',
  'test/docs/examples.test.ts',
  'test/export/{agree,pandas,programs}.test.ts',
  'test/lab/dynamics/dynamics.test.ts',
  'test/lab/machines/exact.test.ts',
  'test/lab/paper/reproduce.test.ts',
  'test/lab/sweep/{capacity,physics,slurm,statistics}.test.ts',
  'test/lab/theory/theory.test.ts',
  'test/learners/network/fit.test.ts',
  'test/learners/simplest/choice.test.ts',
  'test/report/{figures,report}.test.ts',
  'test/web/{consumer,fit,lab}.test.ts',
];

/** Costly property tests. `npm test` runs a quarter of their cases, and the slow suite all. */
const SAMPLED = [
  'test/data/formats/formats.test.ts',
  'test/learners/scorecard/{card,proof}.test.ts',
  'test/solvers/halfspace/{best,bounds,cells,constraints}.test.ts',
  'test/solvers/{checklist,scorecard}/search.test.ts',
  'test/solvers/checklist/bounds.test.ts',
];

/** These replace a module, so each needs a process of its own. The other quick tests load the library once. */
const MOCKING = ['test/learners/contract.test.ts'];

const projects = [
  {
    name: 'quick',
    include: ['test/**/*.test.ts'],
    exclude: [...SLOW, ...SAMPLED, ...MOCKING],
    isolate: false,
  },
  {
    name: 'sampled',
    include: SAMPLED,
    isolate: false,
    env: { PROPERTY_RUNS: process.env.PROPERTY_RUNS ?? '0.25' },
  },
  { name: 'mocking', include: MOCKING },
  { name: 'slow', include: [...SLOW, ...SAMPLED] },
];

export default defineConfig({
  test: {
    // By default vitest leaves one core idle, which on two cores doubles the time.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 300_000,
    projects: projects.map((test) => ({ extends: true, test })),
  },
});
