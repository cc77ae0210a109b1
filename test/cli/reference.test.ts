import { expect, test } from 'vitest';
import { stalePages } from '../../scripts/reference.js';

test('the docs list the options as they are declared (npm run docs rewrites them)', async () => {
  expect((await stalePages()).map(({ path }) => path)).toEqual([]);
});
