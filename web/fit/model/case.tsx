/** A form that scores one case by its values, with its reasons. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type Cell, type Model, predict, type Prediction } from 'halfspace';
import {
  columnsOf,
  type ColumnSpec,
  cutText,
  figure,
  firing,
  type Frame,
  FrameReader,
  levelsUsed,
  numberSpecs,
  type NumberSpec,
  readTyped,
  scoresOf,
  tableOf,
  unitText,
  valueText,
} from '#page';
import { describeFailure } from '../../engine/client.js';
import { Problem } from '../../parts/message.js';
import { Answer } from './tally.js';

const REASONS = 5;

/** A menu lists every level up to so many, and beyond that only those that the rules ask about. */
const MOST_LEVELS = 200;

function signed(points: number): string {
  return `${points < 0 ? '−' : '+'}${figure(Math.abs(points))}`;
}

/** Where training had no missing value, one counts as the median. */
function missingText(column: ColumnSpec): string {
  if (column.type === 'category' || column.median === undefined) return 'missing';
  return `missing, as ${cutText(column.median, column)}`;
}

/** The sign or the word that follows a column's numbers on the model's scale. */
function unitSuffix({ sign, unit, percent }: NumberSpec): string {
  const own = percent === 'fraction' ? 'as a fraction' : (sign ?? unit);
  return own ? ` (${own})` : '';
}

/** The cell that some text stands for in a column, or why there is none. */
function readCell(column: ColumnSpec, text = ''): { cell?: Cell; problem?: string } {
  if (text.trim() === '') return { cell: null };
  if (column.type === 'category' || column.ordered || column.special?.includes(text)) return { cell: text };
  const value = readTyped(text, { spec: column });
  if (typeof value === 'string') return { problem: value };
  if (column.dates) return { cell: text.trim() };
  // Without its sign, a small percentage could be a fraction.
  const mark = column.decimal === 'comma' ? ',' : '.';
  return { cell: column.percent === 'number' ? `${String(value).replace('.', mark)}%` : value };
}

function Items({ model, frame }: { model: Model; frame: Frame }): JSX.Element {
  return (
    <table class="reasons">
      {model.rules.map((rule) => {
        const [holds] = firing(rule, frame);
        return (
          <tr class={holds ? '' : 'unused'}>
            <td>{holds ? '✓ holds' : '✗ fails'}</td>
            <td>{unitText(rule, numberSpecs(model))}</td>
          </tr>
        );
      })}
    </table>
  );
}

function Points({ answer }: { answer: Prediction }): JSX.Element {
  const { reasons = [], intercept = 0, otherRules = 0, score = 0 } = answer;
  const lines = [
    { contribution: intercept, text: 'the average case' },
    ...reasons,
    ...(otherRules === 0 ? [] : [{ contribution: otherRules, text: 'everything else' }]),
  ];
  return (
    <table class="reasons">
      {lines.map(({ contribution, text }) => (
        <tr>
          <td class="number">{signed(contribution)}</td>
          <td>{text}</td>
        </tr>
      ))}
      <tr>
        <th class="number">{signed(score)}</th>
        <th>total{answer.probabilities && ` for ${valueText(answer.prediction)}`}</th>
      </tr>
    </table>
  );
}

function Verdict({ model, record }: { model: Model; record: Record<string, Cell> }): JSX.Element {
  let frame: Frame;
  try {
    frame = new FrameReader(model).read(tableOf([record]));
  } catch (error) {
    return <Problem text={describeFailure(error).message} />;
  }
  return (
    <div class="measured">
      <p class="verdict stats" role="status">
        <Answer model={model} scores={scoresOf(model, frame).map(([score]) => score)} />
      </p>
      {model.output.type === 'count' ? (
        <Items model={model} frame={frame} />
      ) : (
        <Points answer={predict(model, [record], { reasons: REASONS }).predictions[0]} />
      )}
    </div>
  );
}

export function Case({ model }: { model: Model }): JSX.Element {
  const [texts, setTexts] = useState(new Map<string, string>());
  const used = columnsOf(model.rules);
  const columns = model.columns.filter(({ name }) => used.includes(name));
  const read = columns.map((column) => readCell(column, texts.get(column.name)));

  function control(column: ColumnSpec, at: number): JSX.Element {
    const shared = {
      value: texts.get(column.name) ?? '',
      onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
        setTexts(new Map(texts).set(column.name, currentTarget.value)),
    };
    if (column.type === 'number' && !column.ordered)
      return (
        <input
          {...shared}
          aria-invalid={!!read[at].problem}
          placeholder={missingText(column)}
          autocomplete="off"
        />
      );
    const known = column.type === 'number' ? [...column.ordered!, ...(column.special ?? [])] : column.levels;
    const isLong = column.type === 'category' && (column.partial || known.length > MOST_LEVELS);
    return (
      <select {...shared}>
        <option value="">{missingText(column)}</option>
        {(isLong ? levelsUsed(model, column.name) : known).map(
          (level) => level && <option value={level}>{level}</option>,
        )}
        {isLong && <option value="(another value)">another value</option>}
      </select>
    );
  }

  return (
    <div class="panel" id="case">
      <h2>Score a case</h2>
      <div class="fields narrow">
        {columns.map((column, at) => (
          <div class="field" key={column.name}>
            <label>
              {column.name}
              {column.type === 'number' && unitSuffix(column)} {control(column, at)}
            </label>
            {column.type === 'number' && !column.ordered && column.special && (
              <small>Or a code: {column.special.join(', ')}</small>
            )}
            <Problem text={read[at].problem} />
          </div>
        ))}
      </div>
      {texts.size > 0 && read.every(({ problem }) => !problem) && (
        <Verdict
          model={model}
          record={Object.fromEntries(columns.map(({ name }, at) => [name, read[at].cell]))}
        />
      )}
    </div>
  );
}
