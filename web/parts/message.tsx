/** The library's messages. They quote the labels of controls, and here each such label leads to its control. */
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { CONTROL } from '../form/labels.js';

interface MessageProps {
  /** The id of the form whose options it may name. */
  readonly form?: string;
  readonly text?: string;
}

/** The event by which an element asks whatever hides it to show it. */
export const REVEAL = 'reveal';

/** Shows an element, and moves the focus to it. */
export function reveal(element: HTMLElement | null): void {
  if (!element) return;
  element.closest('details')?.setAttribute('open', '');
  const focus = (): void => {
    element.focus({ preventScroll: true });
    element.scrollIntoView({ block: 'center' });
  };
  if (!element.closest('[hidden]')) return focus();
  element.dispatchEvent(new Event(REVEAL, { bubbles: true }));
  requestAnimationFrame(focus);
}

/** Of the controls that share a label, the one for the first column that a message names, or else the first of all. */
function controlFor(text: string, selector: string): HTMLElement | null {
  const controls = [...document.querySelectorAll<HTMLElement>(selector)];
  const placeOf = ({ dataset: { mention } }: HTMLElement): number => (mention ? text.indexOf(mention) : -1);
  const [named] = controls.filter((control) => placeOf(control) >= 0).sort((a, b) => placeOf(a) - placeOf(b));
  return named ?? controls[0] ?? null;
}

function ControlLink({ form, text, words }: Required<MessageProps> & { words: string }): JSX.Element {
  const selector = `[data-label="${CSS.escape(words.split(': ')[0])}"]`;
  /** A message in a column's row is about that row's own control. */
  const find = (link?: HTMLElement): HTMLElement | null =>
    link?.closest('tr')?.querySelector(selector) ?? controlFor(text, `#${form}-tab ${selector}`);
  const [exists, setExists] = useState(false);
  useLayoutEffect(() => setExists(find() !== null));
  if (!exists) return <>“{words}”</>;
  return (
    <button type="button" class="link" onClick={({ currentTarget }) => reveal(find(currentTarget))}>
      “{words}”
    </button>
  );
}

function Message({ form, text = '' }: MessageProps): JSX.Element {
  if (!form) return <>{text}</>;
  const parts = text.split(CONTROL);
  return (
    <>{parts.map((part, at) => (at % 2 ? <ControlLink form={form} text={text} words={part} /> : part))}</>
  );
}

export function Problem(props: MessageProps): JSX.Element | null {
  return props.text ? (
    <p class="problem" role="alert" tabIndex={-1}>
      <Message {...props} />
    </p>
  ) : null;
}

export function Notes({ form, notes }: { form: string; notes: readonly string[] }): JSX.Element {
  return (
    <>
      {notes.map((text) => (
        <p class="note">
          <Message form={form} text={text} />
        </p>
      ))}
    </>
  );
}
