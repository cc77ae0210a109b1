/** The commands on hardness and learnability. Each is a thin layer over the library function of its name. */
import type { Graph } from '../hardness/graphs/graph.js';
import {
  consistentOptions,
  dichotomiesOptions,
  fitOptions,
  PROBLEMS,
  reduceOptions,
  samplesOptions,
  solveOptions,
  type GraphProblem,
} from '../hardness/options.js';
import { pick } from '../core/option.js';
import { listed } from '../core/words.js';
import { fileOptions } from '../data/formats/options.js';
import { command, jsonOption, type Group } from './command.js';
import { readBytes, readTable, sourceOf } from './files.js';
import { printCall, printJson, printNotes, printResult } from './output.js';

const TABLE = 'a CSV file with a header, numeric inputs and a column of two labels; or - for standard input';
const graphOperands = {
  PROBLEM: listed(PROBLEMS, 'or'),
  GRAPH: 'a DIMACS file or a list of edges; or - for standard input',
};
const graphOptions = { encoding: fileOptions.encoding, ...jsonOption };

const library = (): Promise<typeof import('../hardness/index.js')> => import('../hardness/index.js');

async function readGraph(path: string, { encoding }: { readonly encoding: string }): Promise<Graph> {
  const [bytes, { parseGraph }] = await Promise.all([readBytes(path), library()]);
  return parseGraph(bytes, { encoding, source: sourceOf(path) });
}

const dichotomies = command({
  name: 'dichotomies',
  summary: "count the ways in which threshold units split your points, beside Cover's bound",
  operands: {
    TABLE: 'a CSV file with a header, in which every column is a coordinate; or - for standard input',
  },
  options: { ...dichotomiesOptions, ...fileOptions, ...jsonOption },
  examples: ['halfspace hardness dichotomies points.csv --fan-in 2 --list'],
  async run([path], options) {
    const [table, { dichotomies }] = await Promise.all([readTable(path, options), library()]);
    await printCall(options, (limits) =>
      dichotomies(table, { ...pick(dichotomiesOptions, options), ...limits }),
    );
  },
});

const reduce = command({
  name: 'reduce',
  summary: 'print, as CSV, a sample that is as hard to learn as a graph is to cover or colour',
  operands: graphOperands,
  options: { ...reduceOptions, ...graphOptions },
  examples: [
    'halfspace hardness reduce vertex-cover petersen.col | halfspace hardness fit - --errors 5',
    'halfspace hardness reduce colouring petersen.col --output threshold --units 3',
  ],
  async run([problem, path], options) {
    const { reduce } = await library();
    const result = reduce(
      problem as GraphProblem,
      await readGraph(path, options),
      pick(reduceOptions, options),
    );
    printNotes(result.notes);
    if (options.json) return printJson(result);
    const columns = Object.values(result.sample);
    const rows = columns[0].map((_, row) => columns.map((cells) => cells[row]).join());
    process.stdout.write(`${[Object.keys(result.sample).join(), ...rows].join('\n')}\n`);
  },
});

const fit = command({
  name: 'fit',
  summary: 'decide exactly whether a perceptron makes at most so many errors',
  operands: { TABLE },
  options: { ...fitOptions, ...fileOptions, ...jsonOption },
  examples: [
    'halfspace hardness fit xor.csv --errors 0 --list',
    'halfspace hardness fit pima.csv --errors 171 --fan-in 2',
  ],
  async run([path], options) {
    const [table, { fit }] = await Promise.all([readTable(path, options), library()]);
    await printCall(options, (limits) => fit(table, { ...pick(fitOptions, options), ...limits }));
  },
});

const consistent = command({
  name: 'consistent',
  summary: 'decide exactly whether a two-layer network of so many units makes no errors',
  operands: { TABLE },
  options: { ...consistentOptions, ...fileOptions, ...jsonOption },
  examples: [
    'halfspace hardness consistent xor.csv --units 2',
    'halfspace hardness consistent parity.csv --units 3 --output threshold',
  ],
  async run([path], options) {
    const [table, { consistent }] = await Promise.all([readTable(path, options), library()]);
    await printCall(options, (limits) =>
      consistent(table, { ...pick(consistentOptions, options), ...limits }),
    );
  },
});

const solve = command({
  name: 'solve',
  summary: 'find a smallest vertex cover or colouring of a graph by training a network',
  operands: graphOperands,
  options: { ...solveOptions, ...graphOptions },
  examples: ['halfspace hardness solve colouring petersen.col'],
  async run([problem, path], options) {
    const [graph, { solve }] = await Promise.all([readGraph(path, options), library()]);
    await printCall(options, (limits) =>
      solve(problem as GraphProblem, graph, { ...pick(solveOptions, options), ...limits }),
    );
  },
});

const samples = command({
  name: 'samples',
  summary: 'how many rows guarantee a good rule, or what your rows guarantee',
  operands: {},
  options: { ...samplesOptions, ...jsonOption },
  examples: [
    'halfspace hardness samples --features 10 --fan-in 2 --epsilon 0.1 --delta 0.05',
    'halfspace hardness samples --features 10 --fan-in 2 --rows 50000',
  ],
  async run(_, options) {
    const { samples } = await import('../hardness/samples.js');
    printResult(samples(pick(samplesOptions, options)), options.json);
  },
});

export const hardnessCommands: Group = {
  name: 'hardness',
  summary: 'see what can be learned efficiently, and why the rest cannot',
  commands: [dichotomies, reduce, fit, consistent, solve, samples],
};
