/** One page on a model. It holds sums over the table's rows, and none of the rows. */
import type { Examined } from '../assess/evaluate.js';
import { brokenConstraints } from '../assess/edit-cost.js';
import { measureOptions } from '../assess/options.js';
import { warningsFor } from '../assess/warnings.js';
import type { Model } from '../model/schema.js';
import { pick } from '../core/option.js';
import { claimsFor, present } from '../learners/index.js';
import { columnsOf } from '../model/unit.js';
import { nameText } from '../model/text/phrase.js';
import { originText, recalibrationText, titleOf } from '../model/text/print/model.js';
import { cutsText, proofParagraphs } from '../model/text/print/proof.js';
import { validationCells } from '../model/text/print/quality.js';
import { resolveWithHooks } from '../runtime/options.js';
import { isMeasured } from '../model/checksum.js';
import { type Data } from '../data/table.js';
import { withRun } from '../runtime/run.js';
import { openPlotContext } from '../plot/svg.js';
import { renderCandidates, renderCard } from './card.js';
import { boundaryFigures } from './density.js';
import { effectFigures, MOST_COLUMNS, pairFigures } from './effects.js';
import { figuresOf, type Figure } from './figure.js';
import { html, page, type Markup } from './html.js';
import { reportOptions, type ReportOptions } from './options.js';
import { PICTURED_ROWS, sampleRows, type Rows } from './rows.js';
import { subsetFigure, smallerFigure } from './sizes.js';
import { REPORT_STYLE } from './style.js';
import { figureFiles } from './files.js';
import { pointsFigures } from './points.js';
import { renderExternal, renderFindings, renderGroups, type Draw } from './sections.js';
import { examineAll } from './tables.js';
import type { ReportResult } from './result.js';

function proofOf(model: Model, { verdict }: Examined): Markup {
  const [heading, ...cuts] = (cutsText(model, true) || '').split('\n');
  const cost = isMeasured(model) ? undefined : verdict;
  return html`<h2>What was proven</h2>
    ${[...proofParagraphs(model, present(model)), ...(cost ? [cost] : [])].map((text) => html`<p>${text}</p>`)}
    ${
      heading &&
      html`<p>${heading}:</p>
        <pre>${cuts.map((line) => line.trim()).join('\n')}</pre>`
    }`;
}

function section(draw: Draw, heading: string, text: string, figures: readonly Figure[]): Markup {
  if (figures.length === 0) return html``;
  return html`<h2>${heading}</h2>
    <p>${text}</p>
    ${draw(figures)}`;
}

function boundariesOf(draw: Draw, model: Model, rows: Rows): Markup {
  return section(
    draw,
    model.rules.length > 1 ? 'Its first rules on two columns' : 'The rule over the data',
    'The black line is where the rule changes its answer. Stronger colour means more rows.',
    boundaryFigures(model, rows),
  );
}

function effectsOf(draw: Draw, model: Model, rows: Rows): Markup {
  const points = pointsFigures(model);
  if (points.length > 0)
    return section(
      draw,
      'The points of each column',
      'All share one scale, so a longer bar moves the total more.',
      points,
    );
  const { length } = rows.columns;
  const shown = length > MOST_COLUMNS ? ` These are the strongest ${MOST_COLUMNS} of ${length}.` : '';
  return section(
    draw,
    'What each column does',
    `How the score changes, on average, if every row is given one value of a column and keeps its others. That describes the model, and is no claim about causes.${shown}`,
    effectFigures(model, rows),
  );
}

function pairsOf(draw: Draw, model: Model, rows: Rows): Markup {
  // The boundary of a lone rule on two columns has shown all that they do.
  const isShown = model.rules.length === 1 && columnsOf(model.rules).length === 2;
  return section(
    draw,
    'The strongest pairs',
    'What two columns do together, through the rules on both and those on either alone. Some combinations may occur in no row.',
    isShown ? [] : pairFigures(model, rows),
  );
}

/** The parts of a report that another page shows. */
export type Findings = Record<'overData' | 'effects' | 'quality' | 'groups' | 'smaller', Markup>;

/** The report, and its findings apart. `name` is the table's. */
export async function reportWithFindings(
  saved: Model,
  data: Data,
  options: ReportOptions,
  name = 'the first table',
): Promise<ReportResult & { findings: Findings }> {
  const given = resolveWithHooks(reportOptions, options);
  const sources = examineAll(saved, [{ name, data }, ...(given.external ?? [])], pick(measureOptions, given));
  const [first] = sources;
  const { model, result, frame, truth, dataset } = first;
  const rows = sampleRows({ ...frame, truth }, PICTURED_ROWS);
  const renewed = result.model;
  const searches = dataset && renewed && claimsFor(renewed.proof).sizes?.(renewed, dataset);
  const sizes = searches
    ? await withRun(given, (run) => smallerFigure(renewed, searches, dataset, given.seed, run))
    : model.rules.length > 0 && subsetFigure(model, rows);

  const [context, drawn] = [await openPlotContext(), [] as Figure[]];
  const draw: Draw = (figures) => {
    drawn.push(...figures);
    return figures.length > 0 ? figuresOf(context, figures) : html``;
  };
  const held = isMeasured(model) && !model.recalibration ? validationCells(model) : undefined;
  const overData = boundariesOf(draw, model, rows);
  const effects = html`${effectsOf(draw, model, rows)} ${pairsOf(draw, model, rows)}`;
  const quality = renderFindings(
    draw,
    first,
    held && { title: held.title, tables: [held.cells], remarks: [] },
  );
  const groups = renderGroups(draw, first);
  const external = renderExternal(draw, sources);
  const smaller = section(draw, 'Smaller models', 'What fewer rules would give.', sizes ? [sizes] : []);
  const training = sources.find((source) => source.result.model);
  const warnings = [
    ...brokenConstraints(model, training?.dataset),
    ...(dataset && renewed ? warningsFor(renewed, dataset) : []),
  ];
  const counts =
    recalibrationText(model) ||
    (!dataset && isMeasured(model) && 'The counts and shares above are those of the training rows.');
  const body = html`<p>Learned from ${originText(model)}</p>
    ${warnings.map((text) => html`<p class="warning">${text}</p>`)} ${renderCard(model)}
    ${counts && html`<small>${counts}</small>`} ${overData} ${effects}
    <h2>How good it is</h2>
    ${quality} ${groups} ${renderCandidates(model)} ${external} ${smaller}
    ${proofOf(model, training ?? first)}`;
  return {
    html: page(`${titleOf(model, present(model))} for ${nameText(model.target)}`, body, REPORT_STYLE),
    notes: sources.flatMap(({ notes }) => notes),
    ...(given.figures && { figures: figureFiles(context, drawn) }),
    findings: { overData, effects, quality, groups, smaller },
  };
}

/**
 * A page on a model and a table that holds the right answers: the model as a card, its quality, pictures of what
 * it does, and what was proven.
 *
 * @example
 * await writeFile('report.html', (await report(model, testRecords)).html);
 */
export async function report(model: Model, data: Data, options: ReportOptions = {}): Promise<ReportResult> {
  const { html, notes, figures } = await reportWithFindings(model, data, options);
  return { html, notes, ...(figures && { figures }) };
}
