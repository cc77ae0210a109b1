/** What the page's workers run. All that takes time happens here, drawing included. */
import { expose } from 'comlink';
import { InputError } from 'halfspace/model';
import { setOptionNamer } from '#page';
import { asControl } from '../form/labels.js';
import * as drawing from './drawing.js';
import * as editing from './editing.js';
import * as fitting from './fitting.js';
import { stop } from './job.js';
import { plan, survey } from './survey.js';
import * as sweeping from './sweeping.js';
import { open, sheets } from './tables.js';
import * as using from './using.js';

setOptionNamer(asControl);

const calls = { open, sheets, survey, plan, ...fitting, ...editing, ...using, ...sweeping, ...drawing, stop };

export type Calls = typeof calls;

type Call = (...values: never[]) => unknown;

/** Of an `Error`, comlink sends only the name and the message. Plain data arrives whole. */
function keepingDetails(call: Call): Call {
  return async (...values) => {
    try {
      return await call(...values);
    } catch (error) {
      throw error instanceof InputError ? { ...error, message: error.message } : error;
    }
  };
}

expose(Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, keepingDetails(call)])));
