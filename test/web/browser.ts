/** Real Chromium, and pages that are watched for anything that they should never do. */
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished, test } from 'vitest';

/** CI sets CHROMIUM, so there a missing browser is a failure. */
const executablePath = process.env.CHROMIUM ?? ['/usr/bin/chromium'].find(existsSync);
if (!executablePath)
  console.warn('The tests in Chromium were skipped. To run them, install it, or set CHROMIUM to its path.');
export const inChromium = test.skipIf(!executablePath);

let browser;
afterAll(async () => (await browser)?.close());

/** Opens an address. The test fails if the page or its workers ask another origin, log an error or raise a dialog. */
export async function visit(url, options = {}) {
  const context = await (await (browser ??= chromium.launch({ executablePath }))).newContext(options);
  const [requests, faults] = [[], []];
  context.on('request', (request) => requests.push(request));
  context.on('weberror', (error) => faults.push(error.error().message));
  // What the page's policy blocks makes no request, and shows here.
  context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  context.on('dialog', (dialog) => (faults.push(dialog.message()), dialog.dismiss()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
    const kinds = requests.map((request) => `${request.method()} ${new URL(request.url()).origin}`);
    expect([...new Set(kinds)]).toEqual([`GET ${new URL(url).origin}`]);
  });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  await page.goto(url);
  return { page, asked: () => requests.map((request) => new URL(request.url())) };
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** The bytes that the button for a file saves. */
export async function download(page, name) {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.locator('.download:visible', { hasText: name }).click(),
  ]);
  expect(file.suggestedFilename()).toBe(name);
  return readFileSync(await file.path());
}

/** The address of a server that lasts as long as the test. */
export async function serve(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}/`;
}
