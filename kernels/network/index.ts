/**
 * The network learner's inner loops. Every array of rows is padded to a multiple of 16 with rows of weight 0,
 * so no loop has a remainder. The caller lays out the memory above `firstFree()`.
 *
 * The hot loops test their condition last. Only from such a loop does V8 hoist constants and other invariants.
 */
export { exclude, mark, project } from './codes';
export { bestCut, bestCutOfTally } from './cuts';
export { pack, tally, tallyGated } from './histograms';
export { logisticLoss, softmaxLoss, squaredLoss, summarise } from './loss';
export { addOuter, multiply } from './matrix';
export { addDistances } from './nearness';
export { sumOverlaps } from './overlaps';
export { countShared, markOnes, splitPlanes } from './planes';
export { dot, solveLower, solveUpper } from './triangle';
export { combine, release, sumWhere } from './units';

export function firstFree(): usize {
  return __heap_base;
}
