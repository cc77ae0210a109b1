/** What a branch and bound supplies to the driver, and how it runs on a worker thread. */
import type { Task } from '../runtime/pool.js';

/** Smaller is better. */
export type Loss = number | bigint;

/** A set of solutions, as plain data that survives `structuredClone`. */
export interface Node<L extends Loss> {
  /** No solution in it that beats the incumbent has a smaller loss. */
  readonly bound: L;
  /** Nodes of higher priority are expanded first. Their depth gives a depth-first search. */
  readonly priority: number;
  /** It is held back until every other node is closed, as a step that is best planned from their result. A split expands it at once. */
  readonly waits?: boolean;
}

/** The limits of one call of `expand`. */
export interface Budget<L extends Loss> {
  /** The target bound: solutions with this loss or more need not be looked for. */
  readonly target?: L;
  /** How many nodes to leave open, if they can be split so far, because other threads may run out. */
  readonly wanted: number;
  /** Whether the call must return, given the work that it has done. It reads the clock. */
  readonly isSpent: (work: number) => boolean;
}

export interface Expansion<L extends Loss, N extends Node<L>, Solution> {
  /** The best solution that the call met. The driver keeps it if it beats the incumbent. */
  readonly found?: Solution;
  /** The nodes left open, which any thread may take. Of equal priorities, the last is the next. */
  readonly open: readonly N[];
  /**
   * Nodes that cover what stays on this subtree solver's own stack, such as the nearest ancestor that can be exported.
   * While there are any, it is called again, if need be with no nodes.
   */
  readonly held?: readonly N[];
  /** A bound on what was closed though it may beat the incumbent: for the target, or because it cannot be split. */
  readonly closedBound?: L;
  /** In steps of about a nanosecond, counted the same on every machine. */
  readonly work: number;
}

/** One thread's state of a search. */
export interface SubtreeSolver<L extends Loss, N extends Node<L>, Solution> {
  /** Searches the nodes, the last one first. It makes some progress even if the budget is already spent. */
  expand(nodes: readonly N[], incumbent: Solution | undefined, budget: Budget<L>): Expansion<L, N, Solution>;
}

/** Problems and solutions are plain data too. solvers.ts lists every solver. */
export interface Solver<Problem, L extends Loss, N extends Node<L>, Solution> {
  readonly name: string;
  /** Milliseconds that a search runs before it starts other threads. */
  readonly soloTime: number;
  /** Nodes that hold every solution between them. */
  root(problem: Problem): readonly N[];
  start(problem: Problem): SubtreeSolver<L, N, Solution>;
  /** It rises with the solutions that a node holds, and a split expands the largest first. Default: minus the priority. */
  size?(problem: Problem, node: N): number;
  loss(solution: Solution): L;
  /** The tie-break: whether `a` wins at an equal loss. If no node that holds a winner is closed, threads change nothing. */
  precedes(a: Solution, b: Solution): boolean;
}

/** The open nodes of a search with all else that it knows, as plain data. Another driver can go on from it. */
export interface Snapshot<L extends Loss, N extends Node<L>, Solution> {
  readonly open: readonly N[];
  readonly incumbent?: Solution;
  readonly closedBound?: L;
}

/** A snapshot, with the work that led to it. */
export interface Progressed<L extends Loss, N extends Node<L>, Solution> extends Snapshot<L, N, Solution> {
  readonly work: number;
}

export function least<L extends Loss>(a: L | undefined, b: L | undefined): L | undefined {
  return a === undefined || (b !== undefined && b < a) ? b : a;
}

/** Whether a solution has a smaller loss than another, or wins the tie. Any beats none. */
export function beats<Solution>(
  solver: Pick<Solver<unknown, Loss, Node<Loss>, Solution>, 'loss' | 'precedes'>,
  solution: Solution | undefined,
  other: Solution | undefined,
): boolean {
  if (solution === undefined || other === undefined) return solution !== undefined;
  const [loss, best] = [solver.loss(solution), solver.loss(other)];
  return loss < best || (loss === best && solver.precedes(solution, other));
}

/** A call of `expand`, as plain data. */
export interface Request<L extends Loss, N extends Node<L>, Solution> extends Omit<Budget<L>, 'isSpent'> {
  readonly nodes: readonly N[];
  readonly incumbent?: Solution;
  readonly milliseconds: number;
  readonly work: number;
}

export function serve<L extends Loss, N extends Node<L>, Solution>(
  subtree: SubtreeSolver<L, N, Solution>,
  { nodes, incumbent, target, wanted, milliseconds, work }: Request<L, N, Solution>,
  now: () => number,
): Expansion<L, N, Solution> {
  const until = now() + milliseconds;
  return subtree.expand(nodes, incumbent, {
    target,
    wanted,
    isSpent: (done) => done >= work || now() >= until,
  });
}

/** The first task makes a worker's subtree solver for a search or, with no problem, frees it. The second calls it. */
export function workerTasks<Problem, L extends Loss, N extends Node<L>, Solution>(
  solver: Solver<Problem, L, N, Solution>,
  now = (): number => performance.now(),
): [
  assign: Task<{ search: number; problem?: Problem }, void>,
  expand: Task<{ search: number; request: Request<L, N, Solution> }, Expansion<L, N, Solution>>,
] {
  const subtrees = new Map<number, SubtreeSolver<L, N, Solution>>();
  return [
    {
      name: `${solver.name}.assign`,
      run: ({ search, problem }) =>
        void (problem ? subtrees.set(search, solver.start(problem)) : subtrees.delete(search)),
    },
    {
      name: `${solver.name}.expand`,
      run: ({ search, request }) => serve(subtrees.get(search)!, request, now),
    },
  ];
}
