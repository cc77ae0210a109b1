/** The total weight of Construct and of a tight proof, where the target has a unit. */
import { expect, test } from 'vitest';
import { fit } from '../../src/index.js';
import { planted } from '../tables.js';

const prices = (unit, base = 0) => planted(60, ({ a, b }) => unit * (base + 2 * +(a > 50) + +(b > 30)));

test.each([1e-3, 1e4])('the default suits a target in units of %d', async (unit) => {
  for (const options of [{ method: 'construct', steps: 20 } as const, { gap: 0.01 * unit ** 2 }]) {
    const { model, notes } = await fit(prices(unit, 1), { fanIn: 1, ...options });
    expect(model.training.quality['r2']).toBeGreaterThan(0.85);
    expect(notes.join()).not.toContain('bound');
  }
});

test('a bound that cannot reach the target, and too few steps, are pointed out', async () => {
  const options = { fanIn: 1, method: 'construct', steps: 3 } as const;
  expect((await fit(prices(100), { ...options, bound: 2 })).notes[0]).toMatch(/^`bound: 2` is small for "y"/);
  expect((await fit(prices(1, 1000), options)).notes.join()).toContain('worse than a constant');
});

test('Construct tells its progress from the start, and the loss of each step', async () => {
  const told = [];
  const onProgress = (progress) => told.push(progress);
  const { loss } = await fit(prices(1), { fanIn: 1, method: 'construct', steps: 4, onProgress });
  expect(told.map(({ fraction }) => fraction)).toEqual([0, 0.25, 0.5, 0.75, 1]);
  expect(told.at(-1).loss).toBeCloseTo(loss, 10);
});
