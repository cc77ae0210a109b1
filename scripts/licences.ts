/** The notices that go with the page, which holds copies of other packages. Vite's own list leaves out those of workers. */
import { readdirSync, readFileSync } from 'node:fs';

/** What the page holds beyond the package's dependencies. */
const ALSO = /\/(preact|comlink|@observablehq\/sample-datasets|@stdlib\/math-base-special-erfcx)$/;

type Lock = { packages: Record<string, { version: string; license?: string; dev?: boolean }> };

export function licencesText(): string {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8')) as Lock;
  const notices = Object.entries(packages)
    .filter(([folder, { dev }]) => !dev || ALSO.test(folder))
    .map(([folder, { version, license = '' }]) => {
      const files = readdirSync(`./${folder}`).filter((name) => /^(licen[cs]e|notice)/i.test(name));
      const name = folder.replace(/.*node_modules\//, '') || 'halfspace';
      const texts = files.map((file) => readFileSync(`./${folder}/${file}`, 'utf8').trim());
      return [`## ${name} ${version} ${license}`, ...texts].join('\n\n');
    });
  return `${notices.join('\n\n')}\n`;
}
