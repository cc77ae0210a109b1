/** What the tests of the Fit tab do in it, beside a folder in which they run the command. */
import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from 'vitest';
import { startUi, workplace } from '../cli/halfspace.js';
import { expectAccessible } from './accessibility.js';
import { download } from './browser.js';

export const choose = (page, name) => page.getByRole('radio', { name: new RegExp(`^${name}`) }).check();
export const go = (page, name) => page.locator('.steps').getByRole('link', { name }).click();
export const field = (page, label) => page.getByLabel(label, { exact: true }).filter({ visible: true });
export const unfold = (page, title) => page.locator('summary:visible', { hasText: title }).click();
export const textOf = (page, selector) => page.locator(`${selector} >> visible=true`).first().innerText();

/** Waits until the words of an element, with its lines joined, are as expected. */
export const expectWords = (page, selector) =>
  expect.poll(async () => (await textOf(page, selector)).replace(/\s+/g, ' ').trim(), { timeout: 30_000 });

/** The screen is accessible, fits the window, and names no flag, no option of the library and no command. */
export async function expectSound(page) {
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
  const command = await page.locator('#command:visible').allInnerTexts();
  expect((await textOf(page, '#fit-tab')).replace(command.join(), '')).not.toMatch(/--[a-z]|`|"halfspace /);
}

/** JavaScript engines may differ in the last digit of a logarithm. The seal covers every digit. */
export const rounded = (text) =>
  JSON.parse(text, (key, value) =>
    key === 'seal'
      ? undefined
      : typeof value === 'number'
        ? Number(Number(value.toFixed(12)).toPrecision(11))
        : value,
  );

export async function openBench() {
  const { path, run, shell } = workplace();
  const read = (name) => readFileSync(path(name), 'utf8');

  async function give(page, name, content, button = 'Choose a table') {
    writeFileSync(path(name), content);
    await page.getByLabel(button).setInputFiles(path(name));
  }

  /** By the keyboard, since a large table's columns arrive late, and could move the button from under a click. */
  async function fit(page) {
    const button = page.getByRole('button', { name: 'Fit', exact: true });
    await button.click({ trial: true });
    await button.press('Enter');
    await page.locator('#card').waitFor();
  }

  /** Saves the page's model as page.json. */
  async function keep(page) {
    await go(page, 'Download');
    writeFileSync(path('page.json'), await download(page, 'model.json'));
    return JSON.parse(read('page.json'));
  }

  /** The page's model, which must be the one that its command gives in a shell. */
  async function fitBothWays(page) {
    await fit(page);
    const model = await keep(page);
    expect(shell(await textOf(page, '#command pre')).status).toBe(0);
    expect(rounded(read('page.json'))).toEqual(rounded(read('model.json')));
    expect(model.rules).toEqual(JSON.parse(read('model.json')).rules);
    return model;
  }

  return { ...(await startUi()), path, run, shell, read, give, fit, keep, fitBothWays };
}
