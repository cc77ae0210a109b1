import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';

/** Text with a button that copies it. A page without HTTPS has no clipboard, so the text is selected too. */
export function Copyable({ text, what }: { text: string; what: string }): JSX.Element {
  const shown = useRef<HTMLPreElement>(null);
  const [copied, setCopied] = useState<string>();
  async function copy(): Promise<void> {
    getSelection()?.selectAllChildren(shown.current!);
    await navigator.clipboard?.writeText(text).then(() => setCopied(text));
  }
  return (
    <div class="copyable">
      <pre ref={shown}>{text}</pre>
      <button type="button" aria-label={`Copy the ${what}`} onClick={copy}>
        {copied === text ? 'Copied' : 'Copy'}
      </button>
    </div>
  );
}
