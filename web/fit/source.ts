import type { Model } from 'halfspace';
import type { Setting } from './question/choice.js';

/** A table's file, and the settings from which its form starts. */
export interface Source {
  readonly file: File;
  readonly start?: Partial<Setting>;
  /** Whose data the sample is. */
  readonly credit?: string;
}

/** What the user has given to the page. */
export interface Files {
  readonly source?: Source;
  /** A model that stands in place of a fit. */
  readonly saved?: Model;
  readonly second?: File;
}
