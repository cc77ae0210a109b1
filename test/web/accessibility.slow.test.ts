import { expect } from 'vitest';
import { accessibilityFaults } from './accessibility.js';
import { inBrowsers, serve } from './browser.js';

const PAGE = `<!doctype html><html lang="en"><title>Faults</title><link rel="icon" href="data:,">
  <main><h1>Faults</h1>
    <p style="color: #bbb">Faint words</p>
    <input>
    <button style="outline: none">Unmarked</button>
    <button>Sound</button>
  </main>`;

inBrowsers('the check finds faint text, a missing label and a hidden focus', async (visit) => {
  const url = await serve((_, response) => response.setHeader('Content-Type', 'text/html').end(PAGE));
  const faults = await accessibilityFaults((await visit(url)).page);
  expect(faults.map((fault) => fault.split(' ')[0])).toEqual(['color-contrast', 'label', 'focus-visible']);
});
