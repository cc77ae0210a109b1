/** The system's Chromium and Firefox, and pages that are watched for anything that they should never do. */
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, firefox } from 'playwright-core';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { lacking } from '../export/runtimes.js';

const downloadsPath = join(tmpdir(), `halfspace-downloads-${randomUUID()}`);

/**
 * While anything listens for new workers, as Firefox's WebDriver does, `new Worker()` within a worker can block for
 * ever: it waits for the listener on a condition variable that the new thread shares, and only one of them is woken.
 * The tests need no such listener, so this removes it. Playwright has no public way to run a script in the
 * browser's own window.
 */
async function stopListeningForWorkers(browser) {
  const session = browser._connection.toImpl(browser)._browserSession;
  const { contexts } = await session.send('browsingContext.getTree', { 'moz:scope': 'chrome' });
  const actor = 'chrome://remote/content/shared/js-process-actors/WebDriverWorkerListenerActor.sys.mjs';
  const outcome = await session.send('script.evaluate', {
    target: { context: contexts[0].context },
    expression: `ChromeUtils.importESModule('${actor}').unregisterWebDriverWorkerListenerActor()`,
    awaitPromise: false,
  });
  expect(outcome).toMatchObject({ type: 'success' });
  return browser;
}

const BROWSERS = [
  { name: 'Chromium', driver: chromium, options: {} },
  {
    name: 'Firefox',
    driver: firefox,
    prepare: stopListeningForWorkers,
    options: {
      // This channel speaks WebDriver BiDi, and so needs no patched build. From 1.65 on, Playwright sends it a
      // command that Firefox 153 lacks, so package.json holds Playwright at 1.64.
      channel: 'moz-firefox',
      args: ['--remote-allow-system-access'],
      downloadsPath,
      firefoxUserPrefs: {
        // The tests ask only for 127.0.0.1. Without DNS, the browser's own services reach nobody.
        'network.dns.disabled': true,
        // That panel would take the focus from the page.
        'browser.download.alwaysOpenPanel': false,
        'browser.download.panel.shown': true,
      },
    },
  },
];

const PATIENCE = 60_000;

const launched = {};
afterAll(async () => {
  for (const browser of Object.values(launched)) await (await browser).close();
  rmSync(downloadsPath, { recursive: true, force: true });
});

/** Opens an address. The test fails if the page or its workers ask another origin, log an error or raise a dialog. */
async function visit(browser, url, options = {}) {
  const context = await browser.newContext(options);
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
  page.setDefaultTimeout(PATIENCE);
  await page.goto(url);
  return { page, asked: () => requests.map((request) => new URL(request.url())) };
}

/** A test for each browser. `check` gets `visit(url, contextOptions)`, which opens a page in that browser. */
export function inBrowsers(title, check) {
  for (const { name, driver, options, prepare } of BROWSERS) {
    const setting = name.toUpperCase();
    const executablePath = process.env[setting] ?? `/usr/bin/${name.toLowerCase()}`;
    const lack = lacking(existsSync(executablePath), `install it, or set ${setting} to its path`);
    test(`${title}, in ${name}`, async ({ skip }) => {
      if (lack) skip(`No ${name}: ${lack}.`);
      const browser = await (launched[name] ??= driver.launch({ executablePath, ...options }).then(prepare));
      await check((url, contextOptions) => visit(browser, url, contextOptions));
    });
  }
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** Playwright hears of no download by a link in Firefox, which writes a partial file and then renames it. */
async function savedByFirefox(name) {
  const path = join(downloadsPath, name);
  await vi.waitFor(() => {
    expect(readdirSync(downloadsPath)).toEqual([name]);
    expect(statSync(path).size).toBeGreaterThan(0);
  }, PATIENCE);
  const bytes = readFileSync(path);
  rmSync(path);
  return bytes;
}

async function savedByChromium(page, name) {
  const file = await page.waitForEvent('download');
  expect(file.suggestedFilename()).toBe(name);
  return readFileSync(await file.path());
}

/** The bytes that the button for a file saves. */
export async function download(page, name) {
  const isFirefox = page.context().browser().browserType() === firefox;
  const [bytes] = await Promise.all([
    isFirefox ? savedByFirefox(name) : savedByChromium(page, name),
    page.locator('.download:visible', { hasText: name }).click(),
  ]);
  return bytes;
}

/** The address of a server that lasts as long as the test. */
export async function serve(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}/`;
}
