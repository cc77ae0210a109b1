/** The total weight B of a network that is grown within one. For a numeric target it is in the target's unit. */
import { figure } from '../core/layout.js';
import { named } from '../core/naming.js';
import { mention } from '../core/words.js';
import type { Dataset } from '../data/dataset.js';
import { constantScores, meanOver, prepareLoss } from '../metrics/loss.js';
import { weighedRows } from './learner.js';

/** The default allows this many of a numeric target's standard deviations. Less than one is too little. */
const DEVIATIONS = 4;

interface Rules {
  /** The default for labels. */
  readonly usual: number;
  /** Whether B must also pay for the points that every row gets. */
  readonly boundsIntercept?: boolean;
}

/** The bound that was given or else one that suits the target, with a note if the given one cannot reach its values. */
export function chooseBound(
  all: Dataset,
  given: number | undefined,
  { usual, boundsIntercept }: Rules,
): { bound: number; notes: string[] } {
  const dataset = weighedRows(all);
  const { task, name, values } = dataset.target;
  if (task !== 'regression') return { bound: given ?? usual, notes: [] };
  const loss = prepareLoss(dataset);
  const [mean] = constantScores(loss);
  const deviation = Math.sqrt(meanOver(loss, (row) => (values[row] - mean) ** 2));
  const start = boundsIntercept ? Math.abs(mean) : 0;
  const suited = Number((start + DEVIATIONS * deviation).toPrecision(3)) || usual;
  if (given === undefined || deviation === 0 || given >= start + deviation)
    return { bound: given ?? suited, notes: [] };
  const note = `${named('bound', given)} is small for ${mention(name)}, whose mean is ${figure(mean)} and whose standard deviation is ${figure(deviation)}. Without it, the bound is ${suited}.`;
  return { bound: given, notes: [note] };
}
