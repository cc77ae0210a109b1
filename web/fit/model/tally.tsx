/** What a model says of one case. */
import type { JSX } from 'preact';
import type { Model } from 'halfspace';
import { add, counted, figure, outcomesOf, percent, type Points, type Sheet, valueText } from '#page';
import type { Ticks } from './card.js';
import type { Draft } from './use-draft.js';

const MOST_LABELS = 3;

/** The answer at some scores, one for each that the model has. */
export function Answer({ model: { output, target }, scores }: { model: Model; scores: Points }): JSX.Element {
  const { values, probabilities } = outcomesOf(
    output,
    scores.map((score) => Float64Array.of(score)),
  );
  if (output.type === 'value') {
    return (
      <span class="stat">
        Predicted {target} <b>{figure(values[0])}</b>
      </span>
    );
  }
  const shares = probabilities.map(([share], at) => ({ share, label: valueText(output.labels[at]) }));
  const shown =
    output.type === 'softmax'
      ? shares.sort((a, b) => b.share - a.share).slice(0, MOST_LABELS)
      : shares.slice(-1);
  return (
    <>
      {shown.map(({ share, label }) => (
        <span class="stat">
          {output.type === 'softmax' ? `Probability of ${label}` : `Probability that ${target} is ${label}`}{' '}
          <b>{percent(share)}</b>{' '}
        </span>
      ))}
      <span class="stat">
        Prediction <b>{valueText(output.labels[values[0]])}</b>
      </span>
    </>
  );
}

export function Tally({ sheet, ticks, draft }: { sheet: Sheet; ticks: Ticks; draft: Draft }): JSX.Element {
  const { start, blocks, pairs } = sheet;
  const ticked = blocks.flatMap(({ lines }, at) => lines[ticks.bands[at] ?? -1] ?? []);
  const left = blocks.length - ticked.length;
  if (left > 0 || !draft.model) {
    const more = ticked.length > 0 ? `Tick a band in ${counted(left, 'more column')}.` : undefined;
    return <span>{left > 0 && (more ?? 'To score a case, tick its band in each column.')}</span>;
  }
  const scores = [start ?? [], ticked, pairs.filter((_, at) => ticks.pairs[at])].flat().reduce<Points>(
    (sum, { points }) =>
      add(
        sum,
        points.map((slot) => draft.valueIn(slot)!),
      ),
    draft.model.intercept.map(() => 0),
  );
  return (
    <>
      {draft.model.output.type === 'points' && (
        <span class="stat">
          Total <b>{scores[0]}</b>{' '}
        </span>
      )}
      <Answer model={draft.model} scores={scores} />
    </>
  );
}
