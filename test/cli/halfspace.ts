/** Runs the built command as a user would. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

const main = fileURLToPath(new URL('../../dist/bin/halfspace.cjs', import.meta.url));

/** A folder that is removed after the tests, and ways to run the command in it. `run` and `start` split at spaces. */
export function workplace() {
  const cwd = mkdtempSync(join(tmpdir(), 'halfspace-'));
  afterAll(() => rmSync(cwd, { recursive: true }));
  const argv = (line) => [main, ...line.split(' ').filter(Boolean)];
  return {
    path: (name) => join(cwd, name),
    run(line, input = '') {
      const result = spawnSync(process.execPath, argv(line), {
        cwd,
        input,
        encoding: 'utf8',
        timeout: 60_000,
      });
      // Whether a line of progress is written depends on the machine's speed.
      return { ...result, stderr: result.stderr.replace(/^\d+ s: \d+% .*\n/gm, '') };
    },
    start: (line) => spawn(process.execPath, argv(line), { cwd, timeout: 60_000 }),
    shell: (script) =>
      spawnSync('bash', ['-ec', `halfspace() { "$0" "$MAIN" "$@"; }\n${script}`, process.execPath], {
        cwd,
        env: { ...process.env, MAIN: main },
        encoding: 'utf8',
        timeout: 60_000,
      }),
  };
}

/** `halfspace ui` on any port, until the tests end. */
export async function startUi() {
  const server = spawn(process.execPath, [main, 'ui', '--port', '0', '--json']);
  afterAll(() => void server.kill());
  return { server, ...JSON.parse(await once(server.stdout, 'data')) };
}
