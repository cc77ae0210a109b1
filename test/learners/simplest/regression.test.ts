/** The two regressions behind the default. The oracle is the condition for an optimum: a gradient of 0, summed row by row. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Histograms, partitionRows } from '../../../src/learners/simplest/histograms.js';
import { fitLinear, prepareDesign } from '../../../src/learners/simplest/linear.js';
import { Moments } from '../../../src/learners/simplest/moments.js';
import { Subset } from '../../../src/learners/simplest/subset.js';
import { finishSteps } from '../../../src/runtime/steps.js';
import { runs, stream } from '../../property.js';

const sum = (length, of) => Array.from({ length }, (_, at) => of(at)).reduce((a, b) => a + b, 0);

test('after every step, a subset has the ridge weights of its items, and keeps their signs', () => {
  const inputs = [fc.nat(), fc.integer({ min: 1, max: 3 }), fc.constantFrom(0, 1, -1)] as const;
  const property = fc.property(...inputs, (seed, scores, wanted) => {
    const [random, rows, ridge, sign] = [stream(seed), 60, 0.7, scores > 1 ? 0 : wanted];
    const columns = [0, 1, 2].map((input) => ({
      input,
      bins: new Int32Array(rows).map(() => 5 * random()),
      size: 5,
      isOrdered: input < 2,
    }));
    const items = columns.flatMap((_, column) =>
      [1, 2, 3, 4].map((bin) => ({ column, bin, sign: column === 0 ? sign : 0 })),
    );
    const ticks = (item, row) => {
      const { column, bin } = items[item];
      return +(column < 2 ? columns[column].bins[row] >= bin : columns[column].bins[row] === bin);
    };
    const all = new Float64Array(rows).map(() => 1 + random());
    const folds = [0, 1].map((fold) => Int32Array.from(all.keys()).filter((row) => row % 4 === fold));
    const weights = all.map((weight, row) => (row % 4 === 1 ? 0 : weight));
    const partition = partitionRows(all, folds);
    const histograms = [columns.slice(0, 1), columns.slice(1)].map((own) => new Histograms(own, partition));
    const values = Array.from({ length: scores }, () =>
      weights.map((_, row) => columns[0].bins[row] / 3 + 3 * random()),
    );
    const subset = new Subset(
      new Moments({ columns, items, histograms } as any, { values, weights, ridge, heldOut: 1 }),
      0,
    );
    for (let step = 0; step < 10 && subset.grow(); step++) {
      const fit = subset.fit;
      expect(new Set(fit.items).size).toBe(fit.items.length);
      fit.weights.forEach((own, s) => {
        const residual = (row) =>
          weights[row] *
          (values[s][row] - fit.intercept[s] - sum(own.length, (at) => own[at] * ticks(fit.items[at], row)));
        expect(sum(rows, residual)).toBeCloseTo(0, 8);
        fit.items.forEach((item, at) => {
          expect(sum(rows, (row) => residual(row) * ticks(item, row))).toBeCloseTo(ridge * own[at], 8);
          expect(items[item].sign * own[at] + 0).toBeGreaterThanOrEqual(0);
        });
      });
    }
    expect(subset.items.length).toBeGreaterThan(0);
  });
  fc.assert(property, runs(40));
});

test.each(['squared', 'logistic', 'softmax'] as const)(
  'the baseline under the %s loss leaves no residual along an input, and ignores rows of weight zero',
  (kind) => {
    const [random, rows] = [stream(3), 3000];
    const numbers = new Float64Array(rows).map(() => 1e6 + 1e3 * random());
    const codes = new Int32Array(rows).map(() => 3 * random());
    const design = finishSteps(
      prepareDesign(
        [
          { type: 'number', name: 'x', values: numbers },
          { type: 'category', name: 'c', levels: ['a', 'b', 'c'], codes },
        ],
        new Float64Array(rows).fill(1),
      ),
    );
    const standard = numbers.map((value) => (value - 1e6 - 500) / 289);
    const signal = standard.map((value, row) => value + +(codes[row] === 1) + 4 * (random() - 0.5));
    const labels = signal.map((value) => +(value > 0) + +(kind === 'softmax' && value > 1));
    const targets = {
      squared: [signal],
      logistic: [labels],
      softmax: [0, 1, 2].map((label) => labels.map((own) => +(own === label))),
    }[kind];
    const weights = new Float64Array(rows).map((_, row) => row % 3);
    const fitted = (own) => finishSteps(fitLinear(design, { kind, shares: weights, targets: own }, weights));
    const scores = fitted(targets);
    const predicted = (s, row) =>
      kind === 'squared'
        ? scores[s][row]
        : Math.exp(scores[s][row]) /
          (+(kind === 'logistic') + sum(scores.length, (at) => Math.exp(scores[at][row])));
    for (const [s, target] of targets.entries()) {
      for (const input of [standard, ...[0, 1, 2].map((code) => codes.map((own) => +(own === code)))]) {
        const slope = sum(rows, (row) => weights[row] * input[row] * (target[row] - predicted(s, row)));
        expect(Math.abs(slope) / rows).toBeLessThan(0.005);
      }
    }
    const spoiled = targets.map((own) =>
      own.map((value, row) => (weights[row] || row === 0 ? value : own[0])),
    );
    expect(fitted(spoiled)).toEqual(scores);
  },
);
