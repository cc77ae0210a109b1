/** What a worker thread loads: the table of tasks by name. */
import workerpool from 'workerpool';
import { trialsTask } from './lab/task.js';
import type { Task } from './parallel/crew.js';
import { assignTask, stepTask } from './search/explorer.js';

const tasks: Task<never, unknown>[] = [assignTask, stepTask, trialsTask];

workerpool.worker(Object.fromEntries(tasks.map((task) => [task.name, task.run])));
