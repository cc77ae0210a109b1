/** The committee past replica symmetry, against brute force that shares none of the solver's reductions. */
import { describe, expect, test } from 'vitest';
import { theory } from '../../../src/lab/index.js';
import { density, logTail, tail } from '../../../src/core/numeric/normal.js';
import { firstRoot } from '../../../src/core/numeric/roots.js';
import { isContinuous, thermalState, trapStrength } from '../../../src/lab/theory/committee-freezing.js';

const range = (count) => Array.from({ length: count }, (_, at) => at);

function expectShare(actual, expected, share) {
  expect(Math.abs(actual / expected - 1)).toBeLessThan(share);
}

/** Cells of a stimulus that are finest around an edge. */
function cellsAround(edge, count) {
  return range(count).map((at) => {
    const u = ((at + 0.5) / count - 0.5) * 11.4;
    return { h: edge + 0.05 * Math.sinh(u), width: (0.05 * Math.cosh(u) * 11.4) / count };
  });
}

const OUTER = range(29).map((at) => ({ t: (at - 14) * 0.4, weight: 0.4 * density((at - 14) * 0.4) }));

/** For each outer t, the weight of each cell in the mean over h = √q t + √(1 - q) y, or in its derivative in √q t. */
function kernel(cells, q, order = 0) {
  const spread = Math.sqrt(1 - q);
  return OUTER.map(({ t }) =>
    Float64Array.from(cells, ({ h, width }: any) => {
      const y = (h - Math.sqrt(q) * t) / spread;
      return (width * density(y) * [1, y, y * y - 1][order]) / spread ** (order + 1);
    }),
  );
}

/** Sums the last index of a table against a kernel, and puts the new index first. */
function contract(table: Float64Array, rows: Float64Array[]) {
  const [size, lines] = [rows[0].length, table.length / rows[0].length];
  const result = new Float64Array(lines * rows.length);
  rows.forEach((row, to) => {
    for (let line = 0; line < lines; line++) {
      let sum = 0;
      for (let at = 0; at < size; at++) sum += row[at] * table[line * size + at];
      result[to * lines + line] = sum;
    }
  });
  return result;
}

function cubeOf(values, f) {
  const cube = new Float64Array(values.length ** 3);
  let at = 0;
  for (const a of values) for (const b of values) for (const c of values) cube[at++] = f(a, b, c);
  return cube;
}

const WEIGHTS = cubeOf(OUTER, (a, b, c) => a.weight * b.weight * c.weight);
const outerMean = (f) => WEIGHTS.reduce((sum, weight, at) => sum + weight * f(at), 0);

describe('one step of symmetry breaking', () => {
  /** The load at which Gardner's volume, with one step at q1 just below 1, has a logarithm of 0. */
  const GAP = 1e-8;
  function loadOf(q, c, ofPatterns) {
    const m = c * GAP;
    const middle = GAP + m * (1 - GAP - q);
    return -((m - 1) * Math.log(GAP) + Math.log(middle) + (m * q) / middle) / 2 / ofPatterns(q, m);
  }

  function expectLeast({ value, overlap, breaking }: any, ofPatterns, share) {
    const least = loadOf(overlap, breaking, ofPatterns);
    expectShare(least, value, share);
    for (const by of [0.9, 1.1]) {
      expect(loadOf(1 - by * (1 - overlap), breaking, ofPatterns)).toBeGreaterThan(least);
      expect(loadOf(overlap, by * breaking, ofPatterns)).toBeGreaterThan(least);
    }
  }

  const logRight = (h) => logTail(-h / Math.sqrt(GAP));

  test.each([
    [-0.5, 4.70014],
    [-1, 12.31963],
    [-2, 125.4021],
  ])('the perceptron at the margin %d', async (kappa, capacity) => {
    const result = await theory('gardner', { kappa, ansatz: '1rsb' });
    expectShare(result.value, capacity, 1e-6);
    const cells = cellsAround(kappa, 2000);
    const ofPatterns = (q, m) => {
      const volumes = Float64Array.from(cells, ({ h }) => Math.exp(m * logRight(h - kappa)));
      return contract(volumes, kernel(cells, q)).reduce(
        (sum, z, at) => sum + OUTER[at].weight * Math.log(z),
        0,
      );
    };
    expectLeast(result, ofPatterns, 2e-4);
    expect((await theory('committee-capacity', { units: 1, kappa, ansatz: '1rsb' })).value).toBe(
      result.value,
    );
  });

  test("the perceptron's joins Gardner's capacity at a margin of 0, from below", async () => {
    const kappa = [-3, -0.3, -0.03, -0.005, -0.004, 0, 1];
    const [broken, symmetric] = [
      await theory('gardner', { kappa, ansatz: '1rsb' }),
      await theory('gardner', { kappa }),
    ];
    const gaps = kappa.map((_, at) => 1 - broken.points[at].value! / symmetric.points[at].value!);
    expect(gaps.slice(0, 4).every((gap, at) => gap > gaps[at + 1])).toBe(true);
    expect(gaps[3]).toBeLessThan(1e-7);
    expect(gaps.slice(4)).toEqual([0, 0, 0]);
  });

  test('three branches', async () => {
    const cells = cellsAround(0, 80);
    const logs = cells.map(({ h }) => logRight(h));
    // The probability of a majority is within a factor 3 of the likeliest pair's, and the power m removes the factor.
    const ofPatterns = (q, m) => {
      const volumes = cubeOf(logs, (a, b, c) => Math.exp(m * Math.max(a + b, a + c, b + c)));
      const means = range(3).reduce((table) => contract(table, kernel(cells, q)), volumes);
      return outerMean((at) => Math.log(means[at]));
    };
    expectLeast(await theory('committee-capacity', { ansatz: '1rsb' }), ofPatterns, 1e-3);
  });

  test('up to nine branches, it has the values of a nested Monte Carlo integral', async () => {
    const { points } = await theory('committee-capacity', { units: [5, 9], ansatz: '1rsb' });
    // Sobol's points with importance sampling gave these, with a standard error of 0.1%.
    [3.629, 4.101].forEach((value, at) => expectShare(points[at].value, value, 4e-3));
  });
});

test.each([3, 5, 9])(
  'at the onset for %d branches, sampled stimuli give the load and a criterion of 1',
  async (units) => {
    const { value, overlap } = await theory('committee-rsb', { units });
    const deviation = Math.sqrt(overlap! / (1 - overlap!));
    const [count, step] = [100_000, 1e-3];
    const roots = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29].map(Math.sqrt);
    const atLeast = new Float64Array(units + 1);
    let [forces, curvatures] = [0, 0];
    for (let sample = 1; sample <= count; sample++) {
      // Richtmyer's sequence, made normal by Box and Muller's map.
      const x = range(units).map((l) => {
        const [u, v] = [(sample * roots[l & ~1]) % 1, (sample * roots[l | 1]) % 1];
        return deviation * Math.sqrt(-2 * Math.log(u)) * Math.cos(2 * Math.PI * v + ((l & 1) * Math.PI) / 2);
      });
      const others = x.slice(2).map((one) => tail(-one));
      const logZ = (a, b) => {
        atLeast.fill(0)[0] = 1;
        for (const right of [tail(-x[0] - a * step), tail(-x[1] - b * step), ...others])
          for (let k = (units + 1) / 2; k > 0; k--)
            atLeast[k] = right * atLeast[k - 1] + (1 - right) * atLeast[k];
        return Math.log(atLeast[(units + 1) / 2]);
      };
      const [here, up, down] = [logZ(0, 0), logZ(1, 0), logZ(-1, 0)];
      const cross = (logZ(1, 1) - up - logZ(-1, 1) + down) / 2;
      forces += ((up - down) / 2 / step) ** 2 / count;
      curvatures += ((up + down - 2 * here) ** 2 + (units - 1) * cross ** 2) / step ** 4 / count;
    }
    expectShare(deviation ** 2 / units / forces, value, 0.01);
    expectShare(units * value! * curvatures, 1, 0.01);
  },
);

describe('freezing', () => {
  test.each([2, 100])(
    "at the load %d, a sum over Eq. 9's Boltzmann factors gives the load and a criterion of 1",
    async (alpha) => {
      const { value, overlap: q, continuous }: any = await theory('committee-freezing', { alpha });
      const cells = cellsAround(0, 110);
      const term = (a, b, c) => (a < 0 ? -a * (1 - Number(b > a && c > a)) : 0);
      // Of equal stimuli one must count as the lowest, so the branches' grids differ by a trifle.
      const factors = cubeOf(cells, ({ h: a }, { h }, { h: k }) => {
        const [b, c] = [h + 1e-9, k + 2e-9];
        return Math.exp(-(term(a, b, c) + term(b, c, a) + term(c, a, b)) / value);
      });
      const kernels = range(3).map((order) => kernel(cells, q, order));
      const plain = contract(factors, kernels[0]);
      const [z, z1, z2, z11, z12] = [
        [0, 0],
        [1, 0],
        [0, 1],
        [2, 0],
        [1, 1],
      ].map(([a, b]) => contract(contract(plain, kernels[b]), kernels[a]));
      const forces = outerMean((at) => 3 * (z1[at] / z[at]) ** 2);
      const curvatures = outerMean((at) => {
        const [g1, g2] = [z1[at] / z[at], z2[at] / z[at]];
        return 3 * (z11[at] / z[at] - g1 * g1) ** 2 + 6 * (z12[at] / z[at] - g1 * g2) ** 2;
      });
      expectShare(q / (1 - q) ** 2 / forces, alpha, 3e-3);
      expectShare(alpha * (1 - q) ** 2 * curvatures, 1, 3e-3);
      expect(continuous).toBe(true);
    },
  );

  test('the temperature starts from 0 at the onset, which is solved at T = 0 by other equations', async () => {
    const onset = await theory('committee-rsb');
    const { value, overlap } = await theory('committee-freezing', { alpha: onset.value! + 1e-6 });
    expect(value).toBeGreaterThan(0);
    expect(value).toBeLessThan(1e-5);
    expect(overlap).toBeCloseTo(onset.overlap!, 4);
  });

  test('F, which needs only first derivatives, has chords from the criterion that extrapolate to its slope', () => {
    const state = thermalState(0.6, { temperature: 0.1, kappa: 0 });
    const [a, b, c] = [0.9, 0.8, 0.7].map(
      (share) => (trapStrength(state, share) - state.instability) / (1 - share),
    );
    expectShare(3 * a - 3 * b + c, state.slope, 5e-3);
  });

  test.each([
    [-0.5, true],
    [-1.5, false],
  ])(
    'the same test finds the jump that a very negative margin brings: at %d, continuous is %s',
    (kappa, expected) => {
      const stateAt = (q) => thermalState(q, { temperature: 0.01, kappa });
      const walk = { from: 0.1, to: 0.7, step: 0.2, tolerance: 1e-5 };
      const state = stateAt(firstRoot((q) => stateAt(q).instability - 1, walk));
      expect(isContinuous(state)).toBe(expected);
      // Either half of the test would have decided alone.
      expect([state.slope < 0, isContinuous({ ...state, slope: -1 })]).toEqual([expected, expected]);
    },
  );
});
