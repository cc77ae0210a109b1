/** `halfspace/model`: open a saved model and predict with it. It holds no solver and no WebAssembly. */
export type { Cell } from './cell.js';
export { InputError } from './error.js';
export { loadModel } from './file.js';
export type { Label, Model } from './format.js';
export type { PredictOptions } from './predict-options.js';
export { predict, type Prediction, type PredictResult } from './predict.js';
export type { Explanation, Reason } from './reasons.js';
export { saveModel } from './save.js';
export type { Data } from './table.js';
