/** The updates of the inverse Hessian against ridge regression solved afresh, which they match for squared loss. */
import { expect, test } from 'vitest';
import { singleAxis } from '../../../src/learners/network/axis.js';
import { createNetwork, penalisedLoss, rescore, reset } from '../../../src/learners/network/network.js';
import * as newton from '../../../src/learners/network/newton.js';
import { keepTrial } from '../../../src/learners/network/overlaps.js';
import { prepareProblem } from '../../../src/learners/network/problem.js';
import { openWorkspace } from '../../../src/learners/network/workspace.js';
import { prepare } from '../../../src/data/prepare.js';
import { finishSteps } from '../../../src/runtime/steps.js';
import { stream } from '../../property.js';

const RIDGE = 3;

/** The least objective, by coordinate descent. The first column is the intercept. */
function leastObjective(columns, targets) {
  const [weights, residuals] = [columns.map(() => 0), [...targets]];
  const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
  for (let round = 0; round < 300; round++) {
    columns.forEach((column, at) => {
      const ridge = at > 0 ? RIDGE : 0;
      const step = (dot(column, residuals) - ridge * weights[at]) / (dot(column, column) + ridge);
      weights[at] += step;
      column.forEach((value, row) => (residuals[row] -= step * value));
    });
  }
  return (dot(residuals, residuals) + RIDGE * (dot(weights, weights) - weights[0] ** 2)) / 2;
}

test('adding and dropping a split change the objective by what was foretold', () => {
  const random = stream(1);
  const x = Array.from({ length: 100 }, (_, row) => row % 10);
  const y = x.map((value) => Math.sin(value) + random());
  const { dataset } = prepare({ x, y });
  const problem = finishSteps(
    prepareProblem(dataset, { fanIn: 1, increasing: [], decreasing: [] }, openWorkspace(100)),
  );
  const targets = y.map((value) => (value - problem.centre) / problem.spread);
  const network = createNetwork(problem, 5);
  const least = () =>
    leastObjective(
      [0, ...network.splits.map(({ cut }) => cut)].map((cut) => x.map((value) => +(value >= cut))),
      targets,
    );
  reset(network, problem.weights);
  network.ridge = RIDGE;
  finishSteps(newton.refresh(network));

  for (const cut of [4, 7, 1, 8, 3]) {
    const before = least();
    newton.updateSlopes(network);
    const split = { literals: [], axis: singleAxis(problem, 0), cut, upper: true, firesOnBlank: false };
    newton.tryOut(network, [{ ...split, cut: 5 }, split]);
    const gain = newton.exactGain(network, split, 1);
    keepTrial(network, 1);
    newton.add(network, split, true);
    newton.newtonStep(network);
    expect(penalisedLoss(network)).toBeCloseTo(least(), 3);
    expect(gain / 2).toBeCloseTo(before - least(), 2);
  }
  for (const index of [1, 3, 0]) {
    const [before, cost] = [least(), newton.costOfDropping(network, index)];
    newton.drop(network, index);
    rescore(network);
    expect(penalisedLoss(network)).toBeCloseTo(least(), 3);
    expect(cost / 2).toBeCloseTo(least() - before, 2);
  }
});
