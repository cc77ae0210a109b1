/** A part of the paper as we answer it: figures, and claims with computed verdicts. */
import type { Chart, Series } from '../../plot/chart.js';
import type { Diagram } from '../../plot/diagram.js';
import { sizesOf } from '../sweep/charts.js';
import type { Point } from '../sweep/point.js';
import type { CapacityResult } from '../sweep/result.js';
import { datum, type Estimate } from './estimate.js';

export interface Figure {
  /** Of its files, without the ending. */
  readonly name: string;
  readonly drawing: Chart | Diagram;
  readonly caption: string;
}

export interface Test {
  readonly id: string;
  readonly claim: string;
  /** The paper's value, or its words. */
  readonly paper: string;
  /** What we had to decide, where the paper's words leave the test open. */
  readonly reading?: string;
  /** What our value is. */
  readonly measure: string;
  readonly ours: Estimate | undefined;
  /** The values for which the claim holds. A missing end sets no limit. */
  readonly accepts: { readonly from?: number; readonly to?: number };
}

export interface Section {
  readonly title: string;
  /** Whether its claims are ours, and not the paper's. */
  readonly isOurs?: boolean;
  readonly figures: readonly Figure[];
  readonly tests: readonly Test[];
}

/** A claim, with our value and its 95% interval. Those are null if the run has not measured it. */
export interface Claim extends Omit<Test, 'ours' | 'reading'> {
  readonly section: string;
  /** Whether the paper states the claim, it is our reading of the paper, or it is our own. */
  readonly source: 'paper' | 'reading' | 'ours';
  /** For a reading: what we had to decide. */
  readonly reading: string | null;
  readonly value: number | null;
  readonly low: number | null;
  readonly high: number | null;
  /** `confirmed` if the whole interval is accepted, `contradicted` if none of it is. */
  readonly verdict: 'confirmed' | 'contradicted' | 'undecided';
}

export function near(target: number, tolerance: number): Test['accepts'] {
  const [from, to] = [target - tolerance, target + tolerance].map((end) => Number(end.toFixed(3)));
  return { from, to };
}

function decideVerdict(
  ours: Estimate | undefined,
  { from = -Infinity, to = Infinity }: Test['accepts'],
): Claim['verdict'] {
  if (ours && ours.low >= from && ours.high <= to) return 'confirmed';
  return ours && (ours.high < from || ours.low > to) ? 'contradicted' : 'undecided';
}

export function judge({ ours, reading, ...test }: Test, { title, isOurs }: Section): Claim {
  const { value = null, low = null, high = null } = ours ?? {};
  const source = isOurs ? 'ours' : reading ? 'reading' : 'paper';
  const verdict = decideVerdict(ours, test.accepts);
  return { section: title, ...test, source, reading: reading ?? null, value, low, high, verdict };
}

/** "N = 400", for a sweep's largest size. */
export function largest(sweep: CapacityResult): string {
  return `N = ${sizesOf(sweep).at(-1)}`;
}

/** Something that is measured at each point, against the load. */
export function byLoad(
  label: string,
  points: readonly Point[],
  measure: (point: Point) => Estimate | undefined,
): Series {
  return {
    label,
    style: 'dots',
    points: points.flatMap((point) => datum(point.p / point.n, measure(point))),
  };
}
