/** A worker's long calls, and the pace at which it tells the page about them. */

/** Milliseconds between two messages of progress. */
const INTERVAL = 100;

/** Making those messages may take this share of the time. */
const OVERHEAD = 0.2;

const jobs = new Map<string, AbortController>();

/** Asks the long call of this name for its best result so far. */
export function stop(name = ''): void {
  jobs.get(name)?.abort();
}

/** The signal of a new long call. An earlier one of its name is stopped. */
export function startJob(name = ''): AbortSignal {
  stop(name);
  jobs.set(name, new AbortController());
  return jobs.get(name)!.signal;
}

/** `send`, less the calls that come too soon after another. */
export function sparingly<Value>(send: (value: Value) => void): (value: Value) => void {
  let due = 0;
  return (value) => {
    const start = performance.now();
    if (start < due) return;
    send(value);
    due = start + Math.max(INTERVAL, (performance.now() - start) / OVERHEAD);
  };
}
