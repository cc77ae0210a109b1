/** Runs the built command as a user would. */
import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

const main = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** A folder that is removed after the tests, and two ways to run the command in it. Arguments split at spaces. */
export function workplace() {
  const cwd = mkdtempSync(join(tmpdir(), 'halfspace-'));
  afterAll(() => rmSync(cwd, { recursive: true }));
  const argv = (line) => [main, ...line.split(' ').filter(Boolean)];
  return {
    path: (name) => join(cwd, name),
    run: (line, input = '') =>
      spawnSync(process.execPath, argv(line), { cwd, input, encoding: 'utf8', timeout: 60_000 }),
    start: (line) => spawn(process.execPath, argv(line), { cwd, timeout: 60_000 }),
  };
}
