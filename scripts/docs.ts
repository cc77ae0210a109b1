/** Brings the docs' tables of options up to date. */
import { writeFileSync } from 'node:fs';
import { stalePages } from './reference.js';

for (const { path, text } of await stalePages()) writeFileSync(path, text);
