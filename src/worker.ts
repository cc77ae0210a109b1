/** What a worker thread loads: the table of tasks by name. */
import workerpool from 'workerpool';
import { fitTask, studyTask } from './assess/tasks.js';
import { motionTask, trialsTask } from './lab/tasks.js';
import { askShardTask, openShardTask } from './learners/network/tasks.js';
import { regressionsTask } from './learners/simplest/tasks.js';
import type { Task } from './runtime/pool.js';
import { workerTasks } from './solvers/solver.js';
import { SOLVERS } from './solvers/solvers.js';
import { parquetColumnsTask, parquetExtentTask } from './data/formats/parquet-tasks.js';
import { recordingNames } from './runtime/worker-errors.js';

const tasks: Task<never, unknown>[] = [
  ...SOLVERS.flatMap((solver) => workerTasks(solver)),
  openShardTask,
  askShardTask,
  regressionsTask,
  studyTask,
  fitTask,
  trialsTask,
  motionTask,
  parquetExtentTask,
  parquetColumnsTask,
];

workerpool.worker(
  Object.fromEntries(
    tasks.map((task) => [task.name, (input: never) => recordingNames(() => task.run(input))]),
  ),
);
