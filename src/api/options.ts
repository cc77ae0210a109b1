/** The options of `fit` and `verify`. */
import { cellOptions } from '../data/options.js';
import { option, type Given } from '../core/option.js';
import {
  SEARCH_SECONDS,
  checkpointOptions,
  runOptions,
  unusedRunOptions,
  type Hooks,
} from '../runtime/options.js';
import { learnerOptions } from '../learners/index.js';
import { alternativesOption } from '../learners/options.js';
import { showOptions } from '../model/text/print/model.js';

export const fitOptions = {
  ...learnerOptions,
  alternatives: alternativesOption,
  ...checkpointOptions,
  ...showOptions,
};

/** The options of `fit`. docs/reference/commands.md describes them. */
export type FitOptions = Given<typeof fitOptions> & Hooks;

export const verifyOptions = {
  ...cellOptions,
  ...unusedRunOptions,
  timeLimit: option(
    runOptions.timeLimit.kind,
    "stop proving a rule's bound again after this long",
    SEARCH_SECONDS,
  ),
};

/** The options of `verify`. docs/reference/commands.md describes them. */
export type VerifyOptions = Given<typeof verifyOptions> & Hooks;
