/** Fits the best checklist with its solver. docs/internals/proofs.md gives the method in outline. */
import { InputError } from '../../core/error.js';
import { named } from '../../core/naming.js';
import { counted, listed, mention } from '../../core/words.js';
import { stopOf, timeSpent, type Run } from '../../runtime/run.js';
import type { Dataset } from '../../data/dataset.js';
import { rowCosts } from '../counting/costs.js';
import { scoreCard } from '../counting/card.js';
import { learnCards, type Searcher } from '../counting/search.js';
import type { ChecklistProof } from './proof.js';
import { cannotMeet, checkRequired } from '../constraints.js';
import { weighedRows, type Learned } from '../learner.js';
import type { Settings } from '../options.js';
import { MOST_ITEMS } from '../../solvers/checklist/forest.js';
import { binColumns, requiredInput, unitOfItem } from './items.js';
import { buildProblem } from '../../solvers/checklist/problem.js';
import { bestChecklist } from '../../solvers/checklist/search.js';

function notFound({ require = [], minRecall, maxRules }: Settings, isProven: boolean): InputError {
  const wanted = `checklist of at most ${counted(maxRules!, 'item')} that uses ${listed(require.map(mention), 'and')}`;
  if (isProven)
    return cannotMeet(
      `no ${wanted} reaches a recall of ${minRecall}. Raise ${named('maxRules')}, or lower ${named('minRecall')}.`,
      'minRecall',
    );
  return new InputError(
    `The search was stopped before it found a ${wanted} and meets the request. Give it a longer ${named('timeLimit')}.`,
    { code: 'limit', option: 'timeLimit' },
  );
}

export async function learnChecklist(
  all: Dataset,
  settings: Settings & { maxRules: number },
  run: Run,
): Promise<Learned<ChecklistProof>> {
  const { maxRules, require = [], alternatives = 0, seed } = settings;
  if (maxRules > MOST_ITEMS)
    throw new InputError(`A checklist can have at most ${MOST_ITEMS} items, not ${maxRules}.`, {
      code: 'limit',
      option: 'maxRules',
    });
  checkRequired(require, maxRules, 'item');
  const dataset = weighedRows(all);
  const notes: string[] = [];
  const binned = binColumns(dataset, settings, notes, run.checkpoint ? undefined : run);
  const searched = binned.filter(({ bins }) => bins.length > 0).length;
  const isWhole = searched === binned.length;
  if (!isWhole)
    notes.push(
      `There was time to search only ${searched} of the ${binned.length} columns. Raise ${named('timeLimit')}, or ${named('ignore')} some columns.`,
    );
  const required = require.map((name) => requiredInput(dataset, binned, name));
  const cuts = binned.flatMap(({ cuts }, column) =>
    cuts ? { column: dataset.columns[column].name, cuts: [...cuts] } : [],
  );
  const claims = {
    method: 'checklist' as const,
    fanIn: 1,
    maxRules,
    ...(settings.classWeight && { balanced: true }),
    cuts,
  };
  const costs = rowCosts(dataset, { ...settings, ...claims });
  const problem = buildProblem(binned, costs, maxRules, required);
  const lossAt = (loss: bigint): number => costs.lossAt(loss + problem.packed.unavoidable);
  // A column that was left out could hold a perfect checklist.
  const boundAt = (bound: bigint): bigint => (isWhole ? bound + problem.packed.unavoidable : 0n);

  const search: Searcher = async (excludedSets, run) => {
    const started = run.now();
    const { best, bound, finished, provenUpTo } = await bestChecklist(
      { ...problem, excludedSets },
      seed,
      run,
      (phase, { best, bound }) => {
        run.report({
          phase,
          fraction: timeSpent(run, started),
          loss: best && lossAt(best.loss),
          lowerBound: costs.lossAt(boundAt(bound)),
        });
      },
    );
    if (!best && excludedSets.length === 0) throw notFound(settings, finished && isWhole);
    const units = best?.items
      .map((at) => problem.items[at])
      .map((item) => unitOfItem(dataset.columns[item.column], binned[item.column], item));
    return (
      best && {
        card: scoreCard(dataset, costs, units!, best.needed),
        bound: boundAt(bound),
        ...(!finished && isWhole && { stopped: stopOf(run), provenUpTo }),
        ...(!isWhole && { stopped: stopOf(run) ?? 'time-limit' }),
      }
    );
  };
  const learned = await learnCards(dataset, search, { costs, claims, count: alternatives }, run);
  return { ...learned, notes: [...notes, ...learned.notes!] };
}
