/** The Lab tab in real browsers, held against the command line. */
import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { expect } from 'vitest';
import { startUi, workplace } from '../cli/halfspace.js';
import { expectAccessible } from './accessibility.js';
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
  for (const words of ['ramp, N = 21', 'clipped, N = 21', 'Replica capacity, α = '])
    expect(svg).toContain(words);
  await page.getByText('More plots of ramp').click();
  await page.locator('.other svg').first().waitFor();
  await page.locator('#lab-tab').getByText('More options').click();
  await expectAccessible(page);
});

inBrowsers('with a teacher and a margin, the learners are compared on new patterns', async (visit) => {
  const { page } = await visit(
    `${url}#lab?machine=perceptron&learner=adatron,rosenblatt&n=15&alpha=1,3&trials=4`,
  );
  await page.getByRole('checkbox', { name: 'Teacher' }).check();
  await page.locator('#lab--margin').fill('-0.1');
  await press(page, 'Run');
  const svg = String(await download(page, 'generalisation.svg'));
  for (const words of ['adatron, N = 15', 'rosenblatt, N = 15', 'Bayes']) expect(svg).toContain(words);
  await page.locator('.for-desk').getByText('Error on new patterns').waitFor();
  const [command] = (await page.locator('#curves pre').last().innerText()).split('\n');
  expect(command).toMatch(/--teacher .*--margin=-0.1/);
  const { points } = JSON.parse(shell(`${command} --json`).stdout);
  const rows = rowsOf(await download(page, 'points.csv')).slice(0, 2);
  expect(rows.map(({ generalisationError }) => Number(generalisationError))).toEqual(
    points.map(({ generalisationError }) => expect.closeTo(generalisationError, 12)),
  );
});

inBrowsers('on a phone a double tap runs a comparison, and Stop keeps every learner', async (visit) => {
  const address = `${url}#lab?machine=perceptron&learner=adatron,max-margin&n=30&alpha=1,2.4&trials=30000&threads=1`;
  const { page } = await visit(address, { viewport: { width: 360, height: 700 } });
  // Both taps come from the page, so that a busy computer cannot part them.
  await page.locator('#lab-tab .runner .main:enabled').evaluate(async (run: HTMLElement) => {
    run.click();
    await new Promise(requestAnimationFrame);
    (document.activeElement as HTMLElement).click();
  });
  await page.locator('.for-phone').getByText('max-margin, N = 30').waitFor();
  await press(page, 'Stop');
  await page.getByText(/Stopped with [\d,]+ trials to go/).waitFor();
  const easy = rowsOf(await download(page, 'points.csv')).filter(({ alpha }) => alpha === '1');
  expect(easy.map(({ learner, successRate }) => [learner, successRate])).toEqual([
    ['adatron', '1'],
    ['max-margin', '1'],
  ]);
  expect(String(await download(page, 'success.svg'))).toContain('Unfinished run');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  await expectAccessible(page);
});

inBrowsers('another machine keeps what was typed, and Back returns to each experiment', async (visit) => {
  const { page } = await visit(`${url}#lab`);
  const [sizes, trials] = ['Sizes N', 'Trials'].map((label) => page.getByLabel(label));
  await page.getByRole('checkbox', { name: /^rosenblatt/ }).check();
  await trials.fill('3');
  for (const size of ['10', '12']) {
    await sizes.fill('');
    await sizes.pressSequentially(size);
    await page.locator('#lab-tab .runner .main:enabled').waitFor();
    await sizes.press('Enter');
    await page.locator('#curves pre').getByText(`--n ${size}`).waitFor();
  }
  await page.getByRole('radio', { name: /^Coding/ }).check();
  await expect
    .poll(() => page.url())
    .toBe(`${url}#lab?machine=coding&learner=adatron,rosenblatt&n=12&alpha=1.5:4.5:0.25&trials=3`);

  await page.locator('#lab-tab').getByText('More options').click();
  const units = () => page.locator('#lab--units').getAttribute('placeholder');
  await page.locator('#lab--field-size').fill('3');
  await expect.poll(units, { timeout: 30_000 }).toBe('8');
  await page.locator('#lab--code').selectOption('random');
  await expect.poll(units, { timeout: 30_000 }).toBe('6');

  for (const size of ['12', '10']) {
    await page.evaluate(() => history.back());
    await expect
      .poll(() => page.url(), { timeout: 30_000 })
      .toContain(`perceptron&learner=adatron,rosenblatt&n=${size}`);
    await page.locator('#curves pre').getByText(`--n ${size}`).waitFor();
    expect(await sizes.inputValue()).toBe(size);
  }
});

inBrowsers('what is wrong with an address is said beside its cause, as text', async (visit) => {
  const { page } = await visit(`${url}#lab?machine=committee&n=<img src=x>&alpha=2&colour=red`);
  const problem = page.locator('.field:has(#lab--n) .problem');
  expect(await problem.innerText()).toContain('"<img src=x>"');
  expect(await page.locator('#lab-tab .note').innerText()).toContain('"colour"');
  await page.getByLabel('Sizes N').fill('50');
  await press(page, 'Run');
  await page.locator('.problem:focus', { hasText: '50' }).waitFor();
  expect(await problem.innerText()).toContain('50');
  await expectAccessible(page);

  // A failure that is no fault of the form goes with the next run.
  await page.getByLabel('Sizes N').fill('6');
  await problem.waitFor({ state: 'detached' });
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.path?.[0] !== 'sweep') return postMessage.call(this, message, ...rest);
      Worker.prototype.postMessage = postMessage;
      throw new Error('Just once');
    };
  });
  await press(page, 'Run');
  await page.getByText('Just once').waitFor();
  await press(page, 'Run');
  await page.getByText('Take it with you').waitFor();
  expect(await page.locator('#lab-tab .problem').count()).toBe(0);
});
