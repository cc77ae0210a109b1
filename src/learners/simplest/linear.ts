/** Logistic or linear regression with a small ridge, as the baseline of a comparison. It is fitted by L-BFGS. */
import { divideRows, findExtreme } from '../../core/numeric/rows.js';
import { addMultiple, sumOf, weightedSum } from '../../core/numeric/sums.js';
import type { Column } from '../../data/column.js';
import { constantScores, predictions, type Loss } from '../../metrics/loss.js';
import { TUNING } from './tuning.js';

/** Numbers that are standardised as they are read, to (value / largest - mean) / spread. A missing one is the mean. */
interface Numbers {
  readonly values: Float64Array;
  readonly largest: number;
  readonly mean: number;
  readonly spread: number;
}

/** Numbers, which take one coefficient, or codes, which take one for each level. */
interface Input {
  readonly start: number;
  readonly numbers?: Numbers;
  readonly codes?: Int32Array;
}

/** Coefficient 0 is the intercept. */
export interface Design {
  readonly inputs: readonly Input[];
  readonly size: number;
}

/** Over the rows that have a number, the weighted sum of (value / largest - mean) to the power 0, 1 or 2. */
function sumPower(
  values: Float64Array,
  weights: Float64Array,
  largest: number,
  mean: number,
  power: number,
): number {
  let sum = 0;
  for (let row = 0; row < values.length; row++) {
    const own = values[row] / largest - mean;
    if (!Number.isNaN(own)) sum += weights[row] * (power === 1 ? own : power === 2 ? own * own : 1);
  }
  return sum;
}

/** By the weighted mean and spread. Undefined if the numbers are all the same. */
function standardise(values: Float64Array, weights: Float64Array): Numbers | undefined {
  const largest = Math.max(-findExtreme(values, 1), findExtreme(values, -1));
  const mean = sumPower(values, weights, largest, 0, 1) / sumPower(values, weights, largest, 0, 0);
  const spread = Math.sqrt(sumPower(values, weights, largest, mean, 2) / sumOf(weights));
  return spread > 1e-14 ? { values, largest, mean, spread } : undefined;
}

export function* prepareDesign(columns: readonly Column[], weights: Float64Array): Generator<void, Design> {
  const inputs: Input[] = [];
  let size = 1;
  const add = (count: number, numbers?: Numbers, codes?: Int32Array): void => {
    if (!numbers && !codes) return;
    inputs.push({ start: size, numbers, codes });
    size += count;
  };
  for (const column of columns) {
    if (column.type === 'category') add(column.levels.length, undefined, column.codes);
    else add(1, standardise(column.values, weights));
    if (column.type === 'number' && !column.states && column.values.includes(NaN))
      add(
        1,
        standardise(
          column.values.map((value) => +Number.isNaN(value)),
          weights,
        ),
      );
    yield;
  }
  return { inputs, size };
}

function addNumbers(
  scores: Float64Array,
  coefficient: number,
  { values, largest, mean, spread }: Numbers,
): void {
  const factor = coefficient / spread;
  for (let row = 0; row < scores.length; row++)
    if (!Number.isNaN(values[row])) scores[row] += factor * (values[row] / largest - mean);
}

function addLevels(scores: Float64Array, coefficients: Float64Array, codes: Int32Array): void {
  for (let row = 0; row < scores.length; row++) scores[row] += coefficients[codes[row]];
}

function sumLevels(sums: Float64Array, byRow: Float64Array, codes: Int32Array): void {
  for (let row = 0; row < byRow.length; row++) sums[codes[row]] += byRow[row];
}

function scoreRows({ inputs }: Design, coefficients: Float64Array, rows: number): Float64Array {
  const scores = new Float64Array(rows).fill(coefficients[0]);
  for (const { start, numbers, codes } of inputs) {
    if (numbers) addNumbers(scores, coefficients[start], numbers);
    else addLevels(scores, coefficients.subarray(start), codes!);
  }
  return scores;
}

/** For each coefficient, the sum over the rows of its input times a value. */
function sumInputs({ inputs, size }: Design, byRow: Float64Array): Float64Array {
  const sums = new Float64Array(size);
  sums[0] = sumOf(byRow);
  for (const { start, numbers, codes } of inputs) {
    if (numbers)
      sums[start] = sumPower(numbers.values, byRow, numbers.largest, numbers.mean, 1) / numbers.spread;
    else sumLevels(sums.subarray(start), byRow, codes!);
  }
  return sums;
}

/** The coefficients of all the scores, one score after another, with the objective there. */
interface Point {
  readonly coefficients: Float64Array;
  readonly scores: Float64Array[];
  readonly value: number;
  readonly gradient: Float64Array;
}

/** Overwrites the predictions with the weighted residuals, and returns this score's part of the loss. */
function toResiduals(
  { kind }: Loss,
  predicted: Float64Array,
  target: Float64Array,
  weights: Float64Array,
): number {
  let sum = 0;
  for (let row = 0; row < weights.length; row++) {
    const residual = predicted[row] - target[row];
    if (kind === 'squared') sum += (weights[row] * residual ** 2) / 2;
    else if (weights[row] > 0 && (kind === 'logistic' || target[row]))
      sum -= weights[row] * Math.log(1 - Math.abs(residual) + Number.MIN_VALUE);
    predicted[row] = weights[row] * residual;
  }
  return sum;
}

function evaluate(design: Design, loss: Loss, weights: Float64Array, coefficients: Float64Array): Point {
  const { size } = design;
  const scores = loss.targets.map((_, s) =>
    scoreRows(design, coefficients.subarray(s * size), weights.length),
  );
  const gradient = new Float64Array(coefficients.length);
  let value = 0;
  predictions(loss, scores).forEach((own, s) => {
    const residuals = own === scores[s] ? own.slice() : own;
    value += toResiduals(loss, residuals, loss.targets[s], weights);
    gradient.set(sumInputs(design, residuals), s * size);
  });
  for (let at = 0; at < gradient.length; at++) {
    if (at % size === 0) continue;
    gradient[at] += TUNING.linear.ridge * coefficients[at];
    value += (TUNING.linear.ridge * coefficients[at] ** 2) / 2;
  }
  return { coefficients, scores, value, gradient };
}

/** A step, the change in the gradient over it, and their product. */
interface Secant {
  readonly step: Float64Array;
  readonly change: Float64Array;
  readonly product: number;
}

/** The two loops of L-BFGS, from a diagonal Hessian. The result points uphill. */
function aim(gradient: Float64Array, secants: readonly Secant[], diagonal: Float64Array): Float64Array {
  const direction = gradient.slice();
  const shares = secants.toReversed().map(({ step, change, product }) => {
    const share = weightedSum(step, direction) / product;
    addMultiple(direction, -share, change);
    return share;
  });
  const last = secants.at(-1);
  const scale = last
    ? last.product /
      weightedSum(
        last.change,
        last.change.map((own, at) => own / diagonal[at]),
      )
    : 1;
  for (let at = 0; at < direction.length; at++) direction[at] *= scale / diagonal[at];
  for (const { step, change, product } of secants)
    addMultiple(direction, shares.pop()! - weightedSum(change, direction) / product, step);
  return direction;
}

/**
 * The scores on all the rows of the regression on those that have weight. The weights are in rows. Resumed with true,
 * it returns the best so far.
 */
export function* fitLinear(
  design: Design,
  loss: Loss,
  weights: Float64Array,
  { steps, progress }: Record<'steps' | 'progress', number> = TUNING.linear,
): Generator<void, Float64Array[]> {
  const { size, inputs } = design;
  const total = sumOf(weights);
  const masses = sumInputs(design, weights);
  for (const { start, numbers } of inputs) if (numbers) masses[start] = total;
  const curvature = loss.kind === 'squared' ? 1 : 1 / 4;
  const start = new Float64Array(size * loss.targets.length);
  const diagonal = start.map((_, at) => curvature * masses[at % size] + TUNING.linear.ridge);
  const constant = constantScores({ ...loss, shares: divideRows(weights, total) });
  constant.forEach((score, s) => (start[s * size] = score));

  let point = evaluate(design, loss, weights, start);
  const secants: Secant[] = [];
  let direction = aim(point.gradient, secants, diagonal);
  for (let [step, length] = [0, 1]; step < steps; step++) {
    const coefficients = point.coefficients.slice();
    addMultiple(coefficients, -length, direction);
    const next = evaluate(design, loss, weights, coefficients);
    if (yield) break;
    if (!(next.value <= point.value)) {
      length /= 4;
      continue;
    }
    const [moved, change] = [direction.map((own) => -length * own), next.gradient.slice()];
    addMultiple(change, -1, point.gradient);
    const product = weightedSum(moved, change);
    const isSettled = !(product > 0) || point.value - next.value < progress * next.value;
    point = next;
    if (isSettled) break;
    if (secants.push({ step: moved, change, product }) > TUNING.linear.memory) secants.shift();
    [direction, length] = [aim(point.gradient, secants, diagonal), 1];
  }
  return point.scores;
}

/** A table, with the row weights of each of its folds. */
export interface FoldedTable {
  readonly columns: readonly Column[];
  readonly loss: Loss;
  readonly training: readonly Float64Array[];
}

/** Each fold's scores on all the rows, and the number of coefficients beside the intercept. */
export interface Regressions {
  readonly byFold: readonly Float64Array[][];
  readonly rules: number;
}

export function* fitRegressions({ columns, loss, training }: FoldedTable): Generator<void, Regressions> {
  const design = yield* prepareDesign(columns, new Float64Array(loss.shares.length).fill(1));
  const byFold = [];
  for (const weights of training) byFold.push(yield* fitLinear(design, loss, weights));
  return { byFold, rules: design.size - 1 };
}
