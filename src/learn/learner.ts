/** What the learners take and give. */
import type { Model } from '../model/format.js';
import { selectRows, type Dataset } from '../table/dataset.js';

/** The part of a model that a learner makes. `fit` adds the schema. */
export type Learned = Pick<Model, 'intercept' | 'rules' | 'output' | 'proof' | 'validation'>;

/** The dataset without its rows of weight zero, which count for nothing. */
export function weighedRows(dataset: Dataset): Dataset {
  const { values } = dataset.weights;
  if (!values.includes(0)) return dataset;
  return selectRows(
    dataset,
    Int32Array.from(values.keys()).filter((row) => values[row] > 0),
  );
}
