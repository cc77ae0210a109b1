/** The edits of a model, their history, and the one model that they come to. */
import { useRef, useState } from 'preact/hooks';
import type { Model } from 'halfspace';
import { applyEdits, type Edits, readTyped, type Revision, type Slot, slotText } from '#page';
import { useAnswer } from '../../parts/answer.js';
import type { Session } from '../session.js';

interface Entry {
  readonly edits: Edits;
  /** By the place of each edit that cannot be read. */
  readonly problems: Readonly<Record<string, string>>;
  /** The place at which typing goes on. All of it is undone at once. */
  readonly open?: string;
}

export interface Draft {
  /** The model that is on the screen. There is none while an edit is unfinished or is being measured. */
  readonly model?: Model;
  /** The model before any edit, and the last that was measured. Once there is a `model`, it is the latter's. */
  readonly original?: Revision;
  readonly shown?: Revision;
  /** Why it cannot be edited. */
  readonly obstacle?: string;
  readonly isUnfinished: boolean;
  readonly problems: Entry['problems'];
  /** Why the edits could not be measured. */
  readonly error?: string;
  readonly textIn: (slot: Slot) => string;
  readonly valueIn: (slot: Slot) => number | undefined;
  readonly type: (slot: Slot, text: string) => void;
  /** Ends a run of typing. */
  readonly pause: () => void;
  /** Each is there only if it would do something. */
  readonly undo?: () => void;
  readonly undoAll?: () => void;
}

const UNEDITED: Entry = { edits: {}, problems: {} };

function isFinished({ problems }: Entry): boolean {
  return Object.keys(problems).length === 0;
}

export function useDraft({ engine, base, table }: Session): Draft {
  const [history, setHistory] = useState([UNEDITED]);
  const entry = history.at(-1)!;
  const { edits } = history.findLast(isFinished)!;
  const isEdited = edits !== UNEDITED.edits;
  const original = useAnswer(() => engine.call('layOut', base, !!table), [table]);
  const edited = useAnswer(() => (isEdited ? engine.call('edit', base, edits) : undefined), [table, edits]);
  const { value, error, isStale } = isEdited ? edited : original;
  const shown = useRef<Revision>(undefined);
  if (value && !isStale) shown.current = value;

  const textIn = (slot: Slot): string => entry.edits[slot.place] ?? slotText(slot, slot.value);
  const isUnfinished = !isFinished(entry) || (error !== undefined && !isStale);
  return {
    model: isUnfinished || isStale ? undefined : value?.model,
    original: original.value,
    shown: shown.current,
    obstacle: original.value?.obstacle,
    isUnfinished,
    problems: entry.problems,
    error: error?.message,
    textIn,
    valueIn(slot) {
      const found = slot.place in entry.edits ? readTyped(textIn(slot), slot) : slot.value;
      return typeof found === 'number' ? found : undefined;
    },
    type: ({ place }, text) =>
      setHistory((old) => {
        const last = old.at(-1)!;
        const next = { ...last.edits, [place]: text };
        const kept = last.open === place ? old.slice(0, -1) : old;
        return [...kept, { edits: next, problems: applyEdits(base, next).problems, open: place }];
      }),
    pause: () => setHistory((old) => old.with(-1, { ...old.at(-1)!, open: undefined })),
    undo: history.length > 1 ? () => setHistory(history.slice(0, -1)) : undefined,
    undoAll: entry.edits === UNEDITED.edits ? undefined : () => setHistory([...history, UNEDITED]),
  };
}
