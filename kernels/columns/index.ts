// Plain passes over whole columns. A small fit is over before JavaScript has compiled its loops, and these start at
// full speed. The host takes the space for every array.
export { take } from '../search/memory';
export { addNumbers, sumHashes } from './hashes';
export { above, below, findOverlap, sumIntervals } from './overlap';
export { findBins, rank } from './ranks';
export { addMarked, addTerm, compare, settle, sumMarked, surveyMarked } from './sums';
