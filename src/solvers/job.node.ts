/** The program that one Slurm task of a search runs. */
import { openPartsTask } from '../runtime/parts.node.js';
import { withRun } from '../runtime/run.js';
import { Driver } from './driver.js';
import { searchPart } from './part.js';
import type { Question } from './resumable.js';
import type { Loss, Node, Progressed } from './solver.js';
import { SOLVERS } from './solvers.js';

const task = openPartsTask<Question, Progressed<Loss, Node<Loss>, unknown>, unknown>();
const { solver: name, problem, mostWorkers } = task.question;
const solver = SOLVERS.find((own) => own.name === name)!;

// Slurm sends this some seconds before it kills a task, which is time enough to save.
const ending = new AbortController();
process.on('SIGTERM', () => ending.abort());

await withRun({ threads: task.threads, signal: ending.signal }, async (run) => {
  let incumbent: unknown;
  for (const [key, part] of task.parts) {
    if (ending.signal.aborted) return;
    console.log(`Slurm job ${process.env.SLURM_JOB_ID}: part ${key} has ${part.open.length} open nodes.`);
    const driver = new Driver(solver, problem, run, { mostWorkers });
    driver.adopt(part);
    driver.offer(incumbent);
    await searchPart(driver, run, task, (state) => task.save(key, state));
    ({ incumbent } = driver);
    const { user, system } = process.cpuUsage();
    console.log(`${driver.finished ? 'Done' : 'Stopped'} after ${((user + system) / 1e6).toFixed(2)} CPU s.`);
  }
});
