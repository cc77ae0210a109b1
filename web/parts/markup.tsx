import type { JSX } from 'preact';

/** Shows what the report's templates or the plots made. Both have already turned users' text into entities. */
export function Drawn({ markup, class: name }: { markup: string; class?: string }): JSX.Element {
  return <div class={name} dangerouslySetInnerHTML={{ __html: markup }} />;
}
