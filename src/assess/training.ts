/** From what was learned to a model, with what it records of its training rows. */
import { compact, type ColumnSpec, type Reading } from '../data/columns/spec.js';
import { columnSpecs, targetColumnOf } from '../model/column-specs.js';
import { numberSpecs, spelledOut, tidy } from '../model/unit.js';
import { VERSION, type Model, type Training } from '../model/schema.js';
import { outcomesOf } from '../model/outcome.js';
import { constantQuality, outcomesByScore, measureQuality } from '../metrics/quality.js';
import { markUnits, scoreFrame } from '../model/marks.js';
import { checksumOf } from '../model/checksum.js';
import { addMarked, sumMarked, type Marks } from '../core/numeric/chunks.js';
import { divideRows } from '../core/numeric/rows.js';
import { sumOf, weightedSum } from '../core/numeric/sums.js';
import { truthOf, type Dataset } from '../data/dataset.js';
import { claimsFor, parseProof, type Proof } from '../learners/index.js';
import { takeHistograms } from './histograms.js';
import type { Learned, Proven } from '../learners/learner.js';
import { inStages, type OnStep } from '../runtime/steps.js';

function varianceOf(values: Float64Array, shares: Float64Array): number {
  const mean = weightedSum(values, shares);
  let variance = 0;
  for (let row = 0; row < values.length; row++) variance += (values[row] - mean) ** 2 * shares[row];
  return variance;
}

/**
 * For each column, the standard deviation of what its rules add, as a share of the sum over the columns. The rules
 * are added up first, so that those which cancel count for little. A rule is split evenly among its columns.
 */
function columnImportance(
  { intercept, rules }: Learned,
  dataset: Dataset,
  firings: readonly Marks[],
  shares: Float64Array,
  onStep?: OnStep,
): number[] {
  const used = rules.map(
    ({ conditions, terms }) => new Set([...conditions, ...terms].map((part) => part.column)),
  );
  const largest = rules.reduce((most, { weights }) => Math.max(most, ...weights.map(Math.abs)), 0);
  const scores = new Float64Array(dataset.rows);
  const spreads = dataset.columns.map(({ name }, column) => {
    onStep?.(column / dataset.columns.length);
    const own = [...rules.keys()].filter((at) => used[at].has(name));
    if (own.length === 0) return 0;
    const variances = intercept.map((_, s) => {
      const weights = own.map((at) => rules[at].weights[s] / largest / used[at].size);
      return varianceOf(
        addMarked(
          scores.fill(0),
          weights,
          own.map((at) => firings[at]),
        ),
        shares,
      );
    });
    return Math.sqrt(sumOf(variances));
  });
  const total = sumOf(spreads);
  return spreads.map((spread) => spread / total || 0);
}

/** The figures, and the scores that they were measured on. */
function measureTraining(
  learned: Learned,
  dataset: Dataset,
  fingerprint: string,
  onStep?: OnStep,
): [Training, Float64Array[]] {
  const [onRule, onColumn] = inStages(2, onStep);
  const truth = truthOf(dataset);
  const total = sumOf(truth.weights);
  const firings = markUnits(learned.rules, dataset, onRule);
  const scores = scoreFrame(learned, dataset, firings);
  const shares = Array.from(sumMarked(truth.weights, firings), (sum) => sum / total);
  const isNetwork = learned.output.type !== 'count';
  const isCard = !isNetwork || learned.output.type === 'points';
  const rowShares = divideRows(truth.weights, total);
  const training = {
    rows: dataset.rows,
    ...(dataset.weights.name && { weight: dataset.weights.name, weightKind: dataset.weightKind }),
    fingerprint,
    ...(isCard && dataset.target.labels.length === 2 && { outcomes: outcomesByScore(truth, scores[0]) }),
    shares,
    ...(isNetwork && { importance: columnImportance(learned, dataset, firings, rowShares, onColumn) }),
    quality: measureQuality(truth, outcomesOf(learned.output, scores)),
    constant: constantQuality(truth, dataset.target.labels.length),
  };
  return [training, scores];
}

/** A model that is measured again keeps its specs. A column that an edit brought in gains what training shows of it. */
function renewedSpecs(fresh: readonly ColumnSpec[], earlier: Model): ColumnSpec[] {
  const known = new Map(earlier.columns.map((spec) => [spec.name, spec]));
  return fresh.map((spec) => {
    const own = known.get(spec.name);
    if (spec.type === 'category' || own?.type !== 'number') return spec;
    const median = earlier.reading.migrated ? own.median : spec.median;
    return compact({
      ...spec,
      decimal: own.decimal ?? spec.decimal,
      grouped: own.grouped ?? spec.grouped,
      dates: own.dates,
      median,
    });
  });
}

/** The specs of a model's columns, and its rules in the form that means the same under them. */
function specify(
  { rules }: Pick<Model, 'rules'>,
  dataset: Dataset,
  reading: Reading,
  earlier?: Model,
  onStep?: OnStep,
): Pick<Model, 'columns' | 'rules'> {
  const fresh = columnSpecs(dataset, rules, reading, onStep);
  const columns = earlier ? renewedSpecs(fresh, earlier) : fresh;
  const [before, numbers] = [earlier ?? { columns }, { columns }].map(numberSpecs);
  return { columns, rules: rules.map((rule) => tidy({ ...rule, ...spelledOut(rule, before) }, numbers)) };
}

/** An edited model in the rules that its text will read back as, so that both have one seal and one loss. */
export function restate(model: Proven<Proof>, dataset: Dataset): Proven<Proof> {
  const { canonical } = claimsFor(model.proof);
  if (!canonical) return model;
  const specified = { ...model, ...specify(model, dataset, model.reading, model) };
  return { ...specified, ...canonical(specified) };
}

/** Makes a model of what was learned, or of the rules of an `earlier` one. */
export function buildModel(
  learned: Learned,
  dataset: Dataset,
  reading: Reading,
  fingerprint: string,
  { earlier, onStep }: { earlier?: Model; onStep?: OnStep } = {},
): Proven<Proof> {
  const [onSpec, onMeasure, onHistogram] = inStages(3, onStep);
  const { intercept, output, proof, validation } = learned;
  const { columns, rules } = specify(learned, dataset, reading, earlier, onSpec);
  const targetColumn = earlier ? earlier.targetColumn : targetColumnOf(dataset);
  const [training, scores] = measureTraining({ ...learned, rules }, dataset, fingerprint, onMeasure);
  const model: Proven<Proof> = {
    format: 'halfspace-model',
    version: VERSION,
    target: dataset.target.name,
    ...(targetColumn && { targetColumn }),
    columns,
    reading,
    intercept,
    rules,
    output,
    proof: parseProof(proof),
    training,
    ...(validation && { validation }),
    seal: checksumOf({ intercept, rules, output }),
  };
  const counted = { ...training, ...claimsFor(proof).countRows?.(model, dataset) };
  const histograms = takeHistograms({ ...model, training: counted }, dataset, scores, onHistogram);
  return { ...model, training: { ...counted, histograms } };
}
