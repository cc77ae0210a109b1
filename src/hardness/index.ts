/** `halfspace/hardness`: the reductions and deciders of Anthony and Bartlett's chapters 23 to 25. */
export { InputError } from '../core/error.js';
export { consistent } from './consistent.js';
export type { ConsistentResult } from './results.js';
export { dichotomies } from './dichotomies.js';
export type { DichotomiesResult, Split } from './results.js';
export type { Witness } from './exact/witness.js';
export { fit } from './fit.js';
export type { FitResult } from './results.js';
export type { Graph, Vertex } from './graphs/graph.js';
export {
  colouringOfNetwork,
  coverOfPerceptron,
  networkOfColouring,
  perceptronOfCover,
} from './graphs/maps.js';
export { parseGraph } from './graphs/parse.js';
export { reduce, type Reduction } from './graphs/reduce.js';
export { solve } from './graphs/solve.js';
export type { SolveResult } from './graphs/result.js';
export {
  fitByLearning,
  type Example,
  type Hypothesis,
  type Learner,
  type LearningResult,
} from './learning.js';
export type { Network, Perceptron, Whole } from './network.js';
export type {
  ConsistentOptions,
  DichotomiesOptions,
  FitOptions,
  GraphProblem,
  LearningOptions,
  ReduceOptions,
  SamplesOptions,
  SolveOptions,
} from './options.js';
export { samples, type SamplesResult } from './samples.js';
