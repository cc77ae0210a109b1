/** What a sweep is: its settings, its grid, and the trials at the grid's places. */
import { marginOf, type MachineSettings } from '../machines/settings.js';
import type { Shape } from '../machines/patterns.js';

/** How a sweep draws its random patterns. */
export interface Sampling {
  readonly patterns: 'binary' | 'gaussian';
  readonly vary: 'patterns' | 'order';
  /** Whether a teacher gives the labels. Without one it is left out. */
  readonly teacher?: true;
  readonly seed: number;
}

/** All that a trial depends on, besides its place. */
export interface SweepSettings extends MachineSettings, Sampling {}

/** Every combination of a size, a load and a learning time gets `trials` trials. The lists ascend. */
export interface Grid {
  readonly n: readonly number[];
  readonly alpha: readonly number[];
  readonly maxCycles: readonly number[];
  readonly trials: number;
}

/** A point of the grid. Loads that round to one number of patterns share a site, and so their trials. */
export interface Site {
  readonly n: number;
  readonly p: number;
  readonly maxCycles: number;
}

export interface Place extends Site {
  /** Counts from 0. */
  readonly trial: number;
}

export interface Trial extends Place {
  readonly errors: number;
  readonly cycles: number;
  /** From `max-margin` and `enumerate`: whether any weights store the patterns, or null if that stayed open. */
  readonly storable?: boolean | null;
  /** From `enumerate`. */
  readonly solutions?: number;
  /** With a teacher: the share of new patterns that the weights get wrong. */
  readonly generalisationError?: number;
}

/** The nearest whole number to alpha N, with halves rounded up as they are on paper. */
export function patternCount(n: number, alpha: number): number {
  return Math.round(Number((n * alpha).toPrecision(14)));
}

/** Of the loads that give each number of patterns, the one that is nearest to it. */
export function distinctLoads(n: number, loads: readonly number[]): number[] {
  const nearest = new Map<number, number>();
  for (const alpha of loads) {
    const p = patternCount(n, alpha);
    if (Math.abs(alpha - p / n) < Math.abs((nearest.get(p) ?? Infinity) - p / n)) nearest.set(p, alpha);
  }
  return [...nearest.values()];
}

/** A teacher stores any number of its own patterns, unless a margin above 0 is asked for. */
export function hasCapacity(settings: SweepSettings): boolean {
  return !settings.teacher || marginOf(settings) > 0;
}

export function shapeOf({ n, p }: Site, { patterns }: Sampling): Shape {
  return { kind: patterns === 'binary' ? 'signs' : 'reals', count: p, size: n };
}

export function keyOf({ n, p, maxCycles, trial }: Place): string {
  return `${n} ${p} ${maxCycles} ${trial}`;
}

export function sitesOf(grid: Grid): Site[] {
  return grid.maxCycles.flatMap((maxCycles) =>
    grid.n.flatMap((n) =>
      distinctLoads(n, grid.alpha).map((alpha) => ({ n, p: patternCount(n, alpha), maxCycles })),
    ),
  );
}

/** Trials by `keyOf`. */
export type Trials = Map<string, Trial>;

/** The places that have no trial yet. One trial of every site comes first, so that the curves fill in evenly. */
export function missingPlaces(grid: Grid, trials: Trials): Place[] {
  const sites = sitesOf(grid);
  return Array.from({ length: grid.trials }, (_, trial) =>
    sites
      .map(({ n, p, maxCycles }) => ({ n, p, maxCycles, trial }))
      .filter((place) => !trials.has(keyOf(place))),
  ).flat();
}

/** The finished trials of one site, in order. */
export function trialsAt(site: Site, grid: Grid, trials: Trials): Trial[] {
  return Array.from(
    { length: grid.trials },
    (_, trial) => trials.get(keyOf({ ...site, trial })) ?? [],
  ).flat();
}

/**
 * Whether a stored trial gave up before its last cycle, as `ramp` and `rbp` could in release 0.1.0. All their other
 * trials are those of today but for rounding, so a folder is brought up to date by running these again.
 */
export function isAbandoned({ machine, learner }: MachineSettings, trial: Trial): boolean {
  const passesMessages = machine === 'binary' && (learner === 'ramp' || learner === 'rbp');
  return passesMessages && trial.errors > 0 && trial.cycles < trial.maxCycles;
}

export function abandonedPlaces(settings: MachineSettings, grid: Grid, trials: Trials): Place[] {
  return sitesOf(grid).flatMap((site) =>
    trialsAt(site, grid, trials)
      .filter((trial) => isAbandoned(settings, trial))
      .map(({ trial }) => ({ ...site, trial })),
  );
}
