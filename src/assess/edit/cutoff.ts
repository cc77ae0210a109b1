/** The score at which a model for two labels changes its answer, and what follows from it on the training rows. */
import { sumOf } from '../../core/numeric/sums.js';
import { truthOf, type Dataset } from '../../data/dataset.js';
import { moved } from '../../learners/cutoff/place.js';
import { outcomesByScore } from '../../metrics/quality.js';
import { outcomesOf } from '../../model/outcome.js';
import type { Model, Output } from '../../model/schema.js';
import { scoresOf } from '../../model/score.js';
import type { Slot, SlotReader } from './slot.js';

/** A picture has no more bars than about this. A score that is no whole number has this many steps in each. */
const [MOST_BARS, STEPS_IN_BAR] = [60, 10];

/** The weight of the rows of each label. */
interface Split {
  readonly positives: number;
  readonly negatives: number;
}

export interface CutoffChart {
  /** Bar i holds the scores from `from` + i `width` up to the next bar's. */
  readonly from: number;
  readonly width: number;
  readonly bars: readonly Split[];
  /** The distance between two cutoffs that are worth telling apart. */
  readonly step: number;
  /** The rows that the model predicts to be positive, and the others. */
  readonly flagged: Split;
  readonly passed: Split;
}

/** A single rule has none apart from its threshold. */
export function cutoffSlot({ output, rules }: Model): Slot | undefined {
  const place = 'cutoff';
  if (rules.length === 0 || output.type === 'value' || output.type === 'softmax') return undefined;
  if (output.type === 'points') return { place, value: output.needed, isWhole: true };
  if (output.type !== 'count') return { place, value: output.cutoff ?? 0.5 };
  return rules.length > 1
    ? { place, value: output.needed, isWhole: true, ends: [1, rules.length] }
    : undefined;
}

export function editCutoff(model: Model, reader: SlotReader): Output {
  const [{ output }, slot] = [model, cutoffSlot(model)];
  if (!slot || output.type === 'value' || output.type === 'softmax') return output;
  return 'needed' in output ? { ...output, needed: reader.read(slot) } : moved(output, reader.read(slot));
}

/** 1, 2 or 5 times a power of ten. */
function roundWidth(least: number): number {
  const power = Math.floor(Math.log10(least));
  return [1, 2, 5, 10].map((digit) => Number(`${digit}e${power}`)).find((width) => width >= least)!;
}

function sumSplits(splits: readonly Split[]): Split {
  const sum = (key: keyof Split): number => Number(sumOf(splits.map((own) => own[key])).toPrecision(12));
  return { positives: sum('positives'), negatives: sum('negatives') };
}

export function chartCutoff(model: Model, dataset: Dataset): CutoffChart {
  const outcomes = outcomesByScore(truthOf(dataset), scoresOf(model, dataset)[0]);
  const scores = Float64Array.from(outcomes, ({ score }) => score);
  const splits = outcomes.map(({ weight, positives }) => ({ positives, negatives: weight - positives }));
  const isWhole = 'needed' in model.output;
  const even = (scores.at(-1)! - scores[0]) / MOST_BARS;
  const width = roundWidth(isWhole ? Math.max(even, 1) : even || 1);
  // A score that lies on the edge of a bar on paper belongs to it.
  const barOf = (score: number): number => Math.floor(Number((score / width).toPrecision(12)));
  const first = barOf(scores[0]);
  const members = Array.from({ length: barOf(scores.at(-1)!) - first + 1 }, (): Split[] => []);
  splits.forEach((split, at) => members[barOf(scores[at]) - first].push(split));
  const { values: answers } = outcomesOf(model.output, [scores]);
  return {
    from: Number((first * width).toPrecision(12)),
    width,
    bars: members.map(sumSplits),
    step: isWhole ? 1 : Number((width / STEPS_IN_BAR).toPrecision(1)),
    flagged: sumSplits(splits.filter((_, at) => answers[at])),
    passed: sumSplits(splits.filter((_, at) => !answers[at])),
  };
}
