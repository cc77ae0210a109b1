/** The one model type, an intercept plus weighted threshold units, declared as the schema of its JSON. */
import * as z from 'zod/mini';

/** A class as the table wrote it. */
const label = z.union([z.string(), z.number(), z.boolean()]);

/** One value of a category. Null is the blank. */
const level = z.nullable(z.string());

/** How cells were read in training, and so how they are read for prediction. */
const reading = z.object({
  /** The user's codes for a blank. */
  missing: z.array(z.string()),
  /** The decimal mark of numbers such as "1,234", which either mark can read. */
  decimal: z.optional(z.enum(['point', 'comma'])),
  /** Whether "Yes" and "yes" are two levels, and "NA" is a level and not a blank. */
  exactText: z.optional(z.boolean()),
});

const columnSchema = z.discriminatedUnion('type', [
  // `blanks`: whether any training row was blank here.
  z.object({ type: z.literal('number'), name: z.string(), blanks: z.optional(z.boolean()) }),
  z.object({ type: z.literal('category'), name: z.string(), levels: z.array(level) }),
]);

/** `coefficient` times a numeric column or, where `level` is given, times 1 if the column holds it, else 0. */
const term = z.object({ column: z.string(), level: z.optional(level), coefficient: z.number() });

/** "`column` is `level`" (or "is not"), joined to all that follows it in the unit by "and" or by "or". */
const condition = z.object({ column: z.string(), level, negated: z.boolean(), join: z.enum(['and', 'or']) });

/**
 * A threshold unit. Whether it fires on a row is settled by the first of these that applies:
 *
 * 1. A numeric column among its terms is blank: `firesOnBlank`.
 * 2. In order, an "and" condition that fails (no), or an "or" condition that holds (yes).
 * 3. The terms, summed in order in doubles, are at least the threshold. No terms sum to 0.
 */
const unit = z.object({
  conditions: z.array(condition),
  terms: z.array(term),
  threshold: z.number(),
  firesOnBlank: z.boolean(),
});

/** A unit with what it adds to each score where it fires. */
const rule = z.extend(unit, { weights: z.array(z.number()) });

/** How scores become a prediction. Binary labels are listed negative first. */
const output = z.discriminatedUnion('type', [
  // One score, which is the prediction.
  z.object({ type: z.literal('value') }),
  // One score, the log odds of the positive label, which is predicted from `cutoff` up.
  z.object({ type: z.literal('logistic'), labels: z.array(label), cutoff: z.number() }),
  // One score, a total of whole points. The log odds are `offset` + `scale` × it, and it is positive from `needed` up.
  z.object({
    type: z.literal('points'),
    labels: z.array(label),
    needed: z.number(),
    offset: z.number(),
    scale: z.number(),
  }),
  // One score, which clipped to [0, 1] is the probability of the positive label, predicted from 0.5 up.
  z.object({ type: z.literal('clipped'), labels: z.array(label) }),
  // A score per label, and probabilities by softmax. The label with the largest score + shift is predicted.
  z.object({ type: z.literal('softmax'), labels: z.array(label), shifts: z.array(z.number()) }),
  // One score, the count of units that fire. `risks[count]` is the probability of the positive label, which
  // is predicted from `needed` up.
  z.object({
    type: z.literal('count'),
    labels: z.array(label),
    needed: z.number(),
    risks: z.array(z.number()),
  }),
]);

/** What was proven about the training rows. */
const proof = z.object({
  /** The learner. `corrective` is a network grown with the exact search until a gap closed. */
  method: z.enum(['rule', 'checklist', 'network', 'corrective', 'construct']),
  fanIn: z.number(),
  /** Weighted wrong rows, or false alarms, for a rule or a checklist. Else mean log loss or squared error. */
  loss: z.number(),
  /** No rule of this fan-in, or network of this fan-in and total weight `bound`, has a smaller loss. */
  lowerBound: z.number(),
  status: z.enum(['optimal', 'bounded']),
  /** The total size of the output weights that `lowerBound` covers. */
  bound: z.optional(z.number()),
  /** The gap that was asked for. */
  gap: z.optional(z.number()),
  /** Construct's steps K, and by how much at most its loss exceeds the best by Theorem 26.1. */
  steps: z.optional(z.number()),
  guarantee: z.optional(z.number()),
  /** A checklist's most items, and the cuts that it could choose from on each numeric column. */
  maxRules: z.optional(z.number()),
  cuts: z.optional(z.array(z.object({ column: z.string(), cuts: z.array(z.number()) }))),
  /** Where a checklist's proof did not finish: none with at most this many items does better. */
  provenUpTo: z.optional(z.number()),
  /** What was asked of a rule or a checklist, and so of its rivals. A scorecard may have `required` too. */
  minRecall: z.optional(z.number()),
  balanced: z.optional(z.boolean()),
  increasing: z.optional(z.array(z.string())),
  decreasing: z.optional(z.array(z.string())),
  required: z.optional(z.array(z.string())),
  /** The largest size of a scorecard's points. */
  points: z.optional(z.number()),
  /** The rules were edited by hand, and then measured on the training rows again. */
  edited: z.optional(z.boolean()),
  /** What ended the fit early. `precision`: a better rule may exist that doubles cannot score reliably. */
  stopped: z.optional(z.enum(['time-limit', 'interrupt', 'precision'])),
});

/** Quality on rows that the networks of the size choice were not trained on. */
const validation = z.object({
  /** The number of folds; 1 is a single hold-out. */
  folds: z.number(),
  /** Mean log loss or squared error, and that of a constant model. */
  loss: z.number(),
  constantLoss: z.number(),
  /** AUC (averaged over the labels where there are several) or R2. Null where it is undefined. */
  score: z.nullable(z.number()),
});

/** The ends of a 95% interval. */
const interval = z.nullable(z.array(z.number()));

/** How well labels were predicted. A figure is null where it is undefined, such as the AUC of one label. */
const labelQuality = z.object({
  /** The weighted count of wrong rows, and their share. */
  errors: z.number(),
  errorRate: z.number(),
  /** With more than two labels, the plain mean of each label's AUC against the rest. */
  auc: z.nullable(z.number()),
  logLoss: z.number(),
  /** With two labels: the share of positives predicted so, and the share of those predictions that are right. */
  recall: z.optional(z.nullable(z.number())),
  precision: z.optional(z.nullable(z.number())),
  /** The share of negatives predicted so, and Wilson's intervals for all three. */
  specificity: z.optional(z.nullable(z.number())),
  intervals: z.optional(z.object({ recall: interval, specificity: interval, precision: interval })),
});

/** How well numbers were predicted. R2 is null where the target never varies. */
const valueQuality = z.object({ r2: z.nullable(z.number()), rmse: z.number(), mse: z.number() });

const quality = z.union([labelQuality, valueQuality]);

/** What a model that was read from its text knows of its quality. */
const unmeasured = z.strictObject({});

/** The rows that have one score: their number, their weight, and the weight of the positive ones. */
const outcome = z.object({ score: z.number(), rows: z.number(), weight: z.number(), positives: z.number() });

/** What the printed model says of its training rows. No prediction depends on it. */
const training = z.object({
  rows: z.number(),
  /** The column of row weights. */
  weight: z.optional(z.string()),
  /** Tells the training table from any other, and which of its columns were inputs. */
  fingerprint: z.optional(z.string()),
  /** For a rule, a checklist or a scorecard, each score that occurs, rising. */
  outcomes: z.optional(z.array(outcome)),
  /** For each rule, the weighted share of the rows on which it fires. */
  shares: z.array(z.number()),
  /** For each column of a network, its share of how far the rules move the scores. */
  importance: z.optional(z.array(z.number())),
  /** This model's quality, and that of the best model that gives every row the same answer. */
  quality: z.union([quality, unmeasured]),
  constant: z.union([quality, unmeasured]),
});

export const modelSchema = z.object({
  format: z.literal('halfspace-model'),
  /** The lowest version that can describe the model. */
  version: z.literal([1, 2]),
  target: z.string(),
  columns: z.array(columnSchema),
  reading,
  /** The scores before any rule. */
  intercept: z.array(z.number()),
  /** Most important first, which is also the order of summing. */
  rules: z.array(rule),
  output,
  proof,
  training,
  validation: z.optional(validation),
  /** A hash of the rules that `proof` and `training` describe. If it no longer fits them, they were edited. */
  seal: z.optional(z.string()),
  /** Read from its printed form, which has only the columns and levels in use, and no figures of quality. */
  fromText: z.optional(z.boolean()),
});

export type Label = z.infer<typeof label>;
export type Level = z.infer<typeof level>;
export type Reading = z.infer<typeof reading>;
export type DecimalMark = NonNullable<Reading['decimal']>;
export type ColumnSchema = z.infer<typeof columnSchema>;
export type Term = z.infer<typeof term>;
export type Condition = z.infer<typeof condition>;
export type Unit = z.infer<typeof unit>;
export type Rule = z.infer<typeof rule>;
export type Output = z.infer<typeof output>;
export type Proof = z.infer<typeof proof>;
export type Validation = z.infer<typeof validation>;
export type LabelQuality = z.infer<typeof labelQuality>;
export type ValueQuality = z.infer<typeof valueQuality>;
export type Quality = z.infer<typeof quality>;
export type Outcome = z.infer<typeof outcome>;
export type Training = z.infer<typeof training>;

/** A fitted model: plain data, which is also its JSON. docs/model-format.md describes each field. */
export type Model = z.infer<typeof modelSchema>;

/** The part of a model on which its predictions depend. */
export type Scoring = Pick<Model, 'intercept' | 'rules' | 'output'>;
