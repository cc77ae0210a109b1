/** The reductions' maps in both directions: solutions on the graph to networks on its sample, and back. */
import { InputError } from '../../core/error.js';
import { andOf, insist, plainUnit, type Network, type Perceptron } from '../network.js';
import type { ReduceOptions } from '../options.js';
import { indexed, vertexText, type Graph, type Indexed, type Vertex } from './graph.js';
import type { Polygon } from './polygon.js';
import { choosePolygon, colouringExamples, coverExamples, sidesOf, type Example } from './reduce.js';

/** A test of whether a unit fires on a row, in exact arithmetic. */
function createFiringTest(unit: Perceptron, inputs: number): (row: Omit<Example, 'label'>) => boolean {
  const isWhole = (value: unknown): boolean => Number.isInteger(value) || /^-?\d+$/.test(String(value));
  if (unit?.weights?.length !== inputs || ![...unit.weights, unit.threshold].every(isWhole))
    throw new InputError(
      `A unit on this graph's sample has ${inputs} weights and a threshold, all whole numbers.`,
      { code: 'model' },
    );
  const [weights, threshold] = [unit.weights.map(BigInt), BigInt(unit.threshold)];
  return ({ bits, plane }) => {
    const inPlane = plane ? plane[0] * weights[inputs - 2] + plane[1] * weights[inputs - 1] : 0n;
    return bits.reduce((sum, bit) => sum + weights[bit], inPlane) >= threshold;
  };
}

/** Fails, naming an edge, unless the test holds for the ends of all. */
function checkEdges(
  { names, edges }: Indexed,
  holds: (i: number, j: number) => boolean,
  problem: string,
): void {
  const edge = edges.find(([i, j]) => !holds(i, j));
  if (edge)
    throw new InputError(
      `${problem} the edge from ${edge.map((end) => vertexText(names[end])).join(' to ')}.`,
      { code: 'model' },
    );
}

/** A perceptron that is wrong on just the rows of a cover's vertices. */
export function perceptronOfCover(graph: Graph, cover: readonly Vertex[]): Perceptron {
  const simple = indexed(graph);
  if (!Array.isArray(cover) || !cover.every((name: Vertex) => simple.names.includes(name)))
    throw new InputError("A cover is a list of the graph's vertices.", { code: 'model' });
  const half = simple.names.map((name) => (cover.includes(name) ? -1 : 1));
  checkEdges(simple, (i, j) => half[i] < 0 || half[j] < 0, 'The cover misses');
  return { weights: [...half, ...half], threshold: 1 };
}

/** A cover with no more vertices than the perceptron makes errors: the first vertex of each wrong row. */
export function coverOfPerceptron(graph: Graph, perceptron: Perceptron): Vertex[] {
  const simple = indexed(graph);
  const fires = createFiringTest(perceptron, 2 * simple.names.length);
  const wrong = coverExamples(simple).filter((row) => +fires(row) !== row.label);
  const taken = new Set(wrong.map(({ bits }) => bits[0]));
  return simple.names.filter((_, at) => taken.has(at));
}

/** A unit along each side, which also rejects the vertices of one colour if any is left. They are recounted. */
function unitsAlong(polygon: Polygon, simple: Indexed, signs: readonly (readonly number[])[]): Perceptron[] {
  if (signs.length > polygon.sides.length)
    throw new InputError(
      `The colouring has ${signs.length} colours, for only ${polygon.sides.length} units.`,
      {
        code: 'model',
      },
    );
  const hidden = polygon.sides.map(({ weights, threshold }, side) => {
    // The threshold is negative, and a vertex is rejected only by a weight below it.
    const onVertices = simple.names.map((_, i) => BigInt(signs[side]?.[i] ?? 1) * (1n - threshold));
    return plainUnit({ weights: [...onVertices, ...weights], threshold });
  });
  const units = hidden.map((unit) => createFiringTest(unit, simple.names.length + 2));
  const isRight = (row: Example): boolean => +units.every((fires) => fires(row)) === row.label;
  insist(colouringExamples(simple, polygon).every(isRight), 'the network makes no errors');
  return hidden;
}

/**
 * An AND without errors on the sample that `reduce` gives for the same options, with a unit for each colour that
 * rejects its vertices. `colours` has one for each vertex.
 */
export function networkOfColouring(
  graph: Graph,
  colours: readonly (number | string)[],
  options: ReduceOptions = {},
): Network {
  const simple = indexed(graph);
  if (!Array.isArray(colours) || colours.length !== simple.names.length)
    throw new InputError(`A colouring is a list of ${simple.names.length} colours, one for each vertex.`, {
      code: 'model',
    });
  checkEdges(simple, (i, j) => colours[i] !== colours[j], 'The colouring gives one colour to both ends of');
  const signs = [...new Set(colours)].map((own) => colours.map((colour) => (colour === own ? -1 : 1)));
  const polygon = choosePolygon(options);
  const hidden = polygon
    ? unitsAlong(polygon, simple, signs)
    : signs.map((weights) => ({ weights, threshold: 0 }));
  return { hidden, output: andOf(hidden.length) };
}

/**
 * The colours of a network without errors on the sample that `reduce` gives for the same options. Each vertex takes
 * that of the first unit to reject it, which is to tell it from the origin. They count from 1.
 */
export function colouringOfNetwork(
  graph: Graph,
  network: Pick<Network, 'hidden'>,
  options: ReduceOptions = {},
): number[] {
  const simple = indexed(graph);
  if (!Array.isArray(network?.hidden))
    throw new InputError('A network has a list of hidden units.', { code: 'model' });
  const inputs = simple.names.length + (sidesOf(options) ? 2 : 0);
  const units = network.hidden.map((unit: Perceptron) => createFiringTest(unit, inputs));
  const atOrigin = units.map((fires) => fires({ bits: [] }));
  const owners = simple.names.map((name, i) => {
    const owner = units.findIndex((fires, at) => fires({ bits: [i] }) !== atOrigin[at]);
    if (owner < 0)
      throw new InputError(`The network makes an error: no unit rejects vertex ${vertexText(name)}.`, {
        code: 'model',
      });
    return owner;
  });
  checkEdges(
    simple,
    (i, j) => owners[i] !== owners[j],
    'The network makes an error: one unit rejects both ends of',
  );
  const used = [...new Set(owners)];
  return owners.map((owner) => used.indexOf(owner) + 1);
}
