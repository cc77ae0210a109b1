/** Saving, resuming and splitting, on the toy solver and a checkpoint in memory. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomStream } from '../../src/core/numeric/random.js';
import { Driver } from '../../src/solvers/driver.js';
import { searchPart } from '../../src/solvers/part.js';
import { ResumableDriver, savingInTime } from '../../src/solvers/resumable.js';
import { runs } from '../property.js';
import { simulatedRun } from './simulated.js';
import { bruteForce, large, problems, toy } from './toy.js';

/** A driver whose checkpoint starts from `saved`, and lists the states that it is given. */
function resumed(problem, saved?, { jobs, parts = { read() {} }, solver = toy, ...machine }: any = {}) {
  const states: any[] = [];
  const save = (state) => states.push(structuredClone(state));
  const checkpoint = {
    jobs,
    earliestStop: Infinity,
    catchUpTime: 0,
    open: () => ({ saved, save, parts: () => parts }),
  };
  const { run } = simulatedRun(solver, { tick: 20, ...machine, checkpoint });
  const driver = new ResumableDriver(solver, problem, run);
  return { driver, memo: driver.resume(() => states.length), states, run, checkpoint };
}

test('every state that is saved, in a pass or not, leads to the optimum', async () => {
  const passes = fc.array(fc.record({ target: fc.nat(12), restores: fc.boolean() }), { maxLength: 3 });
  const property = fc.asyncProperty(
    problems,
    passes,
    fc.nat(2),
    fc.nat(),
    async (problem, plan, workers, pick) => {
      const { driver, states, run } = resumed(problem, undefined, { workers, tick: 40 });
      for (const { target, restores } of plan) {
        if (restores && workers + problem.holds === 0) driver.restore({ open: driver.open.slice(1) });
        driver.target = target;
        await driver.advance();
        driver.endPass();
        await driver.advance({ until: run.now() });
      }
      driver.target = 0;
      await driver.advance();
      driver.close();
      const at = pick % states.length;
      const second = resumed(problem, states[at], { tick: 1 });
      await second.driver.advance();
      expect([second.driver.incumbent, second.driver.bound, second.memo]).toEqual([
        bruteForce(problem),
        bruteForce(problem)?.weight,
        at,
      ]);
    },
  );
  await fc.assert(property, runs(30));
});

test('runs with no time at all add up to the search, and repeat nothing', async () => {
  const { driver: alone } = resumed(large, undefined, { tick: 0 });
  await alone.advance();
  let [state, count] = [undefined, 0];
  for (; state?.open.length !== 0; count++) {
    const { driver, states } = resumed(large, state, { tick: 0.5, deadline: 0 });
    await driver.advance({ until: 0 });
    driver.close();
    expect(driver.work).toBeGreaterThan(state?.work ?? 0);
    state = states.at(-1);
  }
  expect([count > 3, state.incumbent]).toEqual([true, bruteForce(large)]);
  expect(state.work).toBeLessThan(1.01 * alone.work);
});

test('saves come within a second at first, then within a tenth of the time so far, and at most a minute apart', () => {
  let time = 0;
  const times = [0];
  const saveIfDue = savingInTime({ now: () => time } as any, () => times.push(time));
  for (; time < 3.6e6; time += 100) saveIfDue();
  const late = times.slice(1).filter((next, at) => next - times[at] > Math.max(next / 10, 1000));
  expect([late, times.at(-1) - times.at(-2), times.length < 150]).toEqual([[], 60_000, true]);
});

/** Each step counts as much work, so that a small search outlasts what is done before a split. */
const costly: typeof toy = {
  ...toy,
  start(problem) {
    const subtree = toy.start(problem);
    return {
      expand(nodes, incumbent, budget) {
        const isSpent = (work) => budget.isSpent(2e7 * work);
        const expansion = subtree.expand(nodes, incumbent, { ...budget, isSpent });
        return { ...expansion, work: 2e7 * expansion.work };
      },
    };
  },
};

/** Tasks that run one after the other. Some are lost at once, and some on their way. */
function cluster(problem, random: () => number) {
  const told: unknown[] = [];
  const others = { tell: (solution) => told.push(solution), hear: () => told };
  const slurm = {
    split: undefined,
    sizes: [] as number[],
    read: () => structuredClone(slurm.split),
    write(_, split) {
      slurm.split = structuredClone(split);
      slurm.sizes.push(split.parts.length);
    },
    areQueued: () => Promise.resolve(false),
    async run() {
      for (const [at, part] of slurm.split.parts.entries()) {
        const fate = random();
        if (fate < 0.2) continue;
        const { run } = simulatedRun(costly, { tick: 5, deadline: fate < 0.5 ? 0 : Infinity });
        const driver = new Driver(costly, problem, run);
        driver.adopt(part);
        await searchPart(driver, run, others, (state) => (slurm.split.parts[at] = state));
      }
    },
  };
  return slurm;
}

test('split among tasks of which some are lost, it finds the optimum that wins the tie', async () => {
  let splitTwice = 0;
  const property = fc.asyncProperty(
    problems,
    fc.integer({ min: 1, max: 5 }),
    fc.nat(),
    async (problem, jobs, seed) => {
      const parts = cluster(problem, randomStream(seed));
      const { driver } = resumed(problem, undefined, { jobs, parts, solver: costly, deadline: 0 });
      await driver.advance({ until: 0 });
      const truth = bruteForce(problem);
      expect([driver.finished, driver.incumbent, driver.bound]).toEqual([true, truth, truth?.weight]);
      expect(Math.max(...parts.sizes)).toBeLessThanOrEqual(jobs);
      splitTwice += +(parts.sizes.length > 1);
    },
  );
  await fc.assert(property, runs(40));
  expect(splitTwice).toBeGreaterThan(0);
});

test('while one part is out, the search is open, and a local run finishes that part', async () => {
  const fates = [0, 1, 1, 1];
  const slurm = cluster(large, () => fates.shift());
  const run = async () => {
    await slurm.run();
    Object.assign(first.checkpoint, { isQueued: true });
  };
  const first = resumed(large, undefined, { jobs: 4, parts: { ...slurm, run }, solver: costly });
  await first.driver.advance();
  expect([first.driver.finished, first.driver.bound < bruteForce(large).weight]).toEqual([false, true]);

  const { driver } = resumed(large, first.states[0], { parts: slurm, solver: costly, tick: 1 });
  expect(driver.open.length).toBeLessThanOrEqual(slurm.split.parts[0].open.length);
  await driver.advance();
  expect(driver.incumbent).toEqual(bruteForce(large));
});

test('a part takes over a better solution that another has told, and tells its own', async () => {
  const search = async (heard) => {
    const { run } = simulatedRun(toy);
    const [driver, told] = [new Driver(toy, large, run), []];
    await searchPart(driver, run, { tell: (own) => told.push(own), hear: () => heard }, () => {});
    return { work: driver.work, told };
  };
  const alone = await search([]);
  const helped = await search(alone.told.slice(-1));
  expect([alone.told.at(-1), helped.told, helped.work < alone.work]).toEqual([bruteForce(large), [], true]);
});
