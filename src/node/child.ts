// Work in a process of its own, which can be ended at any moment, and whose crash harms nothing else.
import { type ChildProcess, fork, type Serializable } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import { STOP_SIGNALS } from './signals.js';

/** The descriptor on which the child's watchdog writes. */
export const PULSE_PIPE = 4;

export interface ChildOptions<Report> {
  onReport(report: Report): void;
  /** The process has ended by itself. It comes after all that the process has sent. */
  onEnd(why: string): void;
  /** The bytes of memory that the process holds, several times a second. */
  onMemory?(bytes: number): void;
  /** Keeps what the process prints as it dies off the terminal. */
  isQuiet?: boolean;
}

export class Child<Order extends Serializable, Report> {
  private readonly process: ChildProcess;
  private readonly closed: Promise<void>;
  private isOver = false;

  /** The module at `entry` must call `attachToParent`. */
  constructor(entry: URL, { onReport, onEnd, onMemory, isQuiet }: ChildOptions<Report>) {
    const errors = isQuiet ? 'ignore' : 'inherit';
    this.process = fork(fileURLToPath(entry), { stdio: ['ignore', 'ignore', errors, 'ipc', 'pipe'], execArgv: [] });
    this.process.on('message', (report) => this.isOver || onReport(report as Report));
    createInterface(this.process.stdio[PULSE_PIPE] as Readable).on(
      'line',
      (bytes) => this.isOver || onMemory?.(Number(bytes)),
    );
    this.closed = new Promise((resolve) => {
      const end = (why: string): void => {
        if (!this.isOver) onEnd(why);
        this.isOver = true;
        resolve();
      };
      this.process.on('error', ({ message }) => end(`its process could not be run (${message})`));
      this.process.on('close', (code, signal) =>
        end(`its process ended unexpectedly (${signal ?? `code ${code}`}); the computer may be short of memory`),
      );
    });
  }

  send(order: Order): void {
    this.process.send(order);
  }

  /** Nothing more is heard of it. */
  stop(): Promise<void> {
    this.isOver = true;
    this.process.kill('SIGKILL');
    return this.closed;
  }
}

/** Makes this process a `Child`, which lives until its parent stops it or goes. Returns how to report to the parent. */
export function attachToParent<Report>(): (report: Report) => Promise<void> {
  new Worker(new URL('./watchdog.js', import.meta.url));
  // Ctrl-C reaches every process of a terminal. Ending here would read as a failure, where the work is only put off.
  for (const signal of STOP_SIGNALS) process.on(signal, () => {});
  return (report) => new Promise((resolve) => process.send?.(report, undefined, undefined, () => resolve()));
}
