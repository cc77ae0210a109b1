/** Refuses, before any work, patterns that a machine cannot take. */
import { InputError } from '../../core/error.js';
import { codedShape, codingBytes } from './coding.js';
import { patternBytes } from './layout.js';
import type { Setup } from './machine.js';
import type { Shape } from './patterns.js';
import { named } from '../../core/naming.js';

/** Below 2^31, so that every address in the kernel is a positive 32-bit number. */
const MOST_BYTES = 2e9;

/** About the most memory that learning such patterns takes. */
export function bytesNeeded({ learner, goal, coding }: Setup, shape: Shape): number {
  if (!coding) return learner.bytes(shape, goal.branches);
  return patternBytes(shape) + codingBytes(shape, coding) + learner.bytes(codedShape(shape, coding), 1);
}

function gigabytes(bytes: number): string {
  return Number.isFinite(bytes) ? `${Number((bytes / 1e9).toPrecision(2))} GB` : 'more than can be counted';
}

/** `memory` is what the computer has, in bytes. `need` says what needs too much, if `bytes` is too much. */
export function checkBytes(bytes: number, memory: number, need: string, option = 'n'): void {
  const most = Math.min(MOST_BYTES, memory);
  if (bytes <= most) return;
  const limit = most < MOST_BYTES ? 'This computer has' : 'The limit is';
  throw new InputError(`${need}: ${gigabytes(bytes)}. ${limit} ${gigabytes(most)}.`, {
    code: 'limit',
    option,
  });
}

export function checkDivides(size: number, parts: number, option: string): void {
  if (size % parts === 0) return;
  const nearest = parts * Math.max(1, Math.round(size / parts));
  throw new InputError(
    `N = ${size} inputs cannot be divided by ${named(option, parts)}. The nearest N that can is ${nearest}.`,
    { code: 'option', option: 'n' },
  );
}

/** The option to lower, given a test of whether the learner can take a shape. */
function findCause(setup: Setup, shape: Shape, fits: (setup: Setup, shape: Shape) => boolean): string {
  // A load of 2 is ordinary for any machine, so if that fits, the size is not at fault.
  if (fits(setup, { ...shape, count: Math.min(shape.count, 2 * shape.size) })) return 'alpha';
  if (!setup.coding || !fits({ ...setup, coding: undefined }, shape)) return 'n';
  return setup.coding.code === 'one-hot' ? 'fieldSize' : 'units';
}

export function checkShape(setup: Setup, shape: Shape, memory: number): void {
  const { learner, goal, coding, settings } = setup;
  const { count, size } = shape;
  checkDivides(size, coding?.fieldSize ?? goal.branches, coding ? 'fieldSize' : 'units');
  const objection = learner.objection?.(shape);
  const fits = (setup: Setup, shape: Shape): boolean =>
    !learner.objection?.(shape) && bytesNeeded(setup, shape) <= Math.min(MOST_BYTES, memory);
  if (fits(setup, shape)) return;
  const option = findCause(setup, shape, fits);
  if (objection) throw new InputError(objection, { code: 'limit', option });
  const hidden = coding ? `, with ${codedShape(shape, coding).size} hidden units,` : '';
  const need = `${count} patterns of N = ${size}${hidden} need too much memory with ${settings.learner}`;
  checkBytes(bytesNeeded(setup, shape), memory, need, option);
}
