/** The one model type, an intercept plus weighted threshold units, declared as the schema of its JSON. */
import * as v from 'valibot';
import { columnSpec, finite as number, label, level, reading } from '../data/columns/spec.js';

const [string, boolean] = [v.string(), v.boolean()];

/** The format that is written. Every earlier one is migrated when it is opened. */
export const VERSION = 4;

/** `coefficient` times a numeric column or, where `level` is given, times 1 if the column holds it, else 0. */
const term = v.object({ column: string, level: v.optional(level), coefficient: number });

/**
 * "`column` is `level`" (or "is not"), joined to all that follows it in the unit by "and" or by "or". The levels of a
 * numeric column are null for a missing value, its special codes, and "a number".
 */
const condition = v.object({ column: string, level, negated: boolean, join: v.picklist(['and', 'or']) });

/**
 * A threshold unit. Whether it fires on a row is settled by the first of these that applies:
 *
 * 1. In order, an "and" condition that fails (no), or an "or" condition that holds (yes).
 * 2. A numeric column among its terms has no number, and no median to stand in: `firesOnBlank`.
 * 3. The sum of the terms, as exact decimals, is at least the threshold. No terms sum to 0.
 */
const unitFields = {
  conditions: v.array(condition),
  terms: v.array(term),
  threshold: number,
  firesOnBlank: boolean,
};

/** A unit with what it adds to each score where it fires. */
export const rule = v.object({ ...unitFields, weights: v.array(number) });

/** How scores become a prediction. Binary labels are listed negative first. */
const output = v.variant('type', [
  // One score, which is the prediction.
  v.object({ type: v.literal('value') }),
  // One score, the log odds of the positive label, which is predicted from `cutoff` up.
  v.object({ type: v.literal('logistic'), labels: v.array(label), cutoff: number }),
  // One score, a total of whole points. The log odds are `offset` + `scale` × it, and it is positive from `needed` up.
  v.object({
    type: v.literal('points'),
    labels: v.array(label),
    needed: number,
    offset: number,
    scale: number,
    /** On a lender's scale the risk falls as the total rises, and the label is positive from `needed` down. */
    falling: v.optional(boolean),
  }),
  // One score, which clipped to [0, 1] is the probability of the positive label, predicted from `cutoff` or else 0.5 up.
  v.object({ type: v.literal('clipped'), labels: v.array(label), cutoff: v.optional(number) }),
  // A score per label, and probabilities by softmax of the scores, times any `scale`. The label with the largest score + shift is predicted.
  v.object({
    type: v.literal('softmax'),
    labels: v.array(label),
    shifts: v.array(number),
    scale: v.optional(number),
  }),
  // One score, the count of units that fire. `risks[count]` is the probability of the positive label, which
  // is predicted from `needed` up.
  v.object({
    type: v.literal('count'),
    labels: v.array(label),
    needed: number,
    risks: v.array(number),
  }),
]);

/** What every proof says of the training rows. Its learner and its constraints add fields of their own. */
export const proofFields = {
  /** The tag of the learner's claim. */
  method: string,
  fanIn: number,
  /** What the learner minimised, and a value below which no model that the proof covers has it. */
  loss: number,
  lowerBound: number,
  status: v.picklist(['optimal', 'bounded']),
  /** The cuts that the learner could choose from on each numeric column, where it had a list. */
  cuts: v.optional(v.array(v.object({ column: string, cuts: v.array(number) }))),
  /** The rules were edited by hand, and then measured on the training rows again. */
  edited: v.optional(boolean),
  /** What ended the fit early. `precision`: a better rule may exist that doubles cannot score reliably. */
  stopped: v.optional(v.picklist(['time-limit', 'interrupt', 'queued', 'precision'])),
};

/** What a cutoff does: the share of the rows that it flags, and how well. A rate is null where it is undefined. */
const rates = v.object({
  flagged: number,
  recall: v.nullable(number),
  specificity: v.nullable(number),
  precision: v.nullable(number),
});

/** A kind of model that was compared with others on held-out rows. */
const candidate = v.object({
  name: string,
  /** The mean number of rules, or of coefficients, of the models that were scored. The chosen one has its own. */
  rules: number,
  /** AUC or R2. */
  score: number,
  chosen: boolean,
  /** The command's options that give it, if any do. */
  flags: v.optional(string),
});

/** Quality on rows that the networks of the size choice were not trained on. */
const validation = v.object({
  /** The number of folds; 1 is a single hold-out. */
  folds: number,
  /** Mean log loss or squared error, and that of a constant model. */
  loss: number,
  constantLoss: number,
  /** AUC (averaged over the labels where there are several) or R2. Null where it is undefined. */
  score: v.nullable(number),
  /** Where a cutoff was asked for. Each fold chose its own. */
  rates: v.optional(rates),
  /** The whole fit was repeated on each fold, so these rows tuned nothing. */
  refitted: v.optional(boolean),
  candidates: v.optional(v.array(candidate)),
});

/** The ends of a 95% interval. */
const interval = v.nullable(v.array(number));

/** How well labels were predicted. A figure is null where it is undefined, such as the AUC of one label. */
const labelQuality = v.object({
  /** The weighted count of errors, and their share. */
  errors: number,
  errorRate: number,
  /** With more than two labels, the plain mean of each label's AUC against the rest. */
  auc: v.nullable(number),
  logLoss: number,
  /** With two labels: the share of positives predicted so, and the share of those predictions that are right. */
  recall: v.optional(v.nullable(number)),
  precision: v.optional(v.nullable(number)),
  /** The share of negatives predicted so, and Wilson's intervals for all three. */
  specificity: v.optional(v.nullable(number)),
  /** The share of all rows that are predicted positive. */
  flagged: v.optional(number),
  intervals: v.optional(v.object({ recall: interval, specificity: interval, precision: interval })),
});

/** How well numbers were predicted. R2 is null where the target never varies. */
const valueQuality = v.object({ r2: v.nullable(number), rmse: number, mse: number });

const quality = v.union([labelQuality, valueQuality]);

/** What a model that was read from its text knows of its quality. */
const unmeasured = v.strictObject({});

/** The rows that have one score: their number, their weight, and the weight of the positive ones. */
const outcome = v.object({
  score: number,
  rows: number,
  weight: number,
  positives: number,
  /** Under sampling weights, the effective number of these rows, on which their interval rests. */
  effectiveRows: v.optional(number),
});

/** Whether only the ratios of row weights matter, or a weight of 3 stands for three rows. */
export const weightKind = v.picklist(['sampling', 'count']);

/**
 * How a column or the score was spread. The first bins are the ranges between `cuts`, each with its lower end, and the
 * last is that of missing values. `bins` has the bin of each special code, or of each level and then of any other.
 */
const histogram = {
  cuts: v.optional(v.array(number)),
  bins: v.optional(v.array(number)),
  /** Under sampling weights they sum to the effective number of rows. */
  counts: v.array(v.pipe(number, v.minValue(0))),
};

/** What the printed model says of its training rows. No prediction depends on it. */
const training = v.object({
  rows: number,
  /** The column of row weights. */
  weight: v.optional(string),
  /** What those weights are. Absent means `count`. */
  weightKind: v.optional(weightKind),
  /** Tells the training table from any other, and which of its columns were inputs. */
  fingerprint: v.optional(string),
  /** For a rule, a checklist or a scorecard, each score that occurs, rising. */
  outcomes: v.optional(v.array(outcome)),
  /** For a scorecard, by column: whether it held whole numbers, and each band's rows and their mean target. */
  bands: v.optional(
    v.array(
      v.object({
        column: string,
        whole: v.optional(boolean),
        rows: v.array(number),
        means: v.optional(v.array(v.nullable(number))),
      }),
    ),
  ),
  /** For a scorecard with rules on several columns, the rows on which each of those holds. */
  pairs: v.optional(v.array(number)),
  /** For drift: the spread of each column in use, and of the score or, with three or more labels, the prediction. */
  histograms: v.optional(
    v.object({ columns: v.array(v.object({ column: string, ...histogram })), score: v.object(histogram) }),
  ),
  /** Read from its text, a scorecard has no `bands`, and lists here the columns that held whole numbers. */
  whole: v.optional(v.array(string)),
  /** For each rule, the weighted share of the rows on which it fires. */
  shares: v.array(number),
  /** For each column of a network, its share of how far the rules move the scores. */
  importance: v.optional(v.array(number)),
  /** This model's quality, and that of the best model that gives every row the same answer. */
  quality: v.union([quality, unmeasured]),
  constant: v.union([quality, unmeasured]),
});

/** The table to which a card's risks were fitted again. */
export const recalibration = v.object({
  rows: number,
  weight: v.optional(string),
  /** Each score that occurs in it. A printed model has none. */
  outcomes: v.optional(v.array(outcome)),
  /** The output that the proof, and the figures for training and held-out rows, are about. */
  before: output,
  /** A hash of the rules with the new risks. */
  seal: string,
});

export const modelSchema = v.object({
  format: v.literal('halfspace-model'),
  version: v.picklist([1, 2, 3, VERSION]),
  target: string,
  /** How the target was read, where that takes more than its name. */
  targetColumn: v.optional(columnSpec),
  columns: v.array(columnSpec),
  reading,
  /** The scores before any rule. */
  intercept: v.array(number),
  /** In the order of printing, which is also that of summing. */
  rules: v.array(rule),
  output,
  proof: v.looseObject(proofFields),
  training,
  validation: v.optional(validation),
  recalibration: v.optional(recalibration),
  /** A hash of the rules that `proof` and `training` describe. If it no longer fits them, they were edited. */
  seal: v.optional(string),
  /** Read from its printed form, which has only the columns in use, and no figures of quality. */
  fromText: v.optional(boolean),
});

export type { Label, Level } from '../data/columns/spec.js';
export type Term = v.InferOutput<typeof term>;
export type Condition = v.InferOutput<typeof condition>;
export type Unit = Omit<Rule, 'weights'>;
export type Rule = v.InferOutput<typeof rule>;
export type Output = v.InferOutput<typeof output>;
export type ProofBase = v.InferOutput<v.ObjectSchema<typeof proofFields, undefined>>;
export type Rates = v.InferOutput<typeof rates>;
export type Candidate = v.InferOutput<typeof candidate>;
export type Validation = v.InferOutput<typeof validation>;
export type LabelQuality = v.InferOutput<typeof labelQuality>;
export type ValueQuality = v.InferOutput<typeof valueQuality>;
export type Quality = v.InferOutput<typeof quality>;
export type Outcome = v.InferOutput<typeof outcome>;
export type Histograms = NonNullable<Training['histograms']>;
export type Histogram = Histograms['score'];
export type Training = v.InferOutput<typeof training>;

/** A model of any format, as its file has it. */
export type SavedModel = Omit<v.InferOutput<typeof modelSchema>, 'proof'> & { proof: ProofBase };

/** What a model is asked for. */
export type Task = 'binary' | 'multiclass' | 'regression';

interface Outputs {
  binary: Exclude<Output, { type: 'value' | 'softmax' }>;
  multiclass: Extract<Output, { type: 'softmax' }>;
  regression: Extract<Output, { type: 'value' }>;
}

/** A fitted model: plain data, which is also its JSON. docs/reference/model-format.md describes each field. */
export interface Model<T extends Task = Task, P extends ProofBase = ProofBase> extends SavedModel {
  version: typeof VERSION;
  output: Outputs[T];
  proof: P;
}

/** The part of a model on which its predictions depend. */
export type Scoring = Pick<Model, 'intercept' | 'rules' | 'output'>;
