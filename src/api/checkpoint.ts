/** A fit whose searches are kept in a folder. */
import { named } from '../core/naming.js';
import type { Resolved } from '../core/option.js';
import { printable } from '../core/words.js';
import { learn } from '../learners/learn.js';
import type { Learned } from '../learners/learner.js';
import type { Plan } from '../learners/plan.js';
import { checkpointOptions } from '../runtime/options.js';
import type { Run } from '../runtime/run.js';
import { fitOptions } from './options.js';

/** The options that may differ between the runs of one search. */
const FREE = [...Object.keys(checkpointOptions), 'timeLimit', 'threads', 'all'];

export async function learnWithCheckpoint(
  plan: Plan,
  given: Resolved<typeof checkpointOptions>,
  run: Run,
): Promise<Learned> {
  const { openCheckpoint } = await import('#checkpoint-folder');
  const [path, { dataset, settings }] = [given.checkpoint!, plan];
  const options = Object.entries(settings).filter(([name]) => name in fitOptions && !FREE.includes(name));
  const subject = { table: dataset, options: Object.fromEntries(options) };
  const checkpoint = await openCheckpoint(path, subject, run, given.slurm ? given : undefined);
  const learned = await learn(dataset, plan, { ...run, checkpoint });

  const notes = [...(learned.notes ?? []), ...checkpoint.notes];
  const stops = [learned, ...(learned.alternatives ?? [])].map(({ proof }) => proof.stopped ?? 'precision');
  if (checkpoint.isQueued)
    notes.push("Slurm's tasks go on. Run the same fit again to collect them. It submits nothing twice.");
  else if (stops.some((stop) => stop !== 'precision'))
    notes.push(`The same fit goes on from ${printable(path)}, with any ${named('timeLimit')}.`);
  return { ...learned, notes };
}
