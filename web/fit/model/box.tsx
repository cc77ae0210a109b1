/** The control for one number of a model. It is text, since a box for numbers drops a comma that it does not expect. */
import type { JSX } from 'preact';
import { type Slot, slotText, stepSlot } from '#page';
import { Problem } from '../../parts/message.js';
import type { Draft } from './use-draft.js';

const DIRECTIONS: Record<string, 1 | -1 | undefined> = { ArrowUp: 1, ArrowDown: -1 };

/** In characters, of which a date with its time has 19. */
const WIDEST = 20;

function problemId({ place }: Slot): string {
  return `problem-${place.replaceAll(' ', '-')}`;
}

export function Box({ draft, slot, label }: { draft: Draft; slot: Slot; label: string }): JSX.Element {
  const isInvalid = slot.place in draft.problems;
  const shared = {
    'aria-label': label,
    'aria-invalid': isInvalid,
    'aria-describedby': isInvalid ? problemId(slot) : undefined,
    value: draft.textIn(slot),
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      draft.type(slot, currentTarget.value),
    onBlur: draft.pause,
  };
  const { ordered } = slot.spec ?? {};
  if (ordered) {
    return (
      <select {...shared} class="box long">
        {ordered.map((level, at) => (
          <option value={at + 1}>{level}</option>
        ))}
      </select>
    );
  }

  function step(event: KeyboardEvent): void {
    const direction = DIRECTIONS[event.key];
    if (!direction) return;
    event.preventDefault();
    draft.type(slot, slotText(slot, stepSlot(slot, draft.valueIn(slot) ?? slot.value, direction)));
  }
  return (
    <input
      {...shared}
      class="box"
      style={{ minWidth: `calc(${Math.min(shared.value.length, WIDEST)}ch + 1rem)` }}
      autocomplete="off"
      onKeyDown={step}
    />
  );
}

export function BoxProblem({ draft, slot }: { draft: Draft; slot: Slot }): JSX.Element {
  return (
    <div id={problemId(slot)}>
      <Problem text={draft.problems[slot.place]} />
    </div>
  );
}
