/** The kernel's passes against plain twins, on lengths around those of a word and of a chunk. */
import { expect, test } from 'vitest';
import {
  addMarked,
  binValues,
  compareSums,
  listMarked,
  settleMarks,
  sumColumns,
  sumMarked,
  surveyMarked,
} from '../../../src/core/numeric/chunks.js';
import { stream } from '../../property.js';

const where = (flags) => [...flags.keys()].filter((row) => flags[row]);

test.each([1, 63, 64, 2048, 4101])('marks and sums of %i rows', (rows) => {
  const random = stream(rows);
  const column = () =>
    new Float64Array(rows).map(() => (random() < 0.1 ? NaN : Math.round(20 * random()) / 10));
  const [xs, ys, weights] = [column(), column(), new Float64Array(rows).map(random)];
  const terms = { coefficients: [0.3, -1], factors: [xs, ys] };
  const sums = xs.map((x, row) => 0 + 0.3 * x - ys[row]);
  expect(sumColumns(new Float64Array(rows), terms)).toEqual(sums);

  const { marks, doubts } = compareSums(terms, rows, {
    threshold: -0.7,
    onMissing: true,
    share: 0.101,
    tiny: 0,
  });
  let fires = Array.from(sums, (sum) => !(sum < -0.7));
  expect(listMarked(marks)).toEqual(where(fires));
  expect(listMarked(doubts)).toEqual(
    where(sums.map((sum, row) => +(Math.abs(sum + 0.7) <= 0.101 * (0.3 * xs[row] + ys[row] + 0.7)))),
  );
  for (const [negated, settles] of [
    [true, false],
    [false, true],
    [true, true],
    [false, false],
  ]) {
    const codes = new Int32Array(rows).map(() => (random() < 0.2 === (negated !== settles) ? 7 : 70_007));
    settleMarks(marks, codes, 7, negated, settles);
    fires = fires.map((own, row) => (((codes[row] === 7) !== negated) === settles ? settles : own));
    expect(listMarked(marks)).toEqual(where(fires));
  }

  const isDoubtful = new Set(listMarked(doubts));
  expect(addMarked(weights.slice(), [0.1, 2], [marks, doubts])).toEqual(
    weights.map((own, row) => own + 0.1 * +fires[row] + 2 * +isDoubtful.has(row)),
  );
  expect([...sumMarked(weights, [marks])]).toEqual([
    where(fires).reduce((sum, row) => sum + weights[row], 0),
  ]);
  const present = [...sums].filter((sum, row) => fires[row] && !Number.isNaN(sum));
  expect(surveyMarked(sums, marks)).toEqual({
    least: Math.min(...present),
    greatest: Math.max(...present),
    rows: where(fires).length,
    missing: where(fires).length - present.length,
  });
});

test.each([0, 1, 3, 4, 2047, 2048, 5000])(
  "among %i cuts, a value's bin is the number at or below it",
  (count) => {
    const random = stream(count);
    const cuts = Array.from({ length: count }, (_, at) => at - 1);
    const values = Float64Array.of(
      NaN,
      Infinity,
      -Infinity,
      -0,
      ...Array.from({ length: 301 }, () => Math.round(2 * count * random()) / 2 - 2),
    );
    expect([...binValues(values, cuts, -5)]).toEqual(
      Array.from(values, (own) => (Number.isNaN(own) ? -5 : cuts.filter((cut) => cut <= own).length)),
    );
  },
);
