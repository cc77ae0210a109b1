/** A model's rules, and tables of figures, as markup. The words are those of the printed model. */
import type { Model } from '../model/schema.js';
import { candidateCells } from '../model/text/print/candidates.js';
import { countsCells, totalsCells } from '../model/text/print/risks.js';
import {
  cardLines,
  isSingle,
  ITEM_MARK,
  networkCells,
  networkLegend,
  topRules,
} from '../model/text/print/rules.js';
import { counted } from '../core/words.js';
import { html, type Markup } from './html.js';
import { present } from '../learners/index.js';

/** The columns at the indexes in `words` hold words, and the others figures. */
export function renderTable(
  [head, ...rows]: readonly (readonly string[])[],
  words: readonly number[] = [0],
): Markup {
  const kind = (at: number): string => (words.includes(at) ? 'words' : 'number');
  return html`<div class="wide" tabindex="0">
    <table>
      <thead>
        <tr>
          ${head.map((cell, at) => (cell ? html`<th class="${kind(at)}">${cell}</th>` : html`<td></td>`))}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row) =>
            html`<tr>
              ${row.map((cell, at) => html`<td class="${kind(at)}">${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}

/** The smaller rules stand after their fold and not in it, because a browser prints nothing of a closed one. */
function renderNetwork(model: Model): Markup {
  const { rules, output } = model;
  const shown = topRules(model);
  const [head, ...rows] = networkCells(model, [...shown, ...rules.filter((rule) => !shown.includes(rule))]);
  const hidden = rules.length - shown.length;
  const [top, rest] = [rows.slice(0, rows.length - hidden), rows.slice(rows.length - hidden)].map((own) =>
    renderTable([head, ...own], [head.length - 1]),
  );
  return html`<div class="card">
      ${top}
      ${
        hidden > 0 &&
        html`<details><summary>${counted(hidden, 'smaller rule')}</summary></details>
          <div class="folded">${rest}</div>`
      }
      <p>${networkLegend(model, rules).join(' ')}</p>
    </div>
    ${output.type === 'points' && renderTable(totalsCells(model, output), [])}`;
}

/** The kinds of model that the fit compared, if it chose among some. */
export function renderCandidates(model: Model): Markup {
  const found = candidateCells(model);
  return html`${
    found &&
    html`<p>${found.title}</p>
      ${renderTable(found.cells, found.words)}`
  }`;
}

export function renderCard(model: Model): Markup {
  const { layout } = present(model);
  if (layout) {
    const { table, words, legend, totals } = layout;
    return html`<div class="card">
        ${renderTable(table, words)}
        <p>${legend.join(' ')}</p>
      </div>
      ${totals && renderTable(totals, [])}`;
  }
  const { rules, output } = model;
  if (output.type !== 'count') return renderNetwork(model);
  const lines = cardLines(model, output).map((line, at) =>
    line.startsWith(ITEM_MARK)
      ? html`<p class="item">${line.slice(ITEM_MARK.length)}</p>`
      : html`<p class="${at === 0 ? 'lead' : 'rest'}">${line}</p>`,
  );
  const isAlone = isSingle(model, output);
  return html`<div class="card">${lines}</div>
    ${rules.length > 0 && renderTable(countsCells(model, output, isAlone), isAlone ? [0] : [])}`;
}
