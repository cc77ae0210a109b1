import type { Model } from 'halfspace';
import type { Engine } from '../engine/client.js';
import type { TableView } from '../engine/tables.js';
import type { Fitted } from './question/use-fit.js';
import type { Files } from './source.js';
import type { Steps } from './steps.js';

/** What the steps that follow a fit all work from. */
export interface Session {
  readonly engine: Engine;
  readonly steps: Steps;
  /** The model as it was fitted or opened. Only its draft may be shown, tested or saved. */
  readonly base: Model;
  readonly fitted?: Fitted;
  readonly table?: TableView;
  readonly files: Files;
}
