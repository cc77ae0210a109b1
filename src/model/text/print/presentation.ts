/** A sentence, or a condition that left it out. */
export type Sentences = readonly (string | false | undefined)[];

/** A model's rules as a table of the learner's own. */
export interface Layout {
  /** The head, then the lines. The columns at the indexes in `words` hold words, and the others figures. */
  readonly table: string[][];
  readonly words: readonly number[];
  /** The sentences that say how to use it. */
  readonly legend: readonly string[];
  readonly totals?: string[][];
  /** What its reader needs beside the text. It goes into the record. */
  readonly recorded?: unknown;
}

/** How a learner words one of its models. To the printer, the proof is only tagged data. */
export interface Presentation {
  /** Starts the title, where the model's form alone would name it wrongly. */
  readonly title?: string;
  readonly layout?: Layout;
  /** Whether the text keeps to one table of quality and the claims alone, and leaves the list of cuts to the record. */
  readonly isBrief?: boolean;
  /** The digits of the loss and the bound in the record, where the usual few are not enough. */
  readonly recordDigits?: number;
  /** What was proven, in sentences that can be read aloud. */
  readonly claims: Sentences;
  /** The command's options that would prove more, in a sentence. */
  readonly advice?: string;
  /** Whether the claims say only that the bound is of no use, so that their scope needs no sentence. */
  readonly provesNothing?: boolean;
  /** Whether the learner looks for the very best model, so that any other is "not proven best". */
  readonly seeksOptimum: boolean;
  /** What the loss measures, as the head of a column: "mistakes". */
  readonly lossName: string;
}
