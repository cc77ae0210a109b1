import { readdirSync, readFileSync } from 'node:fs';

/** The manual's text, by path. */
export const PAGES = Object.fromEntries(
  ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)]
    .filter((path) => path.endsWith('.md'))
    .map((path) => [path, readFileSync(path, 'utf8')]),
);
