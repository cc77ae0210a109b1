/** The parts of the report that say how the model does on a table. */
import {
  calibrationExhibit,
  comparisonExhibit,
  cutoffsExhibit,
  driftExhibit,
  groupName,
  groupsExhibit,
  qualityExhibit,
  type Exhibit,
} from '../assess/evidence-text.js';
import { nameText } from '../model/text/phrase.js';
import { rowsText } from '../model/text/print/model.js';
import { renderTable } from './card.js';
import { fitFigures } from './curves.js';
import { comparisonFigures, decisionFigures, driftFigures } from './evidence.js';
import type { Figure } from './figure.js';
import { html, type Markup } from './html.js';
import type { Source } from './tables.js';

/** Puts pictures on the page. */
export type Draw = (figures: readonly Figure[]) => Markup;

function renderExhibit({ title, tables, remarks }: Exhibit): Markup {
  return html`<div class="exhibit">
    <h4>${title}</h4>
    ${tables.map((cells) => renderTable(cells))} ${remarks.map((remark) => html`<p>${remark}</p>`)}
  </div>`;
}

export function renderGroups(draw: Draw, { result: { groups }, options: { by } }: Source): Markup {
  if (!groups) return html``;
  const sets = groups.map((group) => [groupName(group), group] as const);
  return html`${renderExhibit(groupsExhibit(by!, groups))} ${draw(comparisonFigures(nameText(by!), sets))}`;
}

/** The figures of `evaluate`, and their pictures. `heldOut` follows the first tables. */
export function renderFindings(draw: Draw, source: Source, heldOut?: Exhibit): Markup {
  const { model, result, quality, frame, truth, dataset, options } = source;
  const caveat = dataset
    ? 'These are the rows that it was fitted to, so expect less on new ones.'
    : `This is not the table that it was fitted to.${model.recalibration?.rows === result.rows ? ' If its risks were recalibrated on these rows, expect worse calibration on new ones.' : ''}`;
  const exhibits = (all: readonly (Exhibit | undefined)[]): Markup =>
    html`<div class="exhibits">${all.map((exhibit) => exhibit && renderExhibit(exhibit))}</div>`;
  const drift = dataset ? undefined : driftExhibit(result);
  return html`<p>On ${rowsText(result.rows, options.weight)}. ${caveat}</p>
    ${exhibits([qualityExhibit('Predictions', model, quality, result), calibrationExhibit(result), heldOut])}
    ${draw([...fitFigures(model, { ...frame, truth }, result), ...decisionFigures(result)])}
    ${exhibits([cutoffsExhibit(result)])}
    ${drift && html`<div class="exhibits">${renderExhibit(drift)} ${draw(driftFigures(result))}</div>`}`;
}

/** All the tables side by side, and then each but the first in full. */
export function renderExternal(draw: Draw, sources: readonly Source[]): Markup {
  if (sources.length < 2) return html``;
  const sets = sources.map(({ name, result }) => [name, result] as const);
  const drawFor =
    (table: string): Draw =>
    (figures) =>
      draw(
        figures.map((own) => ({
          ...own,
          title: `${own.title}, ${table}`,
          name: `${own.name ?? own.title} ${table}`,
        })),
      );
  return html`<h2>External validation</h2>
    ${renderExhibit(comparisonExhibit('By table', sets))} ${draw(comparisonFigures('table', sets))}
    ${sources.slice(1).map(
      (source) =>
        html`<h2>On ${source.name}</h2>
          ${renderFindings(drawFor(source.name), source)} ${renderGroups(drawFor(source.name), source)}`,
    )}`;
}
