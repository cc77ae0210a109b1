/** The library's messages. They name options by their flags, and here each flag leads to its control. */
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

interface MessageProps {
  /** The id of the form whose options it may name. */
  readonly form?: string;
  readonly text?: string;
}

/** Unfolds what hides an element, and moves the focus to it. */
export function reveal(element: HTMLElement | null): void {
  element?.closest('details')?.setAttribute('open', '');
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: 'center' });
}

function Flag({ id, flag }: { id: string; flag: string }): JSX.Element {
  const [exists, setExists] = useState(false);
  useLayoutEffect(() => setExists(document.getElementById(id) !== null));
  if (!exists) return <code>{flag}</code>;
  return (
    <button type="button" class="flag" onClick={() => reveal(document.getElementById(id))}>
      {flag}
    </button>
  );
}

function Message({ form = '', text = '' }: MessageProps): JSX.Element {
  const parts = text.split(/((?<![\w"-])--[a-z-]*[a-z])/);
  return <>{parts.map((part, at) => (at % 2 ? <Flag id={form + part} flag={part} /> : part))}</>;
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
