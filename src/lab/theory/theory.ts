/** `theory`: what Horner and Bethge calculate, at any arguments. */
import { resolveWithHooks } from '../../runtime/options.js';
import { InputError } from '../../core/error.js';
import { named } from '../../core/naming.js';
import { unknownName, type Given } from '../../core/option.js';
import { listed } from '../../core/words.js';
import { yieldToEvents, withRun, type Stop } from '../../runtime/run.js';
import { argumentOptions, QUANTITY_NAMES, theoryOptions } from './options.js';
import type { Argument, Quantity, TheoryOptions } from './options.js';
import { QUANTITIES, type Arguments, type NumericArgument } from './quantities.js';
import { theoryText } from './text.js';
import type { TheoryPoint, TheoryResult } from './result.js';

const MOST_POINTS = 100_000;

function combinations(quantity: Quantity, given: Given<typeof argumentOptions>): Partial<Arguments>[] {
  const { takes } = QUANTITIES[quantity];
  const names = Object.keys(takes) as Argument[];
  const idle = (Object.keys(argumentOptions) as Argument[]).find(
    (name) => given[name] !== undefined && !names.includes(name),
  );
  const taken = names.map((name) => named(name));
  if (idle)
    throw new InputError(
      `${named(idle)} does not apply to ${quantity}, which takes ${taken.length > 0 ? listed(taken, 'and') : 'no arguments'}.`,
      { code: 'option', option: idle },
    );
  let points: Partial<Arguments>[] = [{}];
  for (const name of names) {
    const values = given[name] ?? takes[name] ?? null;
    if (values === null)
      throw new InputError(`${quantity} needs ${named(name)}, ${argumentOptions[name].help}.`, {
        code: 'option',
        option: name,
      });
    if (points.length * [values].flat().length > MOST_POINTS)
      throw new InputError(`These ranges combine to more than ${MOST_POINTS} points, which is the limit.`, {
        code: 'limit',
        option: name,
      });
    points = points.flatMap((point) => [values].flat().map((value) => ({ ...point, [name]: value })));
  }
  return points;
}

function pointAt(quantity: Quantity, given: Partial<Arguments>): TheoryPoint {
  const { range = {}, solve } = QUANTITIES[quantity];
  // JSON has no infinity, so an infinite default goes unsaid.
  const shown = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== Infinity));
  for (const [name, [least, most]] of Object.entries(range)) {
    const value = given[name as NumericArgument]!;
    if (value >= least && value <= most) continue;
    const span = `from ${least} ${most < Infinity ? `to ${most}` : 'up'}`;
    return {
      ...shown,
      value: null,
      reason: `The solver's accuracy is known only for ${named(name)} ${span}.`,
    };
  }
  return { ...shown, ...solve(given as Arguments) };
}

/**
 * Solves the equations of a quantity, for every combination of the arguments.
 *
 * @example
 * const { value } = await theory('binary-capacity'); // 0.8330786
 * const { points } = await theory('freezing-temperature', { alpha: [0.3, 0.52], kappa: 0.5 });
 */
export async function theory(quantity: Quantity, options: TheoryOptions = {}): Promise<TheoryResult> {
  if (!QUANTITY_NAMES.includes(quantity)) throw unknownName('The quantity must be', quantity, QUANTITY_NAMES);
  const given = resolveWithHooks(theoryOptions, options);
  const asked = combinations(quantity, given);
  return withRun(given, async (run) => {
    const points = [pointAt(quantity, asked[0])];
    let stop: Stop | undefined;
    while (points.length < asked.length && !(stop = await yieldToEvents(run))) {
      run.report({ phase: `of ${asked.length} points`, fraction: points.length / asked.length });
      points.push(pointAt(quantity, asked[points.length]));
    }
    const text = theoryText(quantity, points, asked.length);
    return { quantity, ...(asked.length === 1 && points[0]), points, status: stop ?? 'complete', text };
  });
}
