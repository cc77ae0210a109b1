import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { startUi, workplace } from './halfspace.js';

const { run } = workplace();
const { server, url, folder } = await startUi();
const { port } = new URL(url);

/** Sends the path as it is written, which `fetch` would tidy. */
async function ask(path, headers = {}) {
  const [response] = await once(get({ host: '127.0.0.1', port, path, headers }), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test('it serves the page, under a policy that allows no connection', async () => {
  const { status, headers, body } = await ask('/');
  expect([status, body]).toEqual([200, readFileSync(join(folder, 'index.html'), 'utf8')]);
  expect(headers['content-security-policy']).toMatch(/^default-src 'none'; /);
  expect(headers['content-security-policy']).not.toContain('connect-src');
  const licences = (await ask('/licences.txt')).body;
  for (const name of ['preact', 'papaparse', 'd3-scale']) expect(licences).toContain(`## ${name} `);
});

test.each([
  '/../index.js',
  '/../../package.json',
  '/assets/../../index.js',
  '/%2e%2e/index.js',
  '/..%2findex.js',
  '/..%5cindex.js',
  '/%252e%252e/index.js',
  '/package.json',
  '/assets/',
  '/index.html%00',
  '/%',
  `/${join(folder, '../index.js')}`,
])('it has nothing at %s', async (path) => {
  expect(await ask(path)).toMatchObject({ status: 404, body: '' });
});

test('it outlives a range that runs backwards', async () => {
  expect((await ask('/', { range: 'bytes=9-1' })).status).toBe(200);
});

test.runIf(process.platform === 'linux')('it listens on loopback alone', () => {
  const hex = Number(port).toString(16).toUpperCase().padStart(4, '0');
  const sockets = readFileSync('/proc/net/tcp', 'utf8');
  expect(sockets.match(new RegExp(`\\w+(?=:${hex} 0+:0+ 0A)`, 'g'))).toEqual(['0100007F']);
});

test('a port that is taken is named', () => {
  expect(run(`ui --port ${port}`)).toMatchObject({
    status: 2,
    stderr: `halfspace: Cannot listen on port ${port}: another program is using it. Choose another --port.\n`,
  });
});

test('Ctrl-C ends it cleanly', async () => {
  server.kill('SIGINT');
  expect(await once(server, 'exit')).toEqual([0, null]);
});
