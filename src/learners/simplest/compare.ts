/**
 * Compares bands, bands with a few rules of the form "A and B", and the network, on the network's own folds. A fold's
 * cards copy that fold's network, so none has seen the rows that it is scored on, and the table is learned only once.
 */
import { asFlag } from '../../core/naming.js';
import { average } from '../../core/numeric/sums.js';
import type { Dataset } from '../../data/dataset.js';
import { prepareLoss, type Loss } from '../../metrics/loss.js';
import type { Candidate, Validation } from '../../model/schema.js';
import type { Worker } from '../../runtime/pool.js';
import { alongside, type OnStep, type Steps } from '../../runtime/steps.js';
import type { FoldScores } from '../learner.js';
import type { Scores, TeacherScores } from '../network/teacher-scores.js';
import { chooseModel, type Entry, type Sizes, type Trial } from './choose.js';
import { calibrateCard, centreScores, distilCards, scoreRows } from './distil.js';
import { HeldOut } from './heldout.js';
import { fitRegressions, type Regressions } from './linear.js';
import { Moments } from './moments.js';
import { findPairs, poolWith, type Pair } from './pairs.js';
import type { Fit } from './subset.js';
import type { Table } from './table.js';
import { regressionsTask } from './tasks.js';
import { TUNING } from './tuning.js';

/** Cards of rising size on one pool of items. */
export interface Family {
  readonly moments: Moments;
  readonly pairs: readonly Pair[];
  readonly fits: readonly Fit[];
}

/** The ridge of some cards, and their most rules of the form "A and B". */
interface CardSettings {
  readonly ridge: number;
  readonly mostPairs: number;
}

export interface Verdict {
  readonly name: 'constant' | 'bands' | 'pairs' | 'network';
  /** The figures of the chosen model, with those of the others. */
  readonly validation: Validation;
  /** For two labels, the scores behind those figures. */
  readonly folds?: readonly FoldScores[];
  /** For a card: how it is to be distilled from all the rows, and the index of its size. */
  readonly card?: CardSettings & { readonly size: number };
}

/** A comparison under way. */
interface Job extends CardSettings {
  readonly table: Table;
  readonly loss: Loss;
  readonly held: HeldOut;
}

const KINDS = ['bands', 'pairs'] as const;

/** Bands, and then bands with pairs, which are the same where there is no pair to offer. */
function* distilFamilies(
  table: Table,
  { ridge, mostPairs }: CardSettings,
  scores: Scores,
  sizes: readonly number[],
  fold?: { heldOut: number; weights: Float64Array },
): Generator<void, Family[]> {
  const targets = {
    values: centreScores(scores),
    weights: fold?.weights ?? table.weights,
    ridge,
    heldOut: fold?.heldOut,
  };
  const moments = new Moments(table.pool, targets);
  yield;
  // What the largest card of bands leaves shows where pairs are needed.
  const all = yield* distilCards(moments, mostPairs > 0 ? TUNING.card.sizes : sizes, 0);
  const bands = { moments, pairs: [], fits: all.slice(0, sizes.length) };
  const pairs = yield* findPairs(table, moments, all[all.length - 1], mostPairs);
  if (pairs.length === 0) return [bands, bands];
  const wider = new Moments(poolWith(table, pairs), targets);
  return [bands, { moments: wider, pairs, fits: yield* distilCards(wider, sizes, mostPairs) }];
}

/** Each fold's card of one size, with its scale and intercept fitted, scored on all the rows. */
function calibratedScores({ loss }: Job, byFold: readonly Family[], size: number): Scores[] {
  return byFold.map(({ moments, fits }) => scoreRows(moments.pool, calibrateCard(fits[size], moments, loss)));
}

function losesLikelihood({ held }: Job, scores: readonly Scores[]): boolean {
  const [card, network, constant] = [held.pick(scores), held.teacher, held.constant].map((own) =>
    held.likelihood(own),
  );
  const { share, errors } = TUNING.choice.likelihood;
  return (
    network.score - card.score >
    Math.max(share * (network.score - constant.score), errors * held.error(network, card))
  );
}

/** `byFold` has one family for each fold. */
function listSizes(job: Job, byFold: readonly Family[]): Sizes {
  const { held, loss } = job;
  const largest = Math.max(...byFold.map(({ fits }) => fits.indexOf(fits[fits.length - 1])));
  const scoresAt = (size: number): Scores[] =>
    byFold.map(({ moments, fits }, fold) => scoreRows(moments.pool, fits[size], held.rows[fold]));
  return {
    largest,
    measure: (size) => ({
      ...held.estimate(scoresAt(size))!,
      rules: average(byFold.map(({ fits }) => fits[size].items.length)),
    }),
    expect: (size) => held.expect(scoresAt(size)),
    fallsShort: () => loss.kind !== 'squared' && losesLikelihood(job, calibratedScores(job, byFold, largest)),
  };
}

function tryLinear({ held }: Job, { byFold, rules }: Regressions): Trial {
  // Far from its training rows a regression can overflow.
  return { score: NaN, influences: new Float64Array(), ...held.estimate(held.pick(byFold)), rules };
}

/** For each kind of card that has anything to offer, a family for each fold. */
function* distilFolds(job: Job, folds: TeacherScores['folds'], watch: OnStep): Generator<void, Family[][]> {
  const byKind: Family[][] = [[], []];
  for (const [fold, { scores }] of folds.entries()) {
    watch(fold / (folds.length + 1));
    const own = { heldOut: fold, weights: job.held.training[fold] };
    const families = yield* distilFamilies(job.table, job, scores, TUNING.card.sizes, own);
    families.forEach((family, kind) => byKind[kind].push(family));
  }
  return byKind[1].some(({ pairs }) => pairs.length > 0) ? byKind : [byKind[0]];
}

/** Whether the teacher beats a constant by more than luck would. Squared errors count as Gaussian. */
function hasSignal({ held, loss }: Job): boolean {
  const [own, constant] = [held.loss(held.teacher), held.loss(held.constant)];
  const nats = loss.kind === 'squared' ? Math.log(constant / own) / 2 : constant - own;
  return nats * held.worth > TUNING.choice.leastEvidence;
}

function listCandidates(trials: ReadonlyMap<string, Trial>, chosen: string, mostPairs: number): Candidate[] {
  const card = asFlag('model', 'scorecard');
  const flags: Record<string, string | undefined> = {
    bands: `${card} ${asFlag('pairs', 0)}`,
    pairs: `${card} ${asFlag('pairs', mostPairs)}`,
    network: asFlag('model', 'network'),
  };
  return Array.from(trials, ([name, { rules, score }]) => ({
    name,
    rules: Math.round(rules),
    score,
    chosen: name === chosen,
    ...(flags[name] && { flags: flags[name] }),
  })).filter(({ score }) => Number.isFinite(score));
}

/**
 * With `pairs`, the verdict is a card with at most that many, whatever the others score, unless the teacher is
 * constant. Undefined where no fold has a score, as when a label has one row. A `worker` fits the regression meanwhile.
 */
export function* compareModels(
  dataset: Dataset,
  table: Table,
  folds: TeacherScores['folds'],
  pairs: number | undefined,
  watch: OnStep,
  worker?: Worker,
): Steps<Verdict | undefined> {
  const loss = prepareLoss(dataset);
  const held = new HeldOut(dataset, loss, table.weights, folds);
  yield;
  const [estimate, constant] = [held.estimate(held.teacher), held.estimate(held.constant)];
  if (!estimate || !constant) return undefined;
  const network = { ...estimate, rules: average(folds.map(({ rules }) => rules)) };
  const constantLoss = held.loss(held.constant);
  const ridge =
    TUNING.card.ridge * Math.max(held.loss(held.teacher) / constantLoss || 0, TUNING.card.leastNoise);
  const job: Job = { table, loss, held, ridge, mostPairs: pairs ?? TUNING.pairs.most };

  const folded = { columns: dataset.columns, loss, training: held.training };
  const calls = worker && pairs === undefined ? [worker.call(regressionsTask, folded)] : [];
  function* tryCards(): Generator<void, { byKind: Family[][]; entries: Entry[]; chosen?: number }> {
    const byKind = yield* distilFolds(job, folds, watch);
    const kinds = byKind.map((byFold) => listSizes(job, byFold));
    return { byKind, ...(yield* chooseModel(kinds, network, (a, b) => held.error(a, b))) };
  }
  const [{ byKind, entries, chosen }, [regressions]] = yield* alongside(calls, tryCards());
  const kind = pairs === undefined ? chosen : byKind.length - 1;
  const isConstant = pairs === undefined ? !hasSignal(job) : network.rules === 0;
  const name = isConstant ? 'constant' : kind === undefined ? 'network' : KINDS[kind];

  const trials = new Map<string, Trial>(name === 'constant' ? [[name, { ...constant, rules: 0 }]] : []);
  entries.forEach(({ trial }, at) => trials.set(KINDS[at], trial));
  if (pairs === undefined)
    trials
      .set('network', network)
      .set('linear', tryLinear(job, regressions ?? (yield* fitRegressions(folded))));
  const candidates = pairs === undefined ? listCandidates(trials, name, job.mostPairs) : undefined;
  const validate = (scores: readonly Scores[]): Pick<Verdict, 'validation' | 'folds'> => ({
    validation: {
      folds: folds.length,
      loss: held.loss(held.pick(scores)),
      constantLoss,
      score: trials.get(name)!.score,
      candidates,
    },
    folds:
      loss.kind === 'logistic'
        ? scores.map(([own], fold) => ({ heldOut: held.rows[fold], scores: own }))
        : undefined,
  });
  if (name === 'constant')
    return {
      name,
      ...validate(
        held.constant.map((own) => own.map(([score]) => new Float64Array(dataset.rows).fill(score))),
      ),
    };
  if (kind === undefined) return { name, ...validate(folds.map(({ scores }) => scores)) };

  watch(folds.length / (folds.length + 1));
  const { size } = entries[kind];
  const card = { ridge, mostPairs: kind * job.mostPairs, size };
  return { name, ...validate(calibratedScores(job, byKind[kind], size)), card };
}

/** The family that ends in the chosen card, as a copy of the whole teacher. */
export function* distilChosen(
  table: Table,
  whole: Scores,
  card: NonNullable<Verdict['card']>,
): Generator<void, Family> {
  return (yield* distilFamilies(table, card, whole, TUNING.card.sizes.slice(0, card.size + 1)))[1];
}
