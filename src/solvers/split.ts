/**
 * Splits a search into parts of about equal work. The work in a node cannot be known, so the largest nodes are
 * expanded until there are many for each part, and these are dealt at random.
 */
import { randomStream } from '../core/numeric/random.js';
import type { Paced } from '../runtime/pace.js';
import { beats, least, type Loss, type Node, type Progressed, type Solver } from './solver.js';

const TUNING = {
  /** The nodes that a part should get. */
  nodes: 64,
  /** Once splitting has taken this much work for each part, it settles for fewer. */
  work: 1e7,
  /** It then makes this many for each part. */
  fewestNodes: 8,
  /** Nodes that do not come apart end the splitting after this many expansions for each node that it aims at. */
  steps: 20,
  /** The share of the nodes that is expanded between two sortings. */
  share: 1 / 16,
} as const;

/** The same search in enough nodes for so many parts, the largest first. Unless it was stopped, none of them waits. */
export function* refine<Problem, L extends Loss, N extends Node<L>, Solution>(
  solver: Solver<Problem, L, N, Solution>,
  problem: Problem,
  whole: Progressed<L, N, Solution>,
  parts: number,
): Paced<Progressed<L, N, Solution>> {
  const subtree = solver.start(problem);
  let { incumbent, closedBound, work } = whole;
  let [open, steps] = [[...whole.open], 0];
  const aim = (): number =>
    parts * (work - whole.work < parts * TUNING.work ? TUNING.nodes : TUNING.fewestNodes);

  const sizes = new WeakMap<N, number>();
  function sizeOf(node: N): number {
    if (!sizes.has(node)) sizes.set(node, solver.size?.(problem, node) ?? -node.priority);
    return sizes.get(node)!;
  }

  /** What the subtree solver holds is drawn out or finished. */
  function expand(node: N): void {
    for (let nodes = [node]; ; nodes = []) {
      const result = subtree.expand(nodes, incumbent, { wanted: 2, isSpent: () => true });
      if (beats(solver, result.found, incumbent)) incumbent = result.found;
      for (const child of result.open) open.push(child);
      [closedBound, work] = [least(closedBound, result.closedBound), work + result.work];
      if (!result.held?.length) return;
    }
  }

  for (let isStopped = false; !isStopped;) {
    const cutoff = incumbent === undefined ? Infinity : solver.loss(incumbent);
    open = open.filter(({ bound }) => bound <= cutoff).sort((a, b) => sizeOf(b) - sizeOf(a));
    const waiting = open.findIndex(({ waits }) => waits);
    if (waiting < 0 && (open.length === 0 || open.length >= aim() || steps > TUNING.steps * aim())) break;
    const chosen =
      waiting < 0 ? open.splice(0, Math.ceil(TUNING.share * open.length)) : open.splice(waiting, 1);
    for (const node of chosen) {
      if (isStopped) open.push(node);
      else expand(node);
      steps++;
      isStopped = yield Math.min(open.length / aim(), 1);
    }
  }
  return { open, incumbent, closedBound, work };
}

/** At most so many parts, none of them empty. Each gets one of every run of as many nodes. */
export function deal<L extends Loss, N extends Node<L>, Solution>(
  { open, incumbent, closedBound }: Progressed<L, N, Solution>,
  most: number,
): Progressed<L, N, Solution>[] {
  const parts = Array.from({ length: Math.min(most, open.length) }, (): N[] => []);
  const random = randomStream(0);
  let shift = 0;
  open.forEach((node, at) => {
    if (at % parts.length === 0) shift = Math.floor(random() * parts.length);
    parts[(at + shift) % parts.length].push(node);
  });
  return parts.map((nodes) => ({ open: nodes.reverse(), incumbent, closedBound, work: 0 }));
}

/** The search that some parts make up, after `work` that came before them. */
export function merge<Problem, L extends Loss, N extends Node<L>, Solution>(
  solver: Solver<Problem, L, N, Solution>,
  parts: readonly Progressed<L, N, Solution>[],
  work: number,
): Progressed<L, N, Solution> {
  let incumbent: Solution | undefined;
  let closedBound: L | undefined;
  for (const part of parts) {
    if (beats(solver, part.incumbent, incumbent)) incumbent = part.incumbent;
    [closedBound, work] = [least(closedBound, part.closedBound), work + part.work];
  }
  return { open: parts.flatMap(({ open }) => open), incumbent, closedBound, work };
}
