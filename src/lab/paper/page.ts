/** The page of `reproduce`, and the files beside it. */
import { diagramSvg } from '../../plot/diagram.js';
import { adjusted, retitled, type PlotOptions } from '../../plot/options.js';
import { chartSvg } from '../../plot/svg.js';
import { html, page, type Markup } from '../../report/html.js';
import { toCsv } from '../csv.js';
import type { Claim, Figure, Section } from './section.js';
import { acceptsText, tallyText, valueText } from './text.js';

export const PAGE = 'index.html';

const FIGURES = [
  'eq5',
  'fig1a',
  'fig1b',
  'mean-field',
  'fig2',
  'fig3',
  'fig4',
  'fig5',
  'fig6',
  'fig7',
  'committee-freezing',
  'committee-loads',
  'tail-exponent',
  'fig8',
  'eq11',
  'beyond-binary',
  'beyond-committee',
  'beyond-tails',
  'beyond-teacher',
  'beyond-binary-teacher',
];

export const PAGE_FILES = [PAGE, 'claims.csv', ...FIGURES.flatMap((name) => [`${name}.svg`, `${name}.csv`])];

const CLASSES = { confirmed: 'good', contradicted: 'bad', undecided: 'open' };

/** As in T_f. */
const SUBSCRIPTS = /(?<=[TQα])_(S=0|[a-z])/;

/** Words with their subscripts lowered, and with no line break inside an equation. */
function typeset(words: string): Markup {
  const parts = words.replace(/ ([=−>]) /g, '\u00a0$1\u00a0').split(SUBSCRIPTS);
  return html`${parts.map((part, at) => (at % 2 ? html`<sub>${part}</sub>` : part))}`;
}

type Files = Record<string, string>;

/** A chart's table has a row for each point that is drawn. A chart with no point has no files. */
async function renderFigure(
  { name, drawing }: Figure,
  options: PlotOptions,
  caveat?: string,
): Promise<Files> {
  const file = `${name}.svg`;
  if (!('series' in drawing)) return { [file]: await diagramSvg(retitled(drawing, file, options)) };
  const rows = [drawing, drawing.inset ?? []].flat().flatMap((panel) =>
    panel.series.flatMap(({ label, colourOf, style, points }) =>
      points.map(({ x, y, low, high }) => ({
        series: label,
        belongsTo: colourOf,
        xLabel: panel.x.label,
        x: style === 'level' ? undefined : x,
        yLabel: panel.y.label,
        y: style === 'upright' ? undefined : y,
        low,
        high,
      })),
    ),
  );
  const isDrawn = rows.some(({ x, y }) => x !== undefined && y !== undefined);
  return isDrawn
    ? {
        [file]: await chartSvg(adjusted({ ...drawing, caveat, subscripts: SUBSCRIPTS }, file, options)),
        [`${name}.csv`]: toCsv(rows),
      }
    : {};
}

function figureHtml({ name, drawing, caption }: Figure, files: Files): Markup {
  const svg = files[`${name}.svg`];
  if (!svg) return html`<p class="warning">${drawing.title}: not measured yet.</p>`;
  const links = [`${name}.svg`, `${name}.csv`].map(
    (file) => file in files && html` <a href="${file}">${file}</a>`,
  );
  return html`<figure id="${name}">
    ${{ markup: svg }}
    <figcaption>${typeset(caption)}${links}</figcaption>
  </figure>`;
}

function claimsHtml(sections: readonly Section[], claims: readonly Claim[]): Markup {
  const row = (claim: Claim): Markup =>
    html`<tr>
      <td>
        ${typeset(claim.claim)}${claim.reading !== null && html`<small><b>Our reading.</b> ${typeset(claim.reading)}</small>`}
      </td>
      <td>${typeset(claim.paper)}</td>
      <td>${valueText(claim)}<small>${typeset(claim.measure)}</small></td>
      <td>${acceptsText(claim)}</td>
      <td class="${CLASSES[claim.verdict]}">${claim.verdict}</td>
    </tr>`;
  const groups = sections.map(
    ({ title }, at) =>
      html`<tbody>
        <tr>
          <th colspan="5"><a href="#section-${at}">${title}</a></th>
        </tr>
        ${claims.filter(({ section }) => section === title).map(row)}
      </tbody>`,
  );
  const heads = ['Claim', "Paper's value", 'Our value (95% interval)', 'Holds for', 'Verdict'];
  return html`<div class="wide">
    <table>
      <thead>
        <tr>
          ${heads.map((head) => html`<th>${head}</th>`)}
        </tr>
      </thead>
      ${groups}
    </table>
  </div>`;
}

interface Contents {
  readonly sections: readonly Section[];
  readonly claims: readonly Claim[];
  /** The command that makes this page. */
  readonly command: string;
  /** Why measurements are missing, if some are. */
  readonly warning?: string;
}

export async function pageFiles(
  { sections, claims, command, warning }: Contents,
  options: PlotOptions,
): Promise<Files> {
  const rows = claims.map(({ accepts, ...claim }) => ({
    ...claim,
    acceptsFrom: accepts.from,
    acceptsTo: accepts.to,
  }));
  const files: Files = { 'claims.csv': toCsv(rows) };
  const caveat = warning && 'Unfinished run: measurements may be missing';
  for (const figure of sections.flatMap(({ figures }) => figures))
    Object.assign(files, await renderFigure(figure, options, caveat));
  const body = html`<p>
      Heinz Horner and Anthea Bethge asked how many random patterns a network can learn in polynomial time
      (Minerva Workshop on Neural Networks, Eilat, 1997). This page holds their claims against a fresh run of
      <code>${command}</code>. N is the number of inputs, P that of the patterns, and the load α is P/N.
    </p>
    ${warning && html`<p class="warning">${warning}</p>`}
    <h2>Claims</h2>
    <p>
      ${tallyText(claims)} A claim is confirmed if our whole interval lies where it holds, and contradicted if
      none of it does. We chose those ranges, which allow for finite N. Where the paper's words leave the test
      open, the claim is marked as our reading, and its verdict is on that reading only. A value without an
      interval is calculated, or was the same in most runs. A measurement speaks for the sizes that were run,
      and proves nothing about infinite N. <a href="claims.csv">claims.csv</a>
    </p>
    ${claimsHtml(sections, claims)}
    ${sections.map(
      ({ title, figures }, at) =>
        html`<h2 id="section-${at}">${title}</h2>
          ${figures.map((figure) => figureHtml(figure, files))}`,
    )}`;
  return { ...files, [PAGE]: page('“Bounds on learning in polynomial time”, measured again', body) };
}
