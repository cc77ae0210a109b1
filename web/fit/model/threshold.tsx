/** The thresholds of a model that is no scorecard, one at a time. */
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { numberSpecs, slotText, thresholdSlots, unitText } from '#page';
import { useAnswer } from '../../parts/answer.js';
import type { Session } from '../session.js';
import { Box, BoxProblem } from './box.js';
import type { Draft } from './use-draft.js';

export function Threshold({ session, draft }: { session: Session; draft: Draft }): JSX.Element | null {
  const { engine, base, table } = session;
  const slots = useMemo(() => thresholdSlots(base), [base]);
  const [index, setIndex] = useState(0);
  // An unfinished edit stays in sight.
  const slot = slots.find(({ place }) => place in draft.problems) ?? slots.at(index);
  const answer = useAnswer(() => slot && engine.call('stops', base, slot), [slot, table]);
  if (!slot) return null;

  const { rules } = draft.shown!.model;
  const stops = answer.isStale ? undefined : answer.value;
  const value = draft.valueIn(slot) ?? slot.value;
  return (
    <div class="panel" id="threshold">
      <h2>Edit a threshold</h2>
      <p class="aside">
        Round it or move it, and see what that costs. The slider stops at each value in the table.
      </p>
      {slots.length > 1 && (
        <label class="field">
          Rule
          <select
            value={slots.indexOf(slot)}
            disabled={slot.place in draft.problems}
            onChange={({ currentTarget }) => setIndex(Number(currentTarget.value))}
          >
            {slots.map(({ rule }, at) => (
              <option value={at}>{unitText(rules[rule], numberSpecs(base))}</option>
            ))}
          </select>
        </label>
      )}
      <p class="sentence">
        {slot.lead} <Box draft={draft} slot={slot} label="Threshold" />
      </p>
      <BoxProblem draft={draft} slot={slot} />
      <input
        type="range"
        aria-label="Slide the threshold"
        aria-valuetext={slot.spec?.ordered?.[value - 1] ?? draft.textIn(slot)}
        disabled={!stops}
        max={stops ? stops.length - 1 : 0}
        value={Math.max(stops?.findLastIndex((stop) => stop <= value) ?? 0, 0)}
        onInput={({ currentTarget }) => draft.type(slot, slotText(slot, stops![currentTarget.valueAsNumber]))}
        onBlur={draft.pause}
      />
    </div>
  );
}
