/** An experiment as the fragment of the page's address, which a browser sends to no server. */
import { flagOf } from '#page';
import type { Typed } from '../form/typed.js';

const START = /^#lab(\?|$)/;

export function isLabAddress(hash: string): boolean {
  return START.test(hash);
}

/** The keys are the command line's flags, without their dashes. */
export function addressOf(typed: Typed): string {
  // Without its key, `learner` would be the default.
  const given = Object.entries(typed).filter(([name, text]) => text !== '' || name === 'learner');
  const query = new URLSearchParams(given.map(([name, text]) => [flagOf(name).slice(2), text]));
  return `#lab?${String(query).replaceAll('%2C', ',').replaceAll('%3A', ':')}`;
}

/** What an address says of these options, and its other keys. Undefined if it holds no experiment. */
export function readAddress(
  hash: string,
  names: readonly string[],
): { typed: Typed; strays: string[] } | undefined {
  const query = [...new URLSearchParams(hash.replace(START, ''))];
  if (!isLabAddress(hash) || query.length === 0) return undefined;
  const nameOf = (key: string): string | undefined => names.find((name) => flagOf(name) === `--${key}`);
  return {
    typed: Object.fromEntries(query.flatMap(([key, text]) => (nameOf(key) ? [[nameOf(key), text]] : []))),
    strays: query.map(([key]) => key).filter((key) => !nameOf(key)),
  };
}
