/** Takes the measurements of a plan. Each is kept in the folder as it finishes, so a later run goes on from there. */
import { memoryBytes } from '#host';
import { resolve, type Resolved } from '../../core/option.js';
import { stepping } from '../../core/values.js';
import { yieldToEvents, stopOf, type Run } from '../../runtime/run.js';
import { symmetryBreaking } from '../theory/committee.js';
import { isContinuous, marginalState } from '../theory/committee-freezing.js';
import { oneStepCommittee } from '../theory/one-step.js';
import { freezing, type Freezing } from '../theory/freezing.js';
import { capacityState, zeroEntropy } from '../theory/replica.js';
import { runSweep } from '../sweep/capacity.js';
import { runCourses } from '../dynamics/courses.js';
import { dynamicsOptions, type DynamicsOptions } from '../dynamics/options.js';
import { resolveSettings, type DynamicsSettings, type MovingMachine } from '../dynamics/settings.js';
import { averageLagged } from '../dynamics/summary.js';
import type { Course } from '../dynamics/trial.js';
import type { OutputFolder } from '../output-folder.js';
import { capacityOptions } from '../sweep/options.js';
import type { CapacityResult } from '../sweep/result.js';
import { share } from '../../runtime/share.js';
import { clippingTrial, type Clipping } from './clipping.js';
import type { reproduceOptions } from './options.js';
import { COMMITTEE_MOTION, COSTS, HEATS, TRANSITIONS, type Plan, type SweepName } from './plan.js';

/** The calculated temperatures of one cost at one load. */
export interface Phase extends Freezing {
  readonly kappa: number;
  readonly power: number;
  /** T_S=0, above the capacity. */
  readonly zeroEntropy?: number;
}

/** The calculated loads of a committee: where its symmetry breaks, and its capacity with one step of breaking. */
interface CommitteeLoads {
  readonly units: number;
  readonly onset: number;
  readonly capacity: number;
}

/** T_f of three branches at one load. */
interface CommitteePhase {
  readonly alpha: number;
  readonly temperature: number;
  readonly continuous: boolean;
}

/** A correlation against time, in each trial. */
export interface Curves {
  readonly times: number[];
  readonly runs: number[][];
}

/** What a stop has cut short is missing: a list is then empty, or has an undefined item. */
export interface Evidence {
  readonly plan: Plan;
  readonly sweeps: Record<SweepName, CapacityResult>;
  readonly phases: readonly Phase[];
  readonly committeeLoads: readonly CommitteeLoads[];
  readonly committeePhases: readonly CommitteePhase[];
  /** Q(t), for each of `TRANSITIONS` and of `HEATS`. */
  readonly relaxing: readonly (readonly (Curves | undefined)[])[];
  /** The committee's Q(t, 0), simulated and from mean-field theory. */
  readonly meanField: readonly (Curves | undefined)[];
  readonly clipping: readonly Clipping[];
  readonly isComplete: boolean;
  /** What the sweeps had to say. */
  readonly notes: readonly string[];
}

type Given = Resolved<typeof reproduceOptions>;

interface Bench {
  readonly plan: Plan;
  readonly given: Given;
  /** The run of the next stage, whose progress is reported as a part of the whole. */
  stage(phase: string): Run;
  /** The value that the folder has under a name for these settings, or else the outcome of the work. */
  kept<T>(name: string, settings: object, work: (run: Run) => Promise<T | undefined>): Promise<T | undefined>;
}

export function phaseAt(
  phases: readonly Phase[],
  { alpha, kappa, power }: (typeof TRANSITIONS)[number],
): Phase | undefined {
  return phases.find((phase) => phase.alpha === alpha && phase.kappa === kappa && phase.power === power);
}

/** Calculates something for each item, and stops between two if it must. */
async function solveEach<Item, Result>(
  bench: Bench,
  [name, settings]: [string, object],
  items: readonly Item[],
  solve: (item: Item) => Result,
): Promise<Result[]> {
  const all = await bench.kept(name, settings, async (run) => {
    const results: Result[] = [];
    for (const item of items) {
      run.report({ phase: '', fraction: results.length / items.length });
      if (await yieldToEvents(run)) return undefined;
      results.push(solve(item));
    }
    return results;
  });
  return all ?? [];
}

function solvePhases(bench: Bench): Promise<Phase[]> {
  const { loads } = bench.plan;
  const places = COSTS.flatMap((cost) => loads.map((alpha) => ({ cost, alpha })));
  return solveEach(bench, ['temperatures', { loads, COSTS }], places, ({ cost, alpha }) => {
    const frozen = alpha > capacityState(cost.kappa).alpha ? zeroEntropy(alpha, cost) : undefined;
    return { ...freezing(alpha, cost), ...cost, alpha, zeroEntropy: frozen?.temperature };
  });
}

async function solveCommittee(bench: Bench): Promise<Pick<Evidence, 'committeeLoads' | 'committeePhases'>> {
  const { units, loads } = bench.plan.committee;
  return {
    committeeLoads: await solveEach(bench, ['committee-loads', { units }], units, (count) => ({
      units: count,
      onset: symmetryBreaking(count).alpha,
      capacity: oneStepCommittee(count).alpha,
    })),
    committeePhases: await solveEach(bench, ['committee-temperatures', { loads }], loads, (alpha) => {
      const state = marginalState(alpha);
      return { alpha, temperature: state.temperature, continuous: isContinuous(state) };
    }),
  };
}

function measureCurves(
  bench: Bench,
  name: string,
  [machine, options]: [MovingMachine, DynamicsOptions],
  curveOf: (course: Course, settings: DynamicsSettings) => number[],
): Promise<Curves | undefined> {
  const settings = resolveSettings(
    machine,
    resolve(dynamicsOptions, { ...options, seed: bench.given.seed }),
    memoryBytes(),
  );
  return bench.kept(name, settings, async (run) => {
    const { finished, stop } = await runCourses(settings, run);
    const runs = finished.map((course) => curveOf(course, settings));
    return stop ? undefined : { times: stepping(0, settings.dt, runs[0].length), runs };
  });
}

async function measureRelaxation(bench: Bench, phases: readonly Phase[]): Promise<Evidence['relaxing']> {
  const rows = TRANSITIONS.map((): (Curves | undefined)[] => []);
  for (const [row, transition] of TRANSITIONS.entries()) {
    const phase = phaseAt(phases, transition);
    for (const heat of phase ? HEATS : []) {
      const temperature = Number((heat * phase!.temperature).toPrecision(5));
      const options = { ...transition, ...bench.plan.relaxing, temperature };
      rows[row].push(
        await measureCurves(bench, `relaxation-${row + 1}-${heat}`, ['binary', options], averageLagged),
      );
    }
  }
  return rows;
}

async function measureMeanField(bench: Bench): Promise<Evidence['meanField']> {
  const { n, samples, trials } = bench.plan.meanField;
  const fromStart = ({ correlation }: Course): number[] => correlation.map((row) => row[0]);
  const common = { ...COMMITTEE_MOTION, trials };
  return [
    await measureCurves(bench, 'simulation', ['committee', { ...common, n }], fromStart),
    await measureCurves(
      bench,
      'mean-field',
      ['committee', { ...common, method: 'dmft', samples }],
      fromStart,
    ),
  ];
}

async function measureClipping(bench: Bench): Promise<Clipping[]> {
  const [{ n, trials }, { seed }] = [bench.plan.clipping, bench.given];
  const all = await bench.kept('clipping', { n, trials, seed }, async (run) => {
    const results: Clipping[] = [];
    const work = {
      pieces: Array.from({ length: trials }, (_, trial) => trial),
      bytes: 0,
      here: (trial: number) => clippingTrial(n, seed, trial),
      keep: (result: Clipping) => results.push(result),
      tick: () => run.report({ phase: '', fraction: results.length / trials }),
    };
    return (await share(work, run)) ? undefined : results;
  });
  return all ?? [];
}

async function runSweeps(bench: Bench, detach: boolean): Promise<Evidence['sweeps']> {
  const { plan, given } = bench;
  const results = [];
  for (const [name, { machine, ...options }] of Object.entries(plan.sweeps)) {
    const run = bench.stage(name);
    const { slurm, sbatch, jobs, seed } = given;
    const cluster = !stopOf(run) && { slurm, sbatch, jobs, detach };
    const all = {
      ...options,
      ...cluster,
      seed,
      out: `${given.out}/runs/${plan.name}/${name}`,
    };
    results.push([name, (await runSweep(machine, resolve(capacityOptions, all), run)).result]);
  }
  return Object.fromEntries(results) as Evidence['sweeps'];
}

function openBench(plan: Plan, given: Given, output: OutputFolder, run: Run): Bench {
  const stages =
    6 + TRANSITIONS.length * HEATS.length + Object.keys(plan.sweeps).length * (given.slurm ? 2 : 1);
  let begun = 0;
  function stage(name: string): Run {
    const before = begun++;
    return {
      ...run,
      report: ({ fraction }) =>
        run.report({ phase: `measuring ${name}`, fraction: (before + fraction) / stages }),
    };
  }
  async function kept<T>(
    name: string,
    settings: object,
    work: (run: Run) => Promise<T | undefined>,
  ): Promise<T | undefined> {
    const [file, own] = [`runs/${plan.name}/${name}.json`, stage(name)];
    const stored = output.read(file) as { settings?: object; value?: T } | undefined;
    if (JSON.stringify(stored?.settings) === JSON.stringify(settings)) return stored!.value;
    const value = stopOf(run) ? undefined : await work(own);
    if (value) output.save(file, { settings, value });
    return value;
  }
  return { plan, given, stage, kept };
}

/** On Slurm every sweep is submitted first, and collected after the work that is done here. */
export async function gather(plan: Plan, given: Given, output: OutputFolder, run: Run): Promise<Evidence> {
  const bench = openBench(plan, given, output, run);
  const first = await runSweeps(bench, given.slurm);
  const phases = await solvePhases(bench);
  const committee = await solveCommittee(bench);
  const [relaxing, meanField] = [await measureRelaxation(bench, phases), await measureMeanField(bench)];
  const clipping = await measureClipping(bench);
  const sweeps = given.slurm && !given.detach ? await runSweeps(bench, false) : first;
  const isSwept = Object.values(sweeps).every(({ missing }) => missing === 0);
  const lists = [phases, clipping, committee.committeeLoads, committee.committeePhases];
  const isComplete =
    isSwept && [...lists.map((list) => list[0]), ...relaxing.flat(), ...meanField].every(Boolean);
  const notes = [first, sweeps].flatMap((all) =>
    Object.entries(all).flatMap(([name, { notes }]) => notes.map((note) => `${name}: ${note}`)),
  );
  return {
    plan,
    sweeps,
    phases,
    ...committee,
    relaxing,
    meanField,
    clipping,
    isComplete,
    notes: [...new Set(notes)],
  };
}
