/** `halfspace`: learn, check and use threshold rules and networks. */
export { exportModel } from './export/index.js';
export type { ExportOptions } from './export/options.js';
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
export type { ReportOptions } from './report/options.js';
export { report, type ReportResult } from './report/index.js';
export { splitting, type Dichotomy } from './search/splitting.js';
export { parseTable } from './table/formats/csv.js';
export { readTable } from './table/formats/index.js';
export type { ParseOptions, ReadOptions } from './table/options.js';
export { predict, predictStream, type Prediction, type PredictResult } from './table/predict.js';
export type { PredictOptions } from './table/predict-options.js';
export type { Claim } from './verify/claim.js';
export { verify, type VerifyResult } from './verify/index.js';
export type { VerifyOptions } from './verify/options.js';
