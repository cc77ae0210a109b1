import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** The result of a long call. It takes the focus that the Stop button had. */
export function Outcome({ children }: { children: ComponentChildren }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => void (document.activeElement === document.body && element.current!.focus()), []);
  return (
    <div ref={element} class="outcome" tabIndex={-1}>
      {children}
    </div>
  );
}
