/** What the threads need of their platform, for browsers. Node takes host.node.ts. */

/** The number of threads that the machine can run at once. */
export function coreCount(): number {
  return navigator.hardwareConcurrency;
}

/** One channel serves every pause. */
let channel: MessageChannel | undefined;
const paused: (() => void)[] = [];

/** Lets waiting events run. A message is used because browsers delay nested timers by 4 ms. */
export function pause(): Promise<void> {
  if (!channel) {
    channel = new MessageChannel();
    channel.port1.onmessage = () => paused.shift()!();
  }
  channel.port2.postMessage(null);
  return new Promise((resolve) => paused.push(resolve));
}

/** The worker script's address in the form that the platform's `Worker` takes. */
export function workerScript(): string {
  return new URL('../../dist/worker.browser.js', import.meta.url).href;
}

/** The memory that the threads may share. A browser does not tell, so this is what a modest device has. */
export function memoryBytes(): number {
  return 4e9;
}
