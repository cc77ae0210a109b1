/** A machine's settings as plain data, and the stability that they ask for. */
import type { Machine, Tuning } from './options.js';

/** A machine, its learner's name, and every option that applies to them, defaults included. */
export interface MachineSettings extends Tuning {
  readonly machine: Machine;
  readonly learner: string;
  /** Only if it was given. It then takes the place of a `kappa` that would mean the same. */
  readonly margin?: number;
}

/** Whether a machine's `kappa` is the stability to exceed. Elsewhere it belongs to the cost of `anneal`. */
export function kappaIsMargin(machine: Machine): boolean {
  return machine === 'perceptron' || machine === 'coding';
}

/** The stability that every pattern must exceed. */
export function marginOf({ machine, margin, kappa = 0 }: MachineSettings): number {
  return margin ?? (kappaIsMargin(machine) ? kappa : 0);
}
