import { expect, test } from 'vitest';
import { totalWeight } from '../../src/metrics/loss.js';

test('the sizes of 78 weights of a tenth add up to 7.8', () => {
  const rules = Array.from({ length: 39 }, () => ({ weights: [0.1, -0.1] }));
  expect(totalWeight(rules)).toBe(7.8);
});
