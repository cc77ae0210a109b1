/**
 * The driver of every branch and bound. It keeps the frontier, the incumbent and the global bound, and deals the nodes
 * to the caller's thread and, once that has taken a while, to the pool's workers.
 *
 * At every moment, each solution that beats the incumbent lies in an open node or is covered by the closed bound.
 *
 * The whole search is that from the solver's roots, with no target. A pass searches other nodes, or only below a target.
 * The whole search is put aside meanwhile, so that no pass can lose any of it.
 */
import type { Worker } from '../runtime/pool.js';
import { stopOf, yieldToEvents, type Run } from '../runtime/run.js';
import { beats, least, serve, workerTasks } from './solver.js';
import type {
  Expansion,
  Loss,
  Node,
  Progressed,
  Request,
  Snapshot,
  Solver,
  SubtreeSolver,
} from './solver.js';

const TUNING = {
  /** Milliseconds of work on the caller's thread between two yields to the event loop, and a worker's shortest call. */
  slice: 10,
  /** The caller's slice beside workers, which wait for their next request until it ends. */
  sharedSlice: 0.5,
  /** A worker idles between calls, so they grow to this share of the search's time so far. */
  sliceShare: 1 / 25,
  /** A worker's longest call, which is also how late it learns of a better incumbent. */
  longestSlice: 50,
  /** The frontier should hold this many nodes for each worker. */
  reserve: 2,
  /** Requests draw on this many of the frontier's last nodes for each thread, so a large frontier does not slow them. */
  window: 256,
  /** Milliseconds between two reports of progress. */
  reportInterval: 100,
} as const;

/** Where to pause a search, and whom to tell until then. */
export interface Limits {
  /** A reading of the run's clock. */
  readonly until?: number;
  /** A total of work. The search then stays on one thread, so that where it stops is repeatable. */
  readonly work?: number;
  readonly onProgress?: () => void;
}

/** The nodes that one thread has: those that its subtree solver holds, and those of a request that is under way. */
interface WorkerState<N> {
  held: readonly N[];
  sent?: readonly N[];
}

let searches = 0;

/** A search that can be advanced in parts. `close` it at the end. */
export class Driver<Problem, L extends Loss, N extends Node<L>, Solution> {
  #target?: L;
  /** The whole search, during a pass. */
  #aside?: Snapshot<L, N, Solution>;
  #incumbent?: Solution;
  #closedBound?: L;
  /** The open nodes that no thread has, by rising priority. */
  #frontier: N[];
  /** The loss above which the frontier was last rid of its nodes. */
  #cutoff?: Loss;
  #work = 0;
  readonly #id = searches++;
  readonly #born: number;
  #subtree: SubtreeSolver<L, N, Solution>;
  readonly #tasks: ReturnType<typeof workerTasks<Problem, L, N, Solution>>;
  protected readonly mostWorkers: number;
  readonly #own: WorkerState<N> = { held: [] };
  /** The workers that have been sent the problem, and the states of those that are ready. */
  #assigned: readonly Worker[] = [];
  readonly #ready = new Map<Worker, WorkerState<N>>();
  #isRunning = false;
  #reported: number;
  #failure?: Error;
  #wake = (): void => {};

  /** `subtree` is the solver for the caller's thread, where the caller has other uses for it. */
  constructor(
    protected readonly solver: Solver<Problem, L, N, Solution>,
    protected readonly problem: Problem,
    protected readonly run: Run,
    { subtree = solver.start(problem), mostWorkers = Infinity } = {},
  ) {
    [this.#subtree, this.mostWorkers, this.#tasks] = [subtree, mostWorkers, workerTasks(solver)];
    this.#born = this.#reported = run.now();
    this.#frontier = [...solver.root(problem)];
  }

  get incumbent(): Solution | undefined {
    return this.#incumbent;
  }

  get target(): L | undefined {
    return this.#target;
  }

  /** Solutions with this loss or more are not looked for. Setting it begins a pass, and it may be lowered at any time. */
  set target(target: L) {
    this.#aside ??= this.snapshot;
    this.#target = target;
  }

  /** The work of all threads so far. */
  get work(): number {
    return this.#work;
  }

  /** Every open node, wherever it is. */
  get open(): N[] {
    return [...this.#frontier, ...this.#states.flatMap(({ held, sent = [] }) => [...sent, ...held])];
  }

  get finished(): boolean {
    return this.#frontier.length === 0 && !this.#states.some(isBusy);
  }

  /** No solution has a smaller loss. Undefined once it is proven that there is no solution at all. */
  get bound(): L | undefined {
    const closed = least(this.#closedBound, this.#incumbentLoss);
    return this.open.reduce((bound, node) => least(bound, node.bound), closed);
  }

  get snapshot(): Snapshot<L, N, Solution> {
    return { open: this.open, incumbent: this.#incumbent, closedBound: this.#closedBound };
  }

  /** The whole search, also during a pass. */
  get whole(): Progressed<L, N, Solution> {
    return { ...(this.#aside ?? this.snapshot), incumbent: this.#incumbent, work: this.#work };
  }

  /** Begins a pass over other nodes, while no thread has any. The bound then speaks of these, and the incumbent stays. */
  restore(snapshot: Snapshot<L, N, Solution>): void {
    if (this.#states.some(isBusy))
      throw new Error('A search was restored while a thread had nodes. This is a bug.');
    this.#aside ??= this.snapshot;
    this.#replace(snapshot);
  }

  /** Returns to the whole search. */
  endPass(): void {
    if (this.#aside) this.#replace(this.#aside);
    this.#aside = this.#target = undefined;
  }

  /** Takes a later state of the whole search for its own. If that is finished, so is a pass. */
  adopt({ work, ...whole }: Progressed<L, N, Solution>): void {
    this.#work = Math.max(this.#work, work);
    this.offer(whole.incumbent);
    this.#aside &&= whole;
    if (!this.#aside || whole.open.length === 0) this.#replace(whole);
  }

  /** Keeps a solution, such as one from a heuristic, if it beats the incumbent. */
  offer(solution: Solution | undefined): void {
    if (beats(this.solver, solution, this.#incumbent)) this.#incumbent = solution;
  }

  /** Searches, for one slice at least, until it has finished, the run stops, or a limit is reached. */
  async advance({ until = Infinity, work = Infinity, onProgress }: Limits = {}): Promise<void> {
    const { run } = this;
    this.#isRunning = true;
    try {
      while (!this.finished && this.#work < work && !this.#failure) {
        const slice = this.#ready.size > 0 ? TUNING.sharedSlice : TUNING.slice;
        const ranOut = this.#workUntil(Math.min(run.now() + slice, until), work);
        if (this.finished) break;
        if (work === Infinity) this.#employWorkers();
        if (run.now() - this.#reported > TUNING.reportInterval) {
          this.#reported = run.now();
          onProgress?.();
        }
        if (ranOut && this.#isAwaitingWorker) await this.#nextAnswer();
        if ((await yieldToEvents(run)) || run.now() >= until) break;
      }
    } finally {
      this.#isRunning = false;
      while (this.#isAwaitingWorker) await this.#nextAnswer();
    }
    if (this.#failure) throw this.#failure;
  }

  close(): void {
    // The pool may be closed first, which frees the workers' states just as well.
    for (const worker of this.#assigned) worker.call(this.#tasks[0], { search: this.#id }).catch(() => {});
  }

  get #incumbentLoss(): L | undefined {
    return this.#incumbent === undefined ? undefined : this.solver.loss(this.#incumbent);
  }

  get #states(): WorkerState<N>[] {
    return [this.#own, ...this.#ready.values()];
  }

  get #isAwaitingWorker(): boolean {
    return [...this.#ready.values()].some(({ sent }) => sent);
  }

  /** The caller's thread drops what it holds. What a worker holds stays open, which can only repeat some work. */
  #replace({ open, incumbent, closedBound }: Snapshot<L, N, Solution>): void {
    if (isBusy(this.#own)) this.#subtree = this.solver.start(this.problem);
    [this.#frontier, this.#closedBound] = [[], closedBound];
    this.#absorb(this.#own, { open, found: incumbent, work: 0 });
  }

  #nextAnswer(): Promise<void> {
    return new Promise((resolve) => (this.#wake = resolve));
  }

  /** Works on the caller's thread, which takes all the nodes that it may. True if it ran out of them. */
  #workUntil(end: number, work: number): boolean {
    do {
      const isAlone = !this.#states.some(isBusy) && this.#frontier.every(({ waits }) => waits);
      const request = this.#request(this.#own, ({ waits }, place) => !waits || (isAlone && place === 0));
      if (!request) return true;
      const limits = { milliseconds: end - this.run.now(), work: work - this.#work };
      this.#absorb(this.#own, serve(this.#subtree, { ...request, ...limits }, this.run.now));
    } while (this.run.now() < end && this.#work < work);
    return false;
  }

  /** Takes some nodes out of the frontier for a thread, by their place from its end. Undefined if it has nothing to do. */
  #request(
    state: WorkerState<N>,
    takes: (node: N, place: number) => boolean,
  ): Omit<Request<L, N, Solution>, 'milliseconds' | 'work'> | undefined {
    const [nodes, frontier] = [[] as N[], this.#frontier];
    const window = frontier.splice(-TUNING.window * (this.#ready.size + 1));
    let spare = frontier.length;
    window.forEach((node, at) => {
      const isTaken = takes(node, window.length - 1 - at);
      (isTaken ? nodes : frontier).push(node);
      if (!isTaken && !node.waits) spare++;
    });
    if (nodes.length + state.held.length === 0) return undefined;
    state.sent = nodes;
    const wanted = Math.max(TUNING.reserve * this.#ready.size - spare, 0);
    return { nodes, incumbent: this.#incumbent, target: this.target, wanted };
  }

  #absorb(
    state: WorkerState<N>,
    { found, open, held = [], closedBound, work }: Expansion<L, N, Solution>,
  ): void {
    this.offer(found);
    const [frontier, cutoff] = [this.#frontier, this.#incumbentLoss ?? Infinity];
    const lowest = open.reduce((lowest, { priority }) => Math.min(lowest, priority), Infinity);
    // The nodes before the first new one stay as they are, unless a better incumbent may close them.
    const from =
      cutoff === this.#cutoff ? frontier.findLastIndex(({ priority }) => priority <= lowest) + 1 : 0;
    const last = [...frontier.splice(from), ...open].filter(({ bound }) => bound <= cutoff);
    for (const node of last.sort((a, b) => a.priority - b.priority)) frontier.push(node);
    this.#cutoff = cutoff;
    this.#closedBound = least(this.#closedBound, closedBound);
    this.#work += work;
    [state.held, state.sent] = [held, undefined];
  }

  #employWorkers(): void {
    if (this.#assigned.length === 0 && this.run.now() - this.#born > this.solver.soloTime) {
      this.#assigned = this.run.pool.workers.slice(0, this.mostWorkers);
      for (const worker of this.#assigned) {
        worker.call(this.#tasks[0], { search: this.#id, problem: this.problem }).then(
          () => this.#ready.set(worker, { held: [] }),
          (error: Error) => (this.#failure = error),
        );
      }
    }
    for (const [worker, state] of this.#ready) this.#send(worker, state);
  }

  /** The threads that are not at work are dealt the frontier in turn, so that each gets small nodes and large ones. */
  #send(worker: Worker, state: WorkerState<N>): void {
    if (state.sent || !this.#isRunning || this.#failure || stopOf(this.run)) return;
    const hands = this.#states.filter(({ sent }) => !sent).length;
    const first = isBusy(this.#own) ? 0 : 1;
    const request = this.#request(state, ({ waits }, place) => !waits && (place - first) % hands === 0);
    if (!request) return;
    const grown = TUNING.sliceShare * (this.run.now() - this.#born);
    const milliseconds = Math.min(Math.max(grown, TUNING.slice), TUNING.longestSlice);
    void worker
      .call(this.#tasks[1], { search: this.#id, request: { ...request, milliseconds, work: Infinity } })
      .catch((error: Error) => {
        this.#failure = error;
        return { open: request.nodes, held: state.held, work: 0 };
      })
      .then((expansion) => {
        this.#absorb(state, expansion);
        this.#send(worker, state);
        this.#wake();
      });
  }
}

function isBusy({ held, sent }: WorkerState<unknown>): boolean {
  return held.length > 0 || sent !== undefined;
}
