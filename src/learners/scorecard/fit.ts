/** The best scorecard for two labels, by the scorecard solver. docs/internals/scorecards.md gives the method in outline. */
import { InputError } from '../../core/error.js';
import { named } from '../../core/naming.js';
import { counted, mention } from '../../core/words.js';
import type { Dataset } from '../../data/dataset.js';
import { constantScores, prepareLoss } from '../../metrics/loss.js';
import type { Condition, Rule } from '../../model/schema.js';
import { columnsOf } from '../../model/unit.js';
import { afterShare, stopOf, timeSpent, type Run } from '../../runtime/run.js';
import type { Scorecard, ScorecardOutcome } from '../../solvers/scorecard/problem.js';
import { scorecardPath } from '../../solvers/scorecard/search.js';
import { cannotMeet, checkRequired, storeConstraints } from '../constraints.js';
import { weighedRows, type Learned } from '../learner.js';
import type { Settings } from '../options.js';
import { arrangeCard, specsFor } from './assemble.js';
import { canonicalRules } from './bands.js';
import { chooseBinning, tableColumns } from './binning.js';
import { listItems, type Item, type ItemSet } from './items.js';
import { shortCalibration } from './measure.js';
import { meanLoss, weighCard } from './objective.js';
import { TOLERANCE, type ScorecardProof } from './proof.js';
import { searchWithRequired } from './required.js';
import { rescale, type PointsCard, type Scale } from './scale.js';
import { cardWithin, choosePoints, chooseSize, validateSizes, type Problem } from './size.js';
import { TUNING } from './tuning.js';
import { searchAlternatives, type Attempt } from '../alternatives.js';

export type CardSettings = Settings & {
  readonly scale?: readonly number[];
  /** The search ends after this much work, whatever the clock says. */
  readonly work?: number;
  /** The rules of a card that the search must cover. */
  readonly rivals?: readonly Rule[];
};

/** A fit under way. `scope` is all of the proof that says which cards it covers. */
interface Job {
  readonly dataset: Dataset;
  readonly settings: CardSettings;
  readonly problem: Problem;
  readonly scope: Omit<ScorecardProof, 'loss' | 'lowerBound' | 'status'>;
}

/** A cut also ticks the rows without a number that have joined a bin at or above it. */
export function itemRule({ columns }: ItemSet, { column: index, bin }: Item, points: number): Rule {
  const { name: column, cuts, levels } = columns[index];
  const has = (level: Condition['level'], join: Condition['join']): Condition => ({
    column,
    level,
    negated: false,
    join,
  });
  if (!cuts)
    return {
      conditions: [has(levels![bin], 'and')],
      terms: [],
      threshold: 0,
      firesOnBlank: false,
      weights: [points],
    };
  const states = columns.find(({ name, joins }) => name === column && joins);
  const joined = states?.levels!.filter((_, state) => state > 0 && states.joins![state] >= bin) ?? [];
  const conditions = joined.map((level) => has(level, 'or'));
  return {
    conditions,
    terms: [{ column, coefficient: 1 }],
    threshold: cuts[bin - 1],
    firesOnBlank: false,
    weights: [points],
  };
}

function buildProblem(
  set: ItemSet,
  { columns: inputs }: Dataset,
  settings: Settings,
  maxItems: number,
): Problem {
  const { require = [], maxColumns, monotone, points } = settings;
  if (maxColumns !== undefined && require.length > maxColumns)
    throw cannotMeet(
      `${named('require')} names ${require.length} columns, and ${named('maxColumns')} allows ${maxColumns}.`,
      'maxColumns',
    );
  checkRequired(require, maxItems, 'item');
  const lacking = require.find((name) => !set.items.some(({ column }) => set.columns[column].name === name));
  if (lacking !== undefined)
    throw cannotMeet(
      `${mention(lacking)} is required, but nothing in it tells rows apart that another required column does not.`,
    );
  return {
    ...set,
    maxItems,
    maxPoints: points ?? (settings.maxRules === undefined ? 1000 : TUNING.points),
    required: require.map((name) => inputs.findIndex((column) => column.name === name)),
    maxInputs: maxColumns,
    monotone: monotone ? [...set.columns.keys()].filter((column) => set.columns[column].isOrdered) : [],
  };
}

/** The model of a card that the solver found, measured again by the code that `verify` uses. */
function buildCard(
  { dataset, settings, problem, scope }: Job,
  found: Scorecard,
  bound: number,
  finished: boolean,
  run: Run,
): Learned<ScorecardProof> {
  const raw = {
    intercept: [0],
    rules: found.items.map((index, at) => itemRule(problem, problem.items[index], found.points[at])),
  };
  const specs = specsFor(dataset, raw, settings.exactText);
  const rules = canonicalRules({ ...arrangeCard(raw, dataset, specs), start: [0] }, specs);
  const { groups, squares, violations } = weighCard(rules, dataset, problem, scope);
  const best = shortCalibration(groups, squares, bound + TOLERANCE);
  // Where a constraint forces points that only harm, the best scale is as near to 0 as the solver left it.
  const { offset, scale, loss } =
    best.scale > 0
      ? best
      : {
          ...best,
          scale: found.scale || 1,
          offset: found.offset,
          loss: meanLoss(groups, squares, found.offset, found.scale || 1),
        };
  if (violations.length > 0 || loss < bound - 1e-9)
    throw new Error('The search returned a card that breaks its own proof. This is a bug.');

  const [cutoff] = settings.classWeight ? constantScores(prepareLoss(dataset)) : [0];
  const labels = [...dataset.target.labels];
  const card: PointsCard = {
    ...rules,
    output: { type: 'points', labels, needed: Math.ceil((cutoff - offset) / scale) + 0, offset, scale },
  };
  const status = loss - bound <= TOLERANCE && finished ? 'optimal' : 'bounded';
  const stopped = finished ? undefined : stopOf(run);
  const proof = { ...scope, loss, lowerBound: Math.max(Math.min(bound, loss), 0), status, stopped } as const;
  if (!settings.scale) return { ...card, proof };
  const [score, odds, double] = settings.scale;
  const scaled = rescale(card, specs, settings.scale as Scale, cutoff);
  const cost =
    meanLoss(weighCard(scaled, dataset, problem, {}).groups, 0, scaled.output.offset, scaled.output.scale) -
    meanLoss(groups, 0, offset, scale);
  const before = { intercept: rules.intercept[0], rules: rules.rules, offset, scale };
  return {
    ...scaled,
    proof: { ...proof, scaled: { score, odds, double, ...before, cost: Number(cost.toPrecision(3)) } },
  };
}

function notFound(finished: boolean): InputError {
  if (finished) return cannotMeet('no scorecard meets all its constraints.');
  const problem = `The search was stopped before it found a scorecard that meets the request. Give it a longer ${named('timeLimit')}.`;
  return new InputError(problem, { code: 'limit', option: 'timeLimit' });
}

function reporter(run: Run): (outcome: ScorecardOutcome) => void {
  const started = run.now();
  return ({ best, bound }) => {
    run.report({
      phase: 'searching scorecards',
      fraction: timeSpent(run, started),
      loss: best?.loss,
      lowerBound: Math.min(bound, best?.loss ?? 0),
    });
  };
}

/** One search's best card and bound, with the run that says what stopped it, if anything did. */
interface Searched {
  readonly card: Scorecard;
  readonly bound: number;
  readonly finished: boolean;
  readonly run: Run;
}

/** The best card and its alternatives. The bound of the first search covers them all. */
async function searchCards(job: Job, run: Run): Promise<Learned<ScorecardProof>> {
  const { problem, settings } = job;
  const { alternatives = 0, maxRules, timeLimit } = settings;
  const isTimed = maxRules !== undefined || timeLimit !== undefined || run.checkpoint !== undefined;
  const { work = isTimed ? undefined : TUNING.size.work } = settings;
  async function attempt(excludedSets: number[][], own: Run): Promise<Attempt<Searched>> {
    const limits = { work, onProgress: reporter(own) };
    const { best, bound, finished } = await searchWithRequired({ ...problem, excludedSets }, own, limits);
    if (excludedSets.length === 0 && !best) throw notFound(finished);
    return {
      found: best && { card: best, bound, finished, run: finished ? { ...own, deadline: Infinity } : own },
      columns: [...new Set(best?.items.map((index) => problem.columns[problem.items[index].column].input))],
      finished,
    };
  }
  const { found, notes } = await searchAlternatives(attempt, alternatives, run);
  const [first] = found;
  // A search that was cut short may have missed what a later one found.
  const ranked = first.finished ? found : found.toSorted((a, b) => a.card.loss - b.card.loss);
  const [best, ...others] = ranked.map(({ card, run: own }, at) =>
    buildCard(job, card, first.bound, at === 0 && first.finished, at === 0 ? first.run : own),
  );
  return { ...best, alternatives: others, notes };
}

/** With `validates` false, a card of a given size gets no held-out figures. */
export async function learnScorecard(
  all: Dataset,
  settings: CardSettings,
  run: Run,
  validates = true,
): Promise<Learned<ScorecardProof>> {
  const { maxRules, points, require = [], seed } = settings;
  const dataset = weighedRows(tableColumns(all));
  const notes: string[] = [];
  const binning = {
    ...chooseBinning(dataset, settings, notes, settings.rivals),
    ...storeConstraints(settings),
  };
  const { mostItems, rowsPerItem } = TUNING.size;
  const most =
    maxRules ?? Math.max(Math.min(Math.ceil(dataset.rows / rowsPerItem), mostItems), require.length, 2);
  let problem = buildProblem(listItems(dataset, binning), dataset, settings, most);

  let heldOut: Pick<Learned, 'validation' | 'folds'> = {};
  if (validates || maxRules === undefined) {
    const own = { ...run, deadline: afterShare(run, 1 / 3) };
    const { bySize, foldsAt } = (await validateSizes(problem, dataset, seed, own)) ?? {};
    const maxItems =
      maxRules ??
      (bySize
        ? Math.max(chooseSize(bySize), require.length)
        : Math.max(Math.min(most, TUNING.points), require.length));
    if (!bySize && maxRules === undefined)
      notes.push(
        `Validation ${stopOf(own) ? 'was stopped' : 'needs more rows'}, so the card has at most ${counted(maxItems, 'item')}. Set another size with ${named('maxRules')}.`,
      );
    heldOut = { validation: bySize?.[maxItems] ?? bySize?.at(-1), folds: foldsAt?.(maxItems) };
    problem = { ...problem, maxItems };
  }
  if (maxRules === undefined && points === undefined) {
    const card = cardWithin(await scorecardPath(problem, run), problem.maxItems);
    problem = { ...problem, maxPoints: card ? choosePoints(problem, card) : TUNING.points };
  }

  const scope = {
    method: 'scorecard',
    fanIn: 1,
    maxRules: problem.maxItems,
    points: problem.maxPoints,
    ...binning,
  } as const;
  const learned = await searchCards({ dataset, settings, problem, scope }, run);
  const idle = require.find((name) => !columnsOf(learned.rules).includes(name));
  if (idle !== undefined)
    throw cannotMeet(`${mention(idle)} is required, but its points round to 0 on this scale.`, 'scale');
  return { ...learned, ...heldOut, notes: [...notes, ...learned.notes!] };
}
