/** Node's version of host.ts. */
import { totalmem } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export { availableParallelism as coreCount } from 'node:os';

export function pause(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

export function workerScript(): string {
  return fileURLToPath(new URL('../../dist/worker.cjs', import.meta.url));
}

/** The path of a file of the build. This module lies two folders deep, also where it is bundled into the command. */
export function distPath(name: string): string {
  return join(dirname(workerScript()), name);
}

export function memoryBytes(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity);
}
