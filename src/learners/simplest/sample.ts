/** The rows on which a very large table's candidates are compared: a sample of the training rows, and as many held-out ones. */
import { randomStream } from '../../core/numeric/random.js';
import { pickRows, sumByBin } from '../../core/numeric/rows.js';
import { sumOf } from '../../core/numeric/sums.js';
import { selectRows, type Dataset } from '../../data/dataset.js';
import { weightPerRow } from '../../metrics/weights.js';
import { CUTOFF_OPTIONS, isGiven } from '../constraints.js';
import type { TeacherScores } from '../network/teacher-scores.js';
import type { Settings } from '../options.js';
import { TUNING } from './tuning.js';

const STREAM = 7006;

/** The share of the rows that is worth enough rows in all, and of each label. */
function neededShare({ rows, target, weights: { values } }: Dataset): number {
  const total = sumOf(values);
  const worth = Math.min(total / weightPerRow(values, 'sampling'), rows);
  const byLabel =
    target.labels.length > 0 ? sumByBin(new Int32Array(target.values), values, target.labels.length) : [];
  const rarest = Math.min(total, ...byLabel) / total;
  return Math.max(TUNING.sample.rows / worth, TUNING.sample.rowsPerLabel / (rarest * worth));
}

/** Undefined where a sample would save little, or where a cutoff is to be placed on the folds' training rows. */
export function sampleRows(
  dataset: Dataset,
  { folds }: TeacherScores,
  settings: Settings,
): { dataset: Dataset; folds: TeacherScores['folds'] } | undefined {
  if (folds.length > 1 || CUTOFF_OPTIONS.some((name) => isGiven(settings[name]))) return undefined;
  const share = neededShare(dataset);
  if (share > TUNING.sample.mostShare) return undefined;
  const [{ heldOut, rules, scores }] = folds;
  const random = randomStream(settings.seed, STREAM);
  const isHeld = new Uint8Array(dataset.rows);
  for (const row of heldOut) isHeld[row] = 1;
  const training: number[] = [];
  for (let row = 0; row < dataset.rows; row++) if (!isHeld[row] && random() < share) training.push(row);
  const held = heldOut.filter(() => random() * heldOut.length < training.length);
  const rows = new Int32Array(held.length + training.length);
  rows.set(held);
  rows.set(training, held.length);
  const fold = {
    heldOut: held.map((_, at) => at),
    rules,
    scores: scores.map((own) => pickRows(own, rows)),
  };
  return { dataset: selectRows(dataset, rows), folds: [fold] };
}
