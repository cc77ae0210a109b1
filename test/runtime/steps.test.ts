import { afterEach, expect, test, vi } from 'vitest';
import { alongside, repeatProgress, watchSteps } from '../../src/runtime/steps.js';

afterEach(() => vi.restoreAllMocks());

/** The times, of some on a mock clock, at which a listener is told anything. */
function reportTimes(times: number[], open: (listener: (progress) => void) => (time: number) => void) {
  const [clock, seen] = [vi.spyOn(performance, 'now').mockReturnValue(0), []];
  const step = open((progress) => seen.push([performance.now(), progress.phase]));
  for (const time of times) {
    clock.mockReturnValue(time);
    step(time);
  }
  return seen;
}

test('a phase is reported only once it has lasted, and then at intervals', () =>
  expect(reportTimes([10, 190, 210, 300, 420], (listener) => watchSteps('a', listener))).toEqual([
    [210, 'a'],
    [420, 'a'],
  ]));

test('the latest report is repeated after a silence', () => {
  const seen = reportTimes([100, 250, 300, 450, 510], (listener) => {
    const { report, repeat } = repeatProgress(listener, { phase: 'a', fraction: 0 });
    return (time) => (time === 300 ? report({ phase: 'b', fraction: 0 }) : repeat());
  });
  expect(seen).toEqual([
    [250, 'a'],
    [300, 'b'],
    [510, 'b'],
  ]);
});

test("work beside some calls ends with their results, or with one's error", async () => {
  async function drive(calls) {
    const steps = alongside(
      calls,
      (function* () {
        yield;
        return 'own';
      })(),
    );
    for (let step = steps.next(); ; step = steps.next()) {
      if (step.done) return step.value;
      await step.value;
    }
  }
  const late = new Promise((resolve) => setTimeout(resolve, 5, 1));
  expect(await drive([late, Promise.resolve(2)])).toEqual(['own', [1, 2]]);
  await expect(drive([late, Promise.reject(new Error('lost'))])).rejects.toThrow('lost');
});
