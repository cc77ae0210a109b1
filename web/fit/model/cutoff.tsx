/** The cutoff on a picture of the training rows' scores, with what it catches and misses. */
import type { JSX } from 'preact';
import type { Model } from 'halfspace';
import { type CutoffChart, figure, outcomesOf, percent, type Slot, valueText } from '#page';
import { Box, BoxProblem } from './box.js';
import type { Draft } from './use-draft.js';

const MOST_TICKS = 8;

interface CutoffProps {
  readonly model: Model<'binary'>;
  readonly chart: CutoffChart;
  readonly slot: Slot;
  readonly draft: Draft;
}

/** Positives rise from the middle and negatives hang from it, each on a scale of its own. */
function Bars({ bars }: CutoffChart): JSX.Element {
  const sides = (['positives', 'negatives'] as const).map((side) => {
    const tallest = Math.max(...bars.map((bar) => bar[side]));
    return bars.map((bar, at) => {
      const height = bar[side] > 0 ? Math.max(bar[side] / tallest, 0.02) : 0;
      return (
        <rect
          class={side}
          x={at + 0.08}
          width={0.84}
          y={side === 'positives' ? -height : 0}
          height={height}
        />
      );
    });
  });
  return (
    <svg viewBox={`0 -1.05 ${bars.length} 2.1`} preserveAspectRatio="none" aria-hidden="true">
      {sides}
    </svg>
  );
}

function Axis({ from, width, step, bars }: CutoffChart): JSX.Element {
  const every = [1, 2, 5, 10, 20].find((count) => bars.length / count <= MOST_TICKS)!;
  // A whole score takes up the stretch to the next.
  const shift = step >= 1 ? 0.5 / width : 0;
  return (
    <div class="axis" aria-hidden="true">
      {bars.map(
        (_, at) =>
          (Math.round(from / width) + at) % every === 0 && (
            <span style={{ left: `${(100 * (at + shift)) / bars.length}%` }}>
              {Number((from + at * width).toFixed(10))}
            </span>
          ),
      )}
    </div>
  );
}

function Counts({ flagged, passed }: CutoffChart): JSX.Element {
  const counts = [
    ['Caught', 'positives', flagged],
    ['Missed', 'positives', passed],
    ['False alarms', 'negatives', flagged],
    ['Cleared', 'negatives', passed],
  ] as const;
  return (
    <dl class="counts measured">
      {counts.map(([title, side, rows]) => (
        <div class={`${side} ${rows === passed ? 'passed' : ''}`}>
          <dt>{title}</dt>
          <dd>
            <b>{figure(rows[side])}</b> {percent(rows[side] / (flagged[side] + passed[side]), 0)} of {side}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Cutoff({
  model: { output, target, training },
  chart,
  slot,
  draft,
}: CutoffProps): JSX.Element {
  const { from, width, step, bars } = chart;
  const to = Number((from + bars.length * width).toFixed(10));
  const isFalling = output.type === 'points' && output.falling === true;
  const cutoff = draft.valueIn(slot);
  // The line runs between the last total that is flagged and the first that is not.
  const line = (cutoff ?? slot.value) + +isFalling;
  const share = `${100 * Math.min(Math.max((line - from) / (to - from), 0), 1)}%`;
  const [least, most] = slot.ends ?? [-Infinity, Infinity];
  const [negative, positive] = output.labels.map(valueText);
  const score = output.type === 'count' ? 'count of items' : 'total';
  const risk = cutoff !== undefined && outcomesOf(output, [Float64Array.of(cutoff)]).probabilities[1][0];
  return (
    <div class="panel" id="cutoff">
      <h2>Choose the cutoff</h2>
      <p class="aside">
        Drag the line. The bars count the training rows by their {score}
        {training.weight && ', with their weights'}.
      </p>
      <div class="cutoff">
        <div>
          <div class={isFalling ? 'histogram falling' : 'histogram'} style={{ '--cut': share }}>
            <Bars {...chart} />
            <span class="key positives">
              Positive: {target} is {positive}
            </span>
            <span class="key negatives">
              Negative: {target} is {negative}
            </span>
            <input
              type="range"
              aria-label="Move the cutoff"
              aria-valuetext={draft.textIn(slot)}
              min={from}
              max={to}
              step={step}
              value={line}
              onInput={({ currentTarget: { valueAsNumber } }) =>
                draft.type(slot, String(Math.min(Math.max(valueAsNumber - +isFalling, least), most)))
              }
              onBlur={draft.pause}
            />
          </div>
          <Axis {...chart} />
        </div>
        <Counts {...chart} />
      </div>
      <p class="sentence">
        Predict {positive} if the {score} is <Box draft={draft} slot={slot} label="Cutoff" /> or{' '}
        {isFalling ? 'less' : 'more'}.{' '}
        {risk !== false && <span class="measured">There its probability is {percent(risk)}.</span>}
      </p>
      <BoxProblem draft={draft} slot={slot} />
    </div>
  );
}
