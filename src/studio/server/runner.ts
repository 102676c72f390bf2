// One job's process.
import { type ChildProcess, fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Order, Report } from './work/order.js';

const ENTRY = fileURLToPath(new URL('./work/main.js', import.meta.url));

export class Runner {
  private readonly child: ChildProcess;
  private readonly closed: Promise<void>;

  /** A process that ends by itself is reported as a failure, after all that it has sent. */
  constructor(order: Order, onReport: (report: Report) => void) {
    // Its input is never written to: the pipe's closing tells it that the server has gone.
    this.child = fork(ENTRY, { stdio: ['pipe', 'ignore', 'inherit', 'ipc'], execArgv: [] });
    this.child.on('message', (report) => onReport(report as Report));
    this.closed = new Promise((resolve) => {
      const fail = (why: string): void => {
        onReport({ type: 'failed', error: why });
        resolve();
      };
      this.child.on('error', ({ message }) => fail(`its process could not be run (${message})`));
      this.child.on('close', (code, signal) =>
        fail(`its process ended unexpectedly (${signal ?? `code ${code}`}); the computer may be short of memory`),
      );
    });
    this.child.send(order);
  }

  stop(): Promise<void> {
    this.child.kill('SIGKILL');
    return this.closed;
  }
}
