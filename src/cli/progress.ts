/** A long call's progress on standard error, and Ctrl-C as its signal. */
import type { SingleBar } from 'cli-progress';
import { createRequire } from 'node:module';
import { figure } from '../core/layout.js';
import type { Progress } from '../runtime/run.js';

/** Milliseconds before a terminal shows a bar, and between the lines that are written elsewhere. */
const BAR_DELAY = 500;
const LINE_INTERVAL = 1000;

/** `npx` and `timeout` pass Ctrl-C on, so one press can arrive twice within this many milliseconds. */
const ECHO = 500;

interface Display {
  show(progress: Progress): void;
  close(): void;
}

function describe({ phase, fraction, loss, lowerBound }: Progress): string {
  const best = loss === undefined ? '' : `, loss ${figure(loss)}`;
  const bound = lowerBound === undefined ? '' : `, bound ${figure(lowerBound, Math.floor)}`;
  return `${Math.floor(100 * fraction)}% ${phase}${best}${bound}`;
}

function barDisplay(): Display {
  const due = performance.now() + BAR_DELAY;
  let bar: SingleBar | undefined;
  return {
    show(progress) {
      if (performance.now() < due) return;
      const payload = { status: describe(progress) };
      if (!bar) {
        // Loaded at once and not by a promise, which would wait for the learner to pause.
        const { SingleBar } = createRequire(import.meta.url)('cli-progress') as typeof import('cli-progress');
        bar = new SingleBar({
          format: '[{bar}] {status}',
          barsize: 20,
          clearOnComplete: true,
          linewrap: true,
        });
        bar.start(1, progress.fraction, payload);
      }
      bar.update(progress.fraction, payload);
    },
    close: () => bar?.stop(),
  };
}

/** When the last line was written. It outlasts a display, so that the silences of two calls do not add up. */
let last: number | undefined;

function lineDisplay(): Display {
  last ??= performance.now();
  return {
    show(progress) {
      if (performance.now() < last! + LINE_INTERVAL) return;
      last = performance.now();
      process.stderr.write(`${Math.round(last / 1000)} s: ${describe(progress)}\n`);
    },
    close() {},
  };
}

function openDisplay(): Display {
  return process.stderr.isTTY ? barDisplay() : lineDisplay();
}

/** Runs a long call that has no result before its end, so that Ctrl-C ends the program. */
export async function showing<T>(work: (onProgress: (progress: Progress) => void) => Promise<T>): Promise<T> {
  const display = openDisplay();
  try {
    return await work((progress) => display.show(progress));
  } finally {
    display.close();
  }
}

/** Runs a long call. The first Ctrl-C asks it for its best result so far, and a second ends the program. */
export async function watch<T>(
  work: (hooks: { signal: AbortSignal; onProgress: (progress: Progress) => void }) => Promise<T>,
): Promise<T> {
  const display = openDisplay();
  const controller = new AbortController();
  let first: number | undefined;
  // The listener stays to the end, so that an echo cannot kill the program while it saves the result.
  process.on('SIGINT', () => {
    first ??= performance.now();
    controller.abort();
    if (performance.now() < first + ECHO) return;
    display.close();
    process.exit(130);
  });
  try {
    return await work({ signal: controller.signal, onProgress: (progress) => display.show(progress) });
  } finally {
    display.close();
  }
}
