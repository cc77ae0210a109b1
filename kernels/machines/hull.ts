// The point of the rows' convex hull that is nearest to the origin (Wolfe, 1976). Its direction is the most
// stable perceptron and its length that stability; if it is the origin, no weights store the patterns.
//
// It is found as non-negative least squares: minimise |w|^2 + (s - 1)^2, where w = sum u x, s = sum u and
// u >= 0, by Lawson and Hanson's active set. On the corral, the rows with u > 0, (x.x' + 1) u = 1. That
// matrix is kept as L L', with L lower triangular and packed by rows.
import { Span, span, take, zeros } from '../search/memory';
import { add, addVector, dot, gram, inner } from './precise';
import { padded, rows, width } from './rows';

/** w, and u for every row. */
export let hullPoint = changetype<Span<f64>>(0);
export let hullMultipliers = changetype<Span<f64>>(0);

/** 1 - s. */
let rest = 1.0;

let size = 0;
let capacity = 0;
let corral = changetype<Span<i32>>(0);
let factor: usize = 0;
/** By place in the corral: u, the solution without the constraint u >= 0, and the solution of L y = 1. */
let current = changetype<Span<f64>>(0);
let free = changetype<Span<f64>>(0);
let halfway = changetype<Span<f64>>(0);
let cosines = changetype<Span<f64>>(0);
let sines = changetype<Span<f64>>(0);
/** By row: 1 - s - w.x, which is positive if the row would shorten w. */
let gains = changetype<Span<f64>>(0);

/** Rows tried after each scan, which costs as much as some tens of them. */
const CANDIDATES = 32;

const REFINEMENTS = 2;

export function startHull(): void {
  rest = 1;
  size = 0;
  capacity = min(rows, width + 1);
  corral = span<i32>(capacity);
  factor = take(4 * <usize>(capacity + 1) * <usize>(capacity + 2));
  current = span<f64>(capacity + 1);
  free = span<f64>(capacity + 1);
  halfway = span<f64>(capacity + 1);
  cosines = span<f64>(capacity);
  sines = span<f64>(capacity);
  gains = span<f64>(rows);
  hullPoint = zeros<f64>(padded);
  hullMultipliers = zeros<f64>(rows);
}

function line(place: i32): Span<f64> {
  return changetype<Span<f64>>(factor + 4 * <usize>place * <usize>(place + 1));
}

/** Solves L x = b in place. */
function forward(values: Span<f64>): void {
  for (let i = 0; i < size; i++) values[i] = (values[i] - inner(line(i), values, i)) / line(i)[i];
}

/** Solves L' x = b in place. */
function backward(values: Span<f64>): void {
  for (let i = size - 1; i >= 0; i--) {
    values[i] /= line(i)[i];
    addVector(line(i), -values[i], values, i);
  }
}

/** Adds a row to the corral, unless it no longer gains or depends on the rows already there. */
function admit(row: i32, tolerance: f64): bool {
  if (size == capacity) return false;
  const last = line(size);
  for (let i = 0; i < size; i++) last[i] = gram(corral[i], row) + 1;
  const gain = 1 - inner(last, current, size);
  if (gain <= tolerance) return false;
  forward(last);
  const diagonal = gram(row, row) + 1;
  const pivot = diagonal - inner(last, last, size);
  if (pivot <= 1e-14 * diagonal) return false;
  last[size] = Math.sqrt(pivot);
  halfway[size] = gain / last[size];
  current[size] = 0;
  corral[size++] = row;
  return true;
}

/** Deletes a line of L. Givens rotations of neighbouring columns make it triangular again. */
function dismiss(place: i32): void {
  size--;
  for (let i = place; i < size; i++) {
    const old = line(i + 1);
    for (let j = place; j < i; j++) rotate(old, j);
    const length = Math.sqrt(old[i] * old[i] + old[i + 1] * old[i + 1]);
    cosines[i] = old[i] / length;
    sines[i] = old[i + 1] / length;
    old[i] = length;
    rotate(halfway, i);
    memory.copy(changetype<usize>(line(i)), changetype<usize>(old), 8 * (i + 1));
    corral[i] = corral[i + 1];
    current[i] = current[i + 1];
  }
}

function rotate(values: Span<f64>, at: i32): void {
  const first = values[at];
  values[at] = cosines[at] * first + sines[at] * values[at + 1];
  values[at + 1] = cosines[at] * values[at + 1] - sines[at] * first;
}

/** Moves u towards the free solution, dismissing each row whose u reaches 0 on the way. */
function settle(): void {
  while (true) {
    memory.copy(changetype<usize>(free), changetype<usize>(halfway), 8 * size);
    backward(free);
    let share = 1.0;
    let blocking = -1;
    for (let i = 0; i < size; i++) {
      if (free[i] > 0) continue;
      const reach = current[i] > 0 ? current[i] / (current[i] - free[i]) : 0;
      if (reach > share) continue;
      share = reach;
      blocking = i;
    }
    for (let i = 0; i < size; i++) current[i] += share * (free[i] - current[i]);
    if (blocking < 0) return;
    dismiss(blocking);
  }
}

/** Sets w, the multipliers and 1 - s from u. */
function publish(): void {
  memory.fill(changetype<usize>(hullPoint), 0, 8 * padded);
  memory.fill(changetype<usize>(hullMultipliers), 0, 8 * rows);
  rest = 1;
  for (let i = 0; i < size; i++) {
    add(corral[i], current[i], hullPoint);
    hullMultipliers[corral[i]] = current[i];
    rest -= current[i];
  }
}

/** A step of iterative refinement from the rows themselves wins back the digits that their products lost. */
function refine(): void {
  for (let i = 0; i < size; i++) free[i] = rest - dot(corral[i], hullPoint);
  forward(free);
  backward(free);
  for (let i = 0; i < size; i++) current[i] = max(0, current[i] + free[i]);
  publish();
}

/** Scans the rows and admits those that gain most. False if none could, and w is the answer. */
export function growCorral(): bool {
  const tolerance = 1e-9 * rest + 1e-15;
  for (let row = 0; row < rows; row++) gains[row] = hullMultipliers[row] > 0 ? 0 : rest - dot(row, hullPoint);
  let hasGrown = false;
  for (let tried = 0; tried < CANDIDATES || !hasGrown; tried++) {
    let best = 0;
    for (let row = 1; row < rows; row++) if (gains[row] > gains[best]) best = row;
    if (gains[best] <= tolerance) break;
    gains[best] = 0;
    if (!admit(best, tolerance)) continue;
    settle();
    hasGrown = true;
  }
  if (hasGrown) publish();
  else for (let round = 0; round < REFINEMENTS; round++) refine();
  return hasGrown;
}
