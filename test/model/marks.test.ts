import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scoreFrame } from '../../src/model/marks.js';
import { scoresOf } from '../../src/model/score.js';
import { runs, stream } from '../property.js';

const short = fc.integer({ min: -6, max: 6 }).map((tenths) => tenths / 10);
const condition = fc.record({
  column: fc.constantFrom('ward', 'x'),
  level: fc.constantFrom('A', 'B', null),
  negated: fc.boolean(),
  join: fc.constantFrom('and' as const, 'or' as const),
});
const term = fc.record({
  column: fc.constantFrom('x', 'y', 'z'),
  coefficient: fc.oneof(short, fc.constantFrom(1, -1)),
});
const rule = fc.record({
  conditions: fc.array(condition, { maxLength: 2 }),
  terms: fc.array(term, { maxLength: 3 }),
  threshold: short,
  firesOnBlank: fc.boolean(),
  weights: fc.tuple(short, short),
});

test("a fit's scorer gives the model's scores to the last bit, also at ties, infinities and missing values", () => {
  const property = fc.property(fc.nat(), fc.array(rule, { maxLength: 4 }), (seed, rules) => {
    const [random, rows] = [stream(seed), 150];
    const cell = () =>
      [NaN, Infinity, -Infinity, 1.7e308, 0.1, 0.2, 0.7, -0.1, 0, 1, 2, 3, -1][Math.floor(13 * random())];
    const numbers = [...'xyz'].map((name) => ({
      type: 'number' as const,
      name,
      values: new Float64Array(rows).map(cell),
    }));
    const codes = new Int32Array(rows).map(() => 3 * random());
    const frame = {
      rows,
      columns: [...numbers, { type: 'category' as const, name: 'ward', levels: ['A', 'B', null], codes }],
    };
    const model = { intercept: [0.1, 0.7], rules };
    expect(scoreFrame(model, frame)).toEqual(scoresOf(model, frame));
  });
  fc.assert(property, runs(150));
});
