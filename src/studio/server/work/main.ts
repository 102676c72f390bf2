// A job's process: it takes one order, and reports until the server ends it.
import { once } from 'node:events';
import { isInputError, ownFault } from '../../../model/errors.js';
import { attachToParent } from '../../../node/child.js';
import type { Order, Report, Work } from './order.js';

const WORKERS: Record<Order['job']['kind'], () => Promise<(work: Work) => Promise<void>>> = {
  build: async () => (await import('./build.js')).build,
  download: async () => (await import('./download.js')).download,
  animate: async () => (await import('./touch-up.js')).touchUp,
  paint: async () => (await import('./touch-up.js')).touchUp,
};

const send = attachToParent<Report>();

function onProgress({ stage, seconds }: Parameters<Work['onProgress']>[0]): void {
  if (seconds === undefined) void send({ type: 'stage', stage });
}

const [order] = (await once(process, 'message')) as [Order];
try {
  const worker = await WORKERS[order.job.kind]();
  await worker({ ...order, send, onProgress });
  await send({ type: 'done' });
} catch (error) {
  if (!isInputError(error)) console.error(error);
  await send({ type: 'failed', error: isInputError(error) ? error.message : ownFault(error) });
}
