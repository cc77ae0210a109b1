import fc from 'fast-check';
import { expect, test } from 'vitest';
import { colouringOfNetwork, consistent, networkOfColouring, reduce } from '../../src/hardness/index.js';
import { splitting } from '../../src/solvers/halfspace/splitting.js';
import { runs } from '../property.js';
import { fewestColours, graphs, networkFires } from './naive.js';

const free = (units) => ({ output: 'threshold', units }) as const;

function complete(vertices) {
  const all = Array.from({ length: vertices }, (_, at) => at + 1);
  return { vertices, edges: all.flatMap((u) => all.slice(u).map((v) => [u, v])) };
}

function rowsOf(graph, units) {
  const { label, ...inputs } = reduce('colouring', graph, free(units)).sample;
  return label.map((y, row) => ({ y, point: Object.values(inputs).map((cells) => cells[row]) }));
}

const errorsOf = (network, rows) => rows.filter(({ point, y }) => +networkFires(network, point) !== y).length;

test.each([
  [3, 100],
  [4, 20],
])('%i units with any output fit just the graphs that so many colours serve', async (units, count) => {
  const answers = new Set();
  const property = fc.asyncProperty(graphs(8), async (graph) => {
    const { answer, network } = await consistent(reduce('colouring', graph, free(units)).sample, free(units));
    expect(answer).toBe(fewestColours(graph) <= units);
    answers.add(answer);
    if (!network) return;
    const colours = colouringOfNetwork(graph, network, free(units));
    expect(Math.max(...colours)).toBeLessThanOrEqual(units);
    expect(graph.edges.filter(([u, v]) => colours[u - 1] === colours[v - 1])).toEqual([]);
    const built = networkOfColouring(graph, colours, free(units));
    expect([built.hidden.length, errorsOf(built, rowsOf(graph, units))]).toEqual([units, 0]);
  });
  await fc.assert(property, { ...runs(count), examples: [[complete(units)], [complete(units + 1)]] });
  expect(answers.size).toBe(2);
});

test('without the polygon, three units fit the complete graph on four vertices', async () => {
  expect((await consistent(reduce('colouring', complete(4)).sample, free(3))).answer).toBe(true);
});

test.each([3, 4, 5, 6])(
  'of all lines, only the %i sides part three pairs, and leave the rest inside',
  (units) => {
    const pairs = rowsOf(complete(1), units).slice(2);
    const plane = [[0, 0], ...pairs.map(({ point }) => point.slice(1))];
    const outside = splitting(plane, 2)
      .filter(({ fires }) => !fires[0])
      .map(({ fires }) => fires.slice(1))
      .filter((fires) => fires.filter((one, at) => at % 2 === 0 && one !== fires[at + 1]).length >= 3)
      .map((fires) => fires.flatMap((one, at) => (one ? [at] : [])));
    const sides = Array.from({ length: units }, (_, side) => [1, 3, 5].map((at) => 6 * side + at));
    expect(outside.sort((a, b) => a[0] - b[0])).toEqual(sides);
  },
);

test('every number of units has its sample, on which a colouring is a network without errors', () => {
  for (const units of [3, 4, 5, 7, 12, 19, 32]) {
    const [graph, colours] = [complete(3), ['red', 'green', 'blue']];
    const rows = rowsOf(graph, units);
    expect(rows).toHaveLength(7 + 6 * units);
    expect(errorsOf(networkOfColouring(graph, colours, free(units)), rows)).toBe(0);
  }
});

test('a network with complemented units gives the same colours', () => {
  const { hidden } = networkOfColouring(complete(3), [1, 2, 3], free(3));
  const complements = hidden.map(({ weights, threshold }) => ({
    weights: weights.map((weight) => -weight),
    threshold: 1 - Number(threshold),
  }));
  expect(colouringOfNetwork(complete(3), { hidden: complements }, free(3))).toEqual([1, 2, 3]);
});

test.each([
  [
    () => reduce('colouring', complete(3), free(undefined)),
    /needs `units`, the number of colours, from 3 to 32/,
  ],
  [() => reduce('colouring', complete(3), free(2)), /from 3 to 32/],
  [() => reduce('colouring', complete(3), free(33)), /from 3 to 32/],
  [() => reduce('vertex-cover', complete(3), free(3)), /takes neither/],
  [() => networkOfColouring(complete(4), [1, 2, 3, 4], free(3)), /4 colours, for only 3 units/],
  [() => colouringOfNetwork(complete(2), networkOfColouring(complete(2), [1, 2]), free(3)), /has 4 weights/],
])('bad input %# gets a message', (call, message) => {
  expect(call).toThrow(message);
});
