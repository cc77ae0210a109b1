/** Every solver, for the threads and the tasks that are given one by name. */
import { checklistSolver } from './checklist/subtree.js';
import { ruleSolver } from './halfspace/subtree.js';
import { scorecardSolver } from './scorecard/subtree.js';
import type { Loss, Node, Solver } from './solver.js';

export const SOLVERS: readonly Solver<unknown, Loss, Node<Loss>, unknown>[] = [
  ruleSolver,
  checklistSolver,
  scorecardSolver,
];
