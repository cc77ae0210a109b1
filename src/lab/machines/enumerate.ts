/** Exact enumeration for the binary perceptron. kernels/machines/enumerate.ts explains the search. */
import { allocate, view, withKernel, type Kernel } from './kernel.js';
import { patternBytes } from './layout.js';
import { clip, type Learner } from './learning.js';
import { signThreshold } from './margin.js';
import { unpackInputs, type Patterns } from './patterns.js';
import { named } from '../../core/naming.js';

const MOST_INPUTS = 40;

/** One call of the kernel covers at most 2 to this power pairs of a leaf and a pattern. */
const WORK_BITS = 25;

/** The sizes of a real pattern's inputs are scaled to add up to this. */
const WHOLE = 2 ** 60;

/**
 * A pattern's w·x is the sum of its inputs' sizes, less twice those that its weights contradict, and must stay above
 * kappa √N. Returns the kernel's table of that slack and of each weight's losses.
 */
function lossTable(kernel: Kernel, patterns: Patterns, kappa: number, stride: number): number {
  const { count, size, labels } = patterns;
  const table = allocate(kernel, Int8Array, stride * (2 * size + 1));
  const wide = view(kernel, BigInt64Array, table.byteOffset, table.length / 8);
  const [inputs, threshold] = [new Float64Array(size), signThreshold(size, kappa)];
  for (let pattern = 0; pattern < count; pattern++) {
    unpackInputs(patterns, pattern, inputs);
    const setOf = (i: number): number => 1 + 2 * i + +(labels[pattern] * inputs[i] > 0);
    if (patterns.kind === 'signs') {
      table[pattern] = (size - threshold - 1) >> 1;
      for (let i = 0; i < size; i++) table[setOf(i) * stride + pattern] = 1;
      continue;
    }
    const total = inputs.reduce((sum, input) => sum + Math.abs(input), 0);
    // As in the recount, a sum within rounding of the threshold is a tie.
    const slack = 0.5 - (kappa * Math.sqrt(size)) / (2 * total) - size * Number.EPSILON;
    wide[pattern] = slack > 0 ? BigInt(Math.round(WHOLE * Math.min(slack, 2))) : -1n;
    for (let i = 0; total > 0 && i < size; i++) {
      wide[(setOf(i) * stride) / 8 + pattern] = BigInt(Math.round(WHOLE * (Math.abs(inputs[i]) / total)));
    }
  }
  return table.byteOffset;
}

/** Counts the weights that store every pattern, and returns weights with the fewest errors there are. */
export const enumerate: Learner = {
  defaults: {},
  learn: ({ patterns, kappa, random }) =>
    withKernel(random, function* (kernel) {
      const { count, size } = patterns;
      const isWide = patterns.kind !== 'signs';
      const stride = 16 * Math.ceil(count / (isWide ? 2 : 16));
      const best = kernel.startEnumeration(lossTable(kernel, patterns, kappa, stride), size, stride, isWide);
      const free = Math.max(1, WORK_BITS - Math.ceil(Math.log2(stride)), size - 30);
      const fixed = Math.max(0, size - free);
      let prefix = 0;
      do kernel.enumerate(prefix++, fixed);
      while (prefix < 2 ** fixed && !(yield prefix / 2 ** fixed));
      const solutions = kernel.solutions.value;
      const weights = clip(view(kernel, Float32Array, best, size));
      return { weights, cycles: 1, ...(prefix === 2 ** fixed && { solutions, storable: solutions > 0 }) };
    }),
  bytes: (shape) =>
    patternBytes(shape) + 3 * (shape.size + 1) * shape.count * (shape.kind === 'signs' ? 1 : 8),
  objection: ({ size }) =>
    size > MOST_INPUTS
      ? `enumerate searches all 2^N weights, so it takes at most ${MOST_INPUTS} inputs, not ${size}. Use ${named('learner', 'ramp')}.`
      : undefined,
};
