/** A scorecard with a bar for each band. Its lines are either ticked for a case, or edited in place. */
import type { JSX } from 'preact';
import { type Sheet, type SheetLine, type Slot, valueText } from '#page';
import type { Model } from 'halfspace';
import { Box, BoxProblem } from './box.js';
import type { Draft } from './use-draft.js';

/** For each block, the index of the line that a case is in, and for each pair, whether it holds. */
export interface Ticks {
  readonly bands: readonly (number | undefined)[];
  readonly pairs: readonly boolean[];
}

export function noTicks({ blocks, pairs }: Sheet): Ticks {
  return { bands: blocks.map(() => undefined), pairs: pairs.map(() => false) };
}

interface CardProps {
  readonly model: Model;
  readonly sheet: Sheet;
  readonly draft: Draft;
  readonly isEditing: boolean;
  readonly ticks: Ticks;
  readonly onTick: (ticks: Ticks) => void;
}

export function Card({ model: { output }, sheet, draft, isEditing, ticks, onTick }: CardProps): JSX.Element {
  const { heads, start, blocks, pairs } = sheet;
  const scores = output.type === 'softmax' ? output.labels.map(valueText) : ['points'];
  const barred = [...blocks.flatMap(({ lines }) => lines), ...pairs];
  const longest = Math.max(
    ...barred.flatMap(({ points }) => points.map((slot) => Math.abs(draft.valueIn(slot) ?? 0))),
  );
  const hasEdges = isEditing && barred.some(({ edge }) => edge);
  const width = 1 + +hasEdges + scores.length + heads.length;

  function bar(slot: Slot): JSX.Element {
    const value = draft.valueIn(slot) ?? 0;
    return (
      <span class={value < 0 ? 'bar below' : 'bar'}>
        <span style={{ width: `${(100 * Math.abs(value)) / longest || 0}%` }} />
      </span>
    );
  }

  /** `tick` has what makes the line a choice. */
  function row(title: string, line: SheetLine, tick?: JSX.IntrinsicElements['input']): JSX.Element {
    const { label, points, edge, figures } = line;
    const name = `${title}: ${label}`;
    const faulty = [edge ?? [], points].flat().filter(({ place }) => place in draft.problems);
    return (
      <>
        <tr>
          <th scope="row">
            {tick && !isEditing ? (
              <label>
                <input {...tick} aria-label={name} /> {label}
              </label>
            ) : (
              label
            )}
          </th>
          {hasEdges && (
            <td class="edge">
              {edge?.isStrict && 'over '}
              {edge && <Box draft={draft} slot={edge} label={`Start of ${name}`} />}
            </td>
          )}
          {points.map((slot, at) => (
            <td class="points">
              <div>
                {isEditing ? (
                  <Box
                    draft={draft}
                    slot={slot}
                    label={`Points${scores.length > 1 ? ` of ${scores[at]}` : ''} for ${name}`}
                  />
                ) : (
                  <b>{draft.valueIn(slot)}</b>
                )}
                {line !== start && bar(slot)}
              </div>
            </td>
          ))}
          {figures.map((figure) => (
            <td class="number measured">{figure}</td>
          ))}
        </tr>
        {faulty.length > 0 && (
          <tr class="faulty">
            <td colSpan={width}>
              {faulty.map((slot) => (
                <BoxProblem draft={draft} slot={slot} />
              ))}
            </td>
          </tr>
        )}
      </>
    );
  }

  const group = (title: string, rows: JSX.Element[]): JSX.Element => (
    <tbody>
      <tr class="block">
        <th scope="rowgroup" colSpan={width}>
          {title}
        </th>
      </tr>
      {rows}
    </tbody>
  );

  return (
    <div class="wide">
      <table class={`sheet ${isEditing ? 'editing' : ''} ${scores.length > 1 ? 'many' : ''}`}>
        <thead>
          <tr>
            <th>band</th>
            {hasEdges && <th class="edge">starts at</th>}
            {scores.map((score) => (
              <th class="points">{score}</th>
            ))}
            {heads.map((head) => (
              <th class="number">{head}</th>
            ))}
          </tr>
        </thead>
        {start && group('Start', [row('Start', start)])}
        {blocks.map(({ column, lines }, block) =>
          group(
            column,
            lines.map((line, band) =>
              row(column, line, {
                type: 'radio',
                name: `block-${block}`,
                checked: ticks.bands[block] === band,
                onChange: () => onTick({ ...ticks, bands: ticks.bands.with(block, band) }),
              }),
            ),
          ),
        )}
        {pairs.length > 0 &&
          group(
            '(if) Add each line that holds',
            pairs.map((line, at) =>
              row('Add if', line, {
                type: 'checkbox',
                checked: ticks.pairs[at],
                onChange: () => onTick({ ...ticks, pairs: ticks.pairs.with(at, !ticks.pairs[at]) }),
              }),
            ),
          )}
      </table>
    </div>
  );
}
