/**
 * Graphs as samples. Write e_i for the input with only bit i set.
 *
 * Vertex cover (Theorem 24.2), on 2n bits: vertex i is e_i + e_(n+i) with the label 1, and an edge is
 * e_i + e_(n+j) and e_j + e_(n+i) with the label 0. The two pairs have the same sum, so no perceptron is right on
 * all four, and its fewest errors are the size of a smallest cover.
 *
 * Colouring (Corollary 25.2), on n bits: the origin has the label 1, vertex i is e_i with the label 0, and an edge
 * is e_i + e_j with the label 1. No unit that accepts the origin and the edge rejects both ends, so an AND of k
 * units is right on all rows just if k colours will do.
 *
 * Colouring with any threshold output (Theorem 25.4) adds two inputs, and the rows of polygon.ts.
 */
import { InputError } from '../../core/error.js';
import { named } from '../../core/naming.js';
import { resolve, unknownName } from '../../core/option.js';
import { MOST_SIDES, PROBLEMS, reduceOptions, type GraphProblem, type ReduceOptions } from '../options.js';
import { excessOf } from '../sample.js';
import { indexed, type Graph, type Indexed } from './graph.js';
import { createPolygon, type PlanePoint, type Polygon } from './polygon.js';

/** What `reduce` returns. */
export interface Reduction {
  /** The columns `x1`, `x2` and so on, and last `label`. `fit` and `consistent` take it as it is. */
  readonly sample: Readonly<Record<string, readonly number[]>>;
  readonly notes: readonly string[];
}

/** A row, as the bits that are set, and its label. */
export interface Example {
  readonly bits: readonly number[];
  /** Its last two inputs, in a sample that has a polygon. They are 0 unless given. */
  readonly plane?: PlanePoint;
  readonly label: number;
}

export function coverExamples({ names, edges }: Indexed): Example[] {
  const example = (i: number, j: number): Example => ({ bits: [i, names.length + j], label: +(i === j) });
  return [
    ...names.map((_, i) => example(i, i)),
    ...edges.flatMap(([i, j]) => [example(i, j), example(j, i)]),
  ];
}

export function colouringExamples({ names, edges }: Indexed, polygon?: Polygon): Example[] {
  return [
    { bits: [], label: 1 },
    ...names.map((_, i) => ({ bits: [i], label: 0 })),
    ...edges.map((bits) => ({ bits, label: 1 })),
    ...(polygon?.pairs ?? []).flatMap(([inner, outer]) => [
      { bits: [], plane: inner, label: 1 },
      { bits: [], plane: outer, label: 0 },
    ]),
  ];
}

/** The polygon that a threshold output needs. An AND needs none, and has one sample for any number of units. */
export function sidesOf(options: ReduceOptions): number | undefined {
  const { output, units } = resolve(reduceOptions, options);
  if (output === 'and') return undefined;
  if (units === undefined || units < 3 || units > MOST_SIDES)
    throw new InputError(
      `${named('output', 'threshold')} needs ${named('units')}, the number of colours, from 3 to ${MOST_SIDES}.`,
      { code: units !== undefined && units > MOST_SIDES ? 'limit' : 'option', option: 'units' },
    );
  return units;
}

export function choosePolygon(options: ReduceOptions): Polygon | undefined {
  const sides = sidesOf(options);
  return sides === undefined ? undefined : createPolygon(sides);
}

const ALIASES = new Map([
  ['coloring', 'colouring'],
  ['cover', 'vertex-cover'],
]);

export function findProblem(name: string): GraphProblem {
  const problem = PROBLEMS.find((known) => known === (ALIASES.get(name) ?? name));
  if (!problem) throw unknownName('The problem must be', name, PROBLEMS);
  return problem;
}

/** The labelled sample on which learning is as hard as the problem on this graph. */
export function reduce(problem: GraphProblem, graph: Graph, options: ReduceOptions = {}): Reduction {
  const isCover = findProblem(problem) === 'vertex-cover';
  const { output, units } = resolve(reduceOptions, options);
  if (isCover && (output !== 'and' || units !== undefined))
    throw new InputError(
      `A vertex cover reduces to one perceptron, so it takes neither ${named('output')} nor ${named('units')}.`,
      { code: 'option', option: units === undefined ? 'output' : 'units' },
    );
  const [simple, polygon] = [indexed(graph), choosePolygon(options)];
  const examples = isCover ? coverExamples(simple) : colouringExamples(simple, polygon);
  const bitCount = simple.names.length * (isCover ? 2 : 1);
  const inputs = bitCount + (polygon ? 2 : 0);
  const excess = excessOf(examples.length, inputs);
  if (excess) throw new InputError(`The graph is too large: its sample ${excess}.`, { code: 'limit' });
  const columns = Array.from({ length: inputs }, () => Array<number>(examples.length).fill(0));
  examples.forEach(({ bits, plane }, row) => {
    for (const bit of bits) columns[bit][row] = 1;
    plane?.forEach((value, axis) => (columns[bitCount + axis][row] = Number(value)));
  });
  const byName = Object.fromEntries(columns.map((cells, at) => [`x${at + 1}`, cells]));
  return { sample: { ...byName, label: examples.map(({ label }) => label) }, notes: graph.notes ?? [] };
}
