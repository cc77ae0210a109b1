/** The commands of the capacity lab. Each is a thin layer over the library function of its name. */
import { pathToFileURL } from 'node:url';
import { dynamicsOptions, type DynamicsOptions } from '../lab/dynamics/options.js';
import type { MovingMachine } from '../lab/dynamics/settings.js';
import { capacityOptions, type CapacityOptions } from '../lab/sweep/options.js';
import { storeOptions, type StoreOptions } from '../lab/machines/store-options.js';
import { reproduceOptions, type ReproduceOptions } from '../lab/paper/options.js';
import { LEARNER_NAMES, type Machine } from '../lab/machines/options.js';
import { pick } from '../core/option.js';
import { listed } from '../core/words.js';
import { fileOptions } from '../data/formats/options.js';
import { QUANTITY_NAMES, theoryOptions, type Quantity } from '../lab/theory/options.js';
import { plotOptions } from '../plot/options.js';
import { command, jsonOption, type Group } from './command.js';
import { readTable } from './files.js';
import { printCall, printResult } from './output.js';

const MACHINE = listed(Object.keys(LEARNER_NAMES), 'or');

/** On the command line, a learner may also be a path. */
function translated({ learner }: Pick<StoreOptions, 'learner'>): Pick<StoreOptions, 'learner'> {
  return {
    learner: typeof learner === 'string' && /\.[cm]?js$/.test(learner) ? pathToFileURL(learner) : learner,
  };
}

const store = command({
  name: 'store',
  summary: 'look for weights with which a machine stores your patterns',
  operands: {
    MACHINE,
    PATTERNS: 'a CSV file with a header, the inputs, and last a label of 1 or -1; or - for standard input',
  },
  options: { ...storeOptions, ...fileOptions, ...jsonOption },
  examples: [
    'halfspace lab store perceptron patterns.csv --learner max-margin',
    'halfspace lab store committee patterns.csv --units 5 --json',
  ],
  async run([machine, path], options) {
    const [table, { store }] = await Promise.all([
      readTable(path, options),
      import('../lab/machines/store.js'),
    ]);
    const given = { ...pick(storeOptions, options), ...translated(options) };
    await printCall(options, (limits) => store(machine as Machine, table, { ...given, ...limits }));
  },
});

const capacity = command({
  name: 'capacity',
  summary: 'measure how many random patterns a machine learns',
  operands: { MACHINE },
  options: { ...capacityOptions, ...jsonOption },
  examples: [
    'halfspace lab capacity binary --n 101,201 --alpha 0.5:0.9:0.05 --trials 50 --out binary',
    'halfspace lab capacity committee --n 600 --alpha 2:3:0.1 --out big --slurm --sbatch=--time=60 --detach',
  ],
  async run([machine], options) {
    const { capacity } = await import('../lab/sweep/capacity.js');
    const given = { ...pick(capacityOptions, options), ...translated(options) } as CapacityOptions;
    await printCall(options, (limits) => capacity(machine as Machine, { ...given, ...limits }));
  },
});

const collect = command({
  name: 'collect',
  summary: 'print the sweep that a folder holds, and renew its tables and plots',
  operands: { DIR: 'a folder written by lab capacity --out' },
  options: { ...plotOptions, ...jsonOption },
  examples: ['halfspace lab collect binary --plot-width 86 --plot-title none --x-range success=0.6:0.9'],
  async run([path], options) {
    const { collect } = await import('../lab/sweep/capacity.js');
    printResult(await collect(path, pick(plotOptions, options)), options.json);
  },
});

const theory = command({
  name: 'theory',
  summary: 'solve the equations for a capacity, an error rate or a temperature',
  operands: { QUANTITY: listed(QUANTITY_NAMES, 'or') },
  options: { ...theoryOptions, ...jsonOption },
  examples: [
    'halfspace lab theory binary-capacity',
    'halfspace lab theory freezing-temperature --alpha 0.3:1.2:0.3 --kappa 0.5 --power 2',
  ],
  async run([quantity], options) {
    const { theory } = await import('../lab/theory/theory.js');
    const given = pick(theoryOptions, options);
    await printCall(options, (limits) => theory(quantity as Quantity, { ...given, ...limits }));
  },
});

const dynamics = command({
  name: 'dynamics',
  summary: 'follow the weights at a temperature: energy, errors, correlation and response',
  operands: { MACHINE: 'perceptron, binary or committee' },
  options: { ...dynamicsOptions, ...jsonOption },
  examples: [
    'halfspace lab dynamics committee --alpha 2 --temperature 0.05 --kappa 0.5 --method dmft',
    'halfspace lab dynamics binary --alpha 0.5 --temperature 0.3 --kappa 0.5 --dt 1 --steps 400 --out relax',
  ],
  async run([machine], options) {
    const { dynamics } = await import('../lab/dynamics/dynamics.js');
    const given = pick(dynamicsOptions, options) as DynamicsOptions;
    await printCall(options, (limits) => dynamics(machine as MovingMachine, { ...given, ...limits }));
  },
});

const reproduce = command({
  name: 'reproduce',
  summary: "hold Horner and Bethge's figures and claims against a fresh measurement, on one HTML page",
  operands: {},
  options: { ...reproduceOptions, ...jsonOption },
  examples: [
    'halfspace lab reproduce --out paper',
    'halfspace lab reproduce --out paper --full --slurm --sbatch=--time=120',
  ],
  async run(_, options) {
    const { reproduce } = await import('../lab/paper/reproduce.js');
    const given = pick(reproduceOptions, options) as ReproduceOptions;
    await printCall(options, (limits) => reproduce({ ...given, ...limits }));
  },
});

export const labCommands: Group = {
  name: 'lab',
  summary: 'measure and calculate what threshold networks can store, and how fast',
  commands: [store, capacity, collect, theory, dynamics, reproduce],
};
