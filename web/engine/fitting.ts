/** The calls that learn from the training table. */
import * as halfspace from 'halfspace';
import type { FitOptions, FitResult, Progress, ValidateOptions, ValidateResult } from 'halfspace';
import { hadNothingToLearn } from '#page';
import { sparingly, startJob } from './job.js';
import { nothingToLearn } from './survey.js';
import { tableFor } from './tables.js';

export async function fit(options: FitOptions, onProgress: (progress: Progress) => void): Promise<FitResult> {
  const hooks = { signal: startJob('fit'), onProgress: sparingly(onProgress) };
  const result = await halfspace.fit(tableFor('training'), { ...options, ...hooks });
  if (hadNothingToLearn(result.model)) throw nothingToLearn(result.model.target);
  return result;
}

export function validate(
  options: ValidateOptions,
  onProgress: (progress: Progress) => void,
): Promise<ValidateResult> {
  const hooks = { signal: startJob('validate'), onProgress: sparingly(onProgress) };
  return halfspace.validate(tableFor('training'), { ...options, ...hooks });
}
