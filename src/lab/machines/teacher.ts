/** Learning from a teacher: a random machine of the same kind labels the patterns, and new ones test the student. */
import { gaussians, type Random } from '../../core/numeric/random.js';
import { gaussianError, majorityError } from './agreement.js';
import { applyCode, codedShape, encode, type Encoded } from './coding.js';
import { patternBytes } from './layout.js';
import { clip, type Steps } from './learning.js';
import { learn, type Outcome, type Setup, type Streams } from './machine.js';
import { randomPatterns, wordsFor, type Patterns, type Shape, type Signs } from './patterns.js';
import { stabilities } from './recount.js';

/** From this many inputs of ±1 on, a branch's sum is taken to be Gaussian. The error in that falls as 1/N. */
const MANY_INPUTS = 32;

/** The new patterns on which errors are counted where there is no formula, and the most memory that they take at once. */
const TEST_PATTERNS = 4000;
const TEST_BYTES = 2 ** 22;

interface Teacher {
  readonly weights: Float64Array;
  readonly branches: number;
}

/** Draws the patterns anew on which the teacher ties, as weights of ±1 can at an even N. No label would be its own. */
function withoutTies(patterns: Signs, { weights, branches }: Teacher, random: Random): Signs {
  const [words, bits] = [wordsFor(patterns.size), patterns.bits.slice()];
  for (let hasTies = true; hasTies;) {
    hasTies = false;
    stabilities({ ...patterns, bits }, weights, branches).forEach((stability, pattern) => {
      if (stability !== 0) return;
      bits.set((randomPatterns({ ...patterns, count: 1 }, random) as Signs).bits, pattern * words);
      hasTies = true;
    });
  }
  return { ...patterns, bits };
}

function relabel(patterns: Patterns, { weights, branches }: Teacher): Patterns {
  const judged = stabilities(patterns, weights, branches);
  return { ...patterns, labels: patterns.labels.map((label, at) => (judged[at] < 0 ? -label : label)) };
}

/** The share of new patterns that the student gets wrong. A tie counts as half an error. */
function* countErrors(
  student: Float64Array,
  teacher: Teacher,
  batchSize: number,
  draw: (count: number) => Patterns,
): Steps<number> {
  let [errors, tested] = [0, 0];
  do {
    const test = relabel(draw(Math.min(batchSize, TEST_PATTERNS - tested)), teacher);
    for (const stability of stabilities(test, student, teacher.branches))
      errors += (1 - Math.sign(stability)) / 2;
    tested += test.count;
  } while (tested < TEST_PATTERNS && !(yield 1));
  return errors / tested;
}

/** The error from the overlaps, where they settle it. A code's units depend on each other, so there they do not. */
function errorByFormula(
  setup: Setup,
  shape: Shape,
  student: Float64Array,
  teacher: Teacher,
): number | undefined {
  const { weights, branches } = teacher;
  if (setup.coding) return undefined;
  if (shape.kind === 'signs' && setup.settings.machine === 'binary')
    return majorityError(shape.size, weights.filter((weight, i) => weight !== student[i]).length);
  const isGaussian = shape.kind === 'reals' || shape.size / branches >= MANY_INPUTS;
  return isGaussian ? gaussianError(weights, student, branches) : undefined;
}

/**
 * `learn`, with the labels of a teacher in the place of those given. Its weights are Gaussian, or their signs for
 * the binary perceptron. A coding machine's teacher has the same hidden layer as the student.
 */
export function* learnFromTeacher(
  setup: Setup,
  given: Patterns,
  maxCycles: number,
  streams: Streams & { readonly teacher: Random; readonly test: Random },
): Steps<Outcome & { readonly teacher: Float64Array; readonly generalisationError: number }> {
  const { coding, goal, settings } = setup;
  const { patterns, hiddenWeights }: Encoded = coding
    ? yield* encode(given, coding, streams.code)
    : { patterns: given };
  const drawn = gaussians(patterns.size, streams.teacher);
  const isBinary = settings.machine === 'binary';
  const teacher = { weights: isBinary ? clip(drawn) : drawn, branches: goal.branches };
  const canTie = isBinary && patterns.kind === 'signs' && patterns.size % 2 === 0;
  const lesson = relabel(canTie ? withoutTies(patterns, teacher, streams.teacher) : patterns, teacher);
  const outcome = yield* learn({ ...setup, coding: undefined }, lesson, maxCycles, streams);

  const one = { kind: given.kind, size: given.size, count: 1 };
  const batchSize = Math.ceil(
    TEST_BYTES / (patternBytes(one) + (coding ? patternBytes(codedShape(one, coding)) : 0)),
  );
  const draw = (count: number): Patterns => {
    const inputs = randomPatterns({ ...one, count }, streams.test);
    return coding ? applyCode(inputs, coding, hiddenWeights) : inputs;
  };
  const generalisationError =
    errorByFormula(setup, given, outcome.weights, teacher) ??
    (yield* countErrors(outcome.weights, teacher, batchSize, draw));
  return { ...outcome, hiddenWeights, teacher: teacher.weights, generalisationError };
}
