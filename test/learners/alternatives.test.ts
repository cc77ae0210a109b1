import { expect, test } from 'vitest';
import { searchAlternatives } from '../../src/learners/alternatives.js';
import { withRun } from '../../src/runtime/run.js';

/** The first search ends at once. Each later one needs some seconds, and then finds a model on these columns. */
function alternatives(seconds, columns) {
  let time = 0;
  const search = async (excluded, { deadline }) => {
    if (excluded.length === 0) return { found: 'best', columns: [0], finished: true };
    const finished = time + 1000 * seconds <= deadline;
    time = Math.min(time + 1000 * seconds, deadline);
    return { found: 'other', columns: finished ? columns : [], finished };
  };
  return withRun({ timeLimit: 9, threads: 1, now: () => time }, (run) => searchAlternatives(search, 3, run));
}

test('only a search that finished can say that nothing beats a constant', async () => {
  expect((await alternatives(1, [])).notes).toEqual([expect.stringContaining('beats a constant')]);
  expect((await alternatives(20, [])).notes).toEqual([expect.stringContaining('was stopped')]);
});

test('a search that has found nothing in its share gets the time that is left', async () => {
  expect((await alternatives(5, [1])).found).toEqual(['best', 'other']);
});
