/** A worker's one long call, and the pace at which it tells the page about it. */

/** Milliseconds between two messages of progress. */
const INTERVAL = 100;

/** Making those messages may take this share of the time. */
const OVERHEAD = 0.2;

let current = new AbortController();

/** Asks the long call for its best result so far. */
export function stop(): void {
  current.abort();
}

/** The signal of a new long call. The one before it is stopped. */
export function startJob(): AbortSignal {
  stop();
  current = new AbortController();
  return current.signal;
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
