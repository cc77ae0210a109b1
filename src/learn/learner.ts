/** What the learners take and give. */
import type { Model } from '../model/format.js';

/** The part of a model that a learner makes. `fit` adds the schema. */
export type Learned = Pick<Model, 'intercept' | 'rules' | 'output' | 'proof' | 'validation'>;
