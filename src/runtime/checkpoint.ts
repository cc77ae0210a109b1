/** A checkpoint, as the searches see it: states of plain data, each kept under the question that it answers. */

/** Of two states for one question, that with more work is the later. */
export interface State {
  readonly work: number;
}

/** A search in parts, with the work that was done before it was split. */
export interface Split<Part> extends State {
  readonly parts: readonly Part[];
}

/** A part of a search. It is finished once it has no open node. */
export interface Part extends State {
  readonly open: readonly unknown[];
}

/** The parts that a search was last split into, for Slurm's tasks. */
export interface Parts<P extends Part> {
  /** Each part as far as it has come. Undefined if the search was never split. */
  read(): Split<P> | undefined;
  /** Takes the place of the last split. Every task is given `question`. */
  write(question: unknown, split: Split<P>): void;
  /** Whether a task waits or runs. */
  areQueued(): Promise<boolean>;
  /** Submits the parts that are neither finished nor queued, and waits for the tasks if it may. */
  run(): Promise<void>;
}

/** What a checkpoint holds for one question. */
export interface Entry<S extends State> {
  readonly saved?: S;
  save(state: S): void;
  parts<P extends Part>(): Parts<P>;
}

export interface Checkpoint {
  /** How many tasks to split a search among, if it is to run on Slurm. */
  readonly jobs?: number;
  /** The time limit ends nothing before this reading of the clock, so that every run gets further than the last. */
  earliestStop: number;
  /** The milliseconds that this run has so far spent on getting to where the last one was, up to its time limit. */
  readonly catchUpTime: number;
  /** Whether a search was left to tasks in Slurm's queue, which ends the run. */
  readonly isQueued: boolean;
  readonly notes: ReadonlySet<string>;
  /** A question is plain data. It finds what was saved only if it is the same in every bit. */
  open<S extends State>(question: unknown): Entry<S>;
}
