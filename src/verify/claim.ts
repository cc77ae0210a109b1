/** What `verify` finds, and how it is printed. */
import { blocks, paragraph } from '../core/layout.js';
import type { Dataset } from '../data/dataset.js';
import type { Model, ProofBase, Task } from '../model/schema.js';
import type { Run } from '../runtime/run.js';

/** One thing that a model says of itself. `unchecked` is neither proven again nor found false. */
export interface Claim {
  readonly claim: string;
  readonly verdict: 'confirmed' | 'false' | 'unchecked';
  readonly reason?: string;
}

/** What was found of a model's loss, of its lower bound if that is above 0, and of its other claims. */
export interface Findings {
  readonly loss: Claim;
  readonly bound?: Claim;
  readonly others: readonly Claim[];
}

/** How the claims of one learner are checked. */
export interface Checker<P extends ProofBase> {
  /** The ways in which a model is outside the class that its proof covers, each to follow "because". */
  violations(model: Model<Task, P>, dataset: Dataset): string[];
  /** `totals` has each row's scores, as they were counted again. */
  check(model: Model<Task, P>, dataset: Dataset, totals: readonly number[][], run: Run): Promise<Findings>;
  /** By how much the loss of an optimal model may exceed its bound. */
  readonly tolerance?: number;
}

/** A constraint that a proof stores. */
export interface Requirement {
  /** Follows "It": "never falls with age". */
  readonly clause: string;
  readonly columns: readonly string[];
  /** Whether it is about where the model's label changes. */
  readonly isCutoff: boolean;
  readonly violations: (model: Model, dataset: Dataset) => string[];
}

/** A claim that holds unless a fault is named. */
export function claimUnless(claim: string, fault: string | false | undefined): Claim {
  return fault ? { claim, verdict: 'false', reason: fault } : { claim, verdict: 'confirmed' };
}

export function unchecked(claim: string, reason: string): Claim {
  return { claim, verdict: 'unchecked', reason };
}

export function searched(claim: string): Claim {
  return unchecked(claim, "This rests on the fit's own search.");
}

export const VERDICTS = { false: 'False', confirmed: 'Confirmed', unchecked: 'Not proven again' } as const;

export function claimsSummary(claims: readonly Claim[]): string {
  const has = (verdict: Claim['verdict']): boolean => claims.some((claim) => claim.verdict === verdict);
  if (has('false')) return 'The model fails verification.';
  return has('unchecked')
    ? 'No claim was found false, but not all were proven again.'
    : 'Every claim is confirmed.';
}

export function claimsText(claims: readonly Claim[]): string {
  const sections = Object.entries(VERDICTS).map(([verdict, heading]) => {
    const own = claims
      .filter((claim) => claim.verdict === verdict)
      .map(({ claim, reason }) => paragraph(claim, reason));
    return own.length > 0 && [heading, ...own].join('\n');
  });
  return blocks(claimsSummary(claims), ...sections);
}
