import { setImmediate } from 'node:timers/promises';

/** Ctrl-C, and a polite request to end. */
export const STOP_SIGNALS: readonly NodeJS.Signals[] = ['SIGINT', 'SIGTERM'];
/** The exit code that shells give for Ctrl-C. */
export const INTERRUPTED = 130;

let unfinished = 0;
let held: NodeJS.Signals | undefined;

/** A program that listens for the signal itself decides what it means. A second signal is not held. */
function hold(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 0) return;
  held = signal;
}

/** Does a short piece of work that must not be left half done. A signal that would end the process waits for it. */
export async function uninterrupted<Result>(work: () => Promise<Result>): Promise<Result> {
  if (unfinished++ === 0) for (const signal of STOP_SIGNALS) process.prependOnceListener(signal, hold);
  try {
    return await work();
  } finally {
    // A signal that has just come is heard in the next turn of the event loop.
    await setImmediate();
    if (--unfinished === 0) {
      for (const signal of STOP_SIGNALS) process.off(signal, hold);
      // Windows has no signals, and would give the exit code of a fault.
      if (held && process.platform === 'win32') process.exit(INTERRUPTED);
      if (held) process.kill(process.pid, held);
    }
  }
}
