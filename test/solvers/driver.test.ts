/** The driver alone, on a toy solver. */
import { deserialize, serialize } from 'node:v8';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomStream } from '../../src/core/numeric/random.js';
import { Driver } from '../../src/solvers/driver.js';
import { runs } from '../property.js';
import { simulatedRun } from './simulated.js';
import { bruteForce, large, problems, toy } from './toy.js';

const machines = fc.noBias(
  fc.record({ workers: fc.nat(4), tick: fc.constantFrom(0.5, 2, 20), seed: fc.nat() }),
);

function driverFor(problem, { seed = 0, ...machine }: any = {}, solver = toy) {
  const random = randomStream(seed);
  const { run, calls } = simulatedRun(solver, { ...machine, delay: () => Math.floor(4 * random()) });
  return { driver: new Driver(solver, problem, run), run, calls };
}

test('on any threads it finds the optimum that wins the tie, and its bound holds at every reading of the clock', async () => {
  let [shared, informative] = [0, 0];
  const property = fc.asyncProperty(problems, machines, async (problem, machine) => {
    const truth = bruteForce(problem);
    const { driver, run, calls } = driverFor(problem, machine);
    const [bounds, { now }] = [[] as number[], run];
    Object.assign(run, { now: () => (bounds.push(driver.bound ?? Infinity), now()) });
    await driver.advance();
    expect([driver.finished, driver.incumbent, driver.bound]).toEqual([true, truth, truth?.weight]);
    expect(Math.max(...bounds)).toBeLessThanOrEqual(truth?.weight ?? Infinity);
    expect(bounds).toEqual(bounds.toSorted((a, b) => a - b || 0));
    shared += +calls.some(({ name }) => name === 'toy.expand');
    informative += +bounds.some((bound) => bound > 0 && bound < truth?.weight);
  });
  await fc.assert(property, runs(60));
  expect(Math.min(shared, informative)).toBeGreaterThan(0);
});

test('a snapshot taken at any moment survives serialisation, and another driver finishes from it', async () => {
  const property = fc.asyncProperty(problems, machines, fc.nat(), async (problem, machine, pick) => {
    const { driver, run } = driverFor(problem, machine);
    const [snapshots, { now }] = [[] as Buffer[], run];
    Object.assign(run, { now: () => (snapshots.push(serialize(driver.snapshot)), now()) });
    await driver.advance();
    const { driver: second } = driverFor(problem, machine);
    second.restore(deserialize(snapshots[pick % snapshots.length]));
    await second.advance();
    expect([second.finished, second.incumbent]).toEqual([true, bruteForce(problem)]);
  });
  await fc.assert(property, runs(40));
});

test('under a target it finds the optimum if that is below, and else proves the target', async () => {
  const property = fc.asyncProperty(problems, machines, fc.nat(15), async (problem, machine, target) => {
    const truth = bruteForce(problem);
    const { driver } = driverFor(problem, machine);
    driver.target = target;
    await driver.advance();
    expect(driver.incumbent).toEqual(truth?.weight < target ? truth : undefined);
    expect(driver.bound ?? Infinity).toBeGreaterThanOrEqual(Math.min(target, truth?.weight ?? Infinity));
    expect(driver.bound ?? Infinity).toBeLessThanOrEqual(truth?.weight ?? Infinity);
  });
  await fc.assert(property, runs(40));
});

test('a limit on work starts no worker, and stops at the same place on any clock', async () => {
  const snapshots = [];
  for (const tick of [0, 1, 50]) {
    const { driver, calls } = driverFor(large, { workers: 2, tick });
    await driver.advance({ work: 300 });
    expect([driver.work, driver.finished, calls]).toEqual([300, false, []]);
    snapshots.push(driver.snapshot);
  }
  expect(snapshots.slice(1)).toEqual([snapshots[0], snapshots[0]]);
});

test.each([
  ['the deadline', { deadline: 300 }, {}],
  ['an abort', { signal: AbortSignal.abort() }, {}],
  ['a limit on time', {}, { until: 300 }],
])('%s pauses it with no node lost', async (_, stop, limits) => {
  const { driver, run } = driverFor(large, { workers: 2, ...stop });
  await driver.advance(limits);
  expect([driver.finished, driver.work > 0]).toEqual([false, true]);
  Object.assign(run, { deadline: Infinity, signal: undefined });
  await driver.advance();
  expect(driver.incumbent).toEqual(bruteForce(large));
});

test('a large frontier is handed out in small requests, by falling priority', async () => {
  const [sizes, seen] = [[], []];
  const wide: typeof toy = {
    ...toy,
    root: () => [{ bound: 0, priority: -1 }],
    start: () => ({
      expand(nodes) {
        sizes.push(nodes.length);
        const open = [...nodes];
        const { priority } = open.pop();
        seen.push(priority);
        if (priority < 0) for (let at = 0; at < 600; at++) open.push({ bound: 0, priority: (7 * at) % 600 });
        return { open, work: 1 };
      },
    }),
  };
  await driverFor(large, { tick: 0 }, wide).driver.advance();
  expect([Math.max(...sizes), seen]).toEqual([256, [-1, ...[...Array(600).keys()].reverse()]]);
});

test('progress comes about ten times a second', async () => {
  const { driver, run } = driverFor(large);
  const times: number[] = [];
  await driver.advance({ onProgress: () => times.push(run.now()) });
  const gaps = times.slice(1).map((time, at) => time - times[at]);
  expect([gaps.length > 3, gaps.filter((gap) => gap < 100 || gap > 150)]).toEqual([true, []]);
});

test('a node that waits is expanded alone, once all others are closed', async () => {
  const seen = [];
  const staged: typeof toy = {
    ...toy,
    root: (problem) => [{ bound: 0, priority: -1, waits: true }, ...toy.root(problem)],
    start(problem) {
      const subtree = toy.start(problem);
      return {
        expand(nodes, incumbent, budget) {
          if (!nodes.some(({ waits }) => waits)) return subtree.expand(nodes, incumbent, budget);
          seen.push({ open: driver.open.length, incumbent });
          return { open: [], work: 1 };
        },
      };
    },
  };
  const { driver } = driverFor(large, { workers: 3 }, staged);
  await driver.advance();
  expect(seen).toEqual([{ open: 1, incumbent: bruteForce(large) }]);
});

test.each(['toy.assign', 'toy.expand'])(
  'a failure of %s fails the search, and leaves it open',
  async (failing) => {
    const { driver, run } = driverFor(large, { workers: 1 });
    const [worker] = run.pool.workers;
    const { call } = worker;
    worker.call = (task, input) =>
      task.name === failing ? Promise.reject(new Error('out of memory')) : call(task, input);
    await expect(driver.advance()).rejects.toThrow('out of memory');
    expect([driver.finished, driver.bound < bruteForce(large).weight]).toEqual([false, true]);
  },
);
