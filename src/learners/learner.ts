/** The record by which a learner is known: what it takes, how it fits, and how its claim is worded and checked. */
import type { InferOutput, ObjectEntries, ObjectSchema } from 'valibot';
import { rowsWithWeight } from '../core/numeric/rows.js';
import type { Declarations, Resolved } from '../core/option.js';
import { selectRows, type Dataset, type Target } from '../data/dataset.js';
import type { Model, Output, ProofBase, Task, Training } from '../model/schema.js';
import type { Presentation } from '../model/text/print/presentation.js';
import type { Run } from '../runtime/run.js';
import type { Checker } from '../verify/claim.js';
import type { CutoffOption, StoredConstraints } from './constraints.js';
import type { Settings } from './options.js';
import type { LayoutReader } from '../model/text/read/layout.js';

/** A learner's member of the union of proofs: its tag and its own fields, beside those of every proof. */
export type ProofOf<Method extends string, Fields extends ObjectEntries> = ProofBase &
  StoredConstraints & { method: Method } & InferOutput<ObjectSchema<Fields, undefined>>;

export type Proven<P extends ProofBase> = Model<Task, P>;

/** One fold of a learner's own validation, on the rows of positive weight: those that it held out, and its score on each row. */
export interface FoldScores {
  readonly heldOut: Int32Array;
  readonly scores: Float64Array;
  /** What the scores are, unless they are log odds. */
  readonly output?: Output;
}

/** The part of a model that a learner makes. `fit` adds the columns, the constraints and the figures. */
export type Learned<P extends ProofBase = ProofBase> = Pick<
  Proven<P>,
  'intercept' | 'rules' | 'output' | 'proof' | 'validation'
> & {
  /** Where the learner chooses among kinds of model: the kind that it chose. */
  readonly kind?: string;
  /** Near-best models on other columns, where they were asked for. */
  readonly alternatives?: readonly Learned<P>[];
  /** For two labels, the folds behind `validation`. Without them, a cutoff is tested by repeating the whole fit. */
  readonly folds?: readonly FoldScores[];
  /** What the user should know of how the request was met. */
  readonly notes?: readonly string[];
};

/** A model before its proof, and what cut its fit short, if anything did. */
export type Unproven = Omit<Learned, 'proof' | 'alternatives'> & Pick<ProofBase, 'stopped'>;

/** A model, edited or not, as it is measured again on its training rows. */
export interface Measured {
  /** With the claims that still hold of it. */
  readonly learned: Learned;
  /** Its loss by the stored proof's measure. */
  readonly loss: number;
  /** Its status as it stands, where renewing it changes more than its figures. */
  readonly status?: ProofBase['status'];
  /** Why the stored proof does not cover it, each to follow "because". */
  readonly violations: readonly string[];
  /** Where it stands against the stored bound, in a sentence or two. */
  readonly verdict?: string;
}

/** The same request at each smaller size, for the report's picture of loss against size. */
export interface Sizes {
  readonly labels: { readonly size: string; readonly loss: string };
  readonly most: number;
  readonly constantLoss: number;
  /** The options of `fit`, beside the stored constraints. */
  readonly optionsAt: (size: number) => object;
}

/** What belongs to a proof's tag. Learners that share a tag share this. */
export interface Claims<P extends ProofBase> {
  readonly method: P['method'];
  /** The schema of the proof's own fields. */
  readonly fields: ObjectEntries;
  present(model: Proven<P>): Presentation;
  /** For a learner whose presentation has a layout: how that is read back, its counts of rows, and its fields in a fit's result. */
  readonly reader?: LayoutReader;
  countRows?(model: Proven<P>, dataset: Dataset): Partial<Training>;
  describe?(model: Proven<P>): object;
  /** The rules that its printed layout reads back as. */
  canonical?(this: void, model: Proven<P>): Pick<Proven<P>, 'intercept' | 'rules'>;
  /** How `verify` checks the claims. It shares no code with the solvers. */
  readonly checker: Checker<P>;
  /** The checker's `violations` by way of the scorer, where its own would be too slow for measuring an edit. */
  quickViolations?(model: Proven<P>, dataset: Dataset): string[];
  measure(model: Proven<P>, dataset: Dataset, violations: readonly string[]): Measured;
  sizes?(model: Proven<P>, dataset: Dataset): Sizes;
}

/** The options that choose a learner. `model` is the name in a learner's record. */
export type Choice = Readonly<Record<string, unknown>>;

export interface Learner<
  P extends ProofBase = ProofBase,
  Own extends Declarations = Declarations,
  Kind extends string = string,
> {
  /** The `kind` of its results. */
  readonly kind: Kind;
  /** Its name among the results of `validate`. */
  readonly name: string;
  /** The value of the option `model` that asks for it, with what that gives. */
  readonly model?: { readonly value: Kind; readonly help: string };
  /** Where its `model` does not say so: whether the options ask for it, and those options in a message. */
  readonly choice?: { isMade(options: Choice): boolean; words(): string };
  /** The options that it alone has. It takes them all. */
  readonly options: Own;
  /** The options that it takes of those that only some learners do, and those that it cannot do without. */
  readonly takes: readonly (keyof Settings)[];
  readonly needs?: readonly (keyof Settings | (keyof Own & string))[];
  /** If its model has no cutoff to move: the options for one that it meets in its search. It refuses the others. */
  readonly searches?: readonly CutoffOption[];
  /** Its fan-in where the user gives none, if that is not the usual one. */
  readonly fanIn?: number;
  readonly targets: readonly Task[];
  /** Whether it is an exact search, which could run for ever, and so has a time limit by default. */
  isExact(settings: Settings): boolean;
  /** The proof's own fields where the target never varies, unless it must be fitted even then. */
  constantProof(settings: Settings & Resolved<Own>, task: Task): Partial<P> | undefined;
  /** It imports what is heavy, so that no fit pays for another learner's kernels. */
  fit(dataset: Dataset, settings: Settings & Resolved<Own>, run: Run): Promise<Learned<P>>;
  /**
   * For `validate`: the model for each of some rising `maxRules`, without the work of its proof. If the run stops,
   * the list ends with the model that was under way.
   */
  fitUnproven?(
    dataset: Dataset,
    settings: Settings & Resolved<Own>,
    sizes: readonly number[],
    run: Run,
  ): Promise<Unproven[]>;
  /** Whether `validate` compares several sizes. */
  readonly comparesSizes?: boolean;
  readonly claims: Claims<P>;
}

/** Declares a learner. The types of its proof and its options are inferred. */
export function learner<P extends ProofBase, Own extends Declarations, const Kind extends string>(
  record: Learner<P, Own, Kind>,
): Learner<P, Own, Kind> {
  return record;
}

/** How a network's scores predict this target. */
export function outputOf({ task, labels }: Target): Output {
  if (task === 'regression') return { type: 'value' };
  if (task === 'binary') return { type: 'logistic', labels: [...labels], cutoff: 0 };
  return { type: 'softmax', labels: [...labels], shifts: labels.map(() => 0) };
}

/** The dataset without its rows of weight zero, which count for nothing. */
export function weighedRows(dataset: Dataset): Dataset {
  const { values } = dataset.weights;
  if (!values.includes(0)) return dataset;
  return selectRows(dataset, rowsWithWeight(values));
}
