import { InputError } from '../core/error.js';
import { blocks, grid, paragraph } from '../core/layout.js';
import { named } from '../core/naming.js';
import { pick, type Resolved } from '../core/option.js';
import { counted, listed } from '../core/words.js';
import { tableOf, type Data } from '../data/table.js';
import { LEARNERS, learnerOptions } from '../learners/index.js';
import type { Settings } from '../learners/options.js';
import { CUTOFF_OPTIONS } from '../learners/constraints.js';
import { makePlan, type Plan } from '../learners/plan.js';
import type { Task } from '../model/schema.js';
import { nameText, valueText } from '../model/text/phrase.js';
import { rowsText } from '../model/text/print/model.js';
import { resolveWithHooks } from '../runtime/options.js';
import { withRun, type Stop } from '../runtime/run.js';
import { comparisonTables, LINEAR, summarise, type Validated } from './comparison.js';
import { measureOptimism, optimismText, refusalNotes, type Optimism } from './optimism.js';
import { validateOptions, type ValidateOptions } from './options.js';
import { runFits } from './schedule.js';
import { measureStability, stabilityText, type ColumnShare } from './stability.js';
import type { Fitted, Sample, Study } from './study.js';

/** What `validate` returns. It has the fields of `Optimism` where `bootstrap` was given. */
export interface ValidateResult extends Partial<Optimism> {
  readonly task: Task;
  readonly rows: number;
  /** The folds that were run, over all the repeats: all that were asked for, unless `stopped` says why not. */
  readonly folds: number;
  /** The constant model, the regression, then the others from the smallest up. The last is what `fit` makes of these options. */
  readonly models: readonly Validated[];
  /** How often that model uses each input: over the resamples if there are any, and else over the folds. */
  readonly stability: readonly ColumnShare[];
  /** Set if a fit was cut short or left out. */
  readonly stopped?: Stop;
  /** The comparison printed for a person. */
  readonly text: string;
  readonly notes: readonly string[];
}

type Request = Resolved<typeof validateOptions>;

/** The fits that count, by the rows that they learned from. */
interface Fits {
  readonly folds: readonly Fitted[];
  readonly whole?: Fitted;
  readonly resamples: readonly Fitted[];
}

type Candidate = Pick<Validated, 'name' | 'maxRules'>;

const SIZES = [1, 2, 5, 10, 25];

function listCandidates({ learner, settings }: Plan): Candidate[] {
  if (!learner.comparesSizes) return [{ name: learner.name }];
  const sized = (maxRules: number): Candidate => ({ name: counted(maxRules, 'rule'), maxRules });
  const { maxRules } = settings;
  if (maxRules === undefined) return [...SIZES.map(sized), { name: 'default' }];
  return [...SIZES.filter((size) => size < maxRules), maxRules].map(sized);
}

function checkSplit({ time, repeats, bootstrap }: Request): void {
  if (time === undefined || (repeats === 1 && bootstrap === undefined)) return;
  const [option, reason] =
    bootstrap === undefined
      ? ['repeats', 'every repeat would have the same periods']
      : ['bootstrap', 'a resample mixes the past with the future'];
  throw new InputError(
    `${named(option)} does not work with ${named('time')}, because ${reason}. Leave one out.`,
    {
      code: 'option',
      option,
    },
  );
}

function planStudy(plan: Plan, folds: number): Study {
  const { dataset, times, learner, settings } = plan;
  // The time limit is the whole run's. A learner that was told of it would spend all of it on one fit.
  const own = { ...pick(learnerOptions, settings), timeLimit: undefined } as Settings;
  const sizes = listCandidates(plan).map(({ maxRules }) => maxRules ?? Infinity);
  return { dataset, times, folds, learner: LEARNERS.indexOf(learner), settings: own, sizes };
}

/** The repeats and the resamples advance together, so that a run that is stopped has some of each. */
function listSamples({ folds, repeats, bootstrap = 0 }: Request): Sample[] {
  const samples: Sample[] = [];
  for (let repeat = 0, drawn = 0; repeat < repeats; repeat++) {
    for (let index = 0; index < folds; index++) samples.push({ kind: 'fold', repeat, index });
    if (repeat === 0 && bootstrap > 0) samples.push({ kind: 'table' });
    while (drawn * repeats < bootstrap * (repeat + 1)) samples.push({ kind: 'resample', index: drawn++ });
  }
  return samples;
}

/** A fit that was cut short counts if it is an exact search that used its share of the time, or if no fold finished. */
function sortFits(
  { learner, settings }: Plan,
  samples: readonly Sample[],
  results: readonly (Fitted | undefined)[],
): Fits {
  const counts = ({ stopped, columns }: Fitted): boolean =>
    !stopped || (stopped === 'time-limit' && columns !== undefined && learner.isExact(settings));
  const [folds, [whole], resamples] = (['fold', 'table', 'resample'] as const).map((kind) =>
    results.filter((own, at): own is Fitted => samples[at].kind === kind && own !== undefined && counts(own)),
  );
  return { folds: folds.length > 0 ? folds : [results[0]!], whole, resamples };
}

function splitText({ folds, repeats, group, time }: Request, task: Task): string {
  const again = repeats > 1 && `This was done ${repeats} times, with new folds each time.`;
  const apart = group && `No ${nameText(group)} is on both sides.`;
  const split = time
    ? `The rows were cut into ${folds + 1} periods by ${nameText(time)}, and each after the first was predicted from those before it.`
    : `The rows were dealt into ${folds} folds, and each was predicted by a model that never saw it.`;
  const figures = 'Each figure is the mean over the folds ± the standard deviation.';
  const linear = `The ${LINEAR} model is a ${task === 'regression' ? 'linear' : 'logistic'} regression on every column, for comparison.`;
  return paragraph(split, apart, again, figures, linear);
}

function stopText(stopped: Stop, fits: Fits, { folds, repeats, bootstrap = 0 }: Request): string {
  const cause = stopped === 'interrupt' ? 'An interrupt' : 'The time limit';
  const lacking = [
    { done: fits.folds.length, asked: folds * repeats, noun: 'fold' },
    { done: fits.resamples.length, asked: bootstrap, noun: 'resample' },
  ].flatMap(({ done, asked, noun }) => (done < asked ? `${done} of ${counted(asked, noun)}` : []));
  if (lacking.length === 0)
    return paragraph(`${cause} cut a fit short, so these models may not be the best.`);
  const isCut = [...fits.folds, fits.whole, ...fits.resamples].some((own) => own?.stopped);
  return paragraph(
    `${cause} ended the work after ${listed(lacking, 'and')}.`,
    isCut && 'Some of these models are unfinished.',
  );
}

function summariseFits(plan: Plan, fits: Fits, given: Request, stopped?: Stop): ValidateResult {
  const { dataset, learner } = plan;
  const { name, task, labels } = dataset.target;
  const byFold = fits.folds.map(({ trials }) => trials!);
  const models = [{ name: 'constant' }, { name: LINEAR }, ...listCandidates(plan)]
    .slice(0, byFold[0].length)
    .map((candidate, at) => ({ ...candidate, ...summarise(byFold.map((trials) => trials[at])) }));
  const optimism = given.bootstrap === undefined ? undefined : measureOptimism(fits.whole, fits.resamples);
  const resampled = fits.resamples.filter(({ scores }) => scores);
  const [repeated, noun] = resampled.length > 0 ? [resampled, 'resample'] : [fits.folds, 'fold'];
  const stability = measureStability(
    dataset.columns.map((column) => column.name),
    repeated.map(({ columns }) => columns!),
  );

  const score = task === 'regression' ? 'R2' : 'AUC';
  const flat = models[0].score.folds.filter((own) => own === null).length;
  const flatNote = `In ${counted(flat, 'fold')} the target never varies, so ${score} is undefined there and left out of the mean.`;
  const subject = `${nameText(name)}${given.target === undefined ? ' (the last column)' : ''}`;
  const positive = labels.length === 2 ? ` The positive label is ${valueText(labels[1])}.` : '';
  const drawn = given.group === undefined ? 'the rows' : `whole groups by ${nameText(given.group)}`;
  // The full network is printed by its own name, since it is not what a fit with no options gives.
  const shown = (own: string): string => (own === 'default' ? learner.name : own);
  const printed = models.map((own) => ({ ...own, name: shown(own.name) }));
  const model = shown(listCandidates(plan).at(-1)!.name);
  const heldOut = printed.find((own) => own.name === model)?.score.mean;
  const text = blocks(
    `Validation of models for ${subject}, on ${rowsText(dataset.rows, given.weight)}.${positive}`,
    ...comparisonTables(
      printed,
      learner.targets.length === 1 || CUTOFF_OPTIONS.some((name) => given[name] !== undefined),
    ).map((cells) => grid(cells)),
    splitText(given, task),
    optimism && optimismText(fits.whole, fits.resamples, { model, score, drawn, heldOut }),
    stabilityText(stability, counted(repeated.length, noun)),
    stopped && stopText(stopped, fits, given),
  );
  return {
    task,
    rows: dataset.rows,
    folds: byFold.length,
    models,
    ...optimism,
    stability,
    ...(stopped && { stopped }),
    text,
    notes: [...plan.notes, ...(flat > 0 ? [flatNote] : []), ...refusalNotes(fits.resamples)],
  };
}

/**
 * Estimates how well the model that `fit` makes of these options predicts rows that it never saw, beside simpler
 * models. It takes the options of `fit`, and `folds`, `repeats`, `bootstrap` and `time`.
 *
 * @example
 * const { models, corrected } = await validate(records, { target: 'readmitted', group: 'patient', bootstrap: 200 });
 */
export async function validate(data: Data, options: ValidateOptions = {}): Promise<ValidateResult> {
  const start = performance.now();
  const given = resolveWithHooks(validateOptions, options);
  checkSplit(given);
  const plan = makePlan(tableOf(data), given);
  const samples = listSamples(given);
  const timeLimit = (given.timeLimit ?? Infinity) - (performance.now() - start) / 1000;
  const { results, stopped } = await withRun({ ...given, timeLimit }, (run) =>
    runFits(planStudy(plan, given.folds), samples, run),
  );
  return summariseFits(plan, sortFits(plan, samples, results), given, stopped);
}
