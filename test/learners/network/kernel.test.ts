/** Each routine of the network kernel against a plain twin. */
import { describe, expect, test } from 'vitest';
import { allocate, openWorkspace, storeCodes, storeFloats } from '../../../src/learners/network/workspace.js';
import { stream } from '../../property.js';

const ROWS = 1200;
const range = (count) => [...Array(count).keys()];
const sum = (values) => values.reduce((a, b) => a + b, 0);

function setUp(...keys) {
  const space = openWorkspace(ROWS);
  const random = stream(...keys);
  return {
    space,
    kernel: space.kernel,
    random,
    floats: (count, low = -1, high = 1) => range(count).map(() => Math.fround(low + (high - low) * random())),
    codes: (limit) => Uint8Array.from(range(ROWS), () => Math.floor(limit * random())),
    read: (address, count) => [...space.floats.subarray(address / 4, address / 4 + count)],
    bit: (address, index) => (space.bytes[address + (index >> 3)] >> (index & 7)) & 1,
  };
}

const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));

test.each([1, 47, 48, 131])('sums over %i units', (count) => {
  const { space, kernel, random, floats, read, bit } = setUp(count);
  const [units, result] = [allocate(space, (count * ROWS) / 8), allocate(space, 8 * ROWS)];
  for (let at = 0; at < (count * ROWS) / 8; at++) space.bytes[units + at] = 256 * random();
  const fires = (unit, row) => bit(units, unit * ROWS + row);
  const values = floats(ROWS);
  const address = storeFloats(space, values);

  kernel.sumWhere(units, count, address, result, ROWS);
  expect([...space.doubles.subarray(result / 8, result / 8 + count)]).toEqual(
    near(
      range(count).map((unit) => sum(values.filter((_, row) => fires(unit, row)))),
      3,
    ),
  );
  kernel.combine(units, count, address, result, ROWS);
  expect(read(result, ROWS)).toEqual(
    near(
      range(ROWS).map((row) => sum(range(count).map((unit) => values[unit] * fires(unit, row)))),
      4,
    ),
  );
  const [first, spare] = [Math.max(count - 4, 0), allocate(space, 4 * ROWS + 64 * count)];
  kernel.sumOverlaps(units, first, count - first, address, spare, result, count, ROWS);
  for (let own = first; own < count; own++) {
    const [at, shared] = [
      result / 8 + (own - first) * count,
      values.map((value, row) => value * fires(own, row)),
    ];
    const twin = range(own + 1).map((unit) =>
      shared.reduce((total, value, row) => total + value * fires(unit, row), 0),
    );
    expect([...space.doubles.subarray(at, at + own + 1)]).toEqual(near(twin, 3));
  }
  const pairs = storeFloats(
    space,
    values.flatMap((value) => [1, value]),
    2 * ROWS,
  );
  kernel.release(units, 0.3, pairs, ROWS);
  expect(read(pairs, 2 * ROWS)).toEqual(
    values.flatMap((h, row) => [Math.fround(1 + 0.3 * h * fires(0, row)), h]),
  );
});

test('floats that are all 0 or 1 are one plane', () => {
  const { space, kernel, floats, codes, bit } = setUp(3);
  const [flags, bits] = [codes(2), allocate(space, ROWS / 8)];
  expect(kernel.markOnes(storeFloats(space, flags), bits, ROWS)).toBe(1);
  expect(range(ROWS).map((row) => bit(bits, row))).toEqual([...flags]);
  expect(kernel.markOnes(storeFloats(space, [...flags.slice(1), ...floats(1)]), bits, ROWS)).toBe(0);
});

test.each([1, 3, 12])('%i planes round without bias, and count what units share', (count) => {
  const { space, kernel, random, floats, bit } = setUp(count);
  const [UNITS, bytes, scale] = [6, 8 * Math.ceil(ROWS / 64), 2 ** count - 1];
  const [units, planes, spare, sums] = [ROWS * 2, count * bytes, bytes, 64].map((size) =>
    allocate(space, size),
  );
  for (let at = 0; at < ROWS * 2; at++) space.bytes[units + at] = 256 * random();
  const values = floats(ROWS, 0, 0.3).fill(0, 0, 8).fill(1, 8, 16);
  kernel.splitPlanes(storeFloats(space, values), scale, 160, planes, count, ROWS);
  const multiples = range(ROWS).map((row) =>
    sum(range(count).map((at) => bit(planes + at * bytes, row) << at)),
  );
  const errors = multiples.map((own, row) => own - scale * values[row]);
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1);
  expect(Math.abs(sum(errors))).toBeLessThan(2 * Math.sqrt(ROWS));

  space.doubles.fill(1, sums / 8, sums / 8 + 8);
  kernel.countShared(units, UNITS, units + ROWS / 8, planes, count, 0.5, spare, sums, ROWS);
  const shared = (unit) =>
    multiples.filter((_, row) => bit(units, unit * ROWS + row) && bit(units, ROWS + row));
  expect([...space.doubles.subarray(sums / 8, sums / 8 + 8)]).toEqual(
    range(8).map((unit) => 1 + (unit < UNITS ? sum(shared(unit)) / 2 : 0)),
  );
});

test('a summary has the sums of the sizes, curvatures and weighted squares, and the largest curvature', () => {
  const { space, kernel, floats } = setUp(5);
  const weights = floats(ROWS, -1, 2).map((weight) => (weight < 0.1 ? 0 : weight));
  const [gs, hs] = [-1, 0].map((low) =>
    floats(2 * ROWS, low).map((own, at) => own * Math.sign(weights[at % ROWS])),
  );
  const result = allocate(space, 32);
  kernel.summarise(...[gs, hs, weights].map((own) => storeFloats(space, own, own.length)), result, 2, ROWS);
  const squares = gs.map((g, at) => g ** 2 / weights[at % ROWS] || 0);
  expect([...space.doubles.subarray(result / 8, result / 8 + 4)]).toEqual(
    near([sum(gs.map(Math.abs)), sum(hs), sum(squares), Math.max(...hs)], 3),
  );
});

test.each([1, 4, 11])('a triangle of %i rows is solved, and so is its transpose', (size) => {
  const { space, kernel, floats } = setUp(size);
  const STRIDE = 12;
  const cells = floats(size * STRIDE).map((own, at) => own + 3 * +(at % (STRIDE + 1) === 0));
  const [matrix, vector, wanted] = [
    allocate(space, 8 * cells.length),
    allocate(space, 8 * size),
    floats(size),
  ];
  space.doubles.set(cells, matrix / 8);
  const lower = (i, j) => (j <= i ? cells[i * STRIDE + j] : 0);
  for (const [solve, cell] of [
    [kernel.solveLower, lower],
    [kernel.solveUpper, (i, j) => lower(j, i)],
  ] as const) {
    space.doubles.set(wanted, vector / 8);
    solve(matrix, STRIDE, size, vector);
    const x = [...space.doubles.subarray(vector / 8, vector / 8 + size)];
    expect(range(size).map((i) => sum(x.map((own, j) => cell(i, j) * own)))).toEqual(near(wanted, 12));
    expect(kernel.dot(matrix, vector, size)).toBeCloseTo(sum(x.map((own, j) => cells[j] * own)), 12);
  }
});

test('a distance has a limit, and a missing value is at distance 1', () => {
  const { space, kernel, floats, codes, read } = setUp(4);
  const [SIZE, CANDIDATES] = [10, 4];
  const [values, others, before] = [[NaN, ...floats(SIZE - 1, -3, 3)], codes(SIZE), floats(ROWS)];
  const [list, distances] = [allocate(space, 4 * ROWS), storeFloats(space, before)];
  space.integers.set(others, list / 4);
  kernel.addDistances(storeFloats(space, values), SIZE, 2, list, distances, ROWS / CANDIDATES, CANDIDATES);
  const twin = before.map((distance, at) => {
    const apart = Math.abs(values[Math.floor(at / CANDIDATES) % SIZE] - values[others[at]]);
    return Math.fround(distance + (Number.isNaN(apart) ? 1 : Math.min(apart, 2)));
  });
  expect(read(distances, ROWS)).toEqual(twin);
});

test.each([2, 4])('codes of a sum of %i keep its order, and a missing value has its own', (count) => {
  const { space, kernel, floats } = setUp(1);
  const columns = range(count).map(() => floats(ROWS, -3, 3));
  const loadings = [0.5, -0.25, 0.125, 1];
  [columns[0][0], columns[0][1], columns[1][2]] = [1e15, -1e15, NaN];
  const [terms, spare, codes] = [8 * count, 4 * ROWS, ROWS].map((bytes) => allocate(space, bytes));
  columns
    .map((column) => storeFloats(space, column))
    .forEach((address, at) => {
      space.integers[terms / 4 + 2 * at] = address;
      space.floats[terms / 4 + 2 * at + 1] = loadings[at];
    });
  const sums = range(ROWS).map((row) => sum(columns.map((column, at) => loadings[at] * column[row])));
  kernel.project(terms, count, 64, spare, codes, ROWS);
  expect([...space.bytes.subarray(codes, codes + 3)]).toEqual([63, 0, 64]);
  const inOrder = range(ROWS)
    .slice(3)
    .sort((a, b) => sums[a] - sums[b])
    .map((row) => space.bytes[codes + row]);
  expect(inOrder).toEqual(inOrder.toSorted((a, b) => a - b));
  expect(new Set(inOrder).size).toBeGreaterThan(32);
});

test.each([false, true])(
  'a condition shuts rows out, and a range marks the rest (negated: %s)',
  (negated) => {
    const { space, kernel, codes, bit } = setUp(2);
    const [bins, levels] = [codes(255), codes(3)];
    const [kept, bits] = [allocate(space, ROWS), allocate(space, ROWS / 8)];
    kernel.exclude(storeCodes(space, bins), 254, storeCodes(space, levels), 1, negated, kept, ROWS);
    kernel.mark(kept, 100, 254, 254, bits, ROWS);
    expect(range(ROWS).map((row) => bit(bits, row))).toEqual(
      range(ROWS).map((row) => +((levels[row] === 1) !== negated && bins[row] >= 100)),
    );
  },
);

test.each([
  ['squaredLoss', 1],
  ['logisticLoss', 1],
  ['softmaxLoss', 3],
])('%s of %i outputs and its derivatives', (name, outputs) => {
  const { space, kernel, floats, read } = setUp(outputs);
  const size = outputs * ROWS;
  const [scores, weights, shares] = [floats(size, -12, 12), floats(ROWS, 0, 2), floats(size, 0, 1)];
  const ofRow = (values, at) => range(outputs).map((output) => values[output * ROWS + (at % ROWS)]);
  const targets = shares.map((share, at) => (outputs > 1 ? share / sum(ofRow(shares, at)) : share));
  const odds = (at) => sum(ofRow(scores, at).map(Math.exp)) + +(outputs === 1);
  const twin = scores.map((f, at) => {
    const [w, y, p] = [weights[at % ROWS], targets[at], Math.exp(f) / odds(at)];
    if (name === 'squaredLoss') return [(w * (y - f) ** 2) / 2, w * (y - f), w];
    return [
      -w * (y * Math.log(p) + (outputs > 1 ? 0 : (1 - y) * Math.log(1 - p))),
      w * (y - p),
      w * p * (1 - p),
    ];
  });
  const inputs = [scores, targets, weights].map((values) => storeFloats(space, values, size));
  const [g, h, pairs] = [1, 1, 2].map((floats) => allocate(space, 4 * floats * size));
  expect(kernel[name](...inputs, g, h, pairs, outputs, ROWS) / sum(twin.map(([loss]) => loss))).toBeCloseTo(
    1,
    5,
  );
  expect(read(pairs, 2 * size)).toEqual(
    near(
      twin.flatMap(([, ...pair]) => pair),
      4,
    ),
  );
  expect(read(g, size).flatMap((value, at) => [value, space.floats[h / 4 + at]])).toEqual(
    read(pairs, 2 * size),
  );
});

describe.each([
  { ordered: true, levels: 0, outputs: 1, direction: 0 },
  { ordered: true, levels: 0, outputs: 1, direction: 1 },
  { ordered: true, levels: 3, outputs: 1, direction: -1 },
  { ordered: true, levels: 2, outputs: 3, direction: 0 },
  { ordered: false, levels: 0, outputs: 2, direction: 0 },
  { ordered: false, levels: 3, outputs: 1, direction: 0 },
])('the best cut of %j', ({ ordered, levels, outputs, direction }) => {
  const [BINS, RIDGE] = [6, 2];

  test.each([0, 1, 2])('is the best of all that are counted one by one (seed %i)', (seed) => {
    const { space, kernel, floats, codes } = setUp(seed, levels, outputs);
    const [bins, gate] = [codes(BINS + 2), codes(levels + 1)];
    // Whole multiples of the units in which they are packed.
    const onGrid = (scale) => (value) => Math.round(scale * value) / scale;
    const [gs, hs] = [
      floats(outputs * ROWS).map(onGrid(1024)),
      floats(outputs * ROWS, 0.1, 1).map(onGrid(512)),
    ];

    function gainOf([cut, upper, missingFire, level, negated]) {
      const fires = (row) => {
        if (bins[row] > BINS || (level >= 0 && +(gate[row] === level) === negated)) return false;
        if (ordered && bins[row] === BINS) return missingFire === 1;
        return +(ordered ? bins[row] >= cut : bins[row] === cut) === upper;
      };
      return sum(
        range(outputs).map((output) => {
          const total = (values, rows) => sum(rows.map((row) => values[output * ROWS + row]));
          const [all, side] = [range(ROWS), range(ROWS).filter(fires)];
          const share = total(hs, side) / total(hs, all);
          const g = total(gs, side) - share * total(gs, all);
          return g * direction * (2 * upper - 1) < 0 ? 0 : g ** 2 / (total(hs, side) * (1 - share) + RIDGE);
        }),
      );
    }

    const gates = levels > 0 ? range(2 * levels).map((at) => [at >> 1, at & 1]) : [[-1, 0]];
    const cuts = range(4 * BINS).map((at) => [at >> 2, at & 1, (at >> 1) & 1]);
    const best = Math.max(...gates.flatMap((literal) => cuts.map((cut) => gainOf([...cut, ...literal]))));

    const pairs = storeFloats(
      space,
      gs.flatMap((g, at) => [g, hs[at]]),
      2 * gs.length,
    );
    const axis = [storeCodes(space, bins), BINS, ordered, levels && storeCodes(space, gate), levels];
    const [table, answer] = [allocate(space, 1e5), allocate(space, 32)];
    expect(kernel.bestCut(pairs, outputs, ROWS, ...axis, direction, RIDGE, table, answer)).toBeCloseTo(
      best,
      8,
    );
    expect(gainOf([...space.integers.subarray(answer / 4, answer / 4 + 5)])).toBeCloseTo(best, 8);

    const cells = (levels + 1) * (BINS + 2);
    const [packed, counts] = [allocate(space, 8 * gs.length), allocate(space, 8 * outputs * cells)];
    const blurred = [gs, hs].map((own) =>
      storeFloats(
        space,
        own.map((value, at) => value + (at % 2 ? 4e-4 : -4e-4)),
        own.length,
      ),
    );
    kernel.pack(...blurred, 1024, 512, packed, gs.length);
    for (const output of range(outputs)) {
      const own = [counts + 8 * output * cells, packed + 8 * output * ROWS, axis[0]];
      if (levels > 0) kernel.tallyGated(...own, axis[3], BINS + 2, ROWS);
      else kernel.tally(...own, ROWS);
    }
    space.integers.fill(0, answer / 4, answer / 4 + 5);
    expect(
      kernel.bestCutOfTally(
        counts,
        1 / 1024,
        1 / 512,
        outputs,
        BINS,
        ordered,
        levels,
        direction,
        RIDGE,
        table,
        answer,
      ),
    ).toBeCloseTo(best, 8);
    expect(gainOf([...space.integers.subarray(answer / 4, answer / 4 + 5)])).toBeCloseTo(best, 8);
  });
});
