/** A table laid out in the kernel's memory, with the scratch space that every network of one fit shares. */
import { divideRows } from '../../core/numeric/rows.js';
import { sumOf } from '../../core/numeric/sums.js';
import type { Dataset } from '../../data/dataset.js';
import { weightPerRow } from '../../metrics/weights.js';
import { MOST_BINS, prepareFeatures, type Feature } from './features.js';
import type { NetworkSettings } from './settings.js';
import type { Axis, Probe } from './units.js';
import { allocate, padded, storeFloats, type Address, type Workspace } from './workspace.js';
import { TUNING } from './tuning.js';

/** The most rows that a table of counts is taken to be worth. */
const MOST_WORTH = 1e9;

/** A ring of places for the codes of sums (see projections.ts). A new axis takes the place of the oldest. */
interface Projections {
  readonly start: Address;
  readonly places: number;
  readonly axes: Axis[];
  readonly addresses: Map<Axis, Address>;
  next: number;
}

function createProjections(space: Workspace, rows: number): Projections {
  const places = Math.min(Math.ceil(TUNING.memory.projectionBytes / rows), TUNING.memory.projections);
  return { start: allocate(space, places * rows), places, axes: [], addresses: new Map(), next: 0 };
}

/**
 * Like every record that the search reads at each step, a problem is written out in full, with its fields in one
 * order. A spread would give each copy a hidden class of its own, and each fit would compile the search anew.
 */
export interface Problem {
  readonly dataset: Dataset;
  readonly settings: NetworkSettings;
  readonly space: Workspace;
  readonly features: readonly Feature[];
  /** The rows that the kernel passes over, padded: the table's, or those and the synthetic ones after them. */
  readonly rows: number;
  /** The number of scores: one, or one for each of three or more classes. */
  readonly outputs: number;
  /** Floats by output and row: 1 for the row's class, or the standardised number. */
  readonly targets: Address;
  /** A numeric target is `centre` + `spread` × its standardised value. For classes they are 0 and 1. */
  readonly centre: number;
  readonly spread: number;
  /** Row weights, scaled so that their sum is the number of rows that they are worth. */
  readonly weights: Float64Array;
  /** Correlations of pairs of numeric features, filled on demand. */
  readonly correlations: Map<number, number>;
  /** The probes of pairs of features, filled on demand. */
  readonly probes: Map<number, Probe[]>;
  /** The last decimal place of numeric columns, by name, filled on demand. */
  readonly grids: Map<string, number>;
  readonly projections: Projections;
  readonly scratch: Record<'codes' | 'terms' | 'table' | 'answer' | 'floats' | 'bits', Address>;
}

/** Every row of `dataset` must have a positive weight. */
export function* prepareProblem(
  dataset: Dataset,
  settings: NetworkSettings,
  space: Workspace,
): Generator<void, Problem> {
  const rows = padded(dataset.rows);
  const directionOf = (name: string): number =>
    +settings.increasing.includes(name) - +settings.decreasing.includes(name);
  const features = yield* prepareFeatures(space, dataset.columns, directionOf);
  const { task, labels, values } = dataset.target;
  const outputs = task === 'multiclass' ? labels.length : 1;
  const weights = scaledWeights(dataset);
  const [centre, spread] = task === 'regression' ? meanAndSpread(values, weights) : [0, 1];
  const targets = new Float32Array(outputs * rows);
  for (let row = 0; row < values.length; row++) {
    if (task === 'multiclass') targets[values[row] * rows + row] = 1;
    else targets[row] = (values[row] - centre) / spread;
  }
  const levels = features.reduce(
    (most, { type, fine }) => Math.max(most, type === 'number' ? 0 : fine.bins),
    0,
  );
  const scratch = {
    codes: allocate(space, space.rows),
    terms: allocate(space, 8 * features.length),
    table: allocate(space, 16 * outputs * (levels + 4) * (MOST_BINS + 2)),
    answer: allocate(space, 32),
    floats: allocate(space, 4 * space.rows),
    bits: allocate(space, space.rows / 8 + 8),
  };
  return {
    dataset,
    settings,
    space,
    features,
    rows,
    outputs,
    targets: storeFloats(space, targets, targets.length),
    centre,
    spread,
    weights,
    correlations: new Map(),
    probes: new Map(),
    grids: new Map(),
    projections: createProjections(space, rows),
    scratch,
  };
}

/** The same problem on all the rows that its features have room for, with targets of its own, which start at 0. */
export function onEveryRow(problem: Problem, weights: Float64Array): Problem {
  const {
    dataset,
    settings,
    space,
    features,
    outputs,
    centre,
    spread,
    correlations,
    probes,
    grids,
    scratch,
  } = problem;
  const { rows } = space;
  const targets = allocate(space, 4 * outputs * rows);
  const projections = rows === problem.rows ? problem.projections : createProjections(space, rows);
  return {
    dataset,
    settings,
    space,
    features,
    rows,
    outputs,
    targets,
    centre,
    spread,
    weights,
    correlations,
    probes,
    grids,
    projections,
    scratch,
  };
}

/** Whether one fold holds out enough rows. Its network then grows in rounds, and is pruned in batches. */
export function isLarge({ dataset }: Problem): boolean {
  return dataset.rows >= TUNING.teacher.folds * TUNING.teacher.heldRows;
}

/** Counts some passes over the rows, and says whether it is time to let the caller look at the clock. */
export function isDue({ space, rows, outputs }: Problem, passes = 1): boolean {
  space.work += (1 + passes) * (rows + TUNING.pacing.fixedWork) * outputs;
  if (space.work < TUNING.pacing.workPerTurn) return false;
  space.work = 0;
  return true;
}

/**
 * The weights in rows, which is the unit of the ridge and of every test of evidence. Their total is kept from 1 to
 * `MOST_WORTH`, so that 32-bit floats can hold them.
 */
function scaledWeights({ weights: { values }, weightKind }: Dataset): Float64Array {
  const total = sumOf(values);
  const unit = Math.min(Math.max(weightPerRow(values, weightKind), total / MOST_WORTH), total);
  return unit === 1 ? values : divideRows(values, unit);
}

/** The weighted mean and standard deviation, without overflow. The spread of a constant is given as 1. */
function meanAndSpread(values: Float64Array, weights: Float64Array): [number, number] {
  const total = sumOf(weights);
  const average = (of: (value: number) => number): number =>
    values.reduce((sum, value, row) => sum + (weights[row] / total) * of(value), 0);
  const mean = values[0] + average((value) => value - values[0]);
  const reach = values.reduce((most, value) => Math.max(most, Math.abs(value - mean)), 0);
  return [mean, reach * Math.sqrt(average((value) => ((value - mean) / reach) ** 2)) || 1];
}
