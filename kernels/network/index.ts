/**
 * The network learner's inner loops. Every array of rows is padded to a multiple of 16 with rows of weight 0,
 * so no loop has a remainder. The caller lays out the memory above `firstFree()`.
 */
export { exclude, mark, project } from './codes';
export { bestCut } from './cuts';
export { logLoss, squaredLoss } from './loss';
export { addOuter, multiply } from './matrix';
export { combine, restrict, sumWhere } from './units';

export function firstFree(): usize {
  return __heap_base;
}
