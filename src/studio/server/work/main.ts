// A job's process: it takes one order, and reports until the server ends it.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { isInputError, messageOf } from '../../../model/errors.js';
import type { Order, Report, Work } from './order.js';

const WORKERS: Record<Order['job']['kind'], () => Promise<(work: Work) => Promise<void>>> = {
  build: async () => (await import('./build.js')).build,
  download: async () => (await import('./download.js')).download,
  animate: async () => (await import('./touch-up.js')).touchUp,
  paint: async () => (await import('./touch-up.js')).touchUp,
};

function send(report: Report): Promise<void> {
  return new Promise((resolve) => process.send?.(report, undefined, undefined, () => resolve()));
}

function onProgress({ stage, seconds }: Parameters<Work['onProgress']>[0]): void {
  if (seconds === undefined) void send({ type: 'stage', stage });
}

new Worker(new URL('./watchdog.js', import.meta.url));
// Ctrl-C reaches every process of a terminal. Ending here would read as a failure, where the job is only put off.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});

const [order] = (await once(process, 'message')) as [Order];
try {
  const worker = await WORKERS[order.job.kind]();
  await worker({ ...order, send, onProgress });
  await send({ type: 'done' });
} catch (error) {
  if (!isInputError(error)) console.error(error);
  const own = `Rigwright has a fault of its own; please report it (${messageOf(error)})`;
  await send({ type: 'failed', error: isInputError(error) ? error.message : own });
}
