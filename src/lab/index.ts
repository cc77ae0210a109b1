/** `halfspace/lab`: how many patterns the machines of Horner and Bethge can learn, and how fast. */
export type { MachineSettings } from '../machines/machine.js';
export type { Machine } from '../machines/options.js';
export type { Lesson, OwnLearner } from '../machines/own.js';
export type { Witness } from '../machines/witness.js';
export { InputError } from '../model/error.js';
export type { Quantity, TheoryOptions } from '../theory/options.js';
export { theory, type TheoryPoint, type TheoryResult } from '../theory/theory.js';
export { capacity, collect } from './capacity.js';
export { capacityFiles } from './files.js';
export type { CapacityOptions, StoreOptions } from './options.js';
export type { Point } from './point.js';
export type { PatternData } from './read.js';
export { store, type StoreResult } from './store.js';
export type { Capacity, CapacityResult, Extrapolation } from './summary.js';
export type { SweepSettings } from './sweep.js';
