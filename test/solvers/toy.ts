/** A toy solver: choose the lightest set of items whose values reach a goal. */
import fc from 'fast-check';
import type { Solver } from '../../src/solvers/solver.js';

/** A node has decided the first `priority` items, and `bits` are those that it took. A subtree solver holds the last `holds`. */
export const toy: Solver<any, number, any, { weight: number; bits: number }> = {
  name: 'toy',
  soloTime: 0,
  root: () => [{ bound: 0, priority: 0, bits: 0, value: 0 }],
  loss: ({ weight }) => weight,
  precedes: (a, b) => a.bits < b.bits,
  start({ items, goal, holds }) {
    let held: any[] = [];
    return {
      expand(nodes, incumbent, { target = Infinity, isSpent }) {
        const open = [...nodes, ...held];
        let [found, closedBound, work] = [undefined, undefined, 0];
        do {
          const { bound, priority, bits, value } = open.pop();
          work++;
          if (bound > ((found ?? incumbent)?.weight ?? Infinity)) continue;
          if (bound >= target) closedBound = Math.min(closedBound ?? Infinity, bound);
          else if (value >= goal) {
            if (!found || bound < found.weight || bits < found.bits) found = { weight: bound, bits };
          } else if (priority < items.length) {
            const [weight, worth] = items[priority];
            const taken = { bound: bound + weight, bits: bits | (1 << priority), value: value + worth };
            open.push({ bound, bits, value, priority: priority + 1 }, { ...taken, priority: priority + 1 });
          }
        } while (open.length > 0 && !isSpent(work));
        held = open.splice(Math.max(open.length - holds, 0));
        return { found, open, held, closedBound, work };
      },
    };
  },
};

export function bruteForce({ items, goal }) {
  const total = (bits, part) => items.reduce((sum, item, at) => sum + ((bits >> at) & 1) * item[part], 0);
  return Array.from({ length: 2 ** items.length }, (_, bits) => ({ weight: total(bits, 0), bits }))
    .filter(({ bits }) => total(bits, 1) >= goal)
    .sort((a, b) => a.weight - b.weight || a.bits - b.bits)[0];
}

/** Small weights make many ties, and a large goal cannot be reached. */
const small = fc.integer({ min: 1, max: 4 });
export const problems = fc.noBias(
  fc.record({
    items: fc.array(fc.tuple(small, small), { minLength: 6, maxLength: 9 }),
    goal: fc.integer({ min: 1, max: 22 }),
    holds: fc.nat(2),
  }),
);

export const large = {
  items: Array.from({ length: 11 }, (_, at) => [1 + (at % 3), 1 + (at % 4)]),
  goal: 18,
  holds: 1,
};
