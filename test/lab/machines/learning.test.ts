/** The loop over cycles, on learners whose errors follow a script. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cycleUntilStored, finish } from '../../../src/lab/machines/learning.js';
import { runs } from '../../property.js';
import { draw } from './naive.js';

test('a failed run returns the first of the best weights that it counted, whether or not the counts wait', () =>
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 70, size: 'max' }),
      fc.boolean(),
      (script, canSave) => {
        let now = 0;
        const save = () => {
          const saved = now;
          return () => void (now = saved);
        };
        const problem = { patterns: draw('signs', 1, 5), maxCycles: script.length, branches: 1, kappa: 0 };
        const { weights, cycles } = finish(
          cycleUntilStored(
            { ...problem, random: Math.random },
            {
              advance: (cycle) => void (now = cycle),
              errors: (limit) => Math.min(limit, script[now - 1]),
              weights: () => Float64Array.of(now),
              ...(canSave && { save }),
            },
          ),
        );
        const counted = script
          .map((errors, at) => ({ errors, cycle: at + 1 }))
          .filter(({ cycle }) => cycle % 8 === 0 || cycle === script.length);
        const [best] = counted.toSorted((a, b) => a.errors - b.errors);
        expect([weights[0], cycles]).toEqual([best.cycle, script.length]);
      },
    ),
    runs(200),
  ));
