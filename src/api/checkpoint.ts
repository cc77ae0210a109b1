/** A fit whose searches are kept in a folder. */
import { named } from '../core/naming.js';
import type { Resolved } from '../core/option.js';
import { printable } from '../core/words.js';
import { learn } from '../learners/learn.js';
import type { Learned } from '../learners/learner.js';
import type { Plan } from '../learners/plan.js';
import { checkpointOptions } from '../runtime/options.js';
import { stopOf, type Run } from '../runtime/run.js';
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
  const subject = {
    table: { ...dataset, target: dataset.target.values },
    options: Object.fromEntries(options),
  };
  const checkpoint = await openCheckpoint(path, subject, run, given.slurm ? given : undefined);
  const kept = { ...run, checkpoint };
  const learned = await learn(dataset, plan, kept);

  const notes = [...(learned.notes ?? []), ...checkpoint.notes];
  const stops = [learned, ...(learned.alternatives ?? [])].map(({ proof }) => proof.stopped ?? 'precision');
  // A stop between two searches leaves no trace in a proof, though it may have cost an alternative or a tie.
  const isUnfinished = stopOf(kept) !== undefined || stops.some((stop) => stop !== 'precision');
  const folder = printable(path);
  if (checkpoint.isQueued)
    notes.push(
      `Slurm's tasks go on, with their logs under ${folder}. The same fit collects them, and submits nothing twice.`,
    );
  else if (isUnfinished)
    notes.push(
      `The search is kept in ${folder}. The same fit goes on from there, with any ${named('timeLimit')}.`,
    );
  else if (given.slurm && checkpoint.notes.size === 0) notes.push('The search was too short to need Slurm.');
  return { ...learned, notes };
}
