/** What a worker thread loads: the table of tasks by name. */
import workerpool from 'workerpool';
import type { Task } from './parallel/crew.js';

const tasks: Task<never, unknown>[] = [];

workerpool.worker(Object.fromEntries(tasks.map((task) => [task.name, task.run])));
