/** One trial of a sweep: random patterns, a learner, a recount. */
import { finish, type Steps } from '../machines/learning.js';
import { learn, setUpFrom, type Outcome, type Recipe, type Setup } from '../machines/machine.js';
import { randomPatterns } from '../machines/patterns.js';
import { learnFromTeacher } from '../machines/teacher.js';
import { randomStream } from '../../core/numeric/random.js';
import { shapeOf, type Place, type Sampling, type Trial } from './sweep.js';

/**
 * The streams are named by the seed and the place alone, so a trial is the same wherever and whenever it runs.
 * The learner and the learning time are no part of the name: they are compared on the same patterns.
 */
export function* runTrial(setup: Setup, sampling: Sampling, place: Place): Steps<Trial> {
  const { n, p, maxCycles, trial } = place;
  const set = sampling.vary === 'patterns' ? trial : 0;
  const patterns = randomPatterns(shapeOf(place, sampling), randomStream(sampling.seed, n, p, set, 0));
  const streams = {
    code: randomStream(sampling.seed, n, p, set, 1),
    learner: randomStream(sampling.seed, n, p, trial, 2),
  };
  const outcome: Outcome & Pick<Trial, 'generalisationError'> = yield* sampling.teacher
    ? learnFromTeacher(setup, patterns, maxCycles, {
        ...streams,
        teacher: randomStream(sampling.seed, n, p, set, 3),
        test: randomStream(sampling.seed, n, p, trial, 4),
      })
    : learn(setup, patterns, maxCycles, streams);
  const { errors, cycles, storable, witness, solutions, generalisationError } = outcome;
  const decides = witness !== undefined || solutions !== undefined;
  return {
    n,
    p,
    maxCycles,
    trial,
    errors,
    cycles,
    storable: decides ? (storable ?? null) : undefined,
    solutions,
    generalisationError,
  };
}

/** Trials for another thread or computer. */
export interface Batch {
  readonly recipe: Recipe;
  readonly sampling: Sampling;
  readonly places: readonly Place[];
}

/** Milliseconds after which a worker reports back, so that little is lost to a kill. */
const SHIFT = 200;

/** Runs the first of the trials, and as many more as fit in a shift. */
export async function runShift({ recipe, sampling, places }: Batch): Promise<Trial[]> {
  const setup = await setUpFrom(recipe);
  const [trials, end] = [[] as Trial[], performance.now() + SHIFT];
  do trials.push(finish(runTrial(setup, sampling, places[trials.length])));
  while (trials.length < places.length && performance.now() < end);
  return trials;
}
