/**
 * The exponent ν of a power law R(t) = R(t0) (t / t0)^-ν in the share of unsolved runs, by maximum likelihood. A run
 * that is solved in cycle t has the probability R(t - 1) - R(t), and one that is never solved has R at the budget.
 * The interval is where the likelihood ratio test does not reject ν.
 */
import { Z95 } from '../../core/numeric/binomial.js';
import { firstRoot } from '../../core/numeric/roots.js';
import { sumOf } from '../../core/numeric/sums.js';

/** The tail of R(t). Each figure is null where the median is not reached, or too few runs last much longer. */
export interface Tail {
  /** The time t0 after which the law is fitted, and the runs that were unsolved then. */
  readonly tailStart: number | null;
  readonly tailRuns: number | null;
  /** The exponent ν of R(t) ~ t^-ν. At 1 or less, the mean learning time is infinite if the law goes on. */
  readonly tailExponent: number | null;
  readonly tailLow: number | null;
  readonly tailHigh: number | null;
}

const NO_TAIL: Tail = { tailStart: null, tailRuns: null, tailExponent: null, tailLow: null, tailHigh: null };

/** The fewest runs in a tail. */
const FEWEST_RUNS = 10;

/** The range of ν that is searched. Its ends stand for 0 and infinity. */
const [LEAST, MOST] = [1e-9, 1e9];

/** The runs that are unsolved at one time, followed up to another. */
interface Window {
  readonly runs: number;
  /** The sum over them of ln(t / t0), at the last time t at which each is unsolved. */
  readonly exposure: number;
  /** ln(t / (t - 1)), for the cycle t of each that is solved. */
  readonly steps: readonly number[];
}

function windowOf(times: readonly number[], from: number, to: number): Window {
  const late = times.filter((time) => time > from);
  return {
    runs: late.length,
    exposure: sumOf(late.map((time) => Math.log(Math.min(time - 1, to) / from))),
    steps: late.filter((time) => time <= to).map((time) => Math.log(time / (time - 1))),
  };
}

function logLikelihood({ exposure, steps }: Window, exponent: number): number {
  return sumOf(steps.map((step) => Math.log(-Math.expm1(-exponent * step)))) - exponent * exposure;
}

/** The first exponent on the way from one to another at which a function changes its sign, or else the other. */
function search(f: (exponent: number) => number, from: number, to: number): number {
  const walk = { from: Math.log(from), to: Math.log(to), step: 1, growth: 1.3, tolerance: 1e-9 };
  const log = firstRoot((log) => f(Math.exp(log)), walk);
  return log === undefined ? to : Math.exp(log);
}

function bestExponent({ exposure, steps }: Window): number {
  if (steps.length === 0) return LEAST;
  if (exposure === 0) return MOST;
  const score = (exponent: number): number =>
    sumOf(steps.map((step) => step / Math.expm1(exponent * step))) - exposure;
  // Times that were not whole would give this, which is more.
  return search(score, (1.001 * steps.length) / exposure, LEAST);
}

function peak(window: Window): number {
  return logLikelihood(window, bestExponent(window));
}

/** Whether the exponent from a time to its double differs from that afterwards, by the same test. */
function bends(times: readonly number[], from: number, budget: number): boolean {
  const apart = peak(windowOf(times, from, 2 * from)) + peak(windowOf(times, 2 * from, budget));
  return 2 * (apart - peak(windowOf(times, from, budget))) > Z95 ** 2;
}

/**
 * The candidates for t0 are 2, 4, 8, ... times the median, as long as ten runs and half of the budget are left. The
 * tail starts at the first that leaves at most 2 √n of the n runs, so that more runs buy a later start as well as a
 * narrower interval. The law must not bend at the candidate before it either. If none qualifies, it is the last.
 */
function chooseStart(times: readonly number[], median: number, budget: number): number | undefined {
  const runsAfter = (start: number): number => times.filter((time) => time > start).length;
  const starts: number[] = [];
  for (let start = 2 * Math.ceil(median); start > 0 && 2 * start <= budget; start *= 2)
    if (runsAfter(start) >= FEWEST_RUNS) starts.push(start);
  const isLate = (start: number): boolean =>
    runsAfter(start) <= 2 * Math.sqrt(times.length) && !bends(times, start / 2, budget);
  return starts.slice(1).find(isLate) ?? starts.at(-1);
}

/** Takes the cycles of each run, which are infinite for one that was not solved within the budget, and their median. */
export function fitTail(times: readonly number[], median: number, budget: number): Tail {
  const start = chooseStart(times, median, budget);
  const window = start === undefined ? undefined : windowOf(times, start, budget);
  // Runs that all end in the next cycle have no finite exponent.
  if (!window?.exposure) return NO_TAIL;
  const found = { tailStart: start!, tailRuns: window.runs };
  // With no run solved the ratio has no χ² law. The upper end is then where that has a probability of 5%.
  if (window.steps.length === 0)
    return { ...found, tailExponent: 0, tailLow: 0, tailHigh: Math.log(20) / window.exposure };
  const tailExponent = bestExponent(window);
  const cutoff = logLikelihood(window, tailExponent) - Z95 ** 2 / 2;
  const [tailLow, tailHigh] = [LEAST, MOST].map((end) =>
    search((exponent) => logLikelihood(window, exponent) - cutoff, tailExponent, end),
  );
  return { ...found, tailExponent, tailLow, tailHigh };
}
