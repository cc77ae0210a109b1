import type { Group } from './command.js';
import { hardnessCommands } from './hardness.js';
import { labCommands } from './lab.js';
import { modelCommands } from './models.js';
import { shippingCommands } from './shipping.js';
import { ui } from './ui.js';

/** Every command of `halfspace`. */
export const program: Group = {
  name: 'halfspace',
  summary: 'Provably best threshold rules and small threshold networks from a table.',
  commands: [...modelCommands, ...shippingCommands, ui, labCommands, hardnessCommands],
};
