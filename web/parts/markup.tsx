import type { JSX } from 'preact';
import { useId } from 'preact/hooks';

/** Each worker counts its plots' clip paths from 1, so on one page their ids would clash. */
const CLIP_ID = /(?<=<clipPath id="| clip-path="url\(#)/g;

/** Shows what the report's templates or the plots made. Both have already turned users' text into entities. */
export function Drawn({ markup, class: name }: { markup: string; class?: string }): JSX.Element {
  return <div class={name} dangerouslySetInnerHTML={{ __html: markup.replace(CLIP_ID, useId()) }} />;
}
