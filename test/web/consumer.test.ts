/** A user's project, consumer/, which bundles the package with Vite and no configuration. */
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import sirv from 'sirv';
import { createServer } from 'vite';
import { beforeAll, expect, onTestFinished } from 'vitest';
import { fit, parseTable, saveModel, validate } from '../../dist/index.js';
import { workplace } from '../cli/halfspace.js';
import { csvOf, noise, recordsOf } from '../tables.js';
import { inBrowsers, serve } from './browser.js';

const { path } = workplace();
const csv = csvOf(recordsOf(noise(300, 8)));
let expected;

// The package is a copy, as after an install: Vite treats a linked one as the project's own source.
beforeAll(async () => {
  cpSync('test/web/consumer', path('.'), { recursive: true });
  writeFileSync(path('table.csv'), csv);
  mkdirSync(path('node_modules'));
  for (const name of readdirSync('node_modules').filter((name) => !name.startsWith('.')))
    symlinkSync(resolve('node_modules', name), path(`node_modules/${name}`));
  for (const name of ['package.json', 'dist'])
    cpSync(name, path(`node_modules/halfspace/${name}`), { recursive: true });
  const saved = async (options) => saveModel((await fit(parseTable(csv), options)).model);
  expected = {
    rule: await saved({ model: 'rule', fanIn: 4, threads: 1 }),
    network: await saved({ maxRules: 3 }),
    corrected: (await validate(parseTable(csv), { model: 'network', maxRules: 1, bootstrap: 8, threads: 1 }))
      .corrected,
    solved: [5, 0],
  };
});

async function check(visit, url) {
  const { page, asked } = await visit(url);
  expect(JSON.parse(await page.locator('pre').innerText())).toEqual(expected);
  expect(String(asked())).toContain('worker.browser');
}

inBrowsers('its build fits in the browser what Node fits', async (visit) => {
  execFileSync(process.execPath, ['node_modules/vite/bin/vite.js', 'build'], {
    cwd: path('.'),
    stdio: 'pipe',
  });
  await check(visit, await serve(sirv(path('dist'))));
});

inBrowsers('so does its development server', async (visit) => {
  const vite = await createServer({ root: path('.'), logLevel: 'error', server: { host: '127.0.0.1' } });
  onTestFinished(() => vite.close());
  await check(visit, (await vite.listen()).resolvedUrls.local[0]);
});
