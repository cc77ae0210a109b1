/** Machines and their settings in words. */
import type { MachineSettings } from './settings.js';
import { flagOf } from '../../core/naming.js';
import { printable } from '../../core/words.js';

export const MACHINE_TITLES = {
  perceptron: 'Perceptron',
  binary: 'Binary perceptron',
  committee: 'Tree committee',
  coding: 'Coding machine',
};

/** "Tree committee, least-action". */
export function titleOf({ machine, learner }: MachineSettings): string {
  return `${MACHINE_TITLES[machine]}, ${printable(learner)}`;
}

/** The other settings as options: "--units 3 --schedule patient". */
export function flagsOf(settings: object): string {
  return Object.entries(settings)
    .filter(([name]) => name !== 'machine' && name !== 'learner')
    .map(([name, value]) => (value === true ? flagOf(name) : printable(`${flagOf(name)} ${value}`)))
    .join(' ');
}
