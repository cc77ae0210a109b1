/** `halfspace`: learn, check and use threshold rules and networks. */
export {
  construct,
  type BaseFit,
  type BaseLearner,
  type Combination,
  type ConstructOptions,
} from './learn/convex.js';
export type { Spread, Validated } from './learn/comparison.js';
export { evaluate, type EvaluateResult } from './learn/evaluate.js';
export { fit, type FitResult } from './learn/fit.js';
export type { EvaluateOptions, FitOptions, ValidateOptions } from './learn/options.js';
export { validate, type ValidateResult } from './learn/validate.js';
export * from './model/index.js';
export { loadModel } from './model/read/index.js';
export type { ShowOptions } from './model/print/model.js';
export { show } from './model/show.js';
export type { Table } from './model/table.js';
export type { Progress } from './parallel/run.js';
export { splitting, type Dichotomy } from './search/splitting.js';
export { parseTable } from './table/csv.js';
export type { ParseOptions } from './table/options.js';
export type { Claim } from './verify/claim.js';
export { verify, type VerifyResult } from './verify/index.js';
export type { VerifyOptions } from './verify/options.js';
