/** The Lab tab in real browsers, held against the command line. */
import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { expect } from 'vitest';
import { startUi, workplace } from '../cli/halfspace.js';
import { download, inBrowsers, press } from './browser.js';

const { path, shell } = workplace();
const { url } = await startUi();

const rowsOf = (csv) => Papa.parse(String(csv), { header: true, skipEmptyLines: true }).data;

inBrowsers('a shared address runs the experiment of the command line', async (visit) => {
  const { page: author } = await visit(`${url}#lab`);
  await author.getByRole('radio', { name: /^Binary/ }).check();
  await author.getByRole('checkbox', { name: /^clipped/ }).check();
  for (const [label, text] of Object.entries({ 'Sizes N': '21', 'Loads α': '0.3:0.9:0.3', Trials: '8' }))
    await author.getByLabel(label).fill(text);
  const address = `${url}#lab?machine=binary&learner=ramp,clipped&n=21&alpha=0.3:0.9:0.3&trials=8`;
  await expect.poll(() => author.url()).toBe(address);

  const { page } = await visit(address);
  await press(page, 'Run');
  const rows = rowsOf(await download(page, 'points.csv'));
  const commands = (await page.locator('#curves pre').last().innerText()).split('\n');
  const expected = commands.flatMap((command, at) => {
    expect(shell(`${command} --out sweep${at}`).status).toBe(0);
    return rowsOf(readFileSync(path(`sweep${at}/points.csv`)));
  });
  expect(expected).toHaveLength(6);
  expect(rows).toMatchObject(expected);
  const svg = String(await download(page, 'success.svg'));
  for (const words of ['ramp, N = 21', 'clipped, N = 21', 'Replica capacity']) expect(svg).toContain(words);
});

inBrowsers('the curves fill in while it runs, and Stop keeps them', async (visit) => {
  const { page } = await visit(`${url}#lab?machine=perceptron&n=60&alpha=1,2.4&trials=20000`);
  await press(page, 'Run');
  await page.locator('.for-desk svg').waitFor();
  await press(page, 'Stop');
  await page.getByText(/Stopped with [\d,]+ trials to go/).waitFor();
  const [easy] = rowsOf(await download(page, 'points.csv'));
  expect(Number(easy.trials)).toBeGreaterThan(0);
  expect(easy.solved).toBe(easy.trials);
});

inBrowsers('what is wrong with an address is said beside its cause, as text', async (visit) => {
  const { page } = await visit(`${url}#lab?machine=committee&n=<img src=x>&alpha=2&colour=red`);
  const problem = page.locator('.field:has(#lab--n) .problem');
  expect(await problem.innerText()).toContain('"<img src=x>"');
  expect(await page.locator('.note').innerText()).toContain('"colour"');
  await page.getByLabel('Sizes N').fill('50');
  await press(page, 'Run');
  expect(await problem.innerText()).toContain('50');
});
