import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rankValues, tallyValues } from '../../../src/core/numeric/ranks.js';
import { runs } from '../../property.js';

const number = fc.oneof(fc.double(), fc.integer({ min: -3, max: 3 }), fc.constantFrom(-0, NaN, Infinity));
const column = fc.array(number, { maxLength: 300, size: 'max' });
const rising = (values) =>
  [...new Set<number>(values.filter((own) => !Number.isNaN(own)))].sort((a, b) => a - b);

test('each value is ranked by how many distinct ones are smaller', () => {
  const property = fc.property(column, (values) => {
    const { distinct, ranks } = rankValues(Float64Array.of(1, ...values).subarray(1));
    const wanted = rising(values);
    expect([[...distinct], [...ranks]]).toEqual([wanted, values.map((own) => wanted.indexOf(own))]);
  });
  fc.assert(property, runs(50));
});

test('a tally leaves out missing values, and those without weight', () =>
  expect(tallyValues(Float64Array.of(7, 2, NaN, 7, 5), Float64Array.of(1, 2, 4, 8, 0))).toEqual({
    distinct: Float64Array.of(2, 7),
    masses: Float64Array.of(2, 9),
  }));
