/** The scorecard: a few columns, each cut into bands with points. For two labels it is proven best. */
import { InputError } from '../../core/error.js';
import { named } from '../../core/naming.js';
import { option } from '../../core/option.js';
import { counted } from '../../core/words.js';
import type { Dataset } from '../../data/dataset.js';
import { describeCard } from '../../model/bands.js';
import { isEdited } from '../../model/checksum.js';
import { columnsOf } from '../../model/unit.js';
import { claimUnless, type Claim } from '../../verify/claim.js';
import { isGiven } from '../constraints.js';
import { learner, type Claims, type Proven } from '../learner.js';
import { networkClaims } from '../network/claims.js';
import { canonicalRules } from './bands.js';
import { cardViolations, checkCard, type PointsModel } from './check.js';
import type { CardSettings } from './fit.js';
import { cardResult, countBands, layOutCard } from './layout.js';
import { measureAsNetwork, measureCard, scorer } from './measure.js';
import { scorecardFields, TOLERANCE, type ScorecardProof } from './proof.js';
import { cardReader } from './read.js';
import { scaleKind } from './scale.js';
import { cardClaims, scaleLegend } from './wording.js';

/** The claims of a card for numbers, for three or more labels, or with rules of the form "A and B". */
const network = networkClaims<ScorecardProof>('scorecard', scorecardFields, () => ({ boundIsOwn: true }));

function hasOwnProof(model: Proven<ScorecardProof>): model is PointsModel {
  return model.output.type === 'points' && model.proof.bound === undefined;
}

function bandsClaims(model: Proven<ScorecardProof>, dataset: Dataset): Claim[] {
  if (!model.training.bands || isEdited(model)) return [];
  const counts = ({ bands = [], pairs }: ReturnType<typeof countBands>): string =>
    JSON.stringify([
      pairs,
      bands.map(({ rows, means }) => [rows, means?.map((mean) => mean?.toPrecision(3))]),
    ]);
  return [
    claimUnless(
      'The figures beside its bands are right.',
      counts(model.training) !== counts(countBands(model, dataset)) && 'The rows give others.',
    ),
  ];
}

const claims: Claims<ScorecardProof> = {
  method: 'scorecard',
  fields: scorecardFields,
  present(model) {
    const { rules, proof } = model;
    const own = hasOwnProof(model)
      ? { claims: cardClaims(proof), seeksOptimum: true, lossName: 'loss', recordDigits: 12 }
      : network.present(model);
    if (rules.length === 0) return { ...own, isBrief: true };
    const title = `Scorecard of ${counted(columnsOf(rules).length, 'column')}`;
    return { ...own, title, isBrief: true, layout: layOutCard(model, scaleLegend(model)) };
  },
  reader: cardReader,
  countRows: countBands,
  describe: cardResult,
  canonical: (model) => canonicalRules(describeCard(model), model),
  checker: {
    violations: (model, dataset) =>
      hasOwnProof(model) ? cardViolations(model, dataset) : network.checker.violations(model, dataset),
    async check(model, dataset, totals, run) {
      const found = await (hasOwnProof(model)
        ? checkCard(model, dataset, run)
        : network.checker.check(model, dataset, totals, run));
      return { ...found, others: [...found.others, ...bandsClaims(model, dataset)] };
    },
    // A printed record rounds the loss and the bound.
    tolerance: TOLERANCE + 1e-10,
  },
  quickViolations: (model, dataset) =>
    hasOwnProof(model) ? cardViolations(model, dataset, scorer) : network.checker.violations(model, dataset),
  measure: (model, dataset, violations) =>
    hasOwnProof(model)
      ? measureCard(model, dataset, violations)
      : measureAsNetwork(network, model, dataset, violations),
};

/** Refuses what only the exact search can do, and a fan-in that no card has. */
function checkSettings({ target }: Dataset, settings: CardSettings): void {
  const refuse = (name: string, problem: string): never => {
    throw new InputError(problem, { code: 'option', option: name });
  };
  if (settings.fanIn > 1)
    refuse(
      'fanIn',
      `A scorecard has one feature in each rule. For more, give ${named('model', 'network')} with ${named('points')}.`,
    );
  const exact = (['points', 'scale', 'require', 'alternatives', 'checkpoint'] as const).find((name) =>
    isGiven(settings[name]),
  );
  if (exact && target.task !== 'binary')
    refuse(
      exact,
      `${named(exact)} needs a target with two labels. Leave it out, or choose another ${named('target')}.`,
    );
}

export const scorecard = learner({
  kind: 'scorecard',
  name: 'scorecard',
  model: { value: 'scorecard', help: 'bands with points for each column' },
  choice: {
    isMade: ({ model, points, fanIn = 1, scale, monotone, maxColumns }) =>
      model === 'scorecard' ||
      (model === undefined && fanIn === 1 && [points, scale, monotone, maxColumns].some(isGiven)),
    words: () => named('model', 'scorecard'),
  },
  options: {
    scale: option(
      scaleKind,
      "put a scorecard on a lender's scale: SCORE points at ODDS good cases to one bad, and DOUBLE more for twice the odds",
    ),
  },
  takes: [
    'points',
    'fanIn',
    'maxRules',
    'maxColumns',
    'monotone',
    'classWeight',
    'increasing',
    'decreasing',
    'require',
    'quantiles',
    'cuts',
    'alternatives',
    'checkpoint',
    'slurm',
  ],
  fanIn: 1,
  targets: ['binary', 'multiclass', 'regression'],
  isExact: ({ maxRules, checkpoint }) => maxRules !== undefined || checkpoint !== undefined,
  constantProof: () => ({ bound: 0 }),
  async fit(dataset, settings, run) {
    checkSettings(dataset, settings);
    if (dataset.target.task === 'binary')
      return (await import('./fit.js')).learnScorecard(dataset, settings, run);
    const { learnBands, proveBands } = await import('./from-network.js');
    return proveBands(dataset, await learnBands(dataset, settings, run), run);
  },
  async fitUnproven(dataset, settings, _, run) {
    checkSettings(dataset, settings);
    if (dataset.target.task !== 'binary')
      return [await (await import('./from-network.js')).learnBands(dataset, settings, run)];
    const { proof, ...card } = await (await import('./fit.js')).learnScorecard(dataset, settings, run, false);
    return [{ ...card, stopped: proof.stopped }];
  },
  claims,
});
