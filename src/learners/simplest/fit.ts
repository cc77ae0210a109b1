/** The default model. docs/internals/default.md gives the method in outline. */
import type { Dataset } from '../../data/dataset.js';
import type { Validation } from '../../model/schema.js';
import type { Run } from '../../runtime/run.js';
import type { Steps } from '../../runtime/steps.js';
import { weighedRows, type Learned, type Unproven } from '../learner.js';
import { proveNetwork } from '../network/bound.js';
import { finish } from '../network/finish.js';
import { learnSizes } from '../network/fit.js';
import { networkSettings } from '../network/settings.js';
import type { TeacherScores } from '../network/teacher-scores.js';
import type { Settings } from '../options.js';
import { proveBands } from '../scorecard/from-network.js';
import { boundCard, finishCard, isPlainPoints, searchExactly } from './card.js';
import { compareModels, distilChosen, type Family, type Verdict } from './compare.js';
import { sampleRows } from './sample.js';
import { prepareTable, type Table } from './table.js';
import { TUNING } from './tuning.js';

type OwnSettings = Settings & { readonly pairs?: number };

/** A model, and the work that proves what can be proven about it. */
interface Provable {
  readonly model: Unproven;
  readonly prove: () => Promise<Learned>;
}

/** The chosen card, which is the last of its family, and the table of its items. */
interface Distilled {
  readonly table: Table;
  readonly family: Family;
}

interface Choice {
  readonly verdict?: Verdict;
  readonly distilled?: Distilled;
}

function* choose(
  dataset: Dataset,
  teacher: TeacherScores,
  settings: OwnSettings,
  { report, pool }: Pick<Run, 'report' | 'pool'>,
): Steps<Choice> {
  const watch = (fraction: number): void => report({ phase: 'comparing simpler models', fraction });
  watch(0);
  const isShared = dataset.rows * dataset.columns.length <= TUNING.linear.sharedCells;
  if (!isShared) pool.close();
  const sample = sampleRows(dataset, teacher, settings);
  const { dataset: rows, folds } = sample ?? { dataset, folds: teacher.folds };
  const compared = yield* prepareTable(
    rows,
    settings,
    folds.map(({ heldOut }) => heldOut),
  );
  const found = yield* compareModels(
    rows,
    compared,
    folds,
    settings.pairs,
    watch,
    isShared ? pool.workers[0] : undefined,
  );
  // A sample's scores are not by the table's rows.
  const verdict = found && sample ? { ...found, folds: undefined } : found;
  if (!verdict?.card) return { verdict };
  const table = sample ? yield* prepareTable(dataset, settings, []) : compared;
  return { verdict, distilled: { table, family: yield* distilChosen(table, teacher.whole, verdict.card) } };
}

function asNetwork(all: Dataset, model: Unproven, { fanIn }: Settings, run: Run): Provable {
  const scope = { fanIn, mostWork: TUNING.proof.networkWork };
  return { model, prove: async () => ({ ...(await proveNetwork(all, model, scope, run)), kind: 'network' }) };
}

async function asCard(
  all: Dataset,
  { table, family }: Distilled,
  verdict: Verdict,
  settings: Settings,
  run: Run,
): Promise<Provable> {
  const card = finishCard(table, family, settings, verdict.validation.loss);
  const exact = isPlainPoints(card) ? await searchExactly(table, card, settings, run) : undefined;
  const { intercept, rules, output } = exact ?? card;
  const model = { intercept, rules, output };
  const prove = async (): Promise<Learned> => ({
    ...(exact ??
      (isPlainPoints(card)
        ? boundCard(table, card, family, run)
        : await proveBands(all, model, run, TUNING.proof.networkWork))),
    kind: 'scorecard',
  });
  return { model, prove };
}

/** The chosen candidate gets the size of the model that is returned. */
function withSize({ candidates, ...figures }: Validation, { rules }: Unproven): Validation {
  if (!candidates) return figures;
  return {
    ...figures,
    candidates: candidates.map((own) => (own.chosen ? { ...own, rules: rules.length } : own)),
  };
}

/**
 * The networks of all but the last of some sizes, and in its place the chosen model. A table that is too small to hold
 * rows out gets a network, as does a run that stops before the choice is made.
 */
async function learnAll(
  all: Dataset,
  settings: OwnSettings,
  sizes: readonly number[],
  run: Run,
): Promise<{ networks: Unproven[]; last: Provable; verdict?: Verdict }> {
  const dataset = weighedRows(all);
  let choice: Choice = {};
  const networks = await learnSizes(dataset, networkSettings(settings), sizes, run, function* (teacher, own) {
    choice = yield* choose(dataset, teacher, settings, own);
    return !choice.verdict || choice.verdict.name === 'network';
  });
  const { verdict, distilled } = choice;
  if (networks.at(-1)?.stopped || !verdict)
    return { networks, last: asNetwork(all, networks.pop()!, settings, run) };
  // Where bands were asked for, they may have nothing of the teacher to copy.
  if (distilled?.family.fits.at(-1)!.items.length)
    return { networks, last: await asCard(all, distilled, verdict, settings, run), verdict };
  const model =
    verdict.name === 'network' ? networks.pop()! : finish(dataset, settings.classWeight !== undefined);
  return { networks, last: asNetwork(all, model, settings, run), verdict };
}

export async function learnSimplest(dataset: Dataset, settings: OwnSettings, run: Run): Promise<Learned> {
  const { last, verdict } = await learnAll(dataset, settings, [Infinity], run);
  const learned = await last.prove();
  if (verdict)
    return { ...learned, validation: withSize(verdict.validation, last.model), folds: verdict.folds };
  const reason = last.model.stopped
    ? 'The fit was stopped before simpler models were compared'
    : 'There are too few rows to compare models';
  return { ...learned, notes: learned.rules.length > 0 ? [`${reason}, so this is a network.`] : [] };
}

/** For `validate`: networks of the finite sizes, and then the default model, all for the price of one teacher. */
export async function learnBesideNetworks(
  dataset: Dataset,
  settings: OwnSettings,
  sizes: readonly number[],
  run: Run,
): Promise<Unproven[]> {
  const { networks, last } = await learnAll(dataset, settings, sizes, run);
  return [...networks, last.model];
}
