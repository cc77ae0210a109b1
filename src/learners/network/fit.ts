/** The network. docs/internals/networks.md gives the method in outline. */
import { sumOf } from '../../core/numeric/sums.js';
import { yieldToEvents, stopOf, type Run, type Stop } from '../../runtime/run.js';
import type { Pool } from '../../runtime/pool.js';
import { repeatProgress, watchSteps, type Steps } from '../../runtime/steps.js';
import type { Dataset } from '../../data/dataset.js';
import { weighedRows, type Unproven } from '../learner.js';
import { chooseBlend } from './blend.js';
import { finish } from './finish.js';
import { scoreHeldOut } from './heldout.js';
import { createNetwork, type Snapshot } from './network.js';
import { isLarge, prepareProblem, type Problem } from './problem.js';
import type { NetworkSettings } from './settings.js';
import { openWorkers } from './shards.js';
import { prepareSoftTargets } from './soft-targets.js';
import { distil } from './student.js';
import { studentRows, withSynthetic } from './synthetic.js';
import { teach } from './teacher.js';
import { scoreTeacher, type TeacherScores } from './teacher-scores.js';
import { growTiny } from './tiny.js';
import { closeWorkspace, openWorkspace, type Workspace } from './workspace.js';
import { TUNING } from './tuning.js';

/** Is shown what the teacher predicts, and says whether the last network is still wanted. It may use or close the pool. */
export type Review = (teacher: TeacherScores, run: Pick<Run, 'report' | 'pool'>) => Steps<boolean>;

const WORDING = 'wording the rules';

/** A fit under way. */
interface Job {
  readonly dataset: Dataset;
  readonly settings: NetworkSettings;
  readonly space: Workspace;
  /** The most rules of each network that is wanted. Infinity leaves the choice to the method. */
  sizes: readonly number[];
  readonly validates: boolean;
  readonly review?: Review;
  readonly report: Run['report'];
  readonly pool: Pool;
  readonly done: Unproven[];
  /** What to make the next network of, should the work be stopped. */
  draft?: { problem: Problem; snapshot: Snapshot };
}

function mostRules({ outputs, dataset }: Problem): number {
  const forClasses = Math.floor(TUNING.size.mostRules * Math.sqrt(TUNING.size.classesAtFullSize / outputs));
  return Math.min(TUNING.size.mostRules, forClasses, TUNING.size.rulesPerRow * dataset.rows);
}

/** Turns the kernel's sum of the loss into the mean that a fit reports. It halves and standardises squared errors. */
function lossUnit({ dataset, spread, weights }: Problem): number {
  const total = sumOf(weights);
  return (dataset.target.task === 'regression' ? 2 * spread ** 2 : 1) / total;
}

function* work(job: Job): Steps<void> {
  const { dataset, settings, space, sizes, report, done } = job;
  const problem = yield* prepareProblem(dataset, settings, space);
  const finished = (snapshot: Snapshot): Unproven =>
    finish(dataset, settings.balanced, { problem, snapshot }, watchSteps(WORDING, report));
  if (dataset.rows < TUNING.tiny.belowRows) {
    for (const size of sizes) done.push(finished(yield* growTiny(problem, size)));
    return;
  }
  const capacity = mostRules(problem);
  const unit = lossUnit(problem);
  let least = Infinity;
  const teacher = yield* teach(
    problem,
    capacity,
    (fraction, drafts) => {
      const { snapshot, loss } = drafts.findLast(({ snapshot }) => snapshot.splits.length <= sizes[0])!;
      job.draft = { problem, snapshot };
      least = Math.min(least, unit * loss);
      report({ phase: 'growing networks', fraction, loss: least });
    },
    job.pool.workers,
  );
  if (job.review && !(yield* job.review(yield* scoreTeacher(teacher), job))) job.sizes = sizes.slice(0, -1);
  job.pool.close();
  if (job.sizes.length === 0) return;
  report({ phase: 'distilling them', fraction: 0 });
  const taught = yield* withSynthetic(problem);
  // On a large table the student takes over the memory of the lone fold's network, which is no longer needed.
  const student = isLarge(problem)
    ? { ...teacher.parts[0].network, problem: taught }
    : createNetwork(taught, capacity);
  const { weights } = student.problem;
  const softTargets = yield* prepareSoftTargets(
    student,
    teacher,
    weights,
    yield* chooseBlend(problem, teacher),
  );
  for (const size of job.sizes) {
    const snapshot = yield* distil(softTargets, teacher.size, size, (fraction) =>
      report({ phase: 'distilling them', fraction }),
    );
    job.draft = { problem, snapshot };
    if (!job.validates) {
      done.push(finished(snapshot));
      continue;
    }
    // Where the limit on the size cost something, the folds' networks must be held to it as well.
    const checked = [...teacher.checked];
    for (const [index, { training }] of size === snapshot.splits.length ? teacher.parts.entries() : []) {
      const rowWeights = weights.map((_, row) => training[row % dataset.rows]);
      const own = yield* prepareSoftTargets(student, { ...teacher, members: [checked[index]] }, rowWeights);
      checked[index] = yield* distil(own, checked[index].splits.length, size, (fraction) =>
        report({ phase: 'validating', fraction: (index + fraction) / checked.length }),
      );
    }
    const heldOut = yield* scoreHeldOut(student, teacher.parts, checked);
    done.push({ ...finished(snapshot), ...heldOut });
  }
}

/** Waits for a promise, but no longer than the work would go without a look at the clock. */
async function waitBriefly(promise: Promise<unknown>): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  await Promise.race([
    promise,
    new Promise((resolve) => (timer = setTimeout(resolve, TUNING.pacing.yieldInterval))),
  ]);
  clearTimeout(timer);
}

/** Runs the work until it is done, or until the time left is what finishing the draft will take. */
async function drive(job: Job, run: Run, onTurn: () => void): Promise<Stop | undefined> {
  const steps = work(job);
  const { rows, target } = job.dataset;
  for (;;) {
    const rules = job.draft?.snapshot.splits.length ?? 0;
    const reserve =
      rows *
      (TUNING.pacing.finishPerRule * rules +
        TUNING.pacing.finishPerScore * Math.max(target.labels.length, 1));
    const stopped = stopOf({ ...run, deadline: run.deadline - reserve });
    if (stopped) return stopped;
    const end = performance.now() + TUNING.pacing.yieldInterval;
    let step = steps.next();
    while (!step.done && !step.value && performance.now() < end) step = steps.next();
    if (step.done) return undefined;
    onTurn();
    await (step.value ? waitBriefly(step.value) : yieldToEvents(run));
  }
}

async function runJob(
  all: Dataset,
  wanted: Pick<Job, 'settings' | 'sizes' | 'validates' | 'review'>,
  run: Run,
): Promise<Unproven[]> {
  const dataset = weighedRows(all);
  const pool = await openWorkers(dataset.rows, run);
  const space = openWorkspace(studentRows(dataset.rows));
  const { report, repeat } = repeatProgress(run.report, { phase: 'binning the columns', fraction: 0 });
  const job: Job = { ...wanted, dataset, space, report, pool, done: [] };
  const stopped = await drive(job, run, repeat).finally(() => pool.close());
  if (stopped && job.done.length < job.sizes.length)
    job.done.push({
      ...finish(dataset, job.settings.balanced, job.draft, watchSteps(WORDING, report)),
      stopped,
    });
  closeWorkspace(space);
  return job.done;
}

/** A network of at most `maxRules` rules, with the figures of its inner validation. */
export async function learnNetwork(
  dataset: Dataset,
  settings: NetworkSettings,
  maxRules: number,
  run: Run,
): Promise<Unproven> {
  return (await runJob(dataset, { settings, sizes: [maxRules], validates: true }, run))[0];
}

/**
 * What `learnNetwork` gives for each of some rising sizes, less the figures, for the price of one teacher. If
 * the run stops, the list ends with the network that was under way.
 */
export function learnSizes(
  dataset: Dataset,
  settings: NetworkSettings,
  sizes: readonly number[],
  run: Run,
  review?: Review,
): Promise<Unproven[]> {
  return runJob(dataset, { settings, sizes, validates: false, review }, run);
}
